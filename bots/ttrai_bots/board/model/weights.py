"""The board game's weights: those that ship, or a file of the user's."""

from functools import cache
from pathlib import Path

import numpy as np

from ttrai_bots.board.model.beliefs import BeliefNetworks
from ttrai_bots.board.model.evaluator import Evaluator
from ttrai_bots.board.model.network import Network
from ttrai_bots.compiled.struct import Struct, scalar
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.network_player import Evaluators, NetworkPlayer

SHIPPED = Path(__file__).with_name("weights.npz")


class Model(Struct):
    two_players: Network = scalar(Network)
    more_players: Network = scalar(Network)
    beliefs: BeliefNetworks = scalar(BeliefNetworks)


def read_evaluators(path: Path) -> Evaluators:
    model, both = load_weights(path, "board", Model).record, Evaluator.many(2)
    both["network"] = np.concatenate([model["two_players"], model["more_players"]])
    both["beliefs"] = model["beliefs"]
    return Evaluators(both)


@cache
def shipped_evaluators() -> Evaluators:
    return read_evaluators(SHIPPED)


class BoardNetworkPlayer(NetworkPlayer):
    def _read_evaluators(self) -> Evaluators:
        return read_evaluators(self.weights) if self.weights else shipped_evaluators()
