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

import numpy as np

from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.search.evidence import Candidate
from ttrai_bots.board.search.playouts import Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.compiled.struct import Array

CALL_SECONDS = 0.002
"""How long one compiled call should run: long enough to hide Python, short enough to stop on time."""
CALL_PLAYOUTS = 32
SHORT_WORLDS, LONG_WORLDS = 8, 32
"""Playouts have the first horizon up to the one, the full horizon from the other, and the mean between."""
WHOLE_GAME_COST = 6
"""In short playouts, on a published map. On a huge one it can be five times that."""
WORLDS_FOR_A_LONE_MOVE = 32
"""With nothing to compare it with, a move is played out only to estimate the chance of winning."""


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
        self._whole = False
        self._timed: dict[tuple[Line, int, int, bool], Array] = {}

    def _rounds(self, world: int) -> int:
        players, settings = self.root.position.players, self.settings
        if min(player.trains for player in players) <= settings.late_trains:
            return settings.late_rounds
        growth = ((world >= SHORT_WORLDS) + (world >= LONG_WORLDS)) / 2
        turns = settings.first_horizon + growth * (settings.horizon - settings.first_horizon)
        return math.ceil(turns / len(players))

    def _plays_to_the_end(self, field: Sequence[Candidate], world: int) -> bool:
        if self.root.position.offered_tickets:
            return world >= SHORT_WORLDS
        drawing = any(one.code == DRAW_TICKETS for one in field)
        return world >= (self.settings.ticket_games_from if drawing else self.settings.whole_games_from)

    def seconds_a_world(self, field: Sequence[Candidate], world: int) -> float:
        lengthens = self._plays_to_the_end(field, world) and not self._whole
        return self.seconds * len(field) * (WHOLE_GAME_COST if lengthens else 1)

    def fits(self, field: Sequence[Candidate], world: int, worlds: int, until: float) -> bool:
        """Whether at least half of these worlds would be played by then. One whole game is timed first."""

        def seems_to() -> bool:
            return time.perf_counter() + worlds * self.seconds_a_world(field, world) / 2 < until

        if math.isfinite(until) and not self._whole and self._plays_to_the_end(field, world) and seems_to():
            self.time_one(field, world)
        return seems_to()

    def time_one(self, field: Sequence[Candidate], world: int) -> None:
        """Time the first line in one world. On a short budget every playout counts, so it is kept."""
        self.root.deal(self.first_seed + world)  # That is done once for a whole field, so it is not timed.
        results = self._play(field, [field[0].line], world, 1)
        self._timed = {(field[0].line, world, 1, self._whole): results}

    def run(self, field: Sequence[Candidate], first_world: int, worlds: int) -> Array:
        lines, whole = [one.line for one in field], self._plays_to_the_end(field, first_world)
        timed = self._timed.get((lines[0], first_world, worlds, whole))
        if timed is None or len(lines) == 1:
            return self._play(field, lines, first_world, worlds)
        return np.concatenate([timed, self._play(field, lines[1:], first_world, worlds)], axis=1)

    def _play(self, field: Sequence[Candidate], lines: list[Line], first_world: int, worlds: int) -> Array:
        start = time.perf_counter()
        self._whole = whole = self._plays_to_the_end(field, first_world)
        results = self.root.play_out(
            lines, self.first_seed + first_world, worlds, self._rounds(first_world), whole
        )
        self.seconds = (time.perf_counter() - start) / (worlds * len(lines))
        return results


def _survivors(ranked: Sequence[Candidate], places: int) -> list[Candidate]:
    staying = list(ranked[:places])
    for one in ranked[places:]:
        if one.named and all(other.code != one.code for other in staying):
            staying.append(one)
    return staying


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
        """Play the field on so many more worlds, or as many as fit before `until`.

        The first world of all may take the later heats' time, since no move can drop out without it.
        """
        played = len(field[0].results)
        seconds = self._runner.seconds_a_world(field, played)
        timed_size = min(CALL_SECONDS, until - time.perf_counter()) / seconds if seconds else 1
        size = max(1, int(CALL_PLAYOUTS / len(field) if math.isinf(until) else timed_size))
        starts, chunks = itertools.count(0, size), dict[int, Array]()

        def run_chunks(runner: _Runner) -> None:
            while (start := next(starts)) < worlds and not self._stopped():
                if not runner.fits(field, played + start, size, until if played + start else self._deadline):
                    return
                chunks[start] = runner.run(field, played + start, int(min(size, worlds - start)))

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
        self._runner.time_one([Candidate(Line(code))], 0)
        seconds = max(0.0, self._deadline - time.perf_counter())
        return self.budget.threads * seconds / self._runner.seconds

    def sample(self, field: list[Candidate], worlds: int) -> None:
        """Play a few worlds with no race, even if stopped or late, to have something to estimate from."""
        results = self._runner.run(field, 0, worlds)
        for place, one in enumerate(field):
            one.results = results[:, place]
        self.playouts += worlds * len(field)

    def run(self, field: list[Candidate], rank: Ranking, finalists: int) -> list[Candidate]:
        """All the candidates, best first. So many `finalists`, and each named move, run in every heat."""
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
                    affordable = (self.budget.playouts - self.playouts) // len(field)
                    share = max(math.floor(affordable / heats_left + 0.5), 1 - len(field[0].results))
                    self._heat(field, min(share, most_worlds), math.inf)
                field = rank(field)
                if heats_left > 1 and len(field[0].results) > 0:
                    staying = _survivors(field, max(finalists, math.ceil(len(field) / 2)))
                    dropped[:0] = [one for one in field if one not in staying]
                    field = staying
        return field + dropped
