"""What happens in hosted games without being asked: bots move, watchers are woken, idle games expire."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ttrai.game import Json
from ttrai_service.hosting.database import CONNECTIONS
from ttrai_service.hosting.host import Host
from ttrai_service.hosting.store import Store
from ttrai_service.refusals import Reason, Refusal, log_failure
from ttrai_service.settings import Settings

T = TypeVar("T")

POLL_SECONDS = 0.2
"""How soon a watcher learns of a move made on another server."""
HEARTBEAT_SECONDS = 30
"""Proxies drop a silent stream, and only a write finds out that a client has vanished."""
ADOPT_SECONDS = 3
"""How long a bot may keep a game waiting before any server that shares the store moves for it."""
_SECONDS_A_DAY = 86_400


@dataclass(eq=False)
class _Watcher:
    seen: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class LiveGames:
    """The host, as the event loop uses it."""

    def __init__(self, store: Store, settings: Settings) -> None:
        loop = asyncio.get_running_loop()

        def changed(game_id: str, bot_to_move: bool) -> None:
            loop.call_soon_threadsafe(self._changed, game_id, bot_to_move)

        self.host = Host(store, settings.limits.max_games, changed)
        self.watching = 0
        self._store = store
        self._settings = settings
        self._threads = ThreadPoolExecutor(CONNECTIONS, "host")
        # Bots in hosted games wait their turn instead of being refused, and cannot crowd out callers.
        self._bot_threads = ThreadPoolExecutor(max(1, settings.limits.max_searches // 2), "bot")
        self._watchers: dict[str, set[_Watcher]] = {}
        self._bot_tasks: dict[str, asyncio.Task[None]] = {}
        self._bots_due: set[str] = set()
        self._chores: list[asyncio.Task[None]] = []
        self._stopping = threading.Event()

    @property
    def waiting_on_bots(self) -> int:
        return len(self._bot_tasks)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run one of the host's methods."""
        return await asyncio.wrap_future(self._threads.submit(work, *arguments))

    async def start(self) -> None:
        await self._adopt(0)
        self._chores = [
            asyncio.create_task(_repeat(self._poll, POLL_SECONDS)),
            asyncio.create_task(_repeat(self._tidy, ADOPT_SECONDS / 2)),
        ]

    def stop(self) -> None:
        """Send the watchers elsewhere, and drop what the bots were thinking. A restart takes that up."""
        self._stopping.set()
        for task in [*self._chores, *self._bot_tasks.values()]:
            task.cancel()
        for game_id in self._watchers:
            self._changed(game_id, False)

    def close(self) -> None:
        for pool in (self._bot_threads, self._threads):
            pool.shutdown(cancel_futures=True)

    async def watch(self, game_id: str, token: str, seen: int) -> AsyncGenerator[Json, None]:
        """A game's news, at once and then as it comes, until the game is over."""
        most = self._settings.limits.max_watchers
        if self.watching >= most:
            raise Refusal(Reason.TOO_MANY_WATCHERS, f"this server takes {most:,} watchers; try again later")
        watcher = _Watcher(seen)
        self._watchers.setdefault(game_id, set()).add(watcher)
        self.watching += 1
        try:
            sent_at = None
            while not self._stopping.is_set():
                watcher.woken.clear()
                news = await self.run(self.host.news, game_id, token, watcher.seen)
                watcher.seen = news["view"]["version"]
                if news["events"] or sent_at is None or time.monotonic() - sent_at >= HEARTBEAT_SECONDS:
                    sent_at = time.monotonic()
                    yield news
                if news["view"]["over"]:
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.woken.wait(), HEARTBEAT_SECONDS)
            raise Refusal(Reason.STOPPING, "the server is stopping; watch again from the last event")
        finally:
            self.watching -= 1
            self._watchers[game_id].remove(watcher)
            if not self._watchers[game_id]:
                del self._watchers[game_id]

    def _changed(self, game_id: str, bot_to_move: bool) -> None:
        for watcher in self._watchers.get(game_id, ()):
            watcher.woken.set()
        if bot_to_move and not self._stopping.is_set():
            self._bots_due.add(game_id)
            if game_id not in self._bot_tasks:
                self._bot_tasks[game_id] = asyncio.create_task(self._move_bots(game_id))

    async def _move_bots(self, game_id: str) -> None:
        """One move at a time, so that games take turns at the bots' threads."""
        try:
            while game_id in self._bots_due:
                self._bots_due.remove(game_id)
                job = self._bot_threads.submit(self.host.move_bot, game_id, self._stopping)
                if await asyncio.wrap_future(job):
                    self._bots_due.add(game_id)
        except Refusal:
            pass  # The game was deleted, or the store is away and `_adopt` will come back to it.
        except Exception as error:
            log_failure("a hosted game's bots stopped", error)
        finally:
            self._bots_due.discard(game_id)
            del self._bot_tasks[game_id]

    async def _poll(self) -> None:
        """Wake those who watch a game that another server has changed or deleted."""
        if not (watched := list(self._watchers)):
            return
        counts = await self.run(self._store.event_counts, watched)
        for game_id in watched:
            for watcher in self._watchers.get(game_id, ()):
                if game_id not in counts or counts[game_id] > watcher.seen:
                    watcher.woken.set()

    async def _adopt(self, idle_seconds: float) -> None:
        for game_id in await self.run(self._store.waiting_on_bots, time.time() - idle_seconds):
            self._changed(game_id, True)

    async def _tidy(self) -> None:
        await self._adopt(ADOPT_SECONDS)
        if (days := self._settings.keep_days) is not None:
            await self.run(self._store.delete_idle_games, time.time() - days * _SECONDS_A_DAY)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Refusal:
            await asyncio.sleep(ADOPT_SECONDS)  # The store is away, and has logged that.
        except Exception as error:
            log_failure("looking after hosted games failed", error)
