"""Candidates race on shared worlds, and the worse half drops out after each heat.

This is sequential halving (Karnin, Koren and Somekh, 2013). World n has the same seed whichever
thread plays it, so a playout budget gives one answer on any number of threads.
"""

import itertools
import math
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import numpy as np

from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai_bots.board.search.calibration import calibrate
from ttrai_bots.board.search.playouts import POINTS_AHEAD, RESULTS, REWARD, WIN, Line
from ttrai_bots.board.search.study import OpenStudy
from ttrai_bots.compiled.struct import Array

CALL_SECONDS = 0.002
"""How long one compiled call should run: long enough to hide Python, short enough to stop on time."""
CALL_PLAYOUTS = 32
FEWEST_WORLDS = 2
HORIZONS = {0: 6, 8: 10, 32: 14}
"""From each world on, the turns played round the table before the critic judges. A short playout is cheap
and steady, so it weeds the field. The critic's errors do not average out, so later worlds lean on it less."""
LATE_TRAINS, LATE_ROUNDS = 14, 7
"""Once someone has this few trains, every playout runs so many rounds, and most reach the end."""
WORLDS_FOR_A_LONE_MOVE = 32
"""With nothing to compare it with, a move is played out only to estimate the chance of winning."""
# Before any playout, a move is taken to be worth less than the network's favourite: by a fixed amount of
# reward, and by more for each point of score. The best of many noisy results looks better than it is, and
# without the fixed amount half of the search's changes of mind lose more than they gain.
CHALLENGER_HANDICAP, REWARD_PER_SCORE = 0.04, 0.003
PRIOR_WORLDS = 15
"""That presumption counts for about as much as so many worlds."""
LASTING_TRUST = 0.15
"""The critic errs too, so however many worlds are played the network's score keeps this much weight."""


class Estimate(NamedTuple):
    win: float
    margin: float
    error: float
    gap_error: float


class Candidate:
    """A line and its results so far, on worlds 0, 1, 2 and so on."""

    def __init__(self, line: Line, score: float, *, protected: bool = False, gamble: bool = False) -> None:
        """`score` is the network's, less that of its favourite.

        A `gamble` takes on more tickets. It is judged by wins alone: a rival may end the game sooner
        than any playout does, and spare points are not worth that risk.
        """
        self.line, self.code, self.protected, self.gamble = line, line.move, protected, gamble
        self.prior = REWARD_PER_SCORE * score - CHALLENGER_HANDICAP * (score < 0)
        self.results: Array = np.zeros((0, RESULTS))

    def gaps(self, other: "Candidate") -> Array:
        """Its results less another's, on the worlds that both played."""
        shared = min(len(self.results), len(other.results))
        return self.results[:shared] - other.results[:shared]

    def merit_over(self, other: "Candidate") -> float:
        """The search's verdict, pulled towards the network's by as much as the search is unsure."""
        gaps = self.gaps(other)
        if len(gaps) == 0:
            return self.prior - other.prior
        gain = float(gaps[:, [WIN] if self.gamble or other.gamble else [WIN, REWARD]].mean())
        return gain + (PRIOR_WORLDS / len(gaps) + LASTING_TRUST) * (self.prior - other.prior)

    def estimate(self, best: "Candidate") -> Estimate:
        """Measured against the best move, so that one which dropped out early is still comparable."""
        gaps = self.gaps(best)
        share, margin = (best.results.mean(axis=0) + gaps.mean(axis=0))[[WIN, POINTS_AHEAD]].tolist()
        win, scale = calibrate(min(max(share, 0.0), 1.0))
        gap_error = 0.0 if self is best else _standard_error(gaps[:, WIN])
        return Estimate(win, margin, scale * _standard_error(self.results[:, WIN]), scale * gap_error)


def _standard_error(chances: Array) -> float:
    return float(chances.std(ddof=1) / math.sqrt(len(chances))) if len(chances) > 1 else 0.5


Ranking = Callable[[list[Candidate]], list[Candidate]]


_idle_threads = queue.SimpleQueue[ThreadPoolExecutor]()


@contextmanager
def _borrowed_thread() -> Iterator[ThreadPoolExecutor]:
    """A thread for one search. Threads are kept, since each has megabytes of study to set up."""
    try:
        thread = _idle_threads.get_nowait()
    except queue.Empty:
        thread = ThreadPoolExecutor(1, "search")
    try:
        yield thread
    finally:
        _idle_threads.put(thread)


class _Runner:
    """One thread's study of the position, and how long a playout has been taking there."""

    def __init__(self, study: OpenStudy, first_seed: int) -> None:
        self.study, self.first_seed, self.seconds = study, first_seed, 0.0

    def _rounds(self, world: int) -> int:
        players = self.study.position.players
        if min(player.trains for player in players) <= LATE_TRAINS:
            return LATE_ROUNDS
        return math.ceil(max(turns for first, turns in HORIZONS.items() if first <= world) / len(players))

    def run(self, lines: Sequence[Line], first_world: int, worlds: int) -> Array:
        start = time.perf_counter()
        results = self.study.play_out(lines, self.first_seed + first_world, worlds, self._rounds(first_world))
        self.seconds = (time.perf_counter() - start) / (worlds * len(lines))
        return results


class Race:
    def __init__(self, study: OpenStudy, budget: Budget, deadline: float, seed: int) -> None:
        """`deadline` is a `time.perf_counter` reading, and infinite under a playout budget."""
        self.budget, self._deadline = budget, deadline
        self._runner = _Runner(study, derive_seed(seed, "worlds") >> 1)
        self._helpers: list[tuple[ThreadPoolExecutor, _Runner]] = []
        self.playouts = 0

    def _stopped(self) -> bool:
        return self.budget.stop is not None and self.budget.stop.is_set()

    def _heat(self, field: list[Candidate], worlds: float, until: float) -> None:
        """Play the field on so many more worlds, or as many as fit before `until`."""
        lines, played, seconds = [one.line for one in field], len(field[0].results), self._runner.seconds
        timed_size = CALL_SECONDS / (seconds * len(lines)) if seconds else 1
        size = max(1, int(CALL_PLAYOUTS / len(lines) if math.isinf(until) else timed_size))
        starts, chunks = itertools.count(0, size), dict[int, Array]()

        def run_chunks(runner: _Runner) -> None:
            while (
                time.perf_counter() + runner.seconds * size * len(lines) / 2 < until and not self._stopped()
            ):
                start = next(starts)
                if start >= worlds:
                    return
                chunks[start] = runner.run(lines, played + start, int(min(size, worlds - start)))

        helping = [thread.submit(run_chunks, runner) for thread, runner in self._helpers]
        run_chunks(self._runner)
        for helper in helping:
            helper.result()
        for place, one in enumerate(field):
            one.results = np.concatenate(
                [one.results, *(chunks[start][:, place] for start in sorted(chunks))]
            )
        self.playouts += (len(field[0].results) - played) * len(field)

    def _hire_helpers(self, threads: ExitStack) -> None:
        position, first_seed = self._runner.study.position, self._runner.first_seed
        for _ in range(self.budget.threads - 1):
            thread = threads.enter_context(_borrowed_thread())
            self._helpers.append(
                (thread, thread.submit(lambda: _Runner(OpenStudy(position), first_seed)).result())
            )

    def affordable_playouts(self, code: int) -> float:
        """Roughly how many the budget buys. Under a time budget, this times one playout of a move.

        That also keeps a first world of many slow playouts from overrunning the budget.
        """
        if self.budget.playouts is not None:
            return self.budget.playouts
        if time.perf_counter() >= self._deadline:
            return 0
        self._runner.study.investigate()
        self._runner.run([Line(code)], 0, 1)
        seconds = max(0.0, self._deadline - time.perf_counter())
        return self.budget.threads * seconds / self._runner.seconds

    def sample(self, field: list[Candidate], worlds: int) -> None:
        """Play a few worlds with no race, even if stopped or late, to have something to estimate from."""
        results = self._runner.run([one.line for one in field], 0, worlds)
        for place, one in enumerate(field):
            one.results = results[:, place]
        self.playouts += worlds * len(field)

    def run(self, field: list[Candidate], rank: Ranking, finalists: int) -> list[Candidate]:
        """All the candidates, best first. The protected, and so many `finalists`, run in every heat."""
        dropped: list[Candidate] = []
        heats = 1 + max(0, math.ceil(math.log2(len(field) / finalists)))
        with ExitStack() as threads:
            self._hire_helpers(threads)
            most_worlds = WORLDS_FOR_A_LONE_MOVE if len(field) == 1 else math.inf
            for heats_left in range(heats, 0, -1):
                if self.budget.playouts is None:
                    now = time.perf_counter()
                    self._heat(field, most_worlds, now + (self._deadline - now) / heats_left)
                else:
                    share = (self.budget.playouts - self.playouts) // (heats_left * len(field))
                    self._heat(
                        field, min(max(share, FEWEST_WORLDS - len(field[0].results)), most_worlds), math.inf
                    )
                field = rank(field)
                if heats_left > 1 and len(field[0].results) >= FEWEST_WORLDS:
                    places = max(finalists, math.ceil(len(field) / 2))
                    dropped[:0] = [one for one in field[places:] if not one.protected]
                    field = field[:places] + [one for one in field[places:] if one.protected]
        return field + dropped
