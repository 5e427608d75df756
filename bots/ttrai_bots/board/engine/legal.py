"""Every action that the rules allow the mover. It all follows from their view.

Each plain way to pay is listed. Of the mixed ways to pay for a route there is one for each number of
locomotives that pay singly, and `pay_with` makes any other.
"""

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_ROUTE_LENGTH, MAX_ROUTES
from ttrai_bots.board.engine.actions import (
    BUILD_STATION,
    CLAIM,
    DECLINE_TUNNEL,
    DRAW_BLIND,
    DRAW_TICKETS,
    KEEP,
    PASS,
    PAY_TUNNEL,
    TAKE_CARD,
    color_of,
    is_mixed,
    locomotives_of,
    make_move,
    pay_with,
    target_of,
)
from ttrai_bots.board.engine.cards import can_draw_blind, can_take, most_held
from ttrai_bots.board.engine.stand_ins import fill_with_stand_ins
from ttrai_bots.board.engine.state import (
    CARD_KINDS,
    GRAY,
    LOCOMOTIVE,
    NONE,
    PLAIN_COLORS,
    Board,
    Game,
    Player,
    Tunnel,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

_MOST_PAYMENTS = 1 + (PLAIN_COLORS + 1) * MAX_ROUTE_LENGTH
"""All in locomotives, or with any fewer: beside each colour, or in a mixture."""
MAX_LEGAL = CARD_KINDS + 2 + (MAX_ROUTES + MAX_CITIES) * _MOST_PAYMENTS


class LegalActions(Struct):
    count: int = scalar(np.int64)
    actions: Array = array(np.int64, MAX_LEGAL)
    purse: Array = array(np.int16, CARD_KINDS)
    """The cards that the mover can pay with."""


@kernel
def is_open(game: Game, seat: int, route: int) -> bool:
    return bool(game.closed_to[route] >> seat & 1 == 0)


@kernel
def can_build(board: Board, game: Game, seat: int, index: int) -> bool:
    """Whether a move may name this route, cards aside."""
    route = board.routes[index]
    if not is_open(game, seat, index) or route.length > game.players[seat].trains:
        return False
    return not (route.copies_twin and is_open(game, seat, route.twin))


@kernel
def named_track(board: Board, game: Game, seat: int, index: int) -> int:
    """Of two open tracks that are alike, the one that moves name."""
    route = board.routes[index]
    return int(route.twin) if route.copies_twin and is_open(game, seat, route.twin) else index


@kernel
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        count += bits & 1
        bits >>= 1
    return count


@kernel
def _add(legal: LegalActions, action: int) -> None:
    legal.actions[legal.count] = action
    legal.count += 1


@kernel
def _add_payments(
    legal: LegalActions, kind: int, target: int, color: int, price: int, least: int, most: int
) -> None:
    """`color` may be gray, for any one colour, or the locomotive's, for nothing else.

    From `least` to `most` of the cards are locomotives.
    """
    most = min(most, legal.purse[LOCOMOTIVE])
    for plain in range(PLAIN_COLORS):
        if color in (plain, GRAY):
            for locomotives in range(max(least, price - legal.purse[plain]), min(most + 1, price)):
                _add(legal, make_move(kind, target, plain, locomotives))
    if most == price:
        _add(legal, make_move(kind, target, 0, price))


@kernel
def _add_mixed_payments(board: Board, legal: LegalActions, index: int) -> None:
    route, purse = board.routes[index], legal.purse
    color = most_held(purse) if route.color == GRAY else route.color
    for locomotives in range(min(purse[LOCOMOTIVE], route.most_locomotives) + 1):
        paid = fill_with_stand_ins(route, purse, purse, color, locomotives)
        claim = NONE if paid == NONE else pay_with(CLAIM, index, route.length, paid)
        if is_mixed(claim):
            _add(legal, claim)


@kernel
def may_keep(board: Board, player: Player, kept: int) -> bool:
    """Whether a move names these of the offer, one bit each. Of copies it names those offered first."""
    for place in range(player.offer_size):
        for earlier in range(place if kept >> place & 1 else 0):
            alike = board.tickets[player.offer[earlier]].face == board.tickets[player.offer[place]].face
            if alike and not kept >> earlier & 1:
                return False
    return bool(count_bits(kept) >= player.min_keep)


@kernel
def _list_keeps(board: Board, player: Player, legal: LegalActions) -> None:
    for kept in range(1 << player.offer_size):
        if may_keep(board, player, kept):
            _add(legal, make_move(KEEP, kept, 0, 0))


@kernel
def _list_tunnel_answers(board: Board, tunnel: Tunnel, legal: LegalActions) -> None:
    color, locomotives = color_of(tunnel.claim), locomotives_of(tunnel.claim)
    route = board.routes[target_of(tunnel.claim)]
    plain = route.length - locomotives
    legal.purse[color] -= plain
    legal.purse[LOCOMOTIVE] -= locomotives
    _add_payments(
        legal, PAY_TUNNEL, 0, color if plain > 0 else LOCOMOTIVE, tunnel.extra, 0, tunnel.extra * route.wild
    )
    _add(legal, DECLINE_TUNNEL)


@kernel
def _list_cards(board: Board, game: Game, legal: LegalActions) -> None:
    if can_draw_blind(game):
        _add(legal, DRAW_BLIND)
    for color in range(CARD_KINDS):
        if can_take(board, game, color):
            _add(legal, make_move(TAKE_CARD, color, 0, 0))


@kernel
def _list_purchases(board: Board, game: Game, legal: LegalActions) -> None:
    for index in range(board.route_count):
        route = board.routes[index]
        if can_build(board, game, game.mover, index):
            _add_payments(
                legal,
                CLAIM,
                index,
                route.color,
                route.length,
                route.ferry_locomotives,
                route.most_locomotives,
            )
            if route.stand_in > 0:
                _add_mixed_payments(board, legal, index)
    built = game.players[game.mover].station_count
    for city in range(board.city_count if built < board.stations else 0):
        if not game.has_station[city]:
            _add_payments(legal, BUILD_STATION, city, GRAY, built + 1, 0, built + 1)


@kernel
def list_legal(board: Board, game: Game, legal: LegalActions) -> None:
    """List each distinct action once. There is none when the game is over."""
    player = game.players[game.mover]
    legal.count = 0
    copy(legal.purse, player.hand.cards)
    if game.over:
        return
    if player.offer_size > 0:
        _list_keeps(board, player, legal)
    elif game.tunnel.extra > 0:
        _list_tunnel_answers(board, game.tunnel, legal)
    else:
        _list_cards(board, game, legal)
        if game.cards_drawn == 0:
            if game.ticket_deck_size > 0:
                _add(legal, DRAW_TICKETS)
            _list_purchases(board, game, legal)
        if legal.count == 0:
            _add(legal, PASS)
