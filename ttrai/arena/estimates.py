"""Rates and means with 95% intervals.

The games of one deal share their luck, so each deal's sum is one sample, however many games it holds.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

_Z = 1.959964
_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776)
_PRIOR_SPREAD = 0.5
"""Added to both sums of squares in a rate's design effect, so that deals that all agree still leave doubt."""


class Interval(NamedTuple):
    value: float
    low: float | None
    """None where the sample is too small for any interval."""
    high: float | None
    cases: int
    """How many it rests on, such as games or tickets."""


def reach(freedom: int) -> float:
    """How many standard errors a 95% interval spans each way: Student's t, by Fisher's expansion."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[max(freedom, 1) - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


@dataclass(slots=True)
class Ratio:
    """A total divided by a count, such as wins by games, gathered a deal at a time in constant memory."""

    deals: int = 0
    total: float = 0
    count: int = 0
    _total_squares: float = 0
    _products: float = 0
    _count_squares: int = 0
    _lineups: dict[int, tuple[int, float, int]] = field(default_factory=dict)
    """The deals, total and count of each."""

    def add(self, total: float, count: int, lineup: int = 0) -> None:
        """Take in one deal."""
        if count:
            self.deals += 1
            self.total += total
            self.count += count
            self._total_squares += total * total
            self._products += total * count
            self._count_squares += count * count
            before = self._lineups.get(lineup, (0, 0, 0))
            self._lineups[lineup] = (before[0] + 1, before[1] + total, before[2] + count)

    def mean(self) -> Interval | None:
        """The ratio with a t interval, or None if there was no case."""
        if not self.count:
            return None
        value = self.total / self.count
        if self.deals < 2:
            return Interval(value, None, None, self.count)
        spread, freedom = self._spread(value)
        error = reach(freedom) * math.sqrt(spread) / self.count
        return Interval(value, value - error, value + error, self.count)

    def rate(self) -> Interval | None:
        """A ratio from 0 to 1, with Wilson's interval at the number of independent cases that it is worth."""
        if not self.count:
            return None
        value = min(self.total / self.count, 1.0)
        if_independent = self.count * value * (1 - value) + _PRIOR_SPREAD
        observed = self._spread(value)[0] + _PRIOR_SPREAD * self.count / self.deals
        pull = _Z**2 * observed / (self.count * if_independent)
        centre = (value + pull / 2) / (1 + pull)
        error = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        return Interval(
            value, min(max(centre - error, 0), value), max(min(centre + error, 1), value), self.count
        )

    def _spread(self, value: float) -> tuple[float, int]:
        """The variance of the total about what the ratio predicts, and its degrees of freedom."""
        squares = self._total_squares - 2 * value * self._products + value * value * self._count_squares
        freedom = self.deals - 1
        # The schedule fixes the mix of line-ups, so the differences between them are not chance.
        if self.deals >= 2 * len(self._lineups):
            squares -= sum(
                (total - value * count) ** 2 / deals for deals, total, count in self._lineups.values()
            )
            freedom = self.deals - len(self._lineups)
        return max(squares, 0) * self.deals / max(freedom, 1), freedom
