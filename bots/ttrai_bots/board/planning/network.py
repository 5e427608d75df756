"""The part of a plan for points that changes only with the board: the tickets, and the routes for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from ttrai.board.map import Map, Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import (
    DRAFT_WORK,
    FEW_TICKETS,
    Forest,
    cheapest_plan,
    cheapest_tree,
    most_promising,
    within_reach,
)
from ttrai_bots.board.planning.means import Means
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.board.planning.terrain import TRAIN, count_points, each_end
from ttrai_bots.compiled.struct import Array

_GLOBETROTTER_SHARE = 0.15
"""What one more ticket adds to the chance of having finished the most."""
_KEEPS_TRIED = 3
_ROOMY_SHARE = 0.85
"""A tree that takes no more than this of the trains and of the time leaves nothing to trade off."""


@dataclass(frozen=True, eq=False)
class Network:
    survey: Survey
    keep: tuple[Ticket, ...]
    """Of the tickets on offer."""
    forest: Forest
    """It may hold routes for their points alone."""
    colors: Mapping[Route, Color] = field(default_factory=dict)
    """The solver's choice for the gray routes, where it made one."""
    solved: bool = False
    """Whether CP-SAT chose it."""

    @cached_property
    def serves(self) -> Mapping[Route, Ticket]:
        """For each route or loan that a ticket needs, the most valuable such ticket."""
        lent = [loan.route for loan in self.forest.loans]
        planned = self.survey.terrain.only(self.forest.routes).priced(lent, 1)
        built = self.survey.terrain.priced([*self.forest.routes, *lent], FREE)
        by_value = sorted(self.forest.tickets, key=lambda ticket: ticket.points)
        return {route: ticket for ticket in by_value for route in planned.path(built.best_end(ticket))}

    def has_room(self, means: Means) -> bool:
        forest, survey = self.forest, self.survey
        draws = forest.trains * (1 + survey.prices.wasted_draws) + CARDS_A_TURN * len(forest.routes)
        return forest.trains <= _ROOMY_SHARE * survey.trains and draws <= _ROOMY_SHARE * means.draws

    @cached_property
    def points_left(self) -> bool:
        """Whether a ticket that is still in reach would be left unfinished, or short of its best end."""
        terrain, trains = self.survey.terrain, self.survey.trains
        built = terrain.priced([*self.forest.routes, *(loan.route for loan in self.forest.loans)], FREE)
        better = (
            one
            for ticket in self.survey.tickets
            for one in each_end(ticket)
            if one.ends[0].points > built.points_for(ticket)
        )
        # A station may save a ticket that no route can.
        return any(terrain.map.stations or within_reach(terrain, [one], trains) for one in better)

    @cached_property
    def needed(self) -> list[Route]:
        """The routes to claim for the tickets, those with most at stake first."""
        routes = [route for route in self.forest.routes if route in self.serves]
        return sorted(routes, key=lambda route: (-self.stakes[route.index], -route.length))

    @cached_property
    def detours(self) -> Array:
        """By route, the points that the tickets lose if a rival takes it."""
        return self.survey.detours(list(dict.fromkeys(self.serves.values())), self.serves)

    @cached_property
    def stakes(self) -> Array:
        """By route, the points that leaving it for later is expected to cost."""
        survey = self.survey
        return np.asarray(survey.risk * (self.detours + survey.spoils))

    @cached_property
    def ticket_efforts(self) -> tuple[Array, Array]:
        """For each ticket of the map, the points and the trains that joining it to the plan would take."""
        terrains = (self.survey.by_effort, self.survey.terrain)
        effort, trains = (terrain.priced(self.serves, FREE).ticket_costs / TRAIN for terrain in terrains)
        return effort, np.floor(trains)


def ticket_bonus(board: Map) -> float:
    """What finishing a ticket is worth beyond its points."""
    return _GLOBETROTTER_SHARE * board.globetrotter_bonus


def likely_keeps(position: BoardPosition, survey: Survey) -> list[tuple[Ticket, ...]]:
    """The best few of the smallest keeps, by their own points and effort. With no offer, one empty."""
    offered, efforts = position.offered_tickets, survey.by_effort
    if not offered:
        return [()]
    gains = {ticket: ticket.points - (efforts.trains_for(ticket) or 0) for ticket in offered}
    keeps = combinations(offered, position.min_keep)
    return sorted(keeps, key=lambda keep: -sum(gains[ticket] for ticket in keep))[:_KEEPS_TRIED]


def _draft_for(position: BoardPosition, survey: Survey, tickets: tuple[Ticket, ...]) -> Forest:
    own = position.players[position.seat]
    pursued = most_promising(survey.terrain, tickets, own.trains, FEW_TICKETS)
    if not own.stations and (tree := cheapest_tree(survey.by_effort, pursued)).trains <= own.trains:
        return Forest.of(survey.terrain, tickets, tree.routes)
    return cheapest_plan(position, tickets, DRAFT_WORK, survey.terrain)


def draft_network(position: BoardPosition, survey: Survey) -> Network:
    """With no solver: the tree of least effort or, if that takes too many trains, of fewest."""
    complete = tuple(filter(survey.terrain.joins, position.offered_tickets))
    keeps = (tuple(dict.fromkeys(keep + complete)) for keep in likely_keeps(position, survey))
    forests = {keep: _draft_for(position, survey, position.tickets + keep) for keep in keeps}

    def gain(keep: tuple[Ticket, ...]) -> float:
        effort = sum(survey.by_effort.costs.item(route.index) for route in forests[keep].routes) / TRAIN
        return float(2 * count_points(forests[keep].tickets) - count_points(keep) - effort)

    keep = max(forests, key=gain)
    return Network(survey, keep, forests[keep])
