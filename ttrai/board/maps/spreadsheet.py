"""CSV as spreadsheets save it: any usual separator, and a title or empty rows around the table."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ttrai.board.maps.headings import Headings
from ttrai.errors import InvalidInput
from ttrai.files import read_bytes
from ttrai.names import quote

SEPARATORS = ",;\t|"
MAX_ROWS_ABOVE_HEADER = 20
MAX_COLUMNS = 100

Line = tuple[int, list[str]]


def read_spreadsheet(
    path: Path, file: str, headings: Headings, required: Sequence[str]
) -> tuple[Line, Iterator[Line]]:
    """The header, and the rows below it that are neither comments nor the header again."""
    number, header, lines = _find_header(_read_text(path, file), file, headings, required)
    rows = (
        (start, cells)
        for start, cells in lines
        if cells != header and not (cells[0].startswith("#") and not any(cells[1:]))
    )
    return (number, header[:MAX_COLUMNS]), rows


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
    text: str, file: str, headings: Headings, required: Sequence[str]
) -> tuple[int, list[str], Iterator[Line]]:
    """The header is the row near the top that names most columns, and it tells the separator."""
    candidates = [
        ({headings.column(cell) for cell in cells[:MAX_COLUMNS]} - {None}, number, cells, separator)
        for separator in SEPARATORS
        for number, cells in islice(_lines(text, separator, file), MAX_ROWS_ABOVE_HEADER + 1)
    ]
    if not candidates:
        raise InvalidInput("the file is empty", file)
    named, number, header, separator = max(candidates, key=lambda candidate: len(candidate[0]))
    if not named:
        raise InvalidInput(f"found no header row; it must name the columns {', '.join(required)}", file)
    if missing := [column for column in required if column not in named]:
        others = [quote(cell) for cell in header[:MAX_COLUMNS] if cell and not headings.column(cell)]
        hint = f"; if that is {' or '.join(others)}, rename it" if others else ""
        raise InvalidInput(f"the header lacks {', '.join(missing)}{hint}", f"{file}, line {number}")
    if any(header[MAX_COLUMNS:]):
        raise InvalidInput(f"a table has at most {MAX_COLUMNS} columns", f"{file}, line {number}")
    return number, header, (line for line in _lines(text, separator, file) if line[0] > number)
