"""Bring a player's `Summary` up to date. It reads their own tickets, and of rivals only what is public."""

import math

from ttrai_bots.board.engine.state import NONE, Board, Game
from ttrai_bots.board.engine.step import join_networks
from ttrai_bots.board.engine.trails import add_route, load_routes, measure_reach
from ttrai_bots.board.observe.cache import (
    LIKELY_TICKETS,
    STATION_IDEAS,
    FeatureCache,
    Reading,
    update_standing,
)
from ttrai_bots.board.observe.distances import (
    BY_EFFORT,
    BY_TRAINS,
    MEASURES,
    DistanceTable,
    copy_table,
    distance,
    make_free,
    update_table,
)
from ttrai_bots.board.observe.exits import update_room
from ttrai_bots.board.observe.goals import best_end, ticket_progress
from ttrai_bots.board.observe.notes import take_notes
from ttrai_bots.board.observe.plans import (
    BEST_VALUE_FIRST,
    DEAREST_FIRST,
    GreedyPlan,
    draft_tickets,
    drafted_goal,
    is_intact,
    plan_draft,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear, copy

NEAR_TRAINS = 3
# How a ticket's odds grow with each train of it that a rival has built, and shrink with each still to build.
ODDS_PER_TRAIN_BUILT = 0.35
ODDS_PER_TRAIN_LEFT = -0.08


@kernel
def best_plan(
    board: Board, game: Game, cache: FeatureCache, seat: int, measure: int, plan: GreedyPlan
) -> None:
    """Plan the draft's tickets in two orders, and keep the better."""
    plan_draft(board, game, seat, measure, BEST_VALUE_FIRST, cache.planner, plan)
    if plan.open_count > 1 or (plan.open_count > 0 and plan.given_up_points > 0):
        other = cache.trial
        plan_draft(board, game, seat, measure, DEAREST_FIRST, cache.planner, other)
        same_tickets = other.given_up_points == plan.given_up_points
        if other.given_up_points < plan.given_up_points or (same_tickets and other.cost < plan.cost):
            copy(plan, other)


@kernel
def _trace_plan(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """Work out the trails and distances as they would be with the main plan built."""
    summary, table = cache.summaries[seat], cache.planner.draft.table
    plan, network = summary.plans[BY_EFFORT], summary.planned_network
    load_routes(board, cache.trails, game.players[seat])
    copy_table(board, table, cache.planner.tables[seat, BY_TRAINS])
    copy(network, game.players[seat].network)
    for place in range(plan.route_count):
        route = board.routes[plan.routes[place]]
        add_route(board, cache.trails, plan.routes[place])
        make_free(board, table, plan.routes[place])
        join_networks(board, route, network, network)
    summary.planned_longest = measure_reach(board, cache.trails, summary.planned_reach)
    home = 0
    while summary.planned_reach[home] < summary.planned_longest:
        home += 1
    for city in range(board.city_count):
        summary.gap[city] = distance(board, table, home, city) if summary.planned_longest > 0 else 0


@kernel
def _weigh_prospects(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """What a new ticket would be worth. The draft's table must be the one that `_trace_plan` left."""
    summary, now, planned = (
        cache.summaries[seat],
        cache.planner.tables[seat, BY_TRAINS],
        cache.planner.draft.table,
    )
    prospects, spare_trains = summary.prospects, game.players[seat].trains - summary.plans[BY_EFFORT].trains
    clear(prospects)
    unseen = 0
    for place in range(board.sample_size):
        index = board.sample[place]
        unseen += not (game.ticket_seen_by[index] >> seat & 1 or board.tickets[index].long)
    share = 1 / max(unseen, 1)
    for place in range(board.sample_size):
        index = board.sample[place]
        if game.ticket_seen_by[index] >> seat & 1 or board.tickets[index].long:
            continue
        ticket = board.tickets[best_end(board, planned, index, min(NEAR_TRAINS, spare_trains))]
        extra = distance(board, planned, ticket.a, ticket.b)
        prospects.mean_points += share * ticket.points
        if distance(board, now, ticket.a, ticket.b) == 0:
            prospects.done_share += share
            prospects.done_points += share * ticket.points
        if extra == 0:
            prospects.planned_share += share
            prospects.planned_points += share * ticket.points
        elif extra <= min(NEAR_TRAINS, spare_trains):
            prospects.near_share += share
            prospects.near_points += share * ticket.points
        elif extra <= spare_trains and extra < ticket.points:
            prospects.within_reach_share += share
            prospects.within_reach_profit += share * (ticket.points - extra)


@kernel
def _list_goals(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """Keep those of the draft that the seat's own routes do not yet join."""
    summary, player = cache.summaries[seat], game.players[seat]
    summary.goal_count = 0
    for place in range(player.ticket_count):
        goal = drafted_goal(cache.planner.draft, player.tickets[place])
        if distance(board, cache.planner.tables[seat, BY_TRAINS], goal.a, goal.b) > 0:
            copy(cache.goals[seat, summary.goal_count], goal)
            summary.goal_count += 1


@kernel
def _update_plans(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    summary, player = cache.summaries[seat], game.players[seat]
    lean, main = summary.plans[BY_TRAINS], summary.plans[BY_EFFORT]
    holdings = player.ticket_count + player.route_count + player.station_count
    unchanged = holdings == summary.holdings_seen and player.station_count == 0
    if unchanged and is_intact(board, game, seat, lean) and is_intact(board, game, seat, main):
        return
    summary.holdings_seen = holdings
    draft_tickets(board, cache.planner.draft, player, 0)
    for measure in range(MEASURES):
        best_plan(board, game, cache, seat, measure, summary.plans[measure])
    if main.given_up_points > lean.given_up_points:
        copy(main, lean)
    _list_goals(board, game, cache, seat)
    _trace_plan(board, game, cache, seat)
    _weigh_prospects(board, game, cache, seat)


@kernel
def _main_rival(game: Game, seat: int) -> int:
    """The one who looks furthest ahead, counting a card as two points and a ticket as four."""
    leader, most = NONE, 0
    for step in range(1, game.player_count):
        other = (seat + step) % game.player_count
        player = game.players[other]
        promise = player.points + 2 * player.hand.size + 4 * player.ticket_count
        if leader == NONE or promise > most:
            leader, most = other, promise
    return leader


@kernel
def _remember_if_likely(reading: Reading, ticket: int, odds: float) -> None:
    place = reading.count
    if place == LIKELY_TICKETS:
        place = 0
        for other in range(1, LIKELY_TICKETS):
            place = other if reading.chances[other] < reading.chances[place] else place
        if odds <= reading.chances[place]:
            return
    reading.count = max(reading.count, place + 1)
    reading.tickets[place], reading.chances[place] = ticket, odds


@kernel
def _read_rival(
    board: Board, game: Game, seat: int, rival: int, table: DistanceTable, reading: Reading
) -> None:
    clear(reading)
    total = 1e-9
    for place in range(board.sample_size):
        index = board.sample[place]
        end = best_end(board, table, index, game.players[rival].trains)
        ticket = board.tickets[end]
        left = distance(board, table, ticket.a, ticket.b)
        if game.ticket_seen_by[index] >> seat & 1 or left > game.players[rival].trains:
            continue
        built = min(ticket.distance - left, 30)
        odds = math.exp(ODDS_PER_TRAIN_BUILT * built + ODDS_PER_TRAIN_LEFT * left)
        total += odds
        if left == 0:
            reading.done_points += odds * ticket.points
        else:
            reading.open_points += odds * ticket.points
            reading.open_trains += odds * left
            if built > 0:
                _remember_if_likely(reading, end, odds)
    reading.done_points /= total
    reading.open_points /= total
    reading.open_trains /= total
    for place in range(reading.count):
        reading.chances[place] /= total


@kernel
def _find_station_ideas(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    ideas, table = cache.summaries[seat].station_ideas, cache.planner.tables[seat, BY_TRAINS]
    for place in range(STATION_IDEAS):
        ideas[place] = NONE
    if game.players[seat].station_count >= board.stations:
        return
    most = second_most = 0.0
    for place in range(game.claim_count):
        index = game.claims[place]
        route = board.routes[index]
        if game.has_station[route.a] and game.has_station[route.b]:
            continue
        progress = ticket_progress(board, table, cache.goals[seat], cache.summaries[seat].goal_count, index)
        if progress > most:
            ideas[0], ideas[1], most, second_most = index, ideas[0], progress, most
        elif progress > second_most:
            ideas[1], second_most = index, progress


@kernel
def survey(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    summary, player, tables = cache.summaries[seat], game.players[seat], cache.planner.tables
    holdings = player.ticket_count + player.route_count + player.station_count
    if summary.holdings_seen == holdings and summary.claims_seen == game.claim_count:
        return
    summary.claims_seen = game.claim_count
    rival = summary.rival = _main_rival(game, seat)
    for other in range(game.player_count):
        update_standing(board, game, cache, other)
    update_table(board, game, rival, BY_TRAINS, tables[rival, BY_TRAINS])
    _read_rival(board, game, seat, rival, tables[rival, BY_TRAINS], summary.reading)
    _update_plans(board, game, cache, seat)
    take_notes(board, game, cache, seat)
    update_room(board, game, cache, seat)
    update_room(board, game, cache, rival)
    _find_station_ideas(board, game, cache, seat)
