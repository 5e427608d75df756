"""Puts a Python class behind the line protocol.

Usage: python -m ttrai.arena.host MODULE_OR_FILE:CLASS SETTINGS_AS_JSON THREADS
"""

import importlib
import importlib.util
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

from ttrai.arena.answering import Answerer
from ttrai.bot import Bot
from ttrai.errors import InvalidInput


def main(target: str, settings: dict[str, str], threads: int) -> None:
    # The replies keep standard output to themselves, and whatever the bot prints goes to standard error.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    answerer = Answerer(lambda _: make_bot(), target.rpartition(":")[2], "", threads=threads)

    def make_bot() -> Bot:
        bot = load_bot(target, settings)
        answerer.version = str(getattr(bot, "version", ""))
        return bot

    answerer.serve(sys.stdin.buffer, replies)


def load_bot(target: str, settings: Mapping[str, str]) -> Bot:
    """The bot at `MODULE_OR_FILE:NAME`: one that is ready made, or a class to make with the settings."""
    place, _, name = target.rpartition(":")
    found = getattr(_import(place), name, None)
    if isinstance(found, type) and issubclass(found, Bot):
        return found(**settings)
    if not isinstance(found, Bot):
        raise InvalidInput(f"{place} has no subclass of ttrai.Bot called {name}, and no such bot")
    if settings:
        raise InvalidInput(f"{name} is a bot and not a class, so it takes no {', '.join(settings)}")
    return found


def _import(place: str) -> ModuleType:
    if not place.endswith(".py"):
        return importlib.import_module(place)
    # As when the file is run, it may import its neighbours.
    sys.path.insert(0, str(Path(place).resolve().parent))
    spec = importlib.util.spec_from_file_location("entrant", place)
    assert spec and spec.loader, "every .py file has a loader"
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3]))
