"""Where a run keeps its settings, checkpoint, curve and report: beside the file that it will write."""

import json
from pathlib import Path

from ttrai.arena.folder import write_whole
from ttrai.arena.resuming import LOCK, lock_folder, refuse_changes
from ttrai.errors import InvalidInput
from ttrai.files import read_file
from ttrai.game import Json
from ttrai_bots.training.run import CHECKPOINT, CURVE

VERSION = 1
HEADER, REPORT, WEIGHTS = "training.json", "report.html", "weights.npz"


class TuningFolder:
    """Held by one run at a time. Only a run that has ended is replaced, and only with `overwrite`."""

    def __init__(self, out: Path, settings: Json, overwrite: bool) -> None:
        self.path, self._out, self._overwrite = out.with_name(f"{out.stem}-training"), out, overwrite
        self._check_out()
        self._settings, self._lock = settings, lock_folder(self.path, "training")
        try:
            self._begin()
        except BaseException:
            self.close()
            raise

    def finish(self, result: Json) -> None:
        """Move the weights to where they were asked for. That comes last, so all before it can be resumed."""
        self._check_out()
        (self.path / WEIGHTS).replace(self._out)
        self._write_header(result)
        (self.path / CHECKPOINT).unlink()

    def close(self) -> None:
        self._lock.release()

    def _check_out(self) -> None:
        if self._out.exists() and not self._overwrite:
            raise InvalidInput(f"{self._out} is there already: name another file, or add --overwrite", "out")

    def _begin(self) -> None:
        match read_file(self.path / HEADER) if (self.path / HEADER).is_file() else None:
            case None:
                if any(file.name != LOCK for file in self.path.iterdir()):
                    raise InvalidInput(f"{self.path} holds files but no {HEADER}; name another file", "out")
            case {"version": int(written)} if written > VERSION:
                raise InvalidInput(f"{self.path} is in format {written}, and needs a newer ttrai", "out")
            case {"version": 1, "settings": dict(stored), "result": None}:
                if (self.path / CHECKPOINT).exists():
                    advice = f"{self.path} holds a run with other settings; use those, or delete it"
                    refuse_changes(stored, self._settings, advice)
            case {"version": 1, "result": dict()}:
                if not self._overwrite:
                    raise InvalidInput(
                        f"{self.path} holds an earlier run's report: name another file, or add --overwrite",
                        "out",
                    )
                (self.path / CHECKPOINT).unlink(missing_ok=True)
            case _:
                raise InvalidInput(f"{self.path / HEADER} does not hold the settings of a run", "out")
        if not (self.path / CHECKPOINT).exists():
            for name in (CURVE, REPORT):
                (self.path / name).unlink(missing_ok=True)
        self._write_header(None)

    def _write_header(self, result: Json | None) -> None:
        header = {"version": VERSION, "settings": self._settings, "result": result}
        write_whole(self.path / HEADER, json.dumps(header, indent=2).encode() + b"\n")
