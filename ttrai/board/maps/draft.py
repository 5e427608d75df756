"""A map as its author wrote it, before anything in it has been checked against the rest."""

from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from ttrai.board.map import Map, RouteKind, TicketDeal, TieBreak
from ttrai.cards import Cards, Color

FORMAT_VERSION = 3
"""The latest. A map is written in the earliest version that can hold it."""
USUAL_ROUTE_POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15, 8: 21}
ENDLESS = "endless"
UNREAD = 0
"""Stands in for a length or a value whose fault has already been noted."""


class CityRow(NamedTuple):
    where: str
    """Its line or field, for messages."""
    name: str
    region: str = ""
    latitude: float | None = None
    longitude: float | None = None
    other_names: tuple[str, ...] = ()
    border: bool = False


class RouteRow(NamedTuple):
    where: str
    a: str
    b: str
    length: int
    color: Color = Color.GRAY
    tunnel: bool = False
    ferry_locomotives: int = 0
    stand_in: int = 0


class TicketRow(NamedTuple):
    where: str
    a: str
    b: str
    points: int
    long: bool = False
    copies: int = 1


class CountryTicketRow(NamedTuple):
    where: str
    start: str
    ends: tuple[tuple[str, int], ...]
    """Each country or city, with its points."""
    copies: int = 1


class Removal(NamedTuple):
    """A route or ticket to take off the base map."""

    where: str
    a: str
    b: str
    color: Color | None = None


class Numbers(NamedTuple):
    """What a rule book says. Each is a field of `Map`, and all but `endless_deck` are keys of the file."""

    trains: int = Map.trains
    min_players: int = Map.min_players
    max_players: int = Map.max_players
    opening_deal: TicketDeal = Map.opening_deal
    later_deal: TicketDeal = Map.later_deal
    longest_path_bonus: int = Map.longest_path_bonus
    globetrotter_bonus: int = Map.globetrotter_bonus
    stations: int = Map.stations
    unbuilt_station_points: int = Map.unbuilt_station_points
    deck: Cards = Map.deck
    endless_deck: bool = Map.endless_deck
    locomotives_pay_for: tuple[RouteKind, ...] = Map.locomotives_pay_for
    face_up_locomotive_ends_turn: bool = Map.face_up_locomotive_ends_turn
    three_locomotive_reset: bool = Map.three_locomotive_reset
    players_for_doubles: int = Map.players_for_doubles
    tie_breaks: tuple[TieBreak, ...] = Map.tie_breaks

    @classmethod
    def of(cls, board: Map) -> "Numbers":
        return cls(*(getattr(board, name) for name in cls._fields))


@dataclass
class Draft:
    name: str = "custom"
    cities: list[CityRow] = field(default_factory=list)
    routes: list[RouteRow] = field(default_factory=list)
    tickets: list[TicketRow] = field(default_factory=list)
    country_tickets: list[CountryTicketRow] = field(default_factory=list)
    route_points: dict[int, int] = field(default_factory=USUAL_ROUTE_POINTS.copy)
    numbers: Numbers = field(default_factory=Numbers)
    notes: list[str] = field(default_factory=list)
    """What is worth telling the author, though it is no fault."""
    base: Map | None = None

    @property
    def ticket_count(self) -> int:
        return sum(row.copies for row in self.tickets) + sum(row.copies for row in self.country_tickets)

    @classmethod
    def of(cls, base: Map) -> "Draft":
        """A checked map, opened up for changes."""
        faces = [(ticket, len(base.copies_of(ticket))) for ticket in base.tickets if not ticket.copy]
        return cls(
            base.name,
            [CityRow(f"{base.name}, city {city.name}", *astuple(city)) for city in base.cities],
            [
                RouteRow(
                    f"{base.name}, route {r}",
                    r.a,
                    r.b,
                    r.length,
                    r.color,
                    r.tunnel,
                    r.ferry_locomotives,
                    r.stand_in,
                )
                for r in base.routes
            ],
            [
                TicketRow(f"{base.name}, ticket {t}", t.a, t.b, t.points, t.long, copies)
                for t, copies in faces
                if t.b
            ],
            [
                CountryTicketRow(
                    f"{base.name}, ticket {t}", t.a, tuple((end.name, end.points) for end in t.ends), copies
                )
                for t, copies in faces
                if t.is_country
            ],
            dict(base.route_points),
            Numbers.of(base),
            base=base,
        )
