"""Make the guides that ship again, as after new weights: `python scripts/guides.py [MAP...]`.

Each is what `ttrai guide --map MAP --players P --games N --seed 0 --json` prints, compressed.
"""

import gzip
import json
import time

import click

from ttrai.arena.workers import usable_cores
from ttrai.board.maps import BUILTIN_MAPS, builtin_map
from ttrai_bots.guide.library import shipped_file, strategy_guide

MOST_PLAYED = ("usa", "europe")
GAMES_ON_THOSE = {2: 25_000, 3: 10_000, 4: 6_000, 5: 4_000}
GAMES_ON_OTHERS = {2: 7_500, 3: 5_000, 4: 4_000, 5: 3_000}
"""By the number of players."""
LEAST_GAMES = 2_500
"""With fewer, most of a guide has no intervals."""


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("maps", nargs=-1, type=click.Choice(BUILTIN_MAPS))
@click.option("--scale", default=1.0, help="Times the usual games. Four halves the intervals.")
@click.option("--players", "tables", type=int, multiple=True, help="Only for so many. Repeatable.")
@click.option("--workers", default=usable_cores(), help="Games played at once.")
def main(maps: tuple[str, ...], scale: float, tables: tuple[int, ...], workers: int) -> None:
    for board in map(builtin_map, maps or BUILTIN_MAPS):
        usual = GAMES_ON_THOSE if board.name in MOST_PLAYED else GAMES_ON_OTHERS
        for players in range(board.min_players, board.max_players + 1):
            if tables and players not in tables:
                continue
            start, file = time.monotonic(), shipped_file(board.name, players)
            games = max(round(scale * usual[players]), LEAST_GAMES)
            guide = strategy_guide(board, players, games=games, seed=0, workers=workers)
            if guide.games < games:
                raise click.Abort
            text = json.dumps(guide.to_json(), separators=(",", ":"))
            # With no date in it, the same guide is the same file.
            file.write_bytes(gzip.compress(text.encode(), mtime=0))
            click.echo(f"{file.name}: {guide.games:,} games in {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
