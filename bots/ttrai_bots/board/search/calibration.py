"""From the share of sampled worlds that a move wins to its chance in the real game."""

import math
from typing import NamedTuple

from ttrai_bots.compiled.struct import Array

OPTIMISM = 0.32
"""Playouts flatter the seat, whose own tickets fit its routes and cards better than a rival's guessed ones.
It is in log odds, and much the same at any table. `python -m benchmarks.calibration` says what to add."""
HOARDER_OPTIMISM = OPTIMISM / 2
"""Against a rival who builds with no regard to their tickets."""
SAFE_DEVIATIONS = 3
"""A mean margin of many more standard deviations than this leaves little room for a surprise."""


class Calibration(NamedTuple):
    unseen: float
    """The share of worlds, won and as many lost, that are taken to be of kinds that the sample missed."""
    optimism: float

    @classmethod
    def of(cls, margins: Array, hoarders: float) -> "Calibration":
        """From the final margin in each world, and the share of the rivals who look like `hoarder`.

        Winning thirty worlds of thirty is no certainty. By Laplace's rule one more is won and one lost,
        unless what is hidden hardly moves the margin.
        """
        extra = min(1.0, SAFE_DEVIATIONS * float(margins.std()) / max(abs(float(margins.mean())), 1.0))
        return cls(extra / (len(margins) + 2 * extra), OPTIMISM + hoarders * (HOARDER_OPTIMISM - OPTIMISM))

    def apply(self, share: float) -> tuple[float, float]:
        """The chance of winning, and the factor by which an error in the share carries over to it."""
        seen, odds_factor = 1 - 2 * self.unseen, math.exp(-self.optimism)
        share = self.unseen + seen * min(max(share, 0.0), 1.0)
        total = odds_factor * share + (1 - share)
        return odds_factor * share / total, seen * odds_factor / total**2
