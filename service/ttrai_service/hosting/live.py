"""What happens in hosted games without being asked: bots move, watchers are woken, idle games expire."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ttrai.game import Json
from ttrai_service.hosting.bots import HostedBots
from ttrai_service.hosting.database import CONNECTIONS, PATIENCE_SECONDS
from ttrai_service.hosting.game import BotTurn, HostedSetup
from ttrai_service.hosting.host import Host
from ttrai_service.hosting.store import SECONDS_A_DAY, GameCounts, Store, store_unavailable
from ttrai_service.refusals import Reason, Refusal, log_failure
from ttrai_service.right_of_way import urgent
from ttrai_service.settings import ServerSettings
from ttrai_service.sharing import FairPool, current_caller, time_limit

T = TypeVar("T")

POLL_SECONDS = 0.2
"""How soon a watcher learns of a move made on another server."""
HEARTBEAT_SECONDS = 30
"""Proxies drop a silent stream, and only a write finds out that a client has vanished."""
ADOPT_SECONDS = 3
"""How long a bot may keep a game waiting before any server that shares the store moves for it."""
ANSWER_SECONDS = 2 * PATIENCE_SECONDS
"""The longest that a call waits for the store, its time in the queue included."""
_PROBE_SECONDS = 1
_SETTLE_PAUSE_SECONDS = 0.05


@dataclass(eq=False)
class _Watcher:
    seen: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class LiveGames:
    """The host, as the event loop uses it."""

    def __init__(self, store: Store, settings: ServerSettings) -> None:
        loop = asyncio.get_running_loop()

        def changed(game_id: str, turn: BotTurn | None) -> None:
            loop.call_soon_threadsafe(self._changed, game_id, turn)

        self.host = Host(store, settings.limits.max_games, changed)
        self.bots = HostedBots(self.host, self.run, settings.limits)
        self._store = store
        self._settings = settings
        self._threads = FairPool("host", CONNECTIONS, CONNECTIONS - 2)
        # A thread apart, so that a store that is only busy is not reported as away.
        self._probe_thread = FairPool("probe", 1)
        self._watchers: dict[str, set[_Watcher]] = {}
        self._chores: list[asyncio.Task[None]] = []
        self._new_games, self._minute = Counter[str](), 0
        self._stopping = False

    async def run(self, method: Callable[..., T], game_id: str, *arguments: Any) -> T:
        """Run one of the host's methods. If this gives up on it, a change may still be stored."""
        with urgent():
            return await self._in_store(method, game_id, *arguments, subject=game_id)

    async def create(self, setup: HostedSetup, request_key: str | None) -> Json:
        """One at a time, so that each counts the games before it."""
        if self._minute != (minute := int(time.monotonic() // 60)):
            self._new_games, self._minute = Counter(), minute
        caller, most = current_caller.get(), self._settings.limits.max_new_games
        if self._new_games[caller] >= most:
            message = f"one caller may create {most:,} games a minute; try again shortly"
            raise Refusal(Reason.TOO_MANY_GAMES, message)
        self._new_games[caller] += 1
        return await self._in_store(self.host.create, setup, request_key, caller, subject="new game")

    async def census(self) -> GameCounts:
        return await self._in_store(self._store.census, subject="census")

    async def _in_store(self, work: Callable[..., T], *arguments: Any, subject: str | None = None) -> T:
        async with time_limit(ANSWER_SECONDS, store_unavailable):
            return await self._threads.run(work, *arguments, subject=subject)

    def start(self, report_health: Callable[[bool], Awaitable[None]]) -> None:
        """`report_health` is told, about every second, whether the store could take a move."""
        chores = (
            _repeat(self._poll, POLL_SECONDS),
            _repeat(lambda: self._probe(report_health), _PROBE_SECONDS),
            _repeat(self._expire, ADOPT_SECONDS),
            self._keep_adopting(),
            _repeat(self._settle_old_games, SECONDS_A_DAY),
        )
        self._chores = [asyncio.create_task(chore) for chore in chores]

    def stop(self) -> None:
        """Send the watchers elsewhere, and drop what the bots were thinking. A restart takes that up."""
        self._stopping = True
        for task in self._chores:
            task.cancel()
        self.bots.stop()
        for game_id in self._watchers:
            self._changed(game_id, None)

    def close(self) -> None:
        self._threads.close()
        self._probe_thread.close()

    async def watch(self, game_id: str, token: str, seen: int) -> AsyncGenerator[Json, None]:
        """A game's news, at once and then as it comes, until the game is over."""
        watcher = _Watcher(seen)
        self._watchers.setdefault(game_id, set()).add(watcher)
        try:
            sent_at = None
            while not self._stopping:
                watcher.woken.clear()
                news = await self.run(self.host.news, game_id, token, watcher.seen)
                watcher.seen = news["view"]["version"]
                if news["events"] or sent_at is None or time.monotonic() - sent_at >= HEARTBEAT_SECONDS:
                    sent_at = time.monotonic()
                    yield news
                if news["view"]["over"]:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(sent_at + HEARTBEAT_SECONDS - time.monotonic()):
                        await watcher.woken.wait()
            raise Refusal(Reason.STOPPING, "the server is stopping; watch again from the last event")
        finally:
            self._watchers[game_id].remove(watcher)
            if not self._watchers[game_id]:
                del self._watchers[game_id]

    def _changed(self, game_id: str, turn: BotTurn | None) -> None:
        for watcher in self._watchers.get(game_id, ()):
            watcher.woken.set()
        if not self._stopping:
            self.bots.set_turn(game_id, turn)

    async def _poll(self) -> None:
        """Wake those who watch a game that another server has changed or deleted."""
        if not (watched := list(self._watchers)):
            return
        counts = await self._in_store(self._store.event_counts, watched, subject="poll")
        for game_id in watched:
            for watcher in self._watchers.get(game_id, ()):
                if game_id not in counts or counts[game_id] > watcher.seen:
                    watcher.woken.set()

    async def _probe(self, report_health: Callable[[bool], Awaitable[None]]) -> None:
        try:
            async with time_limit(PATIENCE_SECONDS, store_unavailable):
                await self._probe_thread.run(self._store.check)
        except Refusal:
            await report_health(False)
        else:
            await report_health(True)

    async def _keep_adopting(self) -> None:
        with suppress(Refusal):
            await self._adopt(0)
        await _repeat(lambda: self._adopt(ADOPT_SECONDS), ADOPT_SECONDS / 2)

    async def _adopt(self, idle_seconds: float) -> None:
        for game_id in await self._in_store(self._store.waiting_on_bots, time.time() - idle_seconds):
            if game_id not in self.bots:
                await self._look_after(self.host.announce, game_id)

    async def _settle_old_games(self) -> None:
        for game_id in await self._in_store(self._store.unsettled_games):
            await self._look_after(self.host.settle, game_id)
            await asyncio.sleep(_SETTLE_PAUSE_SECONDS)

    async def _look_after(self, method: Callable[[str], None], game_id: str) -> None:
        """One game that cannot be opened must not keep the others waiting."""
        try:
            with suppress(Refusal):
                await self.run(method, game_id)
        except Exception as error:
            log_failure("opening a stored game failed", error)

    async def _expire(self) -> None:
        if (days := self._settings.keep_days) is not None:
            while await self._in_store(self._store.delete_some, time.time() - days * SECONDS_A_DAY):
                pass


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except Refusal:
            await asyncio.sleep(_PROBE_SECONDS)  # The store is away, and has logged that.
            continue
        except Exception as error:
            log_failure("looking after hosted games failed", error)
        await asyncio.sleep(seconds)
