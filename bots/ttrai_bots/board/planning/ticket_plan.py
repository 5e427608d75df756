"""The plan for a seat's tickets that `plan` shows and that reasons speak of. It needs no solver."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai_bots.board.planning.forest import (
    QUICK_WORK,
    Forest,
    Loan,
    cheapest_plan,
    net_ticket_points,
    possible_loans,
)
from ttrai_bots.board.planning.last_turn import last_turn_plan
from ttrai_bots.board.planning.payment import count_missing
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.terrain import TRAIN, Terrain, count_trains

PLAN_WORK = 10 * QUICK_WORK
"""Enough to be exact for any six tickets on the USA, and for many more once some routes are built."""
_STATION_TRAINS = (20, 4, 0)
"""Prices to try for a new station: from a way with the fewest stations to one with the fewest trains."""
_MOST_RESCUES = 4


def _rescue(position: BoardPosition, forest: Forest, ticket: Ticket, loans: Sequence[Loan]) -> Forest:
    """The forest, with new stations and routes that finish this ticket too, if there are any that pay."""
    terrain, own = Terrain.on_board(position), position.players[position.seat]
    around = terrain.priced([*forest.routes, *(loan.route for loan in forest.loans)], FREE)
    for trains in _STATION_TRAINS:
        way = around.priced((loan.route for loan in loans), trains * TRAIN + 1).path(ticket)
        routes, used = [*forest.routes, *filter(terrain.is_open, way)], list(forest.loans)
        for route in way:
            taken = {loan.city for loan in used}
            used += [loan for loan in loans if loan.route == route and loan.city not in taken][:1]
        stations = len(own.stations) + sum(not loan.built for loan in used)
        if way and count_trains(routes) <= own.trains and stations <= position.map.stations:
            rescued = Forest.of(terrain, position.tickets, routes, used)
            if net_ticket_points(position, rescued) > net_ticket_points(position, forest):
                return rescued
    return forest


def _with_new_stations(position: BoardPosition, forest: Forest) -> Forest:
    """Save what tickets new stations can, the dearest first. That may not be the best use of them."""
    abandoned = [ticket for ticket in position.tickets if ticket not in forest.tickets]
    loans = [loan for loan in possible_loans(position) if not loan.built] if abandoned else []
    if not loans:
        return forest
    for ticket in sorted(abandoned, key=lambda ticket: -ticket.points)[:_MOST_RESCUES]:
        if ticket not in forest.tickets:
            lent = {loan.route for loan in forest.loans}
            forest = _rescue(position, forest, ticket, [loan for loan in loans if loan.route not in lent])
    return replace(forest, optimal=False)


def best_tracks(position: BoardPosition, routes: Sequence[Route]) -> tuple[Route, ...]:
    """The routes in the same order, taking of each double the track that leaves fewer cards missing."""
    best, missing = tuple(routes), None
    for place, route in enumerate(routes):
        twin = None if route.twin is None else position.map.routes[route.twin]
        if twin and twin.length == route.length and twin.color != route.color and position.is_open(twin):
            missing = count_missing(best, position.hand) if missing is None else missing
            swapped = (*best[:place], twin, *best[place + 1 :])
            if missing and (fewer := count_missing(swapped, position.hand)) < missing:
                best, missing = swapped, fewer
    return best


def on_best_tracks(position: BoardPosition, forest: Forest) -> Forest:
    return replace(forest, routes=best_tracks(position, forest.routes))


def ticket_plan(position: BoardPosition, work: int = PLAN_WORK) -> Forest:
    """The fewest trains for the most ticket points. In the final round, the best that one action can do."""
    if position.turns_left is not None:
        return last_turn_plan(position)
    forest = cheapest_plan(position, work=work, terrain=Terrain.on_board(position))
    return on_best_tracks(position, _with_new_stations(position, forest))


def ways_in(position: BoardPosition, forest: Forest) -> Mapping[Ticket, Sequence[Route]]:
    """For each of the forest's tickets, dearest first, the routes and loans of the forest that it uses."""
    return _ways_in(Terrain.on_board(position), forest)


@lru_cache(maxsize=64)
def _ways_in(terrain: Terrain, forest: Forest) -> Mapping[Ticket, Sequence[Route]]:
    planned = terrain.only(forest.routes).priced((loan.route for loan in forest.loans), 1)
    return {ticket: planned.path(ticket) for ticket in sorted(forest.tickets, key=lambda one: -one.points)}
