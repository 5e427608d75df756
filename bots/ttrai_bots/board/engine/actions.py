"""An action is a move as one 64-bit integer: its kind, its target and how it is paid.

A *bundle* is some cards as one integer, with a count for each colour. Bundles add and subtract.
"""

import math

import numpy as np

from ttrai.board.map import MAX_ROUTE_LENGTH, MAX_STAND_IN
from ttrai.cards import Cards
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, PLAIN_COLORS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array

# Each kind's target: a colour; nothing; nothing; one bit for each ticket of the offer; a route;
# nothing; nothing; a city; nothing.
TAKE_CARD, DRAW_BLIND, DRAW_TICKETS, KEEP, CLAIM, PAY_TUNNEL, DECLINE_TUNNEL, BUILD_STATION, PASS = range(9)

_TARGET_AT, _COLOR_AT, _LOCOMOTIVES_AT, _MIXTURE_AT = 4, 16, 20, 24
_COUNT_BITS = 7
_MOST_PAID = MAX_ROUTE_LENGTH * MAX_STAND_IN
_MIXTURES_BEFORE = np.array(
    [[math.comb(cards + color, color + 1) for cards in range(_MOST_PAID + 1)] for color in range(CARD_KINDS)]
)
"""Nine counts do not fit beside a target, so a mixed payment goes by its number among all that there are,
in the combinatorial number system. This is a colour's term, by the cards of that colour and earlier ones."""


@kernel
def make_move(kind: int, target: int, color: int, locomotives: int) -> int:
    """A plain payment is so many locomotives, and the rest of the price in `color`."""
    return kind | target << _TARGET_AT | color << _COLOR_AT | locomotives << _LOCOMOTIVES_AT


@kernel
def kind_of(move: int) -> int:
    return move & ((1 << _TARGET_AT) - 1)


@kernel
def target_of(move: int) -> int:
    return (move & ((1 << _COLOR_AT) - 1)) >> _TARGET_AT


@kernel
def color_of(move: int) -> int:
    """The plain colour of which most is paid, or the first colour if none is."""
    return (move & ((1 << _LOCOMOTIVES_AT) - 1)) >> _COLOR_AT


@kernel
def locomotives_of(move: int) -> int:
    """How many are paid, up to the price."""
    return (move & ((1 << _MIXTURE_AT) - 1)) >> _LOCOMOTIVES_AT


@kernel
def is_mixed(move: int) -> bool:
    """Whether it is a claim in which groups of cards stand in for single ones."""
    return move >> _MIXTURE_AT > 0


@kernel
def bundle(color: int, count: int) -> int:
    return count << _COUNT_BITS * color


@kernel
def count_in(cards: int, color: int) -> int:
    """How many cards of a colour a bundle holds."""
    return cards >> _COUNT_BITS * color & ((1 << _COUNT_BITS) - 1)


@kernel
def bundle_of(counts: Array | Cards) -> int:
    """A payment that is given as a count for each colour."""
    cards = 0
    for color in range(CARD_KINDS):
        cards += int(counts[color]) << _COUNT_BITS * color
    return cards


# Python runs the next two uncompiled, so they call no other kernel.


@kernel
def pay_with(kind: int, target: int, price: int, cards: int) -> int:
    """The one action that pays a price with this bundle, which may be any legal payment."""
    size = mixture = main_color = most = count = 0
    for color in range(CARD_KINDS):
        count = cards >> _COUNT_BITS * color & ((1 << _COUNT_BITS) - 1)
        size += count
        mixture += int(_MIXTURES_BEFORE[color, size])
        if count > most and color != LOCOMOTIVE:
            main_color, most = color, count
    move = kind | target << _TARGET_AT | main_color << _COLOR_AT | min(count, price) << _LOCOMOTIVES_AT
    return move | mixture << _MIXTURE_AT if size > price else move


@kernel
def cards_paid(move: int, price: int) -> int:
    """The bundle with which an action pays this price."""
    mixture = move >> _MIXTURE_AT
    if mixture == 0:
        color, locomotives = (move & ((1 << _LOCOMOTIVES_AT) - 1)) >> _COLOR_AT, move >> _LOCOMOTIVES_AT
        return (price - locomotives << _COUNT_BITS * color) + (locomotives << _COUNT_BITS * LOCOMOTIVE)
    cards, size = 0, _MOST_PAID
    for color in range(LOCOMOTIVE, -1, -1):
        while _MIXTURES_BEFORE[color, size] > mixture:
            size -= 1
        mixture -= int(_MIXTURES_BEFORE[color, size])
        # `size` counts this colour and the earlier ones, so it is also what the next colour's count lacks.
        cards += size << _COUNT_BITS * color
        cards -= size << _COUNT_BITS * (color + 1) if color < PLAIN_COLORS else 0
    return cards
