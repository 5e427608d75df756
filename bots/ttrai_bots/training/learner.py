"""Gradient steps on any task's loss."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.trees import (
    Tree,
    fold_scales,
    read_weights,
    unfold_scales,
    wake_units,
    write_weights,
)

AVERAGED_STEPS = 200


@dataclass(frozen=True)
class Stage:
    """The settings of a run. A pair is a value at its start and its end, with a straight line between."""

    name: str
    part: str
    """The field of the game's model that it trains."""
    steps: int
    player_counts: tuple[int, ...]
    learning_rate: tuple[float, float]
    bonuses: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """Weights of extra terms of the loss, which finds them in its batch."""
    seed: int = 1

    def at(self, step: int, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * step / self.steps


class Task(ABC):
    """One network to learn: where its examples come from, and what it is to get right."""

    network: Array
    """An array of one record: the network being learned, as the kernels read it."""
    memory: Sequence[Array] = ()
    """Whatever else lasts from step to step, and so belongs in a checkpoint."""
    optimiser: Any
    """From Optax, with a learning rate of 1."""
    gathers_on_threads = False
    """Whether `gather` keeps nothing between calls, so that several threads may call it at once."""

    @abstractmethod
    def gather(self, random: np.random.Generator) -> tuple[Tree, int]:
        """A fresh batch of examples, and the number of games that it took."""

    @abstractmethod
    def loss(self, weights: Tree, batch: Tree) -> tuple[Any, Tree]:
        """The loss, and figures for the learning curve."""

    def scales(self, random: np.random.Generator) -> Tree:
        """A `Scale` for each layer whose inputs differ widely in size."""
        return {}

    def adopt(self, weights: Tree) -> None:
        """Have the kernels play with these weights."""
        write_weights(weights, self.network[0])

    def take_stock(self, checkpoint: int) -> dict[str, float]:
        """Do what is due at each checkpoint, and give any more figures for the learning curve."""
        return {}

    @abstractmethod
    def store(self, model: Array) -> None:
        """Put what has been learned into an array of one of the game's models."""


class Progress(NamedTuple):
    """All that one step of learning changes. The weights are for scaled features."""

    weights: Tree
    average: Tree
    """A moving average of the weights. It plays better than they do, so it is what ships."""
    moments: Any


def first_progress(task: Task, scales: Tree, random: np.random.Generator) -> Progress:
    weights = wake_units(unfold_scales(read_weights(task.network[0]), scales), random)
    return Progress(weights, jax.tree.map(np.copy, weights), task.optimiser.init(weights))


def learn(
    task: Task, progress: Progress, scales: Tree, batch: Tree, rate: float
) -> tuple[Progress, Tree, Tree]:
    """The new progress, its weights for the kernels, and the loss's figures."""
    slope = jax.grad(lambda weights: task.loss(fold_scales(weights, scales), batch), has_aux=True)
    gradients, figures = slope(progress.weights)
    steps, moments = task.optimiser.update(gradients, progress.moments, progress.weights)
    weights = jax.tree.map(lambda weight, step: weight + rate * step, progress.weights, steps)
    average = optax.incremental_update(weights, progress.average, 1 / AVERAGED_STEPS)
    return Progress(weights, average, moments), fold_scales(weights, scales), figures
