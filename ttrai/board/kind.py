"""The ways into the board game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ttrai.board.maps import map_to_json
from ttrai.board.position import BoardPosition
from ttrai.board.reading.position import read_position, read_score
from ttrai.board.reading.record import read_record
from ttrai.board.reading.setup import read_options
from ttrai.board.record import BoardRecord, RecordedGame
from ttrai.board.scoring import BoardScore
from ttrai.board.supply import SeededChance
from ttrai.board.writing import rules_to_json
from ttrai.game import Json
from ttrai.schema import check_player_count, check_player_names


class BoardKind:
    """The `GameKind` of the board game. Its options are `map` and `rules`."""

    name = "board"

    def read_options(self, data: Json, players: int, folder: Path | None = None) -> Json:
        map, rules = read_options(data, folder)
        check_player_count(players, map.min_players, map.max_players)
        return {"map": map_to_json(map), "rules": rules_to_json(rules, map)}

    def deal(self, names: Sequence[str], seed: int, options: Json | None = None) -> RecordedGame:
        map, rules = read_options(options or {}, None)
        names = check_player_names(names, map.min_players, map.max_players)
        return RecordedGame.deal(map, rules, names, SeededChance.for_new_game(map, seed))

    def read_position(self, data: Any, folder: Path | None = None, *, to_play: bool = True) -> BoardPosition:
        return read_position(data, folder, to_play)

    def score(self, data: Any, folder: Path | None = None) -> BoardScore:
        return read_score(data, folder)

    def read_record(self, data: Any, folder: Path | None = None) -> BoardRecord:
        return read_record(data, folder)


BOARD = BoardKind()
