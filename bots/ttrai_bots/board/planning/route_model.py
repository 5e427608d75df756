"""What both CP-SAT models share: which routes to claim, and which tickets they finish.

Variables, all true or false
    claims[route]       the seat claims this track
    loans[loan]         a station in this city lends this route of a rival's
    taken[ticket][way]  the ticket is finished by this way

Constraints
    A ticket takes at most one way, and each leg of that way is claimed or lent.
    At most one track of a double is claimed, and the claims fit the trains left.
    A station lends one route, and no more are built than the seat has left.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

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
from ttrai_bots.board.planning.ways import Way, find_ways, with_loans
from ttrai_bots.solver import Limit, Model, Variable, total

_STATION_TRAINS = (0, 2, 4, 12)
"""The detours that a new station might be worth avoiding."""
_SEARCH_SHARE = 0.3
"""Of the time left, what finding ways may take."""


class RouteModel:
    """The model without an objective. `extra_routes` may be claimed though no ticket needs them."""

    def __init__(
        self,
        position: BoardPosition,
        ways: Mapping[Ticket, Sequence[Way]],
        extra_routes: Iterable[Route] = (),
    ) -> None:
        self.position, self.terrain, self.model = position, Terrain.on_board(position), Model()
        self.claims: dict[Route, Variable] = {}
        self.loans: dict[Loan, Variable] = {}
        self._possible_loans = possible_loans(position)
        self._legs: dict[Route, list[Variable]] = {}
        self.taken = {ticket: self._add_ticket(options) for ticket, options in ways.items()}
        for route in extra_routes:
            self._leg(route)
        trains = {claim: route.length for route, claim in self.claims.items()}
        self.model.require(trains, most=position.players[position.seat].trains)
        self.new_stations = [lent for loan, lent in self.loans.items() if not loan.built]
        self._limit_stations()

    def forest(self, values: Sequence[int], tickets: Sequence[Ticket]) -> Forest:
        """The solution, and which of these tickets it finishes."""
        routes = [route for route, claim in self.claims.items() if values[claim]]
        loans = [loan for loan, lent in self.loans.items() if values[lent]]
        return without_idle_loans(self.terrain, Forest.of(self.terrain, tickets, routes, loans))

    def start_from(self, known: Forest) -> None:
        """Hint at the routes and loans of this forest."""
        hints = {claim: int(route in known.routes) for route, claim in self.claims.items()}
        self.model.hint(hints | {lent: int(loan in known.loans) for loan, lent in self.loans.items()})

    def ticket_legs(self) -> dict[Route, Variable]:
        """For one track of each open leg, a new variable that is true if a ticket takes it."""
        needed: dict[tuple[Variable, ...], tuple[Route, Variable]] = {}
        for taken in self.taken.values():
            for leg, (route, chosen_ways) in self._users(taken).items():
                if route in self.claims:
                    if leg not in needed:
                        needed[leg] = route, self.model.variable()
                    self.model.require(total(chosen_ways, -1) | {needed[leg][1]: 1}, least=0)
        return dict(needed.values())

    def _users(
        self, taken: Mapping[Way, Variable]
    ) -> dict[tuple[Variable, ...], tuple[Route, list[Variable]]]:
        """For each leg, one of its tracks and those of a ticket's ways that take it."""
        users: dict[tuple[Variable, ...], tuple[Route, list[Variable]]] = {}
        for way, chosen in taken.items():
            for route in sorted(way.routes, key=lambda route: route.index):
                users.setdefault(tuple(self._leg(route)), (route, []))[1].append(chosen)
        return users

    def _leg(self, route: Route) -> list[Variable]:
        """The variables of which any one lets the seat travel between the route's cities."""
        if route in self._legs:
            return self._legs[route]
        if self.position.owners[route.index] != UNCLAIMED:
            loans = {loan: self.model.variable() for loan in self._possible_loans if loan.route is route}
            self.loans |= loans
            self._legs[route] = list(loans.values())
            return self._legs[route]
        twins = [] if route.twin is None else [self.position.map.routes[route.twin]]
        claims = {track: self.model.variable() for track in [route, *twins] if self.terrain.is_open(track)}
        self.claims |= claims
        self._legs |= {track: list(claims.values()) for track in [route, *claims]}
        if len(claims) > 1:
            self.model.require(total(claims.values()), most=1)
        return self._legs[route]

    def _add_ticket(self, ways: Sequence[Way]) -> dict[Way, Variable]:
        taken = {way: self.model.variable() for way in ways}
        self.model.require(total(taken.values()), most=1)
        # One sum for each leg bounds the relaxation far better than an implication for each way.
        for leg, (_, chosen_ways) in self._users(taken).items():
            self.model.require(total(leg) | total(chosen_ways, -1), least=0)
        return taken

    def _limit_stations(self) -> None:
        by_city = defaultdict(list)
        for loan, lent in self.loans.items():
            by_city[loan.city].append(lent)
        for choices in by_city.values():
            self.model.require(total(choices), most=1)
        built = len(self.position.players[self.position.seat].stations)
        self.model.require(total(self.new_stations), most=self.position.map.stations - built)


def improve_forest(position: BoardPosition, known: Forest, limit: Limit) -> Forest:
    """The better of a known forest and CP-SAT's, which may build stations.

    Objective: the most ticket points less the points that stations give up, then the fewest trains.
    A station is thus built only to save a ticket. While every ticket can be finished, any end will do
    for a country ticket.
    """
    tickets, terrain, board = position.tickets, Terrain.of(position), position.map
    scenarios = [terrain, *with_loans(position, terrain, _STATION_TRAINS)]
    routes = RouteModel(
        position, find_ways(position, [tickets], scenarios, limit.part(_SEARCH_SHARE), [known])
    )
    point, any_end = board.trains + 1, len(known.tickets) == len(tickets)
    for ticket, taken in routes.taken.items():
        scored = terrain.points_for(ticket)
        for way, chosen in taken.items():
            gain = 2 * ticket.points * (not scored) if any_end else way.points - (scored or -ticket.points)
            routes.model.reward(chosen, point * gain)
    for station in routes.new_stations:
        routes.model.reward(station, -point * board.unbuilt_station_points)
    for route, claim in routes.claims.items():
        routes.model.reward(claim, -route.length)
    routes.start_from(known)
    solution = routes.model.solve(limit) if limit.allows_solving else None
    if solution is None:
        return known

    def merit(forest: Forest) -> tuple[int, int]:
        return net_ticket_points(position, forest) - forest.extra_points * any_end, -forest.trains

    return max(known, routes.forest(solution.values, tickets), key=merit)
