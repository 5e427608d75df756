"""All that the coach keeps: judged games and puzzles, in one JSON file that the web page reads too."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

import platformdirs
from filelock import FileLock
from pydantic import Field

from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json
from ttrai.schema import Schema, validate
from ttrai_bots.coach.games import JudgedGame, Lesson
from ttrai_bots.coach.puzzles import Puzzle

VERSION = 1
MAX_BYTES = 200_000_000
"""Room for some ten thousand games."""


class _Contents(Schema):
    notebook: Literal[1]
    """The format's version."""
    games: list[JudgedGame] = Field(default_factory=list)
    puzzles: list[Puzzle] = Field(default_factory=list)


class Notebook:
    """With a path, every change is saved there at once. Without one, it lives in memory."""

    def __init__(self, path: Path | str | None = None) -> None:
        self.path = None if path is None else Path(path)
        self.games: dict[str, JudgedGame] = {}
        """By id, oldest first."""
        self.puzzles: dict[str, Puzzle] = {}
        self._load()

    @staticmethod
    def usual_path() -> Path:
        return platformdirs.user_data_path("ttrai") / "notebook.json"

    def add(self, lesson: Lesson) -> None:
        """A game that is judged again keeps its place, and its puzzles keep their schedule."""

        def change() -> None:
            self.games[lesson.game.id] = lesson.game
            for puzzle in lesson.puzzles:
                earlier = self.puzzles.get(puzzle.id, puzzle)
                schedule = earlier.model_dump(include={"due", "misses", "streak"})
                self.puzzles[puzzle.id] = puzzle.model_copy(update=schedule)

        self._save(change)

    def keep(self, puzzle: Puzzle) -> None:
        """Store a puzzle, in place of any earlier state of it."""
        self._save(lambda: self.puzzles.update({puzzle.id: puzzle}))

    def merge(self, other: "Notebook") -> None:
        """Take what another notebook has and this one lacks."""

        def change() -> None:
            self.games |= {id: game for id, game in other.games.items() if id not in self.games}
            self.puzzles |= {id: puzzle for id, puzzle in other.puzzles.items() if id not in self.puzzles}

        self._save(change)

    def due(self, now: float | None = None) -> list[Puzzle]:
        """The puzzles to ask now: those that were missed, and then the new ones, costliest first."""
        now = time.time() if now is None else now
        ready = [one for one in self.puzzles.values() if one.due is not None and one.due <= now]
        return sorted(ready, key=lambda one: (not one.misses, -one.loss))

    def to_json(self) -> Json:
        def dumped(entries: Iterable[Schema]) -> list[Json]:
            return [entry.model_dump(mode="json") for entry in entries]

        return {
            "notebook": VERSION,
            "games": dumped(self.games.values()),
            "puzzles": dumped(self.puzzles.values()),
        }

    def _load(self) -> None:
        if self.path and self.path.exists():
            try:
                contents = _read(self.path)
            except InvalidInput as error:
                raise InvalidInput(Fault(str(self.path), str(fault)) for fault in error.faults) from None
            self.games = {game.id: game for game in contents.games}
            self.puzzles = {puzzle.id: puzzle for puzzle in contents.puzzles}

    def _save(self, change: Callable[[], None]) -> None:
        if self.path is None:
            return change()
        path = self.path.resolve()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_name(f".{path.name}.lock")):
                self._load()  # Another command may have added to it.
                change()
                partial = path.with_name(f".{path.name}.partial")
                partial.write_text(json.dumps(self.to_json()) + "\n", encoding="utf-8")
                partial.replace(path)
        except OSError as error:
            raise InvalidInput(f"cannot write {self.path}: {error.strerror}") from None


def _read(path: Path) -> _Contents:
    """Not through `ttrai.files`, whose limits are for one game and would be outgrown."""
    if path.stat().st_size > MAX_BYTES:
        raise InvalidInput(f"it is larger than a notebook's limit of {MAX_BYTES:,} bytes")
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InvalidInput(f"it cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"it is not a coach's notebook, which is JSON: {error}") from None
    match data:
        case {"notebook": int(written)} if written > VERSION:
            raise InvalidInput(f"it is a notebook in format {written}, and needs a newer ttrai")
        case {"notebook": _}:
            return validate(_Contents, data)
    raise InvalidInput("it is not a coach's notebook")
