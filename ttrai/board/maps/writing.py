"""A map as a self-contained object of the map format."""

from dataclasses import asdict

from ttrai.board.map import City, Map, Route, Ticket
from ttrai.board.maps.draft import FORMAT_VERSION, Numbers
from ttrai.game import Json


def whole_map_json(board: Map) -> Json:
    """Everything spelt out, so that it means the same whatever becomes of defaults and files."""
    return {
        "version": FORMAT_VERSION if any(city.other_names for city in board.cities) else 1,
        "name": board.name,
        **Numbers.of(board)._asdict(),
        "opening_deal": asdict(board.opening_deal),
        "later_deal": asdict(board.later_deal),
        "route_points": {str(length): points for length, points in sorted(board.route_points.items())},
        "cities": [_city_json(city) for city in board.cities],
        "routes": [_route_json(route) for route in board.routes],
        "tickets": [_ticket_json(ticket) for ticket in board.tickets],
    }


def _city_json(city: City) -> Json:
    row: Json = {"city": city.name}
    if city.region:
        row["region"] = city.region
    if city.latitude is not None:
        row |= {"latitude": city.latitude, "longitude": city.longitude}
    if city.other_names:
        row["other_names"] = list(city.other_names)
    return row


def _route_json(route: Route) -> Json:
    row: Json = {"city_a": route.a, "city_b": route.b, "length": route.length, "color": str(route.color)}
    if route.tunnel:
        row["tunnel"] = True
    if route.ferry_locomotives:
        row["ferry_locomotives"] = route.ferry_locomotives
    return row


def _ticket_json(ticket: Ticket) -> Json:
    row: Json = {"city_a": ticket.a, "city_b": ticket.b, "points": ticket.points}
    if ticket.long:
        row["long"] = True
    return row
