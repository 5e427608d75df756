"""The single values of a map file, which may be JSON's own or text from YAML or a spreadsheet."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from ttrai.board.map import MAX_ENDS, MAX_POINTS
from ttrai.cards import Color
from ttrai.errors import InvalidInput
from ttrai.names import MAX_NAME_LENGTH, ROUTE_COLORS, Names, quote
from ttrai.schema import Faults, join

Reader = Callable[[Any], Any]
Word = TypeVar("Word", bound=StrEnum)

# A spreadsheet may show 3 as 3.0, 3,00 or 3E+00. But 3.000 could be three thousand.
_NUMBER = re.compile(r"\+?\d{1,9}(?:[.,](?!000$)\d{1,9})?(?:e\+?\d\d?)?", re.IGNORECASE)
_FLAGS = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "x"), True) | dict.fromkeys(
    ("0", "0.0", "false", "f", "no", "n"), False
)
_PLAIN_NUMBER = str.maketrans({",": ".", "\u2212": "-", "°": None})
_BETWEEN_ITEMS = re.compile(r"[/;,|]")
_MOST_NAMES = 10
_UNSHOWABLE = ("Cc", "Cs", "Cn")


def whole(least: int, most: int) -> Callable[[Any], int]:
    """A reader of whole numbers in this range."""

    def read(value: Any) -> int:
        match = _NUMBER.fullmatch(str(value).strip()) if isinstance(value, str | int | float) else None
        number = float(match[0].replace(",", ".")) if match else math.nan
        if not number.is_integer() or not least <= number <= most:
            raise InvalidInput(f"expected a whole number from {least} to {most}, not {quote(value)}")
        return int(number)

    return read


def degrees(most: int) -> Callable[[Any], float]:
    """A reader of latitudes or longitudes. None reaches a thousand, so a comma is the decimal mark."""

    def read(value: Any) -> float:
        try:
            angle = float(unicodedata.normalize("NFKC", str(value)).translate(_PLAIN_NUMBER))
        except ValueError:
            angle = math.nan
        if not abs(angle) <= most:
            raise InvalidInput(f"expected degrees from -{most} to {most}, not {quote(value)}")
        return angle

    return read


def flag(value: Any) -> bool:
    found = _FLAGS.get(str(value).strip().lower())
    if found is None:
        raise InvalidInput(f"expected yes or no, true or false, or 1 or 0, not {quote(value)}")
    return found


def name(value: Any) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise InvalidInput(f"expected a name, not {quote(value)}")
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise InvalidInput(f"a name has 1 to {MAX_NAME_LENGTH} characters, not {len(text)}")
    if not text.isprintable() and any(unicodedata.category(char) in _UNSHOWABLE for char in text):
        raise InvalidInput(f"the name {quote(text)} holds a control character")
    if text.isascii() and not any(map(str.isalnum, text)):
        raise InvalidInput(f"the name {quote(text)} has no letter or digit")
    return text


def names(value: Any) -> tuple[str, ...]:
    """A list of names or, as in a spreadsheet's cell, text with a mark between them."""
    listed = _BETWEEN_ITEMS.split(value) if isinstance(value, str) else value
    if not isinstance(listed, list | tuple) or len(listed) > _MOST_NAMES:
        raise InvalidInput(f"expected up to {_MOST_NAMES} names, not {quote(value)}")
    return tuple(name(one) for one in listed if not is_blank(one))


def words(what: str, choices: type[Word]) -> Callable[[Any], tuple[Word, ...]]:
    """A reader of lists of these words, in which each comes at most once."""
    known = Names(what, {str(choice): choice for choice in choices})

    def read(value: Any) -> tuple[Word, ...]:
        found = tuple(map(known.find, names(value)))
        if len(set(found)) < len(found):
            raise InvalidInput(f"{max(found, key=found.count)} is listed twice")
        return found

    return read


def ends(value: Any) -> tuple[tuple[str, int], ...]:
    """Places with their points: an object or, as in a spreadsheet's cell, `France 5 / Italy 8`."""
    pairs: list[Any] = list(value.items()) if isinstance(value, Mapping) else []
    if isinstance(value, str):
        parts = _BETWEEN_ITEMS.split(value.replace(":", " "), MAX_ENDS + 1)
        pairs = [part.rsplit(maxsplit=1) for part in parts if part.strip()]
    if not 0 < len(pairs) <= MAX_ENDS or any(len(pair) != 2 for pair in pairs):
        wanted = f"1 to {MAX_ENDS} places with their points, such as France 5 / Italy 8"
        raise InvalidInput(f"expected {wanted}, not {quote(value)}")
    return tuple((name(place), whole(1, MAX_POINTS)(points)) for place, points in pairs)


def color(value: Any) -> Color:
    return value if isinstance(value, Color) else ROUTE_COLORS.find(value)


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


class Keys:
    """The keys of one kind of object, each with the reader of its value."""

    def __init__(self, readers: Mapping[str, Reader]) -> None:
        self.readers = readers
        self.names = Names("key", {key: key for key in readers})

    def read(self, data: Any, faults: Faults, where: str = "") -> dict[str, Any]:
        """The values given, under their proper keys. One at fault is noted, and comes back as None."""
        if not isinstance(data, Mapping):
            faults.add(where, f"expected an object with keys, not {quote(data)}")
            return {}
        values = {}
        for typed, value in data.items():
            key = faults.attempt(join(where, str(typed)[:MAX_NAME_LENGTH]), self.names.find, typed)
            if key in values:
                faults.add(where, f"the key {key!r} is given twice")
            elif key and not is_blank(value):
                values[key] = faults.attempt(join(where, key), self.readers[key], value)
        return values
