"""Where each city's name goes: beside the city, and clear of every track, city and other name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttrai.board.picture.links import Floats, lengths
from ttrai.board.picture.sizes import CITY_CLEARANCE, LINE_HEIGHT, text_width

_DIRECTIONS = 32
_ADJACENT_GAPS = (1.0, 5.0, 10.0, 15.0)
_FURTHER_GAPS = np.arange(19.0, 60.0, 4.0)
_LONGEST_NAME_SHOWN = 26
_PADDING = 1.0
_ROOM_BETWEEN_LABELS = (14.0, 4.0)
_ROOM_FROM_OTHER_CITIES = 50.0
# A spot is judged by its gap from the city, plus these.
_COST_OF_TWO_LINES = 3.0
_COST_OF_OVERLAP = 1.5
_COST_OF_OTHER_CITY = 0.6
_COST_OF_CROSSED_TRACK = 25.0


class Label(NamedTuple):
    x: float
    y: float
    """The middle of its box."""
    width: float
    height: float
    lines: tuple[str, ...]


class Discs(NamedTuple):
    """Ink that a label must keep off."""

    centers: Floats
    radii: Floats


def place_labels(names: Sequence[str], cities: Floats, ink: Discs, *, must_fit: bool) -> list[Label]:
    """With `must_fit`, a label moves away until it overlaps nothing. Without, it takes the best near spot."""
    placed: dict[int, Label] = {}
    crowding = (lengths(cities[:, None] - ink.centers[None]) < 80).sum(axis=1)
    for city in np.argsort(-crowding, kind="stable").tolist():
        boxes = np.array([label[:4] for label in placed.values()]).reshape(-1, 4)
        gaps = np.array(_ADJACENT_GAPS)
        while not (label := _best_spot(names[city], city, cities, gaps, ink, boxes, must_fit)):
            gaps = _FURTHER_GAPS if gaps[-1] < _FURTHER_GAPS[0] else gaps[-1] * np.array([1.15, 1.3, 1.5])
        placed[city] = label
    return [placed[city] for city in range(len(names))]


def distance_to_boxes(points: Floats, centers: Floats, half_sizes: Floats) -> Floats:
    """Shaped (boxes, points). It is zero inside a box."""
    return lengths(np.maximum(np.abs(points[None] - centers[:, None]) - half_sizes[:, None], 0))


def _wrappings(name: str) -> list[tuple[str, ...]]:
    """The name on one line and, if it has several words, on two lines as even as can be."""
    if len(name) > _LONGEST_NAME_SHOWN:
        name = name[: _LONGEST_NAME_SHOWN - 1].rstrip() + "…"
    splits = [(name[:at], name[at + 1 :]) for at, char in enumerate(name) if char == " "]
    return [(name,), *sorted(splits, key=lambda lines: max(map(text_width, lines)))[:1]]


def _best_spot(
    name: str, city: int, cities: Floats, gaps: Floats, ink: Discs, boxes: Floats, must_fit: bool
) -> Label | None:
    spots = []
    for lines in _wrappings(name):
        half = np.array([max(map(text_width, lines)), LINE_HEIGHT * len(lines)]) / 2 + _PADDING
        centers, gap = _spots_around(cities[city], half, gaps)
        overlap = _overlap(centers, half, ink, boxes)
        to_others = distance_to_boxes(np.delete(cities, city, axis=0), centers, half[None]).min(axis=1)
        cost = gap + _COST_OF_OVERLAP * overlap + _COST_OF_TWO_LINES * (len(lines) - 1)
        cost += _COST_OF_OTHER_CITY * np.maximum(gap + _ROOM_FROM_OTHER_CITIES - to_others, 0)
        if must_fit:
            cost += _COST_OF_CROSSED_TRACK * _is_across_ink(cities[city], centers, half, ink)
            cost[overlap > 0] = np.inf
        best = int(cost.argmin())
        if np.isfinite(cost[best]):
            x, y = centers[best].tolist()
            spots.append((cost[best], Label(x, y, float(2 * half[0]), float(2 * half[1]), lines)))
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


def _is_across_ink(city: Floats, centers: Floats, half: Floats, ink: Discs) -> NDArray[np.bool_]:
    """Whether a track lies halfway between the city and a box on each spot."""
    halfway = (city + np.clip(city, centers - half, centers + half)) / 2
    away = lengths(ink.centers - city)
    near = (away > 1) & (away < lengths(halfway - city).max() + ink.radii.max())
    return np.asarray((lengths(halfway[:, None] - ink.centers[near]) < ink.radii[near] - 2).any(axis=1))


def _overlap(centers: Floats, half: Floats, ink: Discs, boxes: Floats) -> Floats:
    """How deeply a box on each spot would cut into ink and other labels."""
    reach = half + ink.radii.max()
    near = ((ink.centers > centers.min(axis=0) - reach) & (ink.centers < centers.max(axis=0) + reach)).all(
        axis=1
    )
    into_ink = np.maximum(ink.radii[near] - distance_to_boxes(ink.centers[near], centers, half[None]), 0)
    shared = half + _ROOM_BETWEEN_LABELS + boxes[:, 2:] / 2 - np.abs(centers[:, None] - boxes[:, :2])
    overlap: Floats = into_ink.sum(axis=1) + 3 * np.maximum(shared.min(axis=2), 0).sum(axis=1)
    return overlap
