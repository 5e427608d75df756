"""What one seat knows, as plain facts. `BoardPosition` adds what can be asked of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ttrai.board.map import Map, Route, Ticket
from ttrai.board.moves import BoardMove
from ttrai.board.rules import Rules
from ttrai.cards import Cards, Color


class Player(NamedTuple):
    """What everyone at the table knows about a player."""

    name: str
    trains: int
    routes: tuple[Route, ...]
    stations: tuple[str, ...]
    hand_size: int
    known_cards: Cards
    """Cards that the table saw them take, or take back from a tunnel, and has not seen them spend."""
    ticket_count: int
    """Those still being chosen from included."""
    offer_size: int
    """How many tickets they are choosing from now."""


class Tunnel(NamedTuple):
    """A tunnel that waits for the mover to pay or decline."""

    route: Route
    laid: Cards
    """The normal price. These cards still count as part of the mover's hand."""
    turned_up: tuple[Color, ...]
    """In neither the deck nor the discards until the mover has decided."""
    extra: int
    """How many more cards it costs."""


class Event(NamedTuple):
    """One move of the history, as a seat saw it."""

    seat: int
    move: BoardMove | None
    """None for a rival's choice of tickets."""
    kept: int = 0
    """How many tickets were kept."""
    card: Color | None = None
    """The seat's own blind draw."""
    offered: tuple[Ticket, ...] = ()
    """The seat's own ticket draw."""
    face_up: tuple[Color, ...] | None = None
    """The row after the move, if it changed and is known."""
    tunnel_cards: tuple[Color, ...] = ()
    resets: int = 0
    reshuffled: bool = False
    dealt: tuple[Color, ...] = ()
    """After a reset, every card that the move dealt to the row, in order."""


@dataclass
class View:
    game: ClassVar[str] = "board"

    map: Map
    rules: Rules
    """Those in force: the table's, less any that the map leaves out."""
    players: tuple[Player, ...]
    seat: int
    to_move: int | None
    """The seat itself while it has opening tickets to choose from. None when the game is over."""
    opening: bool
    """Whether anyone is still choosing opening tickets. Seat 0 moves when all have."""
    owners: bytes
    """For each route of the map, the seat that holds it or `UNCLAIMED`."""
    hand: Cards
    tickets: tuple[Ticket, ...]
    offered_tickets: tuple[Ticket, ...]
    min_keep: int
    returned_tickets: tuple[Ticket, ...]
    """Those that the seat put under the deck and has not been offered again, oldest first."""
    discarded_tickets: tuple[Ticket, ...]
    """Those that the seat returned on a map where returns leave the game."""
    face_up: tuple[Color, ...]
    """The row, without its gaps."""
    discards: Cards
    """The discards whose colours are known."""
    unseen_discards: int
    """How many more there are."""
    deck_size: int
    ticket_deck_size: int
    cards_drawn: int
    tunnel: Tunnel | None
    turns_left: int | None
    """In the final round, the turns still to be played, this one included."""
    passes: int
    history: Sequence[Event] | None
    """Every move so far, oldest first, or None if unknown."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def doubles_open(self) -> bool:
        """Whether the second track of a double stays open to the other players."""
        return self.map.doubles_open(self.rules, len(self.players))


def cards_seen_held(view: View, seat: int) -> Cards:
    """The cards that the viewer knows to be in a player's hand."""
    if seat == view.seat:
        return view.hand
    known = view.players[seat].known_cards
    return tuple(map(max, known, view.tunnel.laid)) if view.tunnel and seat == view.to_move else known
