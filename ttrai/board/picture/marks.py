"""What a picture can point out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple, Protocol

from ttrai.board.map import Route, Ticket
from ttrai.board.moves import BoardMove, BuildStation, Claim, Keep
from ttrai.board.picture import palette


class Owner(Protocol):
    """A player, as far as the board shows them."""

    @property
    def name(self) -> str: ...

    @property
    def routes(self) -> Sequence[Route]: ...

    @property
    def stations(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Marks:
    plan: Sequence[Route] = ()
    threats: Sequence[Route] = ()
    """Routes whose loss would hurt."""
    suggestion: BoardMove | None = None
    played: BoardMove | None = None
    """The move that was made instead."""
    tickets: Sequence[Ticket] | None = None
    """Their cities get a letter. None means the seat's own, in a picture of a position."""
    stations: Sequence[str] = ()
    """The cities where stations are planned."""
    way: Sequence[Route] = ()
    heat: Mapping[Route, float] = field(default_factory=dict)
    """Any amount from 0 up for each route, shown as a glow that widens with it."""
    heat_label: str = ""
    notes: Mapping[Route, str] = field(default_factory=dict)
    """Words added to what a route shows when it is pointed at."""
    title: str = ""

    def lettered_tickets(self) -> dict[Ticket, str]:
        """The marked tickets, and any that a marked move keeps, each with its letter."""
        tickets = list(self.tickets or ())
        for move in (self.suggestion, self.played):
            if isinstance(move, Keep):
                tickets += sorted(move.tickets, key=lambda ticket: ticket.index)
        return {ticket: _letter(place) for place, ticket in enumerate(dict.fromkeys(tickets))}

    def highlights(self) -> list["Highlight"]:
        """Those in use. Where several fall on one route, a later one is drawn over an earlier."""
        every = [
            Highlight("way", "shortest way", self.way, (), palette.PLAN),
            Highlight("plan", "plan", self.plan, self.stations, palette.PLAN),
            Highlight("threat", "would hurt to lose", self.threats, (), palette.THREAT, "!", dashed=True),
            _move_highlight("played", self.played, palette.PLAYED, "?"),
            _move_highlight("suggestion", self.suggestion, palette.SUGGESTION, "★"),
        ]
        return [one for one in every if one and (one.routes or one.cities or one.is_move)]


class Highlight(NamedTuple):
    """One kind of mark: a band round routes and cities, told from the others by its sign."""

    kind: str
    caption: str
    routes: Sequence[Route]
    cities: Sequence[str]
    color: str
    sign: str = ""
    dashed: bool = False
    is_move: bool = False


def _move_highlight(kind: str, move: BoardMove | None, color: str, sign: str) -> Highlight | None:
    if move is None:
        return None
    routes = [move.route] if isinstance(move, Claim) else []
    cities = [move.city] if isinstance(move, BuildStation) else []
    return Highlight(kind, f"{kind}: {move}", routes, cities, color, sign, is_move=True)


def _letter(place: int) -> str:
    return ascii_uppercase[place] if place < len(ascii_uppercase) else str(place + 1)
