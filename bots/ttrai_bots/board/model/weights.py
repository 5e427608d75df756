"""The board game's weights: those that ship, or a file of the user's."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ttrai_bots.board.model.beliefs import BeliefNetworks
from ttrai_bots.board.model.evaluator import Evaluator
from ttrai_bots.board.model.network import Network
from ttrai_bots.compiled.struct import Array, Struct, scalar
from ttrai_bots.compiled.weights import load_weights

SHIPPED = Path(__file__).with_name("weights.npz")


class Model(Struct):
    """Two players block and race so differently from more that each case has a network of its own."""

    two_players: Network = scalar(Network)
    more_players: Network = scalar(Network)
    beliefs: BeliefNetworks = scalar(BeliefNetworks)


class Evaluators:
    """The evaluators of one weights file, which is read when this is made."""

    def __init__(self, path: Path) -> None:
        model = load_weights(path, "board", Model).record
        self._evaluators = Evaluator.many(2)
        self._evaluators["network"] = np.concatenate([model["two_players"], model["more_players"]])
        self._evaluators["beliefs"] = model["beliefs"]

    def at_table_of(self, players: int) -> Array:
        """An array of one `Evaluator`."""
        return self._evaluators[:1] if players == 2 else self._evaluators[1:]


@cache
def shipped_evaluators() -> Evaluators:
    return Evaluators(SHIPPED)


@dataclass(frozen=True)
class NetworkPlayer:
    """The setting that every bot with a network has."""

    weights: Path | None = field(default=None, kw_only=True)
    """A file from the trainer, in place of the weights that ship."""

    def __post_init__(self) -> None:
        if self.weights:
            _ = self.evaluators  # Refuses a bad file now, and not at the first move.

    @cached_property
    def evaluators(self) -> Evaluators:
        return Evaluators(self.weights) if self.weights else shipped_evaluators()
