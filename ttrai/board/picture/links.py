"""The lines of a board as arrays. A link is a route or a double, drawn as a parabola between its cities."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ttrai.board.map import Map, Route
from ttrai.board.picture.sizes import SPACE, TRACK_CLEARANCE, TRACK_SPACING

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

END_ROOM = 26.0
"""What a link usually leaves free at each end, for its city and the other links there."""


@dataclass(frozen=True)
class Links:
    tracks: tuple[tuple[Route, ...], ...]
    a: Indices
    b: Indices
    wanted_length: Floats
    half_width: Floats

    @classmethod
    def of(cls, board: Map) -> "Links":
        tracks = tuple(
            (route,) if route.twin is None else (route, board.routes[route.twin])
            for route in board.routes
            if route.twin is None or route.twin > route.index
        )
        return cls(
            tracks,
            np.array([board.city_index[link[0].a] for link in tracks]),
            np.array([board.city_index[link[0].b] for link in tracks]),
            np.array([max(track.length for track in link) * SPACE + 2 * END_ROOM for link in tracks]),
            np.array([TRACK_CLEARANCE + (len(link) - 1) * TRACK_SPACING / 2 for link in tracks]),
        )

    def __len__(self) -> int:
        return len(self.tracks)

    def curves(self, cities: Floats, bends: Floats, steps: int) -> Floats:
        """Points along every link, shaped (links, steps + 1, 2)."""
        return parabolas(cities[self.a], cities[self.b], bends, steps)


def lengths(vectors: Floats) -> Floats:
    """Never zero, so that they can be divided by."""
    return np.maximum(np.hypot(vectors[..., 0], vectors[..., 1]), 1e-6)


def turned(vectors: Floats) -> Floats:
    """The vectors turned by a right angle."""
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)


def cross(p: Floats, q: Floats) -> Floats:
    return p[..., 0] * q[..., 1] - p[..., 1] * q[..., 0]


def parabolas(starts: Floats, ends: Floats, bends: Floats, steps: int) -> Floats:
    """A bend is how far the middle of a link lies to one side, as a share of the way between its ends."""
    along = np.linspace(0, 1, steps + 1)[:, None]
    chords = (ends - starts)[..., None, :]
    bulges = 4 * along * (1 - along) * bends[..., None, None] * turned(chords)
    return starts[..., None, :] + along * chords + bulges


def count_crossings(curves: Floats, others: Floats) -> Indices:
    """How often each of the curves crosses any of the others. Meeting at a city does not count."""
    p, q = curves[:, :-1, None], curves[:, 1:, None]
    r, s = others[:, :-1].reshape(-1, 2), others[:, 1:].reshape(-1, 2)
    touching = -1e-3
    straddles = cross(q - p, r - p) * cross(q - p, s - p) < touching
    crossings: Indices = (straddles & (cross(s - r, p - r) * cross(s - r, q - r) < touching)).sum(axis=(1, 2))
    return crossings
