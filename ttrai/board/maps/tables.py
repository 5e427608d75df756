"""The tables of a map: cities, routes and tickets, in the map file or in files beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from ttrai.board.map import MAX_CITIES, MAX_POINTS, MAX_ROUTE_LENGTH, MAX_ROUTES, MAX_STAND_IN, MAX_TICKETS
from ttrai.board.maps import values
from ttrai.board.maps.draft import UNREAD, CityRow, CountryTicketRow, Removal, RouteRow, TicketRow
from ttrai.board.maps.headings import Headings
from ttrai.cards import Color
from ttrai.errors import InvalidInput

R = TypeVar("R")
Cells = Mapping[str, Any]


class Column(NamedTuple):
    read: values.Reader
    headings: str = ""
    """The others that it goes by, the likeliest first, with commas between them."""


@dataclass(frozen=True)
class TableFormat(Generic[R]):
    """One kind of table."""

    what: str
    limit: int
    columns: Mapping[str, Column]
    required: tuple[str, ...]
    make_row: Callable[[str, Cells], R]

    @cached_property
    def headings(self) -> Headings:
        return Headings(
            {
                name: column.headings.split(",") if column.headings else []
                for name, column in self.columns.items()
            }
        )

    def check_size(self, rows: int, where: str) -> None:
        if rows > self.limit:
            raise InvalidInput(f"a map has at most {self.limit:,} {self.what}, and this has {rows:,}", where)


def _city(where: str, cells: Cells) -> CityRow:
    place = cells.get("latitude"), cells.get("longitude")
    names, border = cells.get("other_names") or (), bool(cells.get("border"))
    return CityRow(where, cells["city"], cells.get("region") or "", *place, names, border)


def _route(where: str, cells: Cells) -> RouteRow:
    color = cells.get("color")
    return RouteRow(
        where,
        cells["city_a"],
        cells["city_b"],
        cells.get("length") or UNREAD,
        Color.GRAY if color is None else color,
        bool(cells.get("tunnel")),
        cells.get("ferry_locomotives") or 0,
        cells.get("stand_in") or 0,
    )


def _ticket(where: str, cells: Cells) -> TicketRow:
    points, copies = cells.get("points") or UNREAD, cells.get("copies") or 1
    return TicketRow(where, cells["city_a"], cells["city_b"], points, bool(cells.get("long")), copies)


def _country_ticket(where: str, cells: Cells) -> CountryTicketRow:
    return CountryTicketRow(
        where, cells.get("start") or "", cells.get("ends") or (), cells.get("copies") or 1
    )


def _removal(where: str, cells: Cells) -> Removal:
    return Removal(where, cells["city_a"], cells["city_b"], cells.get("color"))


_ENDS = {
    "city_a": Column(
        values.name,
        "from, city 1, from city, city from, start, start city, source, origin, node 1, station 1, a",
    ),
    "city_b": Column(
        values.name, "to, city 2, to city, city to, end, end city, target, destination, node 2, station 2, b"
    ),
}
_COLOR = Column(values.color, "colour, route color, route colour")
_COPIES = Column(values.whole(1, MAX_TICKETS))

CITIES = TableFormat(
    "cities",
    MAX_CITIES,
    {
        "city": Column(values.name, "name, city name"),
        "region": Column(values.name, "state, province, country"),
        "latitude": Column(values.degrees(90), "lat"),
        "longitude": Column(values.degrees(180), "lon, lng, long"),
        "other_names": Column(values.names, "aliases, alias"),
        "border": Column(values.flag, "is border"),
    },
    ("city",),
    _city,
)
ROUTES = TableFormat(
    "tracks",
    MAX_ROUTES,
    {
        **_ENDS,
        "length": Column(
            values.whole(1, MAX_ROUTE_LENGTH),
            "route length, spaces, trains, carriages, cars, wagons, segments, distance, cost, weight",
        ),
        "color": _COLOR,
        "tunnel": Column(values.flag, "is tunnel, tunnels"),
        "ferry_locomotives": Column(
            values.whole(0, MAX_ROUTE_LENGTH),
            "locomotives, locomotive, locos, engines, engine, ferry, ferries",
        ),
        "stand_in": Column(values.whole(0, MAX_STAND_IN)),
    },
    (*_ENDS, "length"),
    _route,
)
TICKETS = TableFormat(
    "tickets",
    MAX_TICKETS,
    {
        **_ENDS,
        "points": Column(values.whole(1, MAX_POINTS), "value, point, score, reward"),
        "long": Column(values.flag, "is long"),
        "copies": _COPIES,
    },
    (*_ENDS, "points"),
    _ticket,
)
COUNTRY_TICKETS = TableFormat(
    "tickets",
    MAX_TICKETS,
    {"start": Column(values.name, "from"), "ends": Column(values.ends, "to"), "copies": _COPIES},
    ("start", "ends"),
    _country_ticket,
)
REMOVED_ROUTES = TableFormat("tracks", MAX_ROUTES, {**_ENDS, "color": _COLOR}, (*_ENDS,), _removal)
REMOVED_TICKETS = TableFormat("tickets", MAX_TICKETS, _ENDS, (*_ENDS,), _removal)
