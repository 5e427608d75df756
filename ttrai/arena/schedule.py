"""Who sits where in each game.

A line-up is the bots at one table. A deal is one shuffle played by one line-up, once from each seat. A cycle
is one deal for every line-up, and is the least that is fair to all. Games and deals are numbered from 1.
"""

import itertools
import math
from collections.abc import Iterator

from ttrai.chance import shuffled
from ttrai.errors import InvalidInput

ROUND_ROBIN, FIELD = SCHEDULES = ("round-robin", "field")
MAX_LINEUPS = 2_000

Lineup = tuple[int, ...]
"""The bots at a table, by their places in the list of entrants, in ascending order."""


class Schedule:
    def __init__(self, style: str, bots: int, players: int) -> None:
        if style not in SCHEDULES:
            raise InvalidInput(f"choose {' or '.join(SCHEDULES)}, not {style!r}", "schedule")
        if style == ROUND_ROBIN and math.comb(bots, players) > MAX_LINEUPS:
            raise InvalidInput(
                f"{bots} bots make {math.comb(bots, players):,} tables of {players}, and the limit is "
                f"{MAX_LINEUPS:,}; enter fewer, or use the {FIELD} schedule",
                "bots",
            )
        lineups = _field(bots, players) if style == FIELD else _round_robin(bots, players)
        self.lineups = tuple(dict.fromkeys(lineups))
        self.players = players

    def round_up(self, games: int) -> int:
        """The fewest games, in whole cycles, that are at least so many."""
        cycle = len(self.lineups) * self.players
        return math.ceil(games / cycle) * cycle

    def deal_of(self, game: int) -> int:
        return (game - 1) // self.players + 1

    def rotation_of(self, game: int) -> int:
        """How many times the table has turned since the deal's first game."""
        return (game - 1) % self.players

    def lineup_of(self, game: int) -> int:
        """Its place in `lineups`."""
        return (self.deal_of(game) - 1) % len(self.lineups)

    def seats(self, game: int) -> tuple[int, ...]:
        """The bot in each seat."""
        lineup, turned = self.lineups[self.lineup_of(game)], self.rotation_of(game)
        # Turning the table never changes who follows whom, so that is drawn afresh for each deal.
        order = shuffled(lineup, "seating", self.deal_of(game))
        return (*order[turned:], *order[:turned])


def _field(bots: int, players: int) -> Iterator[Lineup]:
    """The first bot alone, against copies of each other bot."""
    return ((0, *[rival] * (players - 1)) for rival in range(1, bots))


def _round_robin(bots: int, players: int) -> Iterator[Lineup]:
    """Every table of different bots. With seats to spare, all sit, and take turns to have the extra seats."""
    each, spare = divmod(players, bots)
    for extras in itertools.combinations(range(bots), spare):
        yield tuple(sorted([*range(bots)] * each + [*extras]))
