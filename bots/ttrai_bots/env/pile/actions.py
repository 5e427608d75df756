"""The pile game's action numbers: the pass, then the same sets, then the different sets."""

import numpy as np

from ttrai.pile.moves import Pass, PileMove, legal_moves
from ttrai.pile.rules import ALL_CARDS, COPIES, SMALLEST_SET
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array
from ttrai_bots.env.encoding import PASS_ACTION
from ttrai_bots.pile.engine import COLORS, SAME, Choice, Round, encode

MOVES: tuple[PileMove, ...] = (Pass(), *legal_moves(ALL_CARDS))


class Actions(Struct):
    choices: Array = array(Choice, len(MOVES))
    same: Array = array(np.int16, COLORS, COPIES + 1)
    """The action for each colour and size."""
    different: Array = array(np.int16, 1 << COLORS)
    """The action for each set of colours, as bits."""


def number_actions() -> Array:
    """The `Actions`, in an array of one."""
    actions = Actions.many(1)
    actions["choices"][0] = [encode(move) for move in MOVES]
    for action, (pile, size, colors, *_) in enumerate(map(encode, MOVES)):
        if size and pile == SAME:
            actions["same"][0, colors.bit_length() - 1, size] = action
        elif size:
            actions["different"][0, colors] = action
    return actions


@kernel
def list_actions(actions: Actions, round: Round, legal: Array) -> int:
    """List the mover's, and return how many there are."""
    count = held = 0
    for color in range(COLORS):
        cards = round.hands[round.mover, color]
        held |= (cards > 0) << color
        for size in range(SMALLEST_SET, cards + 1):
            legal[count] = actions.same[color, size]
            count += 1
    colors = held
    while colors:
        if colors & (colors - 1):
            legal[count] = actions.different[colors]
            count += 1
        colors = (colors - 1) & held  # The next smaller subset.
    if count == 0:
        legal[0], count = PASS_ACTION, 1
    return count
