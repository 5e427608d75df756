"""Deal out what a seat cannot see, to turn its view into a game that can be played on."""

import numpy as np

from ttrai.board.map import MAX_TICKETS
from ttrai_bots.board.engine.cards import add_cards, take_at_random
from ttrai_bots.board.engine.state import (
    CARD_KINDS,
    MANY_TICKETS,
    SAMPLE_SIZE,
    Board,
    CardCounts,
    Game,
    Player,
)
from ttrai_bots.board.engine.step import put_under_deck, seed_luck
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


class Undealt(Struct):
    """The cards and tickets that are still to be dealt out."""

    cards: CardCounts = scalar(CardCounts)
    ticket_count: int = scalar(np.int16)
    tickets: Array = array(np.int16, MAX_TICKETS)


@kernel
def count_unseen(board: Board, game: Game, seat: int, unseen: CardCounts) -> None:
    """Of an endless deck these are the odds, whatever has been seen."""
    copy(unseen, board.deck)
    for color in range(0 if board.endless else CARD_KINDS):
        seen = game.row.cards[color] + game.discards.cards[color] + game.tunnel.turned_up.cards[color]
        for other in range(game.player_count):
            player = game.players[other]
            seen += player.hand.cards[color] if other == seat else player.known[color]
        add_cards(unseen, color, -min(seen, unseen.cards[color]))


@kernel
def gather_unseen(board: Board, game: Game, seat: int, whereabouts: Whereabouts, unseen: Undealt) -> None:
    count_unseen(board, game, seat, unseen.cards)
    unseen.ticket_count = 0
    for ticket in range(board.ticket_count):
        unseen.tickets[unseen.ticket_count] = ticket
        unseen.ticket_count += not whereabouts.placed[ticket]


@kernel
def take_ticket(unseen: Undealt, place: int) -> int:
    ticket: int = unseen.tickets[place]
    unseen.ticket_count -= 1
    unseen.tickets[place] = unseen.tickets[unseen.ticket_count]
    return ticket


@kernel
def sample_unseen(unseen: Undealt, stream: Stream) -> int:
    """How many of the unseen tickets to weigh: all or, of very many, a sample that is moved to the front."""
    if unseen.ticket_count <= MANY_TICKETS:
        return int(unseen.ticket_count)
    for place in range(SAMPLE_SIZE):
        other = place + below(stream, unseen.ticket_count - place)
        unseen.tickets[place], unseen.tickets[other] = unseen.tickets[other], unseen.tickets[place]
    return SAMPLE_SIZE


@kernel
def _take_any(board: Board, unseen: Undealt, long: bool, stream: Stream) -> int:
    """An unseen ticket, of the kind asked for if there is one."""
    kind_count = 0
    for place in range(unseen.ticket_count):
        kind_count += board.tickets[unseen.tickets[place]].long == long
    skip = below(stream, kind_count)
    for place in range(unseen.ticket_count):
        if board.tickets[unseen.tickets[place]].long == long:
            if skip == 0:
                return take_ticket(unseen, place)
            skip -= 1
    return take_ticket(unseen, 0)


@kernel
def deal_offer(board: Board, game: Game, rival: int, unseen: Undealt, stream: Stream) -> None:
    """Deal the tickets that a rival is choosing from. Those that they hold are then to be given."""
    player = game.players[rival]
    player.offer_size = min(player.offer_size, unseen.ticket_count)
    player.min_keep = min(player.min_keep, player.offer_size)
    for place in range(player.offer_size):
        player.offer[place] = _take_any(
            board, unseen, game.opening and place < board.opening_deal.long, stream
        )
        game.ticket_seen_by[player.offer[place]] |= 1 << rival
    player.ticket_count = min(player.ticket_count, unseen.ticket_count)


@kernel
def give_ticket(game: Game, rival: int, place: int, ticket: int) -> None:
    game.players[rival].tickets[place] = ticket
    game.ticket_seen_by[ticket] |= 1 << rival


@kernel
def cards_to_deal(board: Board, player: Player, unseen: CardCounts) -> int:
    """Fill a rival's hand with the cards that the table has seen, and return how many more it gets."""
    size = player.hand.size
    clear(player.hand)
    for color in range(CARD_KINDS):
        add_cards(player.hand, color, player.known[color])
    lacking = size - player.hand.size
    return lacking if board.endless else min(lacking, unseen.size)


@kernel
def stack_decks(board: Board, game: Game, whereabouts: Whereabouts, unseen: Undealt, stream: Stream) -> None:
    """Put all that no rival was dealt among the discards and in the decks, and decide the luck to come."""
    unseen_discards = game.discards.size
    for color in range(CARD_KINDS):
        unseen_discards -= game.discards.cards[color]
    game.discards.size -= unseen_discards
    for _ in range(min(unseen_discards, unseen.cards.size)):
        add_cards(game.discards, take_at_random(unseen.cards, board.endless, stream), 1)
    copy(game.deck, unseen.cards)
    unknown_places = game.ticket_deck_size - whereabouts.bottom_count
    game.ticket_deck_size = 0
    while game.ticket_deck_size < unknown_places and unseen.ticket_count > 0:
        ticket = take_ticket(unseen, below(stream, unseen.ticket_count))
        if not board.tickets[ticket].long:
            put_under_deck(game, ticket)
    for place in range(whereabouts.bottom_count):
        put_under_deck(game, whereabouts.bottom[place])
    seed_luck(game, stream)


@kernel
def deal_evenly(
    board: Board, game: Game, seat: int, whereabouts: Whereabouts, unseen: Undealt, stream: Stream
) -> None:
    """Fill in a seat's view, taking any unseen card or ticket to be as likely as any other."""
    gather_unseen(board, game, seat, whereabouts, unseen)
    for rival in range(game.player_count):
        player = game.players[rival]
        if rival == seat:
            continue
        deal_offer(board, game, rival, unseen, stream)
        for place in range(player.ticket_count):
            give_ticket(game, rival, place, take_ticket(unseen, below(stream, unseen.ticket_count)))
        for _ in range(cards_to_deal(board, player, unseen.cards)):
            add_cards(player.hand, take_at_random(unseen.cards, board.endless, stream), 1)
    stack_decks(board, game, whereabouts, unseen, stream)
