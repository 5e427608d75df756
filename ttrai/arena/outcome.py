"""How a game went, and the putting of games back in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ttrai.game import Json


class Cause(StrEnum):
    """Why a bot forfeited."""

    NO_START = "no start"
    CRASH = "crash"
    TIMEOUT = "timeout"
    FLOOD = "flood"
    BAD_REPLY = "bad reply"
    ILLEGAL_MOVE = "illegal move"


@dataclass(frozen=True, slots=True)
class Forfeit:
    seat: int
    cause: Cause
    detail: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """One line of `games.jsonl`. Each tuple but `winners` has an entry a seat."""

    game: int
    bots: tuple[int, ...]
    winners: tuple[int, ...]
    scores: tuple[int, ...] | None
    """None after a forfeit."""
    moves: tuple[int, ...]
    thinking_ms: tuple[float, ...]
    forfeit: Forfeit | None = None
    facts: Json | None = None
    """What the game's study noted for the report."""

    def win(self, seat: int) -> float:
        """The seat's share of the win."""
        return 1 / len(self.winners) if seat in self.winners else 0.0


class Played(NamedTuple):
    outcome: Outcome
    record: bytes | None
    """As JSON, if the tournament keeps records."""
    examples: bytes | None = None
    """What the job's `examples` made of the game, unless it was forfeited."""


class DealOrder:
    """Games end in any order. Counting whole deals in sequence makes every figure independent of that."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._waiting: dict[int, Outcome] = {}
        self._released = 0

    def __len__(self) -> int:
        return self._released + len(self._waiting)

    def __contains__(self, game: int) -> bool:
        return game <= self._released or game in self._waiting

    def add(self, outcome: Outcome) -> Iterator[list[Outcome]]:
        """Take in a game, and give the deals that can now be counted. A game seen before is ignored."""
        if outcome.game not in self:
            self._waiting[outcome.game] = outcome
        while True:
            games = range(self._released + 1, self._released + self._players + 1)
            if not all(game in self._waiting for game in games):
                return
            self._released += self._players
            yield [self._waiting.pop(game) for game in games]
