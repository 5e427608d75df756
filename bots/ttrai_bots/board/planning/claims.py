"""Which of a plan's routes to claim now, and with which cards."""

import math
from collections.abc import Iterator
from functools import cached_property
from operator import sub

from ttrai.board.legal import has_deck
from ttrai.board.longest_path import longest_path
from ttrai.board.map import Route
from ttrai.board.moves import BoardMove, BuildStation, Claim
from ttrai.board.payments import Price, ways_to_pay
from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS, TUNNEL_CARDS
from ttrai.cards import PLAIN_COLORS, Cards, Color
from ttrai_bots.board.planning.deadline import Deadline
from ttrai_bots.board.planning.forest import net_ticket_points
from ttrai_bots.board.planning.last_turn import as_scored, last_turn_plan, payable_routes, touched_cities
from ttrai_bots.board.planning.pace import earliest_end
from ttrai_bots.board.planning.payment import Step, add_cards
from ttrai_bots.board.planning.schedule import ClaimSchedule
from ttrai_bots.board.planning.terrain import count_trains

_RESERVE_TRAINS = 4
"""Kept for detours while a ticket is unfinished."""
_WAYS_TRIED = 24
_TOO_SOON = 1e6
"""More than any claim gains."""


def tunnel_odds(position: BoardPosition, route: Route, pay: Cards) -> float:
    """The chance that the rest of the hand covers what the route turns out to cost."""
    if not route.tunnel:
        return 1.0
    deck, left = position.map.deck, list(map(sub, position.hand, pay))
    colors = [color for color in PLAIN_COLORS if pay[color]]
    spare = sum(left[color] for color in colors) + left[Color.LOCOMOTIVE] * route.locomotives_wild
    hit = (sum(deck[color] for color in colors) + deck[Color.LOCOMOTIVE]) / sum(deck)
    return sum(
        math.comb(TUNNEL_CARDS, extra) * hit**extra * (1 - hit) ** (TUNNEL_CARDS - extra)
        for extra in range(min(spare, TUNNEL_CARDS) + 1)
    )


class Timing:
    """What a plan gains by making each of its claims now, rather than drawing cards first."""

    def __init__(self, position: BoardPosition, schedule: ClaimSchedule) -> None:
        self.position, self.schedule, self.prices = position, schedule, schedule.network.survey.prices
        self._trains = position.players[position.seat].trains
        self._unpromised = list(map(sub, position.hand, add_cards(step.pay for step in schedule.steps)))
        self.deadline = Deadline(schedule.serves, schedule.means, self.prices)
        self._covered = all(step.ready for step in schedule.steps)

    def stake(self, route: Route) -> float:
        """The points that leaving it for later may cost, given the cards that rivals were seen to take."""
        position, seen = self.position, 0
        for seat, rival in enumerate(position.players):
            if seat != position.seat:
                known = rival.known_cards
                seen = max(seen, max(known) if route.color == Color.GRAY else known[route.color])
        growth = 1 + self.prices.seen_cards * min(seen / route.length, 1)
        return float(growth * self.schedule.network.stakes.item(route.index))

    @cached_property
    def _sure_turns(self) -> int:
        """The seat's turns, this one included, if a rival ends the game as soon as can be."""
        position = self.position
        rivals = (seat for seat in range(len(position.players)) if seat != position.seat)
        return 1 + min(earliest_end(position, seat) for seat in rivals)

    @cached_property
    def _last_claim(self) -> Route | None:
        """A route so short that the others start the final round without it, and so can wait until then."""
        routes = [step.route for step in self.schedule.steps]
        room = FINAL_ROUND_TRAINS - (self._trains - count_trains(routes))
        return min((route for route in routes if route.length <= room), key=self.stake, default=None)

    def _cost(self, step: Step, pay: Cards) -> float:
        prices, route = self.prices, step.route
        robbed = sum(
            max(paid - own - free, 0) for paid, own, free in zip(pay, step.pay, self._unpromised, strict=True)
        )
        locomotives = max(pay[Color.LOCOMOTIVE] - route.ferry_locomotives, 0)
        # A locomotive is never spent where the colour would do.
        wild = self.schedule.network.survey.locomotive_price * locomotives * (0.01 if self._covered else 1)
        wasted = prices.held_card * (sum(pay) - route.length)
        failure = prices.failed_tunnel * (1 - tunnel_odds(self.position, route, pay))
        delay = prices.late_ticket * self.deadline.cost_of(route, pay)
        return wild + wasted + prices.robbed_card * robbed + failure + delay

    def _gain(self, route: Route) -> float:
        prices, schedule = self.prices, self.schedule
        needed = [other for other in schedule.serves if other is not route]
        claims = len(schedule.steps)
        hurried = self._sure_turns <= prices.leeway * claims + 1
        gain = self.stake(route) + (prices.hurry if hurried else -prices.patience)
        if self._sure_turns <= claims:
            gain += route.points  # A draw now may well cost the plan a claim.
            gain += schedule.serves[route].points if route in schedule.serves else 0
        if route is self._last_claim:
            gain -= prices.claim
        if route in schedule.serves:
            return gain + prices.tickets_first
        if needed:
            spare = self._trains - route.length - count_trains(needed)
            gain -= prices.spare_train * max(_RESERVE_TRAINS - spare, 0)
        return gain

    def _ends_too_soon(self, step: Step) -> bool:
        """Whether it starts the final round while the tickets need more than one paid-for claim."""
        schedule = self.schedule
        rest = [other for other in schedule.steps if other is not step and other.route in schedule.serves]
        actions = len(rest) + sum(not loan.built for loan in schedule.network.forest.loans)
        starts = self._trains - step.route.length <= FINAL_ROUND_TRAINS < self._trains
        return starts and (actions > 1 or not all(other.ready for other in rest))

    @cached_property
    def payable(self) -> dict[Claim, float]:
        """Each route that the hand pays for, in its best way and with its gain. The best come first."""
        hand, gains = self.position.hand, {}
        most = max(hand[: Color.LOCOMOTIVE]) + hand[Color.LOCOMOTIVE]
        for step in self.schedule.steps:
            route, ways = step.route, [step.pay] if step.ready and not step.route.tunnel else []
            if route.length <= most or route.stand_in:
                ways += ways_to_pay(hand, Price.of(route), most=_WAYS_TRIED)
            if costs := {pay: self._cost(step, pay) for pay in ways}:
                pay = min(costs, key=costs.__getitem__)
                too_soon = self._ends_too_soon(step)
                gains[Claim(route, pay)] = self._gain(route) - costs[pay] - _TOO_SOON * too_soon
        return dict(sorted(gains.items(), key=lambda entry: -entry[1]))

    def claims(self) -> list[Claim]:
        """Those worth making now, best first. Once there is nothing to draw for, or to draw, all are."""
        cannot_wait = self._covered or not has_deck(self.position)
        return [claim for claim, gain in self.payable.items() if cannot_wait or gain > 0]

    def stations(self) -> Iterator[BuildStation]:
        """The plan's new stations, paid with the cards that its routes can best spare."""
        position, unpromised = self.position, self._unpromised
        cities = [loan.city for loan in self.schedule.network.forest.loans if not loan.built]
        if cities and (ways := ways_to_pay(position.hand, station_price(position))):
            pay = min(
                ways,
                key=lambda pay: (pay[Color.LOCOMOTIVE], sum(max(d, 0) for d in map(sub, pay, unpromised))),
            )
            yield from (BuildStation(city, pay) for city in cities)


def station_price(position: BoardPosition) -> Price:
    return Price.plain(Color.GRAY, len(position.players[position.seat].stations) + 1)


def last_moves(position: BoardPosition) -> dict[BoardMove, float]:
    """On the seat's last turn, the points that each claim and the best station are expected to add."""
    own, touched, bonus = (
        position.players[position.seat],
        touched_cities(position),
        position.map.longest_path_bonus,
    )
    before, reached = (
        net_ticket_points(position, as_scored(position)),
        {c for r in own.routes for c in (r.a, r.b)},
    )
    paths = [longest_path(player.routes) if bonus else 0 for player in position.players]
    path, rivals = paths.pop(position.seat), max(paths)
    gains: dict[BoardMove, float] = {}
    for route in payable_routes(position):
        points: float = route.points
        if route.a in touched and route.b in touched:
            points += net_ticket_points(position, as_scored(position, route)) - before
        if bonus and path <= rivals and (route.a in reached or route.b in reached):
            longer = longest_path((*own.routes, route))
            points += bonus * ((longer >= rivals > path) + (longer > rivals) / (len(position.players) - 1))
        ways = ways_to_pay(position.hand, Price.of(route), most=_WAYS_TRIED)
        pay = max(ways, key=lambda pay: tunnel_odds(position, route, pay)) if route.tunnel else ways[0]
        gains[Claim(route, pay)] = points * tunnel_odds(position, route, pay)
    if len(own.stations) < position.map.stations:
        best = last_turn_plan(position)
        for city in (loan.city for loan in best.loans if not loan.built):
            pay = ways_to_pay(position.hand, station_price(position))[0]
            gains[BuildStation(city, pay)] = net_ticket_points(position, best) - before
    return gains
