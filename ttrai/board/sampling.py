"""Dealing what a seat cannot see, to turn its position back into a game."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ttrai.board.map import Ticket
from ttrai.board.rules import UNKNOWN
from ttrai.board.supply import SeededChance, loose_cards
from ttrai.board.view import View, cards_seen_held
from ttrai.cards import CARD_COLORS, Cards, Color, count_cards
from ttrai.chance import derive_seed, shuffled


def unseen_cards(view: View) -> Cards:
    """The cards that the viewer cannot place: in the deck, a rival's hand or the unseen discards.

    With an endless deck these are the odds, which nothing that is seen changes.
    """
    if view.map.endless_deck:
        return view.map.deck
    loose = (*view.face_up, *(view.tunnel.turned_up if view.tunnel else ()))
    placed = [
        view.discards,
        count_cards(card for card in loose if card != UNKNOWN),
        *(cards_seen_held(view, seat) for seat in range(len(view.players))),
    ]
    return tuple(view.map.deck[color] - sum(cards[color] for cards in placed) for color in CARD_COLORS)


class Unseen(NamedTuple):
    """One way that things may really lie. The first three are by seat, the viewer's included."""

    hands: list[Cards]
    tickets: list[tuple[Ticket, ...]]
    offers: list[tuple[Ticket, ...]]
    discards: Cards
    deck: list[Color]
    ticket_deck: list[Ticket]


def deal_unseen(view: View, seed: int) -> Unseen:
    """Every unseen card is equally likely anywhere."""
    endless = view.map.endless_deck
    if endless:
        cards = iter(SeededChance(view.map, derive_seed(seed, "sampled cards"), [], [], []).card, UNKNOWN)
    else:
        cards = iter(shuffled(loose_cards(unseen_cards(view)), seed, "sampled cards"))

    def topped_up(known: Cards, size: int) -> Cards:
        return count_cards([*loose_cards(known), *islice(cards, size - sum(known))])

    hands = [topped_up(cards_seen_held(view, seat), one.hand_size) for seat, one in enumerate(view.players)]
    discards = topped_up(view.discards, sum(view.discards) + view.unseen_discards)
    tickets = [view.tickets if seat == view.seat else () for seat in range(len(view.players))]
    offers = [view.offered_tickets if seat == view.seat else () for seat in range(len(view.players))]
    deck = [] if endless else list(cards)
    return Unseen(hands, tickets, offers, discards, deck, _deal_tickets(view, tickets, offers, seed))


def _deal_tickets(
    view: View, tickets: list[tuple[Ticket, ...]], offers: list[tuple[Ticket, ...]], seed: int
) -> list[Ticket]:
    """Give the rivals their tickets, and give back the deck with its top at the end.

    The viewer's returns lie at the bottom. Those that no longer fit there have been drawn by a rival.
    """
    under = list(reversed(view.returned_tickets))[: view.ticket_deck_size]
    placed = {*view.tickets, *view.offered_tickets, *view.discarded_tickets, *under}
    unseen = shuffled(
        [ticket for ticket in view.map.tickets if ticket not in placed], seed, "sampled tickets"
    )
    regular, long = ([ticket for ticket in unseen if ticket.long == kind] for kind in (False, True))
    deck = _take(regular, view.ticket_deck_size - len(under))

    deal = view.map.opening_deal if view.opening else view.map.later_deal
    rivals = [seat for seat in range(len(view.players)) if seat != view.seat]
    for seat in rivals:
        size = view.players[seat].offer_size
        dealt_long = _take(long, max(min(deal.long, size), size - len(regular)))
        offers[seat] = (*dealt_long, *_take(regular, size - len(dealt_long)))
    for seat, ticket in _held_tickets(view, rivals, regular, long, seed):
        tickets[seat] += (ticket,)

    if view.opening and not deal.returns_leave_game:
        # The referee puts the opening returns under the deck only when all have chosen.
        return deck
    return under + deck


def _take(tickets: list[Ticket], count: int) -> list[Ticket]:
    return [tickets.pop() for _ in range(min(count, len(tickets)))]


def _held_tickets(
    view: View, rivals: list[int], regular: list[Ticket], long: list[Ticket], seed: int
) -> Iterator[tuple[int, Ticket]]:
    """Each rival's kept tickets. A long one is kept as often as not, and whenever the others run short."""
    held = {seat: view.players[seat].ticket_count - view.players[seat].offer_size for seat in rivals}
    chances = [
        (seat, place) for seat in rivals for place in range(min(view.map.opening_deal.long, held[seat]))
    ]
    by_chance = sum(derive_seed(seed, "kept long", *chance) % 2 for chance in chances)
    kept_long = max(by_chance, sum(held.values()) - len(regular))
    for (seat, _), ticket in zip(shuffled(chances, seed, "long")[:kept_long], long, strict=False):
        held[seat] -= 1
        yield seat, ticket
    rest = long[min(kept_long, len(chances)) :] + regular
    for seat in rivals:
        yield from ((seat, ticket) for ticket in _take(rest, held[seat]))
