"""From the share of sampled worlds that a move wins to its chance in the real game."""

import math
from typing import NamedTuple

from ttrai_bots.compiled.struct import Array

SAFE_DEVIATIONS = 3
"""A mean margin of many more standard deviations than this leaves little room for a surprise."""


class Calibration(NamedTuple):
    unseen: float
    """The share of worlds, won and as many lost, that are taken to be of kinds that the sample missed."""
    optimism: float

    @classmethod
    def of(cls, margins: Array, optimism: float) -> "Calibration":
        """From the final margin in each world, and the log odds by which playouts flatter the seat.

        Winning thirty worlds of thirty is no certainty. By Laplace's rule one more is won and one lost,
        unless what is hidden hardly moves the margin.
        """
        spread = float(margins.std()) if len(margins) > 1 else math.inf
        extra = min(1.0, SAFE_DEVIATIONS * spread / max(abs(float(margins.mean())), 1.0))
        return cls(extra / (len(margins) + 2 * extra), optimism)

    def apply(self, share: float) -> tuple[float, float]:
        """The chance of winning, and the factor by which an error in the share carries over to it."""
        seen, odds_factor = 1 - 2 * self.unseen, math.exp(-self.optimism)
        share = self.unseen + seen * min(max(share, 0.0), 1.0)
        total = odds_factor * share + (1 - share)
        return odds_factor * share / total, seen * odds_factor / total**2
