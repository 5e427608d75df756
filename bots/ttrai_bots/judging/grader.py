"""From the decisions of a record to their grades, on nothing but what their players surely had."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

from ttrai.bot import Budget, Judge
from ttrai.chance import derive_seed
from ttrai.game import Decision, Move, Position, Record
from ttrai_bots.judging.grading import VIEWS, Grade, Verdict, judge_move
from ttrai_bots.judging.repeats import idea, repeats
from ttrai_bots.judging.results import GradedDecision, SkippedDecision

STOPPED = "the review was stopped"


def sampled_decisions(record: Record, seats: Collection[int], seed: int) -> list[tuple[Decision, ...]]:
    """Each decision of these seats, several times over if the record leaves out some of what they saw."""

    def replay(seed: int) -> list[Decision]:
        return [decision for decision in record.decisions(seed) if decision.seat in seats]

    replays = [replay(seed)]
    if any(decision.assumed and decision.position for decision in replays[0]):
        replays += [replay(derive_seed(seed, "view", count)) for count in range(1, VIEWS)]
    return list(zip(*replays, strict=True))


@dataclass(frozen=True)
class Grader:
    names: tuple[str, ...]
    judge: Judge
    budget: Budget
    seed: int

    @property
    def stopped(self) -> bool:
        return self.budget.stop is not None and self.budget.stop.is_set()

    def _verdict(
        self, number: int, views: Sequence[Position], move: Move, others: Collection[Move]
    ) -> Verdict | None:
        """Of the move against these others. None if the review is stopped."""
        if self.stopped:
            return None
        field = [one for one in views[0].legal_moves if one == move or one in others]
        if any(len(field) < len(view.legal_moves) for view in views):
            # Where a route has very many ways to pay, the one that was played may not be listed.
            field += [move] * (move not in field)
            views = [view.restricted_to(field) for view in views]
        verdict = judge_move(self.judge, views, move, self.budget, derive_seed(self.seed, "decision", number))
        # A search that was cut short may have measured nothing.
        return None if self.stopped else verdict

    def grade(self, samples: Sequence[Decision]) -> GradedDecision | SkippedDecision:
        first = samples[0]
        number, seat, move, player = first.number, first.seat, first.move, self.names[first.seat]
        if move is None or first.position is None:
            reason = "; ".join(first.assumed) or "the record does not say what was chosen"
            return SkippedDecision(number, seat, player, reason, first.log_number)
        views = tuple(one.position for one in samples if one.position)
        views = views[:1] if all(view == views[0] for view in views) else views
        others = frozenset.intersection(*(frozenset(view.legal_moves) for view in views)) - first.doubtful
        verdict = self._verdict(number, views, move, others)
        if verdict is None:
            return SkippedDecision(number, seat, player, STOPPED, first.log_number)
        if all(len(view.legal_moves) == 1 for view in views):
            verdict = replace(verdict, grade=Grade.FORCED)
        elif verdict.grade is Grade.BEST and any(len(view.legal_moves) > len(others) for view in views):
            # A move that the record does not show may have been better.
            verdict = replace(verdict, grade=Grade.GOOD)
        return GradedDecision(
            number, seat, player, move, verdict, first.assumed, views, others, first.log_number
        )

    def regrade(self, decision: GradedDecision, charged: GradedDecision) -> GradedDecision:
        """A decision that misses an idea again is an error only if some other move shows it to be one."""
        earlier = decision.verdict
        assert earlier.better
        others = frozenset(one for one in decision.compared if idea(one) != idea(earlier.better.move))
        verdict = self._verdict(decision.number, decision.views, decision.move, others)
        playouts = earlier.playouts + (verdict.playouts if verdict else 0)
        if verdict and verdict.proven_loss:
            return replace(decision, verdict=replace(verdict, playouts=playouts), compared=others)
        excused = replace(earlier, grade=Grade.REPEAT, loss=0.0, loss_error=0.0, playouts=playouts)
        return replace(decision, verdict=excused, repeats=charged.number)


def charged_once(decisions: Sequence[GradedDecision], grader: Grader, pool: Executor) -> list[GradedDecision]:
    """Each round rules out one more idea for the decisions that it grades again, so this ends."""
    graded = {one.number: one for one in decisions}
    while jobs := [pool.submit(grader.regrade, *pair) for pair in repeats(list(graded.values()))]:
        graded |= {job.result().number: job.result() for job in jobs}
    return list(graded.values())
