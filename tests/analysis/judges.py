"""A judge whose truth is known, so that what review makes of noise can be checked."""

import math
import random

from ttrai.bot import Advice, Judge, Suggestion


class NoisyJudge(Judge):
    """It knows each move's worth, and reports it with the noise of so many playouts."""

    def __init__(self, worth, spread=0.0, bias=0.0):
        self.worth, self.spread, self.bias = worth, spread, bias
        self.calls = []

    def suggest(self, position, budget, seed):
        return self.evaluate(position, [], budget, seed)

    def evaluate(self, position, moves, budget, seed):
        self.calls.append((position, budget, seed))
        rng, error = random.Random(seed), self.spread / math.sqrt(budget.playouts)
        own = sorted(position.legal_moves, key=lambda move: -self.worth(position, move))[:5]
        chances = {
            move: self.worth(position, move) + rng.gauss(0, error) for move in dict.fromkeys([*own, *moves])
        }
        ranked = sorted(chances, key=chances.get, reverse=True)
        suggestions = [Suggestion(move, "It is worth it.", chances[move], 0.0, error, 0.0) for move in ranked]
        for one in suggestions[1:]:
            one.gap_error, one.gap_bias = math.hypot(error, error, self.bias), self.bias
        return Advice(suggestions, budget.playouts)
