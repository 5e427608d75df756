"""What can be said of a map's balance without playing on it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import networkx as nx

from ttrai.board.graph import Graph, Way, distances, map_graph, nearest_way, open_graph
from ttrai.board.map import End, Map, Route, Ticket
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.game import Json
from ttrai.names import fold

# A ticket is mispriced when its value is off its distance by at least both of these.
MISPRICED_POINTS = 2
MISPRICED_SHARE = 0.2
CHOKE_POINTS_SHOWN = 8


class Summary(NamedTuple):
    cities: int
    tracks: int
    doubles: int
    spaces: int
    tunnels: int
    ferries: int
    tickets: int
    ticket_points: int


class MispricedTicket(NamedTuple):
    ticket: Ticket
    distance: int
    end: End
    """Each end of a country ticket has a price of its own."""

    def to_json(self) -> Json:
        return {
            "ticket": [self.ticket.a, self.end.name],
            "points": self.end.points,
            "distance": self.distance,
        }


class ColorTotal(NamedTuple):
    color: Color
    tracks: int
    spaces: int

    def to_json(self) -> Json:
        return self._asdict() | {"color": str(self.color)}


class ChokePoint(NamedTuple):
    """A route, and what losing all its tracks does to the tickets."""

    route: Route
    tickets: int
    """How many have no equally short way without it."""
    extra_trains: int
    """The detours of those that still have a way, added up."""
    tickets_cut: int
    """How many have no way left at all."""

    @property
    def tracks(self) -> int:
        return 1 if self.route.twin is None else 2

    def to_json(self) -> Json:
        return {
            "cities": [self.route.a, self.route.b],
            "tracks": self.tracks,
            "tickets": self.tickets,
            "extra_trains": self.extra_trains,
            "tickets_cut": self.tickets_cut,
        }


def summarize(board: Map) -> Summary:
    return Summary(
        cities=len(board.cities),
        tracks=len(board.routes),
        doubles=sum(route.twin is not None for route in board.routes) // 2,
        spaces=sum(route.length for route in board.routes),
        tunnels=sum(route.tunnel for route in board.routes),
        ferries=sum(route.ferry_locomotives > 0 for route in board.routes),
        tickets=len(board.tickets),
        ticket_points=sum(ticket.points for ticket in board.tickets),
    )


def mispriced_tickets(board: Map) -> tuple[MispricedTicket, ...]:
    """Tickets priced far from the fewest trains that join their cities, the furthest off first."""
    priced = [
        MispricedTicket(ticket, _distance(board, ticket, end), end)
        for ticket in board.tickets
        for end in ticket.ends
        if not ticket.copy
    ]

    def gap(one: MispricedTicket) -> int:
        return abs(one.end.points - one.distance)

    far = [one for one in priced if gap(one) >= max(MISPRICED_POINTS, MISPRICED_SHARE * one.distance)]
    return tuple(sorted(far, key=gap, reverse=True))


def _distance(board: Map, ticket: Ticket, end: End) -> int:
    reached = [distances(board)[start] for start in ticket.starts]
    return min(trains[city] for trains in reached for city in end.cities if city in trains)


def _way_for(graph: Graph, ticket: Ticket) -> Way | None:
    """The shortest that completes it."""
    return nearest_way(graph, ticket.starts, [city for end in ticket.ends for city in end.cities])


def color_totals(board: Map) -> tuple[ColorTotal, ...]:
    lengths = {
        color: [r.length for r in board.routes if r.color == color] for color in (*PLAIN_COLORS, Color.GRAY)
    }
    return tuple(ColorTotal(color, len(found), sum(found)) for color, found in lengths.items())


def choke_points(board: Map) -> tuple[ChokePoint, ...]:
    """The routes whose loss would cut off most tickets, or else lengthen them most."""
    graph = open_graph(board)
    detours = defaultdict[Route, list[int]](list)
    cuts = Counter[Route]()
    for ticket in board.tickets:
        way = _way_for(graph, ticket)
        assert way, "a checked map has a way for every ticket"
        for route in way.routes:
            edge = graph[route.a][route.b]
            graph.remove_edge(route.a, route.b)
            detour = _way_for(graph, ticket)
            graph.add_edge(route.a, route.b, **edge)
            if detour is None:
                cuts[route] += 1
            elif detour.trains > way.trains:
                detours[route].append(detour.trains - way.trains)
    found = [
        ChokePoint(route, len(detours[route]) + cuts[route], sum(detours[route]), cuts[route])
        for route in board.routes
        if detours[route] or cuts[route]
    ]
    found.sort(key=lambda point: (-point.tickets_cut, -point.extra_trains))
    return tuple(found[:CHOKE_POINTS_SHOWN])


def oddities(board: Map) -> Iterator[str]:
    """What is allowed, but is more often a slip than a choice."""
    if unserved := [city for city, routes in board.routes_at.items() if not routes]:
        yield f"no route reaches {', '.join(unserved)}"
    if (parts := nx.number_connected_components(map_graph(board)) - len(unserved)) > 1:
        yield f"the routes form {parts} networks that do not meet"
    # Without a table of cities, a slip of the keys makes a new city with one route.
    for a, b in combinations([city.name for city in board.cities if not city.border], 2):
        if 1 in (len(board.routes_at[a]), len(board.routes_at[b])) and _one_letter_apart(fold(a), fold(b)):
            yield f"{a} and {b} are separate cities; is one a misspelling?"
    for route in board.routes:
        if route.length > board.trains:
            yield f"the route {route} is longer than a player's {board.trains} trains"
    for ticket in board.tickets:
        distance = min(_distance(board, ticket, end) for end in ticket.ends)
        if distance > board.trains and not ticket.copy:
            yield f"the ticket {ticket} takes {distance} trains, and a player has {board.trains}"
    if cardless := {route.color for route in board.routes} & {c for c in PLAIN_COLORS if not board.deck[c]}:
        yield f"the deck has no cards for the routes that are {', '.join(map(str, sorted(cardless)))}"
    spaces = summarize(board).spaces
    if spaces < board.max_players * (board.trains - FINAL_ROUND_TRAINS) and not board.endless_deck:
        yield (
            f"{board.max_players} players with {board.trains} trains each can fill all {spaces} spaces "
            "before anyone runs low, and the game then drags on until all must pass"
        )


def _one_letter_apart(a: str, b: str) -> bool:
    """Whether one letter was dropped, added, changed or moved. Numbered names are meant to be alike."""
    if min(len(a), len(b)) < 4 or not (a + b).isalpha():
        return False
    shortened = [{name, *(name[:at] + name[at + 1 :] for at in range(len(name)))} for name in (a, b)]
    return not shortened[0].isdisjoint(shortened[1])
