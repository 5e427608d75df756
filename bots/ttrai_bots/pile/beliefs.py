"""Sampling the hidden cards.

A hand that has been played from does not hold as many colours as a dealt one of its size would.
Self-play measures the difference, and sampled hands are tilted to match.
"""

import numpy as np

from ttrai.pile.rules import CARD_COUNT, TURNED_UP
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below, uniform
from ttrai_bots.compiled.struct import Array, Struct, array
from ttrai_bots.pile.engine import COLORS, Round, colors_held, draw, shuffle

STAGES = (TURNED_UP, 12, 24, 48)
"""A round enters a new stage when more cards than each of these have been shown."""
LARGEST_HAND = 16
SWAPS = 48


class Tilt(Struct):
    odds: Array = array(np.float32, len(STAGES) + 1, LARGEST_HAND + 1, COLORS + 1)
    """By stage and size: how much likelier a played hand is to hold so many colours than a dealt one."""


@kernel
def stage(round: Round) -> int:
    shown = CARD_COUNT - round.deck_size
    for seat in range(round.players):
        shown -= round.hand_sizes[seat]
    passed = 0
    for limit in STAGES:
        passed += shown > limit
    return passed


@kernel
def _tilt_hand(round: Round, seat: int, odds: Array, stream: Stream) -> None:
    """Metropolis swaps between the deck and a hand just drawn, whose cards still lie beyond its top."""
    hand, deck, colors = round.hands[seat], round.deck, colors_held(round, seat)
    for _ in range(SWAPS if round.deck_size else 0):
        own, other = round.deck_size + below(stream, round.hand_sizes[seat]), below(stream, round.deck_size)
        given, taken = deck[own], deck[other]
        after = colors - (hand[given] == 1) + (hand[taken] == 0)
        if given != taken and uniform(stream) * odds[colors] < odds[after]:
            hand[given] -= 1
            hand[taken] += 1
            deck[own], deck[other], colors = taken, given, after


@kernel
def deal_hidden(round: Round, tilt: Tilt, stream: Stream) -> None:
    """Deal all that the mover cannot see. The rivals' hands must be blank, with their sizes set."""
    deck_size, now, unseen = round.deck_size, stage(round), 0
    for color in range(COLORS):
        for _ in range(round.unshown[color] - round.hands[round.mover, color]):
            round.deck[unseen] = color
            unseen += 1
    shuffle(round.deck, unseen, stream)
    round.deck_size = unseen
    for seat in range(round.players):
        if seat != round.mover:
            size, round.hand_sizes[seat] = round.hand_sizes[seat], 0
            draw(round, seat, size)
            _tilt_hand(round, seat, tilt.odds[now, min(size, LARGEST_HAND)], stream)
    # Any cards beyond the deck were played earlier, in a position that does not say which.
    round.deck_size = deck_size
