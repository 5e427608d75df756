"""Maps made up from a seed, in varied styles, to train and test bots on boards that nobody has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from ttrai.board.map import MAX_CITIES, MAX_ROUTES, MAX_STATIONS, USUAL_PLAYERS, Map, TicketDeal
from ttrai.board.maps.building import MAPS_REMEMBERED, build_map
from ttrai.board.maps.causes import MapFaults
from ttrai.board.maps.draft import CityRow, Draft, Numbers, RouteRow, TicketRow
from ttrai.board.maps.network import SPACING, Dice, Link, Point, distance, link_cities, scatter_cities
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput

MIN_CITIES = 10
USUAL_CITIES = 36
CITIES_FOR_FULL_SIZE = 200
"""From this many cities up, a map has the most tracks that the limits allow, and `MOST_TICKETS`."""
MOST_TICKETS = 256

_LONG_TICKETS = 6
_PAIRS_TRIED = 1000
_LONGEST_USUAL_ROUTE = 6
_GIANT_ROUTE = 8
_NAME_STARTS = "Ash Bel Cold Dun Elm Fair Glen High Iron Kings Lake Mill North Oak Pine Red Stone Wood"
_NAME_ENDS = "ford ton bury field haven mont port wick dale gate bridge worth mouth stead"
_NAMES = [start + end for start in _NAME_STARTS.split() for end in _NAME_ENDS.split()]


@dataclass(frozen=True)
class Style:
    """What sets one map apart, in percent. The ranges reach a little past the published boards."""

    links_per_city: int
    mean_length: int
    stretch: int
    """How much more the lengths vary than the distances do."""
    doubles: int
    gray: int
    tunnels: int
    ferries: int
    tickets_per_city: int
    long_tickets: bool
    giant_route: bool

    @classmethod
    def roll(cls, dice: Dice) -> "Style":
        rugged = dice.chance(40)
        return cls(
            links_per_city=dice.between(180, 225),
            mean_length=dice.between(260, 360),
            stretch=dice.between(150, 270),
            doubles=dice.between(8, 32),
            gray=dice.between(20, 48),
            tunnels=dice.between(8, 25) if dice.chance(85 if rugged else 5) else 0,
            ferries=dice.between(6, 16) if dice.chance(85 if rugged else 5) else 0,
            tickets_per_city=dice.between(80, 140),
            long_tickets=dice.chance(55 if rugged else 10),
            giant_route=dice.chance(35 if rugged else 5),
        )


@lru_cache(maxsize=MAPS_REMEMBERED)
def generate_map(seed: int, cities: int = USUAL_CITIES) -> Map:
    """A playable map for 2 to 5 players, which depends on the seed and the number of cities alone."""
    if not MIN_CITIES <= cities <= MAX_CITIES:
        raise InvalidInput(f"a generated map has {MIN_CITIES} to {MAX_CITIES} cities, not {cities}")
    dice = Dice(derive_seed("map", seed, cities))
    style = Style.roll(dice)
    full_size = cities >= CITIES_FOR_FULL_SIZE

    points = scatter_cities(cities, dice)
    names = sorted(dice.shuffled(_NAMES)[:cities])
    links = link_cities(points, cities * style.links_per_city // 100, dice)
    routes = _single_tracks(points, links, names, style, dice)
    doubles = MAX_ROUTES - len(routes) if full_size else len(routes) * style.doubles // 100
    routes = _colored(_doubled(routes, min(doubles, MAX_ROUTES - len(routes)), dice), style, dice)

    draft = Draft(f"generated-{seed}" if cities == USUAL_CITIES else f"generated-{seed}-{cities}")
    draft.cities = [
        CityRow("", name, "", y / SPACING, x / SPACING) for name, (x, y) in zip(names, points, strict=True)
    ]
    draft.routes = routes
    draft.numbers = _numbers(routes, style, dice)
    tickets = MOST_TICKETS if full_size else min(MOST_TICKETS, cities * style.tickets_per_city // 100)
    draft.tickets = _tickets(draft, tickets, dice)
    return build_map(draft, MapFaults())


def _single_tracks(
    points: Sequence[Point], links: Sequence[Link], names: Sequence[str], style: Style, dice: Dice
) -> list[RouteRow]:
    """Lengths follow the distances, stretched so that there are both very short and very long routes."""
    spans = [distance(points[a], points[b]) for a, b in links]
    mean_span = sum(spans) // len(spans)
    mountains = dice.pick(points)
    by_height = sorted(links, key=lambda link: sum(distance(points[end], mountains) for end in link))
    tunnels = set(
        dice.shuffled(by_height[: len(links) * style.tunnels // 60])[: len(links) * style.tunnels // 100]
    )
    routes = []
    for link, span in zip(links, spans, strict=True):
        percent_of_mean = 100 + style.stretch * (span - mean_span) // mean_span
        stretched = style.mean_length * percent_of_mean // 100 + dice.between(-40, 40)
        length = min(max((stretched + 50) // 100, 1), _LONGEST_USUAL_ROUTE)
        if style.giant_route and span == max(spans):
            length = _GIANT_ROUTE
        is_ferry = link not in tunnels and length > 1 and dice.chance(style.ferries)
        locomotives = dice.pick((1, 1, 2)) if is_ferry else 0
        routes.append(
            RouteRow("", names[link[0]], names[link[1]], length, Color.GRAY, link in tunnels, locomotives)
        )
    return routes


def _doubled(routes: Sequence[RouteRow], doubles: int, dice: Dice) -> list[list[RouteRow]]:
    """Each link's one or two tracks. Short links are the likeliest doubles."""
    twice = set(sorted(routes, key=lambda route: route.length + dice.between(0, 6))[:doubles])
    return [[route] * (2 if route in twice else 1) for route in routes]


def _colored(links: Sequence[list[RouteRow]], style: Style, dice: Dice) -> list[RouteRow]:
    """Short routes are the likeliest to stay gray. The colours share the other spaces about evenly."""
    spaces = dict.fromkeys(PLAIN_COLORS, 0)
    routes = []
    for tracks in sorted(dice.shuffled(links), key=lambda tracks: -tracks[0].length):
        first = tracks[0]
        gray_chance = style.gray * 3 // 2 if first.length <= 2 else style.gray // 2
        if first.ferry_locomotives or first.length == _GIANT_ROUTE or dice.chance(gray_chance):
            routes += tracks
            continue
        for track, color in zip(
            tracks, sorted(dice.shuffled(PLAIN_COLORS), key=spaces.__getitem__), strict=False
        ):
            spaces[color] += track.length
            routes.append(track._replace(color=color))
    return sorted(routes)


def _numbers(routes: Sequence[RouteRow], style: Style, dice: Dice) -> Numbers:
    """Five players' trains cover about three quarters of the spaces, as on the USA board."""
    spaces = sum(route.length for route in routes)
    trains = min(max(spaces * dice.between(70, 85) // (100 * USUAL_PLAYERS), 12), 45 if spaces < 600 else 60)
    longest_path_bonus, globetrotter_bonus = dice.pick(((10, 0),) * 6 + ((0, 15), (10, 15), (0, 10), (0, 0)))
    deal, keep = dice.pick(((3, 2), (3, 2), (3, 2), (4, 2), (5, 3)))
    return Numbers(
        trains=trains,
        opening_deal=TicketDeal(3, 2, 1, returns_leave_game=True)
        if style.long_tickets
        else TicketDeal(deal, keep),
        later_deal=TicketDeal(dice.pick((3, 3, 3, 4)), 1),
        longest_path_bonus=longest_path_bonus,
        globetrotter_bonus=globetrotter_bonus,
        stations=MAX_STATIONS if dice.chance(70 if style.tunnels else 8) else 0,
    )


def _tickets(draft: Draft, count: int, dice: Dice) -> list[TicketRow]:
    """Tickets are worth their distance, and the longest take about half of a player's trains."""
    import networkx as nx

    trains, opening = draft.numbers.trains, draft.numbers.opening_deal
    names = [city.name for city in draft.cities]
    graph: nx.Graph[str] = nx.Graph([(route.a, route.b, {"weight": route.length}) for route in draft.routes])
    apart = dict(nx.all_pairs_dijkstra_path_length(graph))
    pairs = dice.shuffled(list(combinations(names, 2)))

    def take(wanted: int, long: bool) -> TicketRow:
        a, b = min(pairs[:_PAIRS_TRIED], key=lambda pair: abs(apart[pair[0]][pair[1]] - wanted))
        pairs.remove((a, b))
        return TicketRow("", a, b, int(apart[a][b]) + dice.chance(12), long)

    tickets = [take(trains * 46 // 100, long=True) for _ in range(_LONG_TICKETS * opening.long)]
    longest = max(trains * (30 if opening.long else 48) // 100, 6)
    while len(tickets) < max(count, _LONG_TICKETS * opening.long + (opening.deal + 1) * USUAL_PLAYERS):
        tickets.append(take(min(dice.between(4, longest), dice.between(8, 2 * longest)), long=False))
    return sorted(tickets)
