"""A map as a self-contained object of the map format."""

from dataclasses import asdict

from ttrai.board.map import City, Map, Route, Ticket
from ttrai.board.maps.draft import ENDLESS, Numbers
from ttrai.cards import COLOR_NAMES
from ttrai.game import Json

_SINCE_VERSION_3 = Numbers._fields[Numbers._fields.index("deck") :]


def whole_map_json(board: Map) -> Json:
    """Everything spelt out, so that it means the same whatever becomes of defaults and files.

    Stored games and tournaments know their map by this, so it has only the keys of the version it needs.
    """
    version, faces = _version(board), [ticket for ticket in board.tickets if not ticket.copy]
    rules = {
        key: rule for key, rule in rules_json(board).items() if version >= 3 or key not in _SINCE_VERSION_3
    }
    whole = {
        "version": version,
        "name": board.name,
        **rules,
        "route_points": {str(length): points for length, points in sorted(board.route_points.items())},
        "cities": [_city_json(city) for city in board.cities],
        "routes": [_route_json(route) for route in board.routes],
        "tickets": [_ticket_json(board, ticket) for ticket in faces if not ticket.is_country],
    }
    if board.country_tickets:
        whole["country_tickets"] = [_ticket_json(board, ticket) for ticket in faces if ticket.is_country]
    return whole


def rules_json(board: Map) -> Json:
    """What the map's rule book says, under the keys of the map format."""
    rules = Numbers.of(board)._asdict()
    del rules["endless_deck"]
    return rules | {
        "opening_deal": asdict(board.opening_deal),
        "later_deal": asdict(board.later_deal),
        "deck": ENDLESS if board.endless_deck else dict(zip(COLOR_NAMES, board.deck, strict=False)),
        "locomotives_pay_for": list(map(str, board.locomotives_pay_for)),
        "tie_breaks": list(map(str, board.tie_breaks)),
    }


def _version(board: Map) -> int:
    if (
        any(getattr(board, key) != getattr(Map, key) for key in _SINCE_VERSION_3)
        or board.countries
        or any(route.stand_in for route in board.routes)
        or any(ticket.is_country or ticket.copy for ticket in board.tickets)
    ):
        return 3
    return 2 if any(city.other_names for city in board.cities) else 1


def _city_json(city: City) -> Json:
    row: Json = {"city": city.name}
    if city.region:
        row["region"] = city.region
    if city.latitude is not None:
        row |= {"latitude": city.latitude, "longitude": city.longitude}
    if city.other_names:
        row["other_names"] = list(city.other_names)
    if city.border:
        row["border"] = True
    return row


def _route_json(route: Route) -> Json:
    row: Json = {"city_a": route.a, "city_b": route.b, "length": route.length, "color": str(route.color)}
    if route.tunnel:
        row["tunnel"] = True
    if route.ferry_locomotives:
        row["ferry_locomotives"] = route.ferry_locomotives
    if route.stand_in:
        row["stand_in"] = route.stand_in
    return row


def _ticket_json(board: Map, ticket: Ticket) -> Json:
    row: Json = {"city_a": ticket.a, "city_b": ticket.b, "points": ticket.points}
    if ticket.is_country:
        row = {"start": ticket.a, "ends": {end.name: end.points for end in ticket.ends}}
    if (copies := len(board.copies_of(ticket))) > 1:
        row["copies"] = copies
    if ticket.long:
        row["long"] = True
    return row
