"""Grade every decision of a recorded game."""

import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from ttrai.bot import MAX_THREADS, Budget, Judge
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.game import Decision, Record
from ttrai.schema import seats_by_name
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_bots.judging.advice import create_judge
from ttrai_bots.judging.grading import Grade, judge_move
from ttrai_bots.judging.luck import chance_before, with_luck
from ttrai_bots.judging.results import GradedDecision, PlayerSummary, Review, SkippedDecision

Progress = Callable[[int, int], None]
"""Told how many decisions are done, and of how many."""

# A playout of the pile game costs far less than one of the board game.
_FIRST_LOOK_PLAYOUTS = {"board": 200, "pile": 2000}
_STOPPED = "the review was stopped"


def default_budget(game: str) -> Budget:
    """The first look at each decision, on every core."""
    return Budget(playouts=_FIRST_LOOK_PLAYOUTS[game], threads=min(os.cpu_count() or 1, MAX_THREADS))


def _grade(
    decision: Decision, player: str, judge: Judge, budget: Budget, seed: int
) -> GradedDecision | SkippedDecision:
    number, seat, move, position, assumed = decision
    if move is None or position is None:
        reason = "; ".join(assumed) or "the record does not say what was chosen"
        return SkippedDecision(number, seat, player, reason)
    if not (budget.stop and budget.stop.is_set()):
        verdict = judge_move(judge, position, move, budget, derive_seed(seed, "decision", number))
        # A search that was cut short may have measured nothing.
        if not (budget.stop and budget.stop.is_set()):
            return GradedDecision(number, seat, player, move, verdict, assumed, position)
    return SkippedDecision(number, seat, player, _STOPPED)


def _results(record: Record) -> list[float | None]:
    """Each seat's share of the win, or None if the game goes on or its score rests on something unknown."""
    seats = range(len(record.names))
    try:
        winners = record.score().winners if record.table()["to_move"] is None else ()
    except InvalidInput:
        winners = ()
    return [(seat in winners) / len(winners) if winners else None for seat in seats]


def _summary(
    name: str, graded: Sequence[GradedDecision], skipped: int, result: float | None
) -> PlayerSummary:
    grades = Counter(decision.verdict.grade for decision in graded)
    return PlayerSummary(
        name=name,
        decisions=len(graded),
        skipped=skipped,
        inaccuracies=grades[Grade.INACCURACY],
        mistakes=grades[Grade.MISTAKE],
        blunders=grades[Grade.BLUNDER],
        lost=sum((decision.verdict.proven_loss for decision in graded), 0.0),
        luck=sum((decision.luck or 0.0 for decision in graded), 0.0),
        start=chance_before(graded[0]) if graded else None,
        result=result,
    )


def review(
    record: Record,
    players: Sequence[str] = (),
    *,
    bot: str | Judge = DEFAULT_BOT,
    budget: Budget | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Review:
    """Judge the decisions of these players, by default all, each by what its player could see then.

    `budget` is for the first look at one decision, and `budget.threads` decisions are judged at once.
    With a playout budget the answer is the same on any number of threads.
    """
    names = record.names
    seats = sorted({seats_by_name(names).find(name, "player") for name in players}) or range(len(names))
    judge, budget = create_judge(bot, record.game), budget or default_budget(record.game)
    start = time.perf_counter()
    decisions = [decision for decision in record.decisions(seed) if decision.seat in seats]

    pool, each = ThreadPoolExecutor(budget.threads), replace(budget, threads=1)
    try:
        jobs = [pool.submit(_grade, one, names[one.seat], judge, each, seed) for one in decisions]
        for done, job in enumerate(as_completed(jobs), 1):
            job.result()
            if progress:
                progress(done, len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)

    found, results = [job.result() for job in jobs], _results(record)
    graded = tuple(with_luck(found, results))
    skipped = tuple(one for one in found if isinstance(one, SkippedDecision))
    skips = Counter(one.seat for one in skipped)
    summaries = tuple(
        _summary(names[seat], [one for one in graded if one.seat == seat], skips[seat], results[seat])
        for seat in seats
    )
    name = bot if isinstance(bot, str) else type(bot).__name__
    return Review(record.game, name, summaries, graded, skipped, 1000 * (time.perf_counter() - start))
