"""The CPU time of a plan on the empty USA board, and of one move by `planner`."""

import random
import statistics
import time
from collections.abc import Sequence

import click

from ttrai.arena import play
from ttrai.board.maps import builtin_map
from ttrai.bot import Budget
from ttrai.games import deal, read_position
from ttrai_bots.board.analysis.plan import plan
from ttrai_bots.catalog import create_bot


def spread(times_ms: Sequence[float]) -> str:
    return f"median {statistics.median(times_ms):.1f} ms, slowest {max(times_ms):.1f} ms, of {len(times_ms)}"


@click.command(help=__doc__)
@click.option("--plans", default=20, show_default=True, help="For each number of tickets.")
@click.option("--games", default=2, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(plans: int, games: int, seed: int) -> None:
    planner, rng = create_bot("planner"), random.Random(seed)
    planner.prepare()
    for count in (3, 5, 7):
        times, proved = [], 0
        for _ in range(plans):
            tickets = [ticket.to_json() for ticket in rng.sample(builtin_map("usa").tickets, count)]
            position = read_position(
                {"players": [{"name": "Ann", "tickets": tickets}, {"name": "Bob"}]}, to_play=False
            )
            start = time.process_time()
            proved += plan(position).optimal
            times.append(1000 * (time.process_time() - start))
        print(f"plan with threats, {count} tickets: {spread(times)}; {proved} proved")
    start, moves = time.process_time(), 0
    for number in range(games):
        moves += len(list(play(deal(["Ann", "Bob"], seed + number), [planner] * 2, Budget(playouts=1))))
    print(f"planner, one move: mean {1000 * (time.process_time() - start) / moves:.1f} ms, of {moves}")


if __name__ == "__main__":
    main()
