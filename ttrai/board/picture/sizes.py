"""The sizes of things on the board, in the picture's own units."""

import unicodedata

SPACE = 37.0
"""From one train space to the next, where a route has all the room that it wants."""
SPACE_GAP = 4.0
LONGEST_SPACE = 62.0
TRACK_WIDTH = 14.0
TRACK_SPACING = 17.0
"""Between the centre lines of a double."""
TRACK_CLEARANCE = 10.5
"""How far from its centre line a track's ink reaches, with a tunnel's walls or an owner's train."""
CITY_RADIUS = 10.0
CITY_CLEARANCE = 15.0
"""How far a city's ink reaches, with a station or a ticket's letter on it."""
FONT_SIZE = 16.0
LINE_HEIGHT = 17.0
MARGIN = 66.0

_NARROW = frozenset(" .,:;'!|()-fijlrtI")
_WIDE = frozenset("mwMW@%")


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """The width that text is given. The picture holds it to this, whatever font the viewer has."""
    return size * sum(map(_width_in_ems, text))


def _width_in_ems(char: str) -> float:
    if unicodedata.combining(char):
        return 0.0
    if char in _WIDE or unicodedata.east_asian_width(char) in "WF":
        return 0.95
    return 0.31 if char in _NARROW else 0.70 if char.isupper() else 0.56
