"""A first place for each city: from its coordinates or, without them, from the shape of the network."""

import networkx as nx
import numpy as np

from ttrai.board.graph import Graph
from ttrai.board.map import Map
from ttrai.board.picture.links import Floats, Links, count_crossings, lengths
from ttrai.board.picture.sizes import SPACE

_STRESS_ROUNDS = 80
_STARTS_TRIED = 6
_MOST_CITIES_FOR_RETRIES = 80


def sketch_cities(board: Map, links: Links) -> Floats:
    """Points shaped (cities, 2), at a scale where a usual link has the length that it wants."""
    known = np.array([city.latitude is not None for city in board.cities])
    points = _project(board)
    spans = lengths(points[links.a] - points[links.b])
    measured = known[links.a] & known[links.b] & (spans > 1e-4)
    if measured.sum() * 2 <= len(links):
        points = _from_network(board, links)
    else:
        points *= np.median(links.wanted_length[measured] / spans[measured])
        if not known.all():
            points = _reduce_stress(points, _wanted_distances(_graph(board, links)), movable=~known)
    # Cities on one spot, or all on one line, would have no direction in which to part.
    return points + np.random.default_rng(0).uniform(-1, 1, points.shape)


def _project(board: Map) -> Floats:
    """North is up, and distances are true at the middle latitude. An unplaced city gets the middle."""
    angles = np.radians(np.array([(city.longitude, city.latitude) for city in board.cities], dtype=float))
    known = angles[~np.isnan(angles[:, 0])]
    if not len(known):
        return np.zeros(angles.shape)
    middle_longitude = np.angle(np.exp(1j * known[:, 0]).sum())
    middle_latitude = known[:, 1].mean()
    east = (angles[:, 0] - middle_longitude + np.pi) % (2 * np.pi) - np.pi
    points: Floats = np.stack([east * np.cos(middle_latitude), middle_latitude - angles[:, 1]], axis=1)
    return np.nan_to_num(points)


def _graph(board: Map, links: Links) -> Graph:
    graph = Graph()
    graph.add_nodes_from(board.city_index)
    for tracks, length in zip(links.tracks, links.wanted_length, strict=True):
        graph.add_edge(tracks[0].a, tracks[0].b, length=length)
    return graph


def _wanted_distances(graph: Graph) -> Floats:
    """The length of the shortest way between each two cities. Islands are kept a little further off."""
    apart: Floats = nx.floyd_warshall_numpy(graph, weight="length")
    joined = np.isfinite(apart)
    return np.where(joined, apart, apart[joined].max() * 0.6 + 3 * SPACE)


def _from_network(board: Map, links: Links) -> Floats:
    """Of a few NetworkX layouts, each evened out, the one with fewest crossings, lying on its long side."""
    graph = _graph(board, links)
    wanted = _wanted_distances(graph)
    retries = _STARTS_TRIED if len(graph) <= _MOST_CITIES_FOR_RETRIES else 1
    starts = [nx.spectral_layout(graph), *(nx.spring_layout(graph, seed=seed) for seed in range(retries))]
    nudges = np.random.default_rng(0).uniform(-1, 1, (len(graph), 2))
    sketches = [
        _reduce_stress(np.array([start[city] for city in graph]) * wanted.max() / 2 + nudges, wanted)
        for start in starts
    ]

    def crossings(points: Floats) -> int:
        lines = links.curves(points, np.zeros(len(links)), steps=1)
        return int(count_crossings(lines, lines).sum())

    points = min(sketches, key=crossings)
    points -= points.mean(axis=0)
    upright: Floats = points @ np.linalg.svd(points, full_matrices=False).Vh.T
    return upright


def _reduce_stress(points: Floats, wanted: Floats, movable: Floats | None = None) -> Floats:
    """Stress majorization: each city moves to where the others would have it, near ones counting most."""
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    weights /= weights.sum(axis=1, keepdims=True)
    for _ in range(_STRESS_ROUNDS):
        gaps = points[:, None] - points[None]
        goals = weights @ points + np.einsum("ij,ijk->ik", weights * wanted / lengths(gaps), gaps)
        moved = 0.2 * points + 0.8 * goals
        points = moved if movable is None else np.where(movable[:, None], moved, points)
    return points
