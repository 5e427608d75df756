"""What the arena knows about each game beyond its rules: the statistics that are worth reporting."""

import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, cast

from ttrai.arena.estimates import Interval
from ttrai.arena.outcome import Outcome
from ttrai.game import Json

_STUDIES = {"board": "ttrai.arena.studies.board:BoardStudy", "pile": "ttrai.arena.studies.pile:PileStudy"}

Row = tuple[str | int, ...]


class Topic(NamedTuple):
    """One table of the report, which is also one CSV file."""

    name: str
    title: str
    explanation: str
    headings: tuple[str, ...]
    """Of the columns that say what a row is about."""
    rows: Sequence[Row]
    figures: tuple[str, ...]
    """The last is plotted, unless the topic has a picture."""
    rates: bool = True
    """Otherwise the figures are means."""


class Case(NamedTuple):
    """What one game adds to one figure."""

    topic: str
    row: int
    figure: str
    total: float
    out_of: int = 1


Figures = Mapping[tuple[str, int, str], Interval]
"""By topic, row and figure. One that has no case is absent."""


class Study(Protocol):
    highest_wins: bool
    length_unit: str

    def __init__(self, options: Json) -> None: ...

    def note(self, game: Any, score: Any) -> Json:
        """The facts to store about a finished game.

        They include `length`, and `sources`: each source of points with a number for each seat.
        """

    def topics(self) -> Sequence[Topic]:
        """The tables that are particular to this game."""

    def cases(self, outcome: Outcome, facts: Json) -> Iterator[Case]:
        """What a game adds to those tables."""

    def pictures(self, figures: Figures) -> Mapping[str, str]:
        """Safe SVG to show above a table, by topic."""


def study_of(game: str, options: Json) -> Study:
    return cast(type[Study], pkgutil.resolve_name(_STUDIES[game]))(options)
