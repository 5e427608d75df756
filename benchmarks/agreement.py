"""Hold the engine to the referee over many more games than the tests play."""

import itertools

import click

from tests.bots.differential import play_in_both
from ttrai.board.maps import load_map
from ttrai.board.rules import RULE_SETS


@click.command(help=__doc__)
@click.option("--games", default=10_000, show_default=True)
@click.option("--map", "map_name", default="usa", show_default=True)
def main(games: int, map_name: str) -> None:
    game_map = load_map(map_name)
    seats = range(game_map.min_players, game_map.max_players + 1)
    tables = itertools.cycle(itertools.product(RULE_SETS.values(), seats))
    moves = sum(play_in_both(game_map, *next(tables), seed) for seed in range(games))
    print(f"engine and referee agree on {moves:,} moves of {games:,} games on {map_name}")


if __name__ == "__main__":
    main()
