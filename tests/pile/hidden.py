"""What the suites shared by both games need to know about the pile game's hidden cards."""

from ttrai.cards import count_cards
from ttrai.pile.rules import ALL_CARDS, together


def redeal(game, seat, seed):
    """The same match as the seat sees it, with the other hands, the deck and later rounds dealt afresh."""
    return game.position(seat).sample(seed)


def check_conservation(game):
    state = game.state
    assert together(*state.hands, state.seen, count_cards(game.deck)) == ALL_CARDS
    assert tuple(map(sum, state.hands)) == state.hand_sizes
    assert tuple(map(sum, state.pile_cards)) == state.piles
    assert len(game.deck) == state.deck_size
    assert min(map(min, state.hands)) >= 0
