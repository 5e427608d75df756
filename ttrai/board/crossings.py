"""The states and provinces between two neighbouring cities. `crossings.json` names its sources."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ttrai.board.map import City
from ttrai.board.maps import builtin_map

_Place = tuple[str, float | None, float | None]


def regions_crossed(start: City, end: City) -> tuple[str, ...] | None:
    """Those that the straight line crosses, each once and as first entered. None if that is not known."""
    crossed = _crossings().get((_place(start), _place(end)))
    return crossed and tuple(dict.fromkeys(crossed))


@cache
def known_regions() -> tuple[str, ...]:
    return tuple(sorted({region for crossed in _crossings().values() for region in crossed}))


def _place(city: City) -> _Place:
    """With its coordinates, so that the data serves maps based on the USA, and no other map's Portland."""
    return city.name, city.latitude, city.longitude


@cache
def _crossings() -> Mapping[tuple[_Place, _Place], tuple[str, ...]]:
    usa, crossings = builtin_map("usa"), {}
    for a, b, crossed in json.loads((files("ttrai.board") / "crossings.json").read_bytes())["legs"]:
        start, end = _place(usa.city(a)), _place(usa.city(b))
        crossings[start, end], crossings[end, start] = tuple(crossed), tuple(reversed(crossed))
    return crossings
