"""The board as one player finds it: what each route would cost them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Map, Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.planning.steiner import CLOSED, FREE, fill_distances, merge_cities, trace_tree
from ttrai_bots.compiled.struct import Array

TRAIN = 1024
"""The cost of one train. The few units that a route adds to break ties never add up to this."""
_CLAIM_TIE = 4


class _MapArrays(NamedTuple):
    ends: Array
    costs: Array
    twins: Array
    """A route with no twin is its own."""
    colors: Array
    second_alike: Array
    """The later of two tracks that are alike, which a move names only once the first has gone."""


@lru_cache(maxsize=32)
def _arrays(board: Map) -> _MapArrays:
    routes = board.routes
    ends = np.array([[board.city_index[route.a], board.city_index[route.b]] for route in routes], np.int32)
    twins = np.array([route.index if route.twin is None else route.twin for route in routes])
    colors = np.array([route.color for route in routes])
    # Of two ways with as many trains, prefer fewer claims, then fewer tunnels and ferries.
    costs = [TRAIN * r.length + _CLAIM_TIE + 2 * (r.tunnel or r.ferry_locomotives > 0) for r in routes]
    second_alike = (twins < np.arange(len(routes))) & (colors == colors[twins])
    return _MapArrays(ends, np.array(costs, np.int32), twins, colors, second_alike)


def count_trains(routes: Iterable[Route]) -> int:
    return sum(route.length for route in routes)


def count_points(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.points for ticket in tickets)


@dataclass(frozen=True, eq=False)
class Terrain:
    """A cost for each route of a map: FREE if it can be used as it is, and CLOSED if never."""

    map: Map
    costs: Array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> tuple[Map, bytes]:
        return self.map, self.costs.tobytes()

    @classmethod
    def of(cls, position: BoardPosition, seat: int | None = None) -> "Terrain":
        """Costs in trains for a seat, by default the position's own. Stations are left out.

        Of a double, the track whose cards the position's own hand holds is a little cheaper.
        """
        seat = position.seat if seat is None else seat
        terrain = cls.on_board(position, seat)
        if seat != position.seat:
            return terrain
        arrays, costs = _arrays(position.map), terrain.costs
        held = np.array([*position.hand, max(position.hand[: Color.LOCOMOTIVE])])[arrays.colors]
        return cls(position.map, costs + ((held < held[arrays.twins]) & (costs > FREE) & (costs < CLOSED)))

    @staticmethod
    def on_board(position: BoardPosition, seat: int | None = None) -> "Terrain":
        """The same whatever the hand, so that what is worked out from it lasts until the next claim."""
        shared = position.rules.doubles_open(len(position.players))
        return _terrain_for(position.map, position.owners, position.seat if seat is None else seat, shared)

    def priced(self, routes: Iterable[Route], cost: int) -> "Terrain":
        """The same, but for the cost of these routes."""
        indices = [route.index for route in routes]
        if not indices:
            return self
        costs = self.costs.copy()
        costs[indices] = cost
        return Terrain(self.map, costs)

    def only(self, routes: Iterable[Route]) -> "Terrain":
        """The same, with nothing left to claim but these routes."""
        indices = [route.index for route in routes]
        costs = np.where(self.costs == FREE, np.int32(FREE), np.int32(CLOSED))
        costs[indices] = self.costs[indices]
        return Terrain(self.map, costs)

    def is_open(self, route: Route) -> bool:
        return bool(FREE < self.costs[route.index] < CLOSED)

    def open_routes(self) -> list[Route]:
        return self._routes((self.costs > FREE) & (self.costs < CLOSED))

    def ends(self, ticket: Ticket) -> tuple[int, int]:
        """The nodes that hold the ticket's cities."""
        index = self.map.city_index
        return int(self._nodes[index[ticket.a]]), int(self._nodes[index[ticket.b]])

    def joins(self, ticket: Ticket) -> bool:
        one, other = self.ends(ticket)
        return one == other

    def trains_for(self, ticket: Ticket) -> int | None:
        """The fewest new trains that finish the ticket alone, or None if it is cut off."""
        cost = int(self.distances[self.ends(ticket)])
        return cost // TRAIN if cost < CLOSED else None

    def path(self, ticket: Ticket) -> list[Route]:
        """The routes still to claim on the ticket's cheapest way. Empty if it has none."""
        one, other = self.ends(ticket)
        if not FREE < self.distances[one, other] < CLOSED:
            return []
        return self.trace(self.distances[[one, one]], 1, other)

    def trace(self, trees: Array, group: int, node: int) -> list[Route]:
        """The routes behind one entry of a table that `fill_trees` made for this terrain."""
        branches = np.full((group.bit_count(), 2), (group, node), np.int32)
        used = np.zeros(len(self.costs), np.int32)
        trace_tree(self._links, self.costs, trees, branches, used)
        return self._routes(used)

    @cached_property
    def distances(self) -> Array:
        """The cheapest cost between any two nodes."""
        count = int(self._nodes.max()) + 1
        distances = np.full((count, count), CLOSED, np.int32)
        fill_distances(self._links, self.costs, distances)
        return distances

    @cached_property
    def _nodes(self) -> Array:
        nodes = np.empty(len(self.map.cities), np.int32)
        merge_cities(_arrays(self.map).ends, self.costs, nodes)
        return nodes

    @cached_property
    def _links(self) -> Array:
        return np.asarray(self._nodes[_arrays(self.map).ends])

    def _routes(self, chosen: Array) -> list[Route]:
        return [self.map.routes[index] for index in chosen.nonzero()[0].tolist()]


@lru_cache(maxsize=64)
def _terrain_for(board: Map, claims: bytes, seat: int, doubles_open: bool) -> Terrain:
    arrays, owners = _arrays(board), np.frombuffer(claims, np.uint8)
    twin_owners = owners[arrays.twins]
    twin_allows = np.where(
        twin_owners == UNCLAIMED, ~arrays.second_alike, doubles_open & (twin_owners != seat)
    )
    costs = arrays.costs.copy()
    costs[(owners != UNCLAIMED) | ~twin_allows] = CLOSED
    costs[owners == seat] = FREE
    return Terrain(board, costs)
