"""The tables of a map: cities, routes and tickets, as lists in the map file or as CSV files beside it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from ttrai.board.map import MAX_CITIES, MAX_POINTS, MAX_ROUTE_LENGTH, MAX_ROUTES, MAX_TICKETS
from ttrai.board.maps import values
from ttrai.board.maps.draft import UNREAD, CityRow, Removal, RouteRow, TicketRow
from ttrai.board.maps.spreadsheet import read_spreadsheet
from ttrai.board.maps.values import Keys
from ttrai.cards import Color
from ttrai.errors import InvalidInput
from ttrai.names import quote
from ttrai.schema import Faults

R = TypeVar("R")
Cells = Mapping[str, Any]


@dataclass(frozen=True)
class TableFormat(Generic[R]):
    """The columns of one kind of table, and how its rows are read."""

    what: str
    limit: int
    columns: Keys
    required: tuple[str, ...]
    make_row: Callable[[str, Cells], R]

    def check_size(self, rows: int, where: str) -> None:
        if rows > self.limit:
            raise InvalidInput(f"a map has at most {self.limit} {self.what}, and this has {rows:,}", where)

    def read(self, source: Any, key: str, folder: Path | None, faults: Faults, notes: list[str]) -> list[R]:
        """The rows under a key of the map file. Raises if the table as a whole cannot be read."""
        if isinstance(source, list | tuple):
            self.check_size(len(source), key)
            written = [(f"{key}[{place}]", row) for place, row in enumerate(source)]
        elif not isinstance(source, str):
            raise InvalidInput(f"expected a list, or the name of a CSV file, not {quote(source)}", key)
        elif folder is None:
            raise InvalidInput(f"no file can be read from here: give the rows of {quote(source)}", key)
        else:
            written = read_spreadsheet(folder, source, self.columns, self.required, faults, notes)
            self.check_size(len(written), source)
        return list(self._rows(written, faults))

    def _rows(self, written: list[tuple[str, Any]], faults: Faults) -> Iterator[R]:
        for where, row in written:
            in_row = Faults()
            cells = self._cells(row, in_row)
            if in_row:
                self._report(in_row, where, cells, faults)
            # A row with a bad number still joins its cities, which spares the author faults that follow.
            if all(cells.get(column) for column in self.required if column.startswith("city")):
                yield self.make_row(where, cells)

    def _cells(self, row: Any, faults: Faults) -> Cells:
        columns = list(self.columns.readers)
        if isinstance(row, str | int) and len(self.required) == 1:
            row = [row]
        if isinstance(row, list | tuple) and len(row) <= len(columns):
            row = dict(zip(columns, row, strict=False))
        if not isinstance(row, Mapping):
            faults.add("", f"expected an object or a list of {', '.join(columns)}, not {quote(row)}")
            return {}
        cells = self.columns.read(row, faults)
        for column in self.required:
            if column not in cells:
                faults.add(column, "this is required")
        return cells

    @staticmethod
    def _report(in_row: Faults, where: str, cells: Cells, faults: Faults) -> None:
        cities = " - ".join(value for key, value in cells.items() if key.startswith("city") and value)
        try:
            in_row.check()
        except InvalidInput as error:
            for fault in error.faults:
                faults.add(where, f"{cities}, {fault}" if cities else str(fault))


def _city(where: str, cells: Cells) -> CityRow:
    return CityRow(
        where, cells["city"], cells.get("region") or "", cells.get("latitude"), cells.get("longitude")
    )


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
    )


def _ticket(where: str, cells: Cells) -> TicketRow:
    return TicketRow(
        where, cells["city_a"], cells["city_b"], cells.get("points") or UNREAD, bool(cells.get("long"))
    )


def _removal(where: str, cells: Cells) -> Removal:
    return Removal(where, cells["city_a"], cells["city_b"], cells.get("color"))


_ENDS = {"city_a": values.name, "city_b": values.name}
_END_ALIASES = {"from": "city_a", "to": "city_b", "city 1": "city_a", "city 2": "city_b"}
_TRACK_ALIASES = _END_ALIASES | {"colour": "color"}

CITIES = TableFormat(
    "cities",
    MAX_CITIES,
    Keys(
        {
            "city": values.name,
            "region": values.name,
            "latitude": values.degrees(90),
            "longitude": values.degrees(180),
        },
        {"name": "city", "lat": "latitude", "lon": "longitude", "lng": "longitude"},
    ),
    ("city",),
    _city,
)
ROUTES = TableFormat(
    "tracks",
    MAX_ROUTES,
    Keys(
        {
            **_ENDS,
            "length": values.whole(1, MAX_ROUTE_LENGTH),
            "color": values.color,
            "tunnel": values.flag,
            "ferry_locomotives": values.whole(0, MAX_ROUTE_LENGTH),
        },
        _TRACK_ALIASES | {"ferry": "ferry_locomotives"},
    ),
    (*_ENDS, "length"),
    _route,
)
TICKETS = TableFormat(
    "tickets",
    MAX_TICKETS,
    Keys(
        {**_ENDS, "points": values.whole(1, MAX_POINTS), "long": values.flag},
        _END_ALIASES | {"value": "points"},
    ),
    (*_ENDS, "points"),
    _ticket,
)
REMOVED_ROUTES = TableFormat(
    "tracks", MAX_ROUTES, Keys({**_ENDS, "color": values.color}, _TRACK_ALIASES), (*_ENDS,), _removal
)
REMOVED_TICKETS = TableFormat("tickets", MAX_TICKETS, Keys(_ENDS, _END_ALIASES), (*_ENDS,), _removal)
