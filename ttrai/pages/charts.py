"""Small SVG charts, styled by `page.html`. `Markup.format` escapes every label."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

_WIDTH = 720
_PLOT_HEIGHT = 200
_ROW_HEIGHT = 26
_BAR = 18
_PAD = 20
_DOT_CLEARANCE = 8
_AXIS_ROOM = 44
_LETTER_WIDTH = 8
_LONGEST_LABEL = 32
_SERIES_COLORS = 8
_MOST_TICKS = 8


class Mark(NamedTuple):
    """A dot on a line chart."""

    x: float
    y: float
    text: str
    """Shown on hover."""
    color: str = "var(--bad)"
    link: str = ""
    """Such as `#move-12`."""
    step_from: float | None = None
    """The height from which the line steps to it. That stretch is drawn in its colour."""


class _Axis:
    """Places values between two pixels, with round ticks that cover them all."""

    def __init__(self, values: Iterable[float], start: float, end: float, least_step: float = 0) -> None:
        ordered = sorted(values) or [0]
        low, high = ordered[0], ordered[-1]
        rough = max((high - low or 1) / _MOST_TICKS, least_step)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        self.ticks: list[float] = [
            step * count for count in range(first, max(math.ceil(high / step), first + 1) + 1)
        ]
        self.start, self.end = start, end

    def __call__(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def series_color(index: int) -> str:
    """The CSS colour of a chart's first, second or later series."""
    return f"var(--series-{index % _SERIES_COLORS})"


def intervals(
    rows: Sequence[tuple[str, float, float, float]],
    title: str,
    *,
    percent: bool = False,
    reference: float | None = None,
) -> Markup:
    """A dot and whiskers for each (label, value, low, high)."""
    ends = [end for _, _, *both in rows for end in both] + ([] if reference is None else [reference])
    x, middles, parts = _row_frame([label for label, *_ in rows], ends, title, percent)
    bottom = _ROW_HEIGHT * len(rows)
    if reference is not None:
        parts.append(_line(x(reference), 0, x(reference), bottom, "reference"))
    for y, (_, value, low, high) in zip(middles, rows, strict=True):
        parts.append(_stroke([(x(low), y), (x(high), y)], series_color(0)))
        parts.append(_dot(Mark(x(value), y, _number(value, percent), series_color(0))))
    return _svg(parts, bottom + _AXIS_ROOM, title)


def stacks(bars: Mapping[str, Sequence[float]], sources: Sequence[str], title: str) -> Markup:
    """A bar for each label, made of one value a source. Negative values stack to the left of zero."""
    ends = [sum(clip(value, 0) for value in bar) for bar in bars.values() for clip in (min, max)]
    x, middles, parts = _row_frame(list(bars), ends, title, percent=False)
    for y, bar in zip(middles, bars.values(), strict=True):
        reached = {False: 0.0, True: 0.0}
        for index, (source, value) in enumerate(zip(sources, bar, strict=True)):
            start = reached[value < 0]
            reached[value < 0] += value
            left, right = sorted((x(start), x(start + value)))
            text = f"{source}: {value:.1f}"
            parts.append(_box(left, y - _BAR / 2, right - left, _BAR, series_color(index), text))
    return _svg(parts, _ROW_HEIGHT * len(bars) + _AXIS_ROOM, title) + legend(sources)


def lines(
    series: Mapping[str, Sequence[tuple[float, float]]],
    title: str,
    x_label: str,
    *,
    percent: bool = False,
    reference: float | None = None,
    marks: Sequence[Mark] = (),
) -> Markup:
    """A line of (x, y) points for each label, with a legend. With `percent`, y runs from 0 to 1."""
    points = [point for line in series.values() for point in line]
    x, y, parts = _frame(
        [p[0] for p in points], [0, 1] if percent else [p[1] for p in points], x_label, percent
    )
    if reference is not None:
        parts.append(_line(x.start, y(reference), x.end, y(reference), "reference"))
    for index, line in enumerate(series.values()):
        parts.append(_stroke([(x(across), y(up)) for across, up in line], series_color(index)))
    for mark in marks:
        across, up = x(mark.x), y(mark.y)
        if mark.step_from is not None:
            parts.append(_stroke([(across, y(mark.step_from)), (across, up)], mark.color, 4))
            # Just past its step, a dot hides none of it.
            up += math.copysign(_DOT_CLEARANCE, mark.step_from - mark.y)
        parts.append(_dot(mark._replace(x=across, y=up)))
    return _svg(parts, y.start + _AXIS_ROOM, title) + legend(series)


def histogram(counts: Mapping[int, int], title: str, x_label: str) -> Markup:
    """A column for each whole number, as high as its count."""
    x, y, parts = _frame(
        [value + side for value in counts for side in (-1, 1)], [0, *counts.values()], x_label
    )
    width = 0.85 * (x.end - x.start) / (x.ticks[-1] - x.ticks[0])
    for value, count in sorted(counts.items()):
        left, top = x(value) - width / 2, y(count)
        parts.append(_box(left, top, width, y.start - top, series_color(0), f"{value}: {count:,}"))
    return _svg(parts, y.start + _AXIS_ROOM, title)


def legend(labels: Iterable[str]) -> Markup:
    """The labels, each beside the colour of its series."""
    entry = Markup('<span><i style="background: {}"></i>{}</span>')
    entries = (entry.format(series_color(index), label) for index, label in enumerate(labels))
    return Markup('<div class="legend">{}</div>').format(Markup(" ").join(entries))


def _frame(
    across: Iterable[float], up: Iterable[float], x_label: str, percent: bool = False
) -> tuple[_Axis, _Axis, list[Markup]]:
    x = _Axis(across, _AXIS_ROOM + _PAD, _WIDTH - _PAD, least_step=1)
    y = _Axis(up, _PAD + _PLOT_HEIGHT, _PAD, least_step=0 if percent else 1)
    parts = _bottom_labels(x, y.start, x_label, percent=False)
    for tick in y.ticks:
        parts.append(_line(x.start, y(tick), x.end, y(tick), "grid"))
        parts.append(_text(x.start - 8, y(tick) + 4, _number(tick, percent), "end", "tick"))
    return x, y, parts


def _row_frame(
    labels: Sequence[str], across: Iterable[float], x_label: str, percent: bool
) -> tuple[_Axis, list[float], list[Markup]]:
    labels = [_shorten(label) for label in labels]
    x = _Axis(across, _PAD + _LETTER_WIDTH * max(map(len, labels), default=0), _WIDTH - _PAD)
    middles, bottom = [_ROW_HEIGHT * (row + 0.5) for row in range(len(labels))], _ROW_HEIGHT * len(labels)
    parts = [_line(x(tick), 0, x(tick), bottom, "grid") for tick in x.ticks]
    parts += [_text(x.start - 10, y + 4, label, "end") for y, label in zip(middles, labels, strict=True)]
    return x, middles, parts + _bottom_labels(x, bottom, x_label, percent)


def _bottom_labels(x: _Axis, bottom: float, name: str, percent: bool) -> list[Markup]:
    ticks = [_text(x(tick), bottom + 16, _number(tick, percent), "middle", "tick") for tick in x.ticks]
    return [*ticks, _text((x.start + x.end) / 2, bottom + 36, name, "middle", "tick")]


def _number(value: float, percent: bool) -> str:
    return f"{round(100 * value, 1):g}%" if percent else f"{round(value, 2):,g}"


def _shorten(label: str) -> str:
    """Long names often differ only at the end, so the middle goes."""
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> Markup:
    return Markup('<line x1="{}" y1="{}" x2="{}" y2="{}" class="{}"/>').format(x1, y1, x2, y2, style)


def _box(x: float, y: float, width: float, height: float, color: str, text: str) -> Markup:
    box = Markup('<rect x="{:.1f}" y="{}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}</title></rect>')
    return box.format(x, y, width, height, color, text)


def _stroke(points: Iterable[tuple[float, float]], color: str, width: int = 2) -> Markup:
    path = " ".join(f"{x},{y}" for x, y in points)
    return Markup('<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>').format(
        path, color, width
    )


def _text(x: float, y: float, words: str, anchor: str, style: str = "") -> Markup:
    return Markup('<text x="{}" y="{}" text-anchor="{}" class="{}">{}</text>').format(
        x, y, anchor, style, words
    )


def _dot(mark: Mark) -> Markup:
    circle = Markup('<circle cx="{}" cy="{}" r="4.5" fill="{}" stroke="white"><title>{}</title></circle>')
    dot = circle.format(mark.x, mark.y, mark.color, mark.text)
    return Markup('<a href="{}">{}</a>').format(mark.link, dot) if mark.link else dot


def _svg(parts: Iterable[Markup], height: float, title: str) -> Markup:
    frame = Markup(
        '<div class="scroll"><svg class="chart" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg></div>'
    )
    return frame.format(_WIDTH, height, title, Markup().join(parts))
