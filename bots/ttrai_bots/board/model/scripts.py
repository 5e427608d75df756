"""Two simple compiled players. They are baselines, and the styles that a search may expect of a rival."""

import numpy as np

from ttrai_bots.board.engine.actions import (
    BUILD_STATION,
    DRAW_BLIND,
    DRAW_TICKETS,
    KEEP,
    PASS,
    TAKE_CARD,
    is_mixed,
    locomotives_of,
    make_move,
)
from ttrai_bots.board.engine.cards import can_draw_any, can_draw_blind, can_take, most_held
from ttrai_bots.board.engine.legal import can_build, is_open, may_keep, named_track
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, NONE, PLAIN_COLORS, Board, Game
from ttrai_bots.board.observe.distances import BY_EFFORT, BY_TRAINS
from ttrai_bots.board.observe.payments import (
    Cover,
    any_claim,
    cover_plan,
    mixed_claim,
    pay_tunnel,
    plain_claim,
)
from ttrai_bots.board.observe.plans import (
    BEST_VALUE_FIRST,
    GreedyPlan,
    PlanningTables,
    draft_tickets,
    is_intact,
    plan_draft,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, scalar

HURRY_TRAINS = 8
"""With a rival this near the end, `builder` spends what it has."""
SHORT_ROUTE = 3
"""Once nothing longer than this fits, collecting for the longest route is not worth the turns."""
TRAINS_IN_RESERVE = 8
"""`builder` keeps no more tickets than leave it this many trains for detours."""


class Script(Struct):
    """The plan that `builder` follows, kept from turn to turn within one playout."""

    ticket_count: int = scalar(np.int16)
    """How many tickets the plan was made for, or NONE if there is no plan."""
    plan: GreedyPlan = scalar(GreedyPlan)
    cover: Cover = scalar(Cover)


@kernel
def longest_claim(board: Board, game: Game, cards: Array, shortest: int, longest: int) -> int:
    """The claim of the longest route within these lengths that `cards` pay for, or NONE."""
    if board.stand_in_share == 0:
        longest = min(longest, cards[most_held(cards)] + cards[LOCOMOTIVE])
    if longest < shortest:
        return NONE
    for place in range(board.route_count):
        index = board.longest_first[place]
        length = board.routes[index].length
        if length < shortest:
            break
        if length <= longest and can_build(board, game, game.mover, index):
            claim = any_claim(board, cards, index)
            if claim != NONE:
                return claim
    return NONE


@kernel
def _longest_open(board: Board, game: Game, trains: int) -> int:
    for place in range(board.route_count):
        index = board.longest_first[place]
        if board.routes[index].length <= trains and is_open(game, game.mover, index):
            return int(board.routes[index].length)
    return 0


@kernel
def _collect_for_length(board: Board, game: Game, cards: Array, length: int) -> int:
    """Take the row's card that brings `cards` nearest to an open route of this length, or NONE."""
    best, favourite = NONE, most_held(cards)
    for place in range(board.route_count):
        index = board.longest_first[place]
        route = board.routes[index]
        if route.length < length:
            break
        color = favourite if route.color == GRAY else route.color
        helps = route.length == length and cards[color] < length and game.row.cards[color] > 0
        if helps and is_open(game, game.mover, index) and (best == NONE or cards[color] > cards[best]):
            best = color
    return NONE if best == NONE else make_move(TAKE_CARD, best, 0, 0)


@kernel
def any_move(board: Board, game: Game) -> int:
    """A legal move for a player with nothing better to do: a card, a claim, tickets, a station or a pass."""
    if can_draw_blind(game):
        return DRAW_BLIND
    for color in range(CARD_KINDS):
        if can_take(board, game, color):
            return make_move(TAKE_CARD, color, 0, 0)
    player = game.players[game.mover]
    hand = player.hand.cards
    claim = longest_claim(board, game, hand, 1, player.trains)
    if claim != NONE:
        return claim
    if game.ticket_deck_size > 0:
        return DRAW_TICKETS
    color, price = most_held(hand), player.station_count + 1
    if player.station_count < board.stations and hand[color] + hand[LOCOMOTIVE] >= price:
        for city in range(board.city_count):
            if not game.has_station[city]:
                return make_move(BUILD_STATION, city, color, max(0, price - hand[color]))
    return PASS


@kernel
def _keep_cheapest(board: Board, game: Game) -> int:
    player, kept = game.players[game.mover], 0
    for _ in range(player.min_keep):
        cheapest, least = NONE, 0
        for place in range(player.offer_size):
            points = board.tickets[player.offer[place]].points
            if not kept >> place & 1 and (cheapest == NONE or points < least):
                cheapest, least = place, points
        kept |= 1 << cheapest
    return make_move(KEEP, kept, 0, 0)


@kernel
def _buy_long_routes(board: Board, game: Game, cards: Array, trains: int, hurry: bool) -> int:
    """Claim one of the longest routes that `trains` allow, or else take a card for one. NONE if neither."""
    length = _longest_open(board, game, trains)
    if game.cards_drawn == 0:
        shortest = 1 if hurry else length - 1 if length <= SHORT_ROUTE else length
        claim = longest_claim(board, game, cards, shortest, length)
        if claim != NONE:
            return claim
    return _collect_for_length(board, game, cards, length)


@kernel
def hoarder_move(board: Board, game: Game) -> int:
    """Keep the cheapest tickets, ignore them, and buy the longest open routes until the game ends."""
    player = game.players[game.mover]
    if player.offer_size > 0:
        return _keep_cheapest(board, game)
    if game.tunnel.extra > 0:
        return pay_tunnel(board, game)
    hurry = game.turns_left > 0 or not can_draw_blind(game)
    move = _buy_long_routes(board, game, player.hand.cards, player.trains, hurry)
    return any_move(board, game) if move == NONE else move


@kernel
def _keep_best_fitting(board: Board, game: Game, planner: PlanningTables, plan: GreedyPlan) -> int:
    player = game.players[game.mover]
    best, highest = NONE, 0
    for kept in range(1 << player.offer_size):
        if may_keep(board, player, kept):
            draft_tickets(board, planner.draft, player, kept)
            plan_draft(board, game, game.mover, BY_EFFORT, BEST_VALUE_FIRST, planner, plan)
            overrun = max(0, plan.trains + TRAINS_IN_RESERVE - player.trains)
            worth = plan.done_points + plan.open_points - plan.given_up_points - plan.cost - 2 * overrun
            if best == NONE or worth > highest:
                best, highest = kept, worth
    return make_move(KEEP, best, 0, 0)


@kernel
def _claim_planned(board: Board, game: Game, script: Script, hurry: bool) -> int:
    """Claim the longest planned route that is paid for, or NONE."""
    plan, cover, hand = script.plan, script.cover, game.players[game.mover].hand.cards
    for place in range(plan.route_count):
        index, color = plan.routes[place], cover.color[place]
        route = board.routes[index]
        if route.color != GRAY and route.color != color:
            index = route.twin
        index = named_track(board, game, game.mover, index)
        claim = plain_claim(board, hand, index, color)
        if claim == NONE and board.routes[index].stand_in > 0:
            claim = mixed_claim(board, hand, cover.spare, index, color)
        if claim == NONE:
            continue
        # Locomotives are saved for long routes, and no cards stand in, until the hand covers the whole plan.
        thrifty = not is_mixed(claim) and locomotives_of(claim) <= route.ferry_locomotives + route.length // 3
        covered = cover.given[place] + locomotives_of(claim) >= route.length + route.tunnel
        if hurry or cover.shortfall <= 0 or (thrifty and covered):
            return claim
    return NONE


@kernel
def _strike_built(board: Board, game: Game, plan: GreedyPlan) -> None:
    network, left = game.players[game.mover].network, 0
    for place in range(plan.route_count):
        route = board.routes[plan.routes[place]]
        if network[route.a] == network[route.b]:
            plan.trains -= route.length
        else:
            plan.routes[left] = plan.routes[place]
            left += 1
    plan.route_count = left


@kernel
def _follow_plan(board: Board, game: Game, planner: PlanningTables, script: Script) -> None:
    """Bring the plan up to date. It is made afresh only when one of its routes is lost."""
    player, plan = game.players[game.mover], script.plan
    if script.ticket_count == player.ticket_count:
        _strike_built(board, game, plan)
        if is_intact(board, game, game.mover, plan):
            return
    script.ticket_count = player.ticket_count
    draft_tickets(board, planner.draft, player, 0)
    plan_draft(board, game, game.mover, BY_EFFORT, BEST_VALUE_FIRST, planner, plan)
    if plan.given_up_points > 0:
        plan_draft(board, game, game.mover, BY_TRAINS, BEST_VALUE_FIRST, planner, plan)


@kernel
def builder_move(board: Board, game: Game, planner: PlanningTables, script: Script) -> int:
    """Build the tickets by long routes where it can, and spend spare cards and trains on more of them."""
    player, cover = game.players[game.mover], script.cover
    if player.offer_size > 0:
        script.ticket_count = NONE
        return _keep_best_fitting(board, game, planner, script.plan)
    if game.tunnel.extra > 0:
        return pay_tunnel(board, game)
    if game.cards_drawn == 0 or script.ticket_count == NONE:
        _follow_plan(board, game, planner, script)
    cover_plan(board, game, game.mover, script.plan, cover)
    if game.cards_drawn == 0:
        hurry = not can_draw_any(board, game)
        for seat in range(game.player_count):
            hurry |= game.players[seat].trains <= HURRY_TRAINS
        claim = _claim_planned(board, game, script, hurry)
        if game.turns_left > 0 and script.plan.route_count != 1:
            claim = longest_claim(board, game, player.hand.cards, 1, player.trains)
        if claim != NONE:
            return claim
    wanted = NONE
    for color in range(PLAIN_COLORS):
        if game.row.cards[color] > 0 and cover.missing[color] > (
            0 if wanted == NONE else cover.missing[wanted]
        ):
            wanted = color
    if wanted != NONE and game.turns_left == 0:
        return make_move(TAKE_CARD, wanted, 0, 0)
    cover.spare[LOCOMOTIVE] = min(cover.spare[LOCOMOTIVE], max(0, -cover.shortfall))
    hurry = game.turns_left > 0 or not can_draw_blind(game)
    move = _buy_long_routes(board, game, cover.spare, player.trains - script.plan.trains, hurry)
    return any_move(board, game) if move == NONE else move
