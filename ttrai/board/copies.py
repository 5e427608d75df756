"""Copies of a ticket look alike, so nothing that is written down says which is which."""

from collections.abc import Iterable

from ttrai.board.map import Map, Ticket


def free_copies(map: Map, tickets: Iterable[Ticket], taken: Iterable[Ticket] = ()) -> tuple[Ticket, ...]:
    """Each ticket as the first of its copies that is not yet taken. One with none left stays as it is."""
    used, found = set(taken), []
    for ticket in tickets:
        found.append(next((copy for copy in map.copies_of(ticket) if copy not in used), ticket))
        used.add(found[-1])
    return tuple(found)


def too_often(map: Map, ticket: Ticket) -> str:
    """In words, once more than there are copies."""
    copies = len(map.copies_of(ticket))
    return "twice" if copies == 1 else f"{copies + 1} times, and the map has {copies} copies"


def match_copies(tickets: Iterable[Ticket], among: Iterable[Ticket]) -> tuple[list[Ticket], list[Ticket]]:
    """The first of `among` that are copies of these tickets, one each, and the tickets that have none."""
    matched, left = [], sorted(tickets, key=lambda ticket: -ticket.copy)
    for other in among:
        alike = (one for one in left if (one.face, one.a, one.b) == (other.face, other.a, other.b))
        if (ticket := next(alike, None)) is not None:
            matched.append(other)
            left.remove(ticket)
    return matched, left
