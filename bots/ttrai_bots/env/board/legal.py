"""The numbers of the mover's legal actions. Each function adds to a list, and returns its new length."""

from ttrai.board.map import MAX_ROUTE_LENGTH
from ttrai_bots.board.engine.actions import (
    BUILD_STATION,
    CLAIM,
    PAY_TUNNEL,
    color_of,
    locomotives_of,
    target_of,
)
from ttrai_bots.board.engine.cards import can_draw_blind, can_take
from ttrai_bots.board.engine.legal import can_build, may_keep
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, NONE, PLAIN_COLORS, Board, Game, Player
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.board.actions import (
    DECLINE_TUNNEL_ACTION,
    DRAW_BLIND_ACTION,
    DRAW_TICKETS_ACTION,
    FIRST_CARD_ACTION,
    FIRST_KEEP_ACTION,
    ByPayment,
)
from ttrai_bots.env.encoding import PASS_ACTION, put


@kernel
def _add_keeps(board: Board, player: Player, legal: Array, count: int) -> int:
    for kept in range(1 << player.offer_size):
        if may_keep(board, player, kept):
            count = put(legal, count, FIRST_KEEP_ACTION + kept)
    return count


@kernel
def _add_tunnel_answers(board: Board, by_payment: ByPayment, game: Game, legal: Array, count: int) -> int:
    claim, extra, hand = game.tunnel.claim, game.tunnel.extra, game.players[game.mover].hand.cards
    route, color = board.routes[target_of(claim)], color_of(claim)
    laid = route.length - locomotives_of(claim)
    most_plain = min(hand[color] - laid, extra) if laid > 0 else 0
    most_locomotives = hand[LOCOMOTIVE] - locomotives_of(claim) if route.wild else 0
    for plain in range(max(0, extra - most_locomotives), most_plain + 1):
        count = put(legal, count, by_payment.first[PAY_TUNNEL, color if plain else 0, plain, extra - plain])
    return put(legal, count, DECLINE_TUNNEL_ACTION)


@kernel
def _add_cards(board: Board, game: Game, legal: Array, count: int) -> int:
    if can_draw_blind(game):
        count = put(legal, count, DRAW_BLIND_ACTION)
    for color in range(CARD_KINDS):
        legal[count] = FIRST_CARD_ACTION + color
        count += can_take(board, game, color)
    return count


@kernel
def _add_purchases(
    board: Board, actions: Array, by_payment: ByPayment, game: Game, legal: Array, count: int
) -> int:
    player = game.players[game.mover]
    hand = player.hand
    for color in range(PLAIN_COLORS):
        # A payment with no plain card is filed under the first colour.
        for plain in range(min(color, 1), min(hand.cards[color], MAX_ROUTE_LENGTH) + 1):
            for locomotives in range(min(hand.cards[LOCOMOTIVE], MAX_ROUTE_LENGTH - plain) + 1):
                number = by_payment.first[CLAIM, color, plain, locomotives]
                while number != NONE:
                    action = actions[number]
                    affordable = plain + locomotives + action.spare <= hand.size
                    legal[count] = number
                    count += affordable and can_build(board, game, game.mover, action.target)
                    number = action.next
                if plain + locomotives == player.station_count + 1:
                    number = by_payment.first[BUILD_STATION, color, plain, locomotives]
                    while number != NONE:
                        legal[count] = number
                        count += not game.has_station[actions[number].target]
                        number = actions[number].next
    return count


@kernel
def list_actions(board: Board, actions: Array, by_payment: ByPayment, game: Game, legal: Array) -> int:
    if game.players[game.mover].offer_size > 0:
        return _add_keeps(board, game.players[game.mover], legal, 0)
    if game.tunnel.extra > 0:
        return _add_tunnel_answers(board, by_payment, game, legal, 0)
    count = _add_cards(board, game, legal, 0)
    if game.cards_drawn == 0:
        if game.ticket_deck_size > 0:
            count = put(legal, count, DRAW_TICKETS_ACTION)
        count = _add_purchases(board, actions, by_payment, game, legal, count)
    return count if count else put(legal, 0, PASS_ACTION)
