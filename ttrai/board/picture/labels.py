"""Where each city's name goes: beside the city, and clear of every track, city and other name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ttrai.board.picture.ink import Ink
from ttrai.board.picture.links import Floats, lengths
from ttrai.board.picture.sizes import CITY_CLEARANCE, LINE_HEIGHT, text_width

_DIRECTIONS = 32
_LEADER_SAMPLES = 5
_NEIGHBORS_AVOIDED = 8
_ADJACENT_GAPS = (1.0, 6.0, 12.0, 18.0, 26.0)
_FURTHER_GAPS = np.arange(30.0, 62.0, 4.0)
_LONGEST_NAME_SHOWN = 26
_NEIGHBORHOOD = 70.0
_PADDING = 1.0
_ROOM_BETWEEN_LABELS = (14.0, 4.0)
_ROOM_FROM_OTHER_CITIES = 50.0
# A spot is judged by its gap from the city, plus these.
_COST_OF_TWO_LINES = 3.0
_COST_OF_OVERLAP = 0.25
_COST_OF_OTHER_CITY = 0.6
_COST_OF_CROSSED_TRACK = 25.0


class Label(NamedTuple):
    x: float
    y: float
    """The middle of its box."""
    width: float
    height: float
    lines: tuple[str, ...]


def place_labels(names: Sequence[str], cities: Floats, ink: Ink, *, must_fit: bool) -> list[Label]:
    """With `must_fit`, a label moves away until it overlaps nothing. Without, it takes the best near spot."""
    placed: dict[int, Label] = {}
    crowding = ink.area_under(cities, _NEIGHBORHOOD)
    for city in np.argsort(-crowding, kind="stable").tolist():
        boxes = np.array([label[:4] for label in placed.values()]).reshape(-1, 4)
        gaps = np.array(_ADJACENT_GAPS)
        while not (label := _best_spot(names[city], city, cities, gaps, ink, boxes, must_fit)):
            gaps = _FURTHER_GAPS if gaps[-1] < _FURTHER_GAPS[0] else gaps[-1] * np.array([1.15, 1.3, 1.5])
        placed[city] = label
    return [placed[city] for city in range(len(names))]


def _wrappings(name: str) -> list[tuple[str, ...]]:
    """The name on one line and, if it has several words, on two lines as even as can be."""
    if len(name) > _LONGEST_NAME_SHOWN:
        name = name[: _LONGEST_NAME_SHOWN - 1].rstrip() + "…"
    splits = [(name[:at], name[at + 1 :]) for at, char in enumerate(name) if char == " "]
    return [(name,), *sorted(splits, key=lambda lines: max(map(text_width, lines)))[:1]]


def _best_spot(
    name: str, city: int, cities: Floats, gaps: Floats, ink: Ink, boxes: Floats, must_fit: bool
) -> Label | None:
    others = cities[np.argsort(lengths(cities - cities[city]))[1 : _NEIGHBORS_AVOIDED + 1]]
    spots = []
    for lines in _wrappings(name):
        half = np.array([max(map(text_width, lines)), LINE_HEIGHT * len(lines)]) / 2 + _PADDING
        centers, gap = _spots_around(cities[city], half, gaps)
        overlap = ink.area_under(centers, half)
        if must_fit:
            centers, gap, overlap = centers[overlap == 0], gap[overlap == 0], overlap[overlap == 0]
        if not len(centers):
            continue
        overlap += _area_shared(centers, half + _ROOM_BETWEEN_LABELS, boxes)
        cost = gap + _COST_OF_OVERLAP * overlap + _COST_OF_TWO_LINES * (len(lines) - 1)
        to_others = _distance_to_nearest(others, centers, half)
        cost += _COST_OF_OTHER_CITY * np.maximum(gap + _ROOM_FROM_OTHER_CITIES - to_others, 0)
        if must_fit:
            cost += _COST_OF_CROSSED_TRACK * _ink_on_leader(cities[city], centers, half, ink)
            cost[overlap > 0] = np.inf
        if np.isfinite(cost).any():
            x, y = centers[cost.argmin()].tolist()
            spots.append((cost.min(), Label(x, y, float(2 * half[0]), float(2 * half[1]), lines)))
    return min(spots)[1] if spots else None


def _spots_around(city: Floats, half: Floats, gaps: Floats) -> tuple[Floats, Floats]:
    """The middles of boxes that lie these gaps from the city, all round it, and each one's gap."""
    angles = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
    outward = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    # The box touches with a corner, and slides along its side as the direction passes an axis.
    to_middle = np.clip(outward * (1.8, 3.0), -1, 1) * half
    reach = (
        (CITY_CLEARANCE + gaps)[:, None, None] * outward / np.abs(outward).max(axis=1, keepdims=True) ** 0.5
    )
    return (city + to_middle + reach).reshape(-1, 2), np.repeat(gaps, _DIRECTIONS)


def _ink_on_leader(city: Floats, centers: Floats, half: Floats, ink: Ink) -> Floats:
    """The share of the line from the city's rim to each box that runs over a track."""
    to_box = np.clip(city, centers - half, centers + half) - city
    rim = to_box * (CITY_CLEARANCE + 3) / lengths(to_box)[:, None]
    points = city + np.linspace(rim, to_box, _LEADER_SAMPLES)
    inked = ink.area_under(points.reshape(-1, 2), 0).reshape(_LEADER_SAMPLES, -1) > 0
    return np.asarray(inked.mean(axis=0))


def _distance_to_nearest(points: Floats, centers: Floats, half: Floats) -> Floats:
    return np.asarray(lengths(np.maximum(np.abs(points - centers[:, None]) - half, 0)).min(axis=1))


def _area_shared(centers: Floats, half: Floats, boxes: Floats) -> Floats:
    """About how much of the other labels a box on each spot would cover."""
    middles, reach = boxes[:, :2], half + boxes[:, 2:] / 2
    near = ((middles + reach > centers.min(axis=0)) & (middles - reach < centers.max(axis=0))).all(axis=1)
    depths = np.clip(reach[near] - np.abs(centers[:, None] - middles[near]), 0, 2 * half)
    return np.asarray((depths[..., 0] * depths[..., 1]).sum(axis=1))
