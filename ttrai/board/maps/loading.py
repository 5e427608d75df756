"""Maps by name, from files and from objects."""

import copyreg
import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ttrai.board.map import Map
from ttrai.board.maps.building import MAPS_REMEMBERED, build_map
from ttrai.board.maps.causes import MapFaults
from ttrai.board.maps.generating import USUAL_CITIES, generate_map
from ttrai.board.maps.lines import with_lines
from ttrai.board.maps.notes import tell
from ttrai.board.maps.reading import read_draft
from ttrai.board.maps.writing import whole_map_json
from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.game import Json
from ttrai.names import MAX_NAME_LENGTH, Names, quote

BUILTIN_MAPS = (
    "usa",
    "usa-2025",
    "usa-1910",
    "usa-mega",
    "usa-big-cities",
    "europe",
    "nordic",
    "switzerland",
)
DATA = Path(__file__).with_name("data")

MapSource = Map | str | Path | Mapping[str, Any]

_BUILTIN_NAMES = Names("map", {name: name for name in BUILTIN_MAPS})
_GENERATED = re.compile(r"generated-(?P<seed>\d{1,19})(?:-(?P<cities>\d{1,6}))?")


class Loaded(NamedTuple):
    map: Map
    notes: tuple[str, ...] = ()
    """What its author should know, such as a column that was passed over."""
    base: Map | None = None


def builtin_map(name: str = "usa") -> Map:
    """One of `BUILTIN_MAPS`: the same object every time."""
    return _builtin_map(_BUILTIN_NAMES.find(name))


@cache
def _builtin_map(name: str) -> Map:
    return _from_data(read_file(DATA / f"{name}.json"), DATA).map


def load_map(source: MapSource, folder: Path | None = None) -> Map:
    """A map from a built-in's name, `generated-SEED`, a map file or an object in the map format.

    Text may name a file only if `folder` says where to look, so that a request from outside reads none.
    The same content gives the same object. Raises `InvalidInput` with every fault. A column
    that is passed over is a warning of the logger `ttrai.maps`.
    """
    loaded = load_map_with_notes(source, folder)
    tell(loaded.notes)
    return loaded.map


def load_map_with_notes(source: MapSource, folder: Path | None = None) -> Loaded:
    """Like `load_map`, for a caller that shows the notes itself."""
    if isinstance(source, Map):
        return Loaded(source)
    if isinstance(source, Path):
        return _from_file(folder / source if folder else source)
    if isinstance(source, str):
        return _from_name(source, folder)
    if not isinstance(source, Mapping):
        raise InvalidInput(f"expected a map's name, or a map, not {quote(source)}")
    if folder and any(isinstance(value, str) and "." in value for value in source.values()):
        return _from_data(source, folder)  # It may name a table's file, which may have changed.
    try:
        text = json.dumps(source)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidInput(f"a map holds only what JSON can: {error}") from None
    return _from_text(text)


def map_to_json(board: Map) -> str | Json:
    """A built-in's name, or else the whole map, which needs no other file."""
    is_builtin = board.name in BUILTIN_MAPS and board is builtin_map(board.name)
    return board.name if is_builtin else whole_map_json(board)


# Copies, and pickles sent to another process, come back as that process's one such map.
copyreg.pickle(Map, lambda board: (load_map, (map_to_json(board),)))


def _from_name(name: str, folder: Path | None) -> Loaded:
    if generated := _GENERATED.fullmatch(name):
        return Loaded(generate_map(int(generated["seed"]), int(generated["cities"] or USUAL_CITIES)))
    if _BUILTIN_NAMES.get(name) or not any(mark in name for mark in "./\\"):
        return Loaded(builtin_map(name))
    if folder is None:
        raise InvalidInput(f"no file can be read from here: give the map itself, not {quote(name)}")
    return _from_file(folder / name)


@lru_cache(maxsize=MAPS_REMEMBERED)
def _from_text(text: str) -> Loaded:
    """Every position of a game on an own map carries that map, which need be checked only once."""
    return _from_data(json.loads(text), None)


def _from_file(path: Path) -> Loaded:
    if path.suffix.lower() in (".csv", ".tsv"):
        raise InvalidInput(
            f"{path.name} is one table, not a map; name it in a map file, "
            'such as {"routes": "routes.csv", "tickets": "tickets.csv"}'
        )
    data = read_file(path)
    name = "".join(filter(str.isprintable, path.stem[:MAX_NAME_LENGTH])).strip() or "custom"
    try:
        return _from_data(data, path.parent, name)
    except InvalidInput as error:
        raise InvalidInput(with_lines(error.faults, path)) from None


def _from_data(data: Any, folder: Path | None, name: str = "custom") -> Loaded:
    faults = MapFaults()
    draft = read_draft(data, folder, builtin_map, faults, name)
    return Loaded(build_map(draft, faults), tuple(draft.notes), draft.base)
