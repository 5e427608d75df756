"""Running a tournament from start to finish."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from ttrai.arena.folder import Folder
from ttrai.arena.outcome import DealOrder, Outcome, Played
from ttrai.arena.outside import BotMakers
from ttrai.arena.settings import Settings
from ttrai.arena.standings import Standings
from ttrai.arena.table import Job
from ttrai.arena.workers import Processes, Result, ThisProcess, Work, WorkerPool


def hire_workers(job: Work[Result], count: int, scheduler: str | None) -> WorkerPool[Result]:
    """The Dask cluster at this address, or else so many workers on this machine."""
    if scheduler:
        from ttrai.arena.cluster import Cluster

        return Cluster(job, scheduler)
    return ThisProcess(job) if count == 1 else Processes(job, count)


class Tournament:
    def __init__(self, settings: Settings, makers: BotMakers, out: Path | None = None) -> None:
        self.standings = Standings(settings)
        self.warnings: list[str] = []
        self._job = Job(settings, makers, keep=out is not None)
        self._out = out
        self._order = DealOrder(settings.players)

    def run(
        self, workers: int = 1, scheduler: str | None = None, progress: Callable[[int], None] = lambda _: None
    ) -> Standings:
        """Play what is left, and write the report if there is a folder. Ctrl-C ends it early.

        `progress` is told how many games are done: when play begins, and after each game.
        """
        with ExitStack() as stack:
            folder = None
            if self._out:
                folder = stack.enter_context(closing(Folder(self._out, self._job.settings)))
                self._resume(folder)
            if not self.standings.finished:
                workers = min(workers, self._job.settings.games - len(self._order))
                with closing(hire_workers(self._job, workers, scheduler)) as hired:
                    self._introduce(hired.start(), folder)
                    with suppress(KeyboardInterrupt):
                        self._play(hired, folder, progress)
            if folder and self.standings.deals:
                from ttrai.arena.report import write_report

                write_report(folder, self.standings)
        return self.standings

    def _resume(self, folder: Folder) -> None:
        for outcome in folder.outcomes():
            self._count(outcome)
        self.standings.resumed = len(self._order)
        self.standings.identities = folder.identities or self.standings.identities

    def _introduce(self, identities: list[str], folder: Folder | None) -> None:
        for name, before, now in zip(
            self.standings.names, self.standings.identities, identities, strict=True
        ):
            if before and now and before != now:
                self.warnings.append(f"{name} began as {before!r} and went on as {now!r}")
        if folder:
            folder.begin(identities)
        self.standings.identities = identities

    def _play(
        self, workers: WorkerPool[Played], folder: Folder | None, progress: Callable[[int], None]
    ) -> None:
        left = (game for game in range(1, self._job.settings.games + 1) if game not in self._order)
        start = time.perf_counter()
        progress(len(self._order))
        for played in workers.play(left):
            if folder:
                folder.add(played)
            self._count(played.outcome)
            self.standings.elapsed_s = time.perf_counter() - start
            progress(len(self._order))
            if self.standings.finished:
                return

    def _count(self, outcome: Outcome) -> None:
        for deal in self._order.add(outcome):
            self.standings.add(deal)
