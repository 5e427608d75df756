"""The shortest way between two cities, with compass headings and the regions on the way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ttrai.board.crossings import regions_crossed
from ttrai.board.graph import nearest_way, open_graph
from ttrai.board.map import City, Map, Route
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.schema import Faults

HEADINGS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


class Leg(NamedTuple):
    start: City
    end: City
    tracks: tuple[Route, ...]
    """The shortest track between them, and its twin if that is as short."""

    @property
    def bearing(self) -> int | None:
        """Degrees clockwise from north, on a course that holds one heading. None without coordinates."""
        start, end = self.start, self.end
        if start.latitude is None or start.longitude is None or end.latitude is None or end.longitude is None:
            return None
        east = math.radians((end.longitude - start.longitude + 180) % 360 - 180)
        north = _mercator(end.latitude) - _mercator(start.latitude)
        return round(math.degrees(math.atan2(east, north))) % 360 if east or north else None

    @property
    def heading(self) -> str | None:
        """The nearest of the eight `HEADINGS`."""
        bearing = self.bearing
        return None if bearing is None else HEADINGS[round(bearing * len(HEADINGS) / 360) % len(HEADINGS)]

    @property
    def regions(self) -> tuple[str, ...]:
        """All that it crosses where that is known, and otherwise those of its two cities."""
        return regions_crossed(self.start, self.end) or _once_each([self.start.region, self.end.region])

    def to_json(self) -> Json:
        route = self.tracks[0]
        return {
            "from_city": self.start.name,
            "to_city": self.end.name,
            "length": route.length,
            "colors": [str(track.color) for track in self.tracks],
            "tunnel": route.tunnel,
            "ferry_locomotives": route.ferry_locomotives,
            "heading": self.heading,
            "bearing": self.bearing,
            "regions": list(self.regions),
        }


@dataclass(frozen=True)
class Directions:
    cities: tuple[City, ...]
    legs: tuple[Leg, ...]

    @property
    def routes(self) -> tuple[Route, ...]:
        return tuple(leg.tracks[0] for leg in self.legs)

    @property
    def trains(self) -> int:
        return sum(route.length for route in self.routes)

    @property
    def points(self) -> int:
        """What claiming the routes scores."""
        return sum(route.points for route in self.routes)

    @property
    def regions(self) -> tuple[str, ...]:
        """Those on the way, in order and each once."""
        return _once_each([self.cities[0].region, *(region for leg in self.legs for region in leg.regions)])

    def to_json(self) -> Json:
        return {
            "cities": [city.name for city in self.cities],
            "trains": self.trains,
            "points": self.points,
            "regions": list(self.regions),
            "stops": [{"city": city.name, "region": city.region} for city in self.cities],
            "legs": [leg.to_json() for leg in self.legs],
        }


def find_route(board: Map, a: str, b: str) -> Directions:
    """The way that takes fewest trains and, of those, fewest turns. Each end is a city or a country."""
    faults = Faults()
    start, end = (faults.attempt("", board.cities_meant, name) for name in (a, b))
    faults.check()
    assert start and end
    way = nearest_way(open_graph(board), start, end)
    if way is None:
        raise InvalidInput(
            f"no routes join {' or '.join(start)} and {' or '.join(end)} on the map {board.name}"
        )
    return directions_along(board, way.cities)


def directions_along(board: Map, names: Sequence[str]) -> Directions:
    """The way through these cities, each of which must have a route to the next."""
    cities, legs = tuple(map(board.city, names)), []
    for start, end in pairwise(cities):
        tracks = board.routes_between(start.name, end.name)
        shortest = min(track.length for track in tracks)
        legs.append(Leg(start, end, tuple(track for track in tracks if track.length == shortest)))
    return Directions(cities, tuple(legs))


def _once_each(regions: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, regions)))


def _mercator(latitude: float) -> float:
    return math.asinh(math.tan(math.radians(latitude)))
