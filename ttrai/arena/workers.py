"""Playing games, or doing any other numbered work, on this machine."""

import contextlib
import gc
import itertools
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from multiprocessing.connection import wait
from typing import Generic, Protocol, TypeVar

Result = TypeVar("Result", covariant=True)

MAX_ATTEMPTS = 3
_QUEUED_MS = 50
_MAX_QUEUED = 16
_STOP_WAIT_S = 5


class WorkersLost(RuntimeError):
    """The tournament cannot go on. What was finished is kept."""


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkTable(Protocol[Result]):
    """Where one worker does its share of the work."""

    def prepare(self) -> None:
        """Load or compile all that playing needs."""

    def introduce(self) -> list[str]:
        """Prepare, and give the name and version of each bot."""

    def play(self, number: int) -> Result:
        """Play one game, or whatever else the number stands for. The result is pickled, and is not None."""

    def close(self) -> None: ...


class Work(Protocol[Result]):
    """All that a worker is told. It is pickled."""

    def open_table(self) -> WorkTable[Result]: ...


class WorkerPool(Protocol[Result]):
    """Somewhere to play games."""

    def start(self) -> list[str]:
        """Get ready to play, and give the name and version of each bot."""

    def play(self, games: Iterator[int]) -> Iterator[Result]:
        """Play these games, giving each as it ends."""

    def close(self) -> None: ...


class ThisProcess(Generic[Result]):
    """One worker, with no process to start for it."""

    def __init__(self, job: Work[Result]) -> None:
        self._table = job.open_table()

    def start(self) -> list[str]:
        return self._table.introduce()

    def play(self, games: Iterator[int]) -> Iterator[Result]:
        return map(self._table.play, games)

    def close(self) -> None:
        self._table.close()


class Processes(Generic[Result]):
    """A process a worker. One that dies is replaced, and its games are played again."""

    def __init__(self, job: Work[Result], count: int) -> None:
        self._job, self._count = job, count
        self._workers: list[_Worker[Result]] = []
        self._attempts = Counter[int]()

    def start(self) -> list[str]:
        # Here first, so that the kernels are compiled once and the workers find them in the cache.
        with contextlib.closing(self._job.open_table()) as table:
            identities = table.introduce()
        for _ in range(self._count):
            self._workers.append(_Worker(self._job))
        for worker in self._workers:
            worker.wait_until_ready()
        return identities

    def play(self, games: Iterator[int]) -> Iterator[Result]:
        while True:
            for worker in self._workers:
                worker.top_up(games)
            busy = {worker.pipe: worker for worker in self._workers if worker.games}
            if not busy:
                return
            ready = wait(busy)
            for worker in [worker for pipe, worker in busy.items() if pipe in ready]:
                if (played := worker.receive()) is not None:
                    yield played
                else:
                    self._replace(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.dismiss()
        for worker in self._workers:
            worker.join()

    def _replace(self, lost: "_Worker[Result]") -> None:
        lost.dismiss()
        status, game = lost.join(), lost.games[0]
        self._attempts[game] += 1
        if self._attempts[game] >= MAX_ATTEMPTS:
            raise WorkersLost(f"{MAX_ATTEMPTS} workers died in game {game}, the last with status {status}")
        worker = self._workers[self._workers.index(lost)] = _Worker(self._job)
        worker.wait_until_ready()
        worker.assign(list(lost.games))


class _Worker(Generic[Result]):
    def __init__(self, job: Work[Result]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        self._process = context.Process(target=_work, args=(job, its_end))
        with _deaf_to_ctrl_c():
            self._process.start()
        its_end.close()
        self.games = deque[int]()
        """Sent to it and not yet finished, in the order that it plays them."""
        self._depth = 1

    def wait_until_ready(self) -> None:
        try:
            self.pipe.recv()
        except (EOFError, OSError):
            raise WorkersLost(f"a worker ended with status {self.join()} as it started") from None

    def top_up(self, games: Iterator[int]) -> None:
        if len(self.games) <= self._depth // 2:
            self.assign(list(itertools.islice(games, self._depth - len(self.games))))

    def assign(self, games: list[int]) -> None:
        if games:
            self.games.extend(games)
            # If it has died, `receive` finds that out.
            with contextlib.suppress(OSError):
                self.pipe.send(games)

    def receive(self) -> Result | None:
        """Its next game, or None if it has died."""
        try:
            reply: tuple[Result, float] = self.pipe.recv()
        except (EOFError, OSError):
            return None
        self.games.popleft()
        # Quick games are queued so that it never idles. Slow ones are not, so that all workers end together.
        played, game_ms = reply
        self._depth = 1 + int(_QUEUED_MS / max(game_ms, _QUEUED_MS / _MAX_QUEUED))
        return played

    def dismiss(self) -> None:
        self.pipe.close()
        if self.games:
            self._process.kill()

    def join(self) -> int | None:
        self._process.join(_STOP_WAIT_S)
        self._process.kill()
        self._process.join()
        return self._process.exitcode


@contextlib.contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches every process of the terminal. One started in here leaves it to its parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(job: Work[Result], pipe: "multiprocessing.connection.Connection[object, list[int]]") -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.closing(job.open_table()) as table, contextlib.suppress(EOFError, ConnectionError):
        table.prepare()
        gc.freeze()
        pipe.send(None)
        while True:
            for game in pipe.recv():
                start = time.perf_counter()
                pipe.send((table.play(game), 1000 * (time.perf_counter() - start)))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent, "a worker is a child"
    parent.join()
    os._exit(1)
