"""The report of a tournament: one HTML page, and its tables as CSV."""

import csv
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ttrai.arena.findings import Findings
from ttrai.arena.folder import REPORT, Folder, write_whole
from ttrai.arena.outcome import DealOrder, Outcome
from ttrai.arena.standings import Standings
from ttrai.arena.studies import Figures, Topic
from ttrai.game import Json
from ttrai.pages import render

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_GAME_COLUMNS = (
    "game",
    "deal",
    "seat",
    "bot",
    "win",
    "score",
    "length",
    "moves",
    "thinking_ms",
    "fault",
    "detail",
)

_WriteRows = Callable[[Iterable[Iterable[Any]]], None]


def write_report(folder: Folder, standings: Standings) -> None:
    """Report on the games that the standings count."""
    findings, order = Findings(standings.settings), DealOrder(standings.settings.players)
    deals = (deal for outcome in folder.outcomes() for deal in order.add(outcome))
    with _spreadsheet(folder.path / "games.csv", _GAME_COLUMNS) as write:
        for number, deal in enumerate(itertools.islice(deals, standings.deals), 1):
            findings.add(deal)
            write(row for outcome in deal for row in _seat_rows(outcome, number, standings.names))
    table, topics, figures = standings.to_json(), findings.topics(), findings.figures()
    _write_objects(folder.path / "ratings.csv", table["bots"])
    _write_objects(folder.path / "head_to_head.csv", table["head_to_head"])
    for topic in topics:
        _write_objects(folder.path / f"{topic.name}.csv", list(_topic_rows(topic, figures)))
    page = render(
        "ttrai.arena",
        "report.html",
        table=table,
        sprt=standings.sprt and standings.sprt.describe(*standings.names),
        topics=topics,
        figures=figures,
        pictures={name: Markup(svg) for name, svg in findings.study.pictures(figures).items()},
        lengths=findings.lengths,
    )
    write_whole(folder.path / REPORT, page.encode())


def _seat_rows(outcome: Outcome, deal: int, names: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    length = outcome.facts["length"] if outcome.facts else None
    for seat, bot in enumerate(outcome.bots):
        forfeit = outcome.forfeit
        fault = (forfeit.cause, forfeit.detail) if forfeit and forfeit.seat == seat else (None, None)
        result = (outcome.win(seat), outcome.scores[seat] if outcome.scores else None, length)
        effort = (outcome.moves[seat], outcome.thinking_ms[seat])
        yield (outcome.game, deal, seat + 1, names[bot], *result, *effort, *fault)


def _topic_rows(topic: Topic, figures: Figures) -> Iterator[Json]:
    for index, labels in enumerate(topic.rows):
        row: Json = dict(zip(topic.headings, labels, strict=True))
        for figure in topic.figures:
            estimate = figures.get((topic.name, index, figure), (None, None, None, 0))
            column = figure.replace(" ", "_")
            row |= zip((column, f"{column}_low", f"{column}_high", f"{column}_n"), estimate, strict=True)
        yield row


def _write_objects(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    with _spreadsheet(path, rows[0] if rows else ()) as write:
        write(row.values() for row in rows)


@contextmanager
def _spreadsheet(path: Path, columns: Iterable[str]) -> Iterator[_WriteRows]:
    # Without a byte-order mark, Excel misreads UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        yield lambda rows: writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, float):
        return round(value, 6)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
