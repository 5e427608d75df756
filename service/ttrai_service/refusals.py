"""Why a call can fail. Each reason is stable, and always comes with the same status code."""

import logging
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from ttrai.errors import Fault, IllegalMove, InvalidInput
from ttrai.schema import join

log = logging.getLogger("ttrai")


class Reason(Enum):
    INVALID_INPUT = auto()
    ILLEGAL_MOVE = auto()
    OVER_LIMIT = auto()
    BAD_API_KEY = auto()
    BAD_TOKEN = auto()
    NO_SUCH_GAME = auto()
    REQUEST_ID_REUSED = auto()
    STALE_MOVE = auto()
    NOT_YOUR_TURN = auto()
    GAME_OVER = auto()
    GAME_NOT_OVER = auto()
    SEAT_UNAVAILABLE = auto()
    BUSY = auto()
    TOO_MANY_WATCHERS = auto()
    TOO_MANY_GAMES = auto()
    TOOK_TOO_LONG = auto()
    STORE_UNAVAILABLE = auto()
    STOPPING = auto()
    INTERNAL = auto()


_REASONS_BY_CODE = {
    "INVALID_ARGUMENT": (Reason.INVALID_INPUT, Reason.ILLEGAL_MOVE, Reason.OVER_LIMIT),
    "UNAUTHENTICATED": (Reason.BAD_API_KEY,),
    "PERMISSION_DENIED": (Reason.BAD_TOKEN,),
    "NOT_FOUND": (Reason.NO_SUCH_GAME,),
    "ALREADY_EXISTS": (Reason.REQUEST_ID_REUSED,),
    "ABORTED": (Reason.STALE_MOVE,),
    "FAILED_PRECONDITION": (
        Reason.NOT_YOUR_TURN,
        Reason.GAME_OVER,
        Reason.GAME_NOT_OVER,
        Reason.SEAT_UNAVAILABLE,
    ),
    "RESOURCE_EXHAUSTED": (Reason.BUSY, Reason.TOO_MANY_WATCHERS, Reason.TOO_MANY_GAMES),
    "DEADLINE_EXCEEDED": (Reason.TOOK_TOO_LONG,),
    "UNAVAILABLE": (Reason.STORE_UNAVAILABLE, Reason.STOPPING),
    "INTERNAL": (Reason.INTERNAL,),
}
CODES = {reason: code for code, reasons in _REASONS_BY_CODE.items() for reason in reasons}


class Refusal(Exception):
    """A failed call, in words that the caller may see."""

    def __init__(self, reason: Reason, faults: str | Sequence[Fault], field: str = "") -> None:
        self.reason = reason
        self.code = CODES[reason]
        self.faults = (Fault(field, faults),) if isinstance(faults, str) else tuple(faults)
        super().__init__("\n".join(map(str, self.faults)))

    def shortened(self, most_bytes: int) -> "Refusal":
        """The same with only the faults that fit, and a count of the others."""
        kept, room = list[Fault](), most_bytes
        for field, message in self.faults:
            fault = Fault(_clipped(field, most_bytes // 8), _clipped(message, most_bytes // 2))
            room -= len(str(fault).encode())
            if room < 0:
                kept.append(Fault("", f"and {len(self.faults) - len(kept)} more"))
                break
            kept.append(fault)
        return Refusal(self.reason, kept)


def _clipped(text: str, most_bytes: int) -> str:
    return text.encode(errors="replace")[:most_bytes].decode(errors="ignore")


def as_refusal(error: Exception) -> Refusal:
    """What to tell the caller about any exception."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, InvalidInput):
        reason = Reason.ILLEGAL_MOVE if isinstance(error, IllegalMove) else Reason.INVALID_INPUT
        return Refusal(reason, error.faults)
    log_failure("a call failed", error)
    return Refusal(Reason.INTERNAL, "the server failed; its log says where")


def log_failure(what: str, error: BaseException) -> None:
    """Log where an exception came from, but not its text, which could quote a hand or a seed."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s with %s\n%s", what, type(error).__name__, frames.rstrip())


@contextmanager
def within(field: str) -> Iterator[None]:
    """Report the faults found inside as parts of this field of the request."""
    try:
        yield
    except InvalidInput as error:
        raise type(error)(Fault(join(field, inner), message) for inner, message in error.faults) from None
