"""The fewest trains that finish some tickets, with no solver: exact where that is affordable."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Route, Ticket
from ttrai.board.maps import builtin_map
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai.chance import shuffled
from ttrai_bots.board.planning.steiner import CLOSED, FREE, fill_forests, fill_trees
from ttrai_bots.board.planning.terrain import (
    TRAIN,
    Terminal,
    Terrain,
    count_points,
    count_trains,
    terminal_rows,
)
from ttrai_bots.compiled.struct import Array

# Work counts the steps of the table's inner loops. A core does a billion or two in a second.
DRAFT_WORK = 600_000
QUICK_WORK = 2_000_000
THOROUGH_WORK = 3_000_000_000
_OVERHEAD_WORK = 200_000
_MOST_ROUNDS = 30
FEW_TICKETS = 12
MANY_TICKETS = 64
"""An unproved plan pursues between these numbers of tickets, as its work allows. Few boards fit more."""


class Loan(NamedTuple):
    """A station, and the rival's route that it lends."""

    city: str
    route: Route
    built: bool


@dataclass(frozen=True)
class Forest:
    """Routes to claim, and the tickets that would then be complete."""

    routes: tuple[Route, ...]
    tickets: tuple[Ticket, ...]
    loans: tuple[Loan, ...] = ()
    optimal: bool = False
    extra_points: int = 0
    """What its country tickets score beyond their least valuable ends."""

    @classmethod
    def of(
        cls, terrain: Terrain, tickets: Iterable[Ticket], routes: Iterable[Route], loans: Iterable[Loan] = ()
    ) -> "Forest":
        """Work out which of the tickets these routes and loans finish."""
        routes, loans = sorted(routes, key=lambda route: route.index), tuple(loans)
        built = terrain.priced([*routes, *(loan.route for loan in loans)], FREE)
        done = tuple(filter(built.joins, tickets))
        extra = sum(built.points_for(ticket) - ticket.points for ticket in done if ticket.is_country)
        return cls(tuple(routes), done, loans, extra_points=extra)

    @property
    def trains(self) -> int:
        return count_trains(self.routes)

    @property
    def merit(self) -> tuple[int, int, int]:
        """More is better: ticket points first, then fewer trains, then fewer claims."""
        return count_points(self.tickets), -self.trains, -len(self.routes)


def within_reach(terrain: Terrain, tickets: Iterable[Ticket], trains: int) -> list[Ticket]:
    """The tickets that are not yet complete, and that so many trains could complete."""
    return [ticket for ticket in tickets if 0 < (terrain.trains_for(ticket) or 0) <= trains]


def most_promising(terrain: Terrain, tickets: Iterable[Ticket], trains: int, count: int) -> list[Ticket]:
    """Of the tickets within reach, so many of those that score most for each train."""
    reachable = within_reach(terrain, tickets, trains)
    return sorted(reachable, key=lambda ticket: -ticket.points / (terrain.trains_for(ticket) or 1))[:count]


def _work(terrain: Terrain, tickets: Sequence[Ticket]) -> int:
    nodes = len(terrain.distances)
    others = max(len({end for ticket in tickets for end in terrain.ends(ticket)}) - 1, 0)
    return int(3**others * nodes // 2 + 2**others * nodes**2 + 3 ** len(tickets))


def _over_subsets(values: Iterable[int], combine: np.ufunc) -> np.ndarray:
    """For each subset of the values, as a bit mask, all of them combined."""
    table = np.zeros(1, np.int32)
    for value in values:
        table = np.concatenate([table, combine(table, value)])
    return table


@lru_cache(maxsize=8)
def _subsets(
    ends: tuple[tuple[Terminal, Terminal], ...], points: tuple[int, ...]
) -> tuple[list[Terminal], Array, Array, Array]:
    """Some tickets' terminals, as a list and as rows, and the terminals and the points of each subset."""
    nodes = sorted({node for pair in ends for node in pair})
    groups = _over_subsets((1 << nodes.index(a) | 1 << nodes.index(b) for a, b in ends), np.bitwise_or)
    return nodes, terminal_rows(nodes), groups, _over_subsets(points, np.add).astype(np.int64)


def _exact_routes(terrain: Terrain, tickets: Sequence[Ticket], trains: int) -> list[Route]:
    """The cheapest way to the most points from tickets that are each within reach.

    One table prices every subset of the tickets.
    """
    if len(tickets) < 2:
        return [route for ticket in tickets for route in terrain.path(ticket)]
    nodes, terminals, groups, points = _subsets(
        tuple(map(terrain.ends, tickets)), tuple(ticket.points for ticket in tickets)
    )
    trees = np.full((1 << (len(nodes) - 1), len(terrain.distances)), CLOSED, np.int32)
    fill_trees(terrain.distances, terminals, trees)

    forests, splits = np.zeros_like(groups), np.zeros_like(groups)
    fill_forests(trees, terminals, groups, forests, splits)

    parts = [int(np.where(forests // TRAIN <= trains, points * CLOSED - forests, -1).argmax())]
    routes: list[Route] = []
    while parts:
        part = parts.pop()
        if split := int(splits[part]):
            parts += [split, part ^ split]
        elif group := int(groups[part]):
            root = group.bit_length() - 1
            rest = group ^ 1 << root
            routes += terrain.trace(trees, rest, min(nodes[root], key=trees[rest].item))
    return routes


def _rebuild(
    terrain: Terrain, tickets: Sequence[Ticket], routes: Collection[Route], trains: int, work: int
) -> tuple[set[Route], int]:
    """Plan the first few tickets afresh around the routes of the rest. Also says how many that was."""
    count = 1
    while count < len(tickets) and _work(terrain, tickets[: count + 1]) <= work:
        count += 1
    planned = terrain.only(routes)
    kept = {route for ticket in tickets[count:] for route in planned.path(ticket)}
    around, spare = terrain.priced(kept, FREE), trains - count_trains(kept)
    return kept | set(_exact_routes(around, within_reach(around, tickets[:count], spare), spare)), count


def join_tickets(
    terrain: Terrain,
    tickets: Sequence[Ticket],
    trains: int,
    work: int = QUICK_WORK,
    start: Collection[Route] = (),
) -> Forest:
    """The cheapest way to the most ticket points with so many trains.

    Past `work` the answer is not proved: it comes from solving a few tickets at a time, beginning
    with the routes in `start`, in as many rounds as the work pays for.
    """
    return _join_tickets(terrain, tuple(tickets), trains, work, frozenset(start))


# Most turns only draw cards, and leave the board and so the answer as they were.
@lru_cache(maxsize=256)
def _join_tickets(
    terrain: Terrain, tickets: tuple[Ticket, ...], trains: int, work: int, start: frozenset[Route]
) -> Forest:
    wanted = within_reach(terrain, tickets, trains)
    if len(wanted) < 2 or _work(terrain, wanted) <= work:
        forest = Forest.of(terrain, tickets, _exact_routes(terrain, wanted, trains))
        # Where some must be given up, the table knows nothing of a country ticket's more valuable ends.
        proved = len(forest.tickets) == len(tickets) or not any(ticket.is_country for ticket in tickets)
        return replace(forest, optimal=proved)
    affordable = work // (QUICK_WORK + len(terrain.distances) ** 3)
    wanted = most_promising(terrain, wanted, trains, min(max(affordable, FEW_TICKETS), MANY_TICKETS))
    wanted.sort(key=lambda ticket: -ticket.points)
    routes = set(start)
    for number in range(min(1 + affordable // len(wanted), _MOST_ROUNDS)):
        order = shuffled(wanted, "batches", number) if number else wanted
        done = 0
        while done < len(order):
            routes, count = _rebuild(terrain, order[done:] + order[:done], routes, trains, QUICK_WORK)
            done += count
    return Forest.of(terrain, tickets, routes)


def cheapest_tree(terrain: Terrain, tickets: Sequence[Ticket]) -> Forest:
    """For all the tickets that can be joined, whatever it costs, and quickly."""
    return join_tickets(terrain, tickets, CLOSED // TRAIN - 1, DRAFT_WORK)


def lendable(position: BoardPosition, city: str, seat: int) -> list[Route]:
    """The routes that a station of the seat's in this city could lend it."""
    return [r for r in position.map.routes_at[city] if position.owners[r.index] not in (UNCLAIMED, seat)]


def possible_loans(position: BoardPosition) -> list[Loan]:
    """Every route that a station of the seat's does or could lend it."""
    player = position.players[position.seat]
    cities = list(player.stations)
    if len(cities) < position.map.stations:
        taken = {city for other in position.players for city in other.stations}
        cities += [city.name for city in position.map.cities if city.name not in taken]
    return [
        Loan(city, route, city in player.stations)
        for city in cities
        for route in lendable(position, city, position.seat)
    ]


def net_ticket_points(position: BoardPosition, forest: Forest) -> int:
    """What the forest gains on finishing nothing: a ticket swings by twice its value, and a station costs."""
    stations = sum(not loan.built for loan in forest.loans)
    return (
        2 * count_points(forest.tickets)
        + forest.extra_points
        - stations * position.map.unbuilt_station_points
    )


def without_idle_loans(terrain: Terrain, forest: Forest) -> Forest:
    """The forest, less any loan that none of its tickets needs."""
    for idle in forest.loans:
        others = tuple(loan for loan in forest.loans if loan != idle)
        if Forest.of(terrain, forest.tickets, forest.routes, others).tickets == forest.tickets:
            forest = replace(forest, loans=others)
    return forest


def cheapest_plan(
    position: BoardPosition,
    tickets: Sequence[Ticket] | None = None,
    work: int = QUICK_WORK,
    terrain: Terrain | None = None,
) -> Forest:
    """The fewest trains for the seat's tickets, or for these. It uses the stations already built."""
    terrain, player = terrain or Terrain.of(position), position.players[position.seat]
    wanted = position.tickets if tickets is None else tickets
    choices = [
        [Loan(city, route, True) for route in routes]
        for city in player.stations
        if (routes := lendable(position, city, position.seat))
    ]
    combinations = math.prod(map(len, choices))

    def lending(loans: Sequence[Loan]) -> Forest:
        lent = terrain.priced((loan.route for loan in loans), FREE)
        return replace(join_tickets(lent, wanted, player.trains, work // combinations), loans=tuple(loans))

    if not choices or combinations * _OVERHEAD_WORK <= work:
        forests = [lending(loans) for loans in itertools.product(*choices)]
        best = max(forests, key=lambda forest: forest.merit)
        return without_idle_loans(terrain, replace(best, optimal=all(one.optimal for one in forests)))
    best = Forest((), ())
    for loans in choices:
        best = max([lending((*best.loans, loan)) for loan in loans], key=lambda forest: forest.merit)
    return without_idle_loans(terrain, replace(best, optimal=False))


def prepare_planning() -> None:
    """Compile the kernels, or load them from the cache."""
    board = builtin_map("usa")
    join_tickets(Terrain(board, np.full(len(board.routes), TRAIN, np.int32)), board.tickets[:2], board.trains)
