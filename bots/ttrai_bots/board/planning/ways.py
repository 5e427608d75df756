"""The ways of finishing each ticket that CP-SAT chooses among.

Letting it route each ticket freely is far too slow. It gets NetworkX's shortest paths instead, and
each ticket's path through the cheapest trees, which share routes as no single shortest path does.
"""

import itertools
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache

import networkx as nx

from ttrai.board.graph import open_graph
from ttrai.board.map import Map, Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import (
    FEW_TICKETS,
    MANY_TICKETS,
    Forest,
    Loan,
    join_tickets,
    most_promising,
    possible_loans,
)
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, count_trains
from ttrai_bots.solver import MOVE_EFFORT, Limit

Way = frozenset[Route]
"""The routes that a ticket still needs. A rival's route among them must be lent by a station."""

_PATHS_LISTED = 16
_PATHS_KEPT = 3
_SEARCH_SHARE = 0.3
"""Of the time left, what finding ways may take."""
_STATION_TRAINS = 4
"""The detour that a new station is worth avoiding."""
_TREE_WORK = 600_000

_empty_board = lru_cache(maxsize=16)(open_graph)


class _ShortestPaths:
    """A ticket's shortest paths on the empty board, kept from move to move since each is slow to find."""

    def __init__(self, board: Map, ticket: Ticket) -> None:
        paths = nx.shortest_simple_paths(_empty_board(board), ticket.a, ticket.b, weight="cost")
        self._more = itertools.islice(paths, _PATHS_LISTED)
        self._found: list[list[tuple[Route, ...]]] = []
        self._board = board
        self._lock = threading.Lock()

    def within(self, limit: Limit) -> list[list[tuple[Route, ...]]]:
        """Each path as the tracks of each of its legs."""
        with self._lock:
            while limit.seconds_left > 0 and (cities := next(self._more, None)):
                self._found.append([self._board.routes_between(*leg) for leg in itertools.pairwise(cities)])
            return list(self._found)


_paths_for = lru_cache(maxsize=1024)(_ShortestPaths)


def _listed_ways(terrain: Terrain, ticket: Ticket, limit: Limit) -> list[Way]:
    """Those of the empty board's shortest paths that are still open and now need fewest trains."""
    costs = terrain.costs.tolist()
    ways = []
    for legs in _paths_for(terrain.map, ticket).within(limit):
        tracks = [min(leg, key=lambda route: costs[route.index]) for leg in legs]
        way = frozenset(route for route in tracks if costs[route.index] != FREE)
        if all(map(terrain.is_open, way)):
            ways.append(way)
    return sorted(ways, key=count_trains)[:_PATHS_KEPT]


def _by_turns(terrain: Terrain, position: BoardPosition) -> Terrain:
    """Costs that favour long routes, which score more for each turn, and cards already held."""
    held = [*position.hand, max(position.hand[: Color.LOCOMOTIVE])]
    costs = terrain.costs.copy()
    for route in terrain.open_routes():
        cost = 1.5 + route.length - 0.3 * route.points - 0.3 * min(held[route.color], route.length)
        costs[route.index] = int(TRAIN * max(cost, 0.5))
    return Terrain(terrain.map, costs)


def _with_loans(terrain: Terrain, loans: Sequence[Loan], station_trains: int) -> Terrain:
    unbuilt = terrain.priced((loan.route for loan in loans if not loan.built), station_trains * TRAIN + 1)
    return unbuilt.priced((loan.route for loan in loans if loan.built), 1)


def _scenarios(position: BoardPosition, terrain: Terrain, for_points: bool) -> list[Terrain]:
    """The board under each set of prices that suggests ways worth having."""
    scenarios = [terrain]
    if for_points:
        scenarios.append(_by_turns(terrain, position))
    if loans := possible_loans(position):
        prices = [_STATION_TRAINS] if for_points else [0, 2, _STATION_TRAINS, 12]
        scenarios += [_with_loans(terrain, loans, price) for price in prices]
        if any(loan.built for loan in loans):
            scenarios.append(_with_loans(terrain, [loan for loan in loans if loan.built], 0))
    return scenarios


def find_ways(
    position: BoardPosition,
    groups: Sequence[Sequence[Ticket]],
    limit: Limit,
    for_points: bool,
    known: Iterable[Forest] = (),
) -> dict[Ticket, list[Way]]:
    """Ways for each unfinished ticket. Each group is a set of tickets that might be finished together."""
    terrain = Terrain.of(position)
    trains, searching = position.players[position.seat].trains, limit.part(_SEARCH_SHARE)
    found: dict[Ticket, list[Way]] = {t: [] for t in itertools.chain(*groups) if not terrain.joins(t)}
    scenarios = _scenarios(position, terrain, for_points) if found else []
    count = FEW_TICKETS if limit.effort <= MOVE_EFFORT else MANY_TICKETS
    tickets = list(found) if len(found) <= count else most_promising(terrain, found, trains, count)

    def add_paths(over: Terrain, wanted: Iterable[Ticket]) -> None:
        for ticket in wanted:
            found[ticket].append(frozenset(over.path(ticket)))

    for forest in known:
        add_paths(terrain.only(forest.routes).priced((loan.route for loan in forest.loans), 1), found)
    for scenario in scenarios:
        add_paths(scenario, tickets)
        for group in groups:
            if len(group) > 1 and searching.seconds_left > 0:
                tree = join_tickets(scenario, group, position.map.trains, _TREE_WORK)
                add_paths(scenario.only(tree.routes), tickets)
        if searching.seconds_left <= 0:
            break
    for ticket in tickets:
        found[ticket] += _listed_ways(terrain, ticket, searching)

    def fits(way: Way) -> bool:
        claims = (route for route in way if position.owners[route.index] == UNCLAIMED)
        return bool(way) and count_trains(claims) <= trains

    return {ticket: list(dict.fromkeys(filter(fits, ways))) for ticket, ways in found.items()}
