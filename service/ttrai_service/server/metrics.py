"""What the server tells Prometheus."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from ttrai_service.hosting.store import GameCounts
from ttrai_service.refusals import Refusal

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 300)
_CENSUS_SECONDS = 2


class Metrics:
    def __init__(self, census: Callable[[], Awaitable[GameCounts]]) -> None:
        self._census = census
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._calls = Counter(
            "ttrai_calls", "Calls that have ended.", ("method", "code"), registry=self._registry
        )
        self._games = Gauge("ttrai_games", "Stored games.", ("state",), registry=self._registry)
        self._seconds = Histogram(
            "ttrai_call_seconds",
            "How long calls took.",
            ("method",),
            registry=self._registry,
            buckets=_SECONDS,
        )

    def count_call(self, method: str, code: str, seconds: float) -> None:
        self._calls.labels(method, code).inc()
        self._seconds.labels(method).observe(seconds)

    def add_gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(name, meaning, registry=self._registry).set_function(read)

    async def text(self) -> bytes:
        # While the store is away the other figures matter most, so the last count of games stands.
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_CENSUS_SECONDS):
                for state, count in (await self._census())._asdict().items():
                    self._games.labels(state).set(count)
        return generate_latest(self._registry)
