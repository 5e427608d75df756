"""The one geometry of a map, which every picture of it shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Map
from ttrai.board.picture import sizes
from ttrai.board.picture.ink import Ink
from ttrai.board.picture.labels import Label, place_labels
from ttrai.board.picture.land import land_faces
from ttrai.board.picture.links import Floats, Links, lengths, turned
from ttrai.board.picture.relaxing import relax
from ttrai.board.picture.sketch import sketch_cities
from ttrai.game import Json

Point = tuple[float, float]

_STEPS = 48
_MAPS_REMEMBERED = 16
_SMALLEST_WIDTH = 720.0
_LONGEST_TRIM = 60.0
_MOST_INK_POINTS = 30_000


class Space(NamedTuple):
    """Where one train goes."""

    x: float
    y: float
    angle: float
    """In degrees, clockwise from the right."""
    length: float


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: Point
    control: Point
    end: Point

    @classmethod
    def through(cls, start: Floats, middle: Floats, end: Floats) -> "Curve":
        return cls(_point(start), _point(2 * middle - (start + end) / 2), _point(end))

    @property
    def middle(self) -> Point:
        x, y = ((self.start[axis] + 2 * self.control[axis] + self.end[axis]) / 4 for axis in (0, 1))
        return x, y

    @property
    def path(self) -> str:
        return "M{} {}Q{} {} {} {}".format(*self.start, *self.control, *self.end)


class Track(NamedTuple):
    """The shape of one route."""

    curve: Curve
    """Its centre line, from the first space to the last."""
    spaces: tuple[Space, ...]
    link: Curve
    """The line from city to city, which the tracks of a double share."""


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    cities: Mapping[str, Point]
    labels: Mapping[str, Label]
    tracks: tuple[Track, ...]
    """In the order of the map's routes."""
    land: tuple[tuple[str, ...], ...]
    """The rings of cities that enclose land rather than sea."""

    def to_json(self) -> Json:
        return {
            "width": self.width,
            "height": self.height,
            "cities": [
                {
                    "name": name,
                    "x": x,
                    "y": y,
                    "label": self.labels[name]._asdict() | {"lines": [*self.labels[name].lines]},
                }
                for name, (x, y) in self.cities.items()
            ],
            "routes": [
                {
                    "index": index,
                    "path": track.curve.path,
                    "spaces": [space._asdict() for space in track.spaces],
                }
                for index, track in enumerate(self.tracks)
            ],
        }


@lru_cache(maxsize=_MAPS_REMEMBERED)
def layout(board: Map) -> Layout:
    """Where everything goes. No label overlaps another label, a city or a route."""
    names, links = list(board.city_index), Links.of(board)
    captions = [city.region if city.border else city.name for city in board.cities]
    cities, bends = relax(captions, sketch_cities(board, links), links)
    curves = links.curves(cities, bends, _STEPS)
    trims = _trims(curves, links)
    labels = place_labels(captions, cities, _ink(cities, curves, trims, links), must_fit=True)

    boxes = np.array([label[:4] for label in labels])
    corners = [boxes[:, :2] + side * (boxes[:, 2:] / 2 - sizes.MARGIN / 2) for side in (-1, 1)]
    everything = np.concatenate([cities, curves.reshape(-1, 2), *corners])
    extent = np.ptp(everything, axis=0)
    size = np.ceil(np.maximum(extent + 2 * sizes.MARGIN, (_SMALLEST_WIDTH, 0)))
    shift = (size - extent) / 2 - everything.min(axis=0)

    tracks = {}
    for link, curve, trim in zip(links.tracks, curves + shift, trims, strict=True):
        for side, route in enumerate(link):
            sideways = (side - (len(link) - 1) / 2) * sizes.TRACK_SPACING
            tracks[route.index] = _track(curve, trim, sideways, route.length)
    return Layout(
        float(size[0]),
        float(size[1]),
        {name: _point(city + shift) for name, city in zip(names, cities, strict=True)},
        {name: _shifted(label, shift) for name, label in zip(names, labels, strict=True)},
        tuple(tracks[route.index] for route in board.routes),
        land_faces(board, links, curves),
    )


def _point(point: Floats) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def _shifted(label: Label, shift: Floats) -> Label:
    return Label(*_point(shift + label[:2]), round(label.width, 1), label.height, label.lines)


def _travelled(curves: Floats) -> Floats:
    """The distance along each curve to each of its points."""
    return np.insert(np.cumsum(lengths(np.diff(curves, axis=-2)), axis=-1), 0, 0, axis=-1)


def _at(curve: Floats, travelled: Floats, distances: Floats) -> Floats:
    return np.stack([np.interp(distances, travelled, curve[:, axis]) for axis in (0, 1)], axis=1)


def _trims(curves: Floats, links: Links) -> Floats:
    """How far from each end the spaces of a link begin, to clear the city and the other links there."""
    ends = np.concatenate([links.a, links.b])
    outward = np.concatenate([curves[:, 4] - curves[:, 0], curves[:, -5] - curves[:, -1]])
    outward /= lengths(outward)[:, None]
    half = np.tile(links.half_width - 1.5, 2)
    cosine = np.clip(outward @ outward.T, -0.9, 0.999)
    # Where the facing edges of two strips that leave one city meet.
    meeting = (half[None] + half[:, None] * cosine) / np.sqrt(1 - cosine**2)
    neighbors = (ends[:, None] == ends[None]) & ~np.eye(len(ends), dtype=bool) & (cosine > 0)
    trims = np.clip(np.where(neighbors, meeting, 0).max(axis=1), sizes.CITY_CLEARANCE, _LONGEST_TRIM)
    return np.asarray(np.minimum(trims.reshape(2, -1).T, 0.38 * _travelled(curves)[:, -1:]))


def _ink(cities: Floats, curves: Floats, trims: Floats, links: Links) -> Ink:
    """Discs that cover the cities, the tracks and the rails that lead from one to the other."""
    centers, radii = [cities], [np.full(len(cities), sizes.CITY_CLEARANCE)]
    travelled = _travelled(curves)
    step = max(5.0, travelled[:, -1].sum() / _MOST_INK_POINTS)
    for curve, along, (head, tail), half_width in zip(
        curves, travelled, trims, links.half_width, strict=True
    ):
        distances = np.arange(step, along[-1], step)
        on_spaces = (distances > head - step) & (distances < along[-1] - tail + step)
        centers.append(_at(curve, along, distances))
        radii.append(np.where(on_spaces, np.hypot(half_width, step / 2), 3.0))
    return Ink(np.concatenate(centers), np.concatenate(radii))


def _track(link: Floats, trim: Floats, sideways: float, spaces: int) -> Track:
    tangents = np.gradient(link, axis=0)
    line = link + sideways * turned(tangents / lengths(tangents)[:, None])
    along = _travelled(line)
    # Trims are measured on the link, since the inner track of a bend is shorter than the outer.
    on_link = _travelled(link)
    head, tail = np.interp([trim[0], on_link[-1] - trim[1]], on_link, along)
    joints = _at(line, along, np.linspace(head, tail, 2 * spaces + 1))
    chords = joints[2::2] - joints[:-2:2]
    pitch = (tail - head) / spaces
    length = round(float(min(max(pitch - sizes.SPACE_GAP, pitch / 2), sizes.LONGEST_SPACE)), 1)
    angles = np.degrees(np.arctan2(chords[:, 1], chords[:, 0])).round(1).tolist()
    return Track(
        Curve.through(joints[0], joints[spaces], joints[-1]),
        tuple(
            Space(*_point(middle), angle, length) for middle, angle in zip(joints[1::2], angles, strict=True)
        ),
        Curve.through(link[0], link[_STEPS // 2], link[-1]),
    )
