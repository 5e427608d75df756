"""One run of self-play training, with its schedule, checkpoints and learning curve."""

import csv
import json
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import jax
import numpy as np

from ttrai.errors import InvalidInput
from ttrai_bots.board.network.layers import Network
from ttrai_bots.board.network.policy import BUILDER, HOARDER
from ttrai_bots.board.training.league import ANCESTORS, League, Rival
from ttrai_bots.board.training.learner import (
    KINDS,
    TICKETS_COLUMN,
    Learner,
    Pulls,
    Scale,
    Tree,
    as_rows,
    batch_arrays,
    fold_scales,
    write_weights,
)
from ttrai_bots.board.training.self_play import LEARNER, Batch
from ttrai_bots.compiled.struct import Array

CHECKPOINT_STEPS = 1000
WARM_UP_STEPS = 20
CURVE_GAMES = 200
SCALING_BATCHES = 8
SCALING_PLAYER_COUNTS = (2, 2, 3, 4, 5)


@dataclass(frozen=True)
class Course:
    """The settings of a run. A pair is a value at its start and its end, with a straight line between."""

    steps: int
    player_counts: tuple[int, ...] = (2,)
    seed: int = 1
    learning_rate: tuple[float, float] = (3e-3, 5e-5)
    entropy_bonus: tuple[float, float] = (0.003, 0.001)
    ticket_bonus: tuple[float, float] = (0.0025, 0.0003)

    def at(self, step: int, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * step / self.steps


def _gather(
    league: League, player_counts: tuple[int, ...], random: np.random.Generator, batches: Array
) -> int:
    """Fill the batch afresh, and return how many games that took."""
    for name in ("count", "draw_count", "claim_count", "commit_count", "full"):
        batches[name] = 0
    games = 0
    while not batches[0]["full"]:
        league.play_any(player_counts, random, batches)
        games += 1
    return games


def measure_scales(seed: int) -> dict[str, Scale]:
    """The mean and spread of each feature, in games where the learner moves at random."""
    league, batches, random = League(), Batch.many(1), np.random.default_rng(seed)
    rows: dict[str, list[Array]] = {name: [] for name in ("positions", *KINDS)}
    # Left to chance it would draw tickets every few turns, and see nothing like real play.
    league.networks["draws"]["first"]["weights"][:, TICKETS_COLUMN, 0] = 4
    league.networks["draws"]["second"]["weights"][:, 0, 0] = 1
    league.networks["draws"]["last"]["weights"][:, 0, 0] = -1
    for _ in range(SCALING_BATCHES):
        _gather(league, SCALING_PLAYER_COUNTS, random, batches)
        for name, found in rows.items():
            count = batches[0][f"{KINDS[name]}_count" if name in KINDS else "count"]
            found.append(as_rows(batches[0][name][:count]).copy())
    return {name: Scale.of(np.concatenate(found)) for name, found in rows.items()}


class Run:
    """A course being followed in a folder. It resumes from the checkpoint there, if there is one."""

    def __init__(self, course: Course, folder: Path, start_from: Array | None = None) -> None:
        self.course, self.folder, self.league = course, folder, League()
        self.learner: Learner = Learner(measure_scales(course.seed))
        self.progress = self.learner.start(course.seed, start_from)
        self.step = self.games = 0
        self.cpu_seconds = 0.0
        self._take_weights(self.progress.weights)
        for number in range(ANCESTORS):
            self.league.retire_copy(number)
        if self._checkpoint.exists():
            self._resume()

    @property
    def _checkpoint(self) -> Path:
        return self.folder / "checkpoint.npz"

    def _take_weights(self, weights: Tree) -> None:
        write_weights(fold_scales(weights, self.learner.scales), self.league.networks[LEARNER])

    def best_network(self) -> Array:
        networks = Network.many(1)
        write_weights(fold_scales(self.progress.average, self.learner.scales), networks[0])
        return networks

    def _resume(self) -> None:
        with np.load(self._checkpoint) as saved:
            if str(saved["course"]) != json.dumps(asdict(self.course)):
                raise InvalidInput(f"{self.folder} holds a run with other settings: {saved['course']}")
            leaves, shape = jax.tree.flatten((self.progress, self.learner.scales))
            saved_leaves = [saved[f"arr_{place}"] for place in range(len(leaves))]
            self.progress, self.learner.scales = jax.tree.unflatten(shape, saved_leaves)
            self.league.networks.view(np.uint8)[:] = saved["league"]
            self.step, self.games, self.cpu_seconds = (
                int(saved["step"]),
                int(saved["games"]),
                float(saved["seconds"]),
            )

    def _save(self) -> None:
        unfinished = self._checkpoint.with_suffix(".part.npz")
        state: dict[str, Any] = {"step": self.step, "games": self.games, "seconds": self.cpu_seconds}
        state |= {"league": self.league.networks.view(np.uint8), "course": json.dumps(asdict(self.course))}
        np.savez(unfinished, *jax.tree.leaves((self.progress, self.learner.scales)), **state)
        unfinished.replace(self._checkpoint)

    def _note_curve(self, figures: Tree) -> dict[str, float]:
        point = {"step": self.step, "games": self.games, "cpu_seconds": round(self.cpu_seconds)}
        measured = {name: float(value) for name, value in figures.items()}
        for name, style in (("builder", BUILDER), ("hoarder", HOARDER)):
            means = self.league.match(Rival(style), self.course.player_counts[0], CURVE_GAMES)
            measured |= {f"{figure}_v_{name}": mean for figure, mean in means.items()}
        row = point | {name: round(value, 4) for name, value in measured.items()}
        with (self.folder / "curve.csv").open("a", newline="") as file:
            writer = csv.DictWriter(file, row)
            if file.tell() == 0:
                writer.writeheader()
            writer.writerow(row)
        return row

    def _learn_once(self, batches: Array) -> Tree:
        course, step = self.course, self.step
        # A stream for each step makes a resumed run the same as an unbroken one.
        self.games += _gather(
            self.league, course.player_counts, np.random.default_rng((course.seed, step)), batches
        )
        rate = course.at(step, course.learning_rate) * min(1, (step + 1) / WARM_UP_STEPS)
        pulls = Pulls(course.at(step, course.entropy_bonus), course.at(step, course.ticket_bonus))
        self.progress, folded, figures = self.learner.step(self.progress, batch_arrays(batches), rate, pulls)
        write_weights(folded, self.league.networks[LEARNER])
        self.step += 1
        return dict(figures)

    def train(self) -> Iterator[dict[str, float]]:
        """Finish the course, giving each new point of the learning curve."""
        self.folder.mkdir(parents=True, exist_ok=True)
        batches = Batch.many(1)
        while self.step < self.course.steps:
            start = time.process_time()
            figures = self._learn_once(batches)
            self.cpu_seconds += time.process_time() - start
            if self.step % CHECKPOINT_STEPS == 0 or self.step == self.course.steps:
                self.league.retire_copy(self.step // CHECKPOINT_STEPS)
                self._save()
                yield self._note_curve(figures)
