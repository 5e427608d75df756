"""A map: the cities, routes and tickets, and the numbers printed in its rule book."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ttrai.board.city_names import other_names
from ttrai.cards import Color
from ttrai.errors import InvalidInput
from ttrai.names import Names, quote

# The compiled engine has room for exactly this much.
MAX_CITIES = 224
MAX_ROUTES = 640
MAX_TICKETS = 256
MAX_ROUTE_LENGTH = 12
MAX_TRAINS = 120
MAX_OFFER = 6
MAX_STATIONS = 3
MAX_POINTS = 100
MIN_PLAYERS = 2
MAX_PLAYERS = 5


@dataclass(frozen=True, slots=True)
class City:
    name: str
    region: str = ""
    """Its state, province or country."""
    latitude: float | None = None
    longitude: float | None = None
    other_names: tuple[str, ...] = ()
    """Those that its map gives it. A well-known city has more: see `Map.other_names`."""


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

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{self.a} - {self.b}"

    @property
    def kind(self) -> str:
        """In words, whether it is a tunnel or a ferry. Empty for a plain route."""
        if self.ferry_locomotives:
            return f"ferry ({self.ferry_locomotives} locomotive{'s' * (self.ferry_locomotives > 1)})"
        return "tunnel" if self.tunnel else ""

    def to_json(self) -> list[str]:
        return [self.a, self.b, str(self.color)]


@dataclass(frozen=True, slots=True)
class Ticket:
    index: int
    """Its place in `Map.tickets`."""
    a: str
    b: str
    points: int
    long: bool = False
    """Long tickets are dealt only at the start, from a deck of their own."""

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{self.a} - {self.b}"

    def to_json(self) -> list[str]:
        return [self.a, self.b]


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
    max_players: int = MAX_PLAYERS
    opening_deal: TicketDeal = TicketDeal(3, 2)
    later_deal: TicketDeal = TicketDeal(3, 1)
    longest_path_bonus: int = 10
    globetrotter_bonus: int = 0
    """For the most completed tickets."""
    stations: int = 0
    unbuilt_station_points: int = 4

    def __repr__(self) -> str:
        sizes = f"{len(self.cities)} cities, {len(self.routes)} tracks, {len(self.tickets)} tickets"
        return f"<Map {self.name!r}: {sizes}>"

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

    def routes_between(self, a: str, b: str) -> tuple[Route, ...]:
        """The one or two tracks between two cities."""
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

    def ticket(self, a: str, b: str) -> Ticket:
        a, b = self._pair("ticket", a, b)
        if ticket := self._tickets_by_cities.get(frozenset((a, b))):
            return ticket
        others = [other.b if other.a == a else other.a for other in self.tickets if a in (other.a, other.b)]
        hint = f"; {a} has tickets to {', '.join(others)}" if others else ""
        raise InvalidInput(f"there is no ticket {a} - {b} on the map {self.name}{hint}")

    @cached_property
    def _tickets_by_cities(self) -> Mapping[frozenset[str], Ticket]:
        return {frozenset((ticket.a, ticket.b)): ticket for ticket in self.tickets}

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
