"""A map and its rules as the engine's `Board`."""

import random
from dataclasses import asdict
from functools import lru_cache

import numpy as np

from ttrai.board.map import (
    MAX_STATIONS,
    MAX_TICKETS,
    MAX_TRAINS,
    MIN_PLAYERS,
    End,
    Map,
    Route,
    Ticket,
    TieBreak,
)
from ttrai.board.rules import Rules
from ttrai_bots.board.engine.keys import Keys
from ttrai_bots.board.engine.state import MANY_TICKETS, NONE, SAMPLE_SIZE, Board
from ttrai_bots.compiled.struct import Array
from ttrai_bots.compiled.vector import BLOCK

_TIE_BREAK_STEPS = {
    TieBreak.TICKETS: MAX_TICKETS,
    TieBreak.STATIONS: MAX_STATIONS,
    TieBreak.PATH_BONUS: 1,
    TieBreak.LONGEST_PATH: MAX_TRAINS,
}
"""The most by which two players can differ in each."""


def _is_copy(route: Route, twin: Route) -> bool:
    def terms(track: Route) -> tuple[int, ...]:
        return track.length, track.color, track.tunnel, track.ferry_locomotives, track.stand_in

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
        paying = (route.locomotives_wild, route.most_locomotives, route.stand_in)
        board.routes[route.index] = (*printed, twin, is_copy, *special, *paying)
        board.longest_first[place] = route.index
        board.route_points[route.length] = route.points
        links[a].append((route.index, b))
        links[b].append((route.index, a))
    board.first_link[1 : len(links) + 1] = np.cumsum([len(own) for own in links])
    board.links[: 2 * len(game_map.routes)] = [link for own in links for link in own]
    spaces = sum(route.length for route in game_map.routes)
    board.colors_only_share = sum(route.length - route.most_locomotives for route in game_map.routes) / spaces
    board.stand_in_share = sum(route.length for route in game_map.routes if route.stand_in) / spaces


def _lay_places(board: Board, game_map: Map) -> dict[tuple[str, ...], int]:
    """Returns the number of each place, by its cities."""
    number = city_numbers(game_map)
    places = list(dict.fromkeys([*((city,) for city in number), *game_map.countries.values()]))
    members = [number[city] for place in places for city in place]
    board.city_count, board.place_count = len(number), len(places)
    board.stride = -(-len(places) // BLOCK) * BLOCK
    board.first_member[1 : len(places) + 1] = np.cumsum([len(place) for place in places])
    board.members[: len(members)] = members
    return {place: index for index, place in enumerate(places)}


def _lay_tickets(board: Board, game_map: Map, places: dict[tuple[str, ...], int]) -> None:
    number, trains = city_numbers(game_map), _empty_board_distances(game_map)

    def printed(ticket: Ticket, end: End) -> tuple[int, ...]:
        distance = min(trains[number[a], number[b]] for a in ticket.starts for b in end.cities)
        return places[ticket.starts], places[end.cities], end.points, ticket.long, int(distance)

    count = next_row = board.ticket_count = len(game_map.tickets)
    for ticket in game_map.tickets:
        ends = ticket.ends[::-1] if len(ticket.ends) > 1 else ()
        board.tickets[ticket.index] = (*printed(ticket, ticket.ends[-1]), next_row, len(ends), ticket.face)
        for end in ends:
            board.tickets[next_row] = (*printed(ticket, end), 0, 0, ticket.face)
            next_row += 1
    board.has_choice_of_ends = next_row > count
    sample = random.Random(count).sample(range(count), SAMPLE_SIZE) if count > MANY_TICKETS else range(count)
    board.sample_size, board.sample[: len(sample)] = len(sample), sample


def _weigh_tie_breaks(board: Board, game_map: Map) -> None:
    weight = 1
    for tie_break in reversed(game_map.tie_breaks):
        setattr(board.rank_weights, tie_break, weight)
        weight *= _TIE_BREAK_STEPS[tie_break] + 1
    board.rank_weights.total = weight


def _write_keys(board: Board, game_map: Map) -> None:
    keys = Keys(game_map)
    board.key = keys.board
    for route in game_map.routes:
        board.route_keys[route.index] = keys.of("route", (route.a, route.b))
    for ticket in game_map.tickets:
        board.ticket_keys[ticket.index] = keys.of("ticket", ticket.cities)


@lru_cache(maxsize=64)
def compile_board(game_map: Map, rules: Rules) -> Array:
    """The `Board`, in an array of one."""
    boards = Board.many(1)
    board = boards.view(np.recarray)[0]
    board.route_count = len(game_map.routes)
    _lay_routes(board, game_map)
    _lay_tickets(board, game_map, _lay_places(board, game_map))
    _write_keys(board, game_map)
    _weigh_tie_breaks(board, game_map)
    for deal in ("opening_deal", "later_deal"):
        for name, value in asdict(getattr(game_map, deal)).items():
            board[deal][name] = value
    for name in ("trains", "longest_path_bonus", "globetrotter_bonus", "stations", "unbuilt_station_points"):
        board[name] = getattr(game_map, name)
    rules = game_map.rules_in_force(rules)
    board.face_up_locomotive_ends_turn = rules.face_up_locomotive_ends_turn
    board.three_locomotive_reset = rules.three_locomotive_reset
    board.players_for_doubles = (
        game_map.players_for_doubles if rules.doubles_need_four_players else MIN_PLAYERS
    )
    board.deck.cards[:], board.deck.size = game_map.deck, sum(game_map.deck)
    board.endless = game_map.endless_deck
    return boards
