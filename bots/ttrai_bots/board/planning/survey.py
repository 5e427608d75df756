"""What each route is worth to a seat, and how likely a rival is to take it.

None of it depends on anyone's cards, so it is worked out once for each claim that changes the board.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from ttrai.board.map import Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai.cards import Cards, Color
from ttrai_bots.board.planning.detours import weigh_routes
from ttrai_bots.board.planning.prices import Prices
from ttrai_bots.board.planning.rival_tickets import ticket_chances
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, map_arrays
from ttrai_bots.compiled.struct import Array
from ttrai_bots.solver import Answers

_TICKETS_TRACED = 1000
"""The rivals' likeliest tickets are traced on the board: so many, divided by its routes."""
_LEAST_TRACED = 2
_LONG_ROUTES = 4
"""A route is one of the longest if it scores as much as the last of so many best that are open."""
_DOUBTED_CLAIMS = 0.5
"""A rival's taste is judged as if they had also made so many claims that scored nothing."""
_LEAST_RISK = 0.02
_SPARE_TRACK_RISK = 0.2
"""The share of its risk that a route keeps while its twin would do as well."""
_USUAL_PATH_BONUS = 10
_PLANNED_SHARE = 0.5
_LATE_CARD = 2
"""A card of one named colour takes so many draws."""

_surveys = Answers["Survey"](256)


class Survey:
    """Its arrays are by route."""

    def __init__(self, position: BoardPosition, prices: Prices) -> None:
        self.map, self.prices, self.arrays = position.map, prices, map_arrays(position.map)
        own = position.players[position.seat]
        self.terrain, self.trains, self.own_degrees = (
            Terrain.on_board(position),
            own.trains,
            self.degrees(own.routes),
        )
        self.tickets = position.tickets
        path_bonus = self.map.longest_path_bonus / _USUAL_PATH_BONUS
        self.line_prices = prices.extends_line * path_bonus, prices.touches_line * path_bonus
        self.locomotive_use = float(self.arrays.most_locomotives.sum() / self.arrays.lengths.sum())
        """The share of the board's spaces that a locomotive may pay for."""
        self.locomotive_price = prices.locomotive * self.locomotive_use
        arrays, owners = self.arrays, np.frombuffer(position.owners, np.uint8)
        alone = arrays.points - prices.claim
        alone -= prices.tunnel * arrays.tunnels + prices.ferry_locomotive * arrays.ferry_locomotives
        self._effort = prices.train * arrays.lengths - alone
        has_twin = arrays.twins != np.arange(len(owners))
        self._spare_track = position.doubles_open & has_twin & (owners[arrays.twins] == UNCLAIMED)

        rivals = [seat for seat in range(len(position.players)) if seat != position.seat]
        risks, harms, lures = zip(*(self._read_rival(position, seat) for seat in rivals), strict=True)
        self.risk: Array = (1 - np.exp(-sum(risks))) * np.where(self._spare_track, _SPARE_TRACK_RISK, 1)
        """The chance that a rival takes it soon."""
        self.harm: Array = sum(harms) / len(rivals) * ~self._spare_track
        """What the average rival's tickets lose if the seat takes it."""
        self.spoils: Array = prices.block * self.harm + prices.denial * sum(lures) / len(rivals) ** 2
        self.worth: Array = alone + self.spoils + prices.placed_train * arrays.lengths
        """Whatever the hand, the seat's tickets and its lines."""

    @classmethod
    def of(cls, position: BoardPosition, prices: Prices) -> "Survey":
        """The same object for as long as the board and the tickets stay as they are."""
        seats = tuple((player.trains, player.stations, player.ticket_count) for player in position.players)
        tickets = position.tickets, position.offered_tickets, position.min_keep, _seen_tickets(position)
        question = position.map, position.owners, position.seat, position.doubles_open, seats, tickets, prices
        return _surveys.to(question, lambda: (cls(position, prices), True))

    def _read_rival(self, position: BoardPosition, seat: int) -> tuple[Array, Array, Array]:
        """How much they threaten each route, what losing it would cost them, and its lure as a long route."""
        rival, arrays, prices = position.players[seat], self.arrays, self.prices
        terrain = self._by_effort(Terrain.on_board(position, seat), 0)
        routes = tuple(sorted(rival.routes, key=lambda route: route.index))
        chances = ticket_chances(self.map, routes, rival.ticket_count, _seen_tickets(position))
        traced = max(_TICKETS_TRACED // (len(self.map.routes) * (len(position.players) - 1)), _LEAST_TRACED)
        likeliest = np.argsort(-chances, kind="stable")[:traced].tolist()
        users, harm = weigh_routes(terrain, [(self.map.tickets[one], chances[one]) for one in likeliest])
        can_claim = (terrain.open | terrain.open[arrays.twins]) & (arrays.lengths <= rival.trains)
        points = arrays.points * can_claim
        longest = max(np.sort(points)[-_LONG_ROUTES:][0], 1)
        lure = np.minimum(points / longest, 1) ** 2
        near = (self.degrees(routes)[arrays.ends] > 0).sum(axis=1) ** 2
        taste = _taste_for_points(routes, longest)
        risk = _LEAST_RISK + prices.ticket_risk * users + prices.near_risk * near
        risk += (1 - taste) * prices.long_risk * lure + taste * prices.taste_risk * lure**2
        return risk * can_claim, harm * can_claim, lure

    def _by_effort(self, terrain: Terrain, extra: Array | float) -> Terrain:
        return terrain.repriced(TRAIN * np.maximum(self._effort + extra, 1))

    @cached_property
    def by_effort(self) -> Terrain:
        """The points that a ticket's way gives up on each route, beside spending its trains on long ones."""
        return self._by_effort(self.terrain, self.prices.contested_leg * self.risk - self.spoils)

    def by_effort_with(self, hand: Cards) -> Terrain:
        """The same, and dearer for each card that the hand lacks."""
        arrays = self.arrays
        held = np.array([*hand, max(hand[: Color.LOCOMOTIVE])])[arrays.colors]
        lacking = _LATE_CARD * self.prices.missing_card * np.maximum(arrays.lengths - held, 0)
        return self.terrain.repriced(self.by_effort.costs + TRAIN * lacking)

    def degrees(self, routes: Iterable[Route]) -> Array:
        """By city, how many of these routes meet there."""
        ends = self.arrays.ends[[route.index for route in routes]]
        return np.bincount(ends.ravel(), minlength=len(self.map.cities))

    @cached_property
    def line_values(self) -> Array:
        """Each route's share of the longest-path bonus, as the seat's next claim."""
        degrees, (extends, touches) = self.own_degrees, self.line_prices
        by_city = np.where(degrees & 1, extends, touches * (degrees > 0))
        return np.asarray(by_city[self.arrays.ends].sum(axis=1) * self.arrays.lengths)

    def detours(self, tickets: Sequence[Ticket], planned: Iterable[Route]) -> Array:
        """The points that these tickets lose with each route. They lean to the routes already planned."""
        costs = self.by_effort.costs.astype(float)
        costs[[route.index for route in planned]] *= _PLANNED_SHARE
        _, losses = weigh_routes(self.terrain.repriced(costs), [(ticket, 1.0) for ticket in tickets])
        return losses


def _taste_for_points(routes: Sequence[Route], longest: int) -> float:
    """From 0 to 1: how far these claims look like those of a player who buys long routes for their points."""
    return (sum(min(route.points / longest, 1) for route in routes) / (len(routes) + _DOUBTED_CLAIMS)) ** 2


def _seen_tickets(position: BoardPosition) -> tuple[Ticket, ...]:
    """Those that no rival is thought to hold."""
    return (
        position.tickets + position.offered_tickets + position.returned_tickets + position.discarded_tickets
    )
