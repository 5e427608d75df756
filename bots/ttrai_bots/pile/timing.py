"""Timing the end of the deck: a dynamic program that plays the rest of a round with no colours.

A hand is only its size, and offers the sets that a dealt hand of that size would. The planner may lay
any of them. A rival lays the one that leaves the smallest hand, and the rivals hold equally many cards.
"""

import itertools
from collections import defaultdict
from functools import cache

import numpy as np

from ttrai.pile.rules import CARD_COUNT, SMALLEST_SET, TURNED_UP, dealt_hand_size
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array
from ttrai_bots.pile.engine import COLORS, DIFFERENT, SAME

LARGEST_HAND, LARGEST_SAME = 18, 6
"""Larger hands and `same` sets are counted as these."""
_PLANNER = 0


@cache
def _dealt_hands() -> tuple[Array, Array]:
    """By size, from an endless deck: the odds of each pair of largest sets, and the mean score."""
    odds, scores = np.zeros((LARGEST_HAND + 1, LARGEST_SAME + 1, COLORS + 1)), np.zeros(LARGEST_HAND + 1)
    shapes = {(0,) * COLORS: 1.0}
    for size in range(1, LARGEST_HAND + 1):
        smaller, shapes = shapes, defaultdict(float)
        for (shape, chance), color in itertools.product(smaller.items(), range(COLORS)):
            shapes[tuple(sorted((*shape[:color], shape[color] + 1, *shape[color + 1 :])))] += chance / COLORS
        for shape, chance in shapes.items():
            most, colors = shape[-1], COLORS - shape.count(0)
            odds[size, min(most, LARGEST_SAME), colors] += chance
            scores[size] += chance * max(most, colors)
    return odds, scores


def usual_score(hand_size: int) -> float:
    return float(_dealt_hands()[1][min(hand_size, LARGEST_HAND)])


@kernel
def _value_sets(
    leads: Array, scores: Array, mover: int, table: tuple[int, int, int, int], rival: int, values: Array
) -> None:
    """Write to `values[pile, size]` the planner's lead once the mover has laid such a set."""
    deck, same, different, own = table
    players = len(leads)
    for pile in range(len(values)):
        draw = same if pile == SAME else different
        for size in range(SMALLEST_SET, (LARGEST_SAME if pile == SAME else COLORS) + 1):
            kept = max((own if mover == _PLANNER else rival) - size, 0)
            if kept and draw <= deck:
                values[pile, size] = leads[
                    (mover + 1) % players,
                    deck - draw,
                    size if pile == SAME else same,
                    size if pile == DIFFERENT else different,
                    min(kept + draw, LARGEST_HAND) if mover == _PLANNER else own,
                ]
            elif mover == _PLANNER:
                values[pile, size] = scores[rival] - scores[kept]
            else:
                values[pile, size] = (
                    scores[rival] - scores[own] + (scores[kept] - scores[rival]) / (players - 1)
                )


@kernel
def _choose_best(odds: Array, values: Array) -> float:
    """The mean, over the hands that `odds` describes, of the best set that each can lay."""
    lead, best_same = 0.0, -np.inf
    for most in range(1, LARGEST_SAME + 1):
        best = best_same = max(best_same, values[SAME, most]) if most >= SMALLEST_SET else best_same
        for colors in range(1, COLORS + 1):
            best = max(best, values[DIFFERENT, colors]) if colors >= SMALLEST_SET else best
            if odds[most, colors]:
                lead += odds[most, colors] * best
    return lead


@kernel
def _choose_largest(odds: Array, values: Array, same: int, different: int) -> float:
    """The same for a player who lays whichever largest set leaves fewer cards after the draw."""
    lead = 0.0
    for most in range(1, LARGEST_SAME + 1):
        for colors in range(1, COLORS + 1):
            lays_same = colors == 1 or (most >= SMALLEST_SET and most - same > colors - different)
            lead += odds[most, colors] * (values[SAME, most] if lays_same else values[DIFFERENT, colors])
    return lead


@kernel
def _fill_leads(odds: Array, scores: Array, cards: int, values: Array, leads: Array) -> None:
    """Fill in `leads[mover, deck, same, different, planner's hand]`. Hands and piles hold `cards` in all."""
    players = len(leads)
    for deck in range(CARD_COUNT):
        for mover in range(players):
            for same in range(1, LARGEST_SAME + 1):
                for different in range(1, COLORS + 1):
                    for own in range(SMALLEST_SET, LARGEST_HAND + 1):
                        rival = int((cards - same - different - own) / (players - 1) + 0.5)
                        rival = min(max(rival, SMALLEST_SET), LARGEST_HAND)
                        _value_sets(leads, scores, mover, (deck, same, different, own), rival, values)
                        if mover == _PLANNER:
                            lead = _choose_best(odds[own], values)
                        else:
                            lead = _choose_largest(odds[rival], values, same, different)
                        leads[mover, deck, same, different, own] = lead


@cache
def leads_for(players: int) -> Array:
    """By deck, piles and hand just after the planner's move: the rivals' mean final score less its own."""
    leads = np.zeros((players, CARD_COUNT, LARGEST_SAME + 1, COLORS + 1, LARGEST_HAND + 1), np.float32)
    # A turn draws as many cards as it discards, so the hands and piles keep the total that they were dealt.
    cards = players * dealt_hand_size(players) + TURNED_UP
    _fill_leads(*_dealt_hands(), cards, np.zeros((2, COLORS + 1)), leads)
    return np.array(leads[_PLANNER + 1])


def expected_lead(players: int, deck: int, same: int, different: int, hand_size: int) -> float:
    same, different = min(max(same, 1), LARGEST_SAME), min(max(different, 1), COLORS)
    hand_size = min(max(hand_size, SMALLEST_SET), LARGEST_HAND)
    return float(leads_for(players)[deck, same, different, hand_size])
