"""Dealing a compiled game and playing moves in it. Moves are trusted to be legal."""

from ttrai.board.map import MAX_TICKETS
from ttrai.board.rules import FINAL_ROUND_TRAINS, OPENING_HAND, TUNNEL_CARDS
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
    cards_paid,
    color_of,
    count_in,
    is_mixed,
    kind_of,
    locomotives_of,
    target_of,
)
from ttrai_bots.board.engine.cards import (
    add_cards,
    can_draw_any,
    discard,
    discard_all,
    draw_from_deck,
    has_deck,
    refill_row,
)
from ttrai_bots.board.engine.legal import can_build
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, NONE, Board, Game, Player, Route
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below, random_bits, seed_stream
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import clear, copy

EVERYONE = -1


@kernel
def set_empty_table(board: Board, game: Game, player_count: int) -> None:
    """Seat the players at an empty board, with no cards or tickets anywhere."""
    clear(game)
    game.player_count = player_count
    game.doubles_open = player_count >= board.players_for_doubles
    game.endless = board.endless
    for route in range(board.route_count):
        game.owner[route] = NONE
    for seat in range(player_count):
        player = game.players[seat]
        player.trains = board.trains
        for city in range(board.city_count):
            player.network[city] = city


@kernel
def seed_luck(game: Game, stream: Stream) -> None:
    seed_stream(game.luck, random_bits(stream))
    for seat in range(game.player_count):
        seed_stream(game.players[seat].luck, random_bits(stream))


@kernel
def put_under_deck(game: Game, ticket: int) -> None:
    game.ticket_deck[(game.ticket_top + game.ticket_deck_size) % MAX_TICKETS] = ticket
    game.ticket_deck_size += 1


@kernel
def shuffle_under_deck(game: Game, ticket: int, among: int, stream: Stream) -> None:
    """Put a ticket at a random place among the bottom `among` of the deck."""
    put_under_deck(game, ticket)
    bottom = game.ticket_top + game.ticket_deck_size - 1
    other = (bottom - below(stream, among + 1)) % MAX_TICKETS
    game.ticket_deck[bottom % MAX_TICKETS] = game.ticket_deck[other]
    game.ticket_deck[other] = ticket


@kernel
def offer_tickets(game: Game, seat: int, count: int, keep: int) -> None:
    player = game.players[seat]
    for _ in range(min(count, game.ticket_deck_size)):
        ticket = game.ticket_deck[game.ticket_top]
        game.ticket_top = (game.ticket_top + 1) % MAX_TICKETS
        game.ticket_deck_size -= 1
        game.ticket_seen_by[ticket] |= 1 << seat
        player.offer[player.offer_size] = ticket
        player.offer_size += 1
    player.min_keep = min(keep, player.offer_size)


@kernel
def deal(board: Board, game: Game, player_count: int, stream: Stream) -> None:
    set_empty_table(board, game, player_count)
    seed_luck(game, stream)
    game.opening = True
    copy(game.deck, board.deck)
    for seat in range(player_count):
        for _ in range(OPENING_HAND):
            add_cards(game.players[seat].hand, draw_from_deck(game, game.luck), 1)
    refill_row(board, game)
    for long in (True, False):
        game.ticket_deck_size = 0
        for ticket in range(board.ticket_count):
            if board.tickets[ticket].long == long:
                shuffle_under_deck(game, ticket, game.ticket_deck_size, stream)
        count = board.opening_deal.long if long else board.opening_deal.deal
        for seat in range(player_count):
            offer_tickets(game, seat, count, board.opening_deal.keep)


@kernel
def is_turn_starting(game: Game) -> bool:
    return game.cards_drawn == 0 and game.tunnel.extra == 0 and game.players[game.mover].offer_size == 0


@kernel
def join_networks(board: Board, route: Route, before: Array, after: Array) -> None:
    """Relabel each city's network as it is once a route is built. The two arrays may be one."""
    kept, absorbed = before[route.a], before[route.b]
    for city in range(board.city_count):
        after[city] = kept if before[city] == absorbed else before[city]


@kernel
def place_trains(board: Board, game: Game, seat: int, index: int) -> None:
    route, player = board.routes[index], game.players[seat]
    game.owner[index] = seat
    game.closed_to[index] = EVERYONE
    if route.twin != NONE:
        game.closed_to[route.twin] |= 1 << seat if game.doubles_open else EVERYONE
    game.claims[game.claim_count] = index
    game.claim_count += 1
    player.routes[player.route_count] = index
    player.route_count += 1
    player.trains -= route.length
    player.points += route.points
    join_networks(board, route, player.network, player.network)


@kernel
def place_station(game: Game, player: Player, city: int) -> None:
    game.has_station[city] = True
    player.stations[player.station_count] = city
    player.station_count += 1


@kernel
def _anyone_can_build(board: Board, game: Game) -> bool:
    for seat in range(game.player_count):
        for index in range(board.route_count):
            if can_build(board, game, seat, index):
                return True
    return False


@kernel
def _end_turn(board: Board, game: Game, passed: bool) -> None:
    game.cards_drawn = 0
    game.passes = game.passes + 1 if passed else 0
    if game.turns_left > 0:
        game.turns_left -= 1
        game.over = game.turns_left == 0
    elif game.players[game.mover].trains <= FINAL_ROUND_TRAINS:
        game.turns_left = game.player_count
    elif game.endless:
        # With cards to draw for ever, nobody would come to pass.
        game.over = not _anyone_can_build(board, game)
    if game.passes >= game.player_count:
        game.over = True
    game.mover = game.mover + 1 if game.mover + 1 < game.player_count else 0


@kernel
def _draw_card(board: Board, game: Game, move: int) -> bool:
    """Returns whether the turn is over, as the other actions do."""
    player = game.players[game.mover]
    ends_turn = game.cards_drawn > 0
    if kind_of(move) == DRAW_BLIND:
        add_cards(player.hand, draw_from_deck(game, player.luck), 1)
        player.habits.blind_draws += 1
        for color in range(CARD_KINDS):
            player.habits.passed_over[color] += game.row.cards[color] > 0
    else:
        color = target_of(move)
        add_cards(game.row, color, -1)
        add_cards(player.hand, color, 1)
        player.known[color] += 1
        player.habits.taken[color] += 1
        refill_row(board, game)
        ends_turn |= color == LOCOMOTIVE and board.face_up_locomotive_ends_turn
    game.cards_drawn = 1
    return ends_turn or not can_draw_any(board, game)


@kernel
def _keep(board: Board, game: Game, chosen: int) -> bool:
    player = game.players[game.mover]
    terms = board.opening_deal if game.opening else board.later_deal
    for place in range(player.offer_size):
        if chosen >> place & 1:
            player.tickets[player.ticket_count] = player.offer[place]
            player.ticket_count += 1
        elif not terms.returns_leave_game:
            put_under_deck(game, player.offer[place])
    player.offer_size = 0
    if not game.opening:
        return True
    # Nobody sees another's choice, so choosing in seat order is the same as choosing at once.
    game.mover, game.opening = 0, False
    for seat in range(game.player_count - 1, -1, -1):
        if game.players[seat].offer_size > 0:
            game.mover, game.opening = seat, True
    return False


@kernel
def _pay(game: Game, move: int, price: int) -> None:
    player = game.players[game.mover]
    if is_mixed(move):
        paid = cards_paid(move, price)
        for color in range(CARD_KINDS):
            discard(game, player, color, count_in(paid, color))
    else:
        discard(game, player, color_of(move), price - locomotives_of(move))
        discard(game, player, LOCOMOTIVE, locomotives_of(move))


@kernel
def _complete_claim(board: Board, game: Game, claim: int) -> None:
    _pay(game, claim, board.routes[target_of(claim)].length)
    place_trains(board, game, game.mover, target_of(claim))


@kernel
def _claim(board: Board, game: Game, claim: int) -> bool:
    route, tunnel = board.routes[target_of(claim)], game.tunnel
    if route.tunnel:
        tunnel.claim = claim
        for _ in range(TUNNEL_CARDS):
            if has_deck(game):
                card = draw_from_deck(game, game.luck)
                add_cards(tunnel.turned_up, card, 1)
                laid_color = card == color_of(claim) and locomotives_of(claim) < route.length
                tunnel.extra += card == LOCOMOTIVE or laid_color
        if tunnel.extra > 0:
            return False
    _complete_claim(board, game, claim)
    return True


@kernel
def _settle_tunnel(board: Board, game: Game, move: int) -> None:
    claim, known = game.tunnel.claim, game.players[game.mover].known
    if kind_of(move) == PAY_TUNNEL:
        _pay(game, move, game.tunnel.extra)
        _complete_claim(board, game, claim)
    else:
        laid = board.routes[target_of(claim)].length - locomotives_of(claim)
        known[color_of(claim)] = max(known[color_of(claim)], laid)
        known[LOCOMOTIVE] = max(known[LOCOMOTIVE], locomotives_of(claim))
    game.tunnel.extra = 0


@kernel
def apply_move(board: Board, game: Game, move: int) -> None:
    kind, player = kind_of(move), game.players[game.mover]
    ends_turn = True
    if kind in (TAKE_CARD, DRAW_BLIND):
        ends_turn = _draw_card(board, game, move)
    elif kind == DRAW_TICKETS:
        offer_tickets(game, game.mover, board.later_deal.deal, board.later_deal.keep)
        ends_turn = False
    elif kind == KEEP:
        ends_turn = _keep(board, game, target_of(move))
    elif kind != PASS:
        if kind == CLAIM:
            ends_turn = _claim(board, game, move)
        elif kind == BUILD_STATION:
            _pay(game, move, player.station_count + 1)
            place_station(game, player, target_of(move))
        elif kind in (PAY_TUNNEL, DECLINE_TUNNEL):
            _settle_tunnel(board, game, move)
        if ends_turn:
            discard_all(game, game.tunnel.turned_up)
            refill_row(board, game)
    if ends_turn:
        _end_turn(board, game, kind == PASS)
