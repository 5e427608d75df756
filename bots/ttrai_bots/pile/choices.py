"""A hand's moves, up to its shape.

Colours held equally often are interchangeable but for how many of each are still unseen, so a move
is chosen by how many colours it takes from each such group. That turns up to 500 moves into about 25.
"""

import numpy as np

from ttrai.pile.rules import CARD_COUNT, COPIES, SMALLEST_SET
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.engine import COLORS, DIFFERENT, SAME, Round

MAX_CHOICES = 2**COLORS + CARD_COUNT
"""More than any hand has moves: every set of colours, and a `same` set for each card."""


class Groups(Struct):
    """The colours of a hand in order, cut into runs that are held equally often."""

    order: Array = array(np.int32, COLORS)
    """Fewest held first, and among equals the most unseen first."""
    starts: Array = array(np.int32, COLORS + 1)
    count: int = scalar(np.int32)


@kernel
def _rank(round: Round, color: int) -> int:
    return int(round.hands[round.mover, color] * (COPIES + 1) - round.unshown[color])


@kernel
def _group(round: Round, groups: Groups) -> None:
    hand, held = round.hands[round.mover], 0
    for color in range(COLORS):
        if hand[color]:
            place = held
            while place and _rank(round, groups.order[place - 1]) > _rank(round, color):
                groups.order[place] = groups.order[place - 1]
                place -= 1
            groups.order[place] = color
            held += 1
    groups.count = 0
    for place in range(held):
        if place == 0 or hand[groups.order[place]] != hand[groups.order[place - 1]]:
            groups.starts[groups.count] = place
            groups.count += 1
    groups.starts[groups.count] = held


@kernel
def _add(choices: Array, count: int, pile: int, size: int, colors: int) -> int:
    choice = choices[count]
    choice.pile, choice.size, choice.colors = pile, size, colors
    return count + 1


@kernel
def _list_different(round: Round, groups: Groups, choices: Array) -> int:
    """Grow the empty set by each group in turn, and then drop the sets that are too small."""
    count = _add(choices, 0, DIFFERENT, 0, 0)
    for group in range(groups.count):
        start, end, earlier, colors = groups.starts[group], groups.starts[group + 1], count, 0
        single = round.hands[round.mover, groups.order[start]] == 1
        for taken in range(end - start):
            # A lone card is best kept in a colour that will not be drawn, and a pair in one that will.
            colors |= 1 << groups.order[start + taken if single else end - 1 - taken]
            for place in range(earlier):
                base = choices[place]
                count = _add(choices, count, DIFFERENT, base.size + taken + 1, base.colors | colors)
    kept = 0
    for place in range(count):
        if choices[place].size >= SMALLEST_SET:
            kept = _add(choices, kept, DIFFERENT, choices[place].size, choices[place].colors)
    return kept


@kernel
def list_choices(round: Round, groups: Groups, choices: Array) -> int:
    """Write a move for each pile and shape that can be left. Returns how many there are."""
    if round.hand_sizes[round.mover] == 1:
        return _add(choices, 0, SAME, 0, 0)
    _group(round, groups)
    count = _list_different(round, groups, choices)
    for group in range(groups.count):
        color = groups.order[groups.starts[group]]
        for size in range(SMALLEST_SET, round.hands[round.mover, color] + 1):
            count = _add(choices, count, SAME, size, 1 << color)
    return count
