"""The sequential test of whether one bot is better than another.

It is Wald's test (Sequential Tests of Statistical Hypotheses, 1945) on the first bot's share of the wins in
each cycle, with the variance fitted under each hypothesis, since it depends on how much luck cancels.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ttrai.arena.schedule import Lineup
from ttrai.errors import InvalidInput
from ttrai.game import Json

MAX_ELO = 1000
_PRIOR_SPREAD = 0.75
"""The variance of three coin tosses, added so that a few alike results cannot end the test."""


@dataclass(frozen=True)
class Hypotheses:
    """The first bot leads the second by `elo0` (H0) or by `elo1` (H1)."""

    elo0: float
    elo1: float
    alpha: float = 0.05
    """The chance of accepting H1 when H0 holds."""
    beta: float = 0.05
    """The chance of accepting H0 when H1 holds."""

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise InvalidInput(f"ELO0 must be below ELO1, and both within {MAX_ELO} of zero", "sprt")
        for name, chance in (("alpha", self.alpha), ("beta", self.beta)):
            if not 0 < chance < 0.5:
                raise InvalidInput(f"must be above 0 and below 0.5, not {chance:g}", name)


class SequentialTest:
    def __init__(self, hypotheses: Hypotheses, lineups: Sequence[Lineup]) -> None:
        self.hypotheses = hypotheses
        self.lower = math.log(hypotheses.beta / (1 - hypotheses.alpha))
        self.upper = math.log((1 - hypotheses.beta) / hypotheses.alpha)
        self._shares = [_expected_share(elo, lineups) for elo in (hypotheses.elo0, hypotheses.elo1)]
        self._spreads = [_PRIOR_SPREAD / sum(map(len, lineups))] * 2
        self._cycles = 0
        self.log_ratio = 0.0
        """The log of how much likelier the results are under H1 than under H0."""

    def add(self, share: float) -> None:
        """Take in one cycle."""
        self._cycles += 1
        for hypothesis, expected in enumerate(self._shares):
            self._spreads[hypothesis] += (share - expected) ** 2
        self.log_ratio = self._cycles / 2 * math.log(self._spreads[0] / self._spreads[1])

    @property
    def accepted(self) -> str | None:
        return "H1" if self.log_ratio >= self.upper else "H0" if self.log_ratio <= self.lower else None

    def to_json(self) -> Json:
        state = {"llr": self.log_ratio, "lower": self.lower, "upper": self.upper, "accepted": self.accepted}
        return asdict(self.hypotheses) | state

    def describe(self, first: str, second: str) -> str:
        elo0, elo1, alpha, beta = asdict(self.hypotheses).values()
        verdict = {
            "H1": f"H1 accepted: {first} leads {second} by more than {elo0:g} Elo",
            "H0": f"H0 accepted: {first} does not lead {second} by as much as {elo1:g} Elo",
            None: "undecided",
        }[self.accepted]
        return (
            f"SPRT of {elo0:g} against {elo1:g} Elo (alpha {alpha:g}, beta {beta:g}): {verdict}. "
            f"LLR {self.log_ratio:.2f}, with bounds {self.lower:.2f} and {self.upper:.2f}."
        )


def _expected_share(lead: float, lineups: Sequence[Lineup]) -> float:
    odds: float = 10 ** (lead / 400)
    weights = [(lineup.count(0) * odds, lineup.count(1)) for lineup in lineups]
    return sum(first / (first + second) for first, second in weights) / len(lineups)
