"""A map: the cities, routes and tickets, and the numbers printed in its rule book."""

from collections.abc import Mapping
from dataclasses import dataclass

from ttrai.cards import Color

# The compiled simulator has room for exactly this much.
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
