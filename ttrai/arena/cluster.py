"""Playing games on a Dask cluster, which gives a lost worker's games to the others."""

import contextlib
import itertools
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any, Generic

from ttrai.arena.workers import Result, Work, WorkersLost, WorkTable
from ttrai.errors import InvalidInput

try:
    import distributed
except ImportError:
    raise InvalidInput("a cluster needs Dask: install ttrai[cluster]", "scheduler") from None

_CONNECT_S = 10
_FIRST_WORKER_S = 60
_BATCH_S = 0.25
"""Long enough to hide the scheduler's overhead. Games that take longer go, and come back, one at a time."""
_MAX_BATCH = 200
_BATCHES_A_THREAD = 2
_RECOUNT_S = 2.0
_IDLE_S = 120


class Cluster(Generic[Result]):
    def __init__(self, job: Work[Result], address: str) -> None:
        self._job, self._token = job, uuid.uuid4().hex
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InvalidInput(f"no Dask scheduler answers at {address}: {error}", "scheduler") from None
        self._threads, self._counted_at = 0, -_RECOUNT_S

    def start(self) -> list[str]:
        with _explained():
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_S)
            identities: list[str] = self._client.submit(_introduce, self._token, self._job).result()
        return identities

    def play(self, games: Iterator[int]) -> Iterator[Result]:
        running = distributed.as_completed(loop=self._client.loop)
        size = 1
        with _explained():
            while True:
                for _ in range(_BATCHES_A_THREAD * self._count_threads() - running.count()):
                    if batch := list(itertools.islice(games, size)):
                        running.add(self._client.submit(_play, self._token, self._job, batch, pure=False))
                if running.is_empty():
                    return
                played, seconds = next(running).result()
                size = max(1, min(int(_BATCH_S * len(played) / seconds), 2 * size, _MAX_BATCH))
                yield from played

    def close(self) -> None:
        # Whatever this cannot reach closes itself when it has been idle for long enough.
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                self._client.run(_close_tables, self._token, on_error="ignore", callback_timeout=_CONNECT_S)
        self._client.close()

    def _count_threads(self) -> int:
        """Workers may join and leave at any time. With none left, the games wait for the next to join."""
        if time.monotonic() - self._counted_at > _RECOUNT_S:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return max(self._threads, 1)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (distributed.KilledWorker, CancelledError, OSError, ImportError) as error:
        raise WorkersLost(f"the cluster failed: {type(error).__name__}: {error}") from None


# What follows runs on the workers. Tables wait here between batches, so that outside bots stay running.
_idle: dict[WorkTable[Any], tuple[str, threading.Timer]] = {}
_idle_lock = threading.Lock()


@contextlib.contextmanager
def _borrow_table(token: str, job: Work[Result]) -> Iterator[WorkTable[Result]]:
    with _idle_lock:
        table = next((table for table, (owner, _) in _idle.items() if owner == token), None)
        if table:
            _idle.pop(table)[1].cancel()
    if table is None:
        table = job.open_table()
        table.prepare()
    try:
        yield table
    finally:
        # A tournament that is killed never says that it is over.
        timer = threading.Timer(_IDLE_S, _close_tables, [token])
        timer.daemon = True
        with _idle_lock:
            _idle[table] = (token, timer)
        timer.start()


def _close_tables(token: str) -> None:
    with _idle_lock:
        closing = {table: _idle.pop(table)[1] for table, (owner, _) in list(_idle.items()) if owner == token}
    for table, timer in closing.items():
        timer.cancel()
        table.close()


def _introduce(token: str, job: Work[Result]) -> list[str]:
    with _borrow_table(token, job) as table:
        return table.introduce()


def _play(token: str, job: Work[Result], games: list[int]) -> tuple[list[Result], float]:
    with _borrow_table(token, job) as table:
        start = time.perf_counter()
        return [table.play(game) for game in games], time.perf_counter() - start
