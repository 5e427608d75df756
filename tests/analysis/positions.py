"""Positions for the tests of planning and analysis."""

import random

from ttrai.board.maps import load_map, map_to_json
from ttrai.games import read_position

ROW = ["red", "blue", "blue", "green", "white"]


def position_data(ann, bob=None, **keys):
    """Ann to move against Bob, as JSON."""
    players = [
        {"name": "Ann", "hand": {}, "tickets": []} | ann,
        {"name": "Bob", "hand_size": 4, "ticket_count": 2},
    ]
    players[1] |= bob or {}
    return {"to_move": "Ann", "players": players, "face_up": ROW} | keys


def position_of(ann, bob=None, **keys):
    return read_position(position_data(ann, bob, **keys))


def dealt_position(board, tickets, routes=0, players=2, seed=0):
    """The first player's view, with random tickets, and random routes for everyone."""
    board, rng = load_map(board), random.Random(seed)
    tracks = rng.sample(
        [route for route in board.routes if (route.twin or 0) <= route.index], routes * players
    )
    seats = [
        {"name": f"P{seat}", "routes": [route.to_json() for route in tracks[seat::players]]}
        for seat in range(players)
    ]
    seats[0] |= {
        "hand": {"red": 2},
        "tickets": [ticket.to_json() for ticket in rng.sample(board.tickets, tickets)],
    }
    for rival in seats[1:]:
        rival |= {"hand_size": 4, "ticket_count": 1}
    return read_position({"map": map_to_json(board), "players": seats, "face_up": ROW}, to_play=False)
