"""Makes room on the board: crowded regions swell, and links bend round what is in the way.

Each link is a spring that wants room for its train spaces, and each city is tied loosely to its sketched
place. Links, cities and names are strings of beads, which push the beads of anything else away.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ttrai.board.picture.ink import Ink
from ttrai.board.picture.labels import Label, place_labels
from ttrai.board.picture.links import Floats, Indices, Links, count_crossings, lengths, parabolas, turned
from ttrai.board.picture.sizes import CITY_CLEARANCE, LINE_HEIGHT

_ROUNDS = 14
_ROUNDS_THAT_MOVE_LABELS = (4, 6, 8, 10)
_ROUNDS_THAT_UNTANGLE = (0, 2, 4)
_STEPS_A_ROUND = 25
_LONGEST_STEP = 2.5
_MOMENTUM = 0.8
_RATE = 0.04

# Stiffnesses, chosen by eye on the USA, Europe and generated maps.
_TOO_SHORT, _TOO_LONG = 2.0, 0.1
_HOME = 0.01
_STRAIGHTEN = 0.35
_PUSH = 2.0

_MAX_BEND = 0.32
_BENDS_TRIED = np.linspace(-_MAX_BEND, _MAX_BEND, 9)
_BEAD_SPACING = 13.0
_FIRST_BEAD = 33.0
"""Nearer to a city than this, the links that meet there cannot help touching."""
_LINK_PADDING = 3.5
_PAIR_SEARCH_SLACK = 35.0
# These keep a tangle at the limits from taking minutes.
_MOST_LINK_BEADS = 3500
_MOST_PAIRS = 40_000
_MOST_LINKS_UNTANGLED = 20
_MOST_CROSSINGS = 300
_TANGLE_ZOOM = 2.5
"""With more crossings than that, no pushing helps, and the sketch is only enlarged."""


@dataclass(frozen=True)
class _Beads:
    """Each lies some way `along` from city `a` to city `b`, follows its link's bend, and adds an `offset`."""

    a: Indices
    b: Indices
    along: Floats
    link: Indices
    """For the beads of cities and names, whose `along` is 0, any link will do."""
    offset: Floats
    radius: Floats
    body: Indices
    """The beads of one body do not push each other."""

    @property
    def bulge(self) -> Floats:
        return 4 * self.along * (1 - self.along)

    def centers(self, cities: Floats, bends: Floats) -> Floats:
        starts = cities.take(self.a, axis=0)
        chords = cities.take(self.b, axis=0) - starts
        sideways = (self.bulge * bends[self.link])[:, None] * turned(chords)
        return starts + self.along[:, None] * chords + sideways + self.offset


def relax(names: Sequence[str], sketch: Floats, links: Links) -> tuple[Floats, Floats]:
    """The place of each city, and the bend of each link."""
    cities, bends = sketch.copy(), np.zeros(len(links))
    lines = links.curves(cities, bends, steps=1)
    if count_crossings(lines, lines).sum() > 2 * _MOST_CROSSINGS:
        return _TANGLE_ZOOM * cities, bends
    label_beads: list[tuple[int, Floats]] = []
    for number in range(_ROUNDS):
        if number in _ROUNDS_THAT_UNTANGLE:
            _untangle(cities, bends, links)
        if number in _ROUNDS_THAT_MOVE_LABELS:
            bare = _thread_beads(cities, links, [])
            ink = Ink(bare.centers(cities, bends), bare.radius - _LINK_PADDING)
            label_beads = _label_beads(place_labels(names, cities, ink, must_fit=False), cities)
        _settle(cities, bends, sketch, links, _thread_beads(cities, links, label_beads))
    return cities, bends


def _untangle(cities: Floats, bends: Floats, links: Links) -> None:
    """Pushing cannot undo a crossing, so try other bends for each link that has one. Changes `bends`."""
    lines = links.curves(cities, bends, steps=1 if len(links) > 150 else 4)
    crossings = count_crossings(lines, lines)
    curves = links.curves(cities, bends, steps=6)
    tangled = sorted(
        np.flatnonzero(crossings).tolist(), key=lambda link: (-crossings[link], -links.wanted_length[link])
    )
    for link in tangled[:_MOST_LINKS_UNTANGLED]:
        ends = [links.a[link], links.b[link]]
        options = parabolas(cities[ends[0]], cities[ends[1]], _BENDS_TRIED, steps=6)
        crossed = count_crossings(
            np.concatenate([options, curves[link : link + 1]]), np.delete(curves, link, axis=0)
        )
        best = int((crossed[:-1] + np.abs(_BENDS_TRIED)).argmin())
        if crossed[best] < crossed[-1]:
            bends[link], curves[link] = _BENDS_TRIED[best], options[best]


def _label_beads(labels: Sequence[Label], cities: Floats) -> list[tuple[int, Floats]]:
    """Each bead's city, and its offset from there."""
    beads = []
    for city, label in enumerate(labels):
        reach = np.maximum(np.array([label.width, label.height]) - LINE_HEIGHT + 2, 0) / 2
        middle = np.array([label.x, label.y]) - cities[city]
        for y in np.linspace(-reach[1], reach[1], len(label.lines)) * (len(label.lines) > 1):
            across = np.linspace(-reach[0], reach[0], 2 + int(2 * reach[0] / _BEAD_SPACING))
            beads += [(city, middle + np.array([x, y])) for x in across]
    return beads


def _thread_beads(cities: Floats, links: Links, label_beads: Sequence[tuple[int, Floats]]) -> _Beads:
    spans = lengths(cities[links.b] - cities[links.a])
    spacing = max(_BEAD_SPACING, spans.sum() / _MOST_LINK_BEADS)
    first = np.minimum(_FIRST_BEAD / spans, 0.45)
    counts = np.ceil(spans * (1 - 2 * first) / spacing).astype(int) + 1
    link = np.repeat(np.arange(len(links)), counts)
    place = np.arange(len(link)) - (np.cumsum(counts) - counts)[link]
    along = first[link] + (1 - 2 * first[link]) * place / (counts[link] - 1)

    held_by = np.array([*range(len(cities)), *(city for city, _ in label_beads)])
    offsets = np.array([offset for _, offset in label_beads]).reshape(-1, 2)
    return _Beads(
        a=np.concatenate([links.a[link], held_by]),
        b=np.concatenate([links.b[link], held_by]),
        along=np.concatenate([along, np.zeros(len(held_by))]),
        link=np.concatenate([link, np.zeros_like(held_by)]),
        offset=np.concatenate([np.zeros((len(link) + len(cities), 2)), offsets]),
        radius=np.concatenate(
            [
                links.half_width[link] + _LINK_PADDING,
                np.full(len(cities), CITY_CLEARANCE + 9),
                np.full(len(label_beads), LINE_HEIGHT / 2 + 3),
            ]
        ),
        body=np.concatenate([len(cities) + link, held_by]),
    )


def _near_pairs(beads: _Beads, centers: Floats, cities: int) -> tuple[Indices, Indices]:
    """The beads that may come to touch during one round, found by sweeping from left to right."""
    order = np.argsort(centers[:, 0], kind="stable")
    reach = 2 * beads.radius.max() + _PAIR_SEARCH_SLACK
    counts = np.searchsorted(centers[order, 0], centers[order, 0] + reach) - np.arange(len(order)) - 1
    left = np.repeat(np.arange(len(order)), counts)
    i, j = order[left], order[left + 1 + np.arange(len(left)) - (np.cumsum(counts) - counts)[left]]
    level = np.abs(centers[i, 1] - centers[j, 1]) < reach
    i, j = i[level], j[level]
    near = lengths(centers[i] - centers[j]) < beads.radius[i] + beads.radius[j] + _PAIR_SEARCH_SLACK
    is_city = (beads.body < cities) & ~beads.offset.any(axis=1)
    for city, other in ((i, j), (j, i)):
        near &= ~(is_city[city] & ((beads.a[city] == beads.a[other]) | (beads.a[city] == beads.b[other])))
    kept = np.flatnonzero(near & (beads.body[i] != beads.body[j]))
    kept = kept[:: len(kept) // _MOST_PAIRS + 1]
    return i[kept], j[kept]


def _settle(cities: Floats, bends: Floats, sketch: Floats, links: Links, beads: _Beads) -> None:
    """One round of following the forces. Changes `cities` and `bends`."""
    pairs = _near_pairs(beads, beads.centers(cities, bends), len(cities))
    speeds, bend_speeds = np.zeros_like(cities), np.zeros_like(bends)
    for _ in range(_STEPS_A_ROUND):
        chords = cities[links.b] - cities[links.a]
        spans = lengths(chords)
        pushes = _pushes(beads, beads.centers(cities, bends), *pairs)

        # A parabola is longer than its chord by 8/3 of the square of its bend.
        slack = links.wanted_length - spans * (1 + 8 / 3 * bends**2)
        spring = slack * np.where(slack > 0, _TOO_SHORT, _TOO_LONG) * np.sqrt(100 / links.wanted_length)
        stretch = (spring / spans)[:, None] * chords
        forces = (
            _HOME * (sketch - cities)
            + _gather(links.b, stretch, len(cities))
            - _gather(links.a, stretch, len(cities))
        )
        forces += _gather(beads.a, (1 - beads.along)[:, None] * pushes, len(cities))
        forces += _gather(beads.b, beads.along[:, None] * pushes, len(cities))
        sideways = (pushes * turned(chords / spans[:, None])[beads.link]).sum(axis=1) * beads.bulge
        bending = np.bincount(beads.link, sideways, len(links)) + bends * (
            16 / 3 * spring - _STRAIGHTEN * 300
        )

        speeds = _MOMENTUM * speeds + _RATE * forces
        speeds *= np.minimum(_LONGEST_STEP / lengths(speeds), 1)[:, None]
        bend_speeds = np.clip(_MOMENTUM * bend_speeds + _RATE * bending, -_LONGEST_STEP, _LONGEST_STEP)
        cities += speeds
        bends[:] = np.clip(bends + bend_speeds / spans, -_MAX_BEND, _MAX_BEND)


def _pushes(beads: _Beads, centers: Floats, i: Indices, j: Indices) -> Floats:
    gaps = centers.take(i, axis=0) - centers.take(j, axis=0)
    apart = np.sqrt(gaps[:, 0] ** 2 + gaps[:, 1] ** 2) + 1e-6
    depth = beads.radius[i] + beads.radius[j] - apart
    touching = np.flatnonzero(depth > 0)
    push = (_PUSH * depth[touching] / apart[touching])[:, None] * gaps[touching]
    return _gather(i[touching], push, len(centers)) - _gather(j[touching], push, len(centers))


def _gather(owners: Indices, forces: Floats, count: int) -> Floats:
    """The sum of the forces on each owner."""
    return np.stack([np.bincount(owners, forces[:, axis], count) for axis in (0, 1)], axis=1).astype(float)
