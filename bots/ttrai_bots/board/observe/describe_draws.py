"""List the mover's draws, of cards and of tickets, with their features."""

from ttrai.board.map import MAX_ROUTE_LENGTH
from ttrai_bots.board.engine.actions import DRAW_BLIND, DRAW_TICKETS, TAKE_CARD, make_move
from ttrai_bots.board.engine.cards import can_draw_blind, can_take
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, Board, Game
from ttrai_bots.board.observe.cache import FeatureCache, SeatSummary
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.describe_state import (
    SPREE_TRAINS,
    count_long_routes,
    long_length,
    long_route_capacity,
    longest_payable,
    spend,
)
from ttrai_bots.board.observe.distances import BY_EFFORT, MEASURES
from ttrai_bots.board.observe.features import DrawFeatures
from ttrai_bots.board.observe.plans import fewest_trains
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.vector import clear, copy


@kernel
def _add_draw(choices: Choices, move: int) -> DrawFeatures:
    draw: DrawFeatures = choices.draws[choices.draw_count]
    clear(draw)
    choices.moves[choices.count] = move
    choices.count += 1
    choices.draw_count += 1
    return draw


@kernel
def _points_gain(
    board: Board, summary: SeatSummary, color: int, cards: int, locomotives: int, trains: int
) -> int:
    """How much more the best route of a colour is worth with one more card."""
    limit = max(0, min(trains, MAX_ROUTE_LENGTH))
    before = longest_payable(board, summary, color, cards, locomotives, limit)
    after = longest_payable(board, summary, color, cards + 1, locomotives, limit)
    return int(board.route_points[after] - board.route_points[before])


@kernel
def _describe_aims(summary: SeatSummary, color: int, held: int, draw: DrawFeatures) -> None:
    """The best of the routes that this card would pay off, bring within a card, or only bring nearer."""
    for length in range(held + 1, summary.longest_open + 1):
        own, gray = summary.aims[color, length], summary.aims[GRAY, length]
        progress, trail_gain = max(own.progress, gray.progress), min(max(own.trail_gain, gray.trail_gain), 12)
        if length <= held + 3:
            draw.urgency = max(draw.urgency, own.detour)
        if length == held + 1:
            draw.progress_unlocked, draw.trail_unlocked = progress, trail_gain
            draw.block_unlocked = max(own.threat, gray.threat)
        elif length == held + 2:
            draw.progress_nearly_unlocked, draw.trail_nearly_unlocked = progress, trail_gain
        else:
            draw.progress_further_off = max(draw.progress_further_off, own.progress)
            draw.trail_further_off = max(draw.trail_further_off, min(own.trail_gain, 12))
    for length in range(1, summary.longest_open + 1):
        draw.rival_wants = max(draw.rival_wants, summary.aims[color, length].threat)


@kernel
def _describe_color(board: Board, game: Game, cache: FeatureCache, color: int, draw: DrawFeatures) -> None:
    player, summary, cover = game.players[game.mover], cache.summaries[game.mover], cache.covers[BY_EFFORT]
    held, spare, length = player.hand.cards[color], cover.spare[color], long_length(summary)
    draw.first_of_color = held == 0
    draw.gray_missing, draw.spare = cover.missing[GRAY], spare
    draw.longest_routes_open = min(count_long_routes(summary, color), 3)
    draw.next_longest_open = min(summary.aims[color, length - 1].count, 3)
    draw.third_longest_open = min(summary.aims[color, max(length - 2, 0)].count, 3)
    draw.surplus = max(0, min(held + 1 - long_route_capacity(summary, color), 6))
    draw.points_gain = _points_gain(board, summary, color, held, player.hand.cards[LOCOMOTIVE], player.trains)
    spare_trains = max(0, min(player.trains - summary.plans[BY_EFFORT].trains, MAX_ROUTE_LENGTH))
    draw.spare_points_gain = _points_gain(board, summary, color, spare, 0, spare_trains)
    draw.spare_short_of_longest = max(0, summary.longest_within[color, spare_trains] - spare)
    _describe_aims(summary, color, held, draw)


@kernel
def _describe_spree(
    board: Board, game: Game, cache: FeatureCache, choices: Choices, color: int, draw: DrawFeatures
) -> None:
    player, before, after = (
        game.players[game.mover],
        choices.position.seat.player.whole_hand,
        choices.cards.spree,
    )
    copy(choices.cards.left, player.hand.cards)
    choices.cards.left[color] += 1
    spend(board, cache.summaries[game.mover], choices.cards.left, player.trains, after)
    draw.spree_points_gain = after.three_points - before.three_points
    draw.spree_trains_gain = after.trains - before.trains


@kernel
def list_draws(board: Board, game: Game, cache: FeatureCache, choices: Choices) -> None:
    hand = game.players[game.mover].hand.cards
    if can_draw_blind(game):
        _add_draw(choices, DRAW_BLIND).blind = 1
    if game.cards_drawn == 0 and game.ticket_deck_size > 0:
        _add_draw(choices, DRAW_TICKETS).tickets = 1
    for color in range(CARD_KINDS):
        if not can_take(board, game, color):
            continue
        draw = _add_draw(choices, make_move(TAKE_CARD, color, 0, 0))
        draw.held, draw.others_in_row = hand[color], game.row.cards[color] - 1
        draw.unseen_share = choices.cards.unseen_share[color]
        draw.rivals_known = choices.cards.rivals_known[color]
        for measure in range(MEASURES):
            cover = cache.covers[measure]
            draw.missing[measure], draw.needed[measure] = cover.missing[color], cover.missing[color] > 0
            draw.completes_route[measure] = cover.nearest[color] == 1
        extension = choices.cards.extension
        draw.extension_missing = extension.shortfall if color == LOCOMOTIVE else extension.missing[color]
        draw.extension_spare = min(extension.spare[color], MAX_ROUTE_LENGTH)
        if fewest_trains(game) <= SPREE_TRAINS:
            _describe_spree(board, game, cache, choices, color, draw)
        if color == LOCOMOTIVE:
            draw.locomotive = 1
        else:
            draw.joins_largest_set = hand[color] == choices.position.seat.player.largest_set
            _describe_color(board, game, cache, color, draw)
