"""Tickets as a plan sees them: two places to join, and the points at stake.

A ticket with several ends is aimed at one of them, and is from then on a ticket like any other.
"""

import numpy as np

from ttrai_bots.board.engine.state import Board
from ttrai_bots.board.observe.distances import DistanceTable, distance, distance_through
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, scalar

TRAIN_WORTH = 1.0
"""The points that an end must pay for each train that it lies further off than another."""
_OUT_OF_REACH = 1000
"""For each train, so that of ends that are all too far the nearest is chosen."""


class Goal(Struct):
    """Joined, it scores `banked + points`, and otherwise `banked - points`."""

    ticket: int = scalar(np.int16)
    a: int = scalar(np.int16)
    b: int = scalar(np.int16)
    points: int = scalar(np.int16)
    banked: int = scalar(np.int16)
    """Zero for a ticket with one end, which loses what it would win."""


@kernel
def set_goal(board: Board, goal: Goal, index: int) -> None:
    """Nothing is at stake on a ticket with several ends until it is aimed."""
    ticket = board.tickets[index]
    goal.ticket, goal.a, goal.b, goal.banked = index, ticket.a, ticket.b, 0
    goal.points = 0 if ticket.end_count > 0 else ticket.points


@kernel
def best_end(board: Board, table: DistanceTable, index: int, trains: int) -> int:
    """The row of `board.tickets` that a player with this table of trains would build the ticket as."""
    ticket = board.tickets[index]
    best, highest = index, -np.inf
    for row in range(ticket.first_end, ticket.first_end + ticket.end_count):
        end = board.tickets[row]
        left = distance(board, table, end.a, end.b)
        worth = end.points - TRAIN_WORTH * left - _OUT_OF_REACH * max(0, left - trains)
        if worth > highest:
            best, highest = row, worth
    return best


@kernel
def score_now(board: Board, table: DistanceTable, index: int) -> int:
    """What a ticket with several ends would score if the game ended."""
    ticket = board.tickets[index]
    score: int = -ticket.points
    for row in range(ticket.first_end, ticket.first_end + ticket.end_count):
        end = board.tickets[row]
        score = end.points if distance(board, table, end.a, end.b) == 0 else score
    return score


@kernel
def gain_from_route(board: Board, table: DistanceTable, index: int, route: int) -> int:
    """How much more any ticket would score with this route built."""
    ticket = board.tickets[index]
    if ticket.end_count == 0:
        joins = distance_through(board, table, ticket.a, ticket.b, route) == 0
        return 2 * ticket.points if joins and distance(board, table, ticket.a, ticket.b) > 0 else 0
    now, gain = score_now(board, table, index), 0
    for row in range(ticket.first_end, ticket.first_end + ticket.end_count):
        end = board.tickets[row]
        if distance_through(board, table, end.a, end.b, route) == 0:
            gain = max(gain, end.points - now)
    return gain


@kernel
def aim_goal(board: Board, table: DistanceTable, goal: Goal, trains: int) -> None:
    """Aim at the best end. `goal.banked` must hold what the ticket scores now."""
    end = board.tickets[best_end(board, table, goal.ticket, trains)]
    goal.a, goal.b, goal.points = end.a, end.b, (end.points - goal.banked + 1) // 2
    goal.banked += goal.points


@kernel
def ticket_progress(board: Board, table: DistanceTable, goals: Array, count: int, route: int) -> float:
    """Ticket points that a route would earn, counting each ticket by the share of its way that is saved."""
    progress = 0.0
    for place in range(count):
        goal = goals[place]
        now = distance(board, table, goal.a, goal.b)
        saved = now - distance_through(board, table, goal.a, goal.b, route)
        if saved > 0:
            progress += goal.points * saved / now
    return progress
