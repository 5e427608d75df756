"""Random steps a second on one core: the compiled batch, the PettingZoo environment and the referee."""

import random
import time
from collections.abc import Callable
from typing import Any

import click
import numpy as np

from ttrai_bots.env import board_v0, pile_v0

SETUPS: dict[str, tuple[Any, dict[str, Any]]] = {
    "usa, 2 players": (board_v0, {}),
    "europe, 4 players": (board_v0, {"map": "europe", "players": 4}),
    "nordic, 3 players": (board_v0, {"map": "nordic", "players": 3}),
    "pile, 2 players": (pile_v0, {}),
}
Play = Callable[[], int]
"""Plays for a few milliseconds, and returns the number of steps."""


def referee(module: Any, setup: dict[str, Any]) -> Play:
    """A step lists the legal moves and plays one. It makes no observation or mask."""
    encoding, dice = module.encoding(**setup), random.Random(1)

    def play() -> int:
        game, steps = encoding.deal(dice.getrandbits(32)), 0
        while not game.over:
            game.apply(dice.choice(game.position(game.movers[0]).legal_moves))
            steps += 1
        game.score()
        return steps

    return play


def turn_based(module: Any, setup: dict[str, Any]) -> Play:
    env, dice = module.env(**setup), random.Random(1)

    def play() -> int:
        env.reset(seed=dice.getrandbits(32))
        steps = 0
        while not (last := env.last())[2]:
            env.step(dice.choice(np.flatnonzero(last[0]["action_mask"])))
            steps += 1
        return steps

    return play


def batch(module: Any, setup: dict[str, Any], size: int) -> Play:
    """A step draws the action, checks and plays it, and makes new arrays. One that deals is not counted."""
    envs = module.vector_env(size, opponents=None, **setup)
    envs.reset(seed=1)

    def play() -> int:
        return sum(size - np.count_nonzero(envs.step(envs.random_actions())[2]) for _ in range(50))

    return play


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", default=256, help="In the batch.")
@click.option("--seconds", default=2.0, help="Of CPU time, for each figure.")
def main(games: int, seconds: float) -> None:
    for name, (module, setup) in SETUPS.items():
        players = [referee(module, setup), turn_based(module, setup), batch(module, setup, games)]
        for play in players:
            play()
        steps, spent = np.zeros(len(players)), np.zeros(len(players))
        # By turns, so that all meet the same noise.
        while spent.min() < seconds:
            behind, start = spent.argmin(), time.process_time()
            steps[behind] += players[behind]()
            spent[behind] += time.process_time() - start
        slow, single, fast = steps / spent
        print(
            f"{name}: referee {slow:,.0f}, PettingZoo {single:,.0f}, batch {fast:,.0f} ({fast / slow:.0f}x)"
        )


if __name__ == "__main__":
    main()
