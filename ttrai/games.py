"""The games by name, and the readers that choose among them by an input's `game` key."""

import pkgutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from ttrai.errors import InvalidInput
from ttrai.game import Game, GameKind, Position, Record, Score
from ttrai.names import quote

# Import paths, so that a command loads only the game that it plays.
_KINDS = {"board": "ttrai.board.kind:BOARD", "pile": "ttrai.pile.kind:PILE"}
GAMES = tuple(_KINDS)
DEFAULT_GAME = "board"


def game_kind(name: str) -> GameKind:
    """The game of this name."""
    path = _KINDS.get(str(name).strip().lower())
    if path is None:
        raise InvalidInput(f"there is no game {name!r}; choose {' or '.join(GAMES)}", "game")
    return cast(GameKind, pkgutil.resolve_name(path))


def game_of(data: Any) -> GameKind:
    """The game that a position or a record is of."""
    if not isinstance(data, Mapping):
        raise InvalidInput(f"expected keys with values, such as the players, not {quote(data)}")
    return game_kind(data.get("game") or DEFAULT_GAME)


def deal(names: Sequence[str], seed: int, game: str = DEFAULT_GAME, **options: Any) -> Game:
    """Start a game. The board game takes `map` and `rules`, and the pile game `rounds`."""
    return game_kind(game).deal(names, seed, options)


def read_position(data: Any, folder: Path | None = None, *, to_play: bool = True) -> Position:
    """Check a position. It may name a map file only if `folder` says where to look."""
    return game_of(data).read_position(data, folder, to_play=to_play)


def read_record(data: Any, folder: Path | None = None) -> Record:
    """Check a record by replaying it."""
    return game_of(data).read_record(data, folder)


def score(data: Any, folder: Path | None = None) -> Score:
    """Score a position as if the game ended now."""
    return game_of(data).score(data, folder)
