"""How soon the game can end, and so how many turns a plan has."""

import math
from typing import NamedTuple

from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai_bots.board.planning.terrain import Terrain, count_trains

CARDS_A_TURN = 2
# Rough figures for a brisk player, who buys long routes and ends with a few cards unspent.
_TRAINS_A_CLAIM = 4.5
_CARDS_LEFT_OVER = 0.12
"""As a share of the trains still to place."""
_NEAR_TURNS = 2


class NearEnd(NamedTuple):
    """A rival who could soon start the final round."""

    seat: int
    rival_turns: int
    """The fewest turns of their own that it would take."""
    own_turns: int
    """The turns that would leave the position's seat, any under way included."""


def _trains_to_place(position: BoardPosition, seat: int) -> int:
    return max(position.players[seat].trains - FINAL_ROUND_TRAINS, 0)


def earliest_end(position: BoardPosition, seat: int) -> int:
    """The fewest turns of its own in which a seat could start the final round, if every card suited."""
    if position.turns_left is not None:
        return 0
    trains = _trains_to_place(position, seat)
    draws = math.ceil(max(trains - position.players[seat].hand_size, 0) / CARDS_A_TURN)
    most = position.players[seat].trains
    routes = Terrain.on_board(position, seat).open_routes()
    lengths = sorted((route.length for route in routes if route.length <= most), reverse=True)
    claims = 0
    while trains > 0 and claims < len(lengths):
        trains -= lengths[claims]
        claims += 1
    return draws + claims


def near_end(position: BoardPosition) -> NearEnd | None:
    """Before the final round, the rival who could start it soonest, if any could within two turns."""
    count, mover = len(position.players), position.to_move
    if position.turns_left is not None or mover is None:
        return None
    ends = []
    for seat, rival in enumerate(position.players):
        # Their last turn must be a claim, so most rivals are ruled out by their cards alone.
        most_cards = rival.hand_size + CARDS_A_TURN * (_NEAR_TURNS - 1)
        if seat != position.seat and _trains_to_place(position, seat) <= most_cards:
            turns = max(earliest_end(position, seat), 1)
            moves_first = (position.seat - mover) % count < (seat - mover) % count
            if turns <= _NEAR_TURNS:
                ends.append(NearEnd(seat, turns, turns + moves_first))
    return min(ends, key=lambda end: end.own_turns, default=None)


def _brisk_turns(position: BoardPosition, seat: int) -> tuple[float, float]:
    """The turns of drawing, and of claiming, that a brisk player needs to start the final round."""
    trains = _trains_to_place(position, seat)
    cards = max(trains * (1 + _CARDS_LEFT_OVER) - position.players[seat].hand_size, 0)
    return cards / CARDS_A_TURN, trains / _TRAINS_A_CLAIM


def likely_end(position: BoardPosition, seat: int) -> int:
    """The turns that a brisk player in the seat would take to start the final round."""
    return 0 if position.turns_left is not None else sum(map(math.ceil, _brisk_turns(position, seat)))


def turns_to_plan_for(position: BoardPosition) -> int:
    """The turns that the seat can count on, this one included."""
    seats = range(len(position.players))
    if position.turns_left is None:
        return 1 + min(likely_end(position, seat) for seat in seats if seat != position.seat)
    if position.to_move is None:
        return 0
    return int((position.seat - position.to_move) % len(seats) < position.turns_left)


def _turns_at_own_pace(position: BoardPosition, seat: int) -> float:
    """Those of a brisk player, or fewer if the seat has been buying longer routes than one would."""
    (draws, claims), routes = _brisk_turns(position, seat), position.players[seat].routes
    usual = (count_trains(routes) + _TRAINS_A_CLAIM) / (len(routes) + 1)
    return draws + math.ceil(claims * min(_TRAINS_A_CLAIM / usual, 1))


def draws_left(position: BoardPosition, pace: float) -> float:
    """The seat's time, counted in the cards that it could draw. Its rivals take `pace` times brisk turns."""
    if position.turns_left is None:
        rivals = (seat for seat in range(len(position.players)) if seat != position.seat)
        brisk = min(_turns_at_own_pace(position, seat) for seat in rivals)
        turns = 1 + pace * brisk
    else:
        turns = turns_to_plan_for(position)
    if position.offered_tickets and not position.opening:
        return max(CARDS_A_TURN * (turns - 1), 0)
    return max(CARDS_A_TURN * turns - position.cards_drawn * (position.to_move == position.seat), 0)
