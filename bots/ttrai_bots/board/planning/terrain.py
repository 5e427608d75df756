"""The board as one player finds it: what each route would cost them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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


Terminal = tuple[int, ...]
"""The nodes or cities at one end of a ticket. Reaching any of them will do."""


class MapArrays(NamedTuple):
    """Each by route."""

    ends: Array
    costs: Array
    twins: Array
    """A route with no twin is its own."""
    colors: Array
    lengths: Array
    points: Array
    tunnels: Array
    ferry_locomotives: Array
    most_locomotives: Array
    second_alike: Array
    """The later of two tracks that are alike, which a move names only once the first has gone."""


@lru_cache(maxsize=32)
def map_arrays(board: Map) -> MapArrays:
    routes = board.routes
    ends = np.array([[board.city_index[route.a], board.city_index[route.b]] for route in routes], np.int32)
    twins = np.array([route.index if route.twin is None else route.twin for route in routes])
    colors, lengths, points, tunnels, ferries, most_locomotives = np.array(
        [(r.color, r.length, r.points, r.tunnel, r.ferry_locomotives, r.most_locomotives) for r in routes]
    ).T.copy()
    # Of two ways with as many trains, prefer fewer claims, then fewer tunnels and ferries.
    costs = (TRAIN * lengths + _CLAIM_TIE + 2 * (tunnels + ferries > 0)).astype(np.int32)
    second_alike = (twins < np.arange(len(routes))) & (colors == colors[twins])
    return MapArrays(
        ends, costs, twins, colors, lengths, points, tunnels, ferries, most_locomotives, second_alike
    )


def terminal_rows(terminals: Sequence[Terminal]) -> Array:
    """As the kernels take them."""
    width = max(map(len, terminals))
    return np.array([(nodes * width)[:width] for nodes in terminals], np.int32)


def ticket_cities(board: Map, ticket: Ticket) -> tuple[Terminal, Terminal]:
    """The cities that it may start from, and those of all its ends."""
    index = board.city_index
    if not ticket.is_country:
        return (index[ticket.a],), (index[ticket.b],)
    ends = (city for end in ticket.ends for city in end.cities)
    return tuple(index[city] for city in ticket.starts), tuple(index[city] for city in ends)


@lru_cache(maxsize=32)
def ticket_terminals(board: Map) -> Array:
    """`[ticket, start or end]` is a row of cities."""
    rows = terminal_rows([cities for ticket in board.tickets for cities in ticket_cities(board, ticket)])
    return rows.reshape(len(board.tickets), 2, -1)


def each_end(ticket: Ticket) -> list[Ticket]:
    """The ticket as if it had only one of its ends, for each of them, the most valuable first."""
    return [replace(ticket, ends=(end,)) for end in ticket.ends] if ticket.is_country else [ticket]


def count_trains(routes: Iterable[Route]) -> int:
    return sum(route.length for route in routes)


def count_points(tickets: Iterable[Ticket]) -> int:
    """A country ticket counts for its least valuable end, which is also what failing it costs."""
    return sum(ticket.points for ticket in tickets)


class _Nodes:
    """The cities as the free routes join them. Terrains that differ only in their other costs share it."""

    def __init__(self, board: Map, free: bytes) -> None:
        route_ends, self._board = map_arrays(board).ends, board
        self.of_city = np.empty(len(board.cities), np.int32)
        costs = np.where(np.frombuffer(free, np.bool_), np.int32(FREE), np.int32(CLOSED))
        self.count = merge_cities(route_ends, costs, self.of_city)
        self.links = self.of_city[route_ends]
        self._node = self.of_city.item
        self._known: dict[Ticket, tuple[Terminal, Terminal]] = {}

    def ends(self, ticket: Ticket) -> tuple[Terminal, Terminal]:
        if (known := self._known.get(ticket)) is None:
            starts, ends = ticket_cities(self._board, ticket)
            known = tuple(sorted(set(map(self._node, starts)))), tuple(sorted(set(map(self._node, ends))))
            self._known[ticket] = known
        return known


_nodes_for = lru_cache(maxsize=64)(_Nodes)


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
        arrays, costs = map_arrays(position.map), terrain.costs
        held = np.array([*position.hand, max(position.hand[: Color.LOCOMOTIVE])])[arrays.colors]
        return cls(position.map, costs + ((held < held[arrays.twins]) & (costs > FREE) & (costs < CLOSED)))

    @staticmethod
    def on_board(position: BoardPosition, seat: int | None = None) -> "Terrain":
        """The same whatever the hand, so that what is worked out from it lasts until the next claim."""
        seat = position.seat if seat is None else seat
        return _terrain_for(position.map, position.owners, seat, position.doubles_open)

    def repriced(self, costs: Array) -> "Terrain":
        """The same, with these costs for the open routes."""
        return Terrain(self.map, np.where(self.open, costs, self.costs).astype(np.int32))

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

    @cached_property
    def open(self) -> Array:
        """For each route, whether it can be claimed."""
        return np.asarray((self.costs > FREE) & (self.costs < CLOSED))

    def open_routes(self) -> list[Route]:
        return self._routes(self.open)

    def ends(self, ticket: Ticket) -> tuple[Terminal, Terminal]:
        """The nodes that it may start from, and those where it may end."""
        return self._nodes.ends(ticket)

    def joins(self, ticket: Ticket) -> bool:
        starts, ends = self.ends(ticket)
        return not set(starts).isdisjoint(ends)

    def best_end(self, ticket: Ticket) -> Ticket:
        """The ticket with only the most valuable end that the free routes reach, if they reach any."""
        return next(filter(self.joins, each_end(ticket)), ticket) if ticket.is_country else ticket

    def points_for(self, ticket: Ticket) -> int:
        """What the free routes score for the ticket, or 0 if they do not finish it."""
        return self.best_end(ticket).ends[0].points if self.joins(ticket) else 0

    def _closest_ends(self, ticket: Ticket) -> tuple[int, int]:
        starts, ends = self.ends(ticket)
        if len(starts) == len(ends) == 1:
            return starts[0], ends[0]
        start, end = divmod(int(self.distances[np.array(starts)[:, None], ends].argmin()), len(ends))
        return starts[start], ends[end]

    def trains_for(self, ticket: Ticket) -> int | None:
        """The fewest new trains that finish the ticket alone, or None if it is cut off."""
        cost = int(self.distances[self._closest_ends(ticket)])
        return cost // TRAIN if cost < CLOSED else None

    def path(self, ticket: Ticket) -> list[Route]:
        """The routes still to claim on the ticket's cheapest way. Empty if it has none."""
        one, other = self._closest_ends(ticket)
        if not FREE < self.distances[one, other] < CLOSED:
            return []
        return self.trace(self.distances[[one, one]], 1, other)

    @cached_property
    def ticket_costs(self) -> Array:
        """For each ticket of the map, the cost of its cheapest way."""
        ends = self._nodes.of_city[ticket_terminals(self.map)]
        return np.asarray(self.distances[ends[:, 0, :, None], ends[:, 1, None, :]].min(axis=(1, 2)))

    def trace(self, trees: Array, group: int, node: int) -> list[Route]:
        """The routes behind one entry of a table that `fill_trees` made for this terrain."""
        branches = np.full((group.bit_count(), 2), (group, node), np.int32)
        used = np.zeros(len(self.costs), np.int32)
        trace_tree(self._nodes.links, self.costs, trees, branches, used)
        return self._routes(used)

    @cached_property
    def distances(self) -> Array:
        """The cheapest cost between any two nodes."""
        count = self._nodes.count
        distances = np.full((count, count), CLOSED, np.int32)
        fill_distances(self._nodes.links, self.costs, distances)
        return distances

    @cached_property
    def _nodes(self) -> _Nodes:
        return _nodes_for(self.map, (self.costs == FREE).tobytes())

    def _routes(self, chosen: Array) -> list[Route]:
        return [self.map.routes[index] for index in chosen.nonzero()[0].tolist()]


@lru_cache(maxsize=64)
def _terrain_for(board: Map, claims: bytes, seat: int, doubles_open: bool) -> Terrain:
    arrays, owners = map_arrays(board), np.frombuffer(claims, np.uint8)
    twin_owners = owners[arrays.twins]
    twin_allows = np.where(
        twin_owners == UNCLAIMED, ~arrays.second_alike, doubles_open & (twin_owners != seat)
    )
    costs = arrays.costs.copy()
    costs[(owners != UNCLAIMED) | ~twin_allows] = CLOSED
    costs[owners == seat] = FREE
    return Terrain(board, costs)
