"""The orders in which a plan may visit the piles, and what each would draw."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ttrai.pile.moves import Pile
from ttrai.pile.table import Table

TURNS = 2
"""A third turn triples the time to solve, and by then most of the hand has yet to be drawn."""
USUAL_PILES = (3, 6)
"""What each `Pile` is taken to hold on later turns, when rivals have played on it."""
USUAL_RIVAL_DRAW = 4
MOST_DRAWS_TO_GO_OUT = 2
"""More cards than this seldom all fit the last set."""


class SetSchedule(NamedTuple):
    piles: tuple[Pile, ...]
    draws: tuple[int, ...]
    """For each turn that draws."""
    end: Literal["out", "own deck", "rival deck", "open"]
    """The last set empties the hand; the deck runs out for the planner or for a rival; or play goes on."""


def schedules(table: Table) -> Iterator[SetSchedule]:
    """Every schedule of up to `TURNS` turns for the mover."""
    rivals_draw = USUAL_RIVAL_DRAW * (len(table.names) - 1)

    def extend(piles: tuple[Pile, ...], draws: tuple[int, ...], deck: int) -> Iterator[SetSchedule]:
        for pile in Pile:
            visited, size = (*piles, pile), (USUAL_PILES if piles else table.piles)[pile]
            if sum(draws) <= MOST_DRAWS_TO_GO_OUT:
                yield SetSchedule(visited, draws, "out")
            if size > deck:
                yield SetSchedule(visited, draws, "own deck")
            elif size + rivals_draw > deck:
                yield SetSchedule(visited, (*draws, size), "rival deck")
            elif len(visited) == TURNS:
                yield SetSchedule(visited, (*draws, size), "open")
            else:
                yield from extend(visited, (*draws, size), deck - size - rivals_draw)

    return extend((), (), table.deck_size)
