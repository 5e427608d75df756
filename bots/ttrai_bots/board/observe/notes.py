"""What each open route means to a player: for their tickets, their longest path and their main rival."""

from ttrai.board.map import MAX_ROUTE_LENGTH
from ttrai_bots.board.engine.legal import can_build
from ttrai_bots.board.engine.state import GRAY, NONE, PLAIN_COLORS, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache, Note, SeatSummary, trail_through
from ttrai_bots.board.observe.distances import (
    BY_EFFORT,
    BY_TRAINS,
    MEASURES,
    UNREACHABLE,
    DistanceTable,
    distance,
    distance_through,
    distance_without,
    route_cost,
    update_table,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import clear

NO_SLACK = 8
"""The slack of a route that is no use to any ticket."""
LONG_ROUTE = 5
WORTH_BLOCKING = 2.5
"""Ticket points at stake for the rival, weighted by their chance."""
WORTH_EXTENDING = 3
LONG_DETOUR = 12
"""Any longer is as bad."""


@kernel
def _note_tickets(board: Board, cache: FeatureCache, seat: int, measure: int) -> None:
    summary, table = cache.summaries[seat], cache.planner.tables[seat, measure]
    for place in range(summary.goal_count):
        goal = cache.goals[seat, place]
        now = distance(board, table, goal.a, goal.b)
        points_per_step = goal.points / now
        for at in range(summary.note_count):
            note = cache.notes[seat, at]
            saved = now - distance_through(board, table, goal.a, goal.b, note.route)
            if saved > 0:
                note.progress[measure] += points_per_step * saved
                note.slack[measure] = min(
                    note.slack[measure], route_cost(board.routes[note.route], measure) - saved
                )


@kernel
def _note_threats(board: Board, summary: SeatSummary, notes: Array, table: DistanceTable) -> None:
    reading = summary.reading
    for place in range(reading.count):
        ticket = board.tickets[reading.tickets[place]]
        now = distance(board, table, ticket.a, ticket.b)
        stake = reading.chances[place] * ticket.points
        for at in range(summary.note_count):
            note = notes[at]
            through = distance_through(board, table, ticket.a, ticket.b, note.route)
            if through < now and through + board.routes[note.route].length <= now + 1:
                note.threat += stake


@kernel
def _start_notes(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """List the open routes, with what the plans and the trails say of each."""
    summary, planned = cache.summaries[seat], cache.planned
    own, theirs = cache.standings[seat], cache.standings[summary.rival]
    clear(planned)
    for measure in range(MEASURES):
        for place in range(summary.plans[measure].route_count):
            index = summary.plans[measure].routes[place]
            planned[measure, index] = True
            if board.routes[index].twin != NONE:
                planned[measure, board.routes[index].twin] = True
    count = 0
    for place in range(board.route_count):
        index = board.longest_first[place]
        if not can_build(board, game, seat, index):
            continue
        note = cache.notes[seat, count]
        count += 1
        clear(note)
        note.route = index
        for measure in range(MEASURES):
            note.planned[measure], note.slack[measure] = planned[measure, index], NO_SLACK
        note.trail_gain = max(
            0, trail_through(board, own.reach, game.players[seat].network, index) - own.longest
        )
        rival_trail = trail_through(board, theirs.reach, game.players[summary.rival].network, index)
        note.rival_trail_gain = max(0, rival_trail - theirs.longest)
        if not planned[BY_EFFORT, index]:
            trail = trail_through(board, summary.planned_reach, summary.planned_network, index)
            note.planned_trail_gain = max(0, trail - summary.planned_longest)
    summary.note_count = count


@kernel
def _sum_up_notes(board: Board, summary: SeatSummary, notes: Array) -> None:
    """Mark the routes that serve something, and gather the notes by colour and length."""
    clear(summary.aims)
    summary.longest_open = board.routes[notes[0].route].length if summary.note_count > 0 else 0
    summary.best_trail_gain = summary.rival_best_trail_gain = 0
    summary.next_trail_gain = summary.rival_next_trail_gain = 0
    for at in range(summary.note_count):
        note = notes[at]
        route = board.routes[note.route]
        for_tickets = note.planned[BY_TRAINS] or note.planned[BY_EFFORT] or note.slack[BY_EFFORT] <= 1
        note.always_considered = (
            for_tickets
            or note.slack[BY_TRAINS] <= 0
            or route.length >= min(LONG_ROUTE, summary.longest_open - 1)
            or max(note.trail_gain, note.planned_trail_gain) >= WORTH_EXTENDING
            or note.threat >= WORTH_BLOCKING
            or note.rival_trail_gain > route.length
        )
        aim = summary.aims[route.color, route.length]
        aim.count = min(aim.count + 1, UNREACHABLE)
        aim.wild |= route.wild
        aim.trail_gain = max(aim.trail_gain, note.planned_trail_gain, route.length * note.planned[BY_EFFORT])
        if note.slack[BY_EFFORT] <= 1 or note.slack[BY_TRAINS] <= 1:
            aim.progress = max(aim.progress, min(int(note.progress[BY_EFFORT] + 1), UNREACHABLE))
        aim.threat = max(aim.threat, int(note.threat))
        summary.next_trail_gain = max(summary.next_trail_gain, min(summary.best_trail_gain, note.trail_gain))
        lesser = min(summary.rival_best_trail_gain, note.rival_trail_gain)
        summary.rival_next_trail_gain = max(summary.rival_next_trail_gain, lesser)
        summary.best_trail_gain = max(summary.best_trail_gain, note.trail_gain)
        summary.rival_best_trail_gain = max(summary.rival_best_trail_gain, note.rival_trail_gain)
    for color in range(PLAIN_COLORS):
        longest = longest_wild = 0
        for length in range(MAX_ROUTE_LENGTH + 1):
            own, gray = summary.aims[color, length], summary.aims[GRAY, length]
            longest = length if own.count + gray.count > 0 else longest
            longest_wild = length if own.wild | gray.wild else longest_wild
            summary.longest_within[color, length], summary.longest_wild[color, length] = longest, longest_wild


@kernel
def _detour(board: Board, game: Game, cache: FeatureCache, seat: int, a: int, b: int, index: int) -> int:
    """How many more trains the seat would need from a to b without this route."""
    table = cache.planner.tables[seat, BY_TRAINS]
    now = distance(board, table, a, b)
    if distance_through(board, table, a, b, index) + board.routes[index].length > now:
        return 0
    return distance_without(board, game, seat, table, cache.frontier, a, b, index) - now


@kernel
def find_detours(board: Board, game: Game, cache: FeatureCache, seat: int, note: Note) -> None:
    """Fill in what losing the note's route would cost the seat, and what it would cost the main rival."""
    note.detours_known = True
    summary, route = cache.summaries[seat], board.routes[note.route]
    if note.slack[BY_TRAINS] <= 0:
        spare_trains = game.players[seat].trains - summary.plans[BY_TRAINS].trains
        for place in range(summary.goal_count):
            goal = cache.goals[seat, place]
            detour = _detour(board, game, cache, seat, goal.a, goal.b, note.route)
            note.detour = max(note.detour, detour)
            note.points_at_risk += goal.points * (detour > spare_trains)
    rival, reading = summary.rival, summary.reading
    limit = game.players[rival].trains + 1
    if note.rival_trail_gain > route.length:
        note.rival_detour = min(_detour(board, game, cache, rival, route.a, route.b, note.route), limit)
    elif note.threat >= WORTH_BLOCKING:
        for place in range(reading.count):
            ticket = board.tickets[reading.tickets[place]]
            detour = _detour(board, game, cache, rival, ticket.a, ticket.b, note.route)
            note.rival_detour += reading.chances[place] * min(detour, limit)


@kernel
def _weigh_risks(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    summary = cache.summaries[seat]
    summary.worst_detour = summary.most_points_at_risk = summary.exposed_routes = 0
    for at in range(summary.note_count):
        note = cache.notes[seat, at]
        if not note.planned[BY_TRAINS] or note.slack[BY_TRAINS] > 0:
            continue
        find_detours(board, game, cache, seat, note)
        route, detour = board.routes[note.route], min(note.detour, LONG_DETOUR)
        aim = summary.aims[route.color, route.length]
        aim.detour = max(aim.detour, detour)
        summary.worst_detour = max(summary.worst_detour, detour)
        summary.most_points_at_risk = max(summary.most_points_at_risk, note.points_at_risk)
        touched = False
        for other in range(game.player_count):
            reach = cache.standings[other].reach
            touched |= other != seat and reach[route.a] + reach[route.b] > 0
        summary.exposed_routes += touched and detour > 0


@kernel
def take_notes(board: Board, game: Game, cache: FeatureCache, seat: int) -> None:
    """The plans, the goals, the standings and the reading of the main rival must be up to date."""
    summary, tables = cache.summaries[seat], cache.planner.tables
    _start_notes(board, game, cache, seat)
    for measure in range(MEASURES if summary.goal_count > 0 else 0):
        update_table(board, game, seat, measure, tables[seat, measure])
        _note_tickets(board, cache, seat, measure)
    _note_threats(board, summary, cache.notes[seat], tables[summary.rival, BY_TRAINS])
    _sum_up_notes(board, summary, cache.notes[seat])
    _weigh_risks(board, game, cache, seat)
