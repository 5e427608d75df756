"""One seat's view of the board game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ttrai.board import legal, notation, writing
from ttrai.board.map import Route
from ttrai.board.moves import BoardMove
from ttrai.board.rules import UNCLAIMED
from ttrai.board.view import Event, Player, Tunnel, View
from ttrai.game import Game, Json

__all__ = ["UNCLAIMED", "BoardPosition", "Event", "Player", "Tunnel"]


@dataclass
class BoardPosition(View):
    """What one seat can see. Get one from `read_position` or `Game.position`, and treat it as frozen."""

    _sample: Callable[["BoardPosition", int], Game] = field(compare=False, repr=False)
    """How it becomes a game again, which only the referee that makes positions can say."""
    allowed: Mapping[BoardMove, str | int | None] | None = None
    warnings: tuple[str, ...] = ()

    @cached_property
    def legal_moves(self) -> Sequence[BoardMove]:
        """Each distinct move once, or `allowed` if that was given. Empty unless the seat may move."""
        return tuple(legal.legal_moves(self) if self.allowed is None else self.allowed)

    def is_open(self, route: Route, seat: int | None = None) -> bool:
        """Whether a player, by default this one, could claim the track given the cards and trains."""
        return legal.is_open(self, route, self.seat if seat is None else seat)

    def read_move(self, data: Any) -> BoardMove:
        """The move that this JSON or text names. `IllegalMove` says which rule it would break."""
        return legal.check(self, notation.read_move(self.map, data))

    def restricted_to(self, moves: Sequence[BoardMove]) -> Self:
        """The same view, with these legal moves as the only ones `allowed`."""
        return replace(self, allowed=dict.fromkeys(moves))

    def sample(self, seed: int) -> Game:
        """A playable game that looks like this from the seat, with all that is hidden dealt at random."""
        return self._sample(self, seed)

    def to_json(self) -> Json:
        """Every key that is known, `history` included, but not `legal_moves` or `budget`."""
        return writing.position_to_json(self)
