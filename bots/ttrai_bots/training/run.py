"""One stage of training, with its checkpoints and learning curve."""

import csv
import hashlib
import json
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import jax
import numpy as np

from ttrai.errors import InvalidInput
from ttrai_bots.training.learner import Stage, Task, first_progress, learn
from ttrai_bots.training.trees import Tree, fold_scales

CHECKPOINT_STEPS = 1000
WARM_UP_STEPS = 20


class Run:
    """A stage being followed in a folder. It resumes from the checkpoint there, if there is one."""

    def __init__(self, task: Task, stage: Stage, folder: Path) -> None:
        self.task, self.stage, self.folder = task, stage, folder
        start = hashlib.sha256(task.network.tobytes()).hexdigest()[:12]
        self._settings = json.dumps(asdict(stage) | {"start": start})
        random = np.random.default_rng(stage.seed)
        self._scales = task.scales(random)
        self._progress = first_progress(task, self._scales, random)
        self._learn = jax.jit(partial(learn, task), donate_argnums=0)
        self.totals = {"step": 0, "games": 0, "cpu_seconds": 0}
        task.adopt(fold_scales(self._progress.weights, self._scales))
        if self._checkpoint.exists():
            self._resume()

    @property
    def _checkpoint(self) -> Path:
        return self.folder / "checkpoint.npz"

    def _memory(self) -> dict[str, Any]:
        records = enumerate([self.task.network, *self.task.memory])
        return {f"memory_{place}": record.view(np.uint8) for place, record in records}

    def _resume(self) -> None:
        with np.load(self._checkpoint) as saved:
            if str(saved["settings"]) != self._settings:
                raise InvalidInput(f"{self.folder} holds a run with other settings: {saved['settings']}")
            leaves, shape = jax.tree.flatten((self._progress, self._scales))
            saved_leaves = [saved[f"arr_{place}"] for place in range(len(leaves))]
            self._progress, self._scales = jax.tree.unflatten(shape, saved_leaves)
            for name, memory in self._memory().items():
                memory[:] = saved[name]
            self.totals = json.loads(str(saved["totals"]))

    def _save(self) -> None:
        unfinished, leaves = self._checkpoint.with_suffix(".part.npz"), (self._progress, self._scales)
        about: dict[str, Any] = {"settings": self._settings, "totals": json.dumps(self.totals)}
        np.savez(unfinished, *jax.tree.leaves(leaves), **about, **self._memory())
        unfinished.replace(self._checkpoint)

    def _note_curve(self, point: Mapping[str, float]) -> None:
        with (self.folder / "curve.csv").open("a", newline="") as file:
            writer = csv.DictWriter(file, point)
            if file.tell() == 0:
                writer.writeheader()
            writer.writerow(point)

    def _learn_once(self) -> Tree:
        stage, step = self.stage, self.totals["step"]
        # A stream for each step makes a resumed run the same as an unbroken one.
        batch, games = self.task.gather(np.random.default_rng((stage.seed, step)))
        batch |= {name: stage.at(step, ends) for name, ends in stage.bonuses.items()}
        rate = stage.at(step, stage.learning_rate) * min(1, (step + 1) / WARM_UP_STEPS)
        self._progress, weights, figures = self._learn(self._progress, self._scales, batch, rate)
        self.task.adopt(weights)
        self.totals["step"] += 1
        self.totals["games"] += games
        return dict(figures)

    def train(self) -> Iterator[dict[str, float]]:
        """Finish the stage, giving each new point of the learning curve. The task is left with its best."""
        self.folder.mkdir(parents=True, exist_ok=True)
        while steps := min(CHECKPOINT_STEPS, self.stage.steps - self.totals["step"]):
            start = time.process_time()
            figures = [self._learn_once() for _ in range(steps)]
            self.totals["cpu_seconds"] += round(time.process_time() - start)
            means = {name: np.mean([one[name] for one in figures]) for name in figures[0]}
            measured = means | self.task.take_stock(self.totals["step"] // CHECKPOINT_STEPS)
            point = self.totals | {name: round(float(value), 4) for name, value in measured.items()}
            self._save()
            self._note_curve(point)
            yield point
        self.task.adopt(fold_scales(self._progress.average, self._scales))
