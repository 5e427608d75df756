"""The pieces of the picture, which the board and its legend share."""

import math
from collections.abc import Sequence

from ttrai.board.picture import palette, sizes
from ttrai.board.picture.geometry import Point, Space, Track
from ttrai.board.picture.marks import Highlight
from ttrai.board.picture.palette import INK, PAPER
from ttrai.board.picture.svg import badge, element, line, text
from ttrai.cards import Color

HALO_WIDTH = 27


def open_track(track: Track, color: Color, tunnel: bool = False, locomotives: int = 0) -> list[str]:
    """Empty spaces bearing their colour's symbol. A tunnel has toothed walls, and a ferry a wake."""
    parts = []
    if tunnel:
        parts.append(line(track.curve.path, INK, 21, class_="tunnel", stroke_dasharray="3 3.5"))
        parts.append(line(track.curve.path, INK, 16))
    if locomotives:
        parts.append(line(track.curve.path, palette.FERRY_WAKE, 20, class_="ferry", stroke_opacity=0.45))
    symbols = [palette.LOCOMOTIVE_SYMBOL] * locomotives + [palette.ROUTE_SYMBOLS[color]] * len(track.spaces)
    marked = "".join(
        f"M{space.x} {space.y}{symbol}"
        for space, symbol in zip(track.spaces, symbols, strict=False)
        if symbol
    )
    parts.append(_spaces(track.spaces, sizes.TRACK_WIDTH, palette.ROUTE_FILLS[color], "#54483a"))
    if marked:
        ink = PAPER if color == Color.BLACK else INK
        parts.append(element("path", class_="symbols", d=marked, fill=ink, fill_opacity=0.8))
    return parts


def train(track: Track, seat: int) -> list[str]:
    """A claimed route: one dark, unbroken train, with its owner's number on every car."""
    numbers = (text(str(seat + 1), space.x, space.y, 13) for space in track.spaces)
    return [
        line(track.curve.path, INK, 19),
        _spaces(track.spaces, 14, palette.SEAT_COLORS[seat], PAPER),
        element("g", numbers, class_="symbols", fill="#fff"),
    ]


def halo(path: str, highlight: Highlight) -> str:
    """The band under a marked route: a solid one with an edge, or a row of warning stripes."""
    if highlight.dashed:
        return line(path, highlight.color, HALO_WIDTH + 5, class_=highlight.kind, stroke_dasharray="5 5")
    bands = [line(path, INK, HALO_WIDTH + 3), line(path, highlight.color, HALO_WIDTH)]
    return element("g", bands, class_=highlight.kind, stroke_linecap="round")


def sign(highlight: Highlight, at: Point) -> str:
    return badge(highlight.sign, *at, highlight.color, "#fff" if highlight.dashed else INK)


def glow(path: str, share: float) -> str:
    """Heat, as a share of the hottest route's."""
    width = sizes.TRACK_WIDTH + 2 + 24 * share
    return line(
        path, palette.HEAT, width, class_="heat", stroke_opacity=0.2 + 0.7 * share, stroke_linecap="round"
    )


def city(at: Point) -> str:
    x, y = at
    dot = element(
        "circle", class_="dot", cx=x, cy=y, r=sizes.CITY_RADIUS, fill=palette.CITY, stroke=INK, stroke_width=2
    )
    return dot + element("circle", cx=x, cy=y, r=3.5, fill=PAPER)


def border_end(at: Point) -> str:
    """A square with a flag on it."""
    x, y = at
    square = f"M{x} {y}m-9-9h18v18h-18z"
    post = element("path", class_="dot", d=square, fill=palette.BORDER_END, stroke=INK, stroke_width=2)
    return post + element("path", d=f"M{x} {y}m-4 6v-12l10 3.5-8.2 3v5.5z", fill=PAPER)


def station(at: Point, seat: int | None) -> str:
    """A player's station or, with no seat, the outline of a planned one."""
    house = element(
        "path",
        d=f"M{at[0]} {at[1]}{palette.STATION_SYMBOL}",
        fill=PAPER if seat is None else palette.SEAT_COLORS[seat],
        stroke=INK,
        stroke_width=2,
        stroke_dasharray="3 2" if seat is None else None,
    )
    number = "" if seat is None else text(str(seat + 1), at[0], at[1] + 1, 14, fill="#fff")
    return element("g", [house, number], class_="station", data_owner=seat)


def _spaces(spaces: Sequence[Space], width: float, fill: str, edge: str) -> str:
    outlines = "".join(_outline(space, width) for space in spaces)
    return element("path", class_="spaces", d=outlines, fill=fill, stroke=edge, stroke_width=1.2)


def _outline(space: Space, width: float) -> str:
    cos, sin = math.cos(math.radians(space.angle)), math.sin(math.radians(space.angle))
    corners = [
        (along * space.length / 2, across * width / 2)
        for along, across in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    points = (f"{space.x + x * cos - y * sin:.1f} {space.y + x * sin + y * cos:.1f}" for x, y in corners)
    return f"M{' '.join(points)}z"
