"""All that self-play has learned: the weights that ship, or a file of the user's."""

from functools import cache
from pathlib import Path

import numpy as np

from ttrai_bots.compiled.layers import Perceptron, perceptron
from ttrai_bots.compiled.struct import Struct, scalar
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.network_player import Evaluators
from ttrai_bots.pile.beliefs import Tilt
from ttrai_bots.pile.features import INPUT_NAMES
from ttrai_bots.pile.network import WIDTHS
from ttrai_bots.pile.standings import MatchOdds
from ttrai_bots.pile.styles import Tells

SHIPPED = Path(__file__).with_name("weights.npz")


class Evaluator(Struct):
    """What has been learned for one size of table."""

    network: Perceptron = perceptron(INPUT_NAMES, WIDTHS)
    standings: MatchOdds = scalar(MatchOdds)
    tilt: Tilt = scalar(Tilt)
    tells: Tells = scalar(Tells)


class Model(Struct):
    two_players: Evaluator = scalar(Evaluator)
    more_players: Evaluator = scalar(Evaluator)


def read_evaluators(path: Path) -> Evaluators:
    model, both = load_weights(path, "pile", Model).record, Evaluator.many(2)
    both[:] = np.concatenate([model["two_players"], model["more_players"]])
    return Evaluators(both)


@cache
def shipped_evaluators() -> Evaluators:
    return read_evaluators(SHIPPED)
