"""The CP-SAT plan for the most points within the trains and turns left.

It adds to the variables and constraints of `route_model`.

Variables
    kept[ticket]       an offered ticket is kept
    paid[route][color] a claim is paid in this colour. A gray route may also wait for a colour, None
    built[n]           the seat's n-th new station is built, and the same choice of colour for it
    missing[color]     cards still to collect, and beside it the locomotives that stand in for some
    draws              cards to draw

Constraints
    Enough tickets are kept, and only a kept one is finished.
    What each colour must pay for is covered by the hand, its locomotives and the missing cards.
    The draws cover the missing cards, and take longer if many are of one colour.
    The claims, stations and draws fit the turns left.

Objective
    Route points and ticket points, less the points that stations give up and a price for each turn.
"""

from collections import defaultdict

from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

from ttrai.board.map import Route
from ttrai.board.position import BoardPosition
from ttrai.cards import PLAIN_COLORS, Color
from ttrai_bots.board.planning.forest import QUICK_WORK, cheapest_plan
from ttrai_bots.board.planning.pace import CARDS_A_TURN, turns_to_plan_for
from ttrai_bots.board.planning.payment import cards_needed
from ttrai_bots.board.planning.route_model import RouteModel, weighted
from ttrai_bots.board.planning.schedule import (
    ClaimSchedule,
    route_values,
    scoring_routes,
    smallest_keeps,
    turn_points,
)
from ttrai_bots.board.planning.terrain import Terrain
from ttrai_bots.board.planning.ways import find_ways
from ttrai_bots.solver import MOVE_EFFORT, Limit, solve

_SCALE = 20
"""CP-SAT takes whole numbers, so the objective is in twentieths of a point."""
_NEW_TICKET_ODDS = 0.8
"""The chance that a ticket kept with a plan for it does get finished."""
_DRAWS_FOR_A_COLOR = 2
"""The draws that it takes to get one card of a named colour, or a locomotive, that is not on show."""
_COLORS_FOR_GRAY = 3
_MOST_CARDS = 400
_KNOWN_WORK = 25 * QUICK_WORK


class _PointsModel:
    def __init__(self, position: BoardPosition, limit: Limit) -> None:
        self.position = position
        groups = dict.fromkeys(
            position.tickets + keep for keep in [*smallest_keeps(position), position.offered_tickets]
        )
        known = [cheapest_plan(position, work=_KNOWN_WORK)] if limit.effort > MOVE_EFFORT else []
        ways = find_ways(position, list(groups), limit, for_points=True, known=known)
        self.routes = RouteModel(position, ways, scoring_routes(position, Terrain.of(position)))
        self.model = self.routes.model
        self.kept = {ticket: self.routes.flag() for ticket in position.offered_tickets}
        self._bills: dict[Color | None, list[tuple[IntVar, int]]] = defaultdict(list)
        self.paid = {
            route: self._pay_for(claim, cards_needed(route), route.color)
            for route, claim in self.routes.claims.items()
        }
        self._add_stations()

        actions = LinearExpr.sum(list(self.routes.claims.values())) + self.routes.new_stations
        half_turns = CARDS_A_TURN * actions + self._add_draws()
        turns = turns_to_plan_for(position)
        self.model.add(half_turns <= max(CARDS_A_TURN * turns - self._half_turns_spent(), 0))
        price = round(_SCALE * turn_points(turns) / CARDS_A_TURN)
        self.model.maximize(self._board_points() + self._add_tickets() - price * half_turns)

    def _half_turns_spent(self) -> int:
        position = self.position
        if position.offered_tickets and not position.opening:
            return CARDS_A_TURN
        return position.cards_drawn if position.to_move == position.seat else 0

    def _pay_for(self, bought: IntVar, cards: int, color: Color) -> dict[Color | None, IntVar]:
        choices: dict[Color | None, IntVar] = {color: bought}
        if color == Color.GRAY:
            hand = self.position.hand
            held = sorted((color for color in PLAIN_COLORS if hand[color]), key=hand.__getitem__)
            # The smallest pile that is large enough, and the largest, which may be wanted elsewhere.
            enough = [color for color in held if hand[color] >= cards][:1]
            choices = {color: self.routes.flag() for color in [*held[-_COLORS_FOR_GRAY:], *enough, None]}
            self.model.add_exactly_one([~bought, *choices.values()])
        for paid_in, chosen in choices.items():
            self._bills[paid_in].append((chosen, cards))
        return choices

    def _add_stations(self) -> None:
        if all(loan.built for loan in self.routes.loans):
            return
        standing = len(self.position.players[self.position.seat].stations)
        built = {cards: self.routes.flag() for cards in range(standing + 1, self.position.map.stations + 1)}
        self.model.add(LinearExpr.sum(list(built.values())) == self.routes.new_stations)
        for cards, station in built.items():
            self._pay_for(station, cards, Color.GRAY)

    def _count(self, most: int = _MOST_CARDS) -> IntVar:
        return self.model.new_int_var(0, most, "")

    def _add_draws(self) -> IntVar:
        hand, row = self.position.hand, self.position.face_up
        locomotives = hand[Color.LOCOMOTIVE]
        draws, missing_locomotives = self._count(), self._count()
        ferries = weighted((claim, route.ferry_locomotives) for route, claim in self.routes.claims.items())
        missing, stand_ins = [], []
        for color, bills in self._bills.items():
            short, wild = self._count(), self._count(locomotives)
            self.model.add(weighted(bills) <= (0 if color is None else hand[color]) + wild + short)
            if color is not None:
                self.model.add(_DRAWS_FOR_A_COLOR * (short - row.count(color)) <= draws)
            missing.append(short)
            stand_ins.append(wild)
        self.model.add(LinearExpr.sum(stand_ins) + ferries <= locomotives + missing_locomotives)
        self.model.add(LinearExpr.sum(missing) + CARDS_A_TURN * missing_locomotives <= draws)
        return draws

    def _board_points(self) -> LinearExpr:
        values = route_values(self.position, self.routes.claims)
        routes = weighted((claim, _SCALE * values[route]) for route, claim in self.routes.claims.items())
        return routes - _SCALE * self.position.map.unbuilt_station_points * self.routes.new_stations

    def _add_tickets(self) -> LinearExpr:
        """Finishing a ticket turns its penalty into points. Keeping one that is complete just scores."""
        finished = self.routes.finished
        terms: list[tuple[IntVar, float]] = [
            (done, 2 * _SCALE * ticket.points * (_NEW_TICKET_ODDS if ticket in self.kept else 1))
            for ticket, done in finished.items()
        ]
        for ticket, kept in self.kept.items():
            terms.append((kept, _SCALE * (-ticket.points if ticket in finished else ticket.points)))
            if ticket in finished:
                self.model.add_implication(finished[ticket], kept)
        if self.kept:
            self.model.add(LinearExpr.sum(list(self.kept.values())) >= self.position.min_keep)
        return weighted(terms)

    def schedule(self, solver: CpSolver) -> ClaimSchedule:
        keep = tuple(ticket for ticket, kept in self.kept.items() if solver.boolean_value(kept))
        forest = self.routes.forest(solver, self.position.tickets + keep)
        colors: dict[Route, Color] = {
            route: color
            for route in forest.routes
            for color, chosen in self.paid[route].items()
            if color is not None and solver.boolean_value(chosen)
        }
        return ClaimSchedule.of(self.position, keep, forest, colors)


def solve_for_points(position: BoardPosition, limit: Limit) -> ClaimSchedule | None:
    """The best schedule that CP-SAT finds within the limit, if it finds any."""
    points = _PointsModel(position, limit)
    solver = solve(points.model, limit)
    return None if solver is None else points.schedule(solver)
