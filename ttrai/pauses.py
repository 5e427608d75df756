"""Places in long loops where whoever runs them may have them wait, or end them with an exception."""

from collections.abc import Callable
from contextvars import ContextVar

on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)


def pause() -> None:
    on_pause.get()()
