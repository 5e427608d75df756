"""The plan for a player's tickets: routes in order, missing cards, and what a rival could spoil."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget
from ttrai.cards import Cards, cards_to_json
from ttrai.game import Json, Position
from ttrai.names import Names
from ttrai_bots.board.analysis.checks import board_position
from ttrai_bots.board.planning.forest import QUICK_WORK, THOROUGH_WORK, Forest, Loan
from ttrai_bots.board.planning.pace import near_end, turns_to_plan_for
from ttrai_bots.board.planning.payment import Step, add_cards, share_hand, turns_needed
from ttrai_bots.board.planning.schedule import best_schedule
from ttrai_bots.board.planning.terrain import count_points, count_trains
from ttrai_bots.board.planning.threats import Threat, rejoin, rivals_for, threat_to
from ttrai_bots.board.planning.ticket_plan import on_best_tracks, ticket_plan, ways_in
from ttrai_bots.board.reasons import end_warning
from ttrai_bots.solver import ANALYSIS_EFFORT, Limit

GOALS = ("trains", "points")
_WORK_A_SECOND = 300_000_000
"""Well under what a core does, so that a time budget leaves room for the rest."""


@dataclass(frozen=True)
class Plan:
    goal: str
    steps: tuple[Step, ...]
    """The new routes, in the order to claim them."""
    tickets: tuple[Ticket, ...]
    """All that would then be complete."""
    abandoned: tuple[Ticket, ...]
    stations: tuple[Loan, ...]
    threats: tuple[Threat, ...]
    """Worst first."""
    optimal: bool
    """Whether it is proved that no plan does better. The plan for points is never proved."""
    turns: int
    """For the claims and new stations, and for drawing the missing cards if every draw suits."""
    ending: str
    """A sentence if the game is about to end, and otherwise empty."""
    extra_points: int = 0
    """What its country tickets score beyond their least valuable ends."""

    @property
    def routes(self) -> tuple[Route, ...]:
        return tuple(step.route for step in self.steps)

    @property
    def trains(self) -> int:
        return count_trains(self.routes)

    @property
    def ticket_points(self) -> int:
        return count_points(self.tickets) + self.extra_points - count_points(self.abandoned)

    @property
    def missing_cards(self) -> Cards:
        return add_cards(step.missing for step in self.steps)

    def to_json(self) -> Json:
        return {
            "routes": [route.to_json() for route in self.routes],
            "trains": self.trains,
            "tickets": [ticket.to_json() for ticket in self.tickets],
            "optimal": self.optimal,
            "goal": self.goal,
            "abandoned": [ticket.to_json() for ticket in self.abandoned],
            "ticket_points": self.ticket_points,
            "turns": self.turns,
            "ending": self.ending,
            "missing_cards": cards_to_json(self.missing_cards),
            "steps": [step.to_json() for step in self.steps],
            "stations": [loan._asdict() | {"route": loan.route.to_json()} for loan in self.stations],
            "threats": [threat.to_json() for threat in self.threats],
        }


def _work_within(limit: Limit, most: int = THOROUGH_WORK) -> int:
    return int(max(min(most, limit.seconds_left * _WORK_A_SECOND), QUICK_WORK))


def _fewest_trains(position: BoardPosition, limit: Limit) -> Forest:
    """The exact tree. CP-SAT tries to better it past its limit, or where stations might save a ticket."""
    forest = ticket_plan(position, _work_within(limit))
    if forest.optimal:
        return forest
    from ttrai_bots.board.planning.route_model import improve_forest

    return on_best_tracks(position, replace(improve_forest(position, forest, limit), optimal=False))


def _threats(position: BoardPosition, forest: Forest, limit: Limit) -> list[Threat]:
    """For a forest that holds only routes that its tickets need. Time may run out before the last."""
    routes = [route for route in forest.routes if rivals_for(position, route)]
    work = _work_within(limit.part(0.5), THOROUGH_WORK // 2) // max(len(routes), 1)
    fewest = (forest if forest.optimal else rejoin(position, forest, forest.routes, work)).trains
    threats = [threat_to(position, forest, route, fewest, work) for route in routes if limit.seconds_left > 0]
    return sorted(threats, key=lambda threat: (-threat.points_lost, -threat.detour_trains))


def _in_time(position: BoardPosition, forest: Forest) -> list[Route]:
    """With the end near, the routes of the dearest tickets that fit the turns that are certain."""
    routes: list[Route] = []
    if end := near_end(position):
        unbuilt = {loan.route for loan in forest.loans if not loan.built}
        for way in ways_in(position, forest).values():
            more = [*routes, *(route for route in way if route in forest.routes and route not in routes)]
            steps, stations = share_hand(more, position.hand), len(unbuilt.intersection(way))
            if turns_needed(steps, stations, position.rules) <= end.own_turns:
                routes = more
    return routes


def _plan_of(
    position: BoardPosition,
    goal: str,
    held: Sequence[Ticket],
    forest: Forest,
    steps: Sequence[Step],
    threats: Sequence[Threat],
) -> Plan:
    abandoned = tuple(ticket for ticket in held if ticket not in forest.tickets)
    turns = turns_needed(steps, sum(not loan.built for loan in forest.loans), position.rules)
    if position.turns_left is not None:
        # A last tunnel is tried without its reserve.
        turns = min(turns, turns_to_plan_for(position))
    return Plan(
        goal,
        tuple(steps),
        forest.tickets,
        abandoned,
        forest.loans,
        tuple(threats),
        forest.optimal,
        turns,
        end_warning(position),
        forest.extra_points,
    )


def plan(position: Position, goal: str = "trains", budget: Budget | None = None) -> Plan:
    """A plan for the position's seat, whose turn it need not be.

    With the goal `trains` it is the fewest new trains that finish the seat's tickets or, where they
    cannot all be finished, the cheapest way to the most ticket points; in the final round it
    is one action at most. With `points` it is CP-SAT's choice of tickets on offer and routes
    for the best score in the trains and turns left.
    """
    board = board_position(position, "a plan")
    goal = Names("goal", {name: name for name in GOALS}).find(goal, "goal")
    limit = Limit.of(budget, ANALYSIS_EFFORT)
    if goal == "points":
        schedule = best_schedule(board, limit.part(0.8))
        threats = _threats(board, replace(schedule.forest, routes=tuple(schedule.serves)), limit)
        return _plan_of(board, goal, board.tickets + schedule.keep, schedule.forest, schedule.steps, threats)
    forest = _fewest_trains(board, limit.part(0.8))
    threats = _threats(board, forest, limit)
    # After what can still be finished in time comes the route that can least be spared.
    order = dict.fromkeys([*_in_time(board, forest), *(threat.route for threat in threats), *forest.routes])
    return _plan_of(board, goal, board.tickets, forest, share_hand(list(order), board.hand), threats)
