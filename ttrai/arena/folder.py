"""A tournament on disk.

A game's record is put in place first, and then its line is added to `games.jsonl`. That line is what makes
the game count, so a kill at any moment costs at most the games being played.
"""

import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter

from ttrai.arena.outcome import Outcome, Played
from ttrai.arena.resuming import lock_folder, refuse_changes
from ttrai.arena.settings import Settings
from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.game import Json

VERSION = 1
SETTINGS, GAMES, RECORDS, REPORT = "tournament.json", "games.jsonl", "records", "report.html"
_OUTCOME = TypeAdapter(Outcome)


def stored_seed(path: Path) -> int | None:
    """The seed of the tournament in this folder, if there is one."""
    header = _read_header(path)
    return None if header is None else int(header["settings"]["seed"])


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that it is never seen half written."""
    partial = path.with_name(".partial")
    partial.write_bytes(content)
    partial.replace(path)


class Folder:
    """Held by one tournament at a time. It refuses settings other than those that it was made with."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self._settings = path, settings
        self._lock = lock_folder(path, "tournament")
        try:
            self._header = _read_header(path)
            self._check()
        except InvalidInput:
            self.close()
            raise

    @property
    def identities(self) -> list[str] | None:
        """The name and version of each bot when the tournament began, if it has."""
        return self._header["identities"] if self._header else None

    def begin(self, identities: list[str]) -> None:
        """Write the settings, unless that was done before."""
        if self._header is None:
            made_by = {"version": VERSION, "ttrai": version("ttrai")}
            self._header = made_by | {"settings": self._settings.to_json(), "identities": identities}
            write_whole(self.path / SETTINGS, json.dumps(self._header, indent=2).encode() + b"\n")
        (self.path / RECORDS).mkdir(exist_ok=True)

    def add(self, played: Played) -> None:
        assert played.record is not None, "a job with a folder keeps records"
        write_whole(self.path / RECORDS / f"{played.outcome.game:06}.json", played.record + b"\n")
        with (self.path / GAMES).open("ab") as games:
            games.write(_OUTCOME.dump_json(played.outcome) + b"\n")

    def outcomes(self) -> Iterator[Outcome]:
        """The stored games. A last line that a kill cut short is removed, and its game is played again."""
        if not (self.path / GAMES).exists():
            return
        with (self.path / GAMES).open("r+b") as games:
            for number, line in enumerate(games, 1):
                whole = line.endswith(b"\n")
                if outcome := self._read_outcome(line):
                    if not whole:
                        games.write(b"\n")
                    yield outcome
                elif not whole:
                    games.truncate(games.tell() - len(line))
                elif not line.isspace():
                    raise InvalidInput(
                        f"line {number} of {self.path / GAMES} is not a game of this tournament; "
                        "delete the line, and its game will be played again",
                        "out",
                    )

    def close(self) -> None:
        self._lock.release()

    def _read_outcome(self, line: bytes) -> Outcome | None:
        try:
            outcome = _OUTCOME.validate_python(json.loads(line))
        except ValueError:
            return None
        scheduled = 1 <= outcome.game <= self._settings.games
        return outcome if scheduled and outcome.bots == self._settings.schedule.seats(outcome.game) else None

    def _check(self) -> None:
        if self._header is None:
            for file in self.path.iterdir():
                if file.name in (GAMES, RECORDS, REPORT) or file.suffix == ".csv":
                    raise InvalidInput(
                        f"{self.path} holds {file.name} but no {SETTINGS}; choose another", "out"
                    )
            return
        advice = f"{self.path} holds a tournament with other settings; use those, or another folder"
        refuse_changes(self._header["settings"], self._settings.to_json(), advice)


def _read_header(path: Path) -> Json | None:
    if not (path / SETTINGS).is_file():
        return None
    match header := read_file(path / SETTINGS):
        case {"version": int(written)} if written > VERSION:
            raise InvalidInput(f"{path} is in format {written}, and needs a newer ttrai", "out")
        case {"version": 1, "settings": {"seed": int(), "bots": list(bots)}, "identities": list(known)}:
            if len(known) == len(bots):
                return dict(header)
    raise InvalidInput(f"{path / SETTINGS} does not hold the settings of a tournament", "out")
