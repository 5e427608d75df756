"""Weights files that whoever runs a server offers as bots, so that no request need name a file."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ttrai.errors import InvalidInput
from ttrai.games import GAMES
from ttrai_bots.catalog import add_bot, create_bot, list_bots
from ttrai_service.settings import CannotServe


def _game_of(name: str, copy: Path, path: Path) -> str:
    causes = []
    for game in GAMES:
        try:
            create_bot(f"expert:weights={copy}", game)
        except InvalidInput as error:
            causes.append(error.faults[0].message.replace(str(copy), str(path)))
        else:
            return game
    raise CannotServe(f"--weights {name}: {'; '.join(dict.fromkeys(causes))}")


@contextmanager
def offered_as_bots(files: Mapping[str, Path]) -> Iterator[None]:
    """Each bot plays a copy of its file, so that training over the file changes nothing until a restart."""
    with TemporaryDirectory(prefix="ttrai-weights-") as folder:
        for name, path in files.items():
            if any(name == bot.name for bot in list_bots()):
                raise CannotServe(f"--weights: {name} is a built-in bot; choose another name")
            copy = Path(folder, f"{name}.npz")
            try:
                shutil.copyfile(path, copy)
            except OSError as error:
                raise CannotServe(f"--weights {name}: cannot read {path}: {error.strerror}") from None
            add_bot(name, _game_of(name, copy, path), copy)
        yield
