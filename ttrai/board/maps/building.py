"""From a draft to a checked map. Compiled kernels check no bounds, so every limit is enforced here."""

import threading
from collections.abc import Iterable, Mapping
from functools import lru_cache
from weakref import WeakValueDictionary

from ttrai.board.map import MAX_OFFER, City, Map, Route, Ticket
from ttrai.board.maps import tables
from ttrai.board.maps.draft import UNREAD, Draft, Numbers, RouteRow, TicketRow
from ttrai.names import Names, fold, nearest
from ttrai.schema import Faults

MAPS_REMEMBERED = 64

_remembering = threading.Lock()
_maps_in_use = WeakValueDictionary[tuple[object, ...], Map]()


def build_map(draft: Draft, faults: Faults) -> Map:
    """The one `Map` with this content. Raises `InvalidInput` with these faults and any more."""
    faults.attempt("", tables.CITIES.check_size, len(draft.cities), "cities")
    faults.attempt("", tables.ROUTES.check_size, len(draft.routes), "routes")
    faults.attempt("", tables.TICKETS.check_size, len(draft.tickets), "tickets")
    if not draft.routes or not draft.cities:
        faults.add(
            "cities" if draft.routes else "routes", "a map needs at least one route, and its two cities"
        )
        faults.check()
    cities = _build_cities(draft, faults)
    names = Names("city", {city.name: city.name for city in cities})
    routes = _build_routes(draft, names, faults)
    tickets = _build_tickets(draft, names, faults)
    _check_numbers(draft, faults)
    faults.check()
    with _remembering:
        return _one_map(
            draft.name, cities, routes, tickets, tuple(sorted(draft.route_points.items())), draft.numbers
        )


@lru_cache(maxsize=MAPS_REMEMBERED)
def _one_map(
    name: str,
    cities: tuple[City, ...],
    routes: tuple[Route, ...],
    tickets: tuple[Ticket, ...],
    route_points: tuple[tuple[int, int], ...],
    numbers: Numbers,
) -> Map:
    """Bots cache their tables by a map's identity, so the same content must give the same object.

    That holds for the latest maps, and for any older one that is still in use.
    """
    fresh = Map(name, cities, routes, tickets, dict(route_points), **numbers._asdict())
    return _maps_in_use.setdefault((name, cities, routes, tickets, route_points, numbers), fresh)


def _build_cities(draft: Draft, faults: Faults) -> tuple[City, ...]:
    first_seen: dict[str, str] = {}
    cities = []
    for row in draft.cities:
        if earlier := first_seen.get(fold(row.name)):
            faults.add(row.where, f"the city {row.name} is listed already, at {earlier}")
            continue
        if (row.latitude is None) != (row.longitude is None) and not faults.mentions(row.where):
            faults.add(row.where, f"{row.name} needs both latitude and longitude, or neither")
        first_seen[fold(row.name)] = row.where
        cities.append(City(row.name, row.region, row.latitude, row.longitude))
    return tuple(cities)


def _ends(row: RouteRow | TicketRow, what: str, names: Names[str], faults: Faults) -> tuple[str, str] | None:
    """The cities as the table of cities spells them."""
    a, b = (faults.attempt(row.where, names.find, typed) for typed in (row.a, row.b))
    if a is None or b is None:
        return None
    if a == b:
        faults.add(row.where, f"the {what} {a} - {b} joins a city to itself")
        return None
    return a, b


def _build_routes(draft: Draft, names: Names[str], faults: Faults) -> tuple[Route, ...]:
    rows: list[RouteRow] = []
    places: dict[frozenset[str], list[int]] = {}
    for row in draft.routes:
        ends = _ends(row, "route", names, faults)
        earlier = places.setdefault(frozenset(ends), []) if ends else []
        for problem in _track_problems(row, [rows[place] for place in earlier], draft.route_points):
            faults.add(row.where, f"{row.a} - {row.b} {problem}")
        if ends and len(earlier) < 2:
            # The second track of a double is named as the first is, whichever way round it was written.
            a, b = (rows[earlier[0]].a, rows[earlier[0]].b) if earlier else ends
            earlier.append(len(rows))
            rows.append(row._replace(a=a, b=b))
    twins = {one: other for pair in places.values() for one in pair for other in pair if one != other}
    return tuple(
        Route(
            index,
            row.a,
            row.b,
            row.length,
            row.color,
            draft.route_points.get(row.length, 0),
            row.tunnel,
            row.ferry_locomotives,
            twins.get(index),
        )
        for index, row in enumerate(rows)
    )


def _track_problems(row: RouteRow, earlier: list[RouteRow], route_points: Mapping[int, int]) -> Iterable[str]:
    if len(earlier) > 1:
        yield f"is a third track; the other two are at {earlier[0].where} and {earlier[1].where}"
    if row.tunnel and row.ferry_locomotives:
        yield "is both a tunnel and a ferry"
    if row.length == UNREAD:
        return
    if row.length not in route_points:
        yield f"has length {row.length}, which has no score; give it one in route_points"
    if row.ferry_locomotives > row.length:
        yield f"has {row.ferry_locomotives} ferry locomotives, but only {row.length} spaces"
    if len(earlier) == 1 and (twin := earlier[0]).color == row.color and twin.length != UNREAD:
        kinds = {(track.length, track.tunnel, track.ferry_locomotives) for track in (row, twin)}
        if len(kinds) > 1:
            yield f"differs from the track at {twin.where}, so moves need another colour to name it by"


def _build_tickets(draft: Draft, names: Names[str], faults: Faults) -> tuple[Ticket, ...]:
    network = _networks(draft, names)
    first_seen: dict[frozenset[str], str] = {}
    tickets: list[Ticket] = []
    for row in draft.tickets:
        if not (ends := _ends(row, "ticket", names, faults)):
            continue
        a, b = ends
        if earlier := first_seen.get(frozenset(ends)):
            faults.add(row.where, f"the ticket {a} - {b} is listed already, at {earlier}")
        elif b not in network.get(a, ()):
            faults.add(row.where, f"no routes can join the ticket {a} - {b}")
        first_seen.setdefault(frozenset(ends), row.where)
        tickets.append(Ticket(len(tickets), a, b, row.points, row.long))
    return tuple(tickets)


def _networks(draft: Draft, names: Names[str]) -> dict[str, set[str]]:
    """For each city, all that can be reached from it. NetworkX would take longer to import than a move."""
    listed = [city.name for city in draft.cities]
    network: dict[str, set[str]] = {}
    for row in draft.routes:
        # A misspelt city is a fault already, and should not cut off tickets as well.
        a, b = (names.get(typed) or nearest(typed, listed) or typed for typed in (row.a, row.b))
        smaller, larger = sorted((network.setdefault(a, {a}), network.setdefault(b, {b})), key=len)
        if smaller is not larger:
            larger |= smaller
            network.update(dict.fromkeys(smaller, larger))
    return network


def _check_numbers(draft: Draft, faults: Faults) -> None:
    numbers, opening = draft.numbers, draft.numbers.opening_deal
    if numbers.min_players > numbers.max_players:
        faults.add("min_players", f"{numbers.min_players} is more than max_players, {numbers.max_players}")
    for key, deal in (("opening_deal", opening), ("later_deal", numbers.later_deal)):
        offer = deal.deal + deal.long
        if offer > MAX_OFFER:
            faults.add(key, f"an offer holds at most {MAX_OFFER} tickets, not {offer}")
        if deal.keep > offer:
            faults.add(key, f"nobody can keep {deal.keep} of {offer} tickets")
    long_tickets = sum(row.long for row in draft.tickets)
    if long_tickets and not opening.long:
        faults.add(
            "opening_deal", f"it deals none of the map's {long_tickets} long tickets; set its long to 1"
        )
    if opening.long and not opening.returns_leave_game:
        faults.add("opening_deal", "a long ticket cannot go under the deck; set returns_leave_game to true")
    for kind, held, dealt in (
        ("regular", len(draft.tickets) - long_tickets, opening.deal),
        ("long", long_tickets, opening.long),
    ):
        if held < dealt * numbers.max_players:
            faults.add(
                "tickets",
                f"dealing {dealt} each to {numbers.max_players} players takes {dealt * numbers.max_players} "
                f"{kind} tickets, and there are {held}; add some, or lower max_players or opening_deal",
            )
