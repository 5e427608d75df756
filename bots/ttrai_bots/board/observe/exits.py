"""The ways in which a path can still grow from a city. A path with one exit can be cut off in one turn."""

from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import NONE, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import clear

NEAR_THE_END = 8
"""A path that starts afresh further than this from its end seldom comes out longer."""
LARGE_GAIN = 16


@kernel
def gain_beyond(reach: Array, network: Array, home: int, city: int) -> int:
    """What a path from `home` gains by arriving at a city: its owner's other network, if one is there."""
    return int(reach[city]) * int(network[city] != network[home])


@kernel
def exits_from(
    board: Board, game: Game, cache: FeatureCache, seat: int, city: int, barred: int, trains: int
) -> tuple[int, int, int]:
    """How many cities the seat can go on to, and what two routes would add by the best and the next best.

    It may not pass through the city `barred`.
    """
    reach, network = cache.standings[seat].reach, game.players[seat].network
    count = best = second = 0
    for place in range(board.first_link[city], board.first_link[city + 1]):
        link = board.links[place]
        route = board.routes[link.route]
        twin_counted = route.twin != NONE and route.twin < link.route and is_open(game, seat, route.twin)
        if (
            link.city == barred
            or route.length > trains
            or twin_counted
            or not is_open(game, seat, link.route)
        ):
            continue
        further = gain_beyond(reach, network, city, link.city)
        for next_place in range(board.first_link[link.city], board.first_link[link.city + 1]):
            onward = board.links[next_place]
            length = board.routes[onward.route].length
            fits = onward.city != city and onward.city != barred and route.length + length <= trains
            if fits and is_open(game, seat, onward.route):
                further = max(further, length + gain_beyond(reach, network, city, onward.city))
        count += 1
        second = max(second, min(best, route.length + further))
        best = max(best, route.length + further)
    return count, best, second


@kernel
def update_room(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """The seat's standing must be up to date."""
    standing, room = cache.standings[seat], cache.standings[seat].room
    if standing.room_claims_seen == game.claim_count:
        return
    standing.room_claims_seen = game.claim_count
    clear(room)
    for city in range(board.city_count if standing.longest > 0 else 0):
        behind = standing.longest - standing.reach[city]
        if standing.reach[city] == 0 or behind > NEAR_THE_END:
            continue
        count, best, second = exits_from(board, game, cache, seat, city, NONE, game.players[seat].trains)
        best, second = min(best - behind, LARGE_GAIN), min(second - behind, LARGE_GAIN)
        if behind == 0:
            room.exits += count
            room.dead_ends += count == 0
        room.safe_gain = max(room.safe_gain, second)
        room.other_end_gain = max(room.other_end_gain, min(room.gain, best))
        room.gain = max(room.gain, best)


@kernel
def gain_as_second_route(board: Board, game: Game, cache: FeatureCache, seat: int, index: int) -> int:
    """What a route would add to the seat's longest path, once another has been claimed to reach it."""
    route, standing, best = board.routes[index], cache.standings[seat], 0
    for start, end in ((route.a, route.b), (route.b, route.a)):
        for place in range(board.first_link[start], board.first_link[start + 1]):
            link = board.links[place]
            if standing.reach[link.city] == 0 or link.city == end or not is_open(game, seat, link.route):
                continue
            length = route.length + board.routes[link.route].length
            if length <= game.players[seat].trains:
                joined = gain_beyond(standing.reach, game.players[seat].network, link.city, end)
                best = max(best, standing.reach[link.city] + length + joined - standing.longest)
    return min(best, 2 * LARGE_GAIN)
