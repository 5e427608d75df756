"""The speed of the compiled board game: whole games, and the search's playouts."""

import time
from itertools import islice

import click
import numpy as np

import ttrai
from ttrai.arena import play
from ttrai.board.maps import load_map
from ttrai.board.rules import STANDARD
from ttrai_bots import create_bot, suggest
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.observe.clues import BUILDER, NETWORK
from ttrai_bots.board.training.league import NO_BATCH, League, Seat
from ttrai_bots.board.training.self_play import LEARNER

SEARCH_MS = 200
MOVES_INTO_THE_GAME = 60
PASSES = 3


def games_per_cpu_second(map_name: str, style: int, games: int) -> float:
    """Two-player games, dealt, played and scored."""
    league, game_map, seats = League(), load_map(map_name), [Seat(style)] * 2
    league.networks[LEARNER] = shipped_evaluators().at_table_of(2)["network"][0]
    league.play(game_map, STANDARD, seats, 0, NO_BATCH)
    start = time.process_time()
    for seed in range(games):
        league.play(game_map, STANDARD, seats, seed, NO_BATCH)
    return games / (time.process_time() - start)


def midgames(map_name: str, count: int) -> list[ttrai.Position]:
    positions = []
    for seed in range(count):
        game = ttrai.deal(["Ann", "Bob"], seed, map=map_name)
        list(islice(play(game, [create_bot("quick")] * 2, ttrai.Budget()), MOVES_INTO_THE_GAME))
        positions.append(game.position(game.movers[0]))
    return positions


def playouts_by_threads(positions: list[ttrai.Position]) -> dict[int, float]:
    """The mean on one thread and on two. They take turns, since a shared machine's speed drifts."""
    budgets = [ttrai.Budget(SEARCH_MS, threads=threads) for threads in (1, 2)]
    # The second thread sets up its memory on first use.
    suggest(positions[0], budget=budgets[-1])
    means = np.mean([[suggest(one, budget=budget).playouts for budget in budgets] for one in positions], 0)
    return {budget.threads: float(mean) for budget, mean in zip(budgets, means, strict=True)}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--map", "map_name", default="usa")
@click.option("--positions", default=10)
def main(map_name: str, positions: int) -> None:
    for name, style, games in (("builder", BUILDER, 30_000), ("quick", NETWORK, 1500)):
        speed = games_per_cpu_second(map_name, style, games)
        print(f"{name}: {speed:,.0f} two-player games a CPU second on {map_name} ({games:,} games)")
    searched = midgames(map_name, positions)
    playouts = playouts_by_threads(searched * PASSES)
    print(
        f"expert: {playouts[1]:,.0f} playouts in {SEARCH_MS} ms on one thread, and "
        f"{playouts[2] / playouts[1]:.2f} times that on two ({positions} mid-game positions)"
    )
    times = [suggest(one, budget=ttrai.Budget(50)).elapsed_ms for one in searched * 3]
    print(f"expert at 50 ms: the slowest of {len(times)} replies took {max(times):.1f} ms")


if __name__ == "__main__":
    main()
