"""The threads that calls run on, and the limit on searches at once.

Searches have threads of their own, so that however many there are, health checks and brief calls answer.
"""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from contextvars import Context
from typing import Any, TypeVar

from ttrai.pauses import on_pause
from ttrai_service.refusals import Reason, Refusal
from ttrai_service.right_of_way import LongWork
from ttrai_service.settings import Limits
from ttrai_service.sharing import FairPool, Shares, time_limit

T = TypeVar("T")

# Brief work holds the interpreter lock, so more threads add no speed, and each slows every other call.
# A caller gets another only when its calls are held up behind a large input.
_BRIEF_THREADS, _BRIEF_THREADS_FOR_ONE, _HELD_UP_SECONDS = 12, 4, 0.5
_UNREAD_REPLIES = 128
_LOOK_FOR_END_SECONDS = 0.1


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._brief = FairPool("brief", _BRIEF_THREADS, _BRIEF_THREADS_FOR_ONE, _HELD_UP_SECONDS)
        # A search that has given way still needs its thread for a moment.
        self._searches = ThreadPoolExecutor(2 * limits.max_searches, "search")
        full = f"this server runs {limits.max_searches} searches at once; try again shortly"
        self._room = Shares(limits.max_searches, Reason.BUSY, full)

    @property
    def searching(self) -> int:
        """How many threads are searching now."""
        return self._room.used

    async def brief(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run work that has no budget to spend."""
        pace, context = LongWork(), Context()
        context.run(on_pause.set, pace.pause)
        try:
            async with time_limit(self._limits.max_search_seconds, self._too_long):
                return await self._brief.run(context.run, work, *arguments)
        finally:
            pace.left = True

    async def search(self, threads: int, work: Callable[[threading.Event], T]) -> T:
        """Run `work(stop)`, or refuse at once if there is no room. However the call ends, `stop` is set."""
        stop = threading.Event()
        async with self._room.revocable() as take_back:
            share = self._room.take(threads, take_back)
            job = asyncio.wrap_future(self._searches.submit(work, stop))
            # The room comes back when the thread is really free, which may be after the call has gone.
            job.add_done_callback(lambda _: self._room.release(share))
            job.add_done_callback(_mark_seen)
            try:
                async with time_limit(self._limits.max_search_seconds, self._too_long):
                    return await asyncio.shield(job)
            finally:
                stop.set()

    async def stream(
        self, threads: int, work: Callable[[threading.Event, Callable[[T], None]], None]
    ) -> AsyncGenerator[T, None]:
        """Like `search`, for `work(stop, send)` that sends replies as it goes.

        The work runs a little ahead of a slow reader, and then waits for it. Once the call has ended,
        `send` raises.
        """
        loop, room = asyncio.get_running_loop(), threading.Semaphore(_UNREAD_REPLIES)
        replies: asyncio.Queue[T | None] = asyncio.Queue()
        pace = LongWork()

        def send(reply: T) -> None:
            pace.pause()
            while not room.acquire(timeout=_LOOK_FOR_END_SECONDS):
                pace.pause()
            loop.call_soon_threadsafe(replies.put_nowait, reply)

        async def search() -> None:
            try:
                await self.search(threads, lambda stop: work(stop, send))
            finally:
                pace.left = True

        async with aclosing(relay(search(), replies)) as relayed:
            async for reply in relayed:
                yield reply
                room.release()

    def close(self) -> None:
        self._brief.close()
        self._searches.shutdown(wait=False)

    def _too_long(self) -> Refusal:
        most = self._limits.max_search_seconds
        return Refusal(Reason.TOOK_TOO_LONG, f"this server stops a call after {most} s")


async def relay(
    producer: Coroutine[Any, Any, None], replies: "asyncio.Queue[T | None]"
) -> AsyncGenerator[T, None]:
    """What a task of its own puts in the queue, and then its error. It can end while nobody is reading."""
    task = asyncio.create_task(producer)
    task.add_done_callback(_mark_seen)
    task.add_done_callback(lambda _: replies.put_nowait(None))
    try:
        while (reply := await replies.get()) is not None:
            yield reply
            replies.task_done()
        await task
    finally:
        task.cancel()


def _mark_seen(done: "asyncio.Future[Any]") -> None:
    """Or else asyncio would log the error of work whose caller has gone."""
    if not done.cancelled():
        done.exception()
