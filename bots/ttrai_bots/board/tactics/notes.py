"""What each open route means to a player: for their tickets, their longest path and their main rival."""

from ttrai.board.map import MAX_ROUTE_LENGTH
from ttrai_bots.board.simulator.state import (
    BY_EFFORT,
    BY_TRAINS,
    GRAY,
    MEASURES,
    NONE,
    PLAIN_COLORS,
    Board,
    Game,
)
from ttrai_bots.board.tactics.distances import (
    UNREACHABLE,
    Table,
    distance,
    distance_through,
    distance_without,
    update_table,
)
from ttrai_bots.board.tactics.outlook import (
    Mind,
    Note,
    Outlook,
    trail_through,
)
from ttrai_bots.board.tactics.payments import can_build
from ttrai_bots.compiled.kernel import kernel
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
def list_open_tickets(board: Board, game: Game, mind: Mind, seat: int) -> int:
    """Put the seat's unfinished tickets in `mind.open_tickets`, and return their number."""
    player, count = game.players[seat], 0
    for place in range(player.ticket_count):
        ticket = board.tickets[player.tickets[place]]
        if player.network[ticket.a] != player.network[ticket.b]:
            mind.open_tickets[count] = player.tickets[place]
            count += 1
    return count


@kernel
def _note_tickets(board: Board, mind: Mind, seat: int, measure: int, open_count: int) -> None:
    outlook, table = mind.outlooks[seat], mind.atlas.tables[seat, measure]
    for place in range(open_count):
        ticket = board.tickets[mind.open_tickets[place]]
        now = distance(board, table, ticket.a, ticket.b)
        points_per_step = ticket.points / now
        for at in range(outlook.note_count):
            note = outlook.notes[at]
            saved = now - distance_through(board, table, ticket.a, ticket.b, note.route)
            if saved > 0:
                note.progress[measure] += points_per_step * saved
                note.slack[measure] = min(note.slack[measure], board.routes[note.route].cost[measure] - saved)


@kernel
def _note_threats(board: Board, outlook: Outlook, table: Table) -> None:
    reading = outlook.reading
    for place in range(reading.count):
        ticket = board.tickets[reading.tickets[place]]
        now = distance(board, table, ticket.a, ticket.b)
        stake = reading.chances[place] * ticket.points
        for at in range(outlook.note_count):
            note = outlook.notes[at]
            through = distance_through(board, table, ticket.a, ticket.b, note.route)
            if through < now and through + board.routes[note.route].length <= now + 1:
                note.threat += stake


@kernel
def _start_notes(board: Board, game: Game, mind: Mind, seat: int) -> None:
    """List the open routes, with what the plans and the trails say of each."""
    outlook, planned = mind.outlooks[seat], mind.planned
    own, theirs = mind.standings[seat], mind.standings[outlook.rival]
    clear(planned)
    for measure in range(MEASURES):
        for place in range(outlook.plans[measure].route_count):
            index = outlook.plans[measure].routes[place]
            planned[measure, index] = True
            if board.routes[index].twin != NONE:
                planned[measure, board.routes[index].twin] = True
    count = 0
    for place in range(board.route_count):
        index = board.longest_first[place]
        if not can_build(board, game, seat, index):
            continue
        note = outlook.notes[count]
        count += 1
        clear(note)
        note.route = index
        for measure in range(MEASURES):
            note.planned[measure], note.slack[measure] = planned[measure, index], NO_SLACK
        note.trail_gain = max(
            0, trail_through(board, own.reach, game.players[seat].network, index) - own.longest
        )
        rival_trail = trail_through(board, theirs.reach, game.players[outlook.rival].network, index)
        note.rival_trail_gain = max(0, rival_trail - theirs.longest)
        if not planned[BY_EFFORT, index]:
            trail = trail_through(board, outlook.planned_reach, outlook.planned_network, index)
            note.planned_trail_gain = max(0, trail - outlook.planned_longest)
    outlook.note_count = count


@kernel
def _sum_up_notes(board: Board, outlook: Outlook) -> None:
    """Mark the routes that serve something, and gather the notes by colour and length."""
    clear(outlook.aims)
    outlook.longest_open = board.routes[outlook.notes[0].route].length if outlook.note_count > 0 else 0
    outlook.best_trail_gain = outlook.rival_best_trail_gain = 0
    for at in range(outlook.note_count):
        note = outlook.notes[at]
        route = board.routes[note.route]
        for_tickets = note.planned[BY_TRAINS] or note.planned[BY_EFFORT] or note.slack[BY_EFFORT] <= 1
        note.always_considered = (
            for_tickets
            or note.slack[BY_TRAINS] <= 0
            or route.length >= min(LONG_ROUTE, outlook.longest_open - 1)
            or max(note.trail_gain, note.planned_trail_gain) >= WORTH_EXTENDING
            or note.threat >= WORTH_BLOCKING
            or note.rival_trail_gain > route.length
        )
        aim = outlook.aims[route.color, route.length]
        aim.count = min(aim.count + 1, UNREACHABLE)
        aim.trail_gain = max(aim.trail_gain, note.planned_trail_gain, route.length * note.planned[BY_EFFORT])
        if note.slack[BY_EFFORT] <= 1 or note.slack[BY_TRAINS] <= 1:
            aim.progress = max(aim.progress, min(int(note.progress[BY_EFFORT] + 1), UNREACHABLE))
        aim.threat = max(aim.threat, int(note.threat))
        outlook.best_trail_gain = max(outlook.best_trail_gain, note.trail_gain)
        outlook.rival_best_trail_gain = max(outlook.rival_best_trail_gain, note.rival_trail_gain)
    for color in range(PLAIN_COLORS):
        longest = 0
        for length in range(MAX_ROUTE_LENGTH + 1):
            if outlook.aims[color, length].count + outlook.aims[GRAY, length].count > 0:
                longest = length
            outlook.longest_within[color, length] = longest


@kernel
def _detour(board: Board, game: Game, mind: Mind, seat: int, a: int, b: int, index: int) -> int:
    """How many more trains the seat would need from a to b without this route."""
    table = mind.atlas.tables[seat, BY_TRAINS]
    now = distance(board, table, a, b)
    if distance_through(board, table, a, b, index) + board.routes[index].length > now:
        return 0
    return distance_without(board, game, seat, table, mind.frontier, a, b, index) - now


@kernel
def find_detours(board: Board, game: Game, mind: Mind, seat: int, note: Note) -> None:
    """Fill in what losing the note's route would cost the seat, and what it would cost the main rival."""
    note.detours_known = True
    outlook, route = mind.outlooks[seat], board.routes[note.route]
    if note.slack[BY_TRAINS] <= 0:
        spare_trains = game.players[seat].trains - outlook.plans[BY_TRAINS].trains
        for place in range(list_open_tickets(board, game, mind, seat)):
            ticket = board.tickets[mind.open_tickets[place]]
            detour = _detour(board, game, mind, seat, ticket.a, ticket.b, note.route)
            note.detour = max(note.detour, detour)
            note.points_at_risk += ticket.points * (detour > spare_trains)
    rival, reading = outlook.rival, outlook.reading
    limit = game.players[rival].trains + 1
    if note.rival_trail_gain > route.length:
        note.rival_detour = min(_detour(board, game, mind, rival, route.a, route.b, note.route), limit)
    elif note.threat >= WORTH_BLOCKING:
        for place in range(reading.count):
            ticket = board.tickets[reading.tickets[place]]
            detour = _detour(board, game, mind, rival, ticket.a, ticket.b, note.route)
            note.rival_detour += reading.chances[place] * min(detour, limit)


@kernel
def _weigh_risks(board: Board, game: Game, mind: Mind, seat: int) -> None:
    outlook = mind.outlooks[seat]
    outlook.worst_detour = outlook.most_points_at_risk = outlook.exposed_routes = 0
    for at in range(outlook.note_count):
        note = outlook.notes[at]
        if not note.planned[BY_TRAINS] or note.slack[BY_TRAINS] > 0:
            continue
        find_detours(board, game, mind, seat, note)
        route, detour = board.routes[note.route], min(note.detour, LONG_DETOUR)
        aim = outlook.aims[route.color, route.length]
        aim.detour = max(aim.detour, detour)
        outlook.worst_detour = max(outlook.worst_detour, detour)
        outlook.most_points_at_risk = max(outlook.most_points_at_risk, note.points_at_risk)
        touched = False
        for other in range(game.player_count):
            reach = mind.standings[other].reach
            touched |= other != seat and reach[route.a] + reach[route.b] > 0
        outlook.exposed_routes += touched and detour > 0


@kernel
def take_notes(board: Board, game: Game, mind: Mind, seat: int, open_count: int) -> None:
    """The plans, the standings, the reading of the main rival and `mind.open_tickets` must be up to date."""
    outlook, tables = mind.outlooks[seat], mind.atlas.tables
    _start_notes(board, game, mind, seat)
    for measure in range(MEASURES if open_count > 0 else 0):
        update_table(board, game, seat, measure, tables[seat, measure])
        _note_tickets(board, mind, seat, measure, open_count)
    _note_threats(board, outlook, tables[outlook.rival, BY_TRAINS])
    _sum_up_notes(board, outlook)
    _weigh_risks(board, game, mind, seat)
