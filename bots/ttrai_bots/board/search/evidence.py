"""What a candidate's playouts say of it, and how far that can be trusted."""

import math
from typing import NamedTuple

import numpy as np

from ttrai_bots.board.engine.actions import DRAW_BLIND, DRAW_TICKETS, KEEP, TAKE_CARD, kind_of
from ttrai_bots.board.search.calibration import Calibration
from ttrai_bots.board.search.playouts import (
    CHECKED,
    JUDGED,
    POINTS_AHEAD,
    RESULTS,
    REWARD,
    SURPRISE,
    WIN,
    Line,
)
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.compiled.kernel import uncompiled
from ttrai_bots.compiled.struct import Array

KINDS = ("cards", "claims", "drawing tickets", "keeping tickets")
"""Of move, from the easiest for the critic to the hardest."""
_KINDS = {TAKE_CARD: "cards", DRAW_BLIND: "cards", DRAW_TICKETS: "drawing tickets", KEEP: "keeping tickets"}
DOUBTFUL_ERRORS = 1.5
HEAD_START = 2
"""In worlds, against the presumption. Without it a budget of one or two could hardly ever change a move."""


def decision_kind(code: int) -> int:
    """Its place in `KINDS`."""
    return KINDS.index(_KINDS.get(uncompiled(kind_of)(code), "claims"))


class Figures(NamedTuple):
    win: float
    margin: float
    error: float
    gap_error: float
    gap_bias: float


class Mean(NamedTuple):
    """A chance of winning, or a gap between two."""

    value: float
    noise: float
    """Its standard error from sampling."""
    bias: float
    """What is left in it of the critic's usual error."""


def _variance_of_mean(values: Array) -> float:
    return float(values.var(ddof=1) / len(values)) if len(values) > 1 else 0.25


def _corrected_mean(results: Array, checked: Array, critic_error: float) -> Mean:
    """The critic's mean, moved towards the whole games as far as their number warrants.

    The critic is steady but errs, and whole games are right but noisy. Each is weighed by its precision,
    so with ever more of them the whole games decide alone.
    """
    value, variance = float(results[:, WIN].mean()), _variance_of_mean(results[:, WIN])
    surprises = results[checked, SURPRISE]
    if len(surprises) < 2 or critic_error == 0:
        return Mean(value, math.sqrt(variance), critic_error)
    # A few games that all went as expected would otherwise count as proof.
    noise = _variance_of_mean(surprises) + 1 / len(surprises) ** 2
    weight = critic_error**2 / (critic_error**2 + noise)
    return Mean(
        value + weight * float(surprises.mean()),
        math.sqrt(variance + weight**2 * noise),
        (1 - weight) * critic_error,
    )


class Candidate:
    """A line and its results so far, on worlds 0, 1, 2 and so on."""

    def __init__(
        self,
        line: Line,
        prior: float = 0.0,
        *,
        usual_error: float = 0.0,
        named: bool = False,
        gamble: bool = False,
    ) -> None:
        """`prior` is what it is presumed to be worth beside the network's favourite. `usual_error` is the
        critic's, for a move of its kind.

        A `gamble` takes on more tickets. It is judged by wins alone: a rival may end the game sooner
        than any playout does, and spare points are not worth that risk.
        """
        self.line, self.code, self.prior, self.named, self.gamble = line, line.move, prior, named, gamble
        self._usual_error = usual_error
        self.results: Array = np.zeros((0, RESULTS))

    def _critic_error(self, other: "Candidate", worlds: int) -> float:
        """None where playouts reach the end, and little where the critic calls the game decided."""
        usual = max(self._usual_error, other._usual_error)
        both = np.concatenate([self.results[:worlds], other.results[:worlds]])
        return usual * float(np.mean(both[:, JUDGED] * 2 * np.sqrt(both[:, WIN] * (1 - both[:, WIN]))))

    def _gaps(self, other: "Candidate") -> Array:
        """Its results less another's, on the worlds that both played."""
        shared = min(len(self.results), len(other.results))
        return self.results[:shared] - other.results[:shared]

    def lead_over(self, other: "Candidate") -> Mean:
        gaps = self._gaps(other)
        if self is other:
            return Mean(0.0, 0.0, 0.0)
        return _corrected_mean(
            gaps, self.results[: len(gaps), CHECKED] > 0, self._critic_error(other, len(gaps))
        )

    def credited_lead(self, leader: "Candidate") -> float:
        """A lead over the race's leader counts as none if it may be noise and the points speak against it.

        Where wins are rare, one lucky world would otherwise put a plainly worse move first.
        """
        lead = self.lead_over(leader)
        doubtful = 0 < lead.value < DOUBTFUL_ERRORS * lead.noise
        return 0.0 if doubtful and self._gaps(leader)[:, POINTS_AHEAD].mean() < 0 else lead.value

    def merit_over(self, other: "Candidate", settings: SearchSettings) -> float:
        """The search's verdict, pulled towards the network's by as much as the search is unsure."""
        gaps, trust = self._gaps(other), settings.lasting_trust
        if len(gaps) == 0:
            return self.prior - other.prior
        gain = float(gaps[:, [WIN] if self.gamble or other.gamble else [WIN, REWARD]].mean())
        if self.results[len(gaps) - 1, CHECKED] and (critic_error := self._critic_error(other, len(gaps))):
            lead = self.lead_over(other)
            # Whatever rests on the critic, or makes up for it, fades as whole games take over.
            left = lead.bias / critic_error
            gain, trust = lead.value + left * (gain - float(gaps[:, WIN].mean())), left * trust
        return gain + (settings.prior_worlds / (len(gaps) + HEAD_START) + trust) * (self.prior - other.prior)

    def chance(self) -> Mean:
        critic_error = self._critic_error(self, len(self.results))
        return _corrected_mean(self.results, self.results[:, CHECKED] > 0, critic_error)

    def figures(self, leader: "Candidate", best: "Candidate", optimism: float = 0.0) -> Figures:
        """Its worth is measured from the race's leader, so one that dropped out early is still comparable."""
        share = leader.chance().value + self.credited_lead(leader)
        win, scale = Calibration.of(leader.results[:, POINTS_AHEAD], optimism).apply(share)
        margin = leader.results[:, POINTS_AHEAD].mean() + self._gaps(leader)[:, POINTS_AHEAD].mean()
        _, noise, bias = self.lead_over(best)
        return Figures(
            win, float(margin), scale * self.chance().noise, scale * math.hypot(noise, bias), scale * bias
        )
