"""The score, as if the game ended now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ttrai.board.longest_path import Effort, longest_path, networks
from ttrai.board.map import End, Map, Route, Ticket, TieBreak
from ttrai.board.position import Player
from ttrai.board.stations import borrowed_routes
from ttrai.game import Json


class PlayerScore(NamedTuple):
    name: str
    route_points: int
    ticket_points: int
    """Net: the tickets completed, less the others."""
    completed: tuple[Ticket, ...]
    longest_path: int
    bonus: int
    """Points for the longest path and for Globetrotter."""
    station_points: int
    """For the stations not built."""
    borrowed_routes: tuple[Route, ...]
    """The rival routes that their stations lend, where that gains something."""

    @property
    def total(self) -> int:
        return self.route_points + self.ticket_points + self.bonus + self.station_points

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "route_points": self.route_points,
            "ticket_points": self.ticket_points,
            "tickets_completed": len(self.completed),
            "longest_path": self.longest_path,
            "bonus": self.bonus,
            "station_points": self.station_points,
            "borrowed_routes": [route.to_json() for route in self.borrowed_routes],
            "total": self.total,
        }


@dataclass(frozen=True, slots=True)
class BoardScore:
    players: tuple[PlayerScore, ...]
    winners: tuple[int, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(player.total for player in self.players)

    def to_json(self) -> Json:
        return {
            "players": [player.to_json() for player in self.players],
            "winners": [self.players[seat].name for seat in self.winners],
        }


def best_end(network: Mapping[str, str], ticket: Ticket) -> End | None:
    """The most valuable that these `networks` join to its start."""
    starts = {network.get(city, city) for city in ticket.starts}
    reached = (end for end in ticket.ends if any(network.get(city, city) in starts for city in end.cities))
    return next(reached, None)


def ticket_points(network: Mapping[str, str], ticket: Ticket) -> int:
    """Those of its best end, or else the loss of its own."""
    end = best_end(network, ticket)
    return end.points if end else -ticket.points


def completed_tickets(routes: Iterable[Route], tickets: Iterable[Ticket]) -> tuple[Ticket, ...]:
    """The tickets whose cities these routes join."""
    network = networks(routes)
    return tuple(one for one in tickets if ticket_points(network, one) > 0)


def score_players(map: Map, players: Sequence[Player], tickets: Sequence[Sequence[Ticket]]) -> BoardScore:
    """Score each seat's routes, stations and tickets, and break ties."""
    seats = range(len(players))
    borrowed = [borrowed_routes(players, seat, tickets[seat]) for seat in seats]
    usable = [players[seat].routes + borrowed[seat] for seat in seats]
    completed = [completed_tickets(usable[seat], tickets[seat]) for seat in seats]
    effort = Effort()
    paths = [longest_path(player.routes, effort) for player in players]
    path_bonus = _award(map.longest_path_bonus, paths)
    globetrotter = _award(map.globetrotter_bonus, [len(done) for done in completed])
    scores = tuple(
        PlayerScore(
            name=player.name,
            route_points=sum(route.points for route in player.routes),
            ticket_points=_net_points(usable[seat], tickets[seat]),
            completed=completed[seat],
            longest_path=paths[seat],
            bonus=path_bonus[seat] + globetrotter[seat],
            station_points=(map.stations - len(player.stations)) * map.unbuilt_station_points,
            borrowed_routes=borrowed[seat],
        )
        for seat, player in enumerate(players)
    )
    merits = {
        TieBreak.TICKETS: [len(done) for done in completed],
        TieBreak.STATIONS: [-len(player.stations) for player in players],
        TieBreak.PATH_BONUS: path_bonus,
        TieBreak.LONGEST_PATH: paths,
    }
    ranks = [(scores[seat].total, *(merits[rule][seat] for rule in map.tie_breaks)) for seat in seats]
    return BoardScore(scores, tuple(seat for seat in seats if ranks[seat] == max(ranks)))


def _net_points(routes: Iterable[Route], tickets: Iterable[Ticket]) -> int:
    network = networks(routes)
    return sum(ticket_points(network, ticket) for ticket in tickets)


def _award(bonus: int, feats: Sequence[int]) -> list[int]:
    """A bonus goes in full to each player tied for the most."""
    return [bonus if feat == max(feats) else 0 for feat in feats]
