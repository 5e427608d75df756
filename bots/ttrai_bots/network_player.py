"""What the bots with networks share, in both games: they play the weights that ship, or a file's."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ttrai_bots.compiled.struct import Array


class Evaluators(NamedTuple):
    """Two players block and race so differently from more that each case has networks of its own."""

    both: Array

    def at_table_of(self, players: int) -> Array:
        """An array of one of the game's `Evaluator`."""
        return self.both[:1] if players == 2 else self.both[1:]


@dataclass(frozen=True)
class NetworkPlayer(ABC):
    weights: Path | None = field(default=None, kw_only=True)
    """A file from the trainer, in place of the weights that ship."""

    def __post_init__(self) -> None:
        if self.weights:
            _ = self.evaluators  # Refuses a bad file now, and not at the first move.

    @cached_property
    def evaluators(self) -> Evaluators:
        return self._read_evaluators()

    @abstractmethod
    def _read_evaluators(self) -> Evaluators: ...
