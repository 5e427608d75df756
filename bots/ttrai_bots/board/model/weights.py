"""The board game's weights: those that ship, or a file of the user's."""

from functools import cache
from pathlib import Path

import numpy as np

from ttrai.errors import InvalidInput
from ttrai_bots.board.model.beliefs import BeliefNetworks
from ttrai_bots.board.model.embedding import is_overfull
from ttrai_bots.board.model.evaluator import Evaluator, Fitted
from ttrai_bots.board.model.network import Network
from ttrai_bots.compiled.struct import Array, Struct, scalar
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.network_player import Evaluators, NetworkPlayer

SHIPPED = Path(__file__).with_name("weights.npz")


class Model(Struct):
    two_players: Network = scalar(Network)
    more_players: Network = scalar(Network)
    beliefs: BeliefNetworks = scalar(BeliefNetworks)
    fitted: Fitted = scalar(Fitted)


def evaluators_of(model: Array) -> Evaluators:
    both = Evaluator.many(2)
    both["network"] = np.concatenate([model["two_players"], model["more_players"]])
    both["beliefs"], both["fitted"] = model["beliefs"], model["fitted"]
    return Evaluators(both)


def read_evaluators(path: Path) -> Evaluators:
    """Weights that were never fitted borrow the figures of those that ship."""
    evaluators = evaluators_of(load_weights(path, "board", Model).record)
    fitted = evaluators.both["fitted"]
    if any(map(is_overfull, evaluators.both["network"]["embedding"])) or (fitted["temperatures"] < 0).any():
        raise InvalidInput(f"cannot use {path}: it is damaged", "weights")
    if not fitted["temperatures"].all():
        fitted[:] = load_weights(SHIPPED, "board", Model).record["fitted"]
    return evaluators


@cache
def shipped_evaluators() -> Evaluators:
    return read_evaluators(SHIPPED)


class BoardNetworkPlayer(NetworkPlayer):
    def _read_evaluators(self) -> Evaluators:
        return read_evaluators(self.weights) if self.weights else shipped_evaluators()
