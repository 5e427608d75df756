"""Carry a position into the engine, and moves both ways.

A position travels as one flat list of numbers, which is far quicker from Python than setting
fields one by one. `write_view` and `read_view` must name things in the same order.
"""

import struct
from functools import lru_cache
from operator import sub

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
from ttrai.cards import CARD_COLORS, Cards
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
    bundle_of,
    cards_paid,
    count_in,
    kind_of,
    make_move,
    pay_with,
    target_of,
)
from ttrai_bots.board.engine.boards import city_numbers
from ttrai_bots.board.engine.cards import add_cards
from ttrai_bots.board.engine.state import CARD_KINDS, Board, CardCounts, Game
from ttrai_bots.board.engine.step import place_station, place_trains, set_empty_table
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.struct import Array

VIEW_SIZE = 200 + MAX_PLAYERS * MAX_TRAINS + MAX_TICKETS
_SIMPLE_MOVES: dict[int, BoardMove] = {
    DRAW_BLIND: DrawCard(),
    DRAW_TICKETS: DrawTickets(),
    DECLINE_TUNNEL: DeclineTunnel(),
    PASS: Pass(),
    **{uncompiled(make_move)(TAKE_CARD, color, 0, 0): DrawCard(color) for color in CARD_COLORS},
}
_SIMPLE_CODES = {move: code for code, move in _SIMPLE_MOVES.items()}
_kind_of, _target_of = uncompiled(kind_of), uncompiled(target_of)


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
def _read_counts(view: Array, pile: CardCounts) -> None:
    for color in range(CARD_KINDS):
        add_cards(pile, color, _next(view))


@kernel
def _read_loose_cards(view: Array, pile: CardCounts) -> None:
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


def _paid(kind: int, target: int, price: int, pay: Cards) -> int:
    return uncompiled(pay_with)(kind, target, price, uncompiled(bundle_of)(pay))


def encode_move(position: BoardPosition, move: BoardMove) -> int:
    match move:
        case Claim(route, pay):
            return _paid(CLAIM, route.index, route.length, pay)
        case PayTunnel(pay):
            return _paid(PAY_TUNNEL, 0, sum(pay), pay)
        case BuildStation(city, pay):
            return _paid(BUILD_STATION, city_numbers(position.map)[city], sum(pay), pay)
        case Keep(tickets):
            kept = sum(
                1 << place for place, ticket in enumerate(position.offered_tickets) if ticket in tickets
            )
            return uncompiled(make_move)(KEEP, kept, 0, 0)
    return _SIMPLE_CODES[move]


@lru_cache(maxsize=4096)
def _payment(code: int, price: int) -> Cards:
    paid, count = uncompiled(cards_paid)(code, price), uncompiled(count_in)
    return tuple([count(paid, color) for color in range(CARD_KINDS)])


def decode_move(position: BoardPosition, code: int) -> BoardMove:
    if code in _SIMPLE_MOVES:
        return _SIMPLE_MOVES[code]
    kind, target = _kind_of(code), _target_of(code)
    if kind == CLAIM:
        route = position.map.routes[target]
        return Claim(route, _payment(code, route.length))
    if kind == KEEP:
        offer = enumerate(position.offered_tickets)
        return Keep(frozenset(ticket for place, ticket in offer if target >> place & 1))
    if position.tunnel:
        return PayTunnel(_payment(code, position.tunnel.extra))
    price = len(position.players[position.seat].stations) + 1
    return BuildStation(position.map.cities[target].name, _payment(code, price))


def is_card_draw(code: int) -> bool:
    return _kind_of(code) in (TAKE_CARD, DRAW_BLIND)


def nearest_allowed(position: BoardPosition, code: int) -> int:
    """The action itself, unless a client lists only other ways to pay for a route that takes stand-ins."""
    if position.allowed is None or _kind_of(code) != CLAIM:
        return code
    route = position.map.routes[_target_of(code)]
    if not route.stand_in:
        return code
    wanted = _payment(code, route.length)
    ways = [move for move in position.allowed if isinstance(move, Claim) and move.route == route]
    nearest = min(ways, key=lambda way: sum(map(abs, map(sub, way.pay, wanted))), default=None)
    return code if nearest is None else encode_move(position, nearest)


def write_habits(position: BoardPosition, habits: Array) -> None:
    """Count from the history what the engine counts in play."""
    taken, passed_over, spent = ([[0] * len(position.hand) for _ in position.players] for _ in range(3))
    blind_draws, row = [0] * len(position.players), set[int]()
    for event in position.history or ():
        move, seat = event.move, event.seat
        if isinstance(move, DrawCard) and move.color is not None:
            taken[seat][move.color] += 1
        elif isinstance(move, DrawCard):
            blind_draws[seat] += 1
            for color in row:
                passed_over[seat][color] += 1
        elif isinstance(move, Claim | BuildStation | PayTunnel):
            spent[seat] = [before + count for before, count in zip(spent[seat], move.pay, strict=True)]
        if event.face_up is not None:
            row = set(event.face_up)
    habits[: len(position.players)] = list(zip(taken, passed_over, spent, blind_draws, strict=True))


def write_whereabouts(position: BoardPosition, whereabouts: Array) -> None:
    # Any more of the seat's returns than the deck now holds have since been drawn by rivals.
    bottom = position.returned_tickets[max(0, len(position.returned_tickets) - position.ticket_deck_size) :]
    placed = position.tickets + position.offered_tickets + position.discarded_tickets + bottom
    whereabouts["placed"] = 0
    whereabouts["placed"][[ticket.index for ticket in placed]] = 1
    whereabouts["bottom_count"] = len(bottom)
    whereabouts["bottom"][: len(bottom)] = [ticket.index for ticket in bottom]
