"""The threads that calls run on, and the limit on searches at once.

Searches have threads of their own, so that however many there are, health checks and brief calls answer.
"""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ttrai_service.refusals import Reason, Refusal
from ttrai_service.settings import Limits

T = TypeVar("T")

# Brief work holds the interpreter lock, so more threads add no speed. They keep one large input from
# holding up the rest.
_BRIEF_THREADS = 8


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._brief = ThreadPoolExecutor(_BRIEF_THREADS, "brief")
        self._searches = ThreadPoolExecutor(limits.max_searches, "search")
        self._lock = threading.Lock()
        self._running: dict[threading.Event, int] = {}

    @property
    def searching(self) -> int:
        """How many threads are searching now."""
        with self._lock:
            return sum(self._running.values())

    async def brief(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run work that has no budget to spend."""
        return await asyncio.wrap_future(self._brief.submit(work, *arguments))

    async def search(self, threads: int, work: Callable[[threading.Event], T]) -> T:
        """Run `work(stop)`, or refuse at once if there is no room. Cancelling the call sets `stop`."""
        stop = threading.Event()
        with self._lock:
            if sum(self._running.values()) + threads > self._limits.max_searches:
                most = self._limits.max_searches
                raise Refusal(Reason.BUSY, f"this server runs {most} searches at once; try again shortly")
            self._running[stop] = threads
        job = self._searches.submit(work, stop)
        # The room comes back when the thread is really free, which may be after the call has gone.
        job.add_done_callback(lambda _: self._release(stop))
        try:
            async with asyncio.timeout(self._limits.max_search_seconds):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            most = self._limits.max_search_seconds
            raise Refusal(Reason.TOOK_TOO_LONG, f"this server stops a search after {most} s") from None
        finally:
            stop.set()

    async def stream(
        self, threads: int, work: Callable[[threading.Event, Callable[[T], None]], None]
    ) -> AsyncGenerator[T, None]:
        """Like `search`, for `work(stop, send)` that sends replies as it goes.

        The work never waits for the client, so a slow reader holds no thread.
        """
        loop = asyncio.get_running_loop()
        replies: asyncio.Queue[T | None] = asyncio.Queue()

        def send(reply: T) -> None:
            loop.call_soon_threadsafe(replies.put_nowait, reply)

        def finish(done: "asyncio.Task[None]") -> None:
            if not done.cancelled():
                done.exception()  # Marks it as seen, in case the client has gone.
            replies.put_nowait(None)

        task = asyncio.create_task(self.search(threads, lambda stop: work(stop, send)))
        task.add_done_callback(finish)
        try:
            while (reply := await replies.get()) is not None:
                yield reply
            await task
        finally:
            task.cancel()

    def _release(self, stop: threading.Event) -> None:
        with self._lock:
            del self._running[stop]

    def close(self) -> None:
        with self._lock:
            for stop in self._running:
                stop.set()
        for pool in (self._brief, self._searches):
            pool.shutdown(cancel_futures=True)
