"""Reading the rivals from what the whole table can see."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.game import Json, Position
from ttrai_bots.board.analysis.checks import board_position
from ttrai_bots.board.beliefs import sample_rival_tickets
from ttrai_bots.board.planning.forest import join_tickets
from ttrai_bots.board.planning.pace import earliest_end, likely_end
from ttrai_bots.board.planning.terrain import Terrain
from ttrai_bots.solver import Limit

DEFAULT_SAMPLES = 400
MAX_SAMPLES = 20_000
_BATCH = 200
_ROUTES_SHOWN = 10


@dataclass(frozen=True)
class LikelyTicket:
    ticket: Ticket
    """The first of its copies."""
    probability: float
    """That they hold any copy of it."""
    trains_needed: int | None
    """To finish it alone, without stations: 0 if it is complete, and None if it is cut off."""

    def to_json(self) -> Json:
        return vars(self) | {"ticket": self.ticket.to_json(), "points": self.ticket.points}


@dataclass(frozen=True)
class LikelyRoute:
    route: Route
    probability: float
    """That the cheapest plan for the rival's tickets joins its two cities."""

    def to_json(self) -> Json:
        return {"route": self.route.to_json(), "probability": self.probability}


@dataclass(frozen=True)
class Rival:
    name: str
    trains: int
    ticket_count: int
    earliest_end: int
    """The fewest turns of their own in which they could start the final round. 0 once it has begun."""
    likely_end: int
    tickets: tuple[LikelyTicket, ...]
    routes: tuple[LikelyRoute, ...]

    def to_json(self) -> Json:
        return vars(self) | {
            "tickets": [ticket.to_json() for ticket in self.tickets],
            "routes": [route.to_json() for route in self.routes],
        }


@dataclass(frozen=True)
class RivalReading:
    rivals: tuple[Rival, ...]
    samples: int

    def to_json(self) -> Json:
        return {"rivals": [rival.to_json() for rival in self.rivals], "samples": self.samples}


def unseen_tickets(position: BoardPosition) -> list[Ticket]:
    """The tickets that a rival could hold."""
    seen = {
        *position.tickets,
        *position.offered_tickets,
        *position.discarded_tickets,
        *position.returned_tickets,
    }
    return [ticket for ticket in position.map.tickets if ticket not in seen]


class _Samples:
    """One rival's sampled tickets, and the routes that those would need."""

    def __init__(self, position: BoardPosition, seat: int) -> None:
        self._position, self._seat = position, seat
        self._player = position.players[seat]
        self._terrain = Terrain.of(position, seat)
        self._tickets: Counter[Ticket] = Counter()
        self._routes: Counter[Route] = Counter()
        self._needs = cache(self._plan)

    def _plan(self, unfinished: tuple[Ticket, ...]) -> tuple[Route, ...]:
        return join_tickets(self._terrain, unfinished, self._player.trains).routes

    def _faces(self, tickets: Iterable[Ticket]) -> list[Ticket]:
        return list(dict.fromkeys(self._position.map.tickets[ticket.face] for ticket in tickets))

    def add(self, held: Sequence[Ticket]) -> None:
        self._tickets.update(self._faces(held))
        unfinished = (ticket for ticket in held if not self._terrain.joins(ticket))
        self._routes.update(self._needs(tuple(sorted(unfinished, key=lambda ticket: ticket.index))))

    def reading(self, samples: int) -> Rival:
        position, player = self._position, self._player
        # One more sample is spread over them all, so that a ticket never drawn is unlikely, not impossible.
        possible = self._faces([*unseen_tickets(position), *self._tickets])
        spread = min(player.ticket_count / max(len(possible), 1), 1)
        tickets = [
            LikelyTicket(
                ticket, (self._tickets[ticket] + spread) / (samples + 1), self._terrain.trains_for(ticket)
            )
            for ticket in possible
        ]
        earliest = earliest_end(position, self._seat)
        return Rival(
            player.name,
            player.trains,
            player.ticket_count,
            earliest,
            max(likely_end(position, self._seat), earliest),
            tuple(sorted(tickets, key=lambda one: -one.probability)),
            tuple(
                LikelyRoute(route, count / samples)
                for route, count in self._routes.most_common(_ROUTES_SHOWN)
            ),
        )


def read_rivals(
    position: Position, *, samples: int = DEFAULT_SAMPLES, seed: int = 0, budget: Budget | None = None
) -> RivalReading:
    """Each rival's likely tickets and routes, and how soon they can end the game.

    A time budget, or its `stop`, can end the sampling early.
    """
    board = board_position(position, "reading rivals")
    if not 1 <= samples <= MAX_SAMPLES:
        raise InvalidInput(f"must be from 1 to {MAX_SAMPLES:,}, not {samples}", "samples")
    limit = Limit.of(budget, effort=0)
    tallies = {seat: _Samples(board, seat) for seat in range(len(board.players)) if seat != board.seat}
    worlds = (
        world
        for first in range(0, samples, _BATCH)
        for world in sample_rival_tickets(board, min(_BATCH, samples - first), derive_seed(seed, first))
    )
    taken = 0
    for world in worlds:
        for seat, tally in tallies.items():
            tally.add(world[seat])
        taken += 1
        if limit.seconds_left <= 0:
            break
    return RivalReading(tuple(tally.reading(taken) for tally in tallies.values()), taken)
