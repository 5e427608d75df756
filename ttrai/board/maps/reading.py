"""The map format: from what a map file holds to a draft."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ttrai.board import map as limits
from ttrai.board.city_names import city_lookup
from ttrai.board.map import Map, RouteKind, TicketDeal, TieBreak
from ttrai.board.maps import tables, values
from ttrai.board.maps.causes import MapFaults
from ttrai.board.maps.draft import (
    ENDLESS,
    FORMAT_VERSION,
    CityRow,
    Draft,
    Numbers,
    Removal,
    RouteRow,
    TicketRow,
)
from ttrai.board.maps.rows import RowReader
from ttrai.board.maps.tables import TableFormat
from ttrai.board.maps.values import Keys, whole
from ttrai.board.rules import FINAL_ROUND_TRAINS, FULL_DECK
from ttrai.cards import CARD_COLORS, Color
from ttrai.errors import InvalidInput
from ttrai.names import CARDS, Names, fold, quote
from ttrai.schema import Faults

R = TypeVar("R")
Removable = TypeVar("Removable", RouteRow, TicketRow)

_read_points = whole(0, limits.MAX_POINTS)
_read_players = whole(limits.MIN_PLAYERS, limits.MAX_PLAYERS)
_LATER_DEAL = Keys(
    {
        "deal": whole(1, limits.MAX_OFFER),
        "keep": whole(1, limits.MAX_OFFER),
        "returns_leave_game": values.flag,
    }
)
_OPENING_DEAL = Keys({**_LATER_DEAL.readers, "long": whole(0, limits.MAX_OFFER)})
# Every map is written with both deals in full, so the later one may say that it has no long tickets.
_DEALS = {"opening_deal": _OPENING_DEAL, "later_deal": Keys({**_LATER_DEAL.readers, "long": whole(0, 0)})}
_TABLES = (
    "cities",
    "routes",
    "tickets",
    "country_tickets",
    "add_cities",
    "add_routes",
    "add_tickets",
    "remove_routes",
    "remove_tickets",
)


def _read_version(value: Any) -> int:
    version = whole(1, 1_000_000)(value)
    if version > FORMAT_VERSION:
        raise InvalidInput(f"this map is of version {version}, and needs a newer ttrai")
    return version


def _read_route_points(data: Any) -> dict[int, int]:
    if not isinstance(data, Mapping):
        raise InvalidInput(f'expected points by length, such as {{"1": 1, "2": 2}}, not {quote(data)}')
    faults, points = Faults(), {}
    for typed, value in data.items():
        length = faults.attempt("", whole(1, limits.MAX_ROUTE_LENGTH), typed)
        if length in points:
            faults.add("", f"the length {length} is given twice")
        elif length:
            points[length] = faults.attempt(f"[{length}]", _read_points, value) or 0
    faults.check()
    return points


def _read_color_codes(data: Any) -> dict[str, Color]:
    if not isinstance(data, Mapping):
        raise InvalidInput(
            f"expected the colour for each code, such as {{X: gray, K: black}}, not {quote(data)}"
        )
    faults = Faults()
    codes = {
        str(code).strip(): faults.attempt(f"[{quote(code)}]", values.color, color)
        for code, color in data.items()
    }
    faults.check()
    return {code: color for code, color in codes.items() if color is not None}


def _read_deck(data: Any) -> dict[Color, int] | str:
    if isinstance(data, str) and fold(data) == ENDLESS:
        return ENDLESS
    if not isinstance(data, Mapping):
        raise InvalidInput(f"expected {ENDLESS}, or a count for each colour of card, not {quote(data)}")
    faults, counts = Faults(), {}
    for typed, count in data.items():
        card = faults.attempt("", CARDS.find, typed)
        if card in counts:
            faults.add("", f"{card} is given twice")
        elif card is not None:
            counts[card] = faults.attempt(str(card), whole(0, limits.MAX_CARDS), count) or 0
    faults.check()
    return counts


_MAP = Keys(
    {
        "version": _read_version,
        "name": values.name,
        "base": values.name,
        "route_points": _read_route_points,
        "color_codes": _read_color_codes,
        "trains": whole(FINAL_ROUND_TRAINS + 1, limits.MAX_TRAINS),
        "min_players": _read_players,
        "max_players": _read_players,
        "longest_path_bonus": _read_points,
        "globetrotter_bonus": _read_points,
        "stations": whole(0, limits.MAX_STATIONS),
        "unbuilt_station_points": _read_points,
        "deck": _read_deck,
        "locomotives_pay_for": values.words("kind of route", RouteKind),
        "face_up_locomotive_ends_turn": values.flag,
        "three_locomotive_reset": values.flag,
        "players_for_doubles": _read_players,
        "tie_breaks": values.words("tie-break", TieBreak),
        # These are read later, once the base is known.
        **dict.fromkeys((*_DEALS, *_TABLES), lambda value: value),
    }
)


def read_draft(
    data: Any, folder: Path | None, find_base: Callable[[str], Map], faults: MapFaults, name: str = "custom"
) -> Draft:
    """The map that the data describes. Faults are noted, and raised if there is no going on."""
    given = _MAP.read(data, faults)
    base = faults.attempt("base", find_base, given["base"]) if given.get("base") else None
    if "base" not in given and isinstance(data, Mapping):
        for key in ("routes", "tickets"):
            if key not in given:
                faults.add(key, "this key is required, unless the map has a base")
    if faults.mentions("version") or not (
        base or ("base" not in given and {"routes", "tickets"} <= set(given))
    ):
        faults.check()

    draft = Draft.of(base) if base else Draft()
    draft.name = given.get("name") or name
    draft.numbers = _read_numbers(draft.numbers, given, faults, draft.notes)
    if "route_points" in given:
        # A table at fault must not make every route look unscored as well.
        points = given["route_points"] or dict.fromkeys(range(1, limits.MAX_ROUTE_LENGTH + 1), 0)
        draft.route_points = (draft.route_points if base else {}) | points
    _read_tables(draft, given, folder, faults)
    return draft


def _read_numbers(numbers: Numbers, given: Mapping[str, Any], faults: Faults, notes: list[str]) -> Numbers:
    changes = {key: given[key] for key in Numbers._fields if given.get(key) is not None}
    for key in sorted(_DEALS.keys() & changes):
        deal: TicketDeal = getattr(numbers, key)
        read = _DEALS[key].read(changes[key], faults, key)
        changes[key] = replace(deal, **{part: value for part, value in read.items() if value is not None})
    if (deck := changes.get("deck")) == ENDLESS:
        changes |= {"endless_deck": True, "deck": FULL_DECK}
    elif deck is not None:
        changes |= {"endless_deck": False, "deck": tuple(deck.get(card, 0) for card in CARD_COLORS)}
        if left_out := ", ".join(str(card) for card in CARD_COLORS if card not in deck):
            notes.append(f"deck: it has no cards of the colours that are left out: {left_out}")
    if kinds := changes.get("locomotives_pay_for"):
        changes["locomotives_pay_for"] = tuple(kind for kind in RouteKind if kind in kinds)
    return numbers._replace(**changes)


def _read_tables(draft: Draft, given: Mapping[str, Any], folder: Path | None, faults: MapFaults) -> None:
    reader, unread = RowReader(folder, given.get("color_codes") or {}, faults, draft.notes), []

    def rows(table: TableFormat[R], key: str, otherwise: list[R]) -> list[R]:
        if key not in given:
            return otherwise
        found = faults.attempt("", reader.read, table, given[key], key)
        if found is None:
            unread.append(key)
        return found or []

    cities_are_listed = bool(draft.cities) or "cities" in given
    draft.cities = rows(tables.CITIES, "cities", draft.cities) + rows(tables.CITIES, "add_cities", [])
    draft.routes = rows(tables.ROUTES, "routes", draft.routes)
    draft.tickets = rows(tables.TICKETS, "tickets", draft.tickets)
    draft.country_tickets = rows(tables.COUNTRY_TICKETS, "country_tickets", draft.country_tickets)
    names = city_lookup({city.name: city.other_names for city in draft.cities})
    for removal in rows(tables.REMOVED_ROUTES, "remove_routes", []):
        faults.attempt(removal.where, _remove, draft.routes, removal, "route", names)
    for removal in rows(tables.REMOVED_TICKETS, "remove_tickets", []):
        faults.attempt(removal.where, _remove, draft.tickets, removal, "ticket", names)
    draft.routes += rows(tables.ROUTES, "add_routes", [])
    draft.tickets += rows(tables.TICKETS, "add_tickets", [])
    if not faults.mentions("color_codes"):
        reader.ask_about_codes()
    if unread:
        faults.check()
    if not cities_are_listed:
        _list_cities(draft)


def _remove(rows: list[Removable], removal: Removal, what: str, names: Names[str]) -> None:
    """Take off a ticket or a whole route or, given a colour, one track."""

    def ends(row: Removable | Removal) -> set[str]:
        return {fold(names.get(typed) or typed) for typed in (row.a, row.b)}

    found = [row for row in rows if ends(row) == ends(removal)]
    if removal.color is not None:
        found = [row for row in found if isinstance(row, RouteRow) and row.color == removal.color][-1:]
        what = f"{removal.color} {what}"
    if not found:
        raise InvalidInput(f"there is no {what} {removal.a} - {removal.b} to remove")
    for row in found:
        rows.remove(row)


def _list_cities(draft: Draft) -> None:
    """With no table of cities, they are those that the routes name."""
    known = {fold(city.name) for city in draft.cities}
    for route in draft.routes:
        for name in (route.a, route.b):
            if fold(name) not in known:
                known.add(fold(name))
                draft.cities.append(CityRow(route.where, name))
