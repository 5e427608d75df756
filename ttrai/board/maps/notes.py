"""What a map's author should know though it is no fault. It is told however deep the map is loaded."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_log = logging.getLogger("ttrai.maps")
_collections = ContextVar[tuple[list[str], ...]]("collections of notes", default=())


@contextmanager
def collect_notes(notes: list[str]) -> Iterator[None]:
    """Meanwhile, notes are added to this list instead of being logged."""
    before = _collections.set((*_collections.get(), notes))
    try:
        yield
    finally:
        _collections.reset(before)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        if not _collections.get():
            _log.warning("%s", note)
        for collection in _collections.get():
            if note not in collection:
                collection.append(note)
