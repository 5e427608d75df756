"""Long work in Python steps aside for hosted games, and ends when its caller has left.

A move lets go of the interpreter lock dozens of times, and each time must win it back from any busy thread.
There is one such lock in a process, so there is one count here of who needs it.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Long work keeps a sixth of the time, however busy the games are.
_RUN_SECONDS, _WAIT_SECONDS = 0.002, 0.01

_urgent: set[object] = set()
_clear = threading.Event()
_clear.set()


class CallerLeft(Exception):
    pass


@contextmanager
def urgent() -> Iterator[None]:
    """For the event loop, around work that a player may be waiting for."""
    _urgent.add(work := object())
    _clear.clear()
    try:
        yield
    finally:
        _urgent.remove(work)
        if not _urgent:
            _clear.set()


class LongWork:
    def __init__(self) -> None:
        self.left = False
        """Set from the event loop when nobody wants the result any more."""
        self._runs_until = time.monotonic() + _RUN_SECONDS

    def pause(self) -> None:
        """For the work's own thread, as often as it likes."""
        if self.left:
            raise CallerLeft
        if time.monotonic() > self._runs_until:
            _clear.wait(_WAIT_SECONDS)
            self._runs_until = time.monotonic() + _RUN_SECONDS
