"""The one converter between the typed messages and the JSON of positions, moves and results.

A message is an object whose keys are its field names, and an enum is its name in lower case. The rest:

    Route, Ticket        a list of the fields in order
    a name ending List   its one repeated field; it is a message so that absent can differ from empty
    Position, Map, Record, Rules, SeenHand: whichever one of its fields is set, or else null
    Move                 see `_read_move`
"""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.games import DEFAULT_GAME
from ttrai.v1.positions_pb2 import HistoryEntry

M = TypeVar("M", bound=Message)

_SMALL_ENTRY_BYTES = 256


@dataclass(frozen=True)
class Text:
    """A document that came as JSON or YAML text, and has yet to be parsed."""

    content: str


def read_request(message: Message) -> tuple[Json, bool]:
    """A request's fields, and whether it wants its reply in the JSON form."""
    request: Json = to_json(message)
    return request, request.pop("format", None) == "json"


def json_reply(response: type[M], reply: Json) -> M:
    """A reply in the JSON form."""
    message: Any = response()
    message.json.SetInParent()
    message.json.update(reply)
    return message  # type: ignore[no-any-return]


# From messages


def to_json(message: Any) -> Any:
    """What a message stands for. A field at its default is left out, unless the message tracks that."""
    name = message.DESCRIPTOR.name
    if name == "Struct":
        return _read_struct(message)
    if name == "HistoryList":
        return [_read_entry(entry.SerializeToString()) for entry in message.entries]
    fields = {field.name: _read_field(field, value) for field, value in message.ListFields()}
    if name.endswith("List"):
        return next(iter(fields.values()), [])
    return _READERS[name](fields) if name in _READERS else fields


def _read_entry(content: bytes) -> Any:
    return (_remembered_entry if len(content) < _SMALL_ENTRY_BYTES else _remembered_entry.__wrapped__)(
        content
    )


@lru_cache(maxsize=8192)
def _remembered_entry(content: bytes) -> Any:
    """A client sends its whole history with every move. The result is shared: never change it."""
    return to_json(HistoryEntry.FromString(content))


def _read_field(field: FieldDescriptor, value: Any) -> Any:
    if field.message_type:
        return [to_json(item) for item in value] if field.is_repeated else to_json(value)
    if field.enum_type:
        words = _enum_words(field.enum_type)
        return [words.get(item, item) for item in value] if field.is_repeated else words.get(value, value)
    return list(value) if field.is_repeated else value


def _read_struct(struct: Any) -> Json:
    # A Struct keeps no order, and faults should always be listed in the same one.
    return {key: _read_value(value) for key, value in sorted(struct.fields.items())}


def _read_value(value: Any) -> Any:
    match value.WhichOneof("kind"):
        case "string_value":
            return value.string_value
        case "number_value":
            number = value.number_value
            return int(number) if math.isfinite(number) and number.is_integer() else number
        case "list_value":
            return [_read_value(item) for item in value.list_value.values]
        case "struct_value":
            return _read_struct(value.struct_value)
        case "bool_value":
            return value.bool_value
    return None


def _read_choice(fields: Json) -> Any:
    return Text(fields["text"]) if "text" in fields else next(iter(fields.values()), None)


def _read_position(fields: Json) -> Any:
    game = next((name for name in fields if name not in ("json", "text")), None)
    return {"game": game} | fields[game] if game else _read_choice(fields)


def _read_cities(fields: Json) -> list[Any]:
    cities = [fields.get("city_a", ""), fields.get("city_b", "")]
    return [*cities, fields["color"]] if "color" in fields else cities


def _read_ticket(fields: Json) -> list[Any]:
    return _read_cities(fields) if "city_b" in fields else [fields.get("city_a", "")]


def _read_move(fields: Json) -> Json:
    move: Json
    match fields:
        case {"claim": claim}:
            move = {"claim": claim.get("route"), "pay": claim.get("pay")}
        case {"draw_blind": _}:
            move = {"draw": "deck"}
        case {"draw_face_up": draw}:
            move = {"draw": draw.get("color", "")}
        case {"draw_tickets": _}:
            move = {"draw": "tickets"}
        case {"keep": keep}:
            move = {"keep": keep.get("tickets") or keep.get("count", [])}
        case {"pay_tunnel": tunnel}:
            move = {"tunnel": "pay", "pay": tunnel.get("pay", {})}
        case {"decline_tunnel": _}:
            move = {"tunnel": "decline"}
        case {"build_station": station}:
            move = {"station": station.get("city", ""), "pay": station.get("pay")}
        case {"play": play}:
            move = {"play": play.get("pile", ""), "cards": play.get("cards")}
        case {"pass_turn": _}:
            move = {"pass": True}
        case _:
            move = fields.get("json", {})
    return move | {"id": fields["id"]} if "id" in fields else move


_READERS: dict[str, Callable[[Json], Any]] = {
    "Position": _read_position,
    "Move": _read_move,
    **dict.fromkeys(("Map", "Record", "Rules", "SeenHand"), _read_choice),
    "Route": _read_cities,
    "Ticket": _read_ticket,
}


@cache
def _enum_words(enum: EnumDescriptor) -> dict[int, str | None]:
    prefix = re.sub(r"\B([A-Z])", r"_\1", enum.name).upper() + "_"
    return {
        value.number: value.name.removeprefix(prefix).lower() if value.number else None
        for value in enum.values
    }


# To messages


def to_message(kind: type[M], data: Any) -> M:
    """The product's own JSON as a typed message. A key that the message lacks is left out."""
    return kind(**_fields(kind.DESCRIPTOR, data, _WRITERS))


def to_request(kind: type[M], data: Json) -> M:
    """A caller's JSON as a request. Positions and moves stay JSON, for the server's validator to judge."""
    try:
        return kind(**_fields(kind.DESCRIPTOR, data, _REQUEST_WRITERS))
    except (TypeError, ValueError, AttributeError) as error:
        raise InvalidInput(f"not a valid {kind.DESCRIPTOR.name}: {error}") from None


_Writers = Mapping[str, Callable[[Any], Json]]


def _fields(descriptor: Any, data: Any, writers: _Writers) -> Json:
    """The arguments that make this message."""
    name, known = descriptor.name, _fields_by_name(descriptor)
    if name == "Struct":
        return dict(data)
    if name.endswith("List"):
        data = dict.fromkeys(known, data)
    elif name in writers:
        data = writers[name](data)
    if writers is _REQUEST_WRITERS and (strays := data.keys() - known.keys()):
        raise ValueError(f"there is no field {min(strays)!r}; choose from {', '.join(known)}")
    fields = {}
    for key, value in data.items():
        if value is not None and (field := known.get(key)):
            if field.is_repeated and not isinstance(value, str):
                fields[key] = [_field_value(field, item, writers) for item in value]
            elif field.is_repeated:
                raise TypeError(f"{key} takes a list")
            else:
                fields[key] = _field_value(field, value, writers)
    return fields


@cache
def _fields_by_name(descriptor: Descriptor) -> dict[str, FieldDescriptor]:
    return dict(descriptor.fields_by_name)


def _field_value(field: FieldDescriptor, value: Any, writers: _Writers) -> Any:
    if field.message_type:
        return {} if value is None else _fields(field.message_type, value, writers)
    if field.enum_type:
        return _enum_numbers(field.enum_type).get(value, value)
    return value


@cache
def _enum_numbers(enum: EnumDescriptor) -> dict[str | None, int]:
    return {word: number for number, word in _enum_words(enum).items()}


def _write_text(document: Any) -> Json:
    return {"text": document.content if isinstance(document, Text) else json.dumps(document)}


def _write_move(move: Json) -> Json:
    fields: Json
    match move:
        case {"claim": route}:
            fields = {"claim": {"route": route, "pay": move["pay"]}}
        case {"draw": "deck"}:
            fields = {"draw_blind": {}}
        case {"draw": "tickets"}:
            fields = {"draw_tickets": {}}
        case {"draw": color}:
            fields = {"draw_face_up": {"color": color}}
        case {"keep": kept}:
            fields = {"keep": {"count": kept} if isinstance(kept, int) else {"tickets": kept}}
        case {"tunnel": "pay"}:
            fields = {"pay_tunnel": {"pay": move["pay"]}}
        case {"tunnel": "decline"}:
            fields = {"decline_tunnel": {}}
        case {"station": city}:
            fields = {"build_station": {"city": city, "pay": move["pay"]}}
        case {"play": pile}:
            fields = {"play": {"pile": pile, "cards": move["cards"]}}
        case {"pass": True}:
            fields = {"pass_turn": {}}
        case _:
            fields = {"json": move}
    return fields | {"id": str(move["id"])} if "id" in move else fields


_WRITERS: _Writers = {
    "Position": lambda position: {position.get("game", DEFAULT_GAME): position},
    "Move": _write_move,
    "Map": lambda board: {"name": board} if isinstance(board, str) else _write_text(board),
    "Record": _write_text,
    "SeenHand": lambda cards: {"cards": cards},
    "Rules": lambda rules: {"name" if isinstance(rules, str) else "switches": rules},
    **dict.fromkeys(
        ("Route", "Ticket"), lambda row: dict(zip(("city_a", "city_b", "color"), row, strict=False))
    ),
}
_REQUEST_WRITERS: _Writers = {**_WRITERS, "Position": _write_text, "Move": lambda move: {"json": move}}
