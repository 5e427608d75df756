"""What the suites shared by both games need to know about the pile game's hidden cards."""

import random
from dataclasses import replace

from ttrai.cards import count_cards
from ttrai.pile.events import RoundDeal
from ttrai.pile.rules import ALL_CARDS, loose_cards, together


def redeal(game, seat, seed):
    """The referee's full state with all that the seat cannot see dealt afresh. No view is consulted."""
    dice, game = random.Random(seed), game.copy()
    hands = game.state.hands
    # The last round's hands have been shown.
    rivals = [] if game.over else [other for other in range(len(hands)) if other != seat]
    pool = [*game.deck, *(card for other in rivals for card in loose_cards(hands[other]))]
    dice.shuffle(pool)
    hands = tuple(
        count_cards(pool.pop() for _ in range(sum(hand))) if other in rivals else hand
        for other, hand in enumerate(hands)
    )
    game.state, game.deck, game.seed = replace(game.state, hands=hands), tuple(pool), seed
    if game.history:
        game.history = tuple(_rewritten(event, seat, dice) for event in game.history)
    return game


def _rewritten(event, seat, dice):
    def unless_own(holder, cards):
        return cards if holder == seat else count_cards(dice.sample(loose_cards(ALL_CARDS), sum(cards)))

    deal = event.deal and RoundDeal(
        event.deal.turned_up, tuple(unless_own(*held) for held in enumerate(event.deal.hands))
    )
    return event._replace(drawn=unless_own(event.seat, event.drawn), deal=deal)


def check_conservation(game):
    """Every card is in exactly one place, and the public counts agree."""
    state = game.state
    assert together(*state.hands, state.seen, count_cards(game.deck)) == ALL_CARDS
    assert tuple(map(sum, state.hands)) == state.hand_sizes
    assert tuple(map(sum, state.pile_cards)) == state.piles
    assert len(game.deck) == state.deck_size
    assert min(map(min, state.hands)) >= 0
