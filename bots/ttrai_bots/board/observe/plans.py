"""A greedy plan: the routes that finish as many of a player's tickets as the trains allow."""

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_TICKETS, MAX_TRAINS
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.state import NONE, Board, Game, Player
from ttrai_bots.board.observe.distances import (
    BY_TRAINS,
    MEASURES,
    UNREACHABLE,
    DistanceTable,
    copy_table,
    distance,
    extend_hub,
    join_hub,
    make_free,
    route_cost,
    start_hub,
    update_table,
)
from ttrai_bots.board.observe.goals import Goal, aim_goal, score_now, set_goal, ticket_progress
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

# Which ticket is planned next: the one that pays most for what is left of it, or the dearest.
BEST_VALUE_FIRST, DEAREST_FIRST = range(2)


class GreedyPlan(Struct):
    route_count: int = scalar(np.int16)
    trains: int = scalar(np.int16)
    cost: int = scalar(np.int16)
    """In the measure that it was made by."""
    route_points: int = scalar(np.int16)
    done_count: int = scalar(np.int16)
    done_points: int = scalar(np.int16)
    open_count: int = scalar(np.int16)
    """Tickets that it will finish."""
    open_points: int = scalar(np.int16)
    given_up_points: int = scalar(np.int16)
    routes: Array = array(np.int16, MAX_TRAINS + 1)
    """Longest first."""


class PlanScratch(Struct):
    """Room to make a plan. Afterwards `table` has the distances as they would be with the plan built."""

    starts_cache_line = True
    table: DistanceTable = scalar(DistanceTable)
    ticket_count: int = scalar(np.int16)
    goals: Array = array(Goal, MAX_TICKETS)
    """The tickets to plan for. Planning reorders them."""
    spare_goal: Goal = scalar(Goal)
    unaimed: bool = scalar(np.bool_)
    """Whether some have several ends, and none chosen yet."""
    borrowed: int = scalar(np.int16)
    """A rival's route to count as lent by one more station, or NONE."""


class PlanningTables(Struct):
    """Every player's distance tables, which are public knowledge, and room to plan with them."""

    tables: Array = array(DistanceTable, MAX_PLAYERS, MEASURES)
    draft: PlanScratch = scalar(PlanScratch)


@kernel
def fewest_trains(game: Game) -> int:
    fewest: int = game.players[0].trains
    for seat in range(1, game.player_count):
        fewest = min(fewest, game.players[seat].trains)
    return fewest


@kernel
def empty_draft(draft: PlanScratch) -> None:
    draft.ticket_count, draft.borrowed, draft.unaimed = 0, NONE, False


@kernel
def draft_ticket(board: Board, draft: PlanScratch, index: int) -> None:
    set_goal(board, draft.goals[draft.ticket_count], index)
    draft.ticket_count += 1
    draft.unaimed |= board.tickets[index].end_count > 0


@kernel
def draft_tickets(board: Board, draft: PlanScratch, player: Player, kept: int) -> None:
    """Plan for the player's tickets and, one bit each, for those `kept` from their offer."""
    empty_draft(draft)
    for place in range(player.ticket_count):
        draft_ticket(board, draft, player.tickets[place])
    for place in range(player.offer_size):
        if kept >> place & 1:
            draft_ticket(board, draft, player.offer[place])


@kernel
def drafted_goal(draft: PlanScratch, index: int) -> Goal:
    """The goal of a ticket that is in the draft."""
    place = 0
    while draft.goals[place].ticket != index:
        place += 1
    goal: Goal = draft.goals[place]
    return goal


@kernel
def _use_stations(board: Board, game: Game, seat: int, draft: PlanScratch) -> None:
    player = game.players[seat]
    for station in range(player.station_count):
        city, best, most = player.stations[station], NONE, 0.0
        for place in range(board.first_link[city], board.first_link[city + 1]):
            route = board.links[place].route
            if game.owner[route] != NONE:
                progress = ticket_progress(board, draft.table, draft.goals, draft.ticket_count, route)
                if progress > most:
                    best, most = route, progress
        if best != NONE:
            make_free(board, draft.table, best)
    if draft.borrowed != NONE:
        make_free(board, draft.table, draft.borrowed)


@kernel
def _next_link(
    board: Board, game: Game, seat: int, measure: int, table: DistanceTable, start: int, end: int
) -> int:
    """The first open route on a cheapest way from `start`, or from anywhere joined to it, to `end`."""
    left = distance(board, table, start, end)
    best, longest = NONE, 0
    for city in range(board.city_count):
        if distance(board, table, start, city) == 0:
            for place in range(board.first_link[city], board.first_link[city + 1]):
                link = board.links[place]
                route = board.routes[link.route]
                on_the_way = route_cost(route, measure) + distance(board, table, end, link.city) == left
                if on_the_way and route.length > longest and is_open(game, seat, link.route):
                    best, longest = place, route.length
    return best


@kernel
def _nearest_member(board: Board, table: DistanceTable, place: int, to: int) -> int:
    """The city from which a cheapest way leaves a place."""
    at = board.first_member[place]
    while distance(board, table, board.members[at], to) > distance(board, table, place, to):
        at += 1
    return int(board.members[at])


@kernel
def _add_ticket(
    board: Board, game: Game, seat: int, measure: int, table: DistanceTable, plan: GreedyPlan, goal: Goal
) -> bool:
    """Add a ticket's cheapest way to the plan, unless it is cut off or the trains do not reach."""
    cost = distance(board, table, goal.a, goal.b)
    if cost == 0 or cost == UNREACHABLE:
        return cost == 0
    city = _nearest_member(board, table, goal.a, goal.b)
    count, trains, points = plan.route_count, plan.trains, plan.route_points
    start_hub(board, table, city)
    while distance(board, table, city, goal.b) > 0:
        link = board.links[_next_link(board, game, seat, measure, table, city, goal.b)]
        trains += board.routes[link.route].length
        points += board.routes[link.route].points
        if trains > game.players[seat].trains:
            return False
        plan.routes[count] = link.route
        count += 1
        city = link.city
        extend_hub(board, table, city)
    join_hub(board, table)
    plan.route_count, plan.trains, plan.route_points = count, trains, points
    plan.cost += cost
    return True


@kernel
def _take_next_ticket(board: Board, draft: PlanScratch, first: int, order: int) -> Goal:
    """Move the ticket to plan next to place `first`, and return it."""
    best, highest = first, -1.0
    for place in range(first, draft.ticket_count):
        goal = draft.goals[place]
        left = distance(board, draft.table, goal.a, goal.b)
        priority = goal.points / (left + 0.5) if order == BEST_VALUE_FIRST else left + 0.5
        # The index settles ties, so that the plan does not depend on the order of a hand of tickets.
        priority += 1e-6 * goal.ticket
        if priority > highest:
            best, highest = place, priority
    chosen: Goal = draft.goals[first]
    if best != first:
        copy(draft.spare_goal, chosen)
        copy(chosen, draft.goals[best])
        copy(draft.goals[best], draft.spare_goal)
    return chosen


@kernel
def _sort_longest_first(board: Board, plan: GreedyPlan) -> None:
    for sorted_count in range(1, plan.route_count):
        route, place = plan.routes[sorted_count], sorted_count
        while place > 0 and board.routes[plan.routes[place - 1]].length < board.routes[route].length:
            plan.routes[place] = plan.routes[place - 1]
            place -= 1
        plan.routes[place] = route


@kernel
def _start_plan(
    board: Board, game: Game, seat: int, table: DistanceTable, draft: PlanScratch, plan: GreedyPlan
) -> None:
    copy_table(board, draft.table, table)
    _use_stations(board, game, seat, draft)
    plan.route_count = plan.trains = plan.cost = plan.route_points = 0
    plan.done_count = plan.done_points = plan.open_count = plan.open_points = plan.given_up_points = 0


@kernel
def make_plan(
    board: Board,
    game: Game,
    seat: int,
    measure: int,
    order: int,
    table: DistanceTable,
    draft: PlanScratch,
    plan: GreedyPlan,
) -> None:
    """Plan the draft's tickets one after another, each using the routes of those before it for free."""
    _start_plan(board, game, seat, table, draft, plan)
    banked = 0
    for place in range(draft.ticket_count):
        goal = draft.goals[place]
        banked += goal.banked
        if distance(board, draft.table, goal.a, goal.b) == 0:
            plan.done_count += 1
            plan.done_points += goal.points
    for place in range(draft.ticket_count):
        goal = _take_next_ticket(board, draft, place, order)
        if _add_ticket(board, game, seat, measure, draft.table, plan, goal):
            plan.open_count += 1
            plan.open_points += goal.points
        else:
            plan.given_up_points += goal.points
    plan.open_count -= plan.done_count
    plan.open_points -= plan.done_points
    plan.done_points += banked
    _sort_longest_first(board, plan)


@kernel
def twin_stands_in(board: Board, game: Game, seat: int, index: int) -> bool:
    """Whether a route has an open twin of the same length."""
    route = board.routes[index]
    if route.twin == NONE:
        return False
    return is_open(game, seat, route.twin) and bool(board.routes[route.twin].length == route.length)


@kernel
def is_intact(board: Board, game: Game, seat: int, plan: GreedyPlan) -> bool:
    """Whether all of a plan can still be built. Where a twin track stands in, the plan now names it."""
    for place in range(plan.route_count):
        if not is_open(game, seat, plan.routes[place]):
            if not twin_stands_in(board, game, seat, plan.routes[place]):
                return False
            plan.routes[place] = board.routes[plan.routes[place]].twin
    return bool(plan.trains <= game.players[seat].trains)


@kernel
def forget_tables(planner: PlanningTables) -> None:
    for seat in range(MAX_PLAYERS):
        for measure in range(MEASURES):
            planner.tables[seat, measure].claims_seen = NONE


@kernel
def _aim_tickets(board: Board, game: Game, seat: int, planner: PlanningTables, plan: GreedyPlan) -> None:
    """Choose an end for each ticket that has several. They come last, to share the others' routes."""
    draft, table = planner.draft, planner.tables[seat, BY_TRAINS]
    update_table(board, game, seat, BY_TRAINS, table)
    _start_plan(board, game, seat, table, draft, plan)
    for place in range(draft.ticket_count):
        if board.tickets[draft.goals[place].ticket].end_count > 0:
            draft.goals[place].banked = score_now(board, draft.table, draft.goals[place].ticket)
    for place in range(draft.ticket_count):
        goal = _take_next_ticket(board, draft, place, BEST_VALUE_FIRST)
        if board.tickets[goal.ticket].end_count > 0:
            spare_trains = min(game.players[seat].trains - plan.trains, fewest_trains(game))
            aim_goal(board, draft.table, goal, spare_trains)
        _add_ticket(board, game, seat, BY_TRAINS, draft.table, plan, goal)
    draft.unaimed = False


@kernel
def plan_draft(
    board: Board, game: Game, seat: int, measure: int, order: int, planner: PlanningTables, plan: GreedyPlan
) -> None:
    """Plan for the tickets in the planner's draft."""
    table = planner.tables[seat, measure]
    if planner.draft.unaimed:
        _aim_tickets(board, game, seat, planner, plan)
    update_table(board, game, seat, measure, table)
    make_plan(board, game, seat, measure, order, table, planner.draft, plan)
