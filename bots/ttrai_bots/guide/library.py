"""The guide that was asked for: one that ships, or else a new one."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ttrai.board.maps import map_to_json
from ttrai.board.reading.setup import read_options
from ttrai.board.rules import STANDARD
from ttrai.errors import InvalidInput
from ttrai.schema import check_player_count
from ttrai_bots.guide.results import MAX_SEED, Guide, read_guide

SHIPPED = Path(__file__).with_name("shipped")
DEFAULT_SEATS_PLAYED = 50_000
"""Over the players, the default number of games. A game tells about each seat, and takes as much longer."""
MAX_GAMES = 100_000_000


def shipped_file(map_name: str, players: int) -> Path:
    return SHIPPED / f"{map_name}-{players}.json.gz"


def strategy_guide(
    map: Any = "usa",
    players: int | None = None,
    *,
    rules: Any = "standard",
    games: int | None = None,
    seed: int | None = None,
    folder: Path | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    stop: Callable[[], bool] = lambda: False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Guide:
    """The guide to a map, given as for `load_map`, by default for the fewest players that it seats.

    A built-in map's is opened ready made, unless `rules`, `games` or `seed` ask for another. `progress` is
    told the games played and the games wanted. After `stop` or Ctrl-C, it rests on those played so far.
    """
    board, rule_set = read_options({"map": map, "rules": rules}, folder)
    players = board.min_players if players is None else players
    check_player_count(players, board.min_players, board.max_players)
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise InvalidInput(f"must be from 1 to {MAX_GAMES:,}, not {games}", "games")
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise InvalidInput(f"must be from 0 to {MAX_SEED:,}, not {seed}", "seed")
    if workers < 1:
        raise InvalidInput(f"must be 1 or more, not {workers}", "workers")
    is_built_in = map_to_json(board) == board.name and rule_set == board.rules_in_force(STANDARD)
    file = shipped_file(board.name, players)
    if is_built_in and games is None and seed is None and file.exists():
        return read_guide(json.loads(gzip.decompress(file.read_bytes())))

    # Only now, since a guide that ships needs nothing compiled.
    from ttrai_bots.guide.games import Setting
    from ttrai_bots.guide.making import make_guide

    games = games or DEFAULT_SEATS_PLAYED // players
    return make_guide(Setting(board, rule_set, players), games, seed or 0, workers, scheduler, stop, progress)
