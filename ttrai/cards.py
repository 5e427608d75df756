"""The train cards, which both games are played with."""

from collections.abc import Iterable, Sequence
from enum import IntEnum


class Color(IntEnum):
    """The colour of a card or a route. It indexes a `Cards` tuple."""

    RED = 0
    ORANGE = 1
    YELLOW = 2
    GREEN = 3
    BLUE = 4
    PURPLE = 5
    BLACK = 6
    WHITE = 7
    LOCOMOTIVE = 8
    """Cards only."""
    GRAY = 9
    """Routes only."""

    def __str__(self) -> str:
        return COLOR_NAMES[self]


COLOR_NAMES = tuple(color.name.lower() for color in Color)
PLAIN_COLORS = tuple(Color)[: Color.LOCOMOTIVE]
CARD_COLORS = (*PLAIN_COLORS, Color.LOCOMOTIVE)

Cards = tuple[int, ...]
"""How many cards there are of each of the nine `CARD_COLORS`."""

NO_CARDS: Cards = (0,) * len(CARD_COLORS)


def count_cards(cards: Iterable[int]) -> Cards:
    """Loose cards as counts."""
    counts = list(NO_CARDS)
    for card in cards:
        counts[card] += 1
    return tuple(counts)


def cards_to_json(cards: Sequence[int]) -> dict[str, int]:
    """Colour name to count, leaving out zeros."""
    return {name: count for name, count in zip(COLOR_NAMES, cards, strict=False) if count}


def describe_cards(cards: Sequence[int]) -> str:
    """Such as `2 red, 1 locomotive`."""
    return ", ".join(f"{count} {name}" for name, count in cards_to_json(cards).items()) or "no cards"
