"""How long a plan takes on the empty USA board, and how the planners keep a time budget."""

import gc
import random
import statistics
import time
from typing import Any
from unittest import mock

import click

from ttrai.arena import play
from ttrai.board.maps import builtin_map
from ttrai.bot import Budget
from ttrai.games import deal, read_position
from ttrai_bots.board.analysis.plan import plan
from ttrai_bots.catalog import create_bot
from ttrai_bots.solver import Limit, Model, Solution

RIVALS = {"board": "builder", "pile": "greedy"}


def plan_times(tickets: int, plans: int, seed: int) -> str:
    """In CPU time, for random tickets."""
    rng, times, proved = random.Random(seed), [], 0
    for _ in range(plans):
        held = [ticket.to_json() for ticket in rng.sample(builtin_map("usa").tickets, tickets)]
        position = read_position(
            {"players": [{"name": "Ann", "tickets": held}, {"name": "Bob"}]}, to_play=False
        )
        start = time.process_time()
        proved += plan(position).optimal
        times.append(1000 * (time.process_time() - start))
    return (
        f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms, of {plans}; {proved} proved"
    )


def move_times(game: str, time_ms: float, games: int, seed: int, **options: Any) -> str:
    """In wall time, against a script."""
    bots = [create_bot(spec, game) for spec in ("planner", RIVALS[game])]
    for bot in bots:
        bot.prepare()
    gc.freeze()  # As the server does: a full collection of all that the compiler loaded takes over 100 ms.
    times: list[float] = []
    solve, calls = Model.solve, 0

    def counted_solve(model: Model, limit: Limit) -> Solution | None:
        nonlocal calls
        calls += 1
        return solve(model, limit)

    with mock.patch.object(Model, "solve", counted_solve):
        for number in range(games):
            table = deal(["Ann", "Bob"], seed + number, game, **options)
            times += [turn.advice.elapsed_ms for turn in play(table, bots, Budget(time_ms)) if turn.seat == 0]
    late = statistics.quantiles(times, n=100)[-1]
    return (
        f"mean {statistics.mean(times):.1f} ms, 99 in 100 within {late:.1f}, "
        f"slowest {max(times):.1f}, of {len(times):,} moves with {calls:,} calls to CP-SAT"
    )


@click.command(help=__doc__)
@click.option("--plans", default=50, type=click.IntRange(1), show_default=True, help="For each size.")
@click.option("--games", default=20, type=click.IntRange(1), show_default=True, help="For each map.")
@click.option("--seed", default=1, show_default=True)
def main(plans: int, games: int, seed: int) -> None:
    create_bot("planner").prepare()
    for tickets in (3, 5, 7):
        print(f"plan with threats, {tickets} tickets: {plan_times(tickets, plans, seed)}")
    for name in ("usa", "generated-1-224"):
        print(f"planner on {name}, 20 ms: {move_times('board', 20, games, seed, map=name)}")
    print(f"pile planner, 5 ms: {move_times('pile', 5, games, seed)}")


if __name__ == "__main__":
    main()
