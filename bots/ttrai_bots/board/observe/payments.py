"""Which cards pay for what: how a hand covers a plan, and the cheapest way to pay for one thing."""

import numpy as np

from ttrai.board.map import MAX_TRAINS
from ttrai_bots.board.engine.actions import (
    CLAIM,
    DECLINE_TUNNEL,
    PAY_TUNNEL,
    color_of,
    locomotives_of,
    make_move,
    pay_with,
    target_of,
)
from ttrai_bots.board.engine.cards import most_held
from ttrai_bots.board.engine.stand_ins import fill_with_stand_ins
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, NONE, PLAIN_COLORS, Board, Game
from ttrai_bots.board.observe.plans import GreedyPlan, twin_stands_in
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar


class Cover(Struct):
    """How a hand would be shared out among a plan's routes."""

    spare: Array = array(np.int16, CARD_KINDS)
    """The cards that no route needs. Locomotives count as spare unless a ferry needs them."""
    missing: Array = array(np.int16, GRAY + 1)
    """The cards still to collect. Under gray are those for which any one colour would do."""
    nearest: Array = array(np.int16, GRAY + 1)
    """The fewest cards of a colour that would pay off one more route, or zero."""
    shortfall: int = scalar(np.int16)
    """All that is missing, less what spare cards can stand in for. Negative if locomotives are left over."""
    colors_only: int = scalar(np.int16)
    """The part of it that locomotives may not pay."""
    ready: int = scalar(np.int16)
    """How many routes are paid for without a spare locomotive."""
    color: Array = array(np.int8, MAX_TRAINS + 1)
    """For each route of the plan, the colour set aside for it."""
    given: Array = array(np.int8, MAX_TRAINS + 1)
    """And how many cards of that colour."""


@kernel
def _best_fit(cards: Array, price: int) -> int:
    """The smallest set that pays the price or, if none does, the largest."""
    best = most_held(cards)
    for color in range(PLAIN_COLORS):
        best = color if price <= cards[color] < cards[best] else best
    return best


@kernel
def _set_aside(cover: Cover, place: int, color: int, price: int, any_color: bool) -> None:
    given = min(price, cover.spare[color])
    cover.spare[color] -= given
    cover.color[place], cover.given[place] = color, given
    lacking = price - given
    wanted = GRAY if any_color and given == 0 else color
    cover.missing[wanted] += lacking
    cover.shortfall += lacking
    cover.ready += lacking == 0
    if lacking > 0 and not 0 < cover.nearest[wanted] <= lacking:
        cover.nearest[wanted] = lacking


@kernel
def _count_stand_ins(board: Board, plan: GreedyPlan, cover: Cover) -> None:
    """Correct the shortfall for routes that take no locomotives, and for those that take groups of cards."""
    spare = groups = 0
    for color in range(PLAIN_COLORS):
        spare += cover.spare[color]
    for color in range(PLAIN_COLORS):
        colors_only = 0
        for place in range(plan.route_count):
            if cover.color[place] != color:
                continue
            route, given = board.routes[plan.routes[place]], cover.given[place]
            filled = min(route.length - given, spare // route.stand_in) if route.stand_in > 0 else 0
            spare -= filled * route.stand_in
            groups += filled
            # Cards set aside for a route that takes locomotives can go to one that does not.
            colors_only -= given
            if not route.wild:
                colors_only += route.length - route.ferry_locomotives + route.tunnel - filled
        cover.colors_only += max(0, colors_only)
    cover.shortfall = max(min(cover.shortfall, 0), cover.shortfall - groups)
    if cover.colors_only > 0:
        cover.shortfall = max(cover.shortfall, cover.colors_only)


@kernel
def cover_plan(board: Board, game: Game, seat: int, plan: GreedyPlan, cover: Cover) -> None:
    """Share out the hand: first to routes of one colour, then to those that leave a choice."""
    hand = game.players[seat].hand.cards
    for color in range(CARD_KINDS):
        cover.spare[color] = hand[color]
    for color in range(GRAY + 1):
        cover.missing[color] = cover.nearest[color] = 0
    cover.shortfall = cover.colors_only = cover.ready = ferry_locomotives = 0
    for choosing in (False, True):
        for place in range(plan.route_count):
            route = board.routes[plan.routes[place]]
            has_twin = twin_stands_in(board, game, seat, plan.routes[place])
            if choosing != (route.color == GRAY or has_twin):
                continue
            color, price = route.color, route.length - route.ferry_locomotives + route.tunnel
            other = board.routes[route.twin].color if has_twin else color
            if color == GRAY:
                color = _best_fit(cover.spare, price)
            elif other != GRAY and cover.spare[other] - cover.missing[other] > (
                cover.spare[color] - cover.missing[color]
            ):
                color = other
            _set_aside(cover, place, color, price, route.color == GRAY)
            ferry_locomotives += route.ferry_locomotives
    cover.missing[LOCOMOTIVE] = max(0, ferry_locomotives - hand[LOCOMOTIVE])
    cover.spare[LOCOMOTIVE] = max(0, hand[LOCOMOTIVE] - ferry_locomotives)
    cover.shortfall += ferry_locomotives - hand[LOCOMOTIVE]
    if board.colors_only_share > 0 or board.stand_in_share > 0:
        _count_stand_ins(board, plan, cover)


@kernel
def plain_claim(board: Board, cards: Array, index: int, color: int) -> int:
    """The claim that pays in this colour with as few locomotives as it can, or NONE if `cards` cannot."""
    route = board.routes[index]
    locomotives = max(route.ferry_locomotives, route.length - cards[color])
    if locomotives > min(cards[LOCOMOTIVE], route.most_locomotives):
        return NONE
    return make_move(CLAIM, index, color if locomotives < route.length else 0, locomotives)


@kernel
def mixed_claim(board: Board, cards: Array, spare: Array, index: int, color: int) -> int:
    """The claim with the fewest stand-ins, which are `spare` cards as far as those go, or NONE."""
    route = board.routes[index]
    paid = fill_with_stand_ins(route, cards, spare, color, min(cards[LOCOMOTIVE], route.most_locomotives))
    return NONE if paid == NONE else pay_with(CLAIM, index, route.length, paid)


@kernel
def claim_with(board: Board, cards: Array, index: int, color: int) -> int:
    """A claim in this colour, with stand-ins only if it needs them, or NONE."""
    claim = plain_claim(board, cards, index, color)
    if claim == NONE and board.routes[index].stand_in > 0:
        return mixed_claim(board, cards, cards, index, color)
    return claim


@kernel
def color_for(board: Board, cards: Array, index: int) -> int:
    """The route's own or, for gray, that of the set that fits best."""
    route = board.routes[index]
    return _best_fit(cards, route.length - route.ferry_locomotives) if route.color == GRAY else route.color


@kernel
def any_claim(board: Board, cards: Array, index: int) -> int:
    """A claim out of `cards`, or NONE if there is no way to pay."""
    return claim_with(board, cards, index, color_for(board, cards, index))


@kernel
def pay_tunnel(board: Board, game: Game) -> int:
    """The move that pays the waiting tunnel with the fewest locomotives, or else declines it."""
    claim, extra, hand = game.tunnel.claim, game.tunnel.extra, game.players[game.mover].hand.cards
    color, laid = color_of(claim), board.routes[target_of(claim)].length - locomotives_of(claim)
    locomotives = max(0, extra - (hand[color] - laid)) if laid > 0 else extra
    if locomotives > (hand[LOCOMOTIVE] - locomotives_of(claim)) * board.routes[target_of(claim)].wild:
        return DECLINE_TUNNEL
    return make_move(PAY_TUNNEL, 0, color if locomotives < extra else 0, locomotives)
