"""What every long job needs of the folder that it resumes from: to hold it alone, with the same settings."""

from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json
from ttrai.names import quote

LOCK = ".lock"


def lock_folder(path: Path, job: str) -> BaseFileLock:
    """Make the folder if need be, and give its lock, held. `job` is such as `tournament`."""
    lock = FileLock(path / LOCK)
    try:
        path.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InvalidInput(f"another {job} is running in {path}", "out") from None
    except OSError as error:
        raise InvalidInput(f"cannot use {path} as a folder: {error.strerror}", "out") from None
    return lock


def refuse_changes(stored: Json, given: Json, advice: str) -> None:
    """Name each setting that differs from the stored one, after the advice."""
    if faults := [
        Fault(key, _change(stored.get(key), given.get(key)))
        for key in {**stored, **given}
        if stored.get(key) != given.get(key)
    ]:
        raise InvalidInput([Fault("out", advice), *faults])


def _change(before: Any, now: Any) -> str:
    if isinstance(before, dict) and isinstance(now, dict):
        # Two maps are too long to show, and begin alike.
        parts = [key for key in {**before, **now} if before.get(key) != now.get(key)]
        return f"was different in {', '.join(parts)}"
    before, now = ("not set" if value is None else quote(value) for value in (before, now))
    return f"was {before}, and is now {now}"
