"""One stage of training, with its checkpoints and learning curve."""

import csv
import ctypes
import hashlib
import json
import platform
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import jax
import numpy as np

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai_bots.compiled.archives import DAMAGE
from ttrai_bots.training.gathering import batches_from
from ttrai_bots.training.learner import Stage, Task, first_progress, learn
from ttrai_bots.training.trees import Tree, fold_scales

CHECKPOINT_STEPS = 1000
WARM_UP_STEPS = 20
CHECKPOINT, CURVE = "checkpoint.npz", "curve.csv"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def keep_freed_memory() -> None:
    """glibc otherwise hands a step's large buffers back, and fetching them again doubles its time.

    It holds for the whole process, and must come before JAX starts its threads.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_M_TRIM_THRESHOLD, 2 * 10**9), (_M_MMAP_THRESHOLD, 10**9), (_M_ARENA_MAX, 1)):
            ctypes.CDLL(None).mallopt(option, value)


class Run:
    """A stage being followed in a folder. It resumes from the checkpoint there, if there is one."""

    def __init__(self, task: Task, stage: Stage, folder: Path, checkpoint_steps: int | None = None) -> None:
        self.task, self.stage, self.folder = task, stage, folder
        self._checkpoint_steps = checkpoint_steps or CHECKPOINT_STEPS
        start = hashlib.sha256(task.network.tobytes()).hexdigest()[:12]
        self._settings = json.dumps(asdict(stage) | {"start": start})
        random = np.random.default_rng(stage.seed)
        self._scales = task.scales(random)
        self._progress = first_progress(task, self._scales, random)
        self._learn = jax.jit(partial(learn, task), donate_argnums=0)
        self.totals = {"step": 0, "games": 0, "cpu_seconds": 0}
        self.curve: list[dict[str, float]] = []
        task.adopt(fold_scales(self._progress.weights, self._scales))
        if self._checkpoint.exists():
            try:
                self._resume()
            except InvalidInput:
                raise
            except (OSError, *DAMAGE):
                raise InvalidInput(f"{self._checkpoint} is damaged; delete it to begin again") from None

    @property
    def summary(self) -> Json:
        """For a weights file's record of its training."""
        return asdict(self.stage) | {name: self.totals[name] for name in ("games", "cpu_seconds")}

    @property
    def _checkpoint(self) -> Path:
        return self.folder / CHECKPOINT

    def _memory(self) -> dict[str, Any]:
        records = enumerate([self.task.network, *self.task.memory])
        return {f"memory_{place}": record.view(np.uint8) for place, record in records}

    def _resume(self) -> None:
        with self._checkpoint.open("rb") as file:
            saved: Any = np.lib.npyio.NpzFile(file)
            if str(saved["settings"]) != self._settings:
                raise InvalidInput(f"{self.folder} holds a run with other settings: {saved['settings']}")
            leaves, shape = jax.tree.flatten((self._progress, self._scales))
            saved_leaves = [saved[f"arr_{place}"] for place in range(len(leaves))]
            self._progress, self._scales = jax.tree.unflatten(shape, saved_leaves)
            for name, memory in self._memory().items():
                memory[:] = saved[name]
            self.totals = json.loads(str(saved["totals"]))
            self.curve = json.loads(str(saved.get("curve", [])))

    def _save(self) -> None:
        unfinished, leaves = self._checkpoint.with_suffix(".part.npz"), (self._progress, self._scales)
        about: dict[str, Any] = {"settings": self._settings, "totals": json.dumps(self.totals)}
        np.savez(
            unfinished, *jax.tree.leaves(leaves), curve=json.dumps(self.curve), **about, **self._memory()
        )
        unfinished.replace(self._checkpoint)

    def _note_curve(self, point: Mapping[str, float]) -> None:
        with (self.folder / CURVE).open("a", newline="") as file:
            writer = csv.DictWriter(file, point)
            if file.tell() == 0:
                writer.writeheader()
            writer.writerow(point)

    def _learn_from(self, batch: Tree, games: int) -> Tree:
        stage, step = self.stage, self.totals["step"]
        rate = stage.at(step, stage.learning_rate) * min(1, (step + 1) / WARM_UP_STEPS)
        self._progress, weights, figures = self._learn(self._progress, self._scales, batch, rate)
        self.task.adopt(weights)
        self.totals["step"] += 1
        self.totals["games"] += games
        return dict(figures)

    def _take_stock(self, figures: list[Tree]) -> dict[str, float]:
        means = {name: np.mean([one[name] for one in figures]) for name in figures[0]}
        measured = means | self.task.take_stock(self.totals["step"] // self._checkpoint_steps)
        point = self.totals | {name: round(float(value), 4) for name, value in measured.items()}
        self.curve.append(point)
        self._save()
        self._note_curve(point)
        return point

    def train(
        self, progress: Callable[[int], None] = lambda _: None, threads: int = 1
    ) -> Iterator[dict[str, float]]:
        """Finish the stage, giving each new point of the learning curve. The task is left with its best.

        `progress` is told the number of each step that is done.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        with closing(batches_from(self.totals["step"], self.task, self.stage, threads)) as batches:
            while steps := min(self._checkpoint_steps, self.stage.steps - self.totals["step"]):
                start, figures = time.process_time(), []
                for batch, games in islice(batches, steps):
                    figures.append(self._learn_from(batch, games))
                    progress(self.totals["step"])
                self.totals["cpu_seconds"] += round(time.process_time() - start)
                yield self._take_stock(figures)
        self.task.adopt(fold_scales(self._progress.average, self._scales))
