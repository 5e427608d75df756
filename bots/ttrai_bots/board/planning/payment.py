"""Sharing one hand among the routes of a plan."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ttrai.board.map import Route
from ttrai.cards import NO_CARDS, PLAIN_COLORS, Cards, Color, cards_to_json
from ttrai.game import Json
from ttrai_bots.board.planning.pace import CARDS_A_TURN

TUNNEL_RESERVE = 1
"""The cards to hold back for a tunnel. From a full deck, one covers it about six times in seven."""


def cards_needed(route: Route) -> int:
    """The cards of one colour to collect for a route. A ferry's locomotives come on top."""
    return route.length - route.ferry_locomotives + TUNNEL_RESERVE * route.tunnel


def cards_of(color: Color, count: int, locomotives: int) -> Cards:
    return (*(count * (color == other) for other in PLAIN_COLORS), locomotives)


@dataclass(frozen=True)
class Step:
    """A route to claim. `pay` and `missing` together make its price and any reserve for a tunnel."""

    route: Route
    color: Color
    pay: Cards
    missing: Cards

    @property
    def ready(self) -> bool:
        return not any(self.missing)

    @property
    def price(self) -> Cards:
        """The cards to lay down once it is ready. A tunnel's reserve is a locomotive if there is one."""
        plain = min(self.pay[self.color], self.route.length - self.route.ferry_locomotives)
        return cards_of(self.color, plain, self.route.length - plain)

    def to_json(self) -> Json:
        return {
            "route": self.route.to_json(),
            "length": self.route.length,
            "points": self.route.points,
            "pay": cards_to_json(self.pay),
            "missing": cards_to_json(self.missing),
            "extra_cards": TUNNEL_RESERVE * self.route.tunnel,
        }


def choose_colors(
    routes: Sequence[Route], hand: Cards, chosen: Mapping[Route, Color] | None = None
) -> dict[Route, Color]:
    """Give each gray route, longest first, the colour that the other routes leave most of."""
    colors, spare, gray = dict(chosen or {}), list(hand[: Color.LOCOMOTIVE]), []
    for route in routes:
        color = colors.setdefault(route, route.color)
        if color in PLAIN_COLORS:
            spare[color] -= cards_needed(route)
        else:
            gray.append(route)
    for route in sorted(gray, key=lambda route: (-cards_needed(route), route.index)):
        needed = cards_needed(route)
        # The smallest pile that is enough, or else the largest.
        pile = spare.index(min([count for count in spare if count >= needed] or [max(spare)]))
        colors[route] = PLAIN_COLORS[pile]
        spare[pile] -= needed
    return colors


def shortfall(colors: Mapping[Route, Color], hand: Cards) -> list[int]:
    """For each plain colour, how many more cards these routes take than the hand holds."""
    spare = list(hand[: Color.LOCOMOTIVE])
    for route, color in colors.items():
        spare[color] -= cards_needed(route)
    return [max(-count, 0) for count in spare]


def count_missing(routes: Sequence[Route], hand: Cards) -> int:
    """How many cards `share_hand` would leave missing."""
    ferries = sum(route.ferry_locomotives for route in routes)
    return max(sum(shortfall(choose_colors(routes, hand), hand)) + ferries - hand[Color.LOCOMOTIVE], 0)


def share_hand(
    routes: Sequence[Route], hand: Cards, chosen: Mapping[Route, Color] | None = None
) -> list[Step]:
    """Pay for the routes in order, as far as the hand goes. `chosen` fixes colours for gray ones."""
    colors = choose_colors(routes, hand, chosen)
    left = list(hand)

    def take(color: Color, wanted: int) -> int:
        taken = min(left[color], wanted)
        left[color] -= taken
        return taken

    plain = {route: take(colors[route], cards_needed(route)) for route in routes}
    for_ferry = {route: take(Color.LOCOMOTIVE, route.ferry_locomotives) for route in routes}
    short = {route: cards_needed(route) - plain[route] for route in routes}
    # A locomotive does most good as the last card of a long route.
    nearest = sorted(routes, key=lambda route: short[route] / route.length)
    wild = {route: take(Color.LOCOMOTIVE, short[route]) for route in nearest}
    return [
        Step(
            route,
            colors[route],
            cards_of(colors[route], plain[route], for_ferry[route] + wild[route]),
            cards_of(colors[route], short[route] - wild[route], route.ferry_locomotives - for_ferry[route]),
        )
        for route in routes
    ]


def add_cards(piles: Iterable[Cards]) -> Cards:
    return tuple(map(sum, zip(NO_CARDS, *piles, strict=True)))


def turns_needed(steps: Sequence[Step], stations: int = 0) -> int:
    """A turn for each claim and station, and for drawing the missing cards if every draw suits."""
    missing = add_cards(step.missing for step in steps)
    plain = math.ceil(sum(missing[: Color.LOCOMOTIVE]) / CARDS_A_TURN)
    return len(steps) + stations + plain + missing[Color.LOCOMOTIVE]
