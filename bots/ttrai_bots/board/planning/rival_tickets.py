"""Which tickets a rival is believed to hold, from their routes alone.

A route is claimed either for its points or because one of the tickets held runs along it. The shorter
it is, the likelier the second. A few rounds of belief propagation share the credit among the tickets.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Map, Route, Ticket
from ttrai_bots.board.planning.steiner import CLOSED
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, map_arrays, ticket_terminals
from ttrai_bots.compiled.struct import Array

_SLACK_TRAINS = 2.5
"""A route is e times less likely to serve a ticket for each so many trains that it adds to its way."""
_FOR_POINTS = 0.002
"""The odds that a route is claimed for no ticket, for each of its points squared."""
_ROUNDS = 3
_MOST_CHANCE = 0.95


class _Reach(NamedTuple):
    """Trains on the empty board."""

    from_start: Array
    """By ticket and city."""
    from_end: Array
    shortest: Array
    """By ticket."""


@lru_cache(maxsize=16)
def _reach(board: Map) -> _Reach:
    empty = Terrain(board, map_arrays(board).costs)
    rows = empty.distances[ticket_terminals(board)].min(axis=2).astype(np.float32) / TRAIN
    return _Reach(rows[:, 0], rows[:, 1], np.minimum(empty.ticket_costs, CLOSED - 1) / TRAIN)


@lru_cache(maxsize=64)
def ticket_chances(board: Map, routes: tuple[Route, ...], held: int, seen: tuple[Ticket, ...]) -> Array:
    """For each ticket, the chance that the owner of these routes holds it. `seen` are elsewhere."""
    arrays, reach, claimed = map_arrays(board), _reach(board), [route.index for route in routes]
    one, other = arrays.ends[claimed].T
    through = np.minimum(
        reach.from_start[:, one] + reach.from_end[:, other],
        reach.from_start[:, other] + reach.from_end[:, one],
    )
    on_way = np.exp(
        np.minimum(reach.shortest[:, None] - through - arrays.lengths[claimed], 0) / _SLACK_TRAINS
    )
    for_points = _FOR_POINTS * (1 + arrays.points[claimed] ** 2)
    unseen = np.ones(len(board.tickets))
    unseen[[ticket.index for ticket in seen]] = 0
    chances = np.minimum(unseen * held / max(unseen.sum(), 1), _MOST_CHANCE)
    for _ in range(_ROUNDS if routes else 0):
        credit = chances[:, None] * on_way
        odds = unseen * np.prod(1 + on_way / (for_points + credit.sum(axis=0) - credit), axis=1) ** 0.5
        chances = (chances + np.minimum(odds * held / max(odds.sum(), 1), _MOST_CHANCE)) / 2
    return chances
