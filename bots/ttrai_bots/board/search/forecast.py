"""Whole games that the network plays on from a move."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Ticket
from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.chance import derive_seed
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.search.playouts import POINTS_AHEAD, WHOLE_GAME, WIN, Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.compiled.struct import Array


class Forecast(NamedTuple):
    """How whole games went, one entry a game."""

    wins: Array
    margins: Array
    completed: Mapping[Ticket, Array]
    """Whether each ticket held or offered was joined by the end."""


def forecast(position: BoardPosition, move: BoardMove, games: int, seed: int) -> Forecast:
    """Let the network finish the game after a move. Equal seeds give equal worlds, whatever the move."""
    root, code = Root(position, shipped_evaluators()), encode_move(position, move)
    tickets, first_seed = position.tickets + position.offered_tickets, derive_seed(seed, "forecast") >> 1
    results, completed = [], []
    for game in range(games):
        results.append(root.play_out([Line(code)], first_seed + game, 1, WHOLE_GAME)[0, 0])
        completed.append(root.record["completed"][[ticket.index for ticket in tickets]] > 0)
    ends = np.array(results)
    return Forecast(
        ends[:, WIN], ends[:, POINTS_AHEAD], dict(zip(tickets, np.array(completed).T, strict=True))
    )
