"""Names as people type them. A near miss is refused with the nearest match, and never guessed."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, Generic, TypeVar

from ttrai.cards import CARD_COLORS, PLAIN_COLORS, Color
from ttrai.errors import InvalidInput

T = TypeVar("T")

MAX_NAME_LENGTH = 100

_SAINT = frozenset({"st", "ste", "saint", "sainte"})
# Unicode splits most accented letters into a letter and one of these marks, but not the letters listed.
_UNACCENTED = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_DASHES = "[-\u2010-\u2015\u2043\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d]+>?"
_BETWEEN_NAMES = re.compile(rf"{_DASHES}|[/\u2192\u2194]|\sto\s", re.IGNORECASE)
_SHORTEST_PART = 4
_FEW_CHOICES = 10

_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60
_short.maxlevel = 2


def quote(value: Any) -> str:
    """A piece of input as an error message shows it: escaped, and cut short if it is long."""
    return _short.repr(value)


@lru_cache(maxsize=4096)
def _fold(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_UNACCENTED)
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in plain).split()
    return "".join("st" if word in _SAINT else word for word in words) or plain.strip()


def fold(name: str) -> str:
    """What is left of a name without its case, spacing, punctuation, accents and spelling of Saint."""
    return _fold(name) if len(name) <= 4 * MAX_NAME_LENGTH else name


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """The choice that is most like the text, if any is much like it."""
    folded = {fold(choice): choice for choice in choices}
    key = fold(text[:MAX_NAME_LENGTH])
    alike = chain(
        difflib.get_close_matches(key, folded, n=1),
        (other for other in folded if len(other) == len(key) and sorted(other) == sorted(key)),
        (other for other in folded if len(key) > 2 and (other.startswith(key) or key.startswith(other))),
    )
    return next((folded[other] for other in alike), None)


def _mistyped(text: str, choices: Iterable[str]) -> str | None:
    """The choice that the text is a slip for, or a part of. Unlike `nearest`, it knows Bern from Berlin."""
    folded = {fold(choice): choice for choice in choices}
    key = fold(text[:MAX_NAME_LENGTH])
    same_size = [other for other in folded if abs(len(other) - len(key)) <= 1]
    wholes = [other for other in folded if len(key) >= _SHORTEST_PART and other.startswith(key)]
    words = [fold(word) for word in text[:MAX_NAME_LENGTH].split()]
    alike = chain(
        difflib.get_close_matches(key, folded, n=1, cutoff=0.85),
        difflib.get_close_matches(key, same_size, n=1, cutoff=0.8),
        (other for other in same_size if other[:1] == key[:1] and sorted(other) == sorted(key)),
        wholes[:1],
        (start for start in accumulate(words) if len(start) >= _SHORTEST_PART and start in folded),
    )
    return next((folded[other] for other in alike), None)


def unknown(what: str, text: Any, choices: Iterable[str]) -> str:
    """The message for a name that is none of the choices."""
    choices = list(choices)
    return _unknown(what, text, choices, nearest(str(text), choices))


def _unknown(what: str, text: Any, choices: Collection[str], match: str | None) -> str:
    if match:
        return f"unknown {what} {quote(text)}; did you mean {match!r}?"
    if 0 < len(choices) <= _FEW_CHOICES:
        return f"unknown {what} {quote(text)}; choose from {', '.join(choices)}"
    return f"unknown {what} {quote(text)}"


class Names(Generic[T]):
    """Things of one kind, such as the cities of a map, to be looked up by name.

    With `only_slips`, a hint is given only for a slip of the keys: a name that is merely like a
    city's is more often another city.
    """

    def __init__(
        self,
        what: str,
        things: Mapping[str, T],
        aliases: Mapping[str, T] | None = None,
        *,
        only_slips: bool = False,
    ) -> None:
        self.what = what
        self._things = things
        self._aliases = aliases or {}
        self._only_slips = only_slips
        self._folded: dict[str, list[T]] = {}
        for name, thing in things.items():
            self._folded.setdefault(fold(name), []).append(thing)
        for name, thing in self._aliases.items():
            self._folded.setdefault(fold(name), [thing])

    def get(self, text: Any) -> T | None:
        """The one thing of this name, or None."""
        if not isinstance(text, str):
            return None
        if text in self._things:
            return self._things[text]
        found = self._folded.get(fold(text), [])
        return found[0] if len(found) == 1 else None

    def find(self, text: Any, field: str = "") -> T:
        """The thing of this name. Raises `InvalidInput` with the nearest match."""
        found = self.get(text)
        if found is None:
            raise InvalidInput(self.complaint(text), field)
        return found

    def complaint(self, text: Any) -> str:
        """What to say of something that names none of them."""
        if not isinstance(text, str):
            return f"expected the name of a {self.what}, not {quote(text)}"
        if self._only_slips:
            return _unknown(self.what, text, self._things, _mistyped(text, [*self._things, *self._aliases]))
        return unknown(self.what, text, self._things)

    def split(self, text: str, field: str = "") -> tuple[str, str]:
        """The two names in `A - B` or `A to B`, as they were typed. Either may hold a dash of its own."""

        def parted_at(marks: re.Pattern[str]) -> list[tuple[str, str]]:
            found = marks.finditer(text[: 4 * MAX_NAME_LENGTH])
            return [(self._without_from(text[: mark.start()]), text[mark.end() :]) for mark in found]

        ways = parted_at(_BETWEEN_NAMES) or [
            way for way in parted_at(re.compile(r"\s+")) if None not in map(self.get, way)
        ]
        if not ways:
            raise InvalidInput(f"expected two names with a dash between them, not {quote(text)}", field)
        known = [sum(self.get(name) is not None for name in way) for way in ways]
        if known.count(2) > 1:
            raise InvalidInput(f"{quote(text)} splits in two ways; write it as a list of two names", field)
        first, second = ways[known.index(max(known))]
        return first.strip(), second.strip()

    def _without_from(self, name: str) -> str:
        return name if self.get(name) is not None else re.sub(r"(?i)^\s*from\s", "", name)


_PURPLES = dict.fromkeys(("pink", "violet", "magenta", "lilac"), Color.PURPLE)
_CARD_ALIASES = _PURPLES | dict.fromkeys(
    ("wild", "wild card", "joker", "loco", "rainbow", "engine"), Color.LOCOMOTIVE
)
_CARD_NAMES = {str(color): color for color in CARD_COLORS}
CARDS = Names(
    "card colour",
    _CARD_NAMES,
    _CARD_ALIASES | {f"{name}s": color for name, color in (_CARD_NAMES | _CARD_ALIASES).items()},
)
ROUTE_COLORS = Names(
    "route colour",
    {str(color): color for color in (*PLAIN_COLORS, Color.GRAY)},
    _PURPLES
    | dict.fromkeys(("grey", "any", "neutral", "none", "wild", "colorless", "colourless"), Color.GRAY),
)
