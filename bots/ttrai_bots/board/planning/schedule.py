"""A plan for the rest of the game, and a rough one for when there is no time for the solver."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import Forest, cheapest_plan
from ttrai_bots.board.planning.pace import CARDS_A_TURN, turns_to_plan_for
from ttrai_bots.board.planning.payment import Step, cards_needed, share_hand
from ttrai_bots.board.planning.terrain import Terrain, count_points, count_trains

TURN_POINTS = 1.5
"""What a turn spent is reckoned to cost, since the rivals score in the meantime."""
_LAST_TURNS = 10
"""With fewer turns than this left, saving one no longer ends the game sooner, and is worth less."""
_EXTENDS_LINE = 2.0
_TOUCHES_NETWORK = 0.7
_BONUS_SCALE = 10
_SCORING_ROUTES = 8


@dataclass(frozen=True)
class ClaimSchedule:
    """Which tickets to keep, and which routes to claim with which cards."""

    keep: tuple[Ticket, ...]
    """Of the tickets on offer."""
    forest: Forest
    steps: tuple[Step, ...]
    """The forest's routes, most pressing first."""
    serves: Mapping[Route, Ticket]
    """For each route that a ticket needs, the most valuable such ticket."""

    @classmethod
    def of(
        cls, position: BoardPosition, keep: Iterable[Ticket], forest: Forest, colors: Mapping[Route, Color]
    ) -> "ClaimSchedule":
        planned = Terrain.of(position).only(forest.routes).priced((loan.route for loan in forest.loans), 1)
        by_value = sorted(forest.tickets, key=lambda ticket: ticket.points)
        serves = {route: ticket for ticket in by_value for route in planned.path(ticket)}
        order = sorted(forest.routes, key=lambda route: (route not in serves, -route.length))
        return cls(tuple(keep), forest, tuple(share_hand(order, position.hand, colors)), serves)


def turn_points(turns: int) -> float:
    return TURN_POINTS * min(turns / _LAST_TURNS, 1)


def route_values(position: BoardPosition, routes: Iterable[Route]) -> dict[Route, float]:
    """Each route's points, and a share of the longest-path bonus where it adds to the seat's line."""
    own = position.players[position.seat].routes
    meeting = Counter(city for route in own for city in (route.a, route.b))
    weight = position.map.longest_path_bonus / _BONUS_SCALE

    def share(city: str) -> float:
        return _EXTENDS_LINE if meeting[city] % 2 else _TOUCHES_NETWORK if meeting[city] else 0

    return {
        route: route.points + weight * (share(route.a) + share(route.b)) * route.length / 5
        for route in routes
    }


def scoring_routes(position: BoardPosition, terrain: Terrain) -> list[Route]:
    """The routes most worth claiming for their points alone, best first, with one of every length."""
    turns, trains = turns_to_plan_for(position), position.players[position.seat].trains
    held = [*position.hand, max(position.hand[: Color.LOCOMOTIVE])]
    rates = {}
    for route, value in route_values(position, terrain.open_routes()).items():
        short = max(cards_needed(route) - held[route.color], 0) + route.ferry_locomotives
        if route.length <= trains and short - held[Color.LOCOMOTIVE] <= CARDS_A_TURN * (turns - 1):
            rates[route] = (value - turn_points(turns) * (1 + short / CARDS_A_TURN)) / route.length**0.5
    ranked = sorted(rates, key=rates.__getitem__, reverse=True)
    best_of_length = {route.length: route for route in reversed(ranked)}
    return [r for place, r in enumerate(ranked) if place < _SCORING_ROUTES or best_of_length[r.length] is r]


def smallest_keeps(position: BoardPosition) -> list[tuple[Ticket, ...]]:
    """Each way to keep as few tickets as the rules allow. With no offer, that is to keep none."""
    offered = position.offered_tickets
    return list(itertools.combinations(offered, position.min_keep if offered else 0))


def _pad(position: BoardPosition, routes: Sequence[Route]) -> list[Route]:
    """The routes, and scoring routes for the trains that they leave."""
    padded = list(routes)
    for route in scoring_routes(position, Terrain.of(position)):
        clashes = any(other.index in (route.index, route.twin) for other in padded)
        if not clashes and count_trains(padded) + route.length <= position.players[position.seat].trains:
            padded.append(route)
    return padded


def rough_schedule(position: BoardPosition) -> ClaimSchedule:
    """The cheapest tree for as few tickets as may be kept, padded with scoring routes."""
    forests = {keep: cheapest_plan(position, position.tickets + keep) for keep in smallest_keeps(position)}

    def gain(keep: tuple[Ticket, ...]) -> int:
        return 2 * count_points(forests[keep].tickets) - count_points(keep) - forests[keep].trains

    keep = max(forests, key=gain)
    tree = forests[keep]
    return ClaimSchedule.of(
        position, keep, Forest(tuple(_pad(position, tree.routes)), tree.tickets, tree.loans), {}
    )
