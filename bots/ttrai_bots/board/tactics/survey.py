"""Bring a player's `Outlook` up to date. It reads their own tickets, and of rivals only what is public."""

import math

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
from ttrai_bots.board.simulator.trails import add_route, load_routes, measure_reach
from ttrai_bots.board.tactics.distances import (
    UNREACHABLE,
    Table,
    copy_table,
    distance,
    distance_through,
    distance_without,
    make_free,
    update_table,
)
from ttrai_bots.board.tactics.outlook import (
    LIKELY_TICKETS,
    STATION_IDEAS,
    Mind,
    Note,
    Outlook,
    Reading,
    trail_through,
    update_standing,
)
from ttrai_bots.board.tactics.payments import can_build
from ttrai_bots.board.tactics.plans import (
    BEST_VALUE_FIRST,
    DEAREST_FIRST,
    Plan,
    draft_tickets,
    is_intact,
    ticket_progress,
)
from ttrai_bots.board.tactics.scripts import plan_draft
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear, copy

NO_SLACK = 8
"""The slack of a route that is no use to any ticket."""
NEAR_TRAINS = 3
LONG_ROUTE = 5
WORTH_BLOCKING = 2.5
"""Ticket points at stake for the rival, weighted by their chance."""
WORTH_EXTENDING = 3
# How a ticket's odds grow with each train of it that a rival has built, and shrink with each still to build.
ODDS_PER_TRAIN_BUILT = 0.35
ODDS_PER_TRAIN_LEFT = -0.08


@kernel
def best_plan(board: Board, game: Game, mind: Mind, seat: int, measure: int, plan: Plan) -> None:
    """Plan the draft's tickets in two orders, and keep the better."""
    plan_draft(board, game, seat, measure, BEST_VALUE_FIRST, mind.atlas, plan)
    if plan.open_count > 1 or (plan.open_count > 0 and plan.given_up_points > 0):
        other = mind.trial
        plan_draft(board, game, seat, measure, DEAREST_FIRST, mind.atlas, other)
        same_tickets = other.given_up_points == plan.given_up_points
        if other.given_up_points < plan.given_up_points or (same_tickets and other.cost < plan.cost):
            copy(plan, other)


@kernel
def _trace_plan(board: Board, game: Game, mind: Mind, seat: int) -> None:
    """Work out the trails and distances as they would be with the main plan built."""
    outlook, table = mind.outlooks[seat], mind.atlas.draft.table
    plan, network = outlook.plans[BY_EFFORT], outlook.planned_network
    load_routes(board, mind.trails, game.players[seat])
    copy_table(board, table, mind.atlas.tables[seat, BY_TRAINS])
    copy(network, game.players[seat].network)
    for place in range(plan.route_count):
        route = board.routes[plan.routes[place]]
        add_route(board, mind.trails, plan.routes[place])
        make_free(board, table, plan.routes[place])
        kept, absorbed = network[route.a], network[route.b]
        for city in range(board.city_count):
            network[city] = kept if network[city] == absorbed else network[city]
    outlook.planned_longest = measure_reach(board, mind.trails, outlook.planned_reach)
    home = 0
    while outlook.planned_reach[home] < outlook.planned_longest:
        home += 1
    for city in range(board.city_count):
        outlook.gap[city] = distance(board, table, home, city) if outlook.planned_longest > 0 else 0


@kernel
def _weigh_prospects(board: Board, game: Game, mind: Mind, seat: int) -> None:
    """What a new ticket would be worth. The draft's table must be the one that `_trace_plan` left."""
    outlook, network = mind.outlooks[seat], game.players[seat].network
    prospects, spare_trains = outlook.prospects, game.players[seat].trains - outlook.plans[BY_EFFORT].trains
    clear(prospects)
    unseen = 0
    for index in range(board.ticket_count):
        unseen += not (game.ticket_seen_by[index] >> seat & 1 or board.tickets[index].long)
    share = 1 / max(unseen, 1)
    for index in range(board.ticket_count):
        ticket = board.tickets[index]
        if game.ticket_seen_by[index] >> seat & 1 or ticket.long:
            continue
        extra = distance(board, mind.atlas.draft.table, ticket.a, ticket.b)
        prospects.mean_points += share * ticket.points
        if network[ticket.a] == network[ticket.b]:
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
def _update_plans(board: Board, game: Game, mind: Mind, seat: int) -> None:
    outlook, player = mind.outlooks[seat], game.players[seat]
    lean, main = outlook.plans[BY_TRAINS], outlook.plans[BY_EFFORT]
    holdings = player.ticket_count + player.route_count + player.station_count
    unchanged = holdings == outlook.holdings_seen and player.station_count == 0
    if unchanged and is_intact(board, game, seat, lean) and is_intact(board, game, seat, main):
        return
    outlook.holdings_seen = holdings
    draft_tickets(mind.atlas.draft, player, 0)
    for measure in range(MEASURES):
        best_plan(board, game, mind, seat, measure, outlook.plans[measure])
    if main.given_up_points > lean.given_up_points:
        copy(main, lean)
    _trace_plan(board, game, mind, seat)
    _weigh_prospects(board, game, mind, seat)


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
def _read_rival(board: Board, game: Game, seat: int, rival: int, table: Table, reading: Reading) -> None:
    clear(reading)
    total = 1e-9
    for index in range(board.ticket_count):
        ticket = board.tickets[index]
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
                _remember_if_likely(reading, index, odds)
    reading.done_points /= total
    reading.open_points /= total
    reading.open_trains /= total
    for place in range(reading.count):
        reading.chances[place] /= total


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
def _find_station_ideas(board: Board, game: Game, mind: Mind, seat: int, open_count: int) -> None:
    ideas, table = mind.outlooks[seat].station_ideas, mind.atlas.tables[seat, BY_TRAINS]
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
        progress = ticket_progress(board, table, mind.open_tickets, open_count, index)
        if progress > most:
            ideas[0], ideas[1], most, second_most = index, ideas[0], progress, most
        elif progress > second_most:
            ideas[1], second_most = index, progress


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
def survey(board: Board, game: Game, mind: Mind, seat: int) -> None:
    outlook, player, tables = mind.outlooks[seat], game.players[seat], mind.atlas.tables
    holdings = player.ticket_count + player.route_count + player.station_count
    if outlook.holdings_seen == holdings and outlook.claims_seen == game.claim_count:
        return
    outlook.claims_seen = game.claim_count
    rival = outlook.rival = _main_rival(game, seat)
    for other in range(game.player_count):
        update_standing(board, game, mind, other)
    update_table(board, game, rival, BY_TRAINS, tables[rival, BY_TRAINS])
    _read_rival(board, game, seat, rival, tables[rival, BY_TRAINS], outlook.reading)
    _update_plans(board, game, mind, seat)
    _start_notes(board, game, mind, seat)
    open_count = list_open_tickets(board, game, mind, seat)
    for measure in range(MEASURES if open_count > 0 else 0):
        update_table(board, game, seat, measure, tables[seat, measure])
        _note_tickets(board, mind, seat, measure, open_count)
    _note_threats(board, outlook, tables[rival, BY_TRAINS])
    _sum_up_notes(board, outlook)
    _find_station_ideas(board, game, mind, seat, open_count)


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
