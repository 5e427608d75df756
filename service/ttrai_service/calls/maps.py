"""MapService. Pictures and ways need NetworkX, which a call imports on its own thread."""

import threading
from dataclasses import asdict
from functools import partial
from typing import Any

from ttrai.board import notation
from ttrai.board.map import MAX_CITIES, MAX_ROUTES, MAX_TICKETS, City, Map, Route, Ticket
from ttrai.board.maps import BUILTIN_MAPS, builtin_map
from ttrai.cards import cards_to_json
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.schema import Faults
from ttrai_service.calls.call import DEFAULT_MAP, Call, Calls, brief, opened, search

_LONGEST_TITLE = 200
_OFF_THE_BOARD = frozenset(
    {"hand_size", "known_cards", "ticket_count", "offer_size", "deck_size", "ticket_deck_size", "discards"}
    | {"unseen_discards", "to_move", "opening", "cards_drawn", "tunnel"}
)
_NUMBERS = (
    "min_players",
    "max_players",
    "trains",
    "stations",
    "longest_path_bonus",
    "globetrotter_bonus",
    "unbuilt_station_points",
    "endless_deck",
    "face_up_locomotive_ends_turn",
    "three_locomotive_reset",
    "players_for_doubles",
)


class MapCalls(Calls):
    @brief
    def list_maps(self, call: Call) -> Json:
        return {"maps": [_info(builtin_map(name)) for name in BUILTIN_MAPS]}

    @brief
    def get_map(self, call: Call) -> Json:
        board = call.map()
        reply: Json = {
            "name": board.name,
            "cities": [_city(board, city) for city in board.cities],
            "routes": [_track(route) for route in board.routes],
            "tickets": [_ticket(ticket) for ticket in board.tickets],
            "deck": cards_to_json(board.deck),
            "tie_breaks": list(map(str, board.tie_breaks)),
            "opening_deal": asdict(board.opening_deal),
            "later_deal": asdict(board.later_deal),
        } | {name: getattr(board, name) for name in _NUMBERS}
        if call.get("draw", True):
            from ttrai.board.picture import draw_map, layout

            places = layout(board).to_json()
            for city, place in zip(reply["cities"], places["cities"], strict=True):
                city.update(x=place["x"], y=place["y"])
            for track in places["routes"]:
                reply["routes"][track["index"]]["path"] = track["path"]
            reply["svg"] = draw_map(board, legend=False)
        return reply

    @brief
    def draw_position(self, call: Call) -> Json:
        from ttrai.board.picture import Marks, draw_position

        call.position_json = _drawable(call.position_json)
        position = call.board_position(to_play=False)
        marks = Marks(**_marks(call, position.map))
        return {"svg": draw_position(position, marks, legend=call.get("legend", True))}

    @brief
    def find_route(self, call: Call) -> Json:
        from ttrai.board.directions import find_route
        from ttrai.board.picture import Marks, draw_map

        board, faults = call.map(), Faults()
        ends = {field: call.required(field) for field in ("from_city", "to_city")}
        for field, name in ends.items():
            faults.attempt(field, board.cities_meant, name)
        faults.check()
        way = find_route(board, *ends.values())
        return way.to_json() | {"svg": draw_map(board, Marks(way=way.routes)) if call.get("draw") else ""}

    @search
    def check_map(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.board.balance import check_map

        given = {key: call.get(key) for key in ("games", "players", "bot", "seed") if key in call.request}
        against = call.map("against") if call.get("against") else None
        source = opened(call.get("map") or DEFAULT_MAP, "map")
        return check_map(source, against=against, stop=stop.is_set, **given).to_json()


def _info(board: Map) -> Json:
    return {
        "name": board.name,
        "min_players": board.min_players,
        "max_players": board.max_players,
        "city_count": len(board.cities),
        "route_count": len(board.routes),
        "ticket_count": len(board.tickets),
    }


def _city(board: Map, city: City) -> Json:
    return asdict(city) | {
        "other_names": [other for other, name in board.other_names.items() if name == city.name]
    }


def _track(route: Route) -> Json:
    facts = ("length", "points", "tunnel", "ferry_locomotives", "twin", "stand_in", "locomotives_wild")
    return {"route": route.to_json()} | {name: getattr(route, name) for name in facts}


def _ticket(ticket: Ticket) -> Json:
    facts: Json = {"ticket": ticket.to_json(), "points": ticket.points, "long": ticket.long}
    if ticket.is_country:
        ends = [end._asdict() | {"cities": list(end.cities)} for end in ticket.ends]
        facts |= {"starts": list(ticket.starts), "ends": ends}
    return facts


def _drawable(data: Any) -> Any:
    """A spectator's table is nobody's view, so it is read as the first player's, less what is not drawn."""
    match data:
        case {"players": [{"name": first}, *_] as players} if not data.get("seat") and all(
            isinstance(player, dict) and not player.keys() & {"hand", "tickets"} for player in players
        ):
            return _on_the_board(data) | {"seat": first, "players": [*map(_on_the_board, players)]}
    return data


def _on_the_board(data: Json) -> Json:
    return {key: value for key, value in data.items() if key not in _OFF_THE_BOARD}


def _marks(call: Call, board: Map) -> Json:
    """The arguments of `Marks`, looked up on the map."""

    def routes(data: Any) -> list[Route]:
        return notation.read_list(data, lambda route: notation.read_tracks(board, route)[0], MAX_ROUTES)

    def title(text: str) -> str:
        if len(text) > _LONGEST_TITLE:
            raise InvalidInput(f"at most {_LONGEST_TITLE} characters, not {len(text):,}")
        return text

    readers: dict[str, Any] = {
        "plan": routes,
        "threats": routes,
        "stations": lambda data: notation.read_list(data, lambda city: board.city(city).name, MAX_CITIES),
        "suggestion": partial(notation.read_move, board),
        "played": partial(notation.read_move, board),
        "tickets": lambda data: notation.read_tickets(board, data, MAX_TICKETS),
        "title": title,
    }
    faults = Faults()
    marks = {
        key: faults.attempt(key, read, call.get(key)) for key, read in readers.items() if key in call.request
    }
    faults.check()
    return marks
