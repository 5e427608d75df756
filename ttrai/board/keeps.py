"""Which of a player's choices brought which ticket, where a record names the tickets only at the end."""

from collections.abc import Sequence
from typing import NamedTuple

from ttrai.board.map import Ticket
from ttrai.chance import shuffled


class UnnamedKeep(NamedTuple):
    size: int
    among: tuple[Ticket, ...]
    """The known tickets that it may have brought. Any room that they leave holds unknown ones."""


def share_out(keeps: Sequence[UnnamedKeep], seed: int = 0) -> list[tuple[Ticket, ...]] | None:
    """The known tickets of each keep, in one random way that places them all. None if there is no way.

    This is bipartite matching by augmenting paths. The tickets with the least choice go first, which makes
    every way equally likely when each has only a deadline.
    """
    slots = [place for place, keep in enumerate(keeps) for _ in range(keep.size)]
    options = {
        ticket: shuffled(
            [slot for slot, place in enumerate(slots) if ticket in keeps[place].among], seed, str(ticket)
        )
        for ticket in dict.fromkeys(ticket for keep in keeps for ticket in keep.among)
    }
    holders: dict[int, Ticket] = {}

    def settle(ticket: Ticket, tried: set[int]) -> bool:
        for slot in sorted(options[ticket], key=holders.__contains__):
            if slot not in tried:
                tried.add(slot)
                if slot not in holders or settle(holders[slot], tried):
                    holders[slot] = ticket
                    return True
        return False

    if not all(settle(ticket, set()) for ticket in sorted(options, key=lambda one: len(options[one]))):
        return None
    return [
        tuple(one for slot, one in holders.items() if slots[slot] == place) for place in range(len(keeps))
    ]


def narrowed(keeps: Sequence[UnnamedKeep]) -> list[UnnamedKeep]:
    """The keeps, each without the tickets that are needed elsewhere or crowded out."""

    def may_bring(place: int, ticket: Ticket) -> bool:
        forced = [
            keep if other == place else keep._replace(among=tuple(one for one in keep.among if one != ticket))
            for other, keep in enumerate(keeps)
        ]
        return share_out(forced) is not None

    return [
        keep._replace(among=tuple(ticket for ticket in keep.among if may_bring(place, ticket)))
        for place, keep in enumerate(keeps)
    ]


def may_hold_unknown(keeps: Sequence[UnnamedKeep], place: int) -> bool:
    """Whether this keep may have brought a ticket that the record never names."""
    smaller = [keep._replace(size=keep.size - (other == place)) for other, keep in enumerate(keeps)]
    return share_out(smaller) is not None
