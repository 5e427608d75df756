"""Routes, tickets, rows and moves as people and programs write them."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar, cast

from ttrai.board.copies import free_copies, too_often
from ttrai.board.legal import LOCOMOTIVE, color_paid
from ttrai.board.map import Map, Route, Ticket
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    Pass,
    PayTunnel,
)
from ttrai.board.payments import Price, fits
from ttrai.board.rules import RULE_SETS, UNKNOWN, Rules
from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, Color
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.names import CARDS, ROUTE_COLORS, Names, fold, quote, unknown
from ttrai.schema import Faults, Schema, read_cards, read_count, validate
from ttrai.typed import as_list, counted_cards

T = TypeVar("T")

MAX_MOVE_TEXT = 2_000

_RULE_SETS = Names("rule set", RULE_SETS)
_KEYS_OF_MOVES = {
    "draw": (),
    "claim": ("pay",),
    "keep": (),
    "tunnel": ("pay",),
    "station": ("pay",),
    "pass": (),
}
_MOVE_KEYS = Names("key", {key: key for key in (*_KEYS_OF_MOVES, "pay", "id")})
_DECKS: dict[str, BoardMove] = {"deck": DrawCard(), "tickets": DrawTickets()}
_TUNNEL_CHOICES = Names("choice", {"pay": "pay", "decline": "decline"})


class _Switches(Schema):
    face_up_locomotive_ends_turn: bool = True
    three_locomotive_reset: bool = True
    doubles_need_four_players: bool = True


def read_rules(data: Any) -> Rules:
    """The name of a rule set, or an object of switches."""
    if isinstance(data, Rules):
        return data
    if isinstance(data, Mapping):
        return Rules(**validate(_Switches, data).model_dump())
    return _RULE_SETS.find(data)


def read_list(data: Any, read: Callable[[Any], T | None], most: int) -> list[T]:
    """Each item of a list that reads as something, with the faults of all of them."""
    data = as_list(data)
    if not isinstance(data, list | tuple):
        raise InvalidInput(f"expected a list, not {quote(data)}")
    if len(data) > most:
        raise InvalidInput(f"it lists {len(data)}, and there can be at most {most}")
    faults = Faults()
    items = [faults.attempt(f"[{place}]", read, item) for place, item in enumerate(data)]
    faults.check()
    return [item for item in items if item is not None]


def read_row(data: Any, most: int) -> tuple[Color, ...]:
    """Cards in order. A null is an empty slot, and is left out."""
    if type(data) is list and len(data) <= most and None not in (exact := tuple(map(CARDS.get, data))):
        return cast(tuple[Color, ...], exact)
    cards = list(chain.from_iterable(read_list(data, _read_slots, most)))
    if (listed := sum(count for _, count in cards)) > most:
        raise InvalidInput(f"it lists {listed}, and there can be at most {most}")
    return tuple(card for card, count in cards for _ in range(count))


def _read_slots(item: Any) -> list[tuple[Color, int]]:
    return [(CARDS.find(card), count) for card, count in counted_cards(item) if not _is_gap(card)]


def read_recorded_card(card: Any) -> Color | None:
    """A card of a record, which may be `unknown` or `?`. None is an empty slot."""
    if isinstance(card, str) and fold(card) in ("unknown", "?"):
        return UNKNOWN
    return None if _is_gap(card) else CARDS.find(card)


def _is_gap(card: Any) -> bool:
    return card is None or (isinstance(card, str) and fold(card) == "null")


def _read_pair(map: Map, data: Any, what: str) -> tuple[str, str, Any]:
    """Two cities as typed, and whatever follows them."""
    parts = _split_detail(map, data) if isinstance(data, str) else data
    if isinstance(parts, list | tuple) and parts and isinstance(parts[0], str):
        joined = len(parts) == 1 or (len(parts) == 2 and _is_detail(map, parts[1]))
        if joined:
            parts = [*map.city_names.split(parts[0]), *parts[1:]]
        if len(parts) in (2, 3):
            return str(parts[0]), str(parts[1]), parts[2] if len(parts) == 3 else None
    raise InvalidInput(f'expected a {what} such as ["A", "B"] or "A - B", not {quote(data)}')


def _is_detail(map: Map, part: Any) -> bool:
    """Whether this is a route's colour or a ticket's points, and not a city."""
    return map.city_names.get(part) is None and (ROUTE_COLORS.get(part) is not None or str(part).isdecimal())


def _ends_in_city(map: Map, text: str) -> bool:
    try:
        return map.city_names.get(map.city_names.split(text)[1]) is not None
    except InvalidInput:
        return False


def _split_detail(map: Map, text: str) -> list[str]:
    """Parts text such as `A - B (green)` from its colour, unless that ends the name of B."""
    bracketed = re.fullmatch(r"(.+)[(\[]([^()\[\]]+)[)\]]\s*", text[:MAX_MOVE_TEXT])
    if bracketed and not _ends_in_city(map, text):
        return [*map.city_names.split(bracketed[1]), bracketed[2]]
    words = list(re.finditer(r"\w+", text[:MAX_MOVE_TEXT]))
    ends_in_detail = len(words) > 2 and _is_detail(map, words[-1][0])
    if ends_in_detail and not _ends_in_city(map, text):
        return [text[: words[-2].end()], words[-1][0]]
    return [text]


@lru_cache(maxsize=16)
def _tracks_as_written(map: Map) -> Mapping[str, tuple[Route, ...]]:
    """Programs name cities and colours exactly, and those need no tidying."""
    written: dict[str, tuple[Route, ...]] = {}
    for route in map.routes:
        tracks = map.tracks(route.a, route.b, route.color)
        for cities in ([route.a, route.b], [route.b, route.a]):
            written[repr([*cities, str(route.color)])] = tracks
            if route.twin is None:
                written[repr(cities)] = tracks
    return written


def _read_printed(map: Map, a: str, b: str, printed: Any) -> Color | None:
    """The colour in what follows a route's cities, which may also give its length and kind."""
    if (color := ROUTE_COLORS.get(printed)) is not None:
        return color
    tracks = map.routes_between(a, b)
    true = {word for track in tracks for word in (str(track.length), *track.kind.split()[:1])}
    for word in re.findall(r"\w+", str(printed)[:MAX_MOVE_TEXT].lower()) or [""]:
        if word in true:
            continue
        if word.isdecimal():
            raise InvalidInput(f"the route {tracks[0]} has {tracks[0].length} spaces, not {word}")
        if word in ("tunnel", "ferry"):
            raise InvalidInput(f"the route {tracks[0]} is not a {word}")
        if color is not None or (color := ROUTE_COLORS.get(word)) is None:
            raise InvalidInput(f"route {quote(a)} - {quote(b)}: {ROUTE_COLORS.complaint(printed)}")
    return color


def read_tracks(map: Map, data: Any, pay: Cards = NO_CARDS) -> tuple[Route, ...]:
    """The track that is named, or both of a double of one colour. The cards paid can tell two apart."""
    if type(data) is list and (tracks := _tracks_as_written(map).get(repr(data))):
        return tracks
    a, b, printed = _read_pair(map, data, "route")
    if printed is not None and (color := _read_printed(map, a, b, printed)) is not None:
        return map.tracks(a, b, color)
    fitting = [track for track in map.routes_between(a, b) if _is_meant_for(pay, track)]
    return (fitting[0],) if len(fitting) == 1 else map.tracks(a, b)


def _is_meant_for(pay: Cards, track: Route) -> bool:
    if track.stand_in:
        return fits(Price.of(track), pay)
    return color_paid(pay) != LOCOMOTIVE and track.color in (color_paid(pay), Color.GRAY)


def read_ticket(map: Map, data: Any) -> Ticket:
    """Its first copy, by two cities that its points may follow, or by the start of a country ticket."""
    start = data[0] if isinstance(data, list | tuple) and len(data) == 1 else data
    if isinstance(start, str) and map.country_tickets and _names_one_place(map, start):
        return map.ticket(start)
    a, b, points = _read_pair(map, data, "ticket")
    ticket = map.ticket(a, b)
    worth = [str(end.points) for end in ticket.ends]
    if points is not None and not re.fullmatch(
        rf"(?i)\s*({'|'.join(worth)})\s*(points|pts)?\s*", str(points)
    ):
        raise InvalidInput(f"the ticket {ticket} is worth {' or '.join(worth)}, not {quote(points)}")
    return ticket


def _names_one_place(map: Map, text: str) -> bool:
    if map.country_ticket(text) or map.city_names.get(text):
        return True
    try:
        map.city_names.split(text)
    except InvalidInput:
        return True
    return False


def read_tickets(map: Map, data: Any, most: int) -> tuple[Ticket, ...]:
    """A ticket that is listed again is its next copy."""
    tickets = free_copies(map, read_list(data, lambda item: read_ticket(map, item), most))
    if len(set(tickets)) < len(tickets):
        ticket = max(tickets, key=tickets.count)
        raise InvalidInput(f"the ticket {ticket} is listed {too_often(map, ticket)}")
    return tickets


def read_move(map: Map, data: Any) -> BoardMove:
    """A move on this map, from its JSON or from the text that it prints as. It may not be legal."""
    move = read_seen_move(map, data)
    if isinstance(move, int):
        raise InvalidInput("name the tickets that are kept", "keep")
    return move


def read_seen_move(map: Map, data: Any) -> BoardMove | int:
    """A move of the history, where a choice of tickets may be just the number kept."""
    if isinstance(data, BoardMove):
        return data
    kind, keys = _move_keys(_text_to_json(data) if isinstance(data, str) else data)
    faults, value = Faults(), keys[kind]
    pay = faults.attempt("pay", read_cards, keys["pay"]) if "pay" in keys else None
    move = faults.attempt(kind, _build_move, map, kind, value, pay or NO_CARDS)
    needs_pay = isinstance(move, Claim | PayTunnel | BuildStation)
    if needs_pay and "pay" not in keys:
        faults.add("pay", "this key is required: the cards paid")
    elif isinstance(move, DeclineTunnel) and pay and any(pay):
        faults.add("pay", "nothing is paid for a tunnel that is declined")
    faults.check()
    assert move is not None
    return move


def _move_keys(data: Any) -> tuple[str, Json]:
    if not isinstance(data, Mapping):
        raise InvalidInput(f'expected a move such as {{"draw": "deck"}}, not {quote(data)}')
    keys = {_MOVE_KEYS.find(key): value for key, value in data.items() if value is not None}
    kinds = [key for key in keys if key in _KEYS_OF_MOVES]
    if len(kinds) != 1 or len(keys) < sum(value is not None for value in data.values()):
        raise InvalidInput(f"a move has exactly one of the keys {', '.join(_KEYS_OF_MOVES)}")
    if "pay" in keys and "pay" not in _KEYS_OF_MOVES[kinds[0]]:
        raise InvalidInput(f"nothing is paid in a {kinds[0]} move", "pay")
    return kinds[0], keys


def _build_move(map: Map, kind: str, value: Any, pay: Cards) -> BoardMove | int:
    match kind:
        case "draw":
            if (card := CARDS.get(value)) is not None:
                return DrawCard(card)
            if draw := _DECKS.get(fold(str(value))):
                return draw
            raise InvalidInput(unknown("draw", value, [*_DECKS, *(str(color) for color in CARD_COLORS)]))
        case "claim":
            return Claim(read_tracks(map, value, pay)[0], pay)
        case "keep":
            if isinstance(value, list | tuple):
                return Keep(frozenset(read_tickets(map, value, len(map.tickets))))
            if isinstance(value, str) and not value.strip().isdecimal():
                return Keep(frozenset([read_ticket(map, value)]))
            return read_count(value)
        case "tunnel":
            return PayTunnel(pay) if _TUNNEL_CHOICES.find(value) == "pay" else DeclineTunnel()
        case "station":
            return BuildStation(map.city(value).name, pay)
    if fold(str(value)) != "true":
        raise InvalidInput(f"expected true, not {quote(value)}")
    return Pass()


def _text_to_json(text: str) -> Json:
    """Undoes `str(move)`, and allows its small words to be left out."""
    words = " ".join(text[:MAX_MOVE_TEXT].split())
    for pattern, to_json in _PHRASES.items():
        if len(text) <= MAX_MOVE_TEXT and (found := re.fullmatch(pattern, words, re.IGNORECASE)):
            return to_json(*found.groups())
    examples = "'draw deck', 'take blue', 'draw tickets', 'keep A - B, C - D' or 'claim A - B with 2 red'"
    raise InvalidInput(f"expected a move such as {examples}, not {quote(text)}")


def _cards_in(text: str) -> list[str]:
    """The single cards of `2 red, 1 locomotive`."""
    return [card for card, count in counted_cards(text) for _ in range(count)]


_PHRASES: dict[str, Callable[..., Json]] = {
    r"(?:draw|take) (?:from )?(?:the )?(?:face.up )?(\w+)": lambda what: {"draw": what},
    r"keep (\d+)": lambda count: {"keep": count},
    r"keep (.+)": lambda tickets: {"keep": as_list(tickets)},
    r"claim (.+) with (.+)": lambda route, pay: {"claim": route, "pay": _cards_in(pay)},
    r"pay (.+?)(?: more)?(?: for the tunnel)?": lambda pay: {"tunnel": "pay", "pay": _cards_in(pay)},
    r"decline(?: the tunnel)?": lambda: {"tunnel": "decline"},
    r"(?:build a )?station (?:in )?(.+) with (.+)": lambda city, pay: {
        "station": city,
        "pay": _cards_in(pay),
    },
    r"pass": lambda: {"pass": True},
}
