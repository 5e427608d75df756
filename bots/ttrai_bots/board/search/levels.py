"""The lower levels, which do not search."""

import math
import random

from ttrai.board.moves import BoardMove
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.search.root import Root


def stray(root: Root, temperature: float, seed: int) -> BoardMove:
    """A move that the network finds plausible. It strays in its cards and claims, but not in its tickets."""
    position, scores = root.position, root.allowed_choices
    favourite = next(iter(scores))
    if position.offered_tickets or position.turns_left is not None:
        return root.move(favourite)
    codes = [code for code in scores if code != DRAW_TICKETS or code == favourite]
    weights = [math.exp((scores[code] - scores[favourite]) / temperature) for code in codes]
    return root.move(random.Random(seed).choices(codes, weights)[0])
