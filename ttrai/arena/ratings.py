"""Elo ratings for tables of any size.

A seat wins with a chance proportional to 10 ** (elo / 400), which for two players is Elo's own model. The fit
is by maximum likelihood. Its covariance is the sandwich estimate over deals, which gives credit for the luck
that cancels when a deal is played from every seat.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttrai.arena.estimates import reach
from ttrai.arena.schedule import Schedule

Floats = NDArray[np.float64]

_ELO_PER_LOG = 400 / math.log(10)
_PRIOR_DEALS_PER_BOT = 0.5
"""Imagined deals, each swept by one bot with even chances, which keep a perfect record's rating finite."""
_MAX_STEPS = 200
_SETTLED = 1e-10


class Elo(NamedTuple):
    value: float
    low: float
    high: float


class Ratings(NamedTuple):
    """Ratings that average zero, but for those of any bots that won or lost every game."""

    elo: Floats
    covariance: Floats
    freedom: int
    shares_of_average: Floats

    def of(self, bot: int) -> Elo:
        # A rating is this part of the bot's lead over the average of the others.
        part = 1 - self.shares_of_average[bot]
        return self._around(self.elo[bot], self.covariance[bot, bot], part)

    def gap(self, bot: int, rival: int) -> Elo:
        """How far one bot is ahead of another."""
        spread = self.covariance[bot, bot] + self.covariance[rival, rival] - 2 * self.covariance[bot, rival]
        return self._around(self.elo[bot] - self.elo[rival], spread)

    def _around(self, value: float, variance: float, part: float = 1) -> Elo:
        # Wilson's interval, as it looks in log odds. The plain one would let a 20-0 record span zero.
        unit = 2 * part * _ELO_PER_LOG
        error = unit * math.asinh(reach(self.freedom) * math.sqrt(variance) / unit)
        return Elo(float(value), float(value - error), float(value + error))


class Rater:
    """Gathers deals in constant memory, and fits ratings to them."""

    def __init__(self, schedule: Schedule, bots: int) -> None:
        self._games = schedule.players
        self._seats = np.array([np.bincount(lineup, minlength=bots) for lineup in schedule.lineups], float)
        self._played = 0
        self._has_won, self._has_lost = np.zeros((2, bots), bool)
        prior = _PRIOR_DEALS_PER_BOT * bots / len(self._seats)
        self._deals = np.full(len(self._seats), prior)
        self._wins = prior * self._seats
        self._win_products = self._games * np.diag(self._wins.sum(axis=0))

    def add(self, wins: Sequence[float]) -> None:
        """Take in the schedule's next deal, as the games that each bot won."""
        lineup, won = self._played % len(self._seats), np.array(wins)
        self._played += 1
        self._deals[lineup] += 1
        self._wins[lineup] += won
        self._has_won |= won > 0
        self._has_lost |= (won < self._games) & (self._seats[lineup] > 0)
        self._win_products += won[:, None] * won

    def fit(self) -> Ratings:
        bots = self._seats.shape[1]
        strength = np.zeros(bots)
        for _ in range(_MAX_STEPS):
            expected, inverse = self._model(strength)
            step = inverse @ (self._wins.sum(axis=0) - self._deals @ expected)
            longest = np.abs(step).max()
            # A whole Newton step can overshoot when a bot wins nearly everything.
            strength += step / max(longest, 1)
            if longest < _SETTLED:
                break
        expected, inverse = self._model(strength)
        crossed = self._wins.T @ expected
        surprise = self._win_products - crossed - crossed.T + (self._deals * expected.T) @ expected
        freedom = max(self._played - (bots - 1), 1)
        covariance = inverse @ surprise @ inverse * max(self._played, 1) / freedom
        shares = self._shares_of_average()
        to_elo = _ELO_PER_LOG * (np.eye(bots) - shares)
        return Ratings(to_elo @ strength, to_elo @ covariance @ to_elo.T, freedom, shares)

    def _shares_of_average(self) -> Floats:
        """A perfect record gives only a bound, whose doubt would pass through the average to every bot."""
        measured = self._has_won & self._has_lost
        shares = measured.astype(float) if measured.sum() >= 2 else np.ones(len(measured))
        return shares / float(shares.sum())

    def _model(self, strength: Floats) -> tuple[Floats, Floats]:
        """Each line-up's expected wins a deal, and the inverse of the information at a mean of zero."""
        chances = self._seats * np.exp(strength)
        chances /= chances.sum(axis=1, keepdims=True)
        weighted = self._games * self._deals * chances.T
        information = np.diag(weighted.sum(axis=1)) - weighted @ chances
        # Raising every rating alike changes nothing, so that direction is filled in and then taken out.
        level = 1 / len(strength)
        return self._games * chances, np.linalg.inv(information + level) - level
