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
from ttrai_bots.board.planning.forest import (
    QUICK_WORK,
    THOROUGH_WORK,
    Forest,
    Loan,
    cheapest_plan,
    join_tickets,
)
from ttrai_bots.board.planning.moves import best_schedule
from ttrai_bots.board.planning.payment import Step, add_cards, share_hand, turns_needed
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.terrain import Terrain, count_points, count_trains
from ttrai_bots.board.planning.ways import possible_loans
from ttrai_bots.solver import ANALYSIS_EFFORT, Limit

GOALS = ("trains", "points")
_WORK_A_SECOND = 300_000_000
"""Well under what a core does, so that a time budget leaves room for the rest."""


@dataclass(frozen=True)
class Threat:
    """What it would cost if a rival took one of the plan's routes."""

    route: Route
    detour: tuple[Route, ...]
    """The routes that the plan would gain."""
    detour_trains: int
    """How many more trains its tickets would need at the least. It may be negative if some are lost."""
    tickets_lost: tuple[Ticket, ...]
    points_lost: int
    """The fall in net ticket points: a lost ticket forfeits its value and is charged it too."""

    def to_json(self) -> Json:
        return {
            "route": self.route.to_json(),
            "detour_trains": self.detour_trains,
            "detour": [route.to_json() for route in self.detour],
            "tickets_lost": [ticket.to_json() for ticket in self.tickets_lost],
            "points_lost": self.points_lost,
        }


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

    @property
    def routes(self) -> tuple[Route, ...]:
        return tuple(step.route for step in self.steps)

    @property
    def trains(self) -> int:
        return count_trains(self.routes)

    @property
    def ticket_points(self) -> int:
        return count_points(self.tickets) - count_points(self.abandoned)

    @property
    def missing_cards(self) -> Cards:
        return add_cards(step.missing for step in self.steps)

    @property
    def turns(self) -> int:
        return turns_needed(self.steps, sum(not loan.built for loan in self.stations))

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
            "missing_cards": cards_to_json(self.missing_cards),
            "steps": [step.to_json() for step in self.steps],
            "stations": [loan._asdict() | {"route": loan.route.to_json()} for loan in self.stations],
            "threats": [threat.to_json() for threat in self.threats],
        }


def _work_within(limit: Limit, most: int = THOROUGH_WORK) -> int:
    return int(max(min(most, limit.seconds_left * _WORK_A_SECOND), QUICK_WORK))


def fewest_trains(position: BoardPosition, limit: Limit) -> Forest:
    """The exact tree. CP-SAT takes over past its limit, or where a new station might save a ticket."""
    forest = cheapest_plan(position, work=_work_within(limit))
    unfinished = len(forest.tickets) < len(position.tickets)
    station_might_help = unfinished and any(not loan.built for loan in possible_loans(position))
    if forest.optimal and not station_might_help:
        return forest
    from ttrai_bots.board.planning.route_model import improve_forest

    return replace(improve_forest(position, forest, limit), optimal=False)


def _rejoin(position: BoardPosition, forest: Forest, routes: Sequence[Route], work: int) -> Forest:
    """The cheapest way to the forest's tickets with its loans, or else one that begins from `routes`."""
    terrain = Terrain.of(position).priced((loan.route for loan in forest.loans), FREE)
    return join_tickets(terrain, forest.tickets, position.players[position.seat].trains, work, start=routes)


def _threat(position: BoardPosition, forest: Forest, route: Route, fewest: int, work: int) -> Threat:
    owners = bytearray(position.owners)
    owners[route.index] = (position.seat + 1) % len(position.players)
    rest = [other for other in forest.routes if other != route]
    after = _rejoin(replace(position, owners=bytes(owners)), forest, rest, work)
    lost = tuple(ticket for ticket in forest.tickets if ticket not in after.tickets)
    planned = {index for other in rest for index in (other.index, other.twin)}
    detour = tuple(other for other in after.routes if other.index not in planned)
    # An unproved plan can be bettered by accident, but losing a route never helps.
    extra = after.trains - fewest if lost else max(after.trains - fewest, 0)
    return Threat(route, detour, extra, lost, 2 * count_points(lost))


def _threats(position: BoardPosition, forest: Forest, limit: Limit) -> list[Threat]:
    """For a forest that holds only routes that its tickets need. Time may run out before the last."""
    work = _work_within(limit.part(0.5), THOROUGH_WORK // 2) // max(len(forest.routes), 1)
    fewest = (forest if forest.optimal else _rejoin(position, forest, forest.routes, work)).trains
    threats = [
        _threat(position, forest, route, fewest, work) for route in forest.routes if limit.seconds_left > 0
    ]
    return sorted(threats, key=lambda threat: (-threat.points_lost, -threat.detour_trains))


def _on_best_tracks(position: BoardPosition, forest: Forest) -> Forest:
    """The forest, taking of each double the track that leaves fewer cards missing."""
    terrain, routes = Terrain.of(position), list(forest.routes)

    def missing(tracks: Sequence[Route]) -> int:
        return sum(add_cards(step.missing for step in share_hand(tracks, position.hand)))

    for place, route in enumerate(forest.routes):
        twin = None if route.twin is None else position.map.routes[route.twin]
        if twin and twin.length == route.length and terrain.is_open(twin):
            routes = min(routes, [*routes[:place], twin, *routes[place + 1 :]], key=missing)
    return replace(forest, routes=tuple(routes))


def _plan_of(
    goal: str, held: Sequence[Ticket], forest: Forest, steps: Sequence[Step], threats: Sequence[Threat]
) -> Plan:
    abandoned = tuple(ticket for ticket in held if ticket not in forest.tickets)
    return Plan(goal, tuple(steps), forest.tickets, abandoned, forest.loans, tuple(threats), forest.optimal)


def plan(position: Position, goal: str = "trains", budget: Budget | None = None) -> Plan:
    """A plan for the position's seat, whose turn it need not be.

    With the goal `trains` it is the fewest new trains that finish the seat's tickets or, where they
    cannot all be finished, the cheapest way to the most ticket points. With `points` it is CP-SAT's
    choice of tickets on offer and routes for the best score in the trains and turns left.
    """
    board = board_position(position, "a plan")
    goal = Names("goal", {name: name for name in GOALS}).find(goal, "goal")
    limit = Limit.of(budget, ANALYSIS_EFFORT)
    if goal == "points":
        schedule = best_schedule(board, limit.part(0.8))
        needed = replace(schedule.forest, routes=tuple(schedule.serves))
        held = board.tickets + schedule.keep
        return _plan_of(goal, held, schedule.forest, schedule.steps, _threats(board, needed, limit))
    forest = _on_best_tracks(board, fewest_trains(board, limit.part(0.8)))
    threats = _threats(board, forest, limit)
    # The route that can least be spared comes first.
    order = list(dict.fromkeys([*(threat.route for threat in threats), *forest.routes]))
    return _plan_of(goal, board.tickets, forest, share_hand(order, board.hand), threats)
