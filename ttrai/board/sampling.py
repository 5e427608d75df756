"""Dealing what a seat cannot see, to turn its position back into a game."""

from collections.abc import Iterator
from itertools import islice

from ttrai.board.map import Ticket
from ttrai.board.position import BoardPosition
from ttrai.board.referee import BoardGame, cards_seen_held
from ttrai.board.rules import FULL_DECK, UNKNOWN
from ttrai.board.supply import SeededChance, loose_cards
from ttrai.cards import CARD_COLORS, Cards, Color, count_cards
from ttrai.chance import derive_seed, shuffled


def unseen_cards(view: BoardPosition) -> Cards:
    """The cards that the viewer cannot place: in the deck, a rival's hand or the unseen discards."""
    loose = (*view.face_up, *(view.tunnel.turned_up if view.tunnel else ()))
    placed = [
        view.discards,
        count_cards(card for card in loose if card != UNKNOWN),
        *(cards_seen_held(view, seat) for seat in range(len(view.players))),
    ]
    return tuple(FULL_DECK[color] - sum(cards[color] for cards in placed) for color in CARD_COLORS)


def sample_game(view: BoardPosition, seed: int) -> BoardGame:
    """A game that looks like the position from its seat. Every unseen card is equally likely anywhere."""
    chance = SeededChance(derive_seed(seed, "sampled game"), [], [], [])
    game = BoardGame(view.map, view.rules, view.names, chance)
    game.lay_out(view)
    game.has_history = view.history is not None
    chance.deck = _deal_cards(view, game, seed)
    chance.ticket_deck = _deal_tickets(view, game, seed)
    return game


def _deal_cards(view: BoardPosition, game: BoardGame, seed: int) -> list[Color]:
    """Fill the rivals' hands and the discards, and give back the deck."""
    unseen = iter(shuffled(loose_cards(unseen_cards(view)), seed, "sampled cards"))

    def topped_up(cards: Cards, size: int) -> Cards:
        return count_cards([*loose_cards(cards), *islice(unseen, size - sum(cards))])

    for seat, player in enumerate(view.players):
        game.holdings[seat].hand = topped_up(cards_seen_held(view, seat), player.hand_size)
    supply = game.supply
    supply.discards = topped_up(view.discards, sum(view.discards) + view.unseen_discards)
    supply.unseen_discards = 0
    return list(unseen)


def _deal_tickets(view: BoardPosition, game: BoardGame, seed: int) -> list[Ticket]:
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
        holding, size = game.holdings[seat], view.players[seat].offer_size
        dealt_long = _take(long, max(min(deal.long, size), size - len(regular)))
        holding.offered = (*dealt_long, *_take(regular, size - len(dealt_long)))
    for seat, ticket in _held_tickets(view, rivals, regular, long, seed):
        game.holdings[seat].tickets += (ticket,)

    if view.opening and not deal.returns_leave_game:
        # The referee puts the opening returns under the deck only when all have chosen.
        return deck
    return under + deck


def _take(tickets: list[Ticket], count: int) -> list[Ticket]:
    return [tickets.pop() for _ in range(min(count, len(tickets)))]


def _held_tickets(
    view: BoardPosition, rivals: list[int], regular: list[Ticket], long: list[Ticket], seed: int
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
