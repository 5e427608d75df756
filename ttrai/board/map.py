"""A map: the cities, routes and tickets, and the numbers printed in its rule book."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ttrai.board.city_names import other_names
from ttrai.board.rules import FULL_DECK, PLAYERS_FOR_DOUBLES, Rules
from ttrai.cards import Cards, Color
from ttrai.errors import InvalidInput
from ttrai.names import Names, fold, quote

# The compiled engine has room for exactly this much.
MAX_CITIES = 224
MAX_ROUTES = 640
MAX_TICKETS = 1024
MAX_ENDS = 6
"""Of one ticket."""
MAX_BORDER_ENDS = 8
"""Of one country."""
MAX_STAND_IN = 6
MAX_CARDS = 1000
"""In a deck, and in a hand that is drawn from an endless one."""
MAX_ROUTE_LENGTH = 12
MAX_TRAINS = 120
MAX_OFFER = 6
MAX_STATIONS = 3
MAX_POINTS = 100
MIN_PLAYERS = 2
MAX_PLAYERS = 6

USUAL_PLAYERS = 5
"""The most that a map seats unless it says otherwise."""
ANY_COUNTRY = "abroad"
"""In words, where a country ticket leads."""


class RouteKind(StrEnum):
    PLAIN = "plain"
    TUNNELS = "tunnels"
    FERRIES = "ferries"


class TieBreak(StrEnum):
    """What may decide between players with equal points."""

    TICKETS = "tickets"
    """The most completed."""
    STATIONS = "stations"
    """The fewest built."""
    PATH_BONUS = "path_bonus"
    """Holding the bonus for the longest path."""
    LONGEST_PATH = "longest_path"
    """The longer path, whether or not it scores."""


@dataclass(frozen=True, slots=True)
class City:
    name: str
    region: str = ""
    """Its state, province or country."""
    latitude: float | None = None
    longitude: float | None = None
    other_names: tuple[str, ...] = ()
    """Those that its map gives it. A well-known city has more: see `Map.other_names`."""
    border: bool = False
    """Whether it is the dead end of a route into the country that `region` names."""


def countries_of(cities: Iterable[City]) -> dict[str, tuple[str, ...]]:
    countries: dict[str, tuple[str, ...]] = {}
    for city in cities:
        if city.border:
            countries[city.region] = (*countries.get(city.region, ()), city.name)
    return countries


@dataclass(frozen=True, slots=True)
class Route:
    """One track. A double is two routes that name each other as `twin`."""

    index: int
    """Its place in `Map.routes`."""
    a: str
    b: str
    length: int
    color: Color
    points: int
    tunnel: bool = False
    ferry_locomotives: int = 0
    twin: int | None = None
    stand_in: int = 0
    """Any so many cards pay for one space, even one that needs a locomotive. 0 where none do."""
    locomotives_wild: bool = True
    """Whether a locomotive replaces any card. If not, it pays only for a ferry's locomotive spaces."""

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{self.a} - {self.b}"

    @property
    def most_locomotives(self) -> int:
        """How many of its spaces may be paid for with a locomotive each."""
        return self.length if self.locomotives_wild else self.ferry_locomotives

    @property
    def kind(self) -> str:
        """In words, whether it is a tunnel or a ferry. Empty for a plain route."""
        if self.ferry_locomotives:
            return f"ferry ({self.ferry_locomotives} locomotive{'s' * (self.ferry_locomotives > 1)})"
        return "tunnel" if self.tunnel else ""

    def to_json(self) -> list[str]:
        return [self.a, self.b, str(self.color)]


class End(NamedTuple):
    """Somewhere that a ticket may lead: a city, or a country with all its border ends."""

    name: str
    cities: tuple[str, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Ticket:
    """One card. It scores the best of its `ends` that is joined to any of its `starts`."""

    index: int
    """Its place in `Map.tickets`."""
    a: str
    """A city. A country ticket may start from a country."""
    b: str
    """Empty for a country ticket, which goes by its start alone."""
    points: int
    """What failing it costs. For a country ticket that is the least of its ends."""
    long: bool = False
    """Long tickets are dealt only at the start, from a deck of their own."""
    copy: int = 0
    """Which copy of its card it is. The copies follow each other in `Map.tickets`."""
    starts: tuple[str, ...] = ()
    """The city `a`, or the border ends of the country `a`."""
    ends: tuple[End, ...] = ()
    """The most valuable first. An ordinary ticket has one, the city `b`."""

    def __post_init__(self) -> None:
        if self.b:
            object.__setattr__(self, "starts", (self.a,))
            object.__setattr__(self, "ends", (End(self.b, (self.b,), self.points),))

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{self.a} - {self.b or ANY_COUNTRY}"

    @property
    def is_country(self) -> bool:
        return not self.b

    @property
    def worth(self) -> str:
        """Its points in words, such as `8` or `5 to 11`."""
        most = self.ends[0].points
        return f"{self.points} to {most}" if most > self.points else str(most)

    @property
    def face(self) -> int:
        """The index of its first copy, which is the same for all the copies."""
        return self.index - self.copy

    @property
    def cities(self) -> tuple[str, ...]:
        """Every city that it may start or end at."""
        return (*self.starts, *(city for end in self.ends for city in end.cities))

    def to_json(self) -> list[str]:
        return [self.a, self.b] if self.b else [self.a]


@dataclass(frozen=True, slots=True)
class TicketDeal:
    """How tickets are offered, at the start or later."""

    deal: int
    """Regular tickets offered."""
    keep: int
    """The fewest that may be kept."""
    long: int = 0
    """Long tickets offered as well. Only the opening deal has any."""
    returns_leave_game: bool = False
    """Otherwise they go under the deck."""


@dataclass(frozen=True, eq=False)
class Map:
    """A checked map. Maps compare by identity, so that what is worked out from one can be cached."""

    name: str
    cities: tuple[City, ...]
    routes: tuple[Route, ...]
    tickets: tuple[Ticket, ...]
    route_points: Mapping[int, int]
    trains: int = 45
    min_players: int = MIN_PLAYERS
    max_players: int = USUAL_PLAYERS
    opening_deal: TicketDeal = TicketDeal(3, 2)
    later_deal: TicketDeal = TicketDeal(3, 1)
    longest_path_bonus: int = 10
    globetrotter_bonus: int = 0
    """For the most completed tickets."""
    stations: int = 0
    unbuilt_station_points: int = 4
    deck: Cards = FULL_DECK
    endless_deck: bool = False
    """Each card then comes with the odds of a full `deck`, whatever has been drawn, and none is discarded."""
    locomotives_pay_for: tuple[RouteKind, ...] = tuple(RouteKind)
    """Each route has the outcome, as `locomotives_wild`."""
    face_up_locomotive_ends_turn: bool = True
    three_locomotive_reset: bool = True
    players_for_doubles: int = PLAYERS_FOR_DOUBLES
    """With fewer, claiming one track of a double closes the other."""
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.TICKETS, TieBreak.STATIONS, TieBreak.PATH_BONUS)
    """In order. Players who are still tied share the win."""

    def __repr__(self) -> str:
        sizes = f"{len(self.cities)} cities, {len(self.routes)} tracks, {len(self.tickets)} tickets"
        return f"<Map {self.name!r}: {sizes}>"

    def rules_in_force(self, rules: Rules) -> Rules:
        """A table's rules, less those that this map's own book leaves out."""
        if self.face_up_locomotive_ends_turn and self.three_locomotive_reset:
            return rules
        return replace(
            rules,
            face_up_locomotive_ends_turn=rules.face_up_locomotive_ends_turn
            and self.face_up_locomotive_ends_turn,
            three_locomotive_reset=rules.three_locomotive_reset and self.three_locomotive_reset,
        )

    def doubles_open(self, rules: Rules, players: int) -> bool:
        """Whether the second track of a double stays open to the other players."""
        return players >= self.players_for_doubles or not rules.doubles_need_four_players

    @property
    def most_cards(self) -> Cards:
        """How many of each colour there can be in one place."""
        return (MAX_CARDS,) * len(self.deck) if self.endless_deck else self.deck

    @cached_property
    def countries(self) -> Mapping[str, tuple[str, ...]]:
        """Each country across the border, with its border ends."""
        return countries_of(self.cities)

    @cached_property
    def city_index(self) -> Mapping[str, int]:
        """Each city's place in `cities`, by its exact name."""
        return {city.name: place for place, city in enumerate(self.cities)}

    @cached_property
    def other_names(self) -> Mapping[str, str]:
        """Each other name that a city answers to, with its exact one."""
        return other_names({city.name: city.other_names for city in self.cities})

    @cached_property
    def city_names(self) -> Names[City]:
        cities = {city.name: city for city in self.cities}
        aliases = {other: cities[name] for other, name in self.other_names.items()}
        return Names("city", cities, aliases, only_slips=True)

    @cached_property
    def routes_at(self) -> Mapping[str, tuple[Route, ...]]:
        """The routes that touch each city, by its exact name."""
        touching: dict[str, list[Route]] = {city.name: [] for city in self.cities}
        for route in self.routes:
            touching[route.a].append(route)
            touching[route.b].append(route)
        return {name: tuple(routes) for name, routes in touching.items()}

    def city(self, name: str) -> City:
        """A city by its name as typed. Like every lookup here, it raises `InvalidInput` on a miss."""
        return self.city_names.find(name)

    def cities_meant(self, name: str) -> tuple[str, ...]:
        """The exact name of a city as typed, or those of a country's border ends."""
        return self.countries.get(self._place(name)) or (self.city(name).name,)

    def _border_end(self, typed: str, other: str) -> str:
        """A country's name stands for its border end at the other city. Anything else stays as typed."""
        country, city = self._place(typed), self._place(other)
        if country not in self.countries or city not in self.city_index:
            return typed
        neighbors = {end for route in self.routes_at[city] for end in (route.a, route.b)} - {city}
        ends = [end for end in self.countries[country] if end in neighbors]
        if len(ends) > 1:
            raise InvalidInput(f"{city} has routes to {' and '.join(ends)}; say which")
        if not ends:
            raise InvalidInput(f"there is no route {city} - {country}")
        return ends[0]

    def routes_between(self, a: str, b: str) -> tuple[Route, ...]:
        """The one or two tracks between two cities, or between a city and a country."""
        if self.countries:
            a, b = self._border_end(a, b), self._border_end(b, a)
        a, b = self._pair("route", a, b)
        tracks = tuple(route for route in self.routes_at[a] if b in (route.a, route.b) and a != b)
        if not tracks:
            neighbors = sorted({route.b if route.a == a else route.a for route in self.routes_at[a]})
            hint = f"; {a} has routes to {', '.join(neighbors)}" if neighbors else ""
            raise InvalidInput(f"there is no route {a} - {b}{hint}")
        return tracks

    def tracks(self, a: str, b: str, color: Color | None = None) -> tuple[Route, ...]:
        """What two cities and a printed colour can mean: one track, or both of a double of one colour."""
        tracks = self.routes_between(a, b)
        matching = tuple(track for track in tracks if color in (None, track.color))
        if matching and matching[0].color == matching[-1].color:
            return matching
        colors = " and ".join(dict.fromkeys(str(track.color) for track in tracks))
        problem = "; say which" if matching else f", not {color}"
        raise InvalidInput(f"the route {tracks[0]} is {colors}{problem}")

    def route(self, a: str, b: str, color: Color | None = None) -> Route:
        """The first of `tracks`."""
        return self.tracks(a, b, color)[0]

    def ticket(self, a: str, b: str = "") -> Ticket:
        """The first copy of a ticket. A country ticket goes by its start, with or without one of its ends."""
        if ticket := self.country_ticket(a, b):
            return ticket
        if not b and self.country_tickets:
            starts = ", ".join(dict.fromkeys(one.a for one in self.country_tickets))
            raise InvalidInput(f"there is no country ticket from {quote(a)}; they start from {starts}")
        a, b = self._pair("ticket", a, b)
        if ticket := self._tickets_by_cities.get(frozenset((a, b))):
            return ticket
        others = [min(pair - {a}) for pair in self._tickets_by_cities if a in pair]
        hint = f"; {a} has tickets to {', '.join(others)}" if others else ""
        raise InvalidInput(f"there is no ticket {a} - {b} on the map {self.name}{hint}")

    def country_ticket(self, start: str, end: str = "") -> Ticket | None:
        """The first copy of the country ticket that these name, if they name one."""
        for ticket in self.country_tickets:
            if ticket.a == self._place(start):
                if not end or fold(end) in (ANY_COUNTRY, "country", "countries"):
                    return ticket
                is_ordinary = frozenset((ticket.a, self._place(end))) in self._tickets_by_cities
                if not is_ordinary and any(one.name == self._place(end) for one in ticket.ends):
                    return ticket
        return None

    def copies_of(self, ticket: Ticket) -> tuple[Ticket, ...]:
        """All the cards like this one, itself included."""
        return self._copies[ticket.face]

    @cached_property
    def _copies(self) -> Mapping[int, tuple[Ticket, ...]]:
        return {face: tuple(copies) for face, copies in groupby(self.tickets, lambda ticket: ticket.face)}

    @cached_property
    def country_tickets(self) -> tuple[Ticket, ...]:
        return tuple(ticket for ticket in self.tickets if ticket.is_country)

    def _place(self, typed: str) -> str:
        """The exact name of a city or a country, or nothing."""
        if city := self.city_names.get(typed):
            return city.name
        return next((country for country in self.countries if fold(country) == fold(str(typed))), "")

    @cached_property
    def _tickets_by_cities(self) -> Mapping[frozenset[str], Ticket]:
        return {frozenset((one.a, one.b)): one for one in self.tickets if one.b and not one.copy}

    def _pair(self, what: str, a: str, b: str) -> tuple[str, str]:
        """The exact names of both ends. A fault in either names both."""
        if type(a) is type(b) is str and a in self.city_index and b in self.city_index:
            return a, b
        names, problems = [], []
        for typed in (a, b):
            try:
                names.append(self.city(typed).name)
            except InvalidInput as error:
                problems.append(str(error))
        if problems:
            raise InvalidInput(f"{what} {quote(a)} - {quote(b)}: {'; '.join(problems)}")
        return names[0], names[1]
