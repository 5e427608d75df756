"""Sharing one hand among the routes of a plan."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ttrai.board.map import Route
from ttrai.board.rules import STANDARD, Rules
from ttrai.cards import CARD_COLORS, NO_CARDS, PLAIN_COLORS, Cards, Color, cards_to_json
from ttrai.game import Json
from ttrai_bots.board.planning.pace import CARDS_A_TURN

TUNNEL_RESERVE = 1
"""The cards to hold back for a tunnel. From a full deck, one covers it about six times in seven."""


def cards_needed(route: Route) -> int:
    """The cards of one colour to collect for a route. A ferry's locomotives come on top."""
    return route.length - route.ferry_locomotives + TUNNEL_RESERVE * route.tunnel


def wild_cards(route: Route) -> int:
    """How many of `cards_needed` may be locomotives."""
    return cards_needed(route) * route.locomotives_wild


def cards_of(color: Color, count: int, locomotives: int) -> Cards:
    return (*NO_CARDS[:color], count, *NO_CARDS[color + 1 : Color.LOCOMOTIVE], locomotives)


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
    if not all(route.locomotives_wild and not route.stand_in for route in routes):
        return sum(sum(step.missing) for step in share_hand(routes, hand))
    ferries = sum(route.ferry_locomotives for route in routes)
    return max(sum(shortfall(choose_colors(routes, hand), hand)) + ferries - hand[Color.LOCOMOTIVE], 0)


def _with_stand_ins(step: Step, left: list[int]) -> Step:
    """The step, finished with groups of the cards left if they are enough for all that it is missing."""
    wanted = step.route.stand_in * sum(step.missing)
    if not 0 < wanted <= sum(left):
        return step
    pay = list(step.pay)
    for _ in range(wanted):
        # The smallest piles are the least use elsewhere, and locomotives the most.
        color = min((c for c in CARD_COLORS if left[c]), key=lambda c: (c == Color.LOCOMOTIVE, left[c]))
        left[color] -= 1
        pay[color] += 1
    return Step(step.route, step.color, tuple(pay), NO_CARDS)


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
    short = {route: cards_needed(route) - plain[route] for route in routes}
    # Where locomotives pay for few routes, the others have first call on the colours.
    for route, other in itertools.product((r for r in routes if not r.locomotives_wild), reversed(routes)):
        if other.locomotives_wild and colors[other] == colors[route]:
            moved = min(short[route], plain[other])
            plain[route], short[route] = plain[route] + moved, short[route] - moved
            plain[other], short[other] = plain[other] - moved, short[other] + moved
    for_ferry = {route: take(Color.LOCOMOTIVE, route.ferry_locomotives) for route in routes}
    # A locomotive does most good as the last card of a long route.
    nearest = sorted(routes, key=lambda route: short[route] / route.length)
    wild = {route: take(Color.LOCOMOTIVE, short[route] * route.locomotives_wild) for route in nearest}
    steps = (
        Step(
            route,
            colors[route],
            cards_of(colors[route], plain[route], for_ferry[route] + wild[route]),
            cards_of(colors[route], short[route] - wild[route], route.ferry_locomotives - for_ferry[route]),
        )
        for route in routes
    )
    return [_with_stand_ins(step, left) if step.route.stand_in else step for step in steps]


def add_cards(piles: Iterable[Cards]) -> Cards:
    return tuple(map(sum, zip(NO_CARDS, *piles, strict=True)))


def turns_needed(steps: Sequence[Step], stations: int = 0, rules: Rules = STANDARD) -> int:
    """A turn for each claim and station, and for drawing the missing cards if every draw suits."""
    missing = add_cards(step.missing for step in steps)
    whole_turns = missing[Color.LOCOMOTIVE] * rules.face_up_locomotive_ends_turn
    return len(steps) + stations + whole_turns + math.ceil((sum(missing) - whole_turns) / CARDS_A_TURN)
