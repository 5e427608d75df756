"""The cities and links of a generated map: scattered points, joined by lines that never cross.

Everything is in whole numbers, so that a seed gives the same network on every machine.
"""

import random
from collections.abc import Sequence
from math import isqrt
from typing import TypeVar

T = TypeVar("T")
Point = tuple[int, int]
Link = tuple[int, int]

SPACING = 1000
"""Each city has a square of about this side to itself."""

_SPOTS_TRIED = 12
_NEIGHBORS_TRIED = 10
_MAX_LINKS_AT_CITY = 7
_CLEARANCE = SPACING // 4
_MAX_COSINE_PERCENT = 88


class Dice:
    """Only `Random.random` is promised to stay the same from one version of Python to the next."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def distance(p: Point, q: Point) -> int:
    return isqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)


def scatter_cities(count: int, dice: Dice) -> list[Point]:
    """Points that keep apart, but lie closer together around one busy region, as on printed boards."""
    width = isqrt(count * SPACING**2 * dice.between(100, 190) // 100)
    height = count * SPACING**2 // width

    def anywhere() -> Point:
        return dice.between(0, width), dice.between(0, height)

    busiest, calm = anywhere(), width * dice.between(50, 200) // 100
    points = [anywhere()]

    def room(spot: Point) -> int:
        nearest = min((spot[0] - x) ** 2 + (spot[1] - y) ** 2 for x, y in points)
        return isqrt(nearest) * calm // (calm + distance(spot, busiest))

    while len(points) < count:
        points.append(max((anywhere() for _ in range(_SPOTS_TRIED)), key=room))
    return points


def link_cities(points: Sequence[Point], wanted: int, dice: Dice) -> list[Link]:
    """A spanning tree, and then short links for as long as they fit, up to the number wanted."""
    links = _spanning_tree(points)
    neighbors: list[list[int]] = [[] for _ in points]
    for a, b in links:
        neighbors[a].append(b)
        neighbors[b].append(a)
    nearby = [
        sorted(range(len(points)), key=lambda other: distance(point, points[other]))[1 : _NEIGHBORS_TRIED + 1]
        for point in points
    ]
    candidates = sorted({(min(a, b), max(a, b)) for a, near in enumerate(nearby) for b in near} - set(links))
    candidates.sort(key=lambda link: distance(points[link[0]], points[link[1]]) * dice.between(100, 150))
    # Dead ends make dull boards, so they get the first choice of links.
    for only_dead_ends in (True, False):
        for a, b in candidates:
            is_wanted = len(links) < wanted and (
                not only_dead_ends or 1 in (len(neighbors[a]), len(neighbors[b]))
            )
            if is_wanted and _fits((a, b), points, links, neighbors):
                links.append((a, b))
                neighbors[a].append(b)
                neighbors[b].append(a)
    return sorted(links)


def _spanning_tree(points: Sequence[Point]) -> list[Link]:
    """Prim's algorithm. The shortest tree through points in a plane has no crossings."""
    nearest = {city: (distance(points[city], points[0]), 0) for city in range(1, len(points))}
    links = []
    while nearest:
        city = min(nearest, key=nearest.__getitem__)
        _, joined_to = nearest.pop(city)
        links.append((min(city, joined_to), max(city, joined_to)))
        for other in nearest:
            nearest[other] = min(nearest[other], (distance(points[other], points[city]), city))
    return links


def _fits(link: Link, points: Sequence[Point], links: Sequence[Link], neighbors: Sequence[list[int]]) -> bool:
    for city, far in (link, link[::-1]):
        if len(neighbors[city]) >= _MAX_LINKS_AT_CITY or any(
            _is_sharp(points[city], points[far], points[other]) for other in neighbors[city]
        ):
            return False
    p, q = points[link[0]], points[link[1]]
    return not any(_cross(p, q, points[a], points[b]) for a, b in links) and not any(
        _dot(point, p, q) < 0 and abs(_turn(p, q, point)) < _CLEARANCE * distance(p, q) for point in points
    )


def _dot(corner: Point, p: Point, q: Point) -> int:
    return (p[0] - corner[0]) * (q[0] - corner[0]) + (p[1] - corner[1]) * (q[1] - corner[1])


def _turn(corner: Point, p: Point, q: Point) -> int:
    return (p[0] - corner[0]) * (q[1] - corner[1]) - (p[1] - corner[1]) * (q[0] - corner[0])


def _is_sharp(corner: Point, p: Point, q: Point) -> bool:
    return 100 * _dot(corner, p, q) > _MAX_COSINE_PERCENT * distance(corner, p) * distance(corner, q)


def _cross(p: Point, q: Point, r: Point, s: Point) -> bool:
    return _turn(p, q, r) * _turn(p, q, s) < 0 and _turn(r, s, p) * _turn(r, s, q) < 0
