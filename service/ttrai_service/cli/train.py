"""`ttrai train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from ttrai.errors import InvalidInput
from ttrai_service.cli.common import json_option, print_json

DEFAULT_STEPS, DEFAULT_MATCH_GAMES = 6000, 10_000
_MOST = 10_000_000


@click.command()
@click.option("--map", "map_name", required=True, help="A built-in map or a map file.")
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The weights file to write. The same command resumes.",
)
@click.option("--players", type=int, help="Seats at the table.", show_default="the map's fewest")
@click.option(
    "--from", "start", type=click.Path(path_type=Path), help="Weights to go on from.", show_default="shipped"
)
@click.option("--from-nothing", is_flag=True, help="Start from no weights at all.")
@click.option("--steps", type=click.IntRange(1, _MOST), default=DEFAULT_STEPS, help="Steps of learning.")
@click.option(
    "--games", type=click.IntRange(10, _MOST), default=DEFAULT_MATCH_GAMES, help="In the closing match."
)
@click.option("--seed", type=click.IntRange(0), default=1, help="Decides the games.")
@click.option("--overwrite", is_flag=True, help="Replace --out, and the report of the run that wrote it.")
@json_option
def command(map_name: str, out: Path, players: int | None, start: Path | None, **flags: Any) -> None:
    """Tune the board game's weights for one map by self-play, and match them against the old ones."""
    if start and flags["from_nothing"]:
        raise InvalidInput("give --from or --from-nothing, and not both")
    if not (find_spec("jax") and find_spec("optax")):
        raise InvalidInput("training needs JAX and Optax: install ttrai[train]")
    from ttrai.board.maps import load_map
    from ttrai_bots.board.model.weights import SHIPPED
    from ttrai_bots.training.run import keep_freed_memory
    from ttrai_bots.tuning.report import describe_match
    from ttrai_bots.tuning.tune import Tuning, tune
    from ttrai_service.cli.progress import progress_bar
    from ttrai_service.cli.resuming import resumable

    game_map, start = load_map(map_name, Path.cwd()), None if flags["from_nothing"] else start or SHIPPED
    seats = game_map.min_players if players is None else players
    tuning = Tuning(game_map, seats, start, flags["steps"], flags["seed"])
    keep_freed_memory()
    with resumable():
        result = tune(tuning, out, flags["overwrite"], flags["games"], progress_bar)
    if flags["as_json"]:
        print_json(result)
    else:
        minutes = result["cpu_seconds"] / 60
        click.echo(f"Wrote {out}, after {result['games']:,} games of self-play in {minutes:.1f} CPU minutes.")
        click.echo(f"{describe_match(result['match'])}\nThe learning curve is in {result['report']}")
