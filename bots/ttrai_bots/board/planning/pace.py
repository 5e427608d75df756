"""How soon the game can end, and so how many turns a plan has."""

import math

from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai_bots.board.planning.terrain import Terrain

CARDS_A_TURN = 2
# Rough figures for a brisk player, who buys long routes and ends with a few cards unspent.
_TRAINS_A_CLAIM = 4.5
_CARDS_LEFT_OVER = 0.12
"""As a share of the trains still to place."""


def _trains_to_place(position: BoardPosition, seat: int) -> int:
    return max(position.players[seat].trains - FINAL_ROUND_TRAINS, 0)


def earliest_end(position: BoardPosition, seat: int) -> int:
    """The fewest turns of its own in which a seat could start the final round, if every card suited."""
    if position.turns_left is not None:
        return 0
    trains = _trains_to_place(position, seat)
    draws = math.ceil(max(trains - position.players[seat].hand_size, 0) / CARDS_A_TURN)
    lengths = sorted((route.length for route in Terrain.of(position, seat).open_routes()), reverse=True)
    claims = 0
    while trains > 0 and claims < len(lengths):
        trains -= lengths[claims]
        claims += 1
    return draws + claims


def likely_end(position: BoardPosition, seat: int) -> int:
    """The turns that a brisk player in the seat would take to start the final round."""
    if position.turns_left is not None:
        return 0
    trains = _trains_to_place(position, seat)
    cards = max(trains * (1 + _CARDS_LEFT_OVER) - position.players[seat].hand_size, 0)
    return math.ceil(cards / CARDS_A_TURN) + math.ceil(trains / _TRAINS_A_CLAIM)


def turns_to_plan_for(position: BoardPosition) -> int:
    """The turns that the seat can count on, this one included."""
    seats = range(len(position.players))
    if position.turns_left is None:
        return 1 + min(likely_end(position, seat) for seat in seats if seat != position.seat)
    if position.to_move is None:
        return 0
    return int((position.seat - position.to_move) % len(seats) < position.turns_left)
