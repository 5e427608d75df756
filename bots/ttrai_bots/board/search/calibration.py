"""From the share of sampled worlds that a move wins to its chance in the real game.

Playouts flatter the seat. Its own routes, cards and tickets fit together, while a rival's tickets are
guessed and so fit less well. That inflates the odds by a steady factor, unless the rival has built with
no regard to their tickets.
"""

import math

OPTIMISM = 0.37
"""In log odds, much the same at any size of table. `python -m benchmarks.calibration` says what to add."""


def calibrate(share: float, ticket_builders: float) -> tuple[float, float]:
    """The chance of winning, and the factor by which an error in the share carries over to it."""
    odds_factor = math.exp(-OPTIMISM * ticket_builders)
    total = odds_factor * share + (1 - share)
    return odds_factor * share / total, odds_factor / total**2
