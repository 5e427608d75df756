"""`ttrai review` over many games: finding and reading their files, and showing the report."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ttrai import files
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Record
from ttrai.games import read_record
from ttrai.names import Names
from ttrai_service.cli.common import print_json, print_table, read_input, warn
from ttrai_service.file_kinds import identify

if TYPE_CHECKING:
    from ttrai_bots.coach.games import JudgedGame
    from ttrai_bots.coach.notebook import Notebook
    from ttrai_bots.coach.progress import ProgressReport

_RECORD_ENDINGS = (".json", ".yaml", ".yml")
_GAME_ENDINGS = (*_RECORD_ENDINGS, ".txt", ".log")
_HABITS_SHOWN = 4


def read_game(file: str) -> Record:
    """A record, or a Board Game Arena log."""
    path = Path(file)
    if path.suffix.lower() in _RECORD_ENDINGS:
        return read_record(*read_input(file))
    content = files.read_stream(sys.stdin.buffer) if file == "-" else files.read_bytes(path)
    if identify(content.decode(json.detect_encoding(content), "replace"))["kind"] != "log":
        return read_record(files.parse(content), path.parent)
    from ttrai.board.importing import import_log

    record, warnings = import_log(content)
    warn(f"{file}: {warning}" for warning in warnings)
    return record


def _by_name(path: Path) -> list[str | int]:
    """So that game 10 comes after game 9."""
    return [
        int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", path.stem.lower()))
    ]


def _game_files(source: str) -> list[str]:
    folder = Path(source)
    if not folder.is_dir():
        return [source]
    try:
        found = [
            one for one in folder.iterdir() if one.suffix.lower() in _GAME_ENDINGS and one.name[0] != "."
        ]
    except OSError as error:
        raise InvalidInput(f"the folder cannot be read: {error.strerror}") from None
    if not found:
        raise InvalidInput(f"the folder holds no file that ends in {', '.join(_GAME_ENDINGS)}")
    return [str(one) for one in sorted(sorted(found), key=_by_name)]


def _read_games(sources: Sequence[str], notebook: Path) -> tuple[dict[str, Record], list[Fault]]:
    """The games by file, and why each other file could not be read."""
    records, unread = dict[str, Record](), list[Fault]()

    def note(name: str, error: InvalidInput) -> None:
        first, more = error.faults[0], len(error.faults) - 1
        cause = first.message if first.field == name else str(first)
        unread.append(Fault(name, cause + f" (and {more} more)" * (more > 0)))

    for source in sources:
        try:
            found = [file for file in _game_files(source) if Path(file).resolve() != notebook.resolve()]
        except InvalidInput as error:
            note(source, error)
            continue
        for file in found:
            try:
                records[file] = read_game(file)
            except InvalidInput as error:
                note(file, error)
    return records, unread


def _whole_notebook(notebook: "Notebook", player: str | None) -> "ProgressReport":
    from ttrai_bots.coach.progress import ProgressReport

    games = list(notebook.games.values())
    if not games:
        raise InvalidInput(f"{notebook.path} has no games yet; name records, logs or a folder of them")
    names = {game.player: game.player for game in games}
    if player is None and len(names) > 1:
        raise InvalidInput(f"say whose games to report on: {' or '.join(names)}", "player")
    chosen = Names("player", names).find(player, "player") if player else games[0].player
    return ProgressReport(tuple(game for game in games if game.player == chosen))


def _game_row(game: "JudgedGame") -> list[str | int]:
    result = {None: "", 0.0: "lost", 1.0: "won"}.get(game.result, "shared")
    chances = f"{100 * game.lost:.1f}", f"{100 * game.luck:+.1f}"
    return [game.name, result, round(game.tally.points), game.errors, *chances]


def _habit_lines(report: "ProgressReport") -> Iterator[str]:
    habits = report.habits[:_HABITS_SHOWN]
    if not habits:
        yield "\nNo habit stands out from chance in these games."
    for rank, habit in enumerate(habits, 1):
        spread = f"in {habit.games} of {len(report.games)} games"
        yield f"\n{rank}. {habit.text}: {habit.cost} points a game, {spread}."
        for one in habit.examples:
            yield f"   {one['game']}, move {one['label']}: {one['played']}; better to {one['better']}"


def _show(report: "ProgressReport") -> None:
    print_table(["game", "result", "points", "errors", "lost", "luck"], map(_game_row, report.games))
    click.echo(
        "\nPoints are of the final margin, given away by the moves and not by the cards. "
        "Lost and luck are in points of win probability.\n"
    )
    print_table(
        ["where", "points a game"], [(t.replace("_", " "), cost) for t, cost in report.topics.items()]
    )
    click.echo()
    levels = [(f"level {level}", cost) for level, cost in enumerate(report.levels, 1)]
    rows = sorted([(report.games[0].player, report.lost), *levels], key=lambda row: row[1].points)
    print_table(["in the same positions", "points a game"], rows)
    click.echo("\n".join(_habit_lines(report)))
    if skipped := sum(game.skipped for game in report.games):
        click.echo(f"\nThe records show too little of {skipped} decisions, which are not counted.")
    click.echo(f"\n{report.summary} Each ± is a 95% interval.")


def report_progress(
    sources: Sequence[str],
    player: str | None,
    path: Path | None,
    workers: int | None,
    as_json: bool,
    **judging: Any,
) -> None:
    """`judging` is passed to `review_progress`."""
    from ttrai.arena.workers import WorkersLost, usable_cores
    from ttrai_bots.coach.course import review_progress
    from ttrai_bots.coach.notebook import Notebook
    from ttrai_service.cli.progress import progress_bar

    path = path or Notebook.usual_path()
    notebook = Notebook(path)
    records, unread = _read_games(sources, path)
    if sources and not records:
        raise InvalidInput(unread or "there is no game to judge")
    warn(f"left out {fault}" for fault in unread)
    try:
        with progress_bar("games judged") as show:
            judging |= {"notebook": notebook, "workers": workers or usable_cores(), "progress": show}
            report = (
                review_progress(records, player, **judging) if records else _whole_notebook(notebook, player)
            )
    except WorkersLost as error:
        raise click.ClickException(f"{error}. The games that were judged are kept.") from None
    warn(f"left out {fault}" for fault in report.left_out)
    if as_json:
        print_json(replace(report, left_out=(*unread, *report.left_out)).to_json())
        return
    _show(report)
    if due := len(notebook.due()):
        click.echo(f"Puzzles waiting in {path}, for `ttrai practice`: {due}.")
