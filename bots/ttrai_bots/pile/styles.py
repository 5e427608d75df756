"""Which rivals play like `greedy`.

The best end to a round depends on it: a casual player gives points away, and a good one sets traps. One
position hardly shows a rival's style, but a few of their moves do.
"""

import math

import numpy as np

from ttrai.pile.moves import Pile, Play
from ttrai.pile.position import PilePosition
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array
from ttrai_bots.pile.engine import COLORS

GREEDY_RIVALS = 1 / 3
"""The chance that a rival plays like `greedy`: in training, and in search until their moves are seen.

With less, the network would guard against traps that a casual player never sets, and lose more to such a
player than it gained against its own kind.
"""
LARGEST_SET = COLORS
"""Larger sets and draws are counted as this."""
_MOVES_READ = 150
"""A player may change their ways, and so many moves are enough to tell."""
_SURE = 3.0
"""The most that the logarithm of the odds may be, either way. Few people play just like either."""


class Tells(Struct):
    log_odds: Array = array(np.float32, len(Pile), LARGEST_SET + 1, LARGEST_SET + 1)
    """By pile, set and draw: how much likelier `greedy` is to make such a move than the network."""


@kernel
def draw_greedy_seats(players: int, chances: Array, stream: Stream) -> int:
    """One bit for each seat that plays like `greedy`. The rest play by the network."""
    seats = 0
    for seat in range(players):
        seats |= (uniform(stream) < chances[seat]) << seat
    return seats


def greedy_chances(position: PilePosition, log_odds: Array) -> Array:
    """By seat, from the moves in the position's history, if it has one. `log_odds` is that of `Tells`."""
    odds = [math.log(GREEDY_RIVALS / (1 - GREEDY_RIVALS))] * len(position.names)
    for seat, move, draws, *_ in (position.history or ())[-_MOVES_READ:]:
        if isinstance(move, Play):
            odds[seat] += log_odds.item(move.pile, min(move.size, LARGEST_SET), min(draws, LARGEST_SET))
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -_SURE, _SURE))))
