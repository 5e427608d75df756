"""Hold the engine to the referee over many more games than the tests play."""

import itertools

import click

from tests.bots.differential import play_in_both
from ttrai.board.maps import builtin_map
from ttrai.board.rules import RULE_SETS


@click.command(help=__doc__)
@click.option("--games", default=10_000, show_default=True)
@click.option("--map", "map_name", default="usa", show_default=True)
def main(games: int, map_name: str) -> None:
    tables = itertools.cycle(itertools.product(RULE_SETS.values(), (2, 3, 4, 5)))
    moves = sum(play_in_both(builtin_map(map_name), *next(tables), seed) for seed in range(games))
    print(f"engine and referee agree on {moves:,} moves of {games:,} games on {map_name}")


if __name__ == "__main__":
    main()
