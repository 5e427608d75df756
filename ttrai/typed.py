"""Lists and cards as people type them in running text."""

import re
from typing import Any

from ttrai.names import CARDS, ROUTE_COLORS, fold

_LONGEST = 10_000
_NOTHING = ("none", "nothing", "empty", "nocards")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?:\d{{1,3}}(?!\d)|\b(?:{'|'.join(_NUMBER_WORDS)})\b)"
_TIMES = r"\s*(?:[x\u00d7*:=]\s*)?"
_CARD = r"[^\W\d_]+?"
_COUNT_FIRST = re.compile(rf"\s*(?:(?P<count>{_COUNT}){_TIMES})?(?P<card>{_CARD})(?: cards?)?(?:\s+|$)")
_COUNT_LAST = re.compile(rf"\s*(?P<card>{_CARD}){_TIMES}(?P<count>{_COUNT})(?:\s+|$)")


def as_list(value: Any) -> Any:
    """The items of a list that was typed without brackets. Anything but text comes back as it is."""
    if not isinstance(value, str) or len(value) > _LONGEST:
        return value
    if fold(value) in _NOTHING:
        return []
    items: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[;\n]|,(?! ?D\.?C\b)", value))):
        # The comma in `Boston - New York, red` starts no new route.
        is_detail = part.isdecimal() or ROUTE_COLORS.get(part) is not None
        if is_detail and items and any(CARDS.get(card) is None for card, _ in counted_cards(items[-1])):
            items[-1] += f", {part}"
        else:
            items.append(part)
    return items


def _read_with(pattern: re.Pattern[str], text: str) -> list[tuple[str, int]] | None:
    cards, start = [], 0
    while start < len(text):
        found = pattern.match(text, start)
        if found is None:
            return None
        count = found["count"] or "1"
        cards.append((found["card"], int(count) if count.isdecimal() else _NUMBER_WORDS.index(count) + 1))
        start = found.end()
    return cards


def counted_cards(item: Any) -> list[tuple[Any, int]]:
    """The colours as typed, with their counts, in `red`, `2 red and a wild` or `red x2`.

    What cannot be read so comes back whole, to be refused as the name of a colour.
    """
    if not isinstance(item, str) or len(item) > _LONGEST or CARDS.get(item) is not None:
        return [(item, 1)]
    cards = []
    for part in re.split(r"[,;+&]|\band\b", " ".join(item.lower().split())):
        text = re.sub(r"^an? ", "", part.strip())
        # In `red 2 blue` the count could belong to either colour.
        leads = re.match(_COUNT, text) or not re.search(_COUNT, text)
        found = _read_with(_COUNT_FIRST if leads else _COUNT_LAST, text)
        if found is None:
            return [(item, 1)]
        cards += found
    return cards or [(item, 1)]
