"""A tournament in the terminal: its progress bar and its closing table."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ttrai.arena.folder import REPORT
from ttrai.arena.standings import Standings
from ttrai.game import Json
from ttrai_service.cli.common import print_table

_REDRAW_S = 0.1
_LOG_LINE_S = 10


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """Shows the games done on standard error: as a bar in a terminal, or else a line now and then."""
    console = Console(stderr=True)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, auto_refresh=False)
    due = 0.0

    def show(done: int) -> None:
        nonlocal due
        if time.monotonic() < due and done < games:
            return
        if not console.is_terminal:
            click.echo(f"{done:,} of {games:,} games played", err=True)
        elif bar.tasks:
            bar.update(bar.task_ids[0], completed=done, refresh=True)
        else:
            # Only now, so that the bar does not overwrite what the compiler has to say.
            bar.start()
            bar.add_task("Playing", total=games, completed=done)
        due = time.monotonic() + (_REDRAW_S if console.is_terminal else _LOG_LINE_S)

    try:
        yield show
    finally:
        if bar.tasks:
            bar.stop()


def print_standings(standings: Standings, out: Path | None) -> None:
    table, settings = standings.to_json(), standings.settings
    resumed = f" ({standings.resumed:,} found already played)" if standings.resumed else ""
    click.echo(
        f"{standings.games:,} {settings.game} games of {settings.players} players{resumed} "
        f"in {standings.elapsed_s:.1f} s, seed {settings.seed}. Intervals are 95%.\n"
    )
    ranked = sorted(table["bots"], key=lambda bot: -bot["elo"])
    print_table(["bot", "games", "win share", "Elo", "mean score", "ms a move", "faults"], map(_row, ranked))
    _print_head_to_head([bot["name"] for bot in ranked], table["head_to_head"])
    notes = [
        f"{fault['name']} forfeited {fault['count']:,} by {fault['cause']}. "
        f"The first was game {fault['first_game']}: {fault['detail']}"
        for fault in table["faults"]
    ]
    if standings.sprt:
        notes.append(standings.sprt.describe(*standings.names))
    if out and standings.games:
        notes.append(f"The report is {out / REPORT}")
    if notes:
        click.echo("\n" + "\n".join(notes))


def _row(bot: Json) -> list[str | int]:
    shares = _with_interval(bot, "win_share", ".1%"), _with_interval(bot, "elo", "+z.0f")
    score = _with_interval(bot, "mean_score", ".1f") if bot["scores"] else "none"
    return [bot["name"], bot["games"], *shares, score, f"{bot['ms_per_move']:.2f}", bot["faults"]]


def _print_head_to_head(names: list[str], pairs: list[Json]) -> None:
    if len(names) == 2:
        for pair in pairs:
            if pair["name"] == names[0]:
                click.echo(f"\n{names[0]} leads by {_with_interval(pair, 'elo_gap', '+z.0f')} Elo.")
        return
    ahead = {(pair["name"], pair["rival"]): f"{pair['ahead']:.0%}" for pair in pairs}
    click.echo()
    print_table(
        ["ahead of", *names], ([name, *(ahead.get((name, rival), "") for rival in names)] for name in names)
    )


def _with_interval(row: Json, key: str, style: str) -> str:
    low, high = row[f"{key}_low"], row[f"{key}_high"]
    return f"{row[key]:{style}}" + ("" if low is None else f" ({low:{style}} to {high:{style}})")
