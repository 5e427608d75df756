"""Whole games that the network plays on from a move."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ttrai.board.longest_path import networks
from ttrai.board.map import Ticket
from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.board.scoring import ticket_points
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
    points: Mapping[Ticket, Array]
    """What each ticket held or offered scored, or would have. Above zero if it was joined by the end."""


def _scored(root: Root, ticket: Ticket) -> int:
    """In the game that was last played out."""
    if not ticket.is_country:
        return ticket.points if root.record["completed"][ticket.index] else -ticket.points
    player = root.record["trial"]["game"]["players"][root.position.seat]
    routes = [root.position.map.routes[index] for index in player["routes"][: player["route_count"]]]
    return ticket_points(networks(routes), ticket)


def forecast(position: BoardPosition, move: BoardMove, games: int, seed: int) -> Forecast:
    """Let the network finish the game after a move. Equal seeds give equal worlds, whatever the move."""
    root, code = Root(position, shipped_evaluators()), encode_move(position, move)
    tickets, first_seed = position.tickets + position.offered_tickets, derive_seed(seed, "forecast") >> 1
    results, points = [], []
    for game in range(games):
        results.append(root.play_out([Line(code)], first_seed + game, 1, WHOLE_GAME)[0, 0])
        points.append([_scored(root, ticket) for ticket in tickets])
    ends = np.array(results)
    return Forecast(ends[:, WIN], ends[:, POINTS_AHEAD], dict(zip(tickets, np.array(points).T, strict=True)))
