"""Reading the rows of a map's tables, wherever they are written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ttrai.board.maps import values
from ttrai.board.maps.causes import MapFaults, first_few
from ttrai.board.maps.spreadsheet import MAX_COLUMNS, read_spreadsheet
from ttrai.board.maps.tables import Cells, TableFormat
from ttrai.cards import COLOR_NAMES, Color
from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.names import ROUTE_COLORS, fold, nearest, quote

R = TypeVar("R")
_Written = Iterator[tuple[str, Cells]]
"""Where each row stands, and what it holds under the names of the table's own columns."""

_LONGEST_LETTERS = 2
_LONGEST_CODE = 20
_MOST_CODES_NAMED = 12


class RowReader:
    """Reads the tables of one map. It notes each fault, and each column that it passes over."""

    def __init__(
        self, folder: Path | None, color_codes: Mapping[str, Color], faults: MapFaults, notes: list[str]
    ) -> None:
        self._folder, self._faults, self._notes = folder, faults, notes
        self._codes = color_codes
        self._unknown_codes: dict[str, str] = {}

    def read(self, table: TableFormat[R], source: Any, key: str) -> list[R]:
        """The rows under a key of the map file. Raises if the table as a whole cannot be read."""
        rows = []
        for where, written in self._written(table, source, key):
            cells = self._cells(table, written, where, key)
            # A row with a bad number still joins its cities, which spares the author faults that follow.
            if all(cells.get(column) for column in table.required if column.startswith("city")):
                rows.append(table.make_row(where, cells))
        return rows

    def ask_about_codes(self) -> None:
        """Sources differ on whether B is blue or black, so no letter is guessed."""
        if codes := list(self._unknown_codes):
            example = ", ".join(f"{code}: ..." for code in codes[:_MOST_CODES_NAMED])
            self._faults.add(
                self._unknown_codes[codes[0]],
                f"which colour is meant by {first_few(codes, _MOST_CODES_NAMED)}? Sources differ, "
                f"so say it in the map file: color_codes: {{{example}}}",
            )

    def _written(self, table: TableFormat[R], source: Any, key: str) -> _Written:
        if isinstance(source, list | tuple):
            return self._from_list(table, source, key)
        if not isinstance(source, str):
            raise InvalidInput(f"expected a list, or the name of a file, not {quote(source)}", key)
        if self._folder is None:
            raise InvalidInput(f"no file can be read from here: give the rows of {quote(source)}", key)
        path = self._folder / source
        if path.suffix.lower() not in (".json", ".yaml", ".yml"):
            return self._from_spreadsheet(table, path, source)
        return self._from_list(table, _table_in(read_file(path), key, source), source)

    def _from_spreadsheet(self, table: TableFormat[R], path: Path, file: str) -> _Written:
        (top, header), lines = read_spreadsheet(path, file, table.headings, table.required)
        columns, rows = (
            self._columns(table, header, f"{file}, line {top}", f"{file}, line {top}"),
            list(lines),
        )
        table.check_size(len(rows), file)
        for number, cells in rows:
            where = f"{file}, line {number}"
            if any(cells[len(header) :]):
                problem = "it has more cells than the header; put quotes around a name with a comma"
                self._faults.add_once((file, problem), where, problem)
            else:
                yield where, {column: cell for column, cell in zip(columns, cells, strict=False) if column}

    def _from_list(self, table: TableFormat[R], rows: Sequence[Any], name: str) -> _Written:
        table.check_size(len(rows), name)
        for place, row in enumerate(rows):
            where = f"{name}[{place}]"
            if isinstance(row, str | int) and len(table.required) == 1:
                row = [row]
            if isinstance(row, list | tuple) and len(row) <= len(table.columns):
                yield where, dict(zip(table.columns, row, strict=False))
            elif not isinstance(row, Mapping):
                problem = f"expected an object or a list of {', '.join(table.columns)}"
                self._faults.add_once((name, problem), where, f"{problem}, not {quote(row)}")
            elif row.keys() <= table.columns.keys():
                yield where, row
            elif len(row) > MAX_COLUMNS:
                raise InvalidInput(f"a table has at most {MAX_COLUMNS} columns", where)
            else:
                columns = self._columns(table, list(row), where, name)
                yield (
                    where,
                    {column: cell for column, cell in zip(columns, row.values(), strict=True) if column},
                )

    def _columns(self, table: TableFormat[R], headings: list[Any], where: str, name: str) -> list[str | None]:
        columns, problems, passed_over = table.headings.read(headings)
        for problem in problems:
            self._faults.add_once((name, problem), where, problem)
        for heading in passed_over:
            note = f"{name}: the column {quote(heading)} is not part of a map, and was passed over"
            if note not in self._notes and len(self._notes) < MAX_COLUMNS:
                self._notes.append(note)
        return columns

    def _cells(self, table: TableFormat[R], written: Cells, where: str, key: str) -> Cells:
        """The values given. One at fault is noted, and comes back as None."""
        cells: dict[str, Any] = {}
        problems = []
        for column, value in written.items():
            if not values.is_blank(value):
                try:
                    cells[column] = table.columns[column].read(
                        self._decoded(value, where) if column == "color" else value
                    )
                except InvalidInput as error:
                    cells[column] = None
                    problems.append(f"{column}: {error}")
        problems += [f"{column}: this is required" for column in table.required if column not in cells]
        cities = " - ".join(value for column, value in cells.items() if column.startswith("city") and value)
        for problem in problems:
            cause = key, problem.partition(", not ")[0]
            self._faults.add_once(cause, where, f"{cities}, {problem}" if cities else problem)
        return cells

    def _decoded(self, value: Any, where: str) -> Any:
        """The colour that a code stands for. Anything that is no code comes back as it is."""
        code = str(value).strip()
        if code in self._codes:
            return self._codes[code]
        if type(value) not in (str, int) or ROUTE_COLORS.get(code) is not None or not code.isprintable():
            return value
        if len(code) > _LONGEST_CODE or (len(code) > _LONGEST_LETTERS and nearest(code, COLOR_NAMES)):
            return value  # It is more likely a slip.
        self._unknown_codes.setdefault(code, where)
        return Color.GRAY


def _table_in(data: Any, key: str, file: str) -> Sequence[Any]:
    """A file's rows: all of it, or the list under the table's name, or its only list."""
    if isinstance(data, Mapping):
        lists = {fold(name): rows for name, rows in data.items() if isinstance(rows, list)}
        data = lists.get(key.rpartition("_")[2], next(iter(lists.values())) if len(lists) == 1 else data)
    if not isinstance(data, list):
        raise InvalidInput(f"expected a list of rows, not {quote(data)}", file)
    return data
