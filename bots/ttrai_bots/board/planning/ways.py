"""The ways of finishing each ticket that CP-SAT chooses among.

Letting it route each ticket freely is far too slow. It gets a few unlike paths from NetworkX instead,
and each ticket's path through the cheapest trees, which share routes as no single path does.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import networkx as nx

from ttrai.board.graph import Graph, open_graph
from ttrai.board.map import Map, Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai_bots.board.planning.forest import (
    FEW_TICKETS,
    MANY_TICKETS,
    Forest,
    Loan,
    cheapest_tree,
    most_promising,
    possible_loans,
)
from ttrai_bots.board.planning.steiner import CLOSED, FREE
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, count_trains, each_end
from ttrai_bots.solver import MOVE_EFFORT, Limit

_PATHS_LISTED = 6
_PATHS_KEPT = 2
_USED_AGAIN = 0.3
"""A route costs this share more for each earlier path along it, so that the next goes another way."""


class Way(NamedTuple):
    routes: frozenset[Route]
    """Those that the ticket still needs. A rival's route among them must be lent by a station."""
    points: int
    """What the ticket then scores."""


@lru_cache(maxsize=16)
def _empty_board(board: Map) -> Graph:
    """A claim costs as much as two trains, and a route's points make up for part of its length."""
    return open_graph(board, cost=lambda route: max(2 + 1.5 * route.length - route.points / 2, 1))


@lru_cache(maxsize=4096)
def _unlike_paths(board: Map, start: str, end: str) -> list[list[tuple[Route, ...]]]:
    """Paths on the empty board, each as the tracks of its legs. They are kept from game to game."""
    graph, uses, paths = _empty_board(board), Counter[Route](), []

    def cost(_a: str, _b: str, edge: dict[str, float | Route]) -> float:
        return edge["cost"] * (1 + _USED_AGAIN * uses.get(edge["route"], 0))  # type: ignore

    for _ in range(_PATHS_LISTED):
        try:
            legs = list(itertools.pairwise(nx.bidirectional_dijkstra(graph, start, end, cost)[1]))
        except nx.NetworkXNoPath:
            break
        uses.update(graph.edges[leg]["route"] for leg in legs)
        paths.append([board.routes_between(*leg) for leg in legs])
    return paths


def _listed_ways(terrain: Terrain, ticket: Ticket, count: int) -> list[frozenset[Route]]:
    """So many of NetworkX's paths: those that are still open and now cost least."""
    costs, ways = terrain.costs.tolist(), {}
    for legs in _unlike_paths(terrain.map, ticket.a, ticket.b):
        tracks = [min(leg, key=lambda route: costs[route.index]) for leg in legs]
        way = frozenset(route for route in tracks if costs[route.index] != FREE)
        ways[way] = sum(costs[route.index] for route in way)
    return [way for way in sorted(ways, key=ways.__getitem__)[:count] if ways[way] < CLOSED]


def with_loans(position: BoardPosition, terrain: Terrain, station_costs: Iterable[float]) -> list[Terrain]:
    """The terrain with rivals' routes on loan: at each of these costs for a new station, and with none."""
    loans: list[Loan] = possible_loans(position)
    built, new = ([loan.route for loan in loans if loan.built is which] for which in (True, False))
    lending = [terrain.priced(new, int(cost * TRAIN) + 1).priced(built, 1) for cost in station_costs if new]
    return lending + ([terrain.priced(built, 1)] if built else [])


def find_ways(
    position: BoardPosition,
    groups: Sequence[Sequence[Ticket]],
    scenarios: Sequence[Terrain],
    limit: Limit,
    known: Iterable[Forest] = (),
) -> dict[Ticket, list[Way]]:
    """Ways by which each ticket would score more than it does. Fewer are found once the limit has passed.

    Each group is a set of tickets that might be finished together. Each scenario is the board under costs
    that suggest ways worth having, and the first ranks NetworkX's paths.
    """
    terrain, trains = Terrain.on_board(position), position.players[position.seat].trains
    scored = {ticket: terrain.points_for(ticket) for ticket in itertools.chain(*groups)}
    found: dict[Ticket, list[Way]] = {t: [] for t, points in scored.items() if points < t.ends[0].points}
    thorough = limit.effort > MOVE_EFFORT
    count = MANY_TICKETS if thorough else FEW_TICKETS
    tickets = list(found) if len(found) <= count else most_promising(terrain, found, trains, count)

    def add_paths(over: Terrain, wanted: Iterable[Ticket]) -> None:
        for ticket in wanted:
            better = (one for one in each_end(ticket) if one.ends[0].points > scored[ticket])
            found[ticket] += (Way(frozenset(over.path(one)), one.ends[0].points) for one in better)

    for forest in known:
        add_paths(terrain.only(forest.routes).priced((loan.route for loan in forest.loans), 1), found)
    for place, scenario in enumerate(scenarios if tickets else ()):
        if place and limit.seconds_left <= 0:
            break
        add_paths(scenario, tickets)
        for group in groups:
            unfinished = [ticket for ticket in group if ticket in tickets and not scored[ticket]]
            if len(unfinished) > 1 and limit.seconds_left > 0:
                add_paths(scenario.only(cheapest_tree(scenario, unfinished).routes), unfinished)
    for ticket in tickets:
        if not ticket.is_country and limit.seconds_left > 0:
            listed = _listed_ways(scenarios[0], ticket, _PATHS_LISTED if thorough else _PATHS_KEPT)
            found[ticket] += (Way(routes, ticket.points) for routes in listed)

    def fits(way: Way) -> bool:
        claims = (route for route in way.routes if position.owners[route.index] == UNCLAIMED)
        return bool(way.routes) and count_trains(claims) <= trains

    return {ticket: list(filter(fits, dict.fromkeys(ways))) for ticket, ways in found.items()}
