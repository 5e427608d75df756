"""Writing SVG. Text and attributes are escaped here, and nowhere else."""

from collections.abc import Iterable
from html import escape

from ttrai.board.picture.palette import INK
from ttrai.board.picture.sizes import text_width

# XML forbids these even when they are escaped.
_NOT_IN_XML = dict.fromkeys([*range(0x20), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " ")


def element(tag: str, children: Iterable[str] = (), /, **attributes: str | float | None) -> str:
    """An element around finished markup. `stroke_width` is `stroke-width`, and `class_` is `class`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(children)
    return f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>"


def plain(words: str) -> str:
    """Anyone's words as markup."""
    return escape(words if words.isprintable() else words.translate(_NOT_IN_XML))


def tooltip(words: str) -> str:
    return element("title", [plain(words)])


def text(words: str, x: float, y: float, size: float, **attributes: str | float | None) -> str:
    """One line of text around a point, held to the width that the layout allowed for it."""
    return element(
        "text",
        [plain(words)],
        x=x,
        y=y + size * 0.35,
        font_size=size,
        textLength=text_width(words, size) if len(words) > 1 else None,
        lengthAdjust="spacingAndGlyphs" if len(words) > 1 else None,
        **attributes,
    )


def line(path: str, color: str, width: float, **attributes: str | float | None) -> str:
    return element("path", d=path, fill="none", stroke=color, stroke_width=width, **attributes)


def badge(words: str, x: float, y: float, fill: str, ink: str = INK, radius: float = 11) -> str:
    """A disc that bears a letter or a few."""
    size = radius * min(1.4, 1.7 / max(text_width(words, 1), 0.1))
    disc = element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=INK, stroke_width=2)
    return disc + text(words, x, y, size, fill=ink)


def _value(value: str | float) -> str:
    return plain(value) if isinstance(value, str) else f"{round(value, 2):g}"
