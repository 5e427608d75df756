"""What every call goes through, on either port: the key, the limits, conversion, errors and the log."""

import asyncio
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager
from typing import Any, NamedTuple

from ttrai.game import Json
from ttrai_service.calls.call import Call
from ttrai_service.convert import read_request
from ttrai_service.hosting.live import LiveGames
from ttrai_service.methods import METHODS, Method
from ttrai_service.refusals import Reason, Refusal, as_refusal, log
from ttrai_service.server.callers import Callers, game_pass, takes_token
from ttrai_service.server.encodings import Encoding
from ttrai_service.server.metrics import Metrics
from ttrai_service.settings import ServerSettings
from ttrai_service.sharing import Shares, current_caller, time_limit
from ttrai_service.workers import Workers, relay

# A request larger than this is read on a thread, so as not to hold up the event loop.
_SMALL_BYTES = 32_000


class Incoming(NamedTuple):
    """A call as a port received it."""

    method: Method
    content: bytes
    encoding: Encoding
    authorization: str
    peer: str
    forwarded_for: str


class Dispatcher:
    def __init__(
        self,
        settings: ServerSettings,
        workers: Workers,
        games: LiveGames,
        metrics: Metrics,
        calls: Sequence[Any],
    ) -> None:
        """Among them, `calls` have a coroutine or an async generator named after each method."""
        limits = settings.limits
        self.callers = Callers(settings)
        full = f"this server takes {limits.max_watchers:,} watchers; try again later"
        self.watchers = Shares(limits.max_watchers, Reason.TOO_MANY_WATCHERS, full)
        full = f"this server takes {limits.max_calls:,} calls at once; try again shortly"
        self.in_progress = Shares(limits.max_calls, Reason.BUSY, full)
        self._stall_seconds = min(limits.max_stall_seconds, limits.max_search_seconds)
        self._workers = workers
        self._games = games
        self._metrics = metrics
        self._handlers = {
            name: next(
                getattr(one, method.function_name) for one in calls if hasattr(one, method.function_name)
            )
            for name, method in METHODS.items()
        }

    async def unary(self, incoming: Incoming) -> bytes:
        """The reply. Raises nothing but `Refusal`."""
        with self._logged(incoming):
            key = self._identify(incoming)
            async with self.in_progress.holding():
                call, as_json = await self._read(incoming, key)
                reply = call.with_notes(await self._handlers[incoming.method.name](call))
                return incoming.encoding.write(reply, incoming.method.response, as_json)

    def stream(self, incoming: Incoming) -> AsyncGenerator[bytes, None]:
        """The replies. The call runs apart from the port's writing, so it can end while a write is stuck."""
        outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()
        return relay(self._stream(incoming, outgoing), outgoing)

    async def _stream(self, incoming: Incoming, outgoing: "asyncio.Queue[bytes | None]") -> None:
        # Watchers stay for hours, and have a limit of their own.
        room = self.watchers if incoming.method.name == "WatchGame" else self.in_progress
        with self._logged(incoming):
            key = self._identify(incoming)
            async with room.holding():
                call, as_json = await self._read(incoming, key)
                async with aclosing(self._handlers[incoming.method.name](call)) as replies:
                    async for reply in replies:
                        noted = call.with_notes(reply)
                        outgoing.put_nowait(incoming.encoding.write(noted, incoming.method.response, as_json))
                        async with time_limit(self._stall_seconds, self._stalled):
                            await outgoing.join()

    def _stalled(self) -> Refusal:
        return Refusal(Reason.TOOK_TOO_LONG, f"no reply was read for {self._stall_seconds} s")

    def _identify(self, incoming: Incoming) -> str | None:
        """The key, or None if a game's token may yet do instead, so that players need never hold one."""
        key = self.callers.key(incoming.authorization)
        token_may_follow = takes_token(incoming.method) and len(incoming.content) <= _SMALL_BYTES
        if key is None and not (token_may_follow or game_pass(incoming.authorization, incoming.method)):
            raise _no_key()
        current_caller.set(self.callers.identity(key, incoming.peer, incoming.forwarded_for))
        return key

    async def _read(self, incoming: Incoming, key: str | None) -> tuple[Call, bool]:
        arrived, players = time.perf_counter(), None
        if key is None and not takes_token(incoming.method):
            players = await self._players_of_pass(incoming)
        small = len(incoming.content) <= _SMALL_BYTES
        request, as_json = _decode(incoming) if small else await self._workers.brief(_decode, incoming)
        if key is None and players is None and not request.get("token"):
            players = await self._players_of_pass(incoming, request.get("game_id", ""))
        return Call(request, arrived, key or "", players), as_json

    async def _players_of_pass(self, incoming: Incoming, about: str | None = None) -> tuple[str, ...]:
        shown = game_pass(incoming.authorization, incoming.method)
        if shown is None or about not in (None, shown[0]):
            raise _no_key()
        try:
            return await self._games.run(self._games.host.names, *shown)
        except Refusal as refusal:
            raise (refusal if refusal.reason is Reason.STORE_UNAVAILABLE else _no_key()) from None

    @contextmanager
    def _logged(self, incoming: Incoming) -> Iterator[None]:
        """One line a call. It holds nothing from the request or the reply, which may be secret."""
        start, code, reason = time.perf_counter(), "OK", "-"
        try:
            yield
        except (asyncio.CancelledError, GeneratorExit):
            code = "CANCELLED"
            raise
        except Exception as error:
            refusal = as_refusal(error)
            code, reason = refusal.code, refusal.reason.name
            raise refusal from None
        finally:
            name, seconds = incoming.method.name, time.perf_counter() - start
            self._metrics.count_call(name, code, seconds)
            peer = self.callers.address(incoming.peer, incoming.forwarded_for)
            log.info("method=%s code=%s reason=%s ms=%.1f peer=%s", name, code, reason, 1e3 * seconds, peer)


def _decode(incoming: Incoming) -> tuple[Json, bool]:
    return read_request(incoming.encoding.read(incoming.content, incoming.method.request))


def _no_key() -> Refusal:
    return Refusal(Reason.BAD_API_KEY, "send an API key in the header `authorization: Bearer KEY`")
