"""A coast for any map: whatever routes enclose is land, unless a ferry sails across it."""

from collections.abc import Iterator, Sequence

import networkx as nx
import numpy as np

from ttrai.board.map import Map
from ttrai.board.picture.links import Floats, Links, cross


def land_faces(board: Map, links: Links, curves: Floats) -> tuple[tuple[str, ...], ...]:
    """The rings of cities around each piece of land."""
    angles: dict[str, dict[str, float]] = {}
    points, ferries = {}, set()
    for (route, *twins), curve in zip(links.tracks, curves, strict=True):
        for city, other, line in ((route.a, route.b, curve), (route.b, route.a, curve[::-1])):
            dx, dy = line[1] - line[0]
            angles.setdefault(city, {})[other] = np.arctan2(dy, dx)
            points[city] = line[0]
        if all(track.ferry_locomotives for track in (route, *twins)):
            ferries.add(frozenset((route.a, route.b)))
    embedding: nx.PlanarEmbedding[str] = nx.PlanarEmbedding()
    embedding.set_data({city: sorted(around, key=around.__getitem__) for city, around in angles.items()})

    region = {city.name: city.region for city in board.cities}
    faces = []
    walked: set[tuple[str, str]] = set()
    for edge in embedding.edges:
        if edge not in walked:
            ring = embedding.traverse_face(*edge, walked)
            corners = np.array([points[city] for city in ring])
            # The walk round the outside goes the other way from all the rest.
            if cross(corners, np.roll(corners, -1, axis=0)).sum() > 0:
                faces.append(tuple(ring))
            else:
                # A ferry on the rim that stays in one country follows its coast.
                ferries -= {
                    frozenset((a, b)) for a, b in _sides(ring) if region[a] and region[a] == region[b]
                }
    return tuple(ring for ring in faces if ferries.isdisjoint(_sides(ring)))


def _sides(ring: Sequence[str]) -> Iterator[frozenset[str]]:
    return map(frozenset, nx.utils.pairwise(ring, cyclic=True))
