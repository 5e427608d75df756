"""Payments in which a group of any cards stands in for one, as on a Nordic ferry.

There can be thousands for one route, so they are made to order and never all listed.
"""

from ttrai_bots.board.engine.actions import bundle, count_in
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, NONE, Route
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array


@kernel
def count_groups(route: Route, paid: int) -> int:
    """How many of a route's spaces a bundle pays for with stand-ins."""
    size = 0
    for color in range(CARD_KINDS):
        size += count_in(paid, color)
    return (size - route.length) // (route.stand_in - 1)


@kernel
def _least_missed(cards: Array, spare: Array, laid: int, added: int) -> int:
    """The next card to give up: no locomotive and a spare one if possible, from the smallest set."""
    best, least = NONE, (True, True, 0)
    for color in range(CARD_KINDS):
        left = cards[color] - count_in(laid + added, color)
        loss = (color == LOCOMOTIVE, count_in(added, color) >= spare[color], left)
        if left > 0 and (best == NONE or loss < least):
            best, least = color, loss
    return best


@kernel
def fill_with_stand_ins(route: Route, cards: Array, spare: Array, color: int, locomotives: int) -> int:
    """The bundle of so many locomotives, all of a colour that fits, and stand-ins for the rest, or NONE."""
    plain = min(cards[color], route.length - max(locomotives, route.ferry_locomotives))
    owed, held = (route.length - plain - locomotives) * route.stand_in, 0
    for kind in range(CARD_KINDS):
        held += cards[kind]
    if plain + locomotives + owed > held:
        return NONE
    laid, added = bundle(color, plain) + bundle(LOCOMOTIVE, locomotives), 0
    for _ in range(owed):
        added += bundle(_least_missed(cards, spare, laid, added), 1)
    return laid + added
