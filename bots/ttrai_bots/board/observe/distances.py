"""Tables of the cheapest way between every two cities, as one player sees the board.

A player's own routes are free and closed ones are missing. A table is one signed byte a pair, row
after row, so that a whole row is a vector instruction or two. A country has a row and a column too. It is as
near as its nearest end, and no way leads through it.
"""

import numpy as np

from ttrai.board.map import MAX_CITIES
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import NONE, Board, Game, Route
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import relax

UNREACHABLE = 127
# The two ways to measure a route: by its trains, and by effort, which favours long, rich routes.
BY_TRAINS, BY_EFFORT = range(2)
MEASURES = 2
LEAST_EFFORT = 2


class DistanceTable(Struct):
    starts_cache_line = True
    cells: Array = array(np.int8, MAX_CITIES * MAX_CITIES)
    to_hub: Array = array(np.int8, MAX_CITIES)
    """Room for `join`: the distance from each city to the nearest of those being joined."""
    claims_seen: int = scalar(np.int64)
    """How many of the game's claims it reflects, or NONE if it must be built afresh."""


class Frontier(Struct):
    """Room for `distance_without`."""

    cost: Array = array(np.int16, MAX_CITIES)
    waiting: Array = array(np.int16, MAX_CITIES)


@kernel
def route_cost(route: Route, measure: int) -> int:
    """Effort is what a route costs a player who could spend the turn and the trains on a long one instead.

    On the published maps, lengths 1 to 6 come to 3, 4, 5, 5, 5 and 4.
    """
    if measure == BY_TRAINS:
        return route.length
    plain = 2 + route.length - (max(0, route.points - route.length) >> 1)
    return max(LEAST_EFFORT, plain) + route.tunnel + route.ferry_locomotives


@kernel
def distance(board: Board, table: DistanceTable, a: int, b: int) -> int:
    return int(table.cells[np.uint32(a * board.stride + b)])


@kernel
def distance_through(board: Board, table: DistanceTable, a: int, b: int, index: int) -> int:
    """The distance from a to b along this route, were it free."""
    route = board.routes[index]
    return min(
        distance(board, table, a, route.a) + distance(board, table, b, route.b),
        distance(board, table, a, route.b) + distance(board, table, b, route.a),
    )


@kernel
def copy_table(board: Board, target: DistanceTable, source: DistanceTable) -> None:
    for cell in range(board.place_count * board.stride):
        target.cells[cell] = source.cells[cell]
    target.claims_seen = source.claims_seen


@kernel
def start_hub(board: Board, table: DistanceTable, city: int) -> None:
    for other in range(board.stride):
        table.to_hub[other] = UNREACHABLE
    extend_hub(board, table, city)


@kernel
def extend_hub(board: Board, table: DistanceTable, city: int) -> None:
    relax(table.to_hub, 0, table.cells, city * board.stride, 0, board.stride)


@kernel
def join_hub(board: Board, table: DistanceTable) -> None:
    """Make travel free among the cities of the hub. One pass does it, however many they are."""
    stride = board.stride
    for place in range(board.place_count):
        relax(table.cells, place * stride, table.to_hub, 0, table.to_hub[place], stride)


@kernel
def make_free(board: Board, table: DistanceTable, index: int) -> None:
    start_hub(board, table, board.routes[index].a)
    extend_hub(board, table, board.routes[index].b)
    join_hub(board, table)


@kernel
def cost_to(board: Board, game: Game, seat: int, measure: int, route: int) -> int:
    if game.owner[route] == seat:
        return 0
    return route_cost(board.routes[route], measure) if is_open(game, seat, route) else UNREACHABLE


@kernel
def _build(board: Board, game: Game, seat: int, measure: int, table: DistanceTable) -> None:
    """Floyd and Warshall's algorithm."""
    cells, stride, places = table.cells, board.stride, board.place_count
    for cell in range(places * stride):
        cells[cell] = UNREACHABLE
    for place in range(places):
        for at in range(board.first_member[place], board.first_member[place + 1]):
            cells[place * stride + board.members[at]] = cells[board.members[at] * stride + place] = 0
    for index in range(board.route_count):
        route = board.routes[index]
        cost = min(cost_to(board, game, seat, measure, index), distance(board, table, route.a, route.b))
        cells[route.a * stride + route.b] = cells[route.b * stride + route.a] = cost
    for via in range(board.city_count):
        for place in range(places):
            relax(cells, place * stride, cells, via * stride, cells[np.uint32(place * stride + via)], stride)


@kernel
def _is_missed(board: Board, game: Game, seat: int, measure: int, table: DistanceTable, index: int) -> bool:
    """Whether some cheapest way may have run along a route that a rival has now claimed."""
    route = board.routes[index]
    direct, cheapest = route_cost(route, measure), distance(board, table, route.a, route.b)
    if route.twin != NONE:
        if cost_to(board, game, seat, measure, route.twin) <= cheapest:
            return False
        direct = min(direct, route_cost(board.routes[route.twin], measure))
    return bool(direct <= cheapest)


@kernel
def update_table(board: Board, game: Game, seat: int, measure: int, table: DistanceTable) -> None:
    """Catch up with the claims. One's own is a cheap update, but a lost route means starting again."""
    stale = table.claims_seen == NONE
    for place in range(max(table.claims_seen, 0), game.claim_count):
        route = game.claims[place]
        stale = stale or (game.owner[route] != seat and _is_missed(board, game, seat, measure, table, route))
    if stale:
        _build(board, game, seat, measure, table)
    else:
        for place in range(table.claims_seen, game.claim_count):
            if game.owner[game.claims[place]] == seat:
                make_free(board, table, game.claims[place])
    table.claims_seen = game.claim_count


@kernel
def distance_without(
    board: Board, game: Game, seat: int, table: DistanceTable, frontier: Frontier, a: int, b: int, lost: int
) -> int:
    """Trains from a to b if a rival claimed the `lost` route. A* search, guided by the trains table."""
    also_lost = lost if game.doubles_open else board.routes[lost].twin
    for city in range(board.city_count):
        frontier.cost[city] = UNREACHABLE
    waiting = board.first_member[a + 1] - board.first_member[a]
    for place in range(waiting):
        frontier.waiting[place] = board.members[board.first_member[a] + place]
        frontier.cost[frontier.waiting[place]] = 0
    while waiting > 0:
        nearest, least = 0, 2 * UNREACHABLE
        for place in range(waiting):
            city = frontier.waiting[place]
            estimate = frontier.cost[city] + distance(board, table, b, city)
            if estimate <= least:
                nearest, least = place, estimate
        city = frontier.waiting[nearest]
        if distance(board, table, b, city) == 0:
            return int(frontier.cost[city])
        waiting -= 1
        frontier.waiting[nearest] = frontier.waiting[waiting]
        for place in range(board.first_link[city], board.first_link[city + 1]):
            link = board.links[place]
            cost = frontier.cost[city] + cost_to(board, game, seat, BY_TRAINS, link.route)
            if cost < frontier.cost[link.city] and link.route != lost and link.route != also_lost:
                if frontier.cost[link.city] == UNREACHABLE:
                    frontier.waiting[waiting] = link.city
                    waiting += 1
                frontier.cost[link.city] = cost
    return UNREACHABLE
