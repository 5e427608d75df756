"""`ttrai tournament`. This is the only place where a program, a class or an address may be named as a bot."""

import csv
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ttrai.games import DEFAULT_GAME, GAMES, game_kind
from ttrai_service.cli.common import budget_from, budget_options, json_option, print_json, warn

if TYPE_CHECKING:
    from ttrai.arena.entrants import Entrant
    from ttrai.arena.outside import OutsideBot
    from ttrai.arena.settings import Settings

DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 100_000
MAX_WORKERS = 1024
_INTERRUPTED = 130


def _split_bots(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    """Split at commas, as a line of CSV is: double quotes keep a command that holds a comma whole."""
    try:
        return [spec for specs in csv.reader(lists, skipinitialspace=True) for spec in specs]
    except csv.Error as error:
        raise click.BadParameter(str(error)) from None


def _split_elos(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        elo0, elo1 = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter(f"write two numbers, such as 0,20, not {text!r}") from None
    return elo0, elo1


@click.command()
@click.option(
    "--bots", required=True, multiple=True, callback=_split_bots, metavar="A,B,...", help="See above."
)
@click.option(
    "--game", type=click.Choice(GAMES, case_sensitive=False), default=DEFAULT_GAME, help="The game."
)
@click.option("--players", default=2, help="Seats at each table.")
@click.option("--map", help="Board game: a built-in map or a map file.", show_default="usa")
@click.option("--rules", help="Board game: standard or casual.", show_default="standard")
@click.option("--rounds", type=int, help="Pile game: rounds a game.", show_default="by player count")
@click.option(
    "--games",
    type=int,
    help="In all, rounded up so that the schedule is fair.",
    show_default=f"{DEFAULT_GAMES}, or {DEFAULT_SPRT_GAMES} with --sprt",
)
@click.option(
    "--schedule",
    type=click.Choice(["round-robin", "field"], case_sensitive=False),
    default="round-robin",
    help="In a field, the first bot plays alone against copies of each other bot.",
)
@click.option("--seed", type=int, help="Decides the deals.", show_default="random, or that of --out")
@budget_options
@click.option(
    "--sprt",
    callback=_split_elos,
    metavar="ELO0,ELO1",
    help="Stop once it is clear whether the first of two bots leads by ELO0 or by ELO1.",
)
@click.option("--alpha", default=0.05, help="The SPRT's chance of accepting ELO1 when ELO0 is true.")
@click.option("--beta", default=0.05, help="The SPRT's chance of accepting ELO0 when ELO1 is true.")
@click.option("--isolate", is_flag=True, help="Give outside bots a new process for each game.")
@click.option("--startup-s", default=60.0, help="How long an outside bot may take to start.")
@click.option("--margin-ms", default=1000.0, help="How far past --time-ms an outside bot may reply.")
@click.option("--move-limit-s", default=30.0, help="How long an outside bot may take on --playouts.")
@click.option(
    "--workers", type=click.IntRange(1, MAX_WORKERS), help="Games played at once.", show_default="all cores"
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster, and not on local workers.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the records and a report in this folder. The same command resumes.",
)
@json_option
def command(
    workers: int | None, scheduler: str | None, out: Path | None, as_json: bool, **flags: Any
) -> None:
    """Play bots against each other, each deal from every seat, and rate them.

    \b
    A bot is one of these, followed by any :key=value settings:
      expert:level=3:time_ms=50   a built-in bot
      py:my_bot.py:MyBot          a Python class, in a file or a module
      cmd:./my-bot --fast         a program that speaks the line protocol
      grpc:127.0.0.1:50051        a server that answers Suggest
    Any bot takes name=, time_ms= and playouts=.
    """
    from ttrai.arena.outside import BotMakers
    from ttrai.arena.tournament import Tournament
    from ttrai.arena.workers import WorkersLost, usable_cores
    from ttrai_bots import create_bot
    from ttrai_service.cli.progress import progress_bar
    from ttrai_service.cli.scoreboard import print_standings

    settings = _read_settings(out, **flags)
    tournament = Tournament(settings, BotMakers(create_bot, _connect), out)
    try:
        with progress_bar("games played") as show:
            workers = workers or max(usable_cores() // settings.budget.threads, 1)
            standings = tournament.run(workers, scheduler, lambda done: show(done, settings.games))
    except (WorkersLost, OSError) as error:
        raise click.ClickException(f"{error}{'; the same command resumes' if out else ''}") from None
    warn(tournament.warnings)
    if as_json:
        print_json(standings.to_json())
    else:
        print_standings(standings, out)
    if not standings.finished:
        click.echo(f"Interrupted.{' The same command resumes.' if out else ''}", err=True)
        raise SystemExit(_INTERRUPTED)


def _read_settings(out: Path | None, games: int | None, seed: int | None, **flags: Any) -> "Settings":
    from ttrai.arena.folder import stored_seed
    from ttrai.arena.loop import SEED_BITS
    from ttrai.arena.settings import ForfeitLimits, Settings
    from ttrai.arena.sprt import Hypotheses

    if seed is None and out:
        seed = stored_seed(out)
    elos = flags["sprt"]
    if games is None:
        games = DEFAULT_SPRT_GAMES if elos else DEFAULT_GAMES
    options = {key: flags[key] for key in ("map", "rules", "rounds") if flags[key] is not None}
    return Settings(
        bots=flags["bots"],
        games=games,
        seed=secrets.randbits(SEED_BITS) if seed is None else seed,
        game=flags["game"],
        players=flags["players"],
        options=game_kind(flags["game"]).read_options(options, flags["players"], Path.cwd()),
        budget=budget_from(flags["time_ms"], flags["playouts"], flags["threads"]),
        style=flags["schedule"],
        isolate=flags["isolate"],
        limits=ForfeitLimits(flags["startup_s"], flags["margin_ms"], flags["move_limit_s"]),
        sprt=Hypotheses(elos[0], elos[1], flags["alpha"], flags["beta"]) if elos else None,
    )


def _connect(entrant: "Entrant", settings: "Settings") -> "OutsideBot":
    """Imports gRPC only in a tournament that needs it."""
    from ttrai_service.remote_bot import RemoteBot

    return RemoteBot(entrant, settings)
