"""Which rival route each station lends, so that its owner's tickets score the most."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product

from ttrai.board.longest_path import networks
from ttrai.board.map import Route, Ticket
from ttrai.board.position import Player
from ttrai.pauses import pause

_Worth = dict[str, Counter[str]]
"""For each network, what joining it to each other would gain. A city on no route is a network too."""
_Link = tuple[str, str]
"""The network of a station, and the one that its route leads to. They are equal if it lends none."""


def borrowed_routes(players: Sequence[Player], seat: int, tickets: Sequence[Ticket]) -> tuple[Route, ...]:
    """Chosen for the most ticket points, then the most tickets, and then the fewest routes."""
    stations = players[seat].stations
    if not stations:
        return ()
    joined = networks(players[seat].routes)

    def network(city: str) -> str:
        return joined.get(city, city)

    worth: _Worth = defaultdict(Counter)
    for ticket in tickets:
        if (a := network(ticket.a)) != (b := network(ticket.b)):
            worth[a][b] = worth[b][a] = worth[a][b] + ticket.points * (len(tickets) + 1) + 1
    rival_routes = [route for other, one in enumerate(players) if other != seat for route in one.routes]
    lent: list[dict[_Link, Route | None]] = []
    for city in stations:
        home = network(city)
        routes = {
            (home, network(route.b if route.a == city else route.a)): route
            for route in rival_routes
            if city in (route.a, route.b)
        }
        lent.append({(home, home): None} | {link: one for link, one in routes.items() if link[1] != home})
    _, links = max(_choices(_useful(lent, worth), worth), key=lambda choice: choice[0])
    return tuple(route for link, routes in zip(links, lent, strict=True) if (route := routes[link]))


def _useful(options: Sequence[Collection[_Link]], worth: _Worth) -> list[list[_Link]]:
    """A network with no ticket or station can only be where stations meet, and one such place will do."""
    reached_by = defaultdict[str, tuple[int, ...]](tuple)
    for station, links in enumerate(options):
        for _, far in links:
            reached_by[far] += (station,)
    meeting_places = {stations: far for far, stations in reached_by.items() if len(stations) > 1}
    kept = {*worth, *meeting_places.values(), *(home for links in options for home, _ in links)}
    return [[link for link in links if link[1] in kept] for links in options]


def _choices(
    options: Sequence[Sequence[_Link]], worth: _Worth
) -> Iterator[tuple[tuple[int, int], tuple[_Link, ...]]]:
    """Each choice for the other stations, with the best that the last can add, and how the whole ranks.

    Three stations on hubs have millions of choices. But the last gains only by reaching a network that
    the others have joined up, or the far end of a ticket from its own.
    """
    *others, last = options
    home, homes = last[0][0], frozenset(links[0][0] for links in options)
    places = {far: place for place, (_, far) in enumerate(last)}

    @cache
    def most_wanted(near: frozenset[str]) -> list[str]:
        """Enough of the best far ends for these networks that one of them lies outside every group."""
        ranked = sorted(places, key=lambda far: -sum(worth[one].get(far, 0) for one in near))
        return ranked[: 2 * len(options)]

    for links in product(*others):
        pause()
        groups = {home: {home}}
        for a, b in links:
            merged = groups.get(a, {a}) | groups.get(b, {b})
            groups.update(dict.fromkeys(merged, merged))
        own = groups[home]
        gained = sum(worth[a].get(b, 0) for a, group in groups.items() for b in group) // 2
        unjoined = next((far for far in most_wanted(homes & own) if far not in groups), home)
        ends = {unjoined, *groups}.union(*(worth[near] for near in own - homes))
        gains = {home: 0} | {
            far: sum(worth[a].get(b, 0) for a in own for b in groups.get(far, (far,)))
            for far in ends - own
            if far in places
        }
        far = min(gains, key=lambda end: (-gains[end], places[end]))
        chosen = (*links, (home, far))
        yield (gained + gains[far], -sum(a != b for a, b in chosen)), chosen
