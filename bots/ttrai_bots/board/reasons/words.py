"""Lists and counts as they are said."""

from collections import Counter
from collections.abc import Iterable

from ttrai.board.map import Ticket

_MOST_NAMED = 3


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(things: Iterable[object], word: str = "and") -> str:
    """Such as `A, B and C`."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {word} {last}" if others else last


def first_few(things: Iterable[object]) -> str:
    """Such as `A, B and 4 more`."""
    named = list(things)
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1} more"]
    return listed(named)


def named_tickets(tickets: Iterable[Ticket]) -> str:
    """The dearest first, each with its points."""
    dearest = sorted(tickets, key=lambda ticket: (-ticket.points, ticket.index))
    copies = Counter(f"{ticket} ({ticket.worth})" for ticket in dearest)
    return first_few(
        name + {1: "", 2: " twice"}.get(count, f" {count} times") for name, count in copies.items()
    )
