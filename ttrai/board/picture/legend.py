"""The key under the board. It explains only what is in the picture."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttrai.board.map import Map, Ticket
from ttrai.board.picture import palette, pieces
from ttrai.board.picture.geometry import Curve, Space, Track
from ttrai.board.picture.marks import Marks, Owner
from ttrai.board.picture.sizes import text_width
from ttrai.board.picture.svg import badge, element, text
from ttrai.cards import Color

CLOSED_OPACITY = 0.25

_SIZE = 17
_ROW = 38
_EDGE = 26
_SAMPLE_WIDTH = 58
_ENTRY_GAP = 18
_MIDDLE = (26.0, 0.0)
_CURVE = Curve((9, 0), _MIDDLE, (43, 0))
_SAMPLE = Track(_CURVE, (Space(*_MIDDLE, 0, 30),), _CURVE)


class _LegendRow(NamedTuple):
    sample: str
    caption: str


def draw_legend(
    board: Map, players: Sequence[Owner], marks: Marks, any_closed: bool, top: float, width: float
) -> tuple[str, float]:
    """The legend's markup, and its height."""
    groups = [
        [_LegendRow("", marks.title)] if marks.title else [],
        [
            _LegendRow("".join(pieces.train(_SAMPLE, seat)), player.name)
            for seat, player in enumerate(players)
        ],
        list(_mark_entries(marks)),
        [
            _LegendRow(badge(letter, *_MIDDLE, palette.PAPER, radius=13), _ticket_caption(ticket))
            for ticket, letter in marks.lettered_tickets().items()
        ],
        list(_board_entries(board, players, any_closed)),
    ]
    drawn, y = [], top + 10 - _ROW / 2
    for group in filter(None, groups):
        x, y = float(_EDGE), y + _ROW
        for entry in group:
            markup, entry_width, rows = _draw_entry(entry, width - 2 * _EDGE)
            if x > _EDGE and x + entry_width > width - _EDGE:
                x, y = _EDGE, y + _ROW
            drawn.append(element("g", markup, transform=f"translate({x:.0f} {y:.0f})"))
            x, y = x + entry_width + _ENTRY_GAP, y + (rows - 1) * _ROW
    height = y + _ROW / 2 + 10 - top
    paper = element("rect", y=top, width=width, height=height, fill=palette.PAPER)
    return element("g", [paper, *drawn], class_="key"), height


def _ticket_caption(ticket: Ticket) -> str:
    return f"{ticket.a} - " + " or ".join(f"{end.name} ({end.points})" for end in ticket.ends)


def _draw_entry(entry: _LegendRow, room: float) -> tuple[list[str], float, int]:
    """Its markup, width and number of rows. One with no sample is the title."""
    indent, size = (_SAMPLE_WIDTH, _SIZE) if entry.sample else (0, _SIZE + 6)
    lines = [entry.caption]
    if indent + text_width(entry.caption, size) > room:
        lines = textwrap.wrap(entry.caption, int((room - indent) / size))
    captions = [
        text(
            words,
            indent + text_width(words, size) / 2,
            row * _ROW,
            size,
            font_weight=400 if entry.sample else None,
        )
        for row, words in enumerate(lines)
    ]
    return [entry.sample, *captions], indent + max(text_width(words, size) for words in lines), len(lines)


def _mark_entries(marks: Marks) -> Iterator[_LegendRow]:
    for highlight in reversed(marks.highlights()):
        band = pieces.halo("M14 0H38", highlight) if highlight.routes else ""
        inside = pieces.sign(highlight, _MIDDLE) if highlight.sign else ""
        if band or inside:
            yield _LegendRow(band + inside, highlight.caption)
    if marks.stations:
        yield _LegendRow(pieces.station(_MIDDLE, None), "planned station")
    if marks.heat:
        sample = pieces.glow("M0 0H8", 0.1) + pieces.glow("M30 0H32", 0.8)
        yield _LegendRow(sample, f"{marks.heat_label or 'heat'} (wider is more)")


def _board_entries(board: Map, players: Sequence[Owner], any_closed: bool) -> Iterator[_LegendRow]:
    for color in sorted({route.color for route in board.routes}):
        yield _LegendRow(
            "".join(pieces.open_track(_SAMPLE, color)), "any colour" if color == Color.GRAY else str(color)
        )
    if any(route.tunnel for route in board.routes):
        yield _LegendRow("".join(pieces.open_track(_SAMPLE, Color.GRAY, tunnel=True)), "tunnel")
    if any(route.ferry_locomotives for route in board.routes):
        yield _LegendRow("".join(pieces.open_track(_SAMPLE, Color.GRAY, locomotives=1)), "ferry")
    if board.countries:
        yield _LegendRow(pieces.border_end(_MIDDLE), "border: a dead end")
    if builders := [seat for seat, player in enumerate(players) if player.stations]:
        yield _LegendRow(pieces.station(_MIDDLE, builders[0]), "station")
    if any_closed:
        yield _LegendRow(
            element("g", pieces.open_track(_SAMPLE, Color.GRAY), opacity=CLOSED_OPACITY), "closed"
        )
