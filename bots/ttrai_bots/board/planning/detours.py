"""Which routes some tickets run along, and what going round each would cost them."""

from collections.abc import Sequence

import numpy as np

from ttrai.board.map import Ticket
from ttrai_bots.board.planning.steiner import CLOSED, FREE, nearest
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, map_arrays, ticket_terminals
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array

_USERS, _LOSS = range(2)
_NO_ROUTE = -1


@kernel
def _spread(ends: Array, costs: Array, starts: Array, reach: Array, came_by: Array) -> None:
    """Bellman-Ford: each city's cost from the nearest start, and the last route on its way."""
    for city in range(len(reach)):
        reach[city], came_by[city] = CLOSED, _NO_ROUTE
    for city in starts:
        reach[city] = 0
    changed = True
    while changed:
        changed = False
        for route in range(len(costs)):
            for side in range(2):
                near, far = ends[route, side], ends[route, 1 - side]
                if reach[near] + costs[route] < reach[far]:
                    reach[far], came_by[far], changed = reach[near] + costs[route], route, True


@kernel
def _add_detours(
    ends: Array,
    twins: Array,
    costs: Array,
    ticket: Array,
    chance: float,
    swing: float,
    room: Array,
    sums: Array,
) -> None:
    """`ticket` has its starts and its ends. `room` has four rows of a place for each city."""
    reach, came_by, detour = room[0], room[1], room[2]
    _spread(ends, costs, ticket[0], reach, came_by)
    city = nearest(reach, ticket[1])
    cheapest = reach[city]
    while came_by[city] != _NO_ROUTE:
        route = came_by[city]
        twin, city = twins[route], ends[route, 0] + ends[route, 1] - city
        if costs[route] != FREE:
            both = costs[route], costs[twin]
            costs[route] = costs[twin] = CLOSED
            _spread(ends, costs, ticket[0], detour, room[3])
            costs[route], costs[twin] = both
            loss = min((detour[nearest(detour, ticket[1])] - cheapest) / TRAIN, swing)
            sums[_USERS, route] = sums[_USERS, twin] = sums[_USERS, route] + chance
            sums[_LOSS, route] = sums[_LOSS, twin] = sums[_LOSS, route] + chance * loss


def weigh_routes(terrain: Terrain, tickets: Sequence[tuple[Ticket, float]]) -> tuple[Array, Array]:
    """For each route: how many of the tickets use it, and what they lose without it or its twin.

    Each ticket comes with the chance that it is held. The terrain's costs must be points, times `TRAIN`.
    """
    arrays, terminals, costs = map_arrays(terrain.map), ticket_terminals(terrain.map), terrain.costs.copy()
    room, sums = np.empty((4, len(terrain.map.cities)), np.int32), np.zeros((2, len(costs)))
    for ticket, chance in tickets:
        swing = 2.0 * ticket.points
        _add_detours(arrays.ends, arrays.twins, costs, terminals[ticket.index], chance, swing, room, sums)
    return sums[_USERS], sums[_LOSS]
