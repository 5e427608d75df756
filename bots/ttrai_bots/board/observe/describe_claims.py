"""List the claims worth the mover's thought, with their features.

There are hundreds of legal claims. Those that serve nothing are left out, a route is paid with as
few locomotives as can be, and a gray one in at most two colours. Cards stand in for others only where
nothing else would pay, and then in one way. A *glance* also leaves out the claims that the trained
network hardly ever picks: two in three of the list, and under 2% of its claims.
"""

from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai_bots.board.engine.actions import (
    DECLINE_TUNNEL,
    cards_paid,
    color_of,
    count_in,
    is_mixed,
    locomotives_of,
    target_of,
)
from ttrai_bots.board.engine.cards import can_draw_blind
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.stand_ins import count_groups
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, NONE, PLAIN_COLORS, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache, Note
from ttrai_bots.board.observe.choices import MAX_CLAIMS, Choices
from ttrai_bots.board.observe.describe_path_race import describe_path_race
from ttrai_bots.board.observe.describe_state import (
    SPREE_TRAINS,
    USUAL_LONGEST_ROUTE,
    count_long_routes,
    long_length,
    long_route_capacity,
    longest_affordable,
    longest_of_rivals,
    spend,
)
from ttrai_bots.board.observe.distances import BY_EFFORT, BY_TRAINS, MEASURES
from ttrai_bots.board.observe.exits import LARGE_GAIN
from ttrai_bots.board.observe.features import ClaimFeatures
from ttrai_bots.board.observe.goals import gain_from_route
from ttrai_bots.board.observe.notes import LONG_DETOUR, WORTH_BLOCKING, find_detours
from ttrai_bots.board.observe.payments import color_for, mixed_claim, pay_tunnel, plain_claim
from ttrai_bots.board.observe.plans import fewest_trains
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import clear, copy

LATE_TRAINS = 12
"""Once anyone has this few, short routes matter too."""
FILLERS = 3
"""How many routes that serve only for points are listed when nothing longer can be paid for."""
# What parting with a card costs, to rank the ways of paying for a gray route.
LOCOMOTIVE_COST, NEEDED_CARD_COST, LONG_ROUTE_CARD_COST, SET_CARD_COST = 2.5, 1.5, 0.5, 0.04
CLOSE_ALTERNATIVE = 0.75
# At a glance, a claim's appeal must be more than the locomotives that it takes.
LONG_ROUTE_APPEAL, OWN_NETWORK_APPEAL = 3, 2
SIZEABLE_ROUTE = 4


@kernel
def needed_cards_spent(
    board: Board, cache: FeatureCache, seat: int, measure: int, index: int, color: int, plain: int
) -> int:
    """How many of the cards paid for a route were set aside for other routes of a plan."""
    plan, cover = cache.summaries[seat].plans[measure], cache.covers[measure]
    free = cover.spare[color]
    if plain <= free:
        return 0
    for place in range(plan.route_count):
        same_route = plan.routes[place] == index or board.routes[plan.routes[place]].twin == index
        if same_route and cover.color[place] == color:
            free += cover.given[place]
    return int(max(0, plain - free))


@kernel
def _payment_cost(board: Board, game: Game, cache: FeatureCache, claim: int) -> float:
    seat, index, color = game.mover, target_of(claim), color_of(claim)
    held, plain = game.players[seat].hand.cards[color], board.routes[index].length - locomotives_of(claim)
    capacity = long_route_capacity(cache.summaries[seat], color)
    cost = LOCOMOTIVE_COST * locomotives_of(claim) + SET_CARD_COST * plain * (held - plain)
    cost += NEEDED_CARD_COST * needed_cards_spent(board, cache, seat, BY_EFFORT, index, color, plain)
    cost += LONG_ROUTE_CARD_COST * (min(held, capacity) - min(held - plain, capacity))
    return float(cost - board.routes[index].tunnel * min(held - plain, 2))


@kernel
def _gray_payments(
    board: Board, game: Game, cache: FeatureCache, index: int, most_locomotives: int
) -> tuple[int, int]:
    """The cheapest claim of a gray route and, if it is nearly as cheap, the next. NONE for neither."""
    hand = game.players[game.mover].hand.cards
    best, second, least, next_least = NONE, NONE, 1e9, 1e9
    for color in range(PLAIN_COLORS):
        claim = plain_claim(board, hand, index, color)
        if claim == NONE or locomotives_of(claim) > most_locomotives or claim in (best, second):
            continue
        cost = _payment_cost(board, game, cache, claim)
        if cost < least:
            best, second, least, next_least = claim, best, cost, least
        elif cost < next_least:
            second, next_least = claim, cost
    close = next_least - least <= CLOSE_ALTERNATIVE and board.routes[index].length > 1
    return best, second if close else NONE


@kernel
def _mixed_payment(board: Board, game: Game, cache: FeatureCache, index: int, most_groups: int) -> int:
    """The claim in which the cards that the plan can best spare stand in, or NONE."""
    hand, route = game.players[game.mover].hand.cards, board.routes[index]
    claim = mixed_claim(board, hand, cache.covers[BY_EFFORT].spare, index, color_for(board, hand, index))
    return (
        claim
        if claim != NONE and count_groups(route, cards_paid(claim, route.length)) <= most_groups
        else NONE
    )


@kernel
def _add_claim(choices: Choices, move: int) -> ClaimFeatures:
    about: ClaimFeatures = choices.claims[choices.claim_count]
    clear(about)
    choices.moves[choices.count] = move
    choices.count += 1
    choices.claim_count += 1
    return about


@kernel
def _longest_onward(board: Board, game: Game, city: int, index: int) -> int:
    for place in range(board.first_link[city], board.first_link[city + 1]):
        onward = board.links[place].route
        if onward != index and onward != board.routes[index].twin and is_open(game, game.mover, onward):
            return int(board.routes[onward].length)
    return 0


@kernel
def _points_completed(board: Board, game: Game, cache: FeatureCache, index: int) -> float:
    """Half of what the route would at once add to the tickets' score: the points of those it completes."""
    player, table = game.players[game.mover], cache.planner.tables[game.mover, BY_TRAINS]
    gain = 0
    for place in range(player.ticket_count):
        gain += gain_from_route(board, table, player.tickets[place], index)
    return gain / 2


@kernel
def _describe_purpose(
    board: Board, game: Game, cache: FeatureCache, note: Note, about: ClaimFeatures
) -> None:
    """What the route does for the tickets and the longest path."""
    seat, route = game.mover, board.routes[note.route]
    player, summary, standing = game.players[seat], cache.summaries[seat], cache.standings[seat]
    for measure in range(MEASURES):
        about.planned[measure], about.progress[measure] = note.planned[measure], note.progress[measure]
        about.slack[measure] = max(0, 4 - note.slack[measure])
        if not note.planned[measure]:
            about.overruns_plan[measure] = max(
                0, summary.plans[measure].trains + route.length - player.trains
            )
    if note.progress[BY_EFFORT] > 0 or board.has_choice_of_ends:
        about.points_completed = _points_completed(board, game, cache, note.route)
    about.detour, about.points_at_risk = min(note.detour, LONG_DETOUR), note.points_at_risk
    about.trail_gain = min(note.trail_gain, LARGE_GAIN)
    about.planned_trail_gain = min(note.planned_trail_gain, LARGE_GAIN)
    to_beat = longest_of_rivals(game, cache, seat)
    about.takes_longest = (
        standing.longest <= to_beat <= standing.longest + note.trail_gain and note.trail_gain > 0
    )
    about.own_ends = int(standing.reach[route.a] > 0) + int(standing.reach[route.b] > 0)
    about.closes_loop = player.network[route.a] == player.network[route.b]
    for city in (route.a, route.b):
        if summary.planned_reach[city] == 0:
            about.onward_length = max(about.onward_length, _longest_onward(board, game, city, note.route))
    about.gap_to_plan = min(summary.gap[route.a], summary.gap[route.b], 8)


@kernel
def _describe_contest(
    board: Board, game: Game, cache: FeatureCache, note: Note, about: ClaimFeatures
) -> None:
    """How much others want the route."""
    seat, route = game.mover, board.routes[note.route]
    about.twin_open = route.twin != NONE and game.doubles_open and is_open(game, seat, route.twin)
    about.threat, about.rival_detour = note.threat, min(note.rival_detour, LONG_DETOUR)
    about.rival_trail_gain = min(note.rival_trail_gain, LARGE_GAIN)
    for other in range(game.player_count):
        if other != seat and game.players[other].trains >= route.length:
            reach, known = cache.standings[other].reach, game.players[other].known
            about.rival_ends += int(reach[route.a] > 0) + int(reach[route.b] > 0)
            if route.color != GRAY:
                share = (known[route.color] + known[LOCOMOTIVE]) / route.length
                about.rival_known_share = max(about.rival_known_share, min(share, 1.0))


@kernel
def _describe_aftermath(
    board: Board, game: Game, cache: FeatureCache, choices: Choices, index: int, about: ClaimFeatures
) -> None:
    """What is left to play with. It uses up `choices.cards.left`, the hand after paying."""
    summary, route = cache.summaries[game.mover], board.routes[index]
    trains, plan = game.players[game.mover].trains - route.length, summary.plans[BY_EFFORT]
    if game.turns_left == 0:
        length, _ = longest_affordable(board, summary, choices.cards.left, trains)
        about.next_claim_points = board.route_points[length]
        about.starts_final_round = trains <= FINAL_ROUND_TRAINS
        about.leaves_one_claim_to_end = 0 < trains - FINAL_ROUND_TRAINS <= USUAL_LONGEST_ROUTE
        about.next_claim_ends = 0 < trains - FINAL_ROUND_TRAINS <= length
        long, to_place = long_length(summary), max(0, trains - FINAL_ROUND_TRAINS)
        about.saves_a_claim = -(-to_place // long) < -(-(to_place + route.length) // long)
        about.trains_left_over = trains % long
        if fewest_trains(game) <= SPREE_TRAINS:
            before, after = choices.position.seat.player.whole_hand, choices.cards.spree
            spend(board, summary, choices.cards.left, trains, after)
            about.spree_points_change = route.points + after.points - before.points
            about.spree_claims_change = 1 + after.claims - before.claims
            about.ends_without_drawing = after.trains >= to_place
    if game.turns_left > 0 or trains <= FINAL_ROUND_TRAINS:
        about.ticket_points_left_open = plan.open_points - about.points_completed
        gain = route.points + 2 * about.points_completed + about.next_claim_points
        about.lead_after = choices.position.seat.race.lead_if_ended_now + gain


@kernel
def _describe_stand_ins(
    board: Board, cache: FeatureCache, seat: int, claim: int, left: Array, about: ClaimFeatures
) -> None:
    """Describe a mixed payment, and take it out of the cards `left`."""
    index, route = target_of(claim), board.routes[target_of(claim)]
    paid = cards_paid(claim, route.length)
    groups = count_groups(route, paid)
    about.locomotives = groups + max(0, count_in(paid, LOCOMOTIVE) - route.ferry_locomotives)
    about.extra_cards = groups * (route.stand_in - 1)
    for color in range(CARD_KINDS):
        count = count_in(paid, color)
        left[color] -= count
        for measure in range(MEASURES if color != LOCOMOTIVE else 0):
            about.needed_cards_spent[measure] += needed_cards_spent(
                board, cache, seat, measure, index, color, count
            )


@kernel
def _describe_claim(
    board: Board,
    game: Game,
    cache: FeatureCache,
    choices: Choices,
    note: Note,
    move: int,
    color: int,
    locomotives: int,
) -> None:
    """`locomotives` is how many are paid in all, counting any extra for a waiting tunnel."""
    seat, route, about = game.mover, board.routes[note.route], _add_claim(choices, move)
    summary, left = cache.summaries[seat], choices.cards.left
    plain = route.length + game.tunnel.extra - locomotives
    copy(left, game.players[seat].hand.cards)
    if is_mixed(move):
        _describe_stand_ins(board, cache, seat, move, left, about)
    else:
        left[color] -= plain
        left[LOCOMOTIVE] -= locomotives
        about.locomotives = locomotives - route.ferry_locomotives
        for measure in range(MEASURES):
            about.needed_cards_spent[measure] = needed_cards_spent(
                board, cache, seat, measure, note.route, color, plain
            )
    about.length, about.points, about.gray = route.length, route.points, route.color == GRAY
    about.is_longest_open = route.length >= long_length(summary)
    about.locomotives_left = left[LOCOMOTIVE]
    about.color_left, about.tunnel_extra = left[color], game.tunnel.extra
    about.same_color_long_routes = min(count_long_routes(summary, color), 3)
    about.others_as_long = min(
        summary.aims[color, route.length].count + summary.aims[GRAY, route.length].count, 4
    )
    if route.tunnel and game.tunnel.extra == 0:
        about.tunnel, about.tunnel_reserve = (
            1,
            min(left[LOCOMOTIVE] * route.wild + left[color] * (plain > 0), 3),
        )
    if not note.detours_known:
        find_detours(board, game, cache, seat, note)
    _describe_purpose(board, game, cache, note, about)
    _describe_contest(board, game, cache, note, about)
    if choices.position.seat.extension.racing:
        describe_path_race(board, game, cache, choices.cards, note, about)
    _describe_aftermath(board, game, cache, choices, note.route, about)


@kernel
def _appeal(board: Board, game: Game, cache: FeatureCache, note: Note) -> int:
    summary, route = cache.summaries[game.mover], board.routes[note.route]
    own, theirs = cache.standings[game.mover].reach, cache.standings[summary.rival].reach
    for_tickets = note.planned[BY_EFFORT] or (note.slack[BY_EFFORT] <= 1 and route.length >= SIZEABLE_ROUTE)
    wanted = note.threat >= WORTH_BLOCKING or note.rival_trail_gain > route.length
    appeal = int(for_tickets) + int(wanted and theirs[route.a] + theirs[route.b] > 0)
    appeal += LONG_ROUTE_APPEAL * (route.length >= long_length(summary))
    return int(appeal + OWN_NETWORK_APPEAL * (own[route.a] + own[route.b] > 0))


@kernel
def list_claims(board: Board, game: Game, cache: FeatureCache, choices: Choices, glance: bool) -> None:
    player, summary = game.players[game.mover], cache.summaries[game.mover]
    hand = player.hand.cards
    affordable, _ = longest_affordable(board, summary, hand, player.trains)
    late = not can_draw_blind(game) or fewest_trains(game) <= LATE_TRAINS
    fillers, filler_length = 0, 0
    for at in range(summary.note_count):
        note = cache.notes[game.mover, at]
        route = board.routes[note.route]
        if (route.length > affordable and route.stand_in == 0) or choices.claim_count > MAX_CLAIMS - 2:
            continue
        if route.length != filler_length:
            fillers, filler_length = 0, route.length
        extends = choices.cards.extension.order[note.route] > 0
        serves = (
            note.always_considered
            or extends
            or (late and (note.trail_gain > 0 or note.rival_trail_gain >= 3))
        )
        ends_game = player.trains - route.length <= FINAL_ROUND_TRAINS
        fills = late and fillers < FILLERS and (route.length >= affordable - 1 or ends_game)
        if not (serves or fills):
            continue
        most_locomotives = route.length
        if glance and not late:
            most_locomotives = route.ferry_locomotives + _appeal(board, game, cache, note) + extends - 1
            if most_locomotives < route.ferry_locomotives:
                continue
        claim, alternative = NONE, NONE
        if route.color == GRAY:
            claim, alternative = _gray_payments(board, game, cache, note.route, most_locomotives)
        else:
            claim = plain_claim(board, hand, note.route, route.color)
        if claim == NONE and route.stand_in > 0:
            most_groups = (
                route.length if late or not glance else 1 + most_locomotives - route.ferry_locomotives
            )
            claim = _mixed_payment(board, game, cache, note.route, most_groups)
        fillers += claim != NONE and not serves
        for move in (claim, alternative if serves else NONE):
            if move != NONE and (locomotives_of(move) <= most_locomotives or is_mixed(move)):
                _describe_claim(board, game, cache, choices, note, move, color_of(move), locomotives_of(move))


@kernel
def list_tunnel_answers(board: Board, game: Game, cache: FeatureCache, choices: Choices) -> None:
    summary, claim, payment = cache.summaries[game.mover], game.tunnel.claim, pay_tunnel(board, game)
    _add_claim(choices, DECLINE_TUNNEL).decline = 1
    for at in range(summary.note_count if payment != DECLINE_TUNNEL else 0):
        note = cache.notes[game.mover, at]
        if note.route == target_of(claim):
            locomotives = locomotives_of(claim) + locomotives_of(payment)
            _describe_claim(board, game, cache, choices, note, payment, color_of(claim), locomotives)
