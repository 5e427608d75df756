"""One search of a decision, spread over the views that its player may have had."""

import math
import re
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ttrai.bot import Budget, Judge, Suggestion
from ttrai.chance import derive_seed
from ttrai.game import Move, Position
from ttrai_bots.budgets import scaled


class Alternative(NamedTuple):
    """A move, measured against the one that was played."""

    move: Move
    reason: str
    win_probability: float
    gain: float
    noise: float
    """The standard error of `gain` that comes from sampling."""
    bias: float
    """The judge's usual error, which neither more playouts nor more views shrink."""
    always_ahead: bool
    """Whether it gains something in every view."""

    @property
    def error(self) -> float:
        return math.hypot(self.noise, self.bias)


class Look(NamedTuple):
    win_probability: float
    """After the move that was played."""
    alternatives: list[Alternative]
    """Best first. The played move is among them."""
    playouts: int


def look(judge: Judge, views: Sequence[Position], named: Sequence[Move], budget: Budget, seed: int) -> Look:
    """Search each view with a share of the budget. The first of the `named` moves is the one played."""
    share = scaled(budget, 1 / len(views))
    answers = [
        judge.evaluate(view, named, share, derive_seed(seed, place)) for place, view in enumerate(views)
    ]
    found = [{one.move: one for one in answer.suggestions} for answer in answers]
    chance = statistics.fmean(view[named[0]].win_probability or 0.0 for view in found)
    alternatives = [
        _averaged([(view[named[0]], view[move]) for view in found if move in view], len(views), chance)
        for move in dict.fromkeys(move for view in found for move in view)
    ]
    alternatives.sort(key=lambda one: -one.gain)
    return Look(chance, alternatives, sum(answer.playouts for answer in answers))


def _averaged(pairs: Sequence[tuple[Suggestion, Suggestion]], views: int, chance: float) -> Alternative:
    """From the played move and another in each view. Where the judge passed that over, it gains nothing."""
    gains = [(other.win_probability or 0.0) - (played.win_probability or 0.0) for played, other in pairs]
    gains += [0.0] * (views - len(pairs))
    # Both errors are against the search's best move, so this is exact when either is that move.
    within = math.hypot(*(_noise(one) for pair in pairs for one in pair)) / views
    between = statistics.stdev(gains) / math.sqrt(views) if views > 1 else 0.0
    bias = statistics.fmean(max(played.gap_bias, other.gap_bias) for played, other in pairs)
    move, reason = pairs[0][1].move, _common_reason([other.reason for _, other in pairs])
    gain = statistics.fmean(gains)
    return Alternative(move, reason, chance + gain, gain, max(within, between), bias, min(gains) > 0)


def _noise(suggestion: Suggestion) -> float:
    return math.sqrt(max((suggestion.gap_error or 0.0) ** 2 - suggestion.gap_bias**2, 0.0))


def _common_reason(reasons: Sequence[str]) -> str:
    """The sentences that hold in every view, or else the first. The others tell of what was sampled."""
    sentences = re.split(r"(?<=\.)(?<!\bSt\.) ", statistics.mode(reasons))
    return " ".join(one for one in sentences if all(one in reason for reason in reasons)) or sentences[0]
