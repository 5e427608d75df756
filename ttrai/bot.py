"""What a bot is given, and what it gives back."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ttrai.errors import InvalidInput
from ttrai.game import Json, Move, Position

DEFAULT_TIME_MS = 200.0
MAX_TIME_MS = 3_600_000
MAX_PLAYOUTS = 100_000_000
MAX_THREADS = 256


@dataclass(frozen=True, slots=True)
class Budget:
    """How long to think: a wall time, or a number of playouts, which repeats exactly."""

    time_ms: float | None = None
    playouts: int | None = None
    threads: int = 1
    stop: threading.Event | None = field(default=None, compare=False, repr=False)
    """Set it from another thread to have the search answer with what it has."""

    def __post_init__(self) -> None:
        if self.time_ms is not None and self.playouts is not None:
            raise InvalidInput("give time_ms or playouts, not both", "budget")
        if self.time_ms is None and self.playouts is None:
            object.__setattr__(self, "time_ms", DEFAULT_TIME_MS)
        for name, least, most in (
            ("time_ms", 0, MAX_TIME_MS),
            ("playouts", 0, MAX_PLAYOUTS),
            ("threads", 1, MAX_THREADS),
        ):
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise InvalidInput(f"must be from {least} to {most:,}, not {value}", f"budget.{name}")

    @classmethod
    def from_json(cls, data: Any) -> "Budget":
        """Read `{"time_ms"}` or `{"playouts"}`. None gives the default."""
        if data is None:
            return cls()
        if not isinstance(data, dict) or not data.keys() <= {"time_ms", "playouts"}:
            raise InvalidInput('must be {"time_ms": T} or {"playouts": N}', "budget")
        numbers: Json = {}
        for key, value in data.items():
            try:
                numbers[key] = int(str(value)) if key == "playouts" else float(str(value))
            except ValueError:
                raise InvalidInput(f"{value!r} is not a valid number", f"budget.{key}") from None
        return cls(**numbers)

    def to_json(self) -> Json:
        return {"time_ms": self.time_ms} if self.playouts is None else {"playouts": self.playouts}


class _LazyText:
    """A field that reads as text, and may be given as a function that is called on the first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> str:
        if instance is None:
            return ""  # The dataclass asks for the default.
        value: str | Callable[[], str] = vars(instance)[self._name]
        if callable(value):
            value = vars(instance)[self._name] = value()
        return value

    def __set__(self, instance: object, value: str | Callable[[], str]) -> None:
        vars(instance)[self._name] = value


@dataclass
class Suggestion:
    """A move and the case for it. Estimates are the mover's, and None from a bot that makes none."""

    move: Move
    reason: _LazyText = _LazyText()
    """Text. A bot may give a function in its place, so that a reason costs nothing unless it is read."""
    win_probability: float | None = None
    margin: float | None = None
    """Expected points by which the mover ends ahead of the best rival."""
    error: float | None = None
    """The standard error of `win_probability` that comes from sampling."""
    gap_error: float | None = None
    """The standard error of its difference from the first suggestion, on the worlds that they shared."""
    id: str | int | None = None
    """The client's own id for the move, if it sent `legal_moves` with ids."""
    gap_bias: float = field(default=0.0, compare=False)
    """The part of `gap_error` that is the judge's usual error, which more playouts would not shrink.
    Only a judge in this process gives it."""

    def __getstate__(self) -> Json:
        return vars(self) | {"reason": self.reason}

    def to_json(self) -> Json:
        extras = {"margin": self.margin, "error": self.error, "gap_error": self.gap_error}
        move = self.move.to_json() if self.id is None else {**self.move.to_json(), "id": self.id}
        return {"move": move, "win_probability": self.win_probability, "reason": self.reason} | {
            key: value for key, value in extras.items() if value is not None
        }


@dataclass(slots=True)
class Advice:
    """A bot's answer: at least one suggestion, best first."""

    suggestions: list[Suggestion]
    playouts: int = 0
    elapsed_ms: float = 0.0

    @property
    def move(self) -> Move:
        """The best move."""
        return self.suggestions[0].move

    def to_json(self) -> Json:
        return {
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "playouts": self.playouts,
            "elapsed_ms": round(self.elapsed_ms, 2),
        }


class Bot(ABC):
    """A player. It needs one method, and no memory between calls. Ours may be shared by threads."""

    @abstractmethod
    def suggest(self, position: Any, budget: Budget, seed: int) -> Advice:
        """Choose for the position's seat. With a playout budget, equal arguments give equal advice."""

    def prepare(self) -> None:  # noqa: B027 (optional, so not abstract)
        """Do slow one-off work, such as compiling, so that no timed move pays for it."""


class Judge(Bot):
    """A bot that can also say what any move is worth."""

    @abstractmethod
    def evaluate(self, position: Any, moves: Sequence[Any], budget: Budget, seed: int) -> Advice:
        """Estimate these legal moves and its own best few, all on the same sampled worlds.

        Every estimate is filled in, and the order is by win probability.
        """

    def shortlist(self, position: Any, count: int, budget: Budget, seed: int) -> Advice:
        """Up to so many moves that differ in more than how they are paid, likeliest to be best first."""
        advice = self.evaluate(position, (), budget, seed)
        return replace(advice, suggestions=advice.suggestions[:count])


def _with_id(suggestion: Suggestion, id: str | int | None) -> Suggestion:
    """A copy whose reason is still not worked out."""
    return replace(suggestion, reason=lambda: suggestion.reason, id=id)


def ask(bot: Bot, position: Position, budget: Budget, seed: int) -> Advice:
    """A bot's advice, held to the moves that the position allows. Every caller takes this path."""
    advice = bot.suggest(position, budget, seed)
    allowed = position.allowed
    if allowed is None:
        return advice
    kept = [suggestion for suggestion in advice.suggestions if suggestion.move in allowed]
    if not kept:
        kept = [Suggestion(next(iter(allowed)), "None of the bot's own choices is among the legal_moves.")]
    return replace(advice, suggestions=[_with_id(one, allowed[one.move]) for one in kept])
