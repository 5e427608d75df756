"""The map as a NetworkX graph, and the shortest ways across it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from ttrai.board.map import Map, Route

if TYPE_CHECKING:
    Graph = nx.Graph[str]
    MultiGraph = nx.MultiGraph[str]
else:
    Graph, MultiGraph = nx.Graph, nx.MultiGraph

Cost = Callable[[Route], float]

_MAPS_REMEMBERED = 16


class Way(NamedTuple):
    """A way from one city to another."""

    cities: tuple[str, ...]
    routes: tuple[Route, ...]
    """Every leg, in order."""
    new_routes: tuple[Route, ...]
    """The legs that are still to be claimed."""

    @property
    def trains(self) -> int:
        return sum(route.length for route in self.new_routes)


@lru_cache(maxsize=_MAPS_REMEMBERED)
def map_graph(board: Map) -> MultiGraph:
    """Every track as an edge, keyed by its index and holding its `route` and `length`. It is frozen."""
    graph = MultiGraph()
    graph.add_nodes_from(city.name for city in board.cities)
    for route in board.routes:
        graph.add_edge(route.a, route.b, key=route.index, route=route, length=route.length)
    nx.freeze(graph)
    return graph


@lru_cache(maxsize=_MAPS_REMEMBERED)
def distances(board: Map) -> Mapping[str, Mapping[str, int]]:
    """The fewest trains between any two cities that can be joined, on the empty board."""
    return {
        city: {other: int(trains) for other, trains in reached.items()}
        for city, reached in nx.all_pairs_dijkstra_path_length(open_graph(board), weight="cost")
    }


def open_graph(
    board: Map, owned: Collection[Route] = (), closed: Collection[Route] = (), cost: Cost | None = None
) -> Graph:
    """One edge for each pair of cities that a player can use, holding `route`, `cost` and `owned`.

    Their own routes are free, and of two open tracks the cheaper stands for both. A route costs its
    length unless `cost` says otherwise.
    """
    owned, closed = frozenset(owned), frozenset(closed)
    graph = Graph()
    graph.add_nodes_from(city.name for city in board.cities)
    for route in board.routes:
        if route in owned:
            graph.add_edge(route.a, route.b, route=route, cost=0, owned=True)
        elif route not in closed:
            price = cost(route) if cost else route.length
            if not graph.has_edge(route.a, route.b) or price < graph[route.a][route.b]["cost"]:
                graph.add_edge(route.a, route.b, route=route, cost=price, owned=False)
    return graph


def shortest_way(graph: Graph, a: str, b: str) -> Way | None:
    """The cheapest way and, of those, the one with fewest legs. None if the cities cannot be joined."""
    leg_penalty = 1e-6
    try:
        cities = nx.dijkstra_path(graph, a, b, weight=lambda _a, _b, edge: edge["cost"] + leg_penalty)
    except nx.NetworkXNoPath:
        return None
    return _way(graph, cities)


def nearest_way(graph: Graph, starts: Iterable[str], ends: Iterable[str]) -> Way | None:
    """The way that takes fewest new trains from any of these cities to any of those."""
    ways = filter(None, (shortest_way(graph, a, b) for a, b in product(starts, ends)))
    return min(ways, key=lambda way: (way.trains, len(way.routes)), default=None)


def _way(graph: Graph, cities: Sequence[str]) -> Way:
    edges = [graph[a][b] for a, b in pairwise(cities)]
    return Way(
        tuple(cities),
        tuple(edge["route"] for edge in edges),
        tuple(edge["route"] for edge in edges if not edge["owned"]),
    )
