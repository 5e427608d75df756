"""Which cards pay for what."""

from collections.abc import Iterator
from functools import lru_cache
from operator import add
from typing import NamedTuple

from ttrai.board.map import Map, Route
from ttrai.cards import NO_CARDS, PLAIN_COLORS, Cards, Color, describe_cards

LOCOMOTIVE = Color.LOCOMOTIVE
MAX_WAYS = 100
"""The most ways to pay that are listed for one route. Without stand-ins there are at most 97."""


class Price(NamedTuple):
    """Each space takes a card of the colour, a locomotive, or a group of cards that stands in for either."""

    color: Color
    """Gray is any one colour, and the locomotive's allows nothing else."""
    spaces: int
    least_locomotives: int
    """The spaces that a card of the colour cannot pay for."""
    most_locomotives: int
    stand_in: int = 0
    """The cards in a group. 0 where there are no groups."""

    @classmethod
    def of(cls, route: Route) -> "Price":
        return cls(route.color, route.length, route.ferry_locomotives, route.most_locomotives, route.stand_in)

    @classmethod
    def plain(cls, color: Color, cards: int, locomotives_wild: bool = True) -> "Price":
        """That of a station, or of the rest of a tunnel."""
        return cls(color, cards, 0, cards if locomotives_wild else 0)

    @property
    def colors(self) -> tuple[Color, ...]:
        return tuple(color for color in PLAIN_COLORS if self.color in (color, Color.GRAY))

    def cards(self, groups: int) -> int:
        """How many cards it comes to with so many groups."""
        return self.spaces + groups * (self.stand_in - 1)


@lru_cache(maxsize=64)
def prices(map: Map) -> tuple[Price, ...]:
    """Those of its routes."""
    return tuple(Price.of(route) for route in map.routes)


def fits(price: Price, pay: Cards) -> bool:
    """Whether these cards are exactly the price. It need not be the cheapest way to pay it."""
    groups, odd = divmod(sum(pay) - price.spaces, price.stand_in - 1) if price.stand_in else (0, 0)
    if odd or not 0 <= groups <= price.spaces or sum(pay) != price.cards(groups):
        return False
    colored = max((pay[color] for color in price.colors), default=0)
    locomotives = max(price.spaces - colored, price.least_locomotives) - groups
    return locomotives <= min(pay[LOCOMOTIVE], price.most_locomotives)


def why_unfit(price: Price, pay: Cards) -> str:
    """The rule that a payment breaks, to follow the name of what it would buy."""
    if price.stand_in:
        return f"takes {describe_price(price)}; it cannot be paid with {describe_cards(pay)}"
    if sum(pay) != price.spaces:
        return f"costs {_counted(price.spaces, 'card')}, not {sum(pay)}"
    if not fits(Price.plain(price.color, price.spaces), pay):
        wanted = {Color.GRAY: "cards of one colour", LOCOMOTIVE: "nothing"}.get(price.color)
        wild = " but locomotives" if price.color == LOCOMOTIVE else " and locomotives"
        wanted = (wanted or f"{price.color} cards") + wild * (price.most_locomotives > 0)
        return f"is paid with {wanted}, not with {describe_cards(pay)}"
    if pay[LOCOMOTIVE] < price.least_locomotives:
        return f"is a ferry: at least {price.least_locomotives} must be locomotives"
    if price.most_locomotives:
        return f"takes only {_counted(price.most_locomotives, 'locomotive')} on this map"
    return "cannot be paid with locomotives on this map"


def describe_price(price: Price) -> str:
    """Such as `2 red cards and 1 locomotive, and any 3 cards may stand in for one`."""
    if price.color == LOCOMOTIVE:
        return _counted(price.spaces, "locomotive")
    colored, gray = price.spaces - price.least_locomotives, price.color == Color.GRAY
    cards = _counted(colored, "card" if gray else f"{price.color} card") + " of one colour" * (
        gray and colored > 1
    )
    parts = [cards] * (colored > 0) + [_counted(price.least_locomotives, "locomotive")] * (
        colored < price.spaces
    )
    return " and ".join(parts) + f", and any {price.stand_in} cards may stand in for one" * (
        price.stand_in > 0
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def can_pay(hand: Cards, price: Price) -> bool:
    return bool(ways_to_pay(hand, price, most=1))


@lru_cache(maxsize=1024)
def ways_to_pay(hand: Cards, price: Price, unknown: int = 0, most: int = MAX_WAYS) -> tuple[Cards, ...]:
    """Each distinct way once, those with the fewest cards first, up to `most`.

    The hand may hold so many `unknown` cards as well, each of which could be any.
    """
    ways: dict[Cards, None] = {}
    for groups in range(price.spaces + 1 if price.stand_in else 1):
        if price.cards(groups) > sum(hand) + unknown:
            break
        for singles, guessed in _singles(hand, price, groups, unknown):
            if groups:
                left = [max(0, held - paid) for held, paid in zip(hand, singles, strict=True)]
                mixes = _mixes(left, groups * price.stand_in, unknown - guessed, most)
                ways.update((tuple(map(add, singles, mix)), None) for mix in mixes)
            else:
                ways[singles] = None
            if len(ways) >= most:
                return tuple(ways)[:most]
    return tuple(ways)


def _singles(hand: Cards, price: Price, groups: int, unknown: int) -> Iterator[tuple[Cards, int]]:
    """The ways to pay a card each for the spaces that the groups leave, and the unknown cards they take."""
    spaces = price.spaces - groups
    fewest, most = max(0, price.least_locomotives - groups), min(price.most_locomotives, spaces)
    held = hand[LOCOMOTIVE]
    for color in price.colors:
        for locomotives in range(max(fewest, spaces - hand[color] - unknown), min(most, spaces - 1) + 1):
            guessed = max(0, spaces - locomotives - hand[color]) + max(0, locomotives - held)
            if guessed > unknown:
                break
            pay = list(NO_CARDS)
            pay[color], pay[LOCOMOTIVE] = spaces - locomotives, locomotives
            yield tuple(pay), guessed
    if most == spaces <= held + unknown:
        yield (*NO_CARDS[:LOCOMOTIVE], spaces), max(0, spaces - held)


def _mixes(hand: list[int], size: int, unknown: int, most: int) -> list[Cards]:
    """The first ways to pick so many cards, those with the fewest locomotives first."""
    picks: list[tuple[Cards, int, int]] = [((), size, unknown)]
    rest = sum(hand)
    for held in reversed(hand):
        rest -= held
        # Each pick leaves enough for the other colours to finish it, so the first few are all that is needed.
        picks = [
            ((count, *picked), wanted - count, guesses - max(0, count - held))
            for picked, wanted, guesses in picks
            for count in range(max(0, wanted - rest - guesses), min(wanted, held + guesses) + 1)
            if len(picked) < LOCOMOTIVE or count == wanted
        ][:most]
    return [picked for picked, _, _ in picks]
