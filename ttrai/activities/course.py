"""The two cities that an activity is set between, and the distances to the second."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

import networkx as nx

from ttrai.board.graph import map_graph, nearest_way, open_graph
from ttrai.board.map import Map, Route
from ttrai.chance import shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.schema import Faults

SHORT_TRIP = range(6, 11)
"""In trains. On the USA board that is two to four routes, which a child can keep in mind."""


@dataclass(frozen=True)
class Course:
    board: Map
    start: str
    goal: str

    def distances(self, taken: Collection[int] = ()) -> Mapping[str, int]:
        """The fewest trains to the goal from each city that can reach it without the tracks taken."""
        return _distances(self.board, self.goal, taken)

    @cached_property
    def fewest_trains(self) -> int:
        return self.distances()[self.start]

    def to_json(self) -> Json:
        return {"from_city": self.start, "to_city": self.goal}


def read_course(board: Map, a: str, b: str, fields: tuple[str, str] = ("", "")) -> Course:
    """The cities are named as typed, and a country stands for its nearest border end.

    `fields` says where each was given, for any fault in it.
    """
    faults = Faults()
    starts = faults.attempt(fields[0], board.cities_meant, a)
    goals = faults.attempt(fields[1], board.cities_meant, b)
    faults.check()
    assert starts and goals
    start, goal = starts[0], goals[0]
    if len(starts) + len(goals) > 2 and (way := nearest_way(open_graph(board), starts, goals)):
        start, goal = way.cities[0], way.cities[-1]
    if start == goal:
        raise InvalidInput(f"choose two different cities, not {start} twice")
    course = Course(board, start, goal)
    if start not in course.distances():
        raise InvalidInput(f"no routes join {start} and {goal} on the map {board.name}")
    return course


def pick_course(board: Map, seed: int) -> Course:
    """Two cities that are a `SHORT_TRIP` apart, or as near to that as the map allows."""
    abroad = {city.name for city in board.cities if city.border}
    served = shuffled([name for name, routes in board.routes_at.items() if routes], seed, "goal")
    goal = min(served, key=abroad.__contains__)
    distances = _distances(board, goal, ())

    def misfit(city: str) -> tuple[bool, bool, bool, int]:
        adjacent = any(far_end(track, city) == goal for track in board.routes_at[city])
        trains = distances[city]
        return (
            trains > board.trains,
            city in abroad,
            adjacent,
            min(abs(trains - wanted) for wanted in SHORT_TRIP),
        )

    return Course(board, min(shuffled(sorted(distances.keys() - {goal}), seed, "start"), key=misfit), goal)


def read_track(board: Map, index: int) -> Route:
    if not 0 <= index < len(board.routes):
        raise InvalidInput(f"there is no track {index}; they are numbered 0 to {len(board.routes) - 1}")
    return board.routes[index]


def far_end(track: Route, city: str) -> str:
    return track.b if city == track.a else track.a


def _distances(board: Map, goal: str, taken: Collection[int]) -> Mapping[str, int]:
    def length(_a: str, _b: str, tracks: Mapping[int, Json]) -> int | None:
        shortest = None
        for index, track in tracks.items():
            if index not in taken and (shortest is None or track["length"] < shortest):
                shortest = track["length"]
        return shortest

    return nx.single_source_dijkstra_path_length(map_graph(board), goal, weight=length)  # type: ignore
