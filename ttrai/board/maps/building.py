"""From a draft to a checked map. Compiled kernels check no bounds, so every limit is enforced here."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from weakref import WeakValueDictionary

from ttrai.board.city_names import city_lookup
from ttrai.board.map import MAX_CARDS, MAX_OFFER, City, Map, Route, RouteKind, Ticket
from ttrai.board.maps import tables
from ttrai.board.maps.causes import MapFaults, first_few
from ttrai.board.maps.draft import UNREAD, Draft, Numbers, RouteRow, TicketRow
from ttrai.board.maps.tickets import build_tickets, check_borders, find_ends
from ttrai.board.rules import OPENING_HAND, ROW_SIZE
from ttrai.names import Names, fold

MAPS_REMEMBERED = 64
_MANY = 8
"""So many rows that are wrong in one way are a habit of their source, and no slip."""

_remembering = threading.Lock()
_maps_in_use = WeakValueDictionary[tuple[object, ...], Map]()


def build_map(draft: Draft, faults: MapFaults) -> Map:
    """The one `Map` with this content. Raises `InvalidInput` with these faults and any more."""
    faults.attempt("", tables.CITIES.check_size, len(draft.cities), "cities")
    faults.attempt("", tables.ROUTES.check_size, len(draft.routes), "routes")
    faults.attempt("", tables.TICKETS.check_size, draft.ticket_count, "tickets")
    if draft.ticket_count > tables.TICKETS.limit:
        faults.check()
    if not draft.routes or not draft.cities:
        faults.check()  # If every row was at fault, that is the cause.
        faults.add(
            "cities" if draft.routes else "routes", "a map needs at least one route, and its two cities"
        )
        faults.check()
    cities = _build_cities(draft, faults)
    names = city_lookup({city.name: city.other_names for city in cities})
    _check_sources_agree(draft, names, faults)
    routes = _build_routes(draft, names, faults)
    check_borders(draft, routes, names, faults)
    tickets = build_tickets(draft, cities, names, faults)
    _check_numbers(draft, faults)
    _check_deck(draft, faults)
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


def _build_cities(draft: Draft, faults: MapFaults) -> tuple[City, ...]:
    first_seen: dict[str, str] = {}
    cities = []
    for row in draft.cities:
        if earlier := first_seen.get(fold(row.name)):
            faults.add_once("city twice", row.where, f"the city {row.name} is listed already, at {earlier}")
            continue
        if (row.latitude is None) != (row.longitude is None) and not faults.mentions(row.where):
            faults.add_once(
                "half a place", row.where, f"{row.name} needs both latitude and longitude, or neither"
            )
        first_seen[fold(row.name)] = row.where
        cities.append(City(*row[1:]))
    named = {fold(city.name): city.name for city in cities}
    for row in draft.cities:
        for other in row.other_names:
            if fold(owner := named.setdefault(fold(other), row.name)) != fold(row.name):
                faults.add(row.where, f"{other} cannot be a name of {row.name}, since it is one of {owner}")
    return tuple(cities)


def _check_sources_agree(draft: Draft, names: Names[str], faults: MapFaults) -> None:
    """Stop at a table that is laid out another way, since nearly every row of it would be at fault."""
    rows: list[RouteRow | TicketRow] = [*draft.routes, *draft.tickets]
    strangers = {
        typed: row.where for row in reversed(rows) for typed in (row.b, row.a) if not names.get(typed)
    }
    if len(strangers) > max(_MANY, len(draft.cities) // 2):
        listed = [*reversed(strangers)]
        faults.add(strangers[listed[0]], f"these are not among the map's cities: {first_few(listed, _MANY)}")
        faults.check()
    tracks = Counter((fold(row.a), fold(row.b), (row.length, row.color)) for row in draft.routes)
    if len(tracks) >= _MANY and all(tracks[b, a, kind] == count for (a, b, kind), count in tracks.items()):
        problem = (
            "every route is listed in both directions, which would make it a double; keep one row of each"
        )
        faults.add(draft.routes[0].where, problem)
        faults.check()


def _build_routes(draft: Draft, names: Names[str], faults: MapFaults) -> tuple[Route, ...]:
    rows: list[RouteRow] = []
    places: dict[frozenset[str], list[int]] = {}
    for row in draft.routes:
        ends = find_ends(row, "route", names, faults)
        earlier = places.setdefault(frozenset(ends), []) if ends else []
        for problem in _track_problems(row, [rows[place] for place in earlier], draft.route_points):
            faults.add_once(problem.partition(";")[0], row.where, f"{row.a} - {row.b} {problem}")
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
            row.stand_in,
            _kind(row) in draft.numbers.locomotives_pay_for,
        )
        for index, row in enumerate(rows)
    )


def _kind(row: RouteRow) -> RouteKind:
    return (
        RouteKind.TUNNELS if row.tunnel else RouteKind.FERRIES if row.ferry_locomotives else RouteKind.PLAIN
    )


def _track_problems(row: RouteRow, earlier: list[RouteRow], route_points: Mapping[int, int]) -> Iterable[str]:
    if len(earlier) > 1:
        yield f"is a third track; the other two are at {earlier[0].where} and {earlier[1].where}"
    if row.tunnel and row.ferry_locomotives:
        yield "is both a tunnel and a ferry"
    if row.tunnel and row.stand_in:
        yield "is a tunnel, which is paid in one colour, so it can have no stand_in"
    if row.stand_in == 1:
        yield "has a stand_in of 1; it takes at least 2 cards to stand in for one"
    if row.length == UNREAD:
        return
    if row.length not in route_points:
        yield f"has length {row.length}, which has no score; give it one in route_points"
    if row.ferry_locomotives > row.length:
        yield f"has {row.ferry_locomotives} ferry locomotives, but only {row.length} spaces"
    if len(earlier) == 1 and (twin := earlier[0]).color == row.color and twin.length != UNREAD:
        kinds = {
            (track.length, track.tunnel, track.ferry_locomotives, track.stand_in) for track in (row, twin)
        }
        if len(kinds) > 1:
            yield f"differs from the track at {twin.where}, so moves need another colour to name it by"


def _check_numbers(draft: Draft, faults: MapFaults) -> None:
    numbers, opening = draft.numbers, draft.numbers.opening_deal
    if numbers.min_players > numbers.max_players:
        faults.add("min_players", f"{numbers.min_players} is more than max_players, {numbers.max_players}")
    for key, deal in (("opening_deal", opening), ("later_deal", numbers.later_deal)):
        offer = deal.deal + deal.long
        if offer > MAX_OFFER:
            faults.add(key, f"an offer holds at most {MAX_OFFER} tickets, not {offer}")
        if deal.keep > offer:
            faults.add(key, f"nobody can keep {deal.keep} of {offer} tickets")
    if numbers.stations and draft.country_tickets:
        faults.add("stations", "a map with country tickets can have no stations")
    long_tickets = sum(row.copies for row in draft.tickets if row.long)
    if long_tickets and not opening.long:
        faults.add(
            "opening_deal", f"it deals none of the map's {long_tickets} long tickets; set its long to 1"
        )
    if opening.long and not opening.returns_leave_game:
        faults.add("opening_deal", "a long ticket cannot go under the deck; set returns_leave_game to true")
    for kind, held, dealt in (
        ("regular", draft.ticket_count - long_tickets, opening.deal),
        ("long", long_tickets, opening.long),
    ):
        if held < dealt * numbers.max_players:
            faults.add(
                "tickets",
                f"dealing {dealt} each to {numbers.max_players} players takes {dealt * numbers.max_players} "
                f"{kind} tickets, and there are {held}; add some, or lower max_players or opening_deal",
            )


def _check_deck(draft: Draft, faults: MapFaults) -> None:
    deck, players = draft.numbers.deck, draft.numbers.max_players
    if sum(deck) > MAX_CARDS:
        faults.add("deck", f"a deck has at most {MAX_CARDS:,} cards, not {sum(deck):,}; it may be endless")
    if sum(deck) < (dealt := OPENING_HAND * players + ROW_SIZE):
        found = f"it has {sum(deck)}, since a colour that is left out has none"
        faults.add("deck", f"the row and {players} players' hands take {dealt} cards, and {found}")
