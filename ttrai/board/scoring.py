"""The score, as if the game ended now."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from ttrai.board.longest_path import longest_path, networks
from ttrai.board.map import Map, Route, Ticket
from ttrai.board.position import Player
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


def completed_tickets(routes: Iterable[Route], tickets: Iterable[Ticket]) -> tuple[Ticket, ...]:
    """The tickets whose cities these routes join."""
    network = networks(routes)
    return tuple(one for one in tickets if network.get(one.a, one.a) == network.get(one.b, one.b))


def borrowed_routes(players: Sequence[Player], seat: int, tickets: Sequence[Ticket]) -> tuple[Route, ...]:
    """The rival route that each of a player's stations lends, chosen for the most ticket points."""
    if not players[seat].stations:
        return ()
    network = networks(players[seat].routes)

    def joins(link: Route | Ticket) -> frozenset[str]:
        return frozenset((network.get(link.a, link.a), network.get(link.b, link.b)))

    # Only the networks that a route or a ticket joins matter, which leaves few choices to try.
    worth = Counter[frozenset[str]]()
    for ticket in tickets:
        worth[joins(ticket)] += ticket.points * (len(tickets) + 1) + 1  # Equal points: more tickets.
    rival_routes = [route for other, one in enumerate(players) if other != seat for route in one.routes]
    choices = [
        {frozenset[str](): None}
        | {joins(route): route for route in rival_routes if city in (route.a, route.b)}
        for city in players[seat].stations
    ]
    best = max(product(*choices), key=lambda links: (_gain(links, worth), -sum(map(bool, links))))
    return tuple(route for link, lent in zip(best, choices, strict=True) if (route := lent[link]))


def _gain(links: Sequence[frozenset[str]], worth: Mapping[frozenset[str], int]) -> int:
    groups: list[frozenset[str]] = []
    for link in links:
        merged = link.union(*(group for group in groups if group & link))
        groups = [*(group for group in groups if not group & link), merged]
    return sum(worth.get(frozenset(pair), 0) for group in groups for pair in combinations(group, 2))


def score_players(map: Map, players: Sequence[Player], tickets: Sequence[Sequence[Ticket]]) -> BoardScore:
    """Score each seat's routes, stations and tickets, and break ties."""
    seats = range(len(players))
    borrowed = [borrowed_routes(players, seat, tickets[seat]) for seat in seats]
    completed = [completed_tickets(players[seat].routes + borrowed[seat], tickets[seat]) for seat in seats]
    paths = [longest_path(player.routes) for player in players]
    path_bonus = _award(map.longest_path_bonus, paths)
    globetrotter = _award(map.globetrotter_bonus, [len(done) for done in completed])
    scores = tuple(
        PlayerScore(
            name=player.name,
            route_points=sum(route.points for route in player.routes),
            ticket_points=2 * _points(completed[seat]) - _points(tickets[seat]),
            completed=completed[seat],
            longest_path=paths[seat],
            bonus=path_bonus[seat] + globetrotter[seat],
            station_points=(map.stations - len(player.stations)) * map.unbuilt_station_points,
            borrowed_routes=borrowed[seat],
        )
        for seat, player in enumerate(players)
    )
    ranks = [
        (scores[seat].total, len(completed[seat]), -len(players[seat].stations), path_bonus[seat])
        for seat in seats
    ]
    return BoardScore(scores, tuple(seat for seat in seats if ranks[seat] == max(ranks)))


def _points(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.points for ticket in tickets)


def _award(bonus: int, feats: Sequence[int]) -> list[int]:
    """A bonus goes in full to each player tied for the most."""
    return [bonus if feat == max(feats) else 0 for feat in feats]
