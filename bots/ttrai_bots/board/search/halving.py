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
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.compiled.struct import Array

CALL_SECONDS = 0.002
"""How long one compiled call should run: long enough to hide Python, short enough to stop on time."""
CALL_PLAYOUTS = 32
FEWEST_WORLDS = 2
SHORT_WORLDS, LONG_WORLDS = 8, 32
"""Playouts have the first horizon up to the one, the full horizon from the other, and the mean between."""
WORLDS_FOR_A_LONE_MOVE = 32
"""With nothing to compare it with, a move is played out only to estimate the chance of winning."""


class Estimate(NamedTuple):
    win: float
    margin: float
    error: float
    gap_error: float


class Candidate:
    """A line and its results so far, on worlds 0, 1, 2 and so on."""

    def __init__(
        self,
        line: Line,
        score: float,
        settings: SearchSettings,
        *,
        protected: bool = False,
        gamble: bool = False,
    ) -> None:
        """`score` is the network's, less that of its favourite.

        A `gamble` takes on more tickets. It is judged by wins alone: a rival may end the game sooner
        than any playout does, and spare points are not worth that risk.
        """
        self.line, self.code, self.protected, self.gamble = line, line.move, protected, gamble
        self.prior = settings.reward_per_score * score - settings.handicap * (score < 0)
        self._settings = settings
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
        return gain + (self._settings.prior_worlds / len(gaps) + self._settings.lasting_trust) * (
            self.prior - other.prior
        )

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
    """A thread for one search. Threads are kept, since each has a workspace of megabytes to set up."""
    try:
        thread = _idle_threads.get_nowait()
    except queue.Empty:
        thread = ThreadPoolExecutor(1, "search")
    try:
        yield thread
    finally:
        _idle_threads.put(thread)


class _Runner:
    """One thread's copy of the root, and how long a playout has been taking there."""

    def __init__(self, root: Root, settings: SearchSettings, first_seed: int) -> None:
        self.root, self.settings, self.first_seed, self.seconds = root, settings, first_seed, 0.0

    def _rounds(self, world: int) -> int:
        players, settings = self.root.position.players, self.settings
        if min(player.trains for player in players) <= settings.late_trains:
            return settings.late_rounds
        growth = ((world >= SHORT_WORLDS) + (world >= LONG_WORLDS)) / 2
        turns = settings.first_horizon + growth * (settings.horizon - settings.first_horizon)
        return math.ceil(turns / len(players))

    def run(self, lines: Sequence[Line], first_world: int, worlds: int) -> Array:
        start = time.perf_counter()
        results = self.root.play_out(lines, self.first_seed + first_world, worlds, self._rounds(first_world))
        self.seconds = (time.perf_counter() - start) / (worlds * len(lines))
        return results


class Halving:
    def __init__(
        self, root: Root, settings: SearchSettings, budget: Budget, deadline: float, seed: int
    ) -> None:
        """`deadline` is a `time.perf_counter` reading, and infinite under a playout budget."""
        self.budget, self._deadline = budget, deadline
        self._runner = _Runner(root, settings, derive_seed(seed, "worlds") >> 1)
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
        root, settings, first_seed = self._runner.root, self._runner.settings, self._runner.first_seed
        for _ in range(self.budget.threads - 1):
            thread = threads.enter_context(_borrowed_thread())
            self._helpers.append(
                (thread, thread.submit(lambda: _Runner(root.on_this_thread(), settings, first_seed)).result())
            )

    def affordable_playouts(self, code: int) -> float:
        """Roughly how many the budget buys. Under a time budget, this times one playout of a move.

        That also keeps a first world of many slow playouts from overrunning the budget.
        """
        if self.budget.playouts is not None:
            return self.budget.playouts
        if time.perf_counter() >= self._deadline:
            return 0
        self._runner.root.investigate()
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
