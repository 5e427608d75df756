"""CSV as spreadsheets save it: any usual separator, and a title or empty rows around the table."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ttrai.board.maps.values import Keys
from ttrai.errors import InvalidInput
from ttrai.files import read_bytes
from ttrai.names import nearest, quote
from ttrai.schema import Faults

SEPARATORS = ",;\t|"
MAX_ROWS_ABOVE_HEADER = 20
MAX_COLUMNS = 100

Line = tuple[int, list[str]]


def read_spreadsheet(
    folder: Path, file: str, columns: Keys, required: Sequence[str], faults: Faults, notes: list[str]
) -> list[tuple[str, Any]]:
    """Each row's line, and its cells by column."""
    text = _read_text(folder / file, file)
    header_line, header, lines = _find_header(text, file, columns, required)
    keys = _read_header(header, f"{file}, line {header_line}", columns, faults, notes)
    rows: list[tuple[str, Any]] = []
    for number, cells in lines:
        where = f"{file}, line {number}"
        if any(cells[len(header) :]):
            faults.add(where, "it has more cells than the header; put quotes around a name with a comma")
        elif cells != header and not (cells[0].startswith("#") and not any(cells[1:])):
            rows.append((where, {key: cell for key, cell in zip(keys, cells, strict=False) if key}))
    return rows


def _read_text(path: Path, file: str) -> str:
    content = read_bytes(path)
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InvalidInput("this is not UTF-8; save the file as CSV UTF-8", f"{file}, line {line}") from None


def _lines(text: str, separator: str, file: str) -> Iterator[Line]:
    """The rows that are not empty, each with the line that it starts on."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(f"not valid CSV: {error}", f"{file}, line {start}") from None


def _find_header(
    text: str, file: str, columns: Keys, required: Sequence[str]
) -> tuple[int, list[str], Iterator[Line]]:
    """The header is the row near the top that names most columns, and it tells the separator."""
    candidates = [
        ({columns.names.get(cell) for cell in cells[:MAX_COLUMNS]} - {None}, number, cells, separator)
        for separator in SEPARATORS
        for number, cells in islice(_lines(text, separator, file), MAX_ROWS_ABOVE_HEADER + 1)
    ]
    if not candidates:
        raise InvalidInput("the file is empty", file)
    named, number, header, separator = max(candidates, key=lambda candidate: len(candidate[0]))
    if not named:
        raise InvalidInput(f"found no header row; it must name the columns {', '.join(required)}", file)
    if missing := [column for column in required if column not in named]:
        raise InvalidInput(f"the header lacks {', '.join(missing)}", f"{file}, line {number}")
    if any(header[MAX_COLUMNS:]):
        raise InvalidInput(f"a table has at most {MAX_COLUMNS} columns", f"{file}, line {number}")
    return number, header, (line for line in _lines(text, separator, file) if line[0] > number)


def _read_header(
    header: list[str], where: str, columns: Keys, faults: Faults, notes: list[str]
) -> list[str | None]:
    """Each column's key. The author's own columns are passed over, unless they look like a slip."""
    keys = [columns.names.get(title) for title in header[:MAX_COLUMNS]]
    absent = [key for key in columns.readers if key not in keys]
    for place, (title, key) in enumerate(zip(header, keys, strict=False)):
        if key and key in keys[:place]:
            faults.add(where, f"the column {key} is given twice")
        elif title and not key and (meant := nearest(title, absent)):
            faults.add(where, f"unknown column {quote(title)}; did you mean {meant!r}?")
        elif title and not key:
            notes.append(f"{where}: the column {quote(title)} is not part of a map, and was passed over")
    return keys
