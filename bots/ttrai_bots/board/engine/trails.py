"""The longest path through a set of routes, by depth-first search."""

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_TRAINS
from ttrai_bots.board.engine.state import NONE, Board, Player
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

# A dense grid would never finish. Play on published maps stays far below this, so it is exact there.
MAX_STEPS_FROM_A_CITY = 1500


class Trails(Struct):
    """A small graph and room to walk it. Its route r leaves its two cities as arcs 2r and 2r + 1."""

    route_count: int = scalar(np.int16)
    first_arc: Array = array(np.int16, MAX_CITIES)
    degree: Array = array(np.int16, MAX_CITIES)
    next_arc: Array = array(np.int16, 2 * MAX_TRAINS + 2)
    leads_to: Array = array(np.int16, 2 * MAX_TRAINS + 2)
    length: Array = array(np.int16, MAX_TRAINS + 1)
    used: Array = array(np.int8, MAX_TRAINS + 1)
    walked: Array = array(np.int16, MAX_TRAINS + 1)
    network: Array = array(np.int16, MAX_CITIES)
    """The cities of one network, outwards from the first."""
    reached_by: Array = array(np.int16, MAX_CITIES)
    """The arc that led to each of them."""
    next_best: Array = array(np.int16, MAX_CITIES)
    """The longest trail from each that leaves by another route than its longest does."""


@kernel
def add_route(board: Board, trails: Trails, index: int) -> None:
    route, arc = board.routes[index], 2 * trails.route_count
    trails.length[trails.route_count] = route.length
    trails.used[trails.route_count] = False
    trails.route_count += 1
    for start, end in ((route.a, route.b), (route.b, route.a)):
        trails.next_arc[arc] = trails.first_arc[start]
        trails.first_arc[start] = arc
        trails.leads_to[arc] = end
        trails.degree[start] += 1
        arc += 1


@kernel
def load_routes(board: Board, trails: Trails, player: Player) -> None:
    trails.route_count = 0
    for city in range(board.city_count):
        trails.first_arc[city] = NONE
        trails.degree[city] = 0
    for place in range(player.route_count):
        add_route(board, trails, player.routes[place])


@kernel
def longest_from(trails: Trails, city: int) -> int:
    """The longest trail that starts at this city, in trains."""
    best = so_far = depth = steps = 0
    arc = trails.first_arc[city]
    while arc != NONE or depth > 0:
        if arc == NONE:
            depth -= 1
            arc = trails.walked[depth]
            trails.used[arc >> 1] = False
            so_far -= trails.length[arc >> 1]
            arc = trails.next_arc[arc]
        elif trails.used[arc >> 1] or steps > MAX_STEPS_FROM_A_CITY:
            arc = trails.next_arc[arc]
        else:
            trails.used[arc >> 1] = True
            so_far += trails.length[arc >> 1]
            best = max(best, so_far)
            trails.walked[depth] = arc
            depth += 1
            steps += 1
            arc = trails.first_arc[trails.leads_to[arc]]
    return best


@kernel
def longest_trail(board: Board, trails: Trails) -> int:
    best = 0
    for city in range(board.city_count):
        # A longest trail starts where an odd number of routes meet, or else it is a closed loop.
        # Every loop has a city that no higher-numbered neighbour outranks, so those stand in for it.
        arc = trails.first_arc[city]
        if arc == NONE:
            continue
        tops_a_loop = trails.degree[city] % 2 == 0 and trails.leads_to[arc] < city
        if trails.degree[city] % 2 == 1 or (tops_a_loop and trails.leads_to[trails.next_arc[arc]] < city):
            best = max(best, longest_from(trails, city))
    return best


@kernel
def _list_network(trails: Trails, first: int, reach: Array) -> tuple[int, bool]:
    """List the cities joined to one, and set their reach to zero. Gives their number, and if any loop."""
    trails.network[0], trails.reached_by[first], reach[first] = first, NONE, 0
    count, place, arcs = 1, 0, 0
    while place < count:
        city = trails.network[place]
        place += 1
        arcs += trails.degree[city]
        trails.next_best[city] = 0
        arc = trails.first_arc[city]
        while arc != NONE:
            other = trails.leads_to[arc]
            if reach[other] == NONE:
                trails.network[count], trails.reached_by[other], reach[other] = other, arc, 0
                count += 1
            arc = trails.next_arc[arc]
    return count, arcs >= 2 * count


@kernel
def _offer_trail(trails: Trails, reach: Array, city: int, length: int) -> None:
    trails.next_best[city] = max(trails.next_best[city], min(reach[city], length))
    reach[city] = max(reach[city], length)


@kernel
def _measure_tree(trails: Trails, count: int, reach: Array) -> None:
    """Without loops, two sweeps do: one for the trails that lead outwards, and one for those that lead in."""
    for place in range(count - 1, 0, -1):
        city = trails.network[place]
        arc = trails.reached_by[city]
        _offer_trail(trails, reach, trails.leads_to[arc ^ 1], reach[city] + trails.length[arc >> 1])
    for place in range(1, count):
        city = trails.network[place]
        arc = trails.reached_by[city]
        inner, length = trails.leads_to[arc ^ 1], trails.length[arc >> 1]
        turns_back = reach[inner] == reach[city] + length
        _offer_trail(trails, reach, city, length + (trails.next_best[inner] if turns_back else reach[inner]))


@kernel
def measure_reach(board: Board, trails: Trails, reach: Array) -> int:
    """Fill `reach` with the longest trail that ends at each city, and return the longest of all."""
    best = 0
    for city in range(board.city_count):
        reach[city] = NONE if trails.degree[city] > 0 else 0
    for city in range(board.city_count):
        if reach[city] == NONE:
            count, loops = _list_network(trails, city, reach)
            if loops:
                for place in range(count):
                    reach[trails.network[place]] = longest_from(trails, trails.network[place])
            else:
                _measure_tree(trails, count, reach)
        best = max(best, reach[city])
    return best
