"""The map and the rules, which positions, records and new games all name in the same way."""

from pathlib import Path
from typing import Any

from ttrai.board.map import Map
from ttrai.board.maps import load_map
from ttrai.board.notation import read_rules
from ttrai.board.rules import STANDARD, Rules
from ttrai.names import fold, quote
from ttrai.schema import Faults, Schema, salvage


class Options(Schema):
    map: Any = "usa"
    rules: Any = STANDARD


class Setup(Options):
    game: str = "board"


def read_options(data: Any, folder: Path | None) -> tuple[Map, Rules]:
    faults = Faults()
    found = read_setup(salvage(Options, data, faults), folder, faults)
    faults.check()
    return found


def read_setup(given: Options, folder: Path | None, faults: Faults) -> tuple[Map, Rules]:
    """Without its map nothing else of an input can be checked, so a fault there is raised at once."""
    if isinstance(given, Setup) and fold(given.game) != "board":
        faults.add("game", f"expected the board game, not {quote(given.game)}")
    rules = faults.attempt("rules", read_rules, given.rules) or STANDARD
    map = faults.attempt("map", load_map, given.map, folder)
    if map is None:
        faults.check()
    assert map is not None
    return map, map.rules_in_force(rules)
