"""A map and its rules as the engine's `Board`."""

from dataclasses import asdict
from functools import lru_cache

import numpy as np

from ttrai.board.map import Map, Route
from ttrai.board.rules import Rules
from ttrai_bots.board.engine.keys import Keys
from ttrai_bots.board.engine.state import NONE, Board
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import BLOCK


def _is_copy(route: Route, twin: Route) -> bool:
    def terms(track: Route) -> tuple[int, ...]:
        return track.length, track.color, track.tunnel, track.ferry_locomotives

    return twin.index < route.index and terms(twin) == terms(route)


@lru_cache(maxsize=64)
def city_numbers(game_map: Map) -> dict[str, int]:
    return {city.name: number for number, city in enumerate(game_map.cities)}


def _empty_board_distances(game_map: Map) -> Array:
    # In NumPy, since importing NetworkX for this alone would slow every start.
    number = city_numbers(game_map)
    trains = np.where(np.eye(len(number)), 0, np.inf)
    for route in game_map.routes:
        a, b = number[route.a], number[route.b]
        trains[a, b] = trains[b, a] = min(trains[a, b], route.length)
    for via in number.values():
        trains = np.minimum(trains, trains[:, via, None] + trains[via])
    return trains


def _lay_routes(board: Board, game_map: Map) -> None:
    number = city_numbers(game_map)
    longest_first = sorted(game_map.routes, key=lambda route: -route.length)
    links: list[list[tuple[int, int]]] = [[] for _ in number]
    for place, route in enumerate(longest_first):
        a, b = number[route.a], number[route.b]
        twin = NONE if route.twin is None else route.twin
        is_copy = twin != NONE and _is_copy(route, game_map.routes[twin])
        printed = (a, b, route.length, route.color, route.points)
        special = (route.tunnel, route.ferry_locomotives)
        board.routes[route.index] = (*printed, twin, is_copy, *special)
        board.longest_first[place] = route.index
        board.route_points[route.length] = route.points
        links[a].append((route.index, b))
        links[b].append((route.index, a))
    board.first_link[1 : len(links) + 1] = np.cumsum([len(own) for own in links])
    board.links[: 2 * len(game_map.routes)] = [link for own in links for link in own]


def _write_keys(board: Board, game_map: Map) -> None:
    keys = Keys(game_map)
    board.key = keys.board
    for route in game_map.routes:
        board.route_keys[route.index] = keys.of("route", (route.a, route.b))
    for ticket in game_map.tickets:
        board.ticket_keys[ticket.index] = keys.of("ticket", (ticket.a, ticket.b))


@lru_cache(maxsize=64)
def compile_board(game_map: Map, rules: Rules) -> Array:
    """The `Board`, in an array of one."""
    boards = Board.many(1)
    board = boards.view(np.recarray)[0]
    number = city_numbers(game_map)
    board.city_count = len(number)
    board.stride = -(-len(number) // BLOCK) * BLOCK
    board.route_count = len(game_map.routes)
    board.ticket_count = len(game_map.tickets)
    _lay_routes(board, game_map)
    _write_keys(board, game_map)
    trains = _empty_board_distances(game_map)
    for ticket in game_map.tickets:
        a, b = number[ticket.a], number[ticket.b]
        board.tickets[ticket.index] = (a, b, ticket.points, ticket.long, trains[a, b])
    for deal in ("opening_deal", "later_deal"):
        for name, value in asdict(getattr(game_map, deal)).items():
            board[deal][name] = value
    for name in ("trains", "longest_path_bonus", "globetrotter_bonus", "stations", "unbuilt_station_points"):
        board[name] = getattr(game_map, name)
    for name, value in asdict(rules).items():
        board[name] = value
    return boards
