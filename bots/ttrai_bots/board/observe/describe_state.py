"""Fill in `StateFeatures`: the position as one seat sees it."""

import numpy as np

from ttrai.board.map import MAX_ROUTE_LENGTH
from ttrai.board.rules import FINAL_ROUND_TRAINS, FULL_DECK
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, PLAIN_COLORS, Board, Game, Player
from ttrai_bots.board.observe.cache import FeatureCache, SeatSummary
from ttrai_bots.board.observe.distances import BY_EFFORT, MEASURES
from ttrai_bots.board.observe.extension import Extension, plan_extension
from ttrai_bots.board.observe.features import (
    PlanFeatures,
    PlayerFeatures,
    RivalFeatures,
    Spree,
    StateFeatures,
    TableFeatures,
)
from ttrai_bots.board.observe.payments import Cover, cover_plan
from ttrai_bots.board.observe.plans import GreedyPlan
from ttrai_bots.board.observe.survey import survey
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

USUAL_LONGEST_ROUTE = 6
SPREE_TRAINS = 27
"""Once anyone has this few, each move is also judged by what the hand could then buy."""
FULL_POOL = sum(FULL_DECK)
AMPLE_POOL = 80
"""An endless deck counts as so many cards to draw: as a game with no shortage usually has."""
CLOSE_RACE = 12
"""A lead in the longest path beyond this is as good as any larger one."""


class CardScratch(Struct):
    """Room for reckoning with cards."""

    unseen_share: Array = array(np.float32, CARD_KINDS)
    rivals_known: Array = array(np.int16, CARD_KINDS)
    left: Array = array(np.int16, CARD_KINDS)
    spree: Spree = scalar(Spree)
    extension: Extension = scalar(Extension)


@kernel
def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


@kernel
def long_length(summary: SeatSummary) -> int:
    """What counts as a long route now. A map's odd giant route does not set the standard."""
    return max(1, min(summary.longest_open, USUAL_LONGEST_ROUTE))


@kernel
def count_long_routes(summary: SeatSummary, color: int) -> int:
    count = 0
    for length in range(long_length(summary), summary.longest_open + 1):
        count += summary.aims[color, length].count
    return count


@kernel
def long_route_capacity(summary: SeatSummary, color: int) -> int:
    """How many cards the long and nearly long routes of one colour could take."""
    length = long_length(summary)
    return int(
        count_long_routes(summary, color) * length + summary.aims[color, length - 1].count * (length - 1)
    )


@kernel
def longest_payable(
    board: Board, summary: SeatSummary, color: int, cards: int, locomotives: int, limit: int
) -> int:
    """The length of the longest open route, up to a limit, for so many cards of a colour and locomotives."""
    length: int = summary.longest_wild[color, min(cards + locomotives, limit)]
    if board.colors_only_share > 0:
        length = max(length, summary.longest_within[color, min(cards, limit)])
    return length


@kernel
def longest_affordable(board: Board, summary: SeatSummary, cards: Array, trains: int) -> tuple[int, int]:
    """The length of the longest open route that the cards pay for, and the colour that does it best."""
    best, best_color, limit = -1, 0, max(0, min(trains, MAX_ROUTE_LENGTH))
    for color in range(PLAIN_COLORS):
        length = longest_payable(board, summary, color, cards[color], cards[LOCOMOTIVE], limit)
        merit = (MAX_ROUTE_LENGTH + 1) * length + min(cards[color], length)
        if merit > best:
            best, best_color = merit, color
    return best // (MAX_ROUTE_LENGTH + 1), best_color


@kernel
def spend(board: Board, summary: SeatSummary, cards: Array, trains: int, spree: Spree) -> None:
    """Use up `cards` on the longest routes, as if every length could be had as often as wanted."""
    points = spent = claims = 0
    clear(spree)
    while claims == 0 or trains - spent > FINAL_ROUND_TRAINS:
        length, color = longest_affordable(board, summary, cards, trains - spent)
        # Past the first three claims, scraps are not worth a turn unless they end the game.
        if length == 0 or (claims >= 3 and length <= 2 and trains - spent - length > FINAL_ROUND_TRAINS):
            break
        plain = min(cards[color], length)
        cards[color] -= plain
        cards[LOCOMOTIVE] -= length - plain
        points += board.route_points[length]
        spent += length
        claims += 1
        spree.first_points = points if claims <= 1 else spree.first_points
        spree.two_points = points if claims <= 2 else spree.two_points
        spree.three_points = points if claims <= 3 else spree.three_points
    spree.points, spree.trains, spree.claims = points, spent, claims


@kernel
def _count_cards(board: Board, game: Game, seat: int, count: CardScratch) -> None:
    unseen = 0
    for color in range(CARD_KINDS):
        known = 0
        for other in range(game.player_count):
            known += game.players[other].known[color] if other != seat else 0
        count.rivals_known[color] = known
        seen = game.players[seat].hand.cards[color] + game.row.cards[color] + game.discards.cards[color]
        left = board.deck.cards[color] if board.endless else max(0, board.deck.cards[color] - seen - known)
        left = game.discards.cards[color] if game.deck.size == 0 else left
        count.unseen_share[color] = left
        unseen += left
    for color in range(CARD_KINDS):
        count.unseen_share[color] /= max(unseen, 1)


@kernel
def _describe_table(board: Board, game: Game, summary: SeatSummary, seat: int, table: TableFeatures) -> None:
    pool = AMPLE_POOL if board.endless else min(game.deck.size + game.discards.size, FULL_POOL)
    table.extra_players = game.player_count - 2
    table.doubles_open = game.doubles_open
    table.free_locomotives = not board.face_up_locomotive_ends_turn
    table.longest_path_bonus = min(board.longest_path_bonus, 20)
    table.globetrotter_bonus = min(board.globetrotter_bonus, 20)
    table.stations_left = board.stations - game.players[seat].station_count
    table.endless_deck = board.endless
    table.colors_only_share, table.stand_in_share = board.colors_only_share, board.stand_in_share
    table.pool_size = pool
    table.pool_nearly_empty = max(0, 10 - pool)
    table.second_card = game.cards_drawn
    table.opening = game.opening
    table.seat = seat / (game.player_count - 1) if game.claim_count == 0 else 0.5
    table.final_round = game.turns_left > 0
    table.choosing_tickets = game.players[seat].offer_size > 0
    table.row_locomotives = game.row.cards[LOCOMOTIVE]
    table.longest_open = summary.longest_open
    longest = next_longest = 0
    for color in range(GRAY + 1):
        longest += count_long_routes(summary, color)
        next_longest += summary.aims[color, long_length(summary) - 1].count
    table.longest_routes_open, table.next_longest_open = min(longest, 12), min(next_longest, 12)
    table.longest_gray_open = min(count_long_routes(summary, GRAY), 3)


@kernel
def fewest_turns_to_end(trains: int, cards: int, longest_open: int) -> float:
    """The fewest turns in which a player could start the final round, if every card were of use."""
    to_place = max(0, trains - FINAL_ROUND_TRAINS)
    return float(-(-to_place // max(longest_open, 1)) + max(0, to_place - cards) / 2)


@kernel
def _describe_hand(summary: SeatSummary, player: Player, own: PlayerFeatures) -> None:
    largest = second = third = fitting = known = 0
    for color in range(PLAIN_COLORS):
        held = player.hand.cards[color]
        third = max(third, min(second, held))
        second = max(second, min(largest, held))
        largest = max(largest, held)
        fitting += min(held, long_route_capacity(summary, color))
        known += player.known[color]
    own.largest_set, own.second_set, own.third_set = largest, second, third
    own.long_route_cards, own.known_cards = fitting, known
    own.hand_size, own.locomotives = player.hand.size, player.hand.cards[LOCOMOTIVE]
    own.cards_beyond_trains = clamp(player.hand.size - player.trains, 10)


@kernel
def _describe_own(
    board: Board, game: Game, cache: FeatureCache, seat: int, count: CardScratch, own: PlayerFeatures
) -> None:
    player, summary = game.players[seat], cache.summaries[seat]
    plan, spree = summary.plans[BY_EFFORT], own.whole_hand
    _describe_hand(summary, player, own)
    own.trains = min(player.trains, 60)
    own.trains_under_16, own.trains_under_8 = max(0, 17 - player.trains), max(0, 9 - player.trains)
    own.tickets, own.done_tickets, own.open_tickets = player.ticket_count, plan.done_count, plan.open_count
    own.done_points, own.open_points = plan.done_points, plan.open_points
    own.longest, own.planned_longest = cache.standings[seat].longest, summary.planned_longest
    own.best_trail_gain, own.networks = summary.best_trail_gain, cache.standings[seat].networks
    own.worst_detour, own.most_points_at_risk = summary.worst_detour, summary.most_points_at_risk
    own.exposed_routes = summary.exposed_routes
    copy(count.left, player.hand.cards)
    spend(board, summary, count.left, player.trains, spree)
    to_place = max(0.0, player.trains - spree.trains - FINAL_ROUND_TRAINS)
    own.can_end_without_drawing = to_place == 0
    own.can_end_now = to_place == 0 and spree.claims <= 1
    usable_leftovers = min(to_place, player.hand.size - spree.trains) / 2
    own.turns_to_end = spree.claims + to_place / long_length(summary) + (to_place - usable_leftovers) / 2


@kernel
def _describe_rivals(game: Game, cache: FeatureCache, seat: int, rival: RivalFeatures) -> None:
    summary = cache.summaries[seat]
    player, standing = game.players[summary.rival], cache.standings[summary.rival]
    rival.trains, rival.hand_size = min(player.trains, 60), player.hand.size
    rival.cards_beyond_trains = clamp(player.hand.size - player.trains, 10)
    known = largest = 0
    for color in range(PLAIN_COLORS):
        known += player.known[color]
        largest = max(largest, player.known[color])
    rival.known_cards, rival.largest_known_set = known, largest
    rival.known_locomotives = player.known[LOCOMOTIVE]
    rival.tickets, rival.routes, rival.networks = player.ticket_count, player.route_count, standing.networks
    rival.longest, rival.best_trail_gain = standing.longest, summary.rival_best_trail_gain
    rival.likely_done_points = summary.reading.done_points
    rival.likely_open_points = summary.reading.open_points
    rival.likely_open_trains = summary.reading.open_trains
    fewest, all_trains, soonest = player.trains, 0, 40.0
    for other in range(game.player_count):
        if other != seat:
            trains, cards = game.players[other].trains, game.players[other].hand.size
            fewest = min(fewest, trains)
            all_trains += min(trains, 60)
            soonest = min(soonest, fewest_turns_to_end(trains, cards, USUAL_LONGEST_ROUTE))
    rival.fewest_trains_under_16 = max(0, 17 - fewest)
    rival.fewest_trains_under_8 = max(0, 9 - fewest)
    rival.turns_to_end, rival.turns_to_end_under_5 = soonest, max(0.0, 5 - soonest)
    rival.could_end_next_turn = soonest <= 1
    rival.mean_trains = all_trains / (game.player_count - 1)


@kernel
def turns_for(plan: GreedyPlan, cover: Cover) -> float:
    return plan.route_count + max(0, cover.shortfall) / 2


@kernel
def most_missing(cover: Cover) -> int:
    most = 0
    for color in range(CARD_KINDS):
        most = max(most, cover.missing[color])
    return most


@kernel
def _describe_plan(
    game: Game, seat: int, plan: GreedyPlan, cover: Cover, count: CardScratch, about: PlanFeatures
) -> None:
    about.routes, about.trains, about.route_points = plan.route_count, plan.trains, plan.route_points
    about.given_up_points = plan.given_up_points
    about.spare_trains = min(game.players[seat].trains - plan.trains, 45)
    about.few_spare_trains = max(0.0, 6 - about.spare_trains)
    about.shortfall, about.ready_routes = cover.shortfall, cover.ready
    about.colors_only_missing = cover.colors_only
    about.most_missing_of_a_color = most_missing(cover)
    about.turns = turns_for(plan, cover)
    about.colors_missing = about.helpful_in_row = about.helpful_unseen_share = 0
    for color in range(PLAIN_COLORS):
        about.colors_missing += cover.missing[color] > 0
        about.helpful_in_row += min(cover.missing[color], game.row.cards[color])
        about.helpful_unseen_share += count.unseen_share[color] * (cover.missing[color] > 0)


@kernel
def points_if_ended(board: Board, player: Player, plan: GreedyPlan) -> int:
    stations = (board.stations - player.station_count) * board.unbuilt_station_points
    return player.points + plan.done_points - plan.open_points - plan.given_up_points + stations


@kernel
def points_as_planned(board: Board, player: Player, plan: GreedyPlan) -> int:
    """With the plan built, and two points for each train left over."""
    planned = 2 * plan.open_points + plan.route_points + 2 * (player.trains - plan.trains)
    return points_if_ended(board, player, plan) + planned


@kernel
def longest_of_rivals(game: Game, cache: FeatureCache, seat: int) -> int:
    longest = 0
    for other in range(game.player_count):
        longest = max(longest, cache.standings[other].longest if other != seat else 0)
    return longest


@kernel
def _describe_race(board: Board, game: Game, cache: FeatureCache, seat: int, state: StateFeatures) -> None:
    summary, race = cache.summaries[seat], state.race
    player, rival, plan = game.players[seat], game.players[summary.rival], summary.plans[BY_EFFORT]
    theirs = rival.points + (board.stations - rival.station_count) * board.unbuilt_station_points
    race.route_points_lead = player.points - rival.points
    race.lead_if_ended_now = points_if_ended(board, player, plan) - theirs
    race.lead_as_planned = points_as_planned(board, player, plan) - theirs - 2 * rival.trains
    lead = 0
    for other in range(game.player_count):
        lead += player.points - game.players[other].points
    race.lead_over_mean = lead / (game.player_count - 1)
    longest = longest_of_rivals(game, cache, seat)
    race.longest_lead = clamp(cache.standings[seat].longest - longest, CLOSE_RACE)
    race.holds_longest = clamp(race.longest_lead, 1)
    race.planned_longest_lead = clamp(summary.planned_longest - longest, 2 * CLOSE_RACE)
    race.turns_lead = clamp(state.rival.turns_to_end - state.player.turns_to_end, 8)
    race.tickets_lead = plan.done_count + plan.open_count - rival.ticket_count


@kernel
def turns_in_hand(game: Game, state: StateFeatures, turns_needed: float) -> float:
    """This turn and those that surely follow, less those needed."""
    return clamp((1 if game.turns_left > 0 else state.rival.turns_to_end + 1) - turns_needed, 8)


@kernel
def _describe_extension(
    board: Board, game: Game, cache: FeatureCache, seat: int, extension: Extension, state: StateFeatures
) -> None:
    summary, about = cache.summaries[seat], state.extension
    # A rival seldom ends the game as soon as they could.
    turns = state.plans[BY_EFFORT].turns_in_hand + (game.turns_left == 0)
    clear(about)
    if not plan_extension(board, game, cache, seat, turns, extension):
        return
    about.racing, about.routes, about.points = 1, extension.routes, extension.points
    about.gain = min(extension.longest - summary.planned_longest, 3 * CLOSE_RACE)
    about.paid_gain = min(extension.paid_longest - summary.planned_longest, 3 * CLOSE_RACE)
    about.shortfall, about.trains_left = extension.shortfall, min(extension.trains_left, 20)
    lead, trains = (
        extension.longest - longest_of_rivals(game, cache, seat),
        game.players[summary.rival].trains,
    )
    about.lead, about.lead_over_likely = clamp(lead, CLOSE_RACE), clamp(lead - trains / 2, CLOSE_RACE)
    about.lead_over_most = clamp(lead - trains, CLOSE_RACE)


@kernel
def describe_state(
    board: Board, game: Game, cache: FeatureCache, seat: int, count: CardScratch, state: StateFeatures
) -> None:
    """This also leaves `cache.covers` and `count` as the seat's, for describing its moves."""
    survey(board, game, cache, seat)
    summary = cache.summaries[seat]
    _count_cards(board, game, seat, count)
    _describe_table(board, game, summary, seat, state.table)
    state.table.unseen_locomotive_share = count.unseen_share[LOCOMOTIVE]
    _describe_own(board, game, cache, seat, count, state.player)
    _describe_rivals(game, cache, seat, state.rival)
    for measure in range(MEASURES):
        about = state.plans[measure]
        cover_plan(board, game, seat, summary.plans[measure], cache.covers[measure])
        _describe_plan(game, seat, summary.plans[measure], cache.covers[measure], count, about)
        about.turns_in_hand = turns_in_hand(game, state, about.turns)
    copy(count.left, cache.covers[BY_EFFORT].spare)
    count.left[LOCOMOTIVE] = max(0, -cache.covers[BY_EFFORT].shortfall)
    spend(
        board,
        summary,
        count.left,
        game.players[seat].trains - summary.plans[BY_EFFORT].trains,
        state.spare_cards,
    )
    copy(state.prospects, summary.prospects)
    copy(state.room, cache.standings[seat].room)
    copy(state.rival_room, cache.standings[summary.rival].room)
    _describe_race(board, game, cache, seat, state)
    _describe_extension(board, game, cache, seat, count.extension, state)
