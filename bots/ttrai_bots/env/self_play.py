"""Self-play data: a folder with a header, and a file of arrays for each game.

A game counts once its file is in place, so a kill at any moment costs at most the games being played.
"""

import json
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from ttrai.arena.folder import write_whole
from ttrai.arena.outside import BotMakers
from ttrai.arena.resuming import lock_folder, refuse_changes
from ttrai.arena.settings import Settings
from ttrai.arena.table import Job
from ttrai.arena.tournament import hire_workers
from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.game import Json
from ttrai_bots.compiled.archives import DAMAGE
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import Encoding
from ttrai_bots.env.examples import encoding_of, examples_of

__all__ = ["read_self_play"]

VERSION = 1
HEADER = "self-play.json"


def read_header(folder: Path) -> Json | None:
    if not (folder / HEADER).is_file():
        return None
    match header := read_file(folder / HEADER):
        case {"version": int(written)} if written > VERSION:
            raise InvalidInput(f"{folder} is in format {written}, and needs a newer ttrai")
        case {"version": 1, "settings": {"seed": int()}}:
            return dict(header)
    raise InvalidInput(f"{folder / HEADER} does not hold the settings of self-play data")


def _game_files(folder: Path) -> dict[int, Path]:
    return dict(sorted((int(file.stem), file) for file in folder.glob("*.npz") if file.stem.isdecimal()))


def _read_game(number: int, path: Path) -> dict[str, Array]:
    try:
        with path.open("rb") as file:
            arrays = dict(np.lib.npyio.NpzFile(file))
        return arrays | {"game": np.full(len(arrays["action"]), number, np.int32)}
    except (OSError, *DAMAGE):
        raise InvalidInput(f"{path} is damaged; delete it, and self-play will play that game again") from None


def read_self_play(folder: str | Path, games: slice = slice(None)) -> dict[str, Array]:
    """The arrays of a folder's games, or of a slice of them, joined. `game` is each row's game."""
    if read_header(Path(folder)) is None:
        raise InvalidInput(f"{folder} holds no {HEADER}, so it is not a folder of self-play data")
    found = [_read_game(*entry) for entry in list(_game_files(Path(folder)).items())[games]]
    if not found:
        raise InvalidInput(f"{folder} holds no such games")
    return {name: np.concatenate([game[name] for game in found]) for name in found[0]}


def _header(settings: Settings, encoding: Encoding) -> Json:
    table = {"game": settings.game, "players": settings.players, **settings.options}
    play = {"bot": settings.bots[0], "budget": settings.budget.to_json(), "seed": settings.seed}
    return {
        "version": VERSION,
        "ttrai": version("ttrai"),
        "settings": {"environment": encoding.version} | table | play,
        "fields": {field.name: field.shape for field in encoding.fields},
        "action_count": encoding.action_count,
    }


def _check_settings(folder: Path, given: Json) -> None:
    header = read_header(folder)
    if header is None:
        if _game_files(folder):
            raise InvalidInput(f"{folder} holds numbered .npz files but no {HEADER}; choose another", "out")
    else:
        advice = f"{folder} holds games with other settings; use those, or another folder"
        refuse_changes(header["settings"], given, advice)


def write_self_play(
    settings: Settings,
    makers: BotMakers,
    games: int,
    folder: Path,
    workers: int,
    scheduler: str | None,
    progress: Callable[[int], None],
) -> None:
    """Play those of the first so many games that the folder lacks. `progress` is told how many it has."""
    setup = json.dumps({"game": settings.game, "players": settings.players, **settings.options})
    header = _header(settings, encoding_of(setup))
    with ExitStack() as stack:
        stack.callback(lock_folder(folder, "self-play").release)
        _check_settings(folder, header["settings"])
        missing = sorted(set(range(1, games + 1)) - _game_files(folder).keys())
        if not missing:
            return
        job = Job(settings, makers, False, partial(examples_of, setup))
        with closing(hire_workers(job, min(workers, len(missing)), scheduler)) as hired:
            hired.start()
            write_whole(folder / HEADER, json.dumps(header, indent=2).encode() + b"\n")
            progress(games - len(missing))
            # A tournament plays each deal from every seat, which for one bot would only repeat the game.
            numbers = ((deal - 1) * settings.players + 1 for deal in missing)
            for done, played in enumerate(hired.play(numbers), games - len(missing) + 1):
                deal, forfeit = settings.schedule.deal_of(played.outcome.game), played.outcome.forfeit
                if forfeit:
                    raise InvalidInput(
                        f"it forfeited game {deal} by {forfeit.cause}: {forfeit.detail}", "bot"
                    )
                assert played.examples, "the job asks for them"
                write_whole(folder / f"{deal:08}.npz", played.examples)
                progress(done)
