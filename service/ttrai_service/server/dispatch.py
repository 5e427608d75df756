"""What every call goes through, on either port: the key, the limits, conversion, errors and the log."""

import asyncio
import hashlib
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import ExitStack, aclosing, contextmanager
from typing import Any, NamedTuple

from ttrai.game import Json
from ttrai_service.calls.call import Call
from ttrai_service.convert import read_request
from ttrai_service.methods import METHODS, Method
from ttrai_service.refusals import Reason, Refusal, as_refusal, log
from ttrai_service.server.encodings import Encoding
from ttrai_service.server.metrics import Metrics
from ttrai_service.settings import Settings
from ttrai_service.workers import Workers

# A request larger than this is read on a thread, so as not to hold up the event loop.
_SMALL_BYTES = 32_000


class Incoming(NamedTuple):
    """A call as a port received it."""

    method: Method
    content: bytes
    encoding: Encoding
    authorization: str
    peer: str


class Dispatcher:
    def __init__(self, settings: Settings, workers: Workers, metrics: Metrics, calls: Sequence[Any]) -> None:
        """Among them, `calls` have a coroutine or an async generator named after each method."""
        self._max_calls = settings.limits.max_calls
        self._keys = {_fingerprint(key) for key in settings.api_keys}
        self._workers = workers
        self._metrics = metrics
        self._in_progress = 0
        self._handlers = {
            name: next(
                getattr(one, method.function_name) for one in calls if hasattr(one, method.function_name)
            )
            for name, method in METHODS.items()
        }

    def caller(self, authorization: str) -> str | None:
        """Something that stands for the caller's API key. None if a key is needed and this is not one."""
        if not self._keys:
            return ""
        scheme, _, key = authorization.partition(" ")
        # Looking up a digest takes a time that says nothing about the key itself.
        fingerprint = _fingerprint(key.strip())
        return fingerprint if scheme.lower() == "bearer" and fingerprint in self._keys else None

    async def unary(self, incoming: Incoming) -> bytes:
        """The reply. Raises nothing but `Refusal`."""
        with self._logged(incoming), self._counted():
            call, as_json = await self._read(incoming)
            reply: Json = await self._handlers[incoming.method.name](call)
            return incoming.encoding.write(reply, incoming.method.response, as_json)

    async def stream(self, incoming: Incoming) -> AsyncGenerator[bytes, None]:
        """The replies."""
        with self._logged(incoming), ExitStack() as counted:
            counted.enter_context(self._counted())
            call, as_json = await self._read(incoming)
            if incoming.method.name == "WatchGame":
                counted.close()  # Watchers stay for hours, and have a limit of their own.
            async with aclosing(self._handlers[incoming.method.name](call)) as replies:
                async for reply in replies:
                    yield incoming.encoding.write(reply, incoming.method.response, as_json)

    async def _read(self, incoming: Incoming) -> tuple[Call, bool]:
        arrived, caller = time.perf_counter(), self.caller(incoming.authorization)
        small = len(incoming.content) <= _SMALL_BYTES
        # A game's token does instead of a key, so that players' browsers need never hold one.
        if caller is None and not (small and "token" in incoming.method.request.DESCRIPTOR.fields_by_name):
            raise _no_key()
        request, as_json = _decode(incoming) if small else await self._workers.brief(_decode, incoming)
        if caller is None and not request.get("token"):
            raise _no_key()
        return Call(request, arrived, caller or ""), as_json

    @contextmanager
    def _counted(self) -> Iterator[None]:
        if self._in_progress >= self._max_calls:
            raise Refusal(
                Reason.BUSY, f"this server takes {self._max_calls} calls at once; try again shortly"
            )
        self._in_progress += 1
        try:
            yield
        finally:
            self._in_progress -= 1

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
            log.info(
                "method=%s code=%s reason=%s ms=%.1f peer=%s",
                name,
                code,
                reason,
                1e3 * seconds,
                incoming.peer,
            )


def _decode(incoming: Incoming) -> tuple[Json, bool]:
    return read_request(incoming.encoding.read(incoming.content, incoming.method.request))


def _fingerprint(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _no_key() -> Refusal:
    return Refusal(Reason.BAD_API_KEY, "send an API key in the header `authorization: Bearer KEY`")
