"""The shape of input, checked with pydantic, and the gathering of every fault in it."""

import copy
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)

from ttrai.cards import NO_CARDS, Cards
from ttrai.errors import Fault, InvalidInput
from ttrai.names import CARDS, MAX_NAME_LENGTH, Names, fold, quote, unknown
from ttrai.typed import as_list, counted_cards

T = TypeVar("T")
S = TypeVar("S", bound="Schema")

MAX_COUNT = 1_000_000
MAX_FAULTS = 100
MISSING = "this key is required"


class Schema(BaseModel):
    """An object in some input. Keys may be typed in any case, null means absent, and none is ignored."""

    model_config = ConfigDict(extra="forbid", defer_build=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        if data.keys() <= _exact_keys(cls):
            return {key: value for key, value in data.items() if value is not None}
        keys = _keys(cls)
        tidy = {keys.get(key) or key: value for key, value in data.items()}
        if len(tidy) < len(data):
            spelt = [keys.get(key) or key for key in data]
            raise ValueError(f"the key {max(tidy, key=spelt.count)!r} is given twice")
        return {key: value for key, value in tidy.items() if value is not None or keys.get(key) is None}


@cache
def _exact_keys(model: type[Schema]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in model.model_fields.items())


@cache
def _keys(model: type[Schema]) -> Names[str]:
    return Names("key", {key: key for key in _exact_keys(model)})


def join(field: str, inner: str) -> str:
    """The path of something inside a field."""
    return f"{field}.{inner}" if field and inner and not inner.startswith("[") else field + inner


class Faults:
    """Gathers what is wrong with one input, so that all of it is reported at once."""

    def __init__(self) -> None:
        self._found: list[Fault] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, field: str, message: str) -> None:
        self._found.append(Fault(field, message))
        if len(self._found) >= MAX_FAULTS:
            self._found.append(Fault("", f"stopped looking after {MAX_FAULTS} faults"))
            self.check()

    def mentions(self, field: str) -> bool:
        """Whether this field, or something in it, is already at fault."""
        inside = (f"{field}.", f"{field}[")
        return any(fault.field == field or fault.field.startswith(inside) for fault in self._found)

    def mentions_any(self, *words: str) -> bool:
        """Whether the path of any field at fault holds one of these words."""
        return any(word in fault.field for fault in self._found for word in words)

    def attempt(self, field: str, read: Callable[..., T], *arguments: Any) -> T | None:
        """What `read(*arguments)` gives, or None with its faults noted under the field."""
        try:
            return read(*arguments)
        except InvalidInput as error:
            if len(self._found) >= MAX_FAULTS:
                raise
            for fault in error.faults:
                self.add(join(field, fault.field), fault.message)
            return None

    def check(self) -> None:
        """Raise `InvalidInput` if anything was found."""
        if self._found:
            raise InvalidInput(self._found)


def validate(model: type[S], data: Any, field: str = "") -> S:
    """The data as this model. Raises `InvalidInput` with every fault in its shape."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InvalidInput(_faults(model, error, field)[:MAX_FAULTS]) from None


def salvage(model: type[S], data: Any, faults: Faults, field: str = "") -> S:
    """Like `validate`, but notes the faults and leaves out the keys at fault, so that checking can go on.

    It raises only when what is left lacks something that the model needs.
    """
    try:
        return model.model_validate(data)
    except ValidationError as error:
        for fault in _faults(model, error, field):
            faults.add(*fault)
        for detail in error.errors():
            data = _without(data, detail["loc"])
    try:
        return model.model_validate(data)
    except ValidationError:
        faults.check()
        raise


def _without(data: Any, path: Sequence[int | str]) -> Any:
    """A copy of the data that lacks the last key on this path."""
    if not path:
        return data
    step, rest = path[0], path[1:]
    if isinstance(data, list) and isinstance(step, int):
        return [_without(item, rest) if place == step else item for place, item in enumerate(data)]
    if not isinstance(data, dict):
        return data
    data = copy.copy(data)
    for key in [key for key in data if fold(str(key)) == fold(str(step))]:
        if any(isinstance(later, str) for later in rest):
            data[key] = _without(data[key], rest)
        else:
            del data[key]
    return data


_EXPECTED = {
    "model_type": "keys with values",
    "dict_type": "keys with values",
    "list_type": "a list",
    "tuple_type": "a list",
    "string_type": "text",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    "finite_number": "a number",
}
_BOUNDS = {
    "too_long": "it lists {actual_length}, and there can be at most {max_length}",
    "too_short": "it lists {actual_length}, and there must be at least {min_length}",
    "string_too_long": "it may have at most {max_length} characters",
    "string_too_short": "it needs at least {min_length} characters",
    "greater_than": "must be more than {gt}, not {given}",
    "greater_than_equal": "must be at least {ge}, not {given}",
    "less_than": "must be less than {lt}, not {given}",
    "less_than_equal": "must be at most {le}, not {given}",
    "literal_error": "must be {expected}, not {given}",
    "enum": "must be {expected}, not {given}",
}


def _faults(model: type[Schema], error: ValidationError, field: str) -> list[Fault]:
    faults = []
    for detail in error.errors()[:MAX_FAULTS]:
        path, kind, where = detail["loc"], detail["type"], field
        for step in path:
            where = join(where, f"[{step}]" if isinstance(step, int) else step[:MAX_NAME_LENGTH])
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, InvalidInput):
            faults += [Fault(join(where, fault.field), fault.message) for fault in cause.faults]
        elif kind == "extra_forbidden":
            faults.append(Fault(where, unknown("key", path[-1], _keys_at(model, path[:-1]))))
        elif kind == "missing":
            faults.append(Fault(where, MISSING))
        elif kind in _EXPECTED:
            faults.append(Fault(where, f"expected {_EXPECTED[kind]}, not {quote(detail['input'])}"))
        elif cause:
            faults.append(Fault(where, str(cause)))
        elif kind in _BOUNDS:
            faults.append(Fault(where, _BOUNDS[kind].format(given=quote(detail["input"]), **detail["ctx"])))
        else:
            faults.append(Fault(where, f"{quote(detail['input'])} cannot go here"))
    return faults


def _keys_at(model: type[Schema], path: Sequence[int | str]) -> list[str]:
    for step in path:
        if isinstance(step, str) and step in model.model_fields:
            model = _model_in(model.model_fields[step].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[Schema] | None:
    if inner := get_args(annotation):
        return next(filter(None, map(_model_in, inner)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, Schema) else None


def _refuse_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a whole number, not {str(value).lower()}")
    return value


def read_count(value: Any) -> int:
    """A whole number from 0 up, which may be in quotes."""
    digits = isinstance(value, str) and value.strip().isdecimal() and len(value) < MAX_NAME_LENGTH
    if digits or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    if type(value) is not int or not 0 <= value <= MAX_COUNT:
        raise InvalidInput(f"expected a whole number from 0 to {MAX_COUNT:,}, not {quote(value)}")
    return value


def read_cards(data: Any) -> Cards:
    """Cards given as colour to count, as a list of colours, or as text such as `2 red, wild`."""
    counts, faults, data = list(NO_CARDS), Faults(), as_list(data)
    if isinstance(data, Mapping):
        named = set()
        for name, count in data.items():
            color = faults.attempt("", CARDS.find, name)
            count = faults.attempt(str(name)[:MAX_NAME_LENGTH], read_count, count)
            if color is not None:
                if color in named:
                    faults.add("", f"{color} is given twice")
                named.add(color)
                counts[color] = count or 0
    elif isinstance(data, list | tuple):
        for place, item in enumerate(data):
            for name, count in counted_cards(item):
                if (color := faults.attempt(f"[{place}]", CARDS.find, name)) is not None:
                    counts[color] += count
    else:
        raise InvalidInput(f'expected cards such as {{"red": 2}} or ["red", "red"], not {quote(data)}')
    faults.check()
    return tuple(counts)


def read_player_name(value: Any) -> str:
    """A name, kept as it was typed but for any space around it."""
    name = str(value) if type(value) is int else value
    if not isinstance(name, str):
        raise InvalidInput(f"expected a name, not {quote(value)}; put it in quotes")
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidInput(f"a name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}")
    if not name.isprintable() and any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name
    ):
        raise InvalidInput(f"the name {quote(name)} holds a control character")
    return name


def check_player_count(players: int, least: int, most: int, field: str = "players") -> None:
    if not least <= players <= most:
        wanted = f"{least} to {most}" if least < most else str(least)
        raise InvalidInput(f"the game takes {wanted} players, not {players}", field)


def check_player_names(
    names: Sequence[Any], least: int, most: int, field: str = "players"
) -> tuple[str, ...]:
    """The names of a game's players: the right number of them, and no two alike."""
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise InvalidInput(f"expected a list of names, not {quote(names)}", field)
    check_player_count(len(names), least, most, field)
    faults, found = Faults(), dict[str, str]()
    for seat, given in enumerate(names):
        if name := faults.attempt(f"{field}[{seat}]", read_player_name, given):
            if name.casefold() in found:
                faults.add(f"{field}[{seat}]", f"two players are called {name!r}")
            found[name.casefold()] = name
    faults.check()
    return tuple(found.values())


def seats_by_name(names: Sequence[str]) -> Names[int]:
    """For finding the seat that a name such as `to_move` stands for."""
    return Names("player", {name: seat for seat, name in enumerate(names)})


Integer = Annotated[int, BeforeValidator(_refuse_truth)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT), BeforeValidator(_refuse_truth)]
Listed = Annotated[list[Any], BeforeValidator(as_list)]
"""A list, which may be typed without its brackets."""
CardCounts = Annotated[Cards, PlainValidator(read_cards)]
PlayerName = Annotated[str, PlainValidator(read_player_name)]
