"""The chance of collecting the cards for some routes, and claiming them, before the game ends.

A route for points can give way to another that suits the hand. A ticket's route cannot, so its last few
cards decide whether the ticket is finished.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import sub
from typing import NamedTuple

from ttrai.board.map import Route, Ticket
from ttrai.cards import PLAIN_COLORS, Cards, Color
from ttrai_bots.board.planning.means import Means
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.payment import cards_needed, choose_colors, shortfall, wild_cards
from ttrai_bots.board.planning.prices import Prices

MOST_ODDMENTS = 2
"""A gray route this short is paid for with the draws that suit no other."""
_LOCOMOTIVE_COLORS = 1.2
"""Locomotives turn up as often as so many colours."""
_LOGISTIC_SLOPE = 1.7
"""Of the logistic curve that lies closest to a normal one."""
_BOUNDS = 0.02, 0.9
"""On the chance that a draw brings a named colour, whatever a file of prices says."""


class _Wait(NamedTuple):
    """The draws that it takes to collect some cards."""

    mean: float
    variance: float


def _wait_for(lacking: Sequence[int], wild_share: float, prices: Prices) -> _Wait:
    """`lacking` is by colour, most first. A draw suits less often as each colour is finished."""
    miss = 1 - min(max(prices.color_found, _BOUNDS[0]), _BOUNDS[1])
    mean = variance = 0.0
    for colors, (count, fewer) in enumerate(zip(lacking, [*lacking[1:], 0], strict=True), 1):
        if count > fewer:
            suits, cards = 1 - miss ** (colors + wild_share * _LOCOMOTIVE_COLORS), colors * (count - fewer)
            mean += cards / suits
            variance += cards * (1 - suits) / suits**2
    return _Wait(mean, variance)


def _wait_for_cards(routes: Sequence[Route], means: Means, prices: Prices) -> _Wait:
    """How long the hand and the row leave these routes unpaid."""
    colors, locomotives = choose_colors(routes, means.hand), means.hand[Color.LOCOMOTIVE]
    ferries, wild = sum(route.ferry_locomotives for route in routes), sum(map(wild_cards, routes))
    spare = min(locomotives - ferries, wild)
    in_all = max(sum(shortfall(colors, means.hand)) - spare, 0)
    if not in_all:
        return _Wait(0, 0)
    named = {r: c for r, c in colors.items() if r.color != Color.GRAY or cards_needed(r) > MOST_ODDMENTS}
    short = shortfall(named, means.hand)
    lacking = [max(short[color] - means.row.count(color), 0) for color in PLAIN_COLORS]
    showing = sum(short) - sum(lacking)
    for _ in range(min(spare, sum(lacking))):
        lacking[lacking.index(max(lacking))] -= 1
    lacking.append(max(-spare, 0))
    wait = _wait_for(sorted(lacking, reverse=True), wild / sum(route.length for route in routes), prices)
    return _Wait(max(wait.mean + showing, in_all), wait.variance)


def chance_in_time(routes: Sequence[Route], means: Means, prices: Prices) -> float:
    """That all of these routes are claimed, if the seat does nothing else."""
    if not routes:
        return 1.0
    wait = _wait_for_cards(routes, means, prices)
    # Half a turn is added because time that is exactly enough is enough.
    slack = means.draws - CARDS_A_TURN * len(routes) - wait.mean + CARDS_A_TURN / 2
    spread = math.sqrt(wait.variance + prices.end_doubt * max(means.draws, 0) + 1)
    return (1 + math.tanh(_LOGISTIC_SLOPE * slack / spread / 2)) / 2


class Deadline:
    """What a claim or a card does to the tickets' chance, in points: the most valuable one is at stake."""

    def __init__(self, serves: Mapping[Route, Ticket], means: Means, prices: Prices) -> None:
        self._routes, self._means, self._prices = list(serves), means, prices
        self._swing = 2 * max((ticket.points for ticket in serves.values()), default=0)

    def _worth(self, routes: Sequence[Route], means: Means) -> float:
        return self._swing * chance_in_time(routes, means, self._prices)

    @cached_property
    def _worth_now(self) -> float:
        return self._worth(self._routes, self._means)

    def cost_of(self, route: Route, pay: Cards) -> float:
        """What the tickets are expected to lose by the turn and the cards that a claim takes."""
        means = self._means
        after = means._replace(draws=means.draws - CARDS_A_TURN, hand=tuple(map(sub, means.hand, pay)))
        rest = [other for other in self._routes if other is not route]
        return max(self._worth_now - self._worth(rest, after), 0)

    def savings(self) -> dict[Color, float]:
        """What one more card is expected to save them, for each colour that they may lack."""
        # A card on show is safe only once it is taken.
        means = self._means._replace(row=())
        before, short = (
            self._worth(self._routes, means),
            shortfall(choose_colors(self._routes, means.hand), means.hand),
        )
        savings = {}
        for color in [*(color for color in PLAIN_COLORS if short[color]), Color.LOCOMOTIVE]:
            hand = tuple(count + (other == color) for other, count in enumerate(means.hand))
            savings[color] = max(self._worth(self._routes, means._replace(hand=hand)) - before, 0)
        return savings
