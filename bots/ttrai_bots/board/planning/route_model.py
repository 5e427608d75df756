"""What both CP-SAT models share: which routes to claim, and which tickets they finish.

Variables, all true or false
    claims[route]      the seat claims this track
    loans[loan]        a station in this city lends this route of a rival's
    finished[ticket]   the ticket is complete; beneath it, one variable for each of its ways

Constraints
    A finished ticket takes one way, and each leg of that way is claimed or lent.
    At most one track of a double is claimed, and the claims fit the trains left.
    A station lends one route, and no more are built than the seat has left.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from ttrai.board.map import Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai_bots.board.planning.forest import (
    Forest,
    Loan,
    net_ticket_points,
    possible_loans,
    without_idle_loans,
)
from ttrai_bots.board.planning.terrain import Terrain
from ttrai_bots.board.planning.ways import Way, find_ways
from ttrai_bots.solver import Limit, solve


class _LeanCpModel(CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """Skip the old CamelCase aliases, which take a tenth of a move's time to set on each new model."""


def weighted(terms: Iterable[tuple[IntVar, float]]) -> LinearExpr:
    """The sum of these variables, each times its weight rounded."""
    pairs = list(terms)
    return LinearExpr.weighted_sum(
        [variable for variable, _ in pairs], [round(weight) for _, weight in pairs]
    )


class RouteModel:
    """The model without an objective. `extra_routes` may be claimed though no ticket needs them."""

    def __init__(
        self,
        position: BoardPosition,
        ways: Mapping[Ticket, Sequence[Way]],
        extra_routes: Iterable[Route] = (),
    ) -> None:
        self.position = position
        self.terrain = Terrain.of(position)
        self.model = _LeanCpModel()
        self.claims: dict[Route, IntVar] = {}
        self.loans: dict[Loan, IntVar] = {}
        self._possible_loans = possible_loans(position)
        self._legs: dict[Route, list[IntVar]] = {}
        self.finished = {ticket: self._add_ticket(options) for ticket, options in ways.items()}
        for route in extra_routes:
            self._leg(route)
        self.trains = weighted((claim, route.length) for route, claim in self.claims.items())
        self.model.add(self.trains <= position.players[position.seat].trains)
        self.new_stations = weighted((lent, not loan.built) for loan, lent in self.loans.items())
        self._limit_stations()

    def flag(self) -> IntVar:
        return self.model.new_bool_var("")

    def forest(self, solver: CpSolver, tickets: Sequence[Ticket]) -> Forest:
        """The solution, and which of these tickets it finishes."""
        routes = [route for route, claim in self.claims.items() if solver.boolean_value(claim)]
        loans = [loan for loan, lent in self.loans.items() if solver.boolean_value(lent)]
        return without_idle_loans(self.terrain, Forest.of(self.terrain, tickets, routes, loans))

    def _leg(self, route: Route) -> list[IntVar]:
        """The variables of which any one lets the seat travel between the route's cities."""
        if route in self._legs:
            return self._legs[route]
        if self.position.owners[route.index] != UNCLAIMED:
            loans = {loan: self.flag() for loan in self._possible_loans if loan.route == route}
            self.loans |= loans
            self._legs[route] = list(loans.values())
            return self._legs[route]
        twins = [] if route.twin is None else [self.position.map.routes[route.twin]]
        claims = {track: self.flag() for track in [route, *twins] if self.terrain.is_open(track)}
        self.claims |= claims
        self._legs |= {track: list(claims.values()) for track in claims}
        if len(claims) > 1:
            self.model.add_at_most_one(claims.values())
        return self._legs[route]

    def _add_ticket(self, ways: Sequence[Way]) -> IntVar:
        finished, taken = self.flag(), [self.flag() for _ in ways]
        self.model.add_exactly_one([~finished, *taken])
        users = defaultdict(list)
        for way, chosen in zip(ways, taken, strict=True):
            for route in sorted(way, key=lambda route: route.index):
                users[route].append(chosen)
        # One sum for each leg bounds the relaxation far better than an implication for each way.
        for route, chosen_ways in users.items():
            self.model.add(LinearExpr.sum(chosen_ways) <= LinearExpr.sum(self._leg(route)))
        return finished

    def _limit_stations(self) -> None:
        by_city = defaultdict(list)
        for loan, lent in self.loans.items():
            by_city[loan.city].append(lent)
        for choices in by_city.values():
            self.model.add_at_most_one(choices)
        built = len(self.position.players[self.position.seat].stations)
        self.model.add(self.new_stations <= self.position.map.stations - built)


def improve_forest(position: BoardPosition, known: Forest, limit: Limit) -> Forest:
    """The better of a known forest and CP-SAT's, which may build stations.

    Objective: the most ticket points less the points that stations give up, then the fewest trains.
    A station is thus built only to save a ticket.
    """
    tickets = position.tickets
    routes = RouteModel(position, find_ways(position, [tickets], limit, for_points=False, known=[known]))
    points = weighted((finished, 2 * ticket.points) for ticket, finished in routes.finished.items())
    points -= position.map.unbuilt_station_points * routes.new_stations
    routes.model.maximize((position.map.trains + 1) * points - routes.trains)
    for route, claim in routes.claims.items():
        routes.model.add_hint(claim, route in known.routes)
    solver = solve(routes.model, limit)
    if solver is None:
        return known
    return max(
        known,
        routes.forest(solver, tickets),
        key=lambda forest: (net_ticket_points(position, forest), -forest.trains),
    )
