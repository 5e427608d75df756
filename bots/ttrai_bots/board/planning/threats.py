"""What a plan would lose if a rival took one of its routes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.game import Json
from ttrai_bots.board.planning.forest import Forest, join_tickets
from ttrai_bots.board.planning.last_turn import last_turn_plan
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.terrain import Terrain, count_points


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


def rivals_for(position: BoardPosition, route: Route) -> list[int]:
    """The rivals who may claim the route, have the trains for it, and have a turn in time to matter."""
    count = len(position.players)
    seats = [seat for seat in range(count) if seat != position.seat]
    if position.turns_left is not None:
        mover = position.seat if position.to_move is None else position.to_move
        seats = [seat for seat in seats if (seat - mover) % count < (position.seat - mover) % count]
    return [
        seat
        for seat in seats
        if position.players[seat].trains >= route.length and position.is_open(route, seat)
    ]


def rejoin(position: BoardPosition, forest: Forest, routes: Sequence[Route], work: int) -> Forest:
    """The cheapest way to the forest's tickets with its loans, or else one that begins from `routes`."""
    if position.turns_left is not None:
        return last_turn_plan(position)
    terrain = Terrain.on_board(position).priced((loan.route for loan in forest.loans), FREE)
    return join_tickets(terrain, forest.tickets, position.players[position.seat].trains, work, start=routes)


def threat_to(position: BoardPosition, forest: Forest, route: Route, fewest: int, work: int) -> Threat:
    """`fewest` is the trains that the forest's tickets need while the route is open."""
    owners = bytearray(position.owners)
    owners[route.index] = (position.seat + 1) % len(position.players)
    rest = [other for other in forest.routes if other != route]
    after = rejoin(replace(position, owners=bytes(owners)), forest, rest, work)
    lost = tuple(ticket for ticket in forest.tickets if ticket not in after.tickets)
    planned = {index for other in rest for index in (other.index, other.twin)}
    detour = tuple(other for other in after.routes if other.index not in planned)
    # An unproved plan can be bettered by accident, but losing a route never helps.
    extra = after.trains - fewest if lost else max(after.trains - fewest, 0)
    return Threat(
        route,
        detour,
        extra,
        lost,
        2 * count_points(lost) + (forest.extra_points - after.extra_points) * bool(lost),
    )
