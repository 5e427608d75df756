"""What all the reasons for one position share."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from ttrai.board.longest_path import longest_path, networks
from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.board.scoring import best_end, ticket_points
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import Forest
from ttrai_bots.board.planning.last_turn import as_scored
from ttrai_bots.board.planning.payment import choose_colors, count_missing
from ttrai_bots.board.planning.ticket_plan import ticket_plan, ways_in
from ttrai_bots.board.reasons.ending import end_warning
from ttrai_bots.board.reasons.words import listed, named_tickets

_latest = threading.local()


def _as_reached(ticket: Ticket, network: Mapping[str, str]) -> Ticket:
    """For naming it: a complete country ticket as an ordinary one, to the best country that it reaches."""
    end = best_end(network, ticket) if ticket.is_country else None
    return Ticket(ticket.index, ticket.a, end.name, end.points) if end else ticket


class Situation:
    """A position, and what has been worked out from it so far."""

    def __init__(self, position: BoardPosition) -> None:
        self.position = position
        self.own = position.players[position.seat]
        self.last_turn = position.turns_left is not None

    @classmethod
    def of(cls, position: BoardPosition) -> "Situation":
        """The same one for as long as a thread asks about the same position."""
        situation: Situation | None = getattr(_latest, "situation", None)
        if situation is None or situation.position is not position:
            situation = _latest.situation = cls(position)
        return situation

    @cached_property
    def plan(self) -> Forest:
        return ticket_plan(self.position)

    @cached_property
    def colors(self) -> dict[Route, Color]:
        """The colour that is to pay for each route of the plan."""
        return choose_colors(self.plan.routes, self.position.hand)

    @cached_property
    def cards_missing(self) -> int:
        return count_missing(self.plan.routes, self.position.hand)

    @cached_property
    def complete(self) -> tuple[Ticket, ...]:
        return as_scored(self.position).tickets

    @cached_property
    def warning(self) -> str:
        return end_warning(self.position)

    @cached_property
    def networks(self) -> list[dict[str, str]]:
        """For each seat, the cities that it has reached, each with one that stands for its network."""
        return [networks(player.routes) for player in self.position.players]

    @cached_property
    def longest_paths(self) -> list[int]:
        return [longest_path(player.routes) for player in self.position.players]

    @cached_property
    def _ways(self) -> Mapping[Ticket, Sequence[Route]]:
        return ways_in(self.position, self.plan)

    def served_by(self, routes: Iterable[Route]) -> list[Ticket]:
        """The tickets whose planned ways use any of these routes."""
        asked = set(routes)
        return [ticket for ticket, way in self._ways.items() if asked.intersection(way)]

    def completed_by(self, route: Route | None = None, station: str | None = None) -> list[Ticket]:
        """The tickets that this claim or station would complete at once."""
        if len(self.complete) == len(self.position.tickets):
            return []
        after = as_scored(self.position, route, station).tickets
        return [ticket for ticket in after if ticket not in self.complete]

    def achievement(self, route: Route) -> str:
        """What a claim would do for the tickets at once, such as `completes A - B (5)`, or nothing."""
        before, after = self.networks[self.position.seat], networks((*self.own.routes, route))
        completed = [_as_reached(ticket, after) for ticket in self.completed_by(route)]
        gains = {
            f"{ticket} from {points} to {more}": None
            for ticket in self.position.tickets
            if 0 < (points := ticket_points(before, ticket)) < (more := ticket_points(after, ticket))
        }
        deeds = [f"completes {named_tickets(completed)}"] if completed else []
        return " and ".join(deeds + ([f"raises {listed(gains)}"] if gains else []))

    def purpose(self, route: Route) -> str:
        """What a route of the plan is for, as a clause that follows its name."""
        if achievement := self.achievement(route):
            return f", which {achievement}"
        return self.on_the_way([route])

    def on_the_way(self, routes: Iterable[Route]) -> str:
        served = self.served_by(routes)
        return f", on the way for {named_tickets(served)}" if served else ""
