"""What one decision cost, judged from what its player could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ttrai.bot import Budget, Judge
from ttrai.chance import derive_seed
from ttrai.game import Move, Position
from ttrai_bots.budgets import scaled
from ttrai_bots.judging.averaging import Alternative, look


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    UNCLEAR = "unclear"
    """It seems to be an error, but that may be noise, or rest on what the record leaves out."""
    REPEAT = "repeat"
    """It misses the same idea as another decision, which is charged for both."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


THRESHOLDS = {Grade.INACCURACY: 0.02, Grade.MISTAKE: 0.05, Grade.BLUNDER: 0.10}
"""The least win probability that each kind of error loses."""
PROOF = 3.0
"""The standard errors by which a loss must exceed nothing. It is strict since a game has a hundred tests."""
EARLY_PROOF = 5.0
"""The same, of noise alone, to skip the last look. A loss that only just passes is usually overstated."""
FURTHER_LOOKS = (4, 12)
"""The budgets for searching a suspect again, as multiples of the first look's."""
VIEWS, FIRST_VIEWS = 8, 4
"""How often a view that the record leaves incomplete is sampled, and how many samples a first look takes."""


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    win_probability: float
    """The player's, after the move that they made."""
    loss: float
    loss_error: float
    better: Alternative | None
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


def _verdict(chance: float, other: Alternative, playouts: int) -> Verdict:
    loss = max(other.gain, 0.0)
    found = grade(loss, other.error)
    if found in THRESHOLDS and not other.always_ahead:
        found = Grade.UNCLEAR
    return Verdict(found, chance, loss, other.error, other if loss else None, playouts)


def judge_move(judge: Judge, views: Sequence[Position], move: Move, budget: Budget, seed: int) -> Verdict:
    """Grade a move, and search it again for as long as it is suspected but not proved to be an error.

    `views` are what the player may have seen, each with the same legal moves. The best of several noisy
    estimates is too high. So a search that finds a better move never measures it as well: that is left
    to the next, on worlds of its own.
    """
    suspicion = THRESHOLDS[Grade.INACCURACY]
    challengers: list[Move] = []
    playouts = 0
    for count, times in enumerate((1, *FURTHER_LOOKS)):
        named = [move, *challengers]
        searched = views if count else views[:FIRST_VIEWS]
        if count == len(FURTHER_LOOKS):
            # Nothing could measure a move that the last look found, so it spends all on those named.
            searched = [view.restricted_to(named) for view in views]
        found = look(judge, searched, named, scaled(budget, times), derive_seed(seed, "look", count))
        playouts += found.playouts
        best = found.alternatives[0]
        challenger = next((one for one in found.alternatives if one.move in challengers), best)
        verdict = _verdict(found.win_probability, challenger, playouts)
        proved = bool(challengers) and verdict.grade in THRESHOLDS
        settled = (
            proved and verdict.loss >= EARLY_PROOF * challenger.noise and best.gain - verdict.loss < suspicion
        )
        if settled or best.gain < suspicion or (budget.stop and budget.stop.is_set()):
            break
        if best.move not in challengers:
            challengers.append(best.move)
    return verdict
