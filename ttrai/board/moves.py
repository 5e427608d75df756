"""The moves of the board game."""

from dataclasses import dataclass

from ttrai.board.map import Route, Ticket
from ttrai.cards import Cards, Color, cards_to_json, describe_cards
from ttrai.game import Json


@dataclass(frozen=True, slots=True)
class DrawCard:
    """Take one card of this colour from the row or, with None, blind from the deck."""

    color: Color | None = None

    def __str__(self) -> str:
        return "draw from the deck" if self.color is None else f"take the face-up {self.color}"

    def to_json(self) -> Json:
        return {"draw": "deck" if self.color is None else str(self.color)}


@dataclass(frozen=True, slots=True)
class DrawTickets:
    def __str__(self) -> str:
        return "draw tickets"

    def to_json(self) -> Json:
        return {"draw": "tickets"}


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep these of the tickets offered, and return the rest."""

    tickets: frozenset[Ticket]

    def __str__(self) -> str:
        return "keep " + ", ".join(sorted(map(str, self.tickets)))

    def to_json(self) -> Json:
        return {"keep": sorted(ticket.to_json() for ticket in self.tickets)}


@dataclass(frozen=True, slots=True)
class Claim:
    """Claim a route. Of two tracks that are alike in every way, a move names the first still open."""

    route: Route
    pay: Cards

    def __hash__(self) -> int:
        return hash((self.route.index, self.pay))

    def __str__(self) -> str:
        return f"claim {self.route} ({self.route.color}) with {describe_cards(self.pay)}"

    def to_json(self) -> Json:
        return {"claim": self.route.to_json(), "pay": cards_to_json(self.pay)}


@dataclass(frozen=True, slots=True)
class PayTunnel:
    """Pay the extra cards that a tunnel turned out to cost."""

    pay: Cards

    def __str__(self) -> str:
        return f"pay {describe_cards(self.pay)} more for the tunnel"

    def to_json(self) -> Json:
        return {"tunnel": "pay", "pay": cards_to_json(self.pay)}


@dataclass(frozen=True, slots=True)
class DeclineTunnel:
    """Take the cards back and end the turn."""

    def __str__(self) -> str:
        return "decline the tunnel"

    def to_json(self) -> Json:
        return {"tunnel": "decline"}


@dataclass(frozen=True, slots=True)
class BuildStation:
    city: str
    pay: Cards

    def __str__(self) -> str:
        return f"build a station in {self.city} with {describe_cards(self.pay)}"

    def to_json(self) -> Json:
        return {"station": self.city, "pay": cards_to_json(self.pay)}


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"

    def to_json(self) -> Json:
        return {"pass": True}


BoardMove = DrawCard | DrawTickets | Keep | Claim | PayTunnel | DeclineTunnel | BuildStation | Pass
