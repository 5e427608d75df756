"""What one decision cost, judged from what its player could see."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from ttrai.bot import MAX_PLAYOUTS, MAX_TIME_MS, Budget, Judge
from ttrai.chance import derive_seed
from ttrai.game import Move, Position
from ttrai_bots.judging.advice import Estimate, estimates


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    UNCLEAR = "unclear"
    """It seems to lose enough to be an error, but that may be noise."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


THRESHOLDS = {Grade.INACCURACY: 0.02, Grade.MISTAKE: 0.05, Grade.BLUNDER: 0.10}
"""The least win probability that each kind of error loses."""
PROOF = 3.0
"""The standard errors by which a loss must exceed nothing. It is strict since a game has a hundred tests."""
FURTHER_LOOKS = (4, 12)
"""The budgets for searching a suspect again, as multiples of the first look's."""


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    win_probability: float
    """The player's, after the move that they made."""
    loss: float
    loss_error: float
    better: Estimate | None
    playouts: int

    @property
    def proven_loss(self) -> float:
        """The loss if it is an error, and otherwise nothing."""
        return self.loss if self.grade in THRESHOLDS else 0.0


def grade(loss: float, error: float) -> Grade:
    """The grade for a loss with this standard error."""
    reached = [name for name, least in THRESHOLDS.items() if loss >= least]
    if not reached:
        return Grade.GOOD if loss > 0 else Grade.BEST
    return reached[-1] if loss >= PROOF * error else Grade.UNCLEAR


def _multiplied(budget: Budget, times: int) -> Budget:
    if budget.playouts is not None:
        return replace(budget, playouts=min(times * budget.playouts, MAX_PLAYOUTS))
    return replace(budget, time_ms=min(times * (budget.time_ms or 0), MAX_TIME_MS))


def _compare(played: Estimate, other: Estimate, playouts: int) -> Verdict:
    loss = max(other.win_probability - played.win_probability, 0.0)
    # Both errors are against the search's best move, so this is exact when either is that move.
    error = math.hypot(played.gap_error, other.gap_error)
    return Verdict(grade(loss, error), played.win_probability, loss, error, other if loss else None, playouts)


def judge_move(judge: Judge, position: Position, move: Move, budget: Budget, seed: int) -> Verdict:
    """Grade a move, and search it again for as long as it is suspected but not proved to be an error.

    The best of several noisy estimates is too high. So a search that finds a better move never
    measures it as well: that is left to the next, on worlds of its own.
    """
    suspicion = THRESHOLDS[Grade.INACCURACY]
    challengers: list[Move] = []
    playouts = 0
    for look, times in enumerate((1, *FURTHER_LOOKS)):
        named = [move, *challengers]
        # Nothing could measure a move that the last look found, so it spends all on those named.
        view = position.restricted_to(named) if look == len(FURTHER_LOOKS) else position
        advice = judge.evaluate(view, named, _multiplied(budget, times), derive_seed(seed, "look", look))
        playouts += advice.playouts
        ranked = {one.move: one for one in estimates(advice)}
        played, best = ranked[move], next(iter(ranked.values()))
        challenger = next((one for one in ranked.values() if one.move in challengers), best)
        verdict = _compare(played, challenger, playouts)
        proved = bool(challengers) and verdict.grade in THRESHOLDS
        settled = proved and played.loss - verdict.loss < suspicion
        if settled or played.loss < suspicion or (budget.stop and budget.stop.is_set()):
            break
        if best.move not in challengers:
            challengers.append(best.move)
    if len(ranked) == 1 and len(position.legal_moves) == 1:
        return replace(verdict, grade=Grade.FORCED)
    return verdict
