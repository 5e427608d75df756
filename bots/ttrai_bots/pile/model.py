"""All that self-play has learned: the weights that ship, or a file of the user's."""

from functools import cache
from pathlib import Path

import numpy as np

from ttrai_bots.compiled.layers import Perceptron, perceptron
from ttrai_bots.compiled.struct import Array, Struct, scalar
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.pile.beliefs import Tilt
from ttrai_bots.pile.features import INPUT_NAMES
from ttrai_bots.pile.network import WIDTHS
from ttrai_bots.pile.standings import Standings

SHIPPED = Path(__file__).with_name("weights.npz")


class Evaluator(Struct):
    """What has been learned for one size of table."""

    network: Perceptron = perceptron(INPUT_NAMES, WIDTHS)
    standings: Standings = scalar(Standings)
    tilt: Tilt = scalar(Tilt)


class Model(Struct):
    two_players: Evaluator = scalar(Evaluator)
    more_players: Evaluator = scalar(Evaluator)


class Evaluators:
    """The evaluators of one weights file, which is read when this is made."""

    def __init__(self, path: Path) -> None:
        model = load_weights(path, "pile", Model).record
        self._evaluators = Evaluator.many(2)
        self._evaluators[:] = np.concatenate([model["two_players"], model["more_players"]])

    def at_table_of(self, players: int) -> Array:
        """An array of one `Evaluator`."""
        return self._evaluators[:1] if players == 2 else self._evaluators[1:]


@cache
def shipped_evaluators() -> Evaluators:
    return Evaluators(SHIPPED)
