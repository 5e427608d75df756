"""Sharing out what a server has among its callers. All of it runs on the event loop.

A caller who is alone may use everything. Another who arrives does not have to wait for that to end.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ttrai_service.refusals import Reason, Refusal

T = TypeVar("T")

current_caller = ContextVar("current_caller", default="")
"""Whom this task works for: a digest of an API key or of an address. Empty for the server itself."""


@dataclass(eq=False)
class Share:
    caller: str
    amount: int
    take_back: Callable[[], None]


class Shares:
    """A limit that nobody queues for. When it is full, whoever has most gives way to one who has less."""

    def __init__(self, limit: int, reason: Reason, message: str) -> None:
        self.used = 0
        self._limit = limit
        self._refusal = partial(Refusal, reason, message)
        self._held: dict[Share, None] = {}

    def take(self, amount: int, take_back: Callable[[], None]) -> Share:
        """Raises `Refusal` if there is no room. `take_back` must end the work, which has lost its share."""
        share = Share(current_caller.get(), amount, take_back)
        for other in self._giving_way(share):
            self.release(other)
            other.take_back()
        self._held[share] = None
        self.used += amount
        return share

    def release(self, share: Share) -> None:
        if share in self._held:
            del self._held[share]
            self.used -= share.amount

    @asynccontextmanager
    async def holding(self) -> AsyncIterator[None]:
        """Hold one for as long as the block runs."""
        async with self.revocable() as take_back:
            share = self.take(1, take_back)
            try:
                yield
            finally:
                self.release(share)

    @asynccontextmanager
    async def revocable(self) -> AsyncIterator[Callable[[], None]]:
        """Gives a `take_back` that ends the block with this limit's refusal."""
        inside = True

        def take_back() -> None:
            if inside:
                deadline.reschedule(0)

        try:
            async with time_limit(None, self._refusal) as deadline:
                yield take_back
        finally:
            inside = False

    def _giving_way(self, new: Share) -> list[Share]:
        """The newest shares of those who have most, since they have least work to lose."""
        short = self.used + new.amount - self._limit
        if short <= 0:
            return []
        totals, leaving = Counter[str](), list[Share]()
        for share in self._held:
            totals[share.caller] += share.amount
        wanted = totals.pop(new.caller, 0) + new.amount
        while short > 0 and totals:
            ((caller, total),) = totals.most_common(1)
            newest = next(one for one in reversed(self._held) if one.caller == caller and one not in leaving)
            if total - newest.amount < wanted and total <= max(wanted, self._limit / 2):
                break
            leaving.append(newest)
            totals[caller] -= newest.amount
            totals = +totals
            short -= newest.amount
        if short > 0:
            raise self._refusal()
        return leaving


@asynccontextmanager
async def time_limit(seconds: float | None, refusal: Callable[[], Refusal]) -> AsyncIterator[asyncio.Timeout]:
    """`asyncio.timeout`, with a refusal for the caller in place of its error."""
    try:
        async with asyncio.timeout(seconds) as deadline:
            yield deadline
    except TimeoutError:
        if deadline.expired():
            raise refusal() from None
        raise


@dataclass(eq=False)
class _QueuedWork:
    work: Callable[[], Any]
    caller: str
    subject: str | None
    result: "asyncio.Future[Any]"
    stagger: asyncio.TimerHandle | None = None
    """While this runs, its caller starts nothing more."""


class FairPool:
    """Threads that callers queue for and get in turn. Work whose caller has left never starts."""

    def __init__(
        self, name: str, threads: int, most_for_one: int | None = None, stagger_seconds: float = 0
    ) -> None:
        """With `stagger_seconds`, a caller gets one more thread only when its last has been busy so long."""
        self._stagger_seconds = stagger_seconds
        self._pool = ThreadPoolExecutor(threads, name)
        self._threads = threads
        self._most_for_one = most_for_one or threads
        self._queues: dict[str, dict[_QueuedWork, None]] = {}
        """In the order in which the callers' turns come."""
        self._running: set[_QueuedWork] = set()

    async def run(self, work: Callable[..., T], *arguments: Any, subject: str | None = None) -> T:
        """Work on one `subject` runs one at a time, so a subject that is stuck holds one thread."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _QueuedWork(partial(work, *arguments), current_caller.get(), subject, result)
        self._queues.setdefault(job.caller, {})[job] = None
        try:
            self._start_more()
            return await result
        finally:
            self._dequeue(job)

    def close(self) -> None:
        self._queues.clear()
        self._pool.shutdown(wait=False)

    def _dequeue(self, job: _QueuedWork) -> None:
        queue = self._queues.get(job.caller, {})
        queue.pop(job, None)
        if not queue:
            self._queues.pop(job.caller, None)

    def _start_more(self) -> None:
        while len(self._running) < self._threads and (job := self._next()):
            self._dequeue(job)
            self._running.add(job)
            done = asyncio.wrap_future(self._pool.submit(job.work))
            done.add_done_callback(partial(self._finish, job))
            if self._stagger_seconds:
                job.stagger = done.get_loop().call_later(self._stagger_seconds, self._make_way, job)

    def _make_way(self, job: _QueuedWork) -> None:
        job.stagger = None
        self._start_more()

    def _next(self) -> _QueuedWork | None:
        running = Counter(job.caller for job in self._running)
        busy = {job.subject for job in self._running} - {None}
        callers = sorted(self._queues, key=running.__getitem__)
        served = {
            job.caller for job in self._running if job.stagger or running[job.caller] >= self._most_for_one
        }
        queues = (self._queues[caller] for caller in callers if caller not in served)
        ready = (job for queue in queues for job in queue if not (job.subject in busy or job.result.done()))
        return next(ready, None)

    def _finish(self, job: _QueuedWork, done: "asyncio.Future[Any]") -> None:
        self._running.remove(job)
        if job.stagger:
            job.stagger.cancel()
        if job.caller in self._queues:
            self._queues[job.caller] = self._queues.pop(job.caller)
        error = done.exception()
        if not job.result.done():
            job.result.set_exception(error) if error else job.result.set_result(done.result())
        self._start_more()
