"""All that a player works out from the routes and their tickets. Cards do not change it.

So it is redone only after a claim, a station or a new ticket, and most decisions just read it.
"""

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_PLAYERS, MAX_ROUTE_LENGTH, MAX_ROUTES, MAX_TICKETS
from ttrai_bots.board.engine.state import GRAY, NONE, Board, Game
from ttrai_bots.board.engine.trails import Trails, load_routes, measure_reach
from ttrai_bots.board.observe.distances import MEASURES, Frontier, copy_table
from ttrai_bots.board.observe.goals import Goal
from ttrai_bots.board.observe.payments import Cover
from ttrai_bots.board.observe.plans import GreedyPlan, PlanningTables, forget_tables
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

LIKELY_TICKETS = 4
STATION_IDEAS = 2


class Room(Struct):
    """How a player's longest path can still grow, by two routes at the most."""

    exits: float = scalar(np.float32)
    dead_ends: float = scalar(np.float32)
    gain: float = scalar(np.float32)
    other_end_gain: float = scalar(np.float32)
    safe_gain: float = scalar(np.float32)
    """By the second best exit of a city, which one block cannot take away too."""


class Standing(Struct):
    """What everyone can see of a player's network."""

    route_count: int = scalar(np.int16)
    """How many of their routes this reflects, or NONE."""
    longest: int = scalar(np.int16)
    networks: int = scalar(np.int16)
    reach: Array = array(np.int16, MAX_CITIES)
    """The longest trail that ends at each city."""
    room: Room = scalar(Room)
    room_claims_seen: int = scalar(np.int16)
    """How many of the game's claims the room reflects, or NONE."""


class Prospects(Struct):
    """The tickets that a player has not seen: the share of each kind, and its points per ticket drawn."""

    done_share: float = scalar(np.float32)
    done_points: float = scalar(np.float32)
    planned_share: float = scalar(np.float32)
    """Those that the plan would finish at no extra cost."""
    planned_points: float = scalar(np.float32)
    near_share: float = scalar(np.float32)
    near_points: float = scalar(np.float32)
    within_reach_share: float = scalar(np.float32)
    within_reach_profit: float = scalar(np.float32)
    mean_points: float = scalar(np.float32)


class Reading(Struct):
    """A quick guess at a rival's tickets, from their routes alone."""

    done_points: float = scalar(np.float32)
    open_points: float = scalar(np.float32)
    open_trains: float = scalar(np.float32)
    count: int = scalar(np.int16)
    tickets: Array = array(np.int16, LIKELY_TICKETS)
    """The likeliest of those unfinished, as rows of `board.tickets`."""
    chances: Array = array(np.float32, LIKELY_TICKETS)


class Note(Struct):
    """What one open route means to a player."""

    progress: Array = array(np.float32, MEASURES)
    """Ticket points, counted by the share of each ticket's way that it saves."""
    threat: float = scalar(np.float32)
    """The ticket points that the main rival probably wants it for."""
    route: int = scalar(np.int16)
    slack: Array = array(np.int8, MEASURES)
    """The least that it would add to some ticket's cheapest way."""
    planned: Array = array(np.int8, MEASURES)
    trail_gain: int = scalar(np.int8)
    planned_trail_gain: int = scalar(np.int8)
    rival_trail_gain: int = scalar(np.int8)
    always_considered: bool = scalar(np.bool_)
    detours_known: bool = scalar(np.bool_)
    detour: int = scalar(np.int8)
    """The extra trains if it were lost. This and the next two are worked out only when needed."""
    points_at_risk: int = scalar(np.int16)
    rival_detour: float = scalar(np.float32)


class Aim(Struct):
    """The open routes of one colour and length."""

    count: int = scalar(np.int8)
    wild: bool = scalar(np.bool_)
    """Whether locomotives may pay for one of them."""
    trail_gain: int = scalar(np.int8)
    progress: int = scalar(np.int8)
    threat: int = scalar(np.int8)
    detour: int = scalar(np.int8)


class SeatSummary(Struct):
    claims_seen: int = scalar(np.int16)
    holdings_seen: int = scalar(np.int16)
    """The player's tickets, routes and stations in all when the plans were made, or NONE."""
    plans: Array = array(GreedyPlan, MEASURES)
    """The plan by effort is the main one. Where it would give up more tickets, it copies the other."""
    planned_longest: int = scalar(np.int16)
    planned_reach: Array = array(np.int16, MAX_CITIES)
    planned_network: Array = array(np.int16, MAX_CITIES)
    gap: Array = array(np.int8, MAX_CITIES)
    """Trains from each city to the planned network that holds the longest trail."""
    prospects: Prospects = scalar(Prospects)
    rival: int = scalar(np.int16)
    reading: Reading = scalar(Reading)
    aims: Array = array(Aim, GRAY + 1, MAX_ROUTE_LENGTH + 1)
    longest_within: Array = array(np.int8, GRAY + 1, MAX_ROUTE_LENGTH + 1)
    """The longest open route, gray ones included, that so many cards of a colour would pay for."""
    longest_wild: Array = array(np.int8, GRAY + 1, MAX_ROUTE_LENGTH + 1)
    """The same among those that locomotives may pay for."""
    longest_open: int = scalar(np.int16)
    best_trail_gain: int = scalar(np.int16)
    rival_best_trail_gain: int = scalar(np.int16)
    next_trail_gain: int = scalar(np.int16)
    rival_next_trail_gain: int = scalar(np.int16)
    """Each player's second best."""
    worst_detour: int = scalar(np.int16)
    most_points_at_risk: int = scalar(np.int16)
    """Over the planned routes: the most that losing one would cost."""
    exposed_routes: int = scalar(np.int16)
    """Planned routes that have a detour and touch a rival's network."""
    station_ideas: Array = array(np.int16, STATION_IDEAS)
    """Rival routes worth borrowing, or NONE."""
    note_count: int = scalar(np.int16)
    goal_count: int = scalar(np.int16)


class FeatureCache(Struct):
    """What is worked out about one game for all its players, and room to work out more."""

    starts_cache_line = True
    planner: PlanningTables = scalar(PlanningTables)
    standings: Array = array(Standing, MAX_PLAYERS)
    summaries: Array = array(SeatSummary, MAX_PLAYERS)
    notes: Array = array(Note, MAX_PLAYERS, MAX_ROUTES)
    """For each seat, one for each route that a move may name, longest first."""
    goals: Array = array(Goal, MAX_PLAYERS, MAX_TICKETS)
    """For each seat, its unfinished tickets. These and the notes stand apart so as to be copied in part."""
    covers: Array = array(Cover, MEASURES)
    trial: GreedyPlan = scalar(GreedyPlan)
    trial_cover: Cover = scalar(Cover)
    trails: Trails = scalar(Trails)
    frontier: Frontier = scalar(Frontier)
    planned: Array = array(np.int8, MEASURES, MAX_ROUTES)


@kernel
def forget_tickets(cache: FeatureCache, seat: int) -> None:
    """Drop what rests on a seat's tickets, as when they are dealt afresh."""
    cache.summaries[seat].holdings_seen = NONE


@kernel
def empty_cache(cache: FeatureCache) -> None:
    forget_tables(cache.planner)
    for seat in range(MAX_PLAYERS):
        cache.standings[seat].route_count = NONE
        forget_tickets(cache, seat)


@kernel
def copy_cache(board: Board, player_count: int, target: FeatureCache, source: FeatureCache) -> None:
    for seat in range(player_count):
        for measure in range(MEASURES):
            copy_table(board, target.planner.tables[seat, measure], source.planner.tables[seat, measure])
        copy(target.standings[seat], source.standings[seat])
        copy(target.summaries[seat], source.summaries[seat])
        for place in range(source.summaries[seat].note_count):
            copy(target.notes[seat, place], source.notes[seat, place])
        for place in range(source.summaries[seat].goal_count):
            copy(target.goals[seat, place], source.goals[seat, place])


@kernel
def update_standing(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    standing, player = cache.standings[seat], game.players[seat]
    if standing.route_count == player.route_count:
        return
    standing.route_count, standing.room_claims_seen = player.route_count, NONE
    load_routes(board, cache.trails, player)
    standing.longest = measure_reach(board, cache.trails, standing.reach)
    standing.networks = 0
    for city in range(board.city_count):
        standing.networks += standing.reach[city] > 0 and player.network[city] == city


@kernel
def trail_through(board: Board, reach: Array, network: Array, index: int) -> int:
    """The longest trail that would use a new route. Exact, unless the route closes a loop."""
    route = board.routes[index]
    if network[route.a] == network[route.b]:
        return int(max(reach[route.a], reach[route.b]) + route.length)
    return int(reach[route.a] + route.length + reach[route.b])
