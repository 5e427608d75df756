"""How a player could lengthen their longest path with the trains and cards that their tickets do not need.

Most of what a search gains over the bare network late in a game, it gains in this race. The routes are
picked greedily, each with a look at the one after it.
"""

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_ROUTES
from ttrai_bots.board.engine.cards import most_held
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, NONE, Board, Game, Route
from ttrai_bots.board.engine.step import join_networks
from ttrai_bots.board.engine.trails import add_route, load_routes, measure_reach
from ttrai_bots.board.observe.cache import FeatureCache, trail_through
from ttrai_bots.board.observe.distances import BY_EFFORT
from ttrai_bots.board.observe.exits import gain_beyond
from ttrai_bots.board.observe.plans import fewest_trains
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

RACE_TRAINS = 36
"""Until someone has this few, the board is too open for it to mean anything."""
MOST_ROUTES, MOST_MISSING = 5, 3
# What a route is worth, in trains of the path.
ONWARD_SHARE, MISSING_CARD_COST, LOCOMOTIVE_COST = 0.8, 2.0, 0.6
FOR_TICKETS = -1


class Extension(Struct):
    longest: int = scalar(np.int16)
    """With the tickets' plan built too."""
    paid_longest: int = scalar(np.int16)
    """As far as the hand already pays for it."""
    routes: int = scalar(np.int16)
    points: int = scalar(np.int16)
    shortfall: int = scalar(np.int16)
    trains_left: int = scalar(np.int16)
    spare: Array = array(np.int16, CARD_KINDS)
    missing: Array = array(np.int16, CARD_KINDS)
    order: Array = array(np.int8, MAX_ROUTES)
    """Each route's place in it from 1, or FOR_TICKETS, or else zero."""
    reach: Array = array(np.int16, MAX_CITIES)
    network: Array = array(np.int16, MAX_CITIES)


@kernel
def price_in(cards: Array, route: Route) -> tuple[int, int, int]:
    """The colour that would pay for a route, the locomotives it would take, and the cards missing."""
    color = most_held(cards) if route.color == GRAY else route.color
    short = max(route.ferry_locomotives, route.length - cards[color])
    locomotives = min(short, cards[LOCOMOTIVE], route.most_locomotives)
    return color, locomotives, short - locomotives


@kernel
def _cost(extension: Extension, route: Route) -> float:
    _, locomotives, missing = price_in(extension.spare, route)
    return MISSING_CARD_COST * missing + LOCOMOTIVE_COST * locomotives


@kernel
def _best_onward(board: Board, game: Game, seat: int, extension: Extension, index: int) -> float:
    """The worth of the best route that would follow this one, from the end that the path then has."""
    route, reach, network, best = board.routes[index], extension.reach, extension.network, 0.0
    start, end = (route.a, route.b) if reach[route.a] >= reach[route.b] else (route.b, route.a)
    for place in range(board.first_link[end], board.first_link[end + 1]):
        link = board.links[place]
        onward = board.routes[link.route]
        fits = route.length + onward.length <= extension.trains_left and link.city != start
        if fits and extension.order[link.route] == 0 and is_open(game, seat, link.route):
            joined = gain_beyond(reach, network, start, link.city)
            best = max(best, onward.length + joined - reach[end] - _cost(extension, onward))
    return best


@kernel
def _best_route(
    board: Board, game: Game, cache: FeatureCache, seat: int, extension: Extension, turns: float
) -> int:
    """Of those that lengthen the path and can be had in so many turns, or NONE."""
    best, highest = NONE, -np.inf
    for at in range(cache.summaries[seat].note_count):
        index = cache.notes[seat, at].route
        route, gain = (
            board.routes[index],
            trail_through(board, extension.reach, extension.network, index) - extension.longest,
        )
        if gain <= 0 or route.length > extension.trains_left or extension.order[index] != 0:
            continue
        if price_in(extension.spare, route)[2] > min(MOST_MISSING, turns - 1):
            continue
        worth = gain - _cost(extension, route)
        worth += ONWARD_SHARE * _best_onward(board, game, seat, extension, index) if turns >= 2 else 0
        if worth > highest:
            best, highest = index, worth
    return best


@kernel
def _mark(board: Board, cache: FeatureCache, extension: Extension, index: int, order: int) -> None:
    add_route(board, cache.trails, index)
    extension.order[index] = order
    if board.routes[index].twin != NONE:
        extension.order[board.routes[index].twin] = order


@kernel
def _lay(board: Board, cache: FeatureCache, extension: Extension, index: int) -> None:
    route, network = board.routes[index], extension.network
    color, locomotives, missing = price_in(extension.spare, route)
    extension.spare[color] -= route.length - locomotives - missing
    extension.spare[LOCOMOTIVE] -= locomotives
    extension.missing[color] += missing
    extension.shortfall += missing
    extension.routes += 1
    extension.points += route.points
    extension.trains_left -= route.length
    _mark(board, cache, extension, index, extension.routes)
    join_networks(board, route, network, network)
    extension.longest = measure_reach(board, cache.trails, extension.reach)
    if extension.shortfall == 0:
        extension.paid_longest = extension.longest


@kernel
def plan_extension(
    board: Board, game: Game, cache: FeatureCache, seat: int, turns: float, extension: Extension
) -> bool:
    """Plan so many turns of it. False, with nothing planned, where there is no race yet or no bonus.

    `cache.covers` must be the seat's.
    """
    clear(extension)
    if board.longest_path_bonus == 0 or fewest_trains(game) > RACE_TRAINS:
        return False
    summary, cover = cache.summaries[seat], cache.covers[BY_EFFORT]
    plan = summary.plans[BY_EFFORT]
    copy(extension.reach, summary.planned_reach)
    copy(extension.network, summary.planned_network)
    copy(extension.spare, cover.spare)
    extension.spare[LOCOMOTIVE] = max(0, -cover.shortfall)
    extension.longest = extension.paid_longest = summary.planned_longest
    extension.trains_left = game.players[seat].trains - plan.trains
    load_routes(board, cache.trails, game.players[seat])
    for place in range(plan.route_count):
        _mark(board, cache, extension, plan.routes[place], FOR_TICKETS)
    while extension.routes < MOST_ROUTES:
        index = _best_route(
            board, game, cache, seat, extension, turns - extension.routes - extension.shortfall
        )
        if index == NONE:
            break
        _lay(board, cache, extension, index)
    return True
