"""Which column each heading of a table stands for, be it a cell of a header row or a key of an object."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ttrai.names import fold, nearest, quote


class HeaderRow(NamedTuple):
    columns: list[str | None]
    """For each heading. None for one that is passed over."""
    problems: list[str]
    passed_over: list[Any]


class Headings:
    """A table's columns, each with the other headings that it goes by, the likeliest first."""

    def __init__(self, others: Mapping[str, Sequence[str]]) -> None:
        self._others = others
        self._known = {
            fold(heading): (column, rank)
            for column, headings in others.items()
            for rank, heading in enumerate((column, *headings))
        }

    def column(self, heading: Any) -> str | None:
        return self._known.get(fold(str(heading)), (None, 0))[0]

    def read(self, headings: Sequence[Any]) -> HeaderRow:
        """The author's own columns are passed over, unless they look like a slip.

        Beside `length`, a column called `distance` is the author's own.
        """
        known = [self._known.get(fold(str(heading))) for heading in headings]
        ranks = dict(sorted(filter(None, known), reverse=True))
        absent = [column for column in self._others if column not in ranks]
        reading = HeaderRow([], [], [])
        for heading, found in zip(headings, known, strict=True):
            column = found[0] if found and found[1] == ranks[found[0]] else None
            if column and column in reading.columns:
                reading.problems.append(f"the column {column} is given twice")
            elif not found and heading and (meant := nearest(str(heading), absent)):
                reading.problems.append(f"unknown column {quote(heading)}; did you mean {meant!r}?")
                column = meant  # So that no row is said to lack it as well.
            elif not column and heading:
                reading.passed_over.append(heading)
            reading.columns.append(column)
        return reading
