"""`ttrai self-play`."""

import secrets
from pathlib import Path
from typing import Any

import click

from ttrai.games import DEFAULT_GAME, GAMES, game_kind
from ttrai_service.cli.common import bot_option, budget_from, budget_options, json_option, print_json
from ttrai_service.cli.tournament import DEFAULT_GAMES, MAX_WORKERS

_MAX_GAMES = 10_000_000


@click.command("self-play")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the data. The same command resumes, and more --games adds to it.",
)
@bot_option
@click.option("--games", type=click.IntRange(1, _MAX_GAMES), default=DEFAULT_GAMES, help="Games in all.")
@click.option(
    "--game", type=click.Choice(GAMES, case_sensitive=False), default=DEFAULT_GAME, help="The game."
)
@click.option("--players", default=2, help="Seats at the table.")
@click.option("--map", help="Board game: a built-in map or a map file.", show_default="usa")
@click.option("--rules", help="Board game: standard or casual.", show_default="standard")
@click.option("--rounds", type=int, help="Pile game: rounds a game.", show_default="by player count")
@click.option("--seed", type=int, help="Decides the deals.", show_default="random, or that of --out")
@budget_options
@click.option(
    "--workers", type=click.IntRange(1, MAX_WORKERS), help="Games played at once.", show_default="all cores"
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster, and not on local workers.")
@json_option
def command(out: Path, bot: str, games: int, game: str, players: int, seed: int | None, **flags: Any) -> None:
    """Have a bot play itself, and keep each observation, mask, move, search value and result for NumPy."""
    from ttrai.arena.loop import SEED_BITS
    from ttrai.arena.outside import BotMakers
    from ttrai.arena.settings import Settings
    from ttrai.arena.workers import usable_cores
    from ttrai_bots import create_bot
    from ttrai_bots.env.self_play import read_header, write_self_play
    from ttrai_service.cli.progress import progress_bar
    from ttrai_service.cli.resuming import resumable
    from ttrai_service.remote_bot import RemoteBot

    if seed is None:
        header = read_header(out)
        seed = header["settings"]["seed"] if header else secrets.randbits(SEED_BITS)
    given = {key: flags[key] for key in ("map", "rules", "rounds") if flags[key] is not None}
    options = game_kind(game).read_options(given, players, Path.cwd())
    budget = budget_from(flags["time_ms"], flags["playouts"], flags["threads"])
    settings = Settings([bot, bot], games * players, seed, game, players, options, budget)
    workers = flags["workers"] or max(usable_cores() // budget.threads, 1)
    makers = BotMakers(create_bot, RemoteBot)
    with resumable(), progress_bar("games played") as show:
        write_self_play(
            settings, makers, games, out, workers, flags["scheduler"], lambda done: show(done, games)
        )
    if flags["as_json"]:
        print_json({"games": games, "seed": seed, "out": str(out)})
    else:
        click.echo(f"{out} is complete. Games: {games:,}, seed: {seed}")
