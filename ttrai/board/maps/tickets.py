"""The tickets of a draft, checked against its cities and routes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ttrai.board.map import MAX_BORDER_ENDS, MAX_CITIES, City, End, Route, Ticket, countries_of
from ttrai.board.maps.causes import MapFaults
from ttrai.board.maps.draft import Draft, RouteRow, TicketRow
from ttrai.names import Names, fold, nearest

_Networks = Mapping[str, set[str]]


def find_ends(
    row: RouteRow | TicketRow, what: str, names: Names[str], faults: MapFaults
) -> tuple[str, str] | None:
    """The cities as the table of cities spells them."""
    a, b = names.get(row.a), names.get(row.b)
    for typed, found in ((row.a, a), (row.b, b)):
        if found is None:
            faults.add_once(("unknown", fold(typed)), row.where, names.complaint(typed))
    if a is None or b is None:
        return None
    if a == b:
        faults.add_once("loop", row.where, f"the {what} {a} - {b} joins a city to itself")
        return None
    return a, b


def check_borders(draft: Draft, routes: Sequence[Route], names: Names[str], faults: MapFaults) -> None:
    """A border end with one neighbour is a dead end, so no rule need keep paths from passing through."""
    neighbors = defaultdict[str, set[str]](set)
    for route in routes:
        neighbors[route.a].add(route.b)
        neighbors[route.b].add(route.a)
    ends = defaultdict[str, list[str]](list)
    for city in draft.cities:
        if not city.border:
            continue
        ends[fold(city.region)].append(city.region)
        if not city.region or names.get(city.region):
            problem = f"the border end {city.name} needs its country as its region, named unlike any city"
            faults.add_once("no country", city.where, problem)
        elif city.region != (first := ends[fold(city.region)][0]):
            faults.add_once("spelling", city.where, f"{city.region} is spelt {first} at another border end")
        elif len(ends[fold(city.region)]) == MAX_BORDER_ENDS + 1:
            faults.add(city.where, f"{city.region} has more than {MAX_BORDER_ENDS} border ends")
        if len(neighbors[city.name]) > 1:
            problem = f"{city.name} is a dead end, yet has routes to several cities; give each a border end"
            faults.add_once("no dead end", city.where, problem)
    if len(draft.cities) + len(ends) > MAX_CITIES >= len(draft.cities):
        faults.add("cities", f"a map has at most {MAX_CITIES} cities and countries together")


def build_tickets(
    draft: Draft, cities: Sequence[City], names: Names[str], faults: MapFaults
) -> tuple[Ticket, ...]:
    network = _networks(draft, names)
    faces = [
        *_ordinary_tickets(draft, names, network, faults),
        *_country_tickets(draft, countries_of(cities), names, network, faults),
    ]
    cards = [(face, copy) for face, copies in faces for copy in range(copies)]
    return tuple(replace(face, index=index, copy=copy) for index, (face, copy) in enumerate(cards))


def _ordinary_tickets(
    draft: Draft, names: Names[str], network: _Networks, faults: MapFaults
) -> Iterator[tuple[Ticket, int]]:
    first_seen: dict[frozenset[str], str] = {}
    for row in draft.tickets:
        if not (ends := find_ends(row, "ticket", names, faults)):
            continue
        a, b = ends
        if earlier := first_seen.get(frozenset(ends)):
            problem = (
                f"the ticket {a} - {b} is listed already, at {earlier}; for more than one, give its copies"
            )
            faults.add_once("ticket twice", row.where, problem)
        elif b not in network.get(a, ()):
            faults.add_once("cut off", row.where, f"no routes can join the ticket {a} - {b}")
        first_seen.setdefault(frozenset(ends), row.where)
        yield Ticket(0, a, b, row.points, row.long), row.copies


def _country_tickets(
    draft: Draft,
    countries: Mapping[str, tuple[str, ...]],
    names: Names[str],
    network: _Networks,
    faults: MapFaults,
) -> Iterator[tuple[Ticket, int]]:
    country_names = Names("country", {country: country for country in countries if country})

    def place(where: str, typed: str, points: int = 0) -> End | None:
        if name := country_names.get(typed) or names.get(typed):
            return End(name, countries.get(name, (name,)), points)
        problem = f"{typed} is neither a city nor the region of a city that is marked as border"
        faults.add_once(("unknown", fold(typed)), where, problem)
        return None

    first_seen: dict[str, str] = {}
    for row in draft.country_tickets:
        start = place(row.where, row.start) if row.start else None
        ends = [end for typed, points in row.ends if (end := place(row.where, typed, points))]
        if not start or not ends:
            continue
        if (earlier := first_seen.setdefault(start.name, row.where)) != row.where:
            problem = f"a country ticket goes by its start, and one from {start.name} is listed at {earlier}"
            faults.add_once("ticket twice", row.where, problem)
        ends.sort(key=lambda end: (-end.points, end.name))
        ticket = Ticket(0, start.name, "", ends[-1].points, starts=start.cities, ends=tuple(ends))
        if len(set(ticket.cities)) < len(ticket.cities):
            faults.add_once("loop", row.where, f"the ticket from {start.name} names one place twice")
        for end in ends:
            if all(network.get(city, set()).isdisjoint(end.cities) for city in start.cities):
                faults.add_once("cut off", row.where, f"no routes can join {start.name} to {end.name}")
        yield ticket, row.copies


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
