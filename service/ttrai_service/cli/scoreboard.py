"""A tournament in the terminal: its closing table."""

from pathlib import Path

import click

from ttrai.arena.entrants import Entrant, Kind
from ttrai.arena.folder import REPORT
from ttrai.arena.standings import Standings
from ttrai.game import Json
from ttrai_bots.catalog import list_bots, split_spec
from ttrai_service.cli.common import print_table

_OUTSIDE_BOTS = {Kind.CLASS: "The class", Kind.PROGRAM: "The program", Kind.SERVER: "The server at"}


def print_standings(standings: Standings, out: Path | None) -> None:
    table, settings = standings.to_json(), standings.settings
    resumed = f" ({standings.resumed:,} found already played)" if standings.resumed else ""
    click.echo(
        f"{standings.games:,} {settings.game} games of {settings.players} players{resumed} "
        f"in {standings.elapsed_s:.1f} s, seed {settings.seed}. Intervals are 95%.\n"
    )
    ranked = sorted(table["bots"], key=lambda bot: -bot["elo"])
    print_table(["bot", "games", "win share", "Elo", "mean score", "ms a move", "faults"], map(_row, ranked))
    entrants = {entrant.name: entrant for entrant in settings.entrants}
    click.echo()
    print_table(
        ["bot", "what it is"],
        ([bot["name"], _describe(entrants[bot["name"]], settings.game)] for bot in ranked),
    )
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


def _describe(entrant: Entrant, game: str) -> str:
    if entrant.kind is not Kind.BUILT_IN:
        return f"{_OUTSIDE_BOTS[entrant.kind]} {entrant.target}"
    name, _ = split_spec(entrant.target)
    return next(info.description for info in list_bots(game) if info.name == name)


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
