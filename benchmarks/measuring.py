"""What the service's benchmarks measure with."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import psutil

from tests.service.servers import Server

T = TypeVar("T")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(), 1e3 * (time.perf_counter() - start)


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
