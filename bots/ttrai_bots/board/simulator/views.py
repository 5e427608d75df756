"""Carry a position into the simulator, and moves both ways.

A position travels as one flat list of numbers, which is far quicker from Python than setting
fields one by one. `write_view` and `read_view` must name things in the same order.
"""

import struct

import numpy as np

from ttrai.board.map import MAX_PLAYERS, MAX_TICKETS, MAX_TRAINS
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    Pass,
    PayTunnel,
)
from ttrai.board.position import BoardPosition
from ttrai.cards import CARD_COLORS, NO_CARDS, Cards
from ttrai_bots.board.simulator import moves
from ttrai_bots.board.simulator.boards import city_numbers
from ttrai_bots.board.simulator.cards import add_cards
from ttrai_bots.board.simulator.moves import color_of, kind_of, locomotives_of, make_move, target_of
from ttrai_bots.board.simulator.rules import place_station, place_trains, set_empty_table
from ttrai_bots.board.simulator.state import CARD_KINDS, LOCOMOTIVE, Board, Game, Pile
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.struct import Array

VIEW_SIZE = 200 + MAX_PLAYERS * MAX_TRAINS + MAX_TICKETS
_SIMPLE_MOVES: dict[int, BoardMove] = {
    moves.DRAW_BLIND: DrawCard(),
    moves.DRAW_TICKETS: DrawTickets(),
    moves.DECLINE_TUNNEL: DeclineTunnel(),
    moves.PASS: Pass(),
    **{uncompiled(make_move)(moves.TAKE_CARD, color, 0, 0): DrawCard(color) for color in CARD_COLORS},
}
_SIMPLE_CODES = {move: code for code, move in _SIMPLE_MOVES.items()}


def new_view() -> Array:
    return np.zeros(VIEW_SIZE, np.int32)


def write_view(position: BoardPosition, view: Array) -> None:
    tunnel, seen = position.tunnel, position.returned_tickets + position.discarded_tickets
    numbers = [
        len(position.players),
        position.seat,
        position.seat if position.to_move is None else position.to_move,
    ]
    numbers += position.opening, position.cards_drawn, position.turns_left or 0, position.passes
    numbers += position.deck_size, position.unseen_discards, position.ticket_deck_size, position.min_keep
    numbers += position.hand
    numbers += position.discards
    numbers += len(position.face_up), *position.face_up
    if tunnel:
        claim = encode_move(position, Claim(tunnel.route, tunnel.laid))
        numbers += tunnel.extra, claim, len(tunnel.turned_up), *tunnel.turned_up
    else:
        numbers += 0, 0, 0
    for player in position.players:
        numbers += player.hand_size, player.ticket_count, player.offer_size
        numbers += player.known_cards
        numbers.append(len(player.routes))
        numbers += [route.index for route in player.routes]
        numbers.append(len(player.stations))
        if player.stations:
            numbers += [city_numbers(position.map)[city] for city in player.stations]
    for tickets in (position.tickets, position.offered_tickets, seen):
        numbers.append(len(tickets))
        numbers += [ticket.index for ticket in tickets]
    struct.pack_into(f"{len(numbers)}i", view.data, view.itemsize, *numbers)


@kernel
def _next(view: Array) -> int:
    """The next number. The first cell keeps the place."""
    view[0] += 1
    return int(view[view[0]])


@kernel
def _read_counts(view: Array, pile: Pile) -> None:
    for color in range(CARD_KINDS):
        add_cards(pile, color, _next(view))


@kernel
def _read_loose_cards(view: Array, pile: Pile) -> None:
    for _ in range(_next(view)):
        add_cards(pile, _next(view), 1)


@kernel
def _read_player(board: Board, view: Array, game: Game, seat: int) -> None:
    player = game.players[seat]
    player.hand.size, held, player.offer_size = _next(view), _next(view), _next(view)
    player.ticket_count = held - player.offer_size
    terms = board.opening_deal if game.opening else board.later_deal
    player.min_keep = min(terms.keep, player.offer_size)
    for color in range(CARD_KINDS):
        player.known[color] = _next(view)
    for _ in range(_next(view)):
        place_trains(board, game, seat, _next(view))
    for _ in range(_next(view)):
        place_station(game, player, _next(view))


@kernel
def _read_tickets(view: Array, game: Game, seat: int, tickets: Array) -> int:
    count = _next(view)
    for place in range(count):
        tickets[place] = _next(view)
        game.ticket_seen_by[tickets[place]] |= 1 << seat
    return count


@kernel
def read_view(board: Board, view: Array, game: Game) -> int:
    """Set out what one seat sees, and return that seat.

    What it cannot see has the right size and no content: rivals' hands and tickets, both decks, and
    unseen discards. That is enough for the seat to choose a move, but not to play on.
    """
    view[0] = 0
    set_empty_table(board, game, _next(view))
    seat, game.mover = _next(view), _next(view)
    me = game.players[seat]
    game.opening, game.cards_drawn = _next(view) > 0, _next(view)
    game.turns_left, game.passes = _next(view), _next(view)
    game.deck.size, game.discards.size, game.ticket_deck_size = _next(view), _next(view), _next(view)
    min_keep = _next(view)
    _read_counts(view, me.hand)
    _read_counts(view, game.discards)
    _read_loose_cards(view, game.row)
    game.tunnel.extra, game.tunnel.claim = _next(view), _next(view)
    _read_loose_cards(view, game.tunnel.turned_up)
    for other in range(game.player_count):
        _read_player(board, view, game, other)
    me.min_keep = min_keep
    me.ticket_count = _read_tickets(view, game, seat, me.tickets)
    me.offer_size = _read_tickets(view, game, seat, me.offer)
    for _ in range(_next(view)):
        game.ticket_seen_by[_next(view)] |= 1 << seat
    return seat


def _paid(kind: int, target: int, pay: Cards) -> int:
    color = next((color for color in range(LOCOMOTIVE) if pay[color]), 0)
    return uncompiled(make_move)(kind, target, color, pay[LOCOMOTIVE])


def encode_move(position: BoardPosition, move: BoardMove) -> int:
    match move:
        case Claim(route, pay):
            return _paid(moves.CLAIM, route.index, pay)
        case PayTunnel(pay):
            return _paid(moves.PAY_TUNNEL, 0, pay)
        case BuildStation(city, pay):
            return _paid(moves.BUILD_STATION, city_numbers(position.map)[city], pay)
        case Keep(tickets):
            kept = sum(
                1 << place for place, ticket in enumerate(position.offered_tickets) if ticket in tickets
            )
            return uncompiled(make_move)(moves.KEEP, kept, 0, 0)
    return _SIMPLE_CODES[move]


def _payment(code: int, price: int) -> Cards:
    pay = list(NO_CARDS)
    pay[LOCOMOTIVE] = uncompiled(locomotives_of)(code)
    pay[uncompiled(color_of)(code)] = price - pay[LOCOMOTIVE]
    return tuple(pay)


def decode_move(position: BoardPosition, code: int) -> BoardMove:
    if code in _SIMPLE_MOVES:
        return _SIMPLE_MOVES[code]
    kind, target = uncompiled(kind_of)(code), uncompiled(target_of)(code)
    if kind == moves.CLAIM:
        route = position.map.routes[target]
        return Claim(route, _payment(code, route.length))
    if kind == moves.KEEP:
        offer = enumerate(position.offered_tickets)
        return Keep(frozenset(ticket for place, ticket in offer if target >> place & 1))
    if position.tunnel:
        return PayTunnel(_payment(code, position.tunnel.extra))
    price = len(position.players[position.seat].stations) + 1
    return BuildStation(position.map.cities[target].name, _payment(code, price))
