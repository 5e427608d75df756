"""One seat's view of the pile game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from ttrai.cards import Cards, cards_to_json
from ttrai.errors import IllegalMove
from ttrai.game import Game, Json
from ttrai.pile.events import Event
from ttrai.pile.moves import PileMove, count_moves, legal_moves
from ttrai.pile.rules import ALL_CARDS, together, without
from ttrai.pile.shapes import read_move
from ttrai.pile.table import Table


@dataclass(frozen=True)
class PilePosition:
    """What one seat can see. Get one from `read_position` or `Game.position`."""

    game: ClassVar[str] = "pile"

    table: Table
    """Every hand in it but the seat's own is blank."""
    seat: int
    _sample: Callable[["PilePosition", int], Game] = field(compare=False, repr=False)
    """The referee makes every position, and says here how one becomes a game again."""
    _read_history: Callable[[], tuple[Event, ...]] | None = field(default=None, compare=False, repr=False)
    allowed: Mapping[PileMove, str | int | None] | None = None
    warnings: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.table.names

    @property
    def hand(self) -> Cards:
        return self.table.hands[self.seat]

    @property
    def unseen(self) -> Cards:
        """The cards that may be in the deck or in a rival's hand."""
        shown = self.table.seen or together(*filter(None, self.table.pile_cards))
        return without(ALL_CARDS, together(self.hand, shown))

    @cached_property
    def history(self) -> tuple[Event, ...] | None:
        """Every move so far, oldest first, or None if unknown."""
        return self._read_history() if self._read_history else None

    @cached_property
    def legal_moves(self) -> Sequence[PileMove]:
        if self.table.over or self.table.mover != self.seat:
            return []
        return legal_moves(self.hand) if self.allowed is None else list(self.allowed)

    @property
    def restriction(self) -> Sequence[PileMove]:
        """The moves that a client held the choice to. Empty unless that leaves out a legal one."""
        return list(self.allowed) if self.allowed and len(self.allowed) < count_moves(self.hand) else ()

    def read_move(self, data: Any) -> PileMove:
        move = read_move(data)
        self.table.check(move, self.seat)
        if self.allowed is not None and move not in self.allowed:
            raise IllegalMove(f"'{move}' is not among the legal moves that were given")
        return move

    def restricted_to(self, moves: Sequence[PileMove]) -> Self:
        """The same view, with these legal moves as the only ones `allowed`."""
        return replace(self, allowed=dict.fromkeys(moves))

    def sample(self, seed: int) -> Game:
        return self._sample(self, seed)

    def to_json(self) -> Json:
        data: Json = self.table.to_json() | {"seat": self.names[self.seat]}
        data["players"][self.seat]["hand"] = cards_to_json(self.hand)
        if self.history is not None:
            data["history"] = [event.to_json(self.names) for event in self.history]
        return data
