"""Sharing one budget among several searches."""

import math
import time
from dataclasses import replace

from ttrai.bot import MAX_PLAYOUTS, MAX_TIME_MS, Budget


def scaled(budget: Budget, times: float) -> Budget:
    if budget.playouts is not None:
        return replace(budget, playouts=min(math.ceil(times * budget.playouts), MAX_PLAYOUTS))
    return replace(budget, time_ms=min(times * (budget.time_ms or 0), MAX_TIME_MS))


def remaining(budget: Budget, since: float, playouts: int = 0) -> Budget:
    """What is left of a budget that began at this `time.perf_counter` reading, after so many playouts."""
    if budget.playouts is not None:
        return replace(budget, playouts=max(0, budget.playouts - playouts))
    return replace(budget, time_ms=max(0.0, (budget.time_ms or 0) - 1000 * (time.perf_counter() - since)))
