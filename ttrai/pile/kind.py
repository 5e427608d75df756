"""The pile game, as the arena, the store and the service reach it. It names no files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ttrai.game import GameKind, Json
from ttrai.pile import validator
from ttrai.pile.position import PilePosition
from ttrai.pile.read_record import read_record
from ttrai.pile.record import PileRecord, RecordedMatch
from ttrai.pile.rules import MAX_PLAYERS, MIN_PLAYERS, PileScore, default_rounds
from ttrai.pile.shapes import OptionsShape
from ttrai.schema import check_player_count, check_player_names, validate


class PileKind:
    name = "pile"

    def read_options(self, data: Json, players: int, folder: Path | None = None) -> Json:
        check_player_count(players, MIN_PLAYERS, MAX_PLAYERS)
        given = {key: value for key, value in data.items() if value is not None}
        return {"rounds": validate(OptionsShape, given).rounds or default_rounds(players)}

    def deal(self, names: Sequence[str], seed: int, options: Json | None = None) -> RecordedMatch:
        names = check_player_names(names, MIN_PLAYERS, MAX_PLAYERS)
        return RecordedMatch.deal(names, seed, self.read_options(options or {}, len(names))["rounds"])

    def read_position(self, data: Any, folder: Path | None = None, *, to_play: bool = True) -> PilePosition:
        return validator.read_position(data, to_play=to_play)

    def score(self, data: Any, folder: Path | None = None) -> PileScore:
        return validator.score(data)

    def read_record(self, data: Any, folder: Path | None = None) -> PileRecord:
        return read_record(data)


PILE: GameKind = PileKind()
