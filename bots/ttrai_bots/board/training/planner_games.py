"""Games of the `planner`, for the beliefs to watch.

It is not compiled, so the referee plays them. That takes a hundred times as long as any other game, so each
is played once and watched many times, with other questions each time.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

import numpy as np

import ttrai
from ttrai.arena.loop import play
from ttrai.board.position import BoardPosition
from ttrai.chance import derive_seed
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.views import VIEW_SIZE, write_habits, write_view
from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.planner import Planner
from ttrai_bots.board.training.league import pick_table
from ttrai_bots.board.training.watching import DECISIONS_BETWEEN_QUESTIONS, watch_moment
from ttrai_bots.compiled.struct import Array

PLANNER_GAMES = 300
PLANNING = ttrai.Budget(playouts=0)
MOMENTS_KEPT = 3
"""One decision in so many."""

Moment = Sequence[BoardPosition]
"""What each seat sees."""


@lru_cache(PLANNER_GAMES)
def planner_game(number: int, player_counts: tuple[int, ...]) -> list[Moment]:
    """Moments of a game that it plays in every seat."""
    game_map, players = pick_table(player_counts, np.random.default_rng(number))
    game = ttrai.deal(list("ABCDEF"[:players]), derive_seed("watching", number), map=game_map)
    moments = (
        [cast(BoardPosition, game.position(seat)) for seat in range(players)]
        for move, _ in enumerate(play(game, [Planner()] * players, PLANNING))
        if move % MOMENTS_KEPT == 0 and not game.over
    )
    return [moment for moment in moments if not moment[0].opening]


def watch_planner(
    moments: Sequence[Moment], playouts: Array, beliefs: Array, answers: Array, random: np.random.Generator
) -> None:
    """Ask as often as of a compiled game. Of the styles, the network's is the one that plays for points."""
    playouts["styles"] = NETWORK
    for moment in moments:
        if answers[0]["full"] or random.random() > MOMENTS_KEPT / DECISIONS_BETWEEN_QUESTIONS:
            continue
        views = np.zeros((len(moment), VIEW_SIZE), np.int32)
        for position, view in zip(moment, views, strict=True):
            write_view(position, view)
        write_habits(moment[0], answers[0]["habits"])
        boards = compile_board(moment[0].map, moment[0].rules)
        watch_moment(boards, playouts, beliefs, answers, views, int(random.integers(1 << 62)))
