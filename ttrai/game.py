"""What every game offers, so that the arena, the store and the service can run any of them.

Seats are numbered from 0, in turn order.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from ttrai.errors import InvalidInput

Json = dict[str, Any]


class Move(Protocol):
    """One decision. Moves are hashable, equal when they do the same thing, and read well as `str`."""

    def to_json(self) -> Json: ...


class Score(Protocol):
    """How a game ended, or would if it ended now."""

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points. Whether more is better depends on the game: see `winners`."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the win."""

    def to_json(self) -> Json: ...


class Position(Protocol):
    """What one seat can see. It is a snapshot: later moves do not change it."""

    @property
    def game(self) -> str:
        """The name of its `GameKind`."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def seat(self) -> int:
        """Whose view this is."""

    @property
    def legal_moves(self) -> Sequence[Move]:
        """Each distinct move once, or `allowed` if that was given. Empty unless the seat may move."""

    @property
    def allowed(self) -> Mapping[Any, str | int | None] | None:
        """The moves that a client restricted the choice to, each with the client's own id for it."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """What had to be assumed in reading it."""

    def read_move(self, data: Any) -> Move:
        """The move that this JSON names. Raises `InvalidInput`, or `IllegalMove` if the seat may not."""

    def restricted_to(self, moves: Sequence[Any]) -> Self:
        """The same view, with these legal moves as the only ones `allowed`."""

    def sample(self, seed: int) -> "Game":
        """A playable game that looks like this from the seat, with all that is hidden dealt at random."""

    def to_json(self) -> Json:
        """Every key that is known, `history` included, but not `legal_moves` or `budget`."""


def may_play(position: Position, move: Move) -> bool:
    """Whether it is legal and `allowed`. `legal_moves` alone cannot say: it leaves out some ways to pay."""
    if move in position.legal_moves:
        return True
    try:
        return position.allowed is None and position.read_move(move.to_json()) == move
    except InvalidInput:
        return False


class Game(Protocol):
    """A game in progress, hidden cards and all. Bots are given a `Position`, never this."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def movers(self) -> tuple[int, ...]:
        """The seats that may move now: several while they choose at once, none when it is over."""

    @property
    def over(self) -> bool: ...

    def position(self, seat: int) -> Position: ...

    def table(self) -> Json:
        """What a spectator sees, under the keys of a position, without `history`."""

    def events(self, seat: int | None, start: int = 0) -> list[Json]:
        """One history entry a move from number `start` on, as the seat saw it. None is a spectator."""

    def apply(self, move: Any, seat: int | None = None) -> None:
        """Play a move for the seat, by default the first of `movers`. `IllegalMove` changes nothing."""

    def copy(self) -> Self: ...

    def score(self) -> Score: ...

    def record(self) -> "Record": ...


class Decision(NamedTuple):
    """One move of a record, with what its player could see."""

    number: int
    """Counted from 1."""
    seat: int
    move: Move | None
    """None where the record does not say, as when a rival kept unknown tickets."""
    position: Position | None
    """None where the record says too little about the player's own view."""
    assumed: tuple[str, ...] = ()
    """What was filled in to complete the position, each as `what: how`. Without one, what is missing."""
    doubtful: frozenset[Move] = frozenset()
    """The legal moves that need a sampled card, and so may never have been open to the player."""
    log_number: int | None = None
    """The move's number in the log that the record was imported from."""


class Record(Protocol):
    """The moves of a game and what chance turned up. It replays without a seed."""

    @property
    def game(self) -> str: ...

    @property
    def names(self) -> tuple[str, ...]: ...

    def decisions(self, seed: int = 0) -> Iterator[Decision]:
        """Replay it. The seed fills in what a player saw but the record left out."""

    def position(self, seat: int, moves: int | None = None) -> Position:
        """The seat's view after so many moves, by default all. `InvalidInput` if too little is known."""

    def table(self, moves: int | None = None) -> Json:
        """What a spectator saw after so many moves, by default all."""

    def score(self) -> Score:
        """The score after the last move. Raises `InvalidInput` if it rests on something unknown."""

    def to_json(self) -> Json: ...


class GameKind(Protocol):
    """The ways into one game. Each raises `InvalidInput`, listing every fault.

    `folder` is where files that the input names are looked for. Without it, no file may be named.
    """

    @property
    def name(self) -> str: ...

    def read_options(self, data: Json, players: int, folder: Path | None = None) -> Json:
        """Check a game's settings, such as its map, and give them back complete and naming no file."""

    def deal(self, names: Sequence[str], seed: int, options: Json | None = None) -> Game:
        """Start a game. The same arguments always deal the same one."""

    def read_position(self, data: Any, folder: Path | None = None, *, to_play: bool = True) -> Position:
        """The one validator. With `to_play`, the seat must have a move to make."""

    def score(self, data: Any, folder: Path | None = None) -> Score:
        """Score a position that shows what every player holds."""

    def read_record(self, data: Any, folder: Path | None = None) -> Record:
        """Check a record by replaying it. An illegal move is named with its number."""
