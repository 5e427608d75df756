"""Grade every decision of a recorded game."""

import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from ttrai.bot import MAX_THREADS, Budget, Judge
from ttrai.errors import InvalidInput
from ttrai.game import Record
from ttrai.schema import seats_by_name
from ttrai_bots.advice import create_judge
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_bots.judging.chances import with_chances, with_luck
from ttrai_bots.judging.grader import STOPPED, Grader, charged_once, sampled_decisions
from ttrai_bots.judging.grading import Grade
from ttrai_bots.judging.results import GradedDecision, PlayerSummary, Result, Review, SkippedDecision

Progress = Callable[[int, int], None]
"""Told how many decisions are done, and of how many."""

# A playout of the pile game costs far less than one of the board game.
_FIRST_LOOK_PLAYOUTS = {"board": 200, "pile": 2000}


def default_budget(game: str) -> Budget:
    """The first look at each decision, on every core."""
    return Budget(playouts=_FIRST_LOOK_PLAYOUTS[game], threads=min(os.cpu_count() or 1, MAX_THREADS))


def _result(record: Record) -> Result | None:
    try:
        score = record.score() if record.table()["to_move"] is None else None
    except InvalidInput:
        return None
    return Result(record.names, score.totals, score.winners) if score else None


def _summary(
    seat: int, name: str, graded: Sequence[GradedDecision], skipped: int, result: Result | None
) -> PlayerSummary:
    own = [decision for decision in graded if decision.seat == seat]
    grades = Counter(decision.verdict.grade for decision in own)
    return PlayerSummary(
        name=name,
        decisions=len(own),
        skipped=skipped,
        inaccuracies=grades[Grade.INACCURACY],
        mistakes=grades[Grade.MISTAKE],
        blunders=grades[Grade.BLUNDER],
        lost=sum((decision.verdict.proven_loss for decision in own), 0.0),
        luck=sum((decision.luck or 0.0 for decision in own), 0.0),
        start=graded[0].chances_before[seat] if own else None,
        result=result.shares[seat] if result else None,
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
    samples, grader = (
        sampled_decisions(record, seats, seed),
        Grader(names, judge, replace(budget, threads=1), seed),
    )

    pool = ThreadPoolExecutor(budget.threads)
    try:
        jobs = [pool.submit(grader.grade, one) for one in samples]
        for done, job in enumerate(as_completed(jobs), 1):
            job.result()
            if progress:
                progress(done, len(jobs))
        found = [job.result() for job in jobs]
        graded = charged_once([one for one in found if isinstance(one, GradedDecision)], grader, pool)
    finally:
        pool.shutdown(cancel_futures=True)

    skipped, result = tuple(one for one in found if isinstance(one, SkippedDecision)), _result(record)
    stopped = any(one.reason == STOPPED for one in skipped)
    end = result.shares if result and not stopped else None
    decisions = tuple(with_luck(list(with_chances(graded, len(names))), end))
    skips = Counter(one.seat for one in skipped)
    summaries = tuple(_summary(seat, names[seat], decisions, skips[seat], result) for seat in seats)
    name, elapsed_ms = (
        bot if isinstance(bot, str) else type(bot).__name__,
        1000 * (time.perf_counter() - start),
    )
    return Review(record.game, name, summaries, decisions, skipped, elapsed_ms, names, result, stopped)
