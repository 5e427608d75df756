"""Deal out all that a seat cannot see, as the beliefs think likely, to give a game that can be played on."""

import numpy as np

from ttrai.board.map import MAX_TICKETS
from ttrai.board.rules import FULL_DECK
from ttrai_bots.board.network.policy import STYLES, Desk, pick_by_score
from ttrai_bots.board.search.clues import assume_style
from ttrai_bots.board.search.guesses import (
    Beliefs,
    Inquiry,
    list_colors,
    list_styles,
    list_tickets,
    score_possibilities,
    supply_log_odds,
    take_from_pool,
)
from ttrai_bots.board.simulator.cards import add_cards, take_at_random
from ttrai_bots.board.simulator.rules import put_under_deck, seed_luck
from ttrai_bots.board.simulator.state import CARD_KINDS, Board, Game, Pile
from ttrai_bots.board.tactics.outlook import forget_tickets
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy


class Whereabouts(Struct):
    """What a seat knows of where the tickets are."""

    placed: Array = array(np.int8, MAX_TICKETS)
    """True for those that it holds, is offered, saw leave the game, or knows to be at the bottom."""
    bottom_count: int = scalar(np.int16)
    bottom: Array = array(np.int16, MAX_TICKETS)


@kernel
def count_unseen(game: Game, seat: int, unseen: Pile) -> None:
    clear(unseen)
    for color in range(CARD_KINDS):
        seen = game.row.cards[color] + game.discards.cards[color] + game.tunnel.turned_up.cards[color]
        for other in range(game.player_count):
            player = game.players[other]
            seen += player.hand.cards[color] if other == seat else player.known[color]
        add_cards(unseen, color, max(0, FULL_DECK[color] - seen))


@kernel
def _take_any(board: Board, inquiry: Inquiry, long: bool, stream: Stream) -> int:
    """A ticket from the pool, of the kind asked for if there is one."""
    kind_count = 0
    for place in range(inquiry.pool_size):
        kind_count += board.tickets[inquiry.pool[place]].long == long
    skip = below(stream, kind_count)
    for place in range(inquiry.pool_size):
        if board.tickets[inquiry.pool[place]].long == long:
            if skip == 0:
                return take_from_pool(inquiry, place)
            skip -= 1
    return take_from_pool(inquiry, 0)


@kernel
def _deal_tickets(board: Board, beliefs: Beliefs, desk: Desk, rival: int, inquiry: Inquiry) -> None:
    game, player = desk.game, desk.game.players[rival]
    player.offer_size = min(player.offer_size, inquiry.pool_size)
    player.min_keep = min(player.min_keep, player.offer_size)
    for place in range(player.offer_size):
        player.offer[place] = _take_any(
            board, inquiry, game.opening and place < board.opening_deal.long, desk.stream
        )
        game.ticket_seen_by[player.offer[place]] |= 1 << rival
    player.ticket_count = min(player.ticket_count, inquiry.pool_size)
    for guessed in range(player.ticket_count):
        list_tickets(board, game, desk.mind, rival, guessed, inquiry)
        score_possibilities(beliefs.tickets, inquiry.tickets, inquiry.pool_size, inquiry)
        place, _ = pick_by_score(inquiry.scores, inquiry.pool_size, 1.0, desk.stream)
        player.tickets[guessed] = take_from_pool(inquiry, place)
        game.ticket_seen_by[player.tickets[guessed]] |= 1 << rival
    forget_tickets(desk.mind, rival)


@kernel
def _deal_cards(board: Board, beliefs: Beliefs, desk: Desk, rival: int, inquiry: Inquiry) -> None:
    player, unseen, scores = desk.game.players[rival], inquiry.unseen, inquiry.scores
    list_colors(board, desk.game, desk.mind, rival, inquiry)
    score_possibilities(beliefs.cards, inquiry.cards, CARD_KINDS, inquiry)
    size = player.hand.size
    clear(player.hand)
    for color in range(CARD_KINDS):
        add_cards(player.hand, color, player.known[color])
        scores[color] += supply_log_odds(unseen, color)
    while player.hand.size < size and unseen.size > 0:
        color, _ = pick_by_score(scores, CARD_KINDS, 1.0, desk.stream)
        scores[color] -= supply_log_odds(unseen, color)
        add_cards(unseen, color, -1)
        add_cards(player.hand, color, 1)
        scores[color] += supply_log_odds(unseen, color)


@kernel
def _stack_decks(
    board: Board, game: Game, whereabouts: Whereabouts, inquiry: Inquiry, stream: Stream
) -> None:
    unseen_discards = game.discards.size
    for color in range(CARD_KINDS):
        unseen_discards -= game.discards.cards[color]
    game.discards.size -= unseen_discards
    for _ in range(min(unseen_discards, inquiry.unseen.size)):
        add_cards(game.discards, take_at_random(inquiry.unseen, stream), 1)
    copy(game.deck, inquiry.unseen)
    unknown_places = game.ticket_deck_size - whereabouts.bottom_count
    game.ticket_deck_size = 0
    while game.ticket_deck_size < unknown_places and inquiry.pool_size > 0:
        ticket = take_from_pool(inquiry, below(stream, inquiry.pool_size))
        if not board.tickets[ticket].long:
            put_under_deck(game, ticket)
    for place in range(whereabouts.bottom_count):
        put_under_deck(game, whereabouts.bottom[place])


@kernel
def sample_world(
    board: Board, beliefs: Beliefs, desk: Desk, seat: int, whereabouts: Whereabouts, inquiry: Inquiry
) -> None:
    """Fill in the desk's game, which holds the seat's view, from the desk's random stream."""
    game = desk.game
    count_unseen(game, seat, inquiry.unseen)
    inquiry.pool_size = 0
    for ticket in range(board.ticket_count):
        inquiry.pool[inquiry.pool_size] = ticket
        inquiry.pool_size += not whereabouts.placed[ticket]
    # Whoever is dealt first gets the pick of the tickets, so it is a different rival each time.
    first = below(desk.stream, game.player_count - 1)
    for step in range(game.player_count - 1):
        rival = (seat + 1 + (first + step) % (game.player_count - 1)) % game.player_count
        list_styles(board, game, desk.mind, rival, inquiry)
        score_possibilities(beliefs.styles, inquiry.styles, STYLES, inquiry)
        desk.styles[rival], _ = pick_by_score(inquiry.scores, STYLES, 1.0, desk.stream)
        assume_style(inquiry.cases[rival].rival, desk.styles[rival])
        _deal_tickets(board, beliefs, desk, rival, inquiry)
        _deal_cards(board, beliefs, desk, rival, inquiry)
    _stack_decks(board, game, whereabouts, inquiry, desk.stream)
    seed_luck(game, desk.stream)
