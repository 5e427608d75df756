"""A network's record as JAX holds it, and the same passes through it as the kernels make."""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from ttrai_bots.compiled.struct import Array

Tree = dict[str, Any]
"""Nested dictionaries of arrays, with the names of a record's fields."""

SMALLEST_SPREAD = 0.25
"""A feature that hardly varied in the first games is not magnified beyond this."""


def wake_units(weights: Tree, random: np.random.Generator, name: str = "") -> Tree:
    """Give random weights to each unit that has none, as in a blank network or one that has grown.

    This is He's initialisation, with last layers so small that every move starts out as likely as any other.
    """
    if "weights" not in weights:
        return {
            field: wake_units(part, random, field) if isinstance(part, dict) else part
            for field, part in weights.items()
        }
    old = weights["weights"]
    size = (0.05 if name == "last" else 1.0) * np.sqrt(1.5 / len(old))
    return weights | {
        "weights": np.where(old.any(axis=0), old, random.normal(0, size, old.shape).astype(np.float32))
    }


def write_weights(weights: Tree, record: Array) -> None:
    """Copy a tree into the record that the kernels read."""
    for name, part in weights.items():
        if isinstance(part, dict):
            write_weights(part, record[name])
        else:
            record[name] = part


def read_weights(record: Array) -> Tree:
    """The reverse of `write_weights`. Whole numbers, such as keys and padding, are not learned."""
    return {
        name: read_weights(record[name]) if record[name].dtype.names else record[name].copy()
        for name in record.dtype.names or ()
        if record[name].dtype.kind != "i"
    }


def as_rows(features: Array) -> Array:
    """Records of features as a matrix."""
    return features.view(np.float32).reshape(len(features), features.itemsize // np.float32().itemsize)


def apply_layer(layer: Tree, inputs: Any) -> Any:
    return inputs @ layer["weights"] + layer["bias"]


def apply_perceptron(network: Tree, first_units: Any) -> Any:
    """What a perceptron gives, from what its first layer gave."""
    second_units = apply_layer(network["second"], jax.nn.relu(first_units))
    return apply_layer(network["last"], jax.nn.relu(second_units))


def log_softmax_by(scores: Any, owners: Any, groups: int) -> Any:
    """Each row's log probability among the rows that share its owner."""
    shifted = scores - jax.ops.segment_max(jax.lax.stop_gradient(scores), owners, groups)[owners]
    return shifted - jnp.log(jax.ops.segment_sum(jnp.exp(shifted), owners, groups)[owners])


class Scale(NamedTuple):
    """Turns features into inputs of mean 0 and spread 1."""

    mean: Array
    spread: Array

    @classmethod
    def of(cls, rows: Array) -> "Scale":
        if not len(rows):  # A small map may never offer this kind of choice.
            return cls(np.zeros(rows.shape[1], rows.dtype), np.ones(rows.shape[1], rows.dtype))
        return cls(rows.mean(axis=0), np.maximum(rows.std(axis=0), SMALLEST_SPREAD))

    def fold(self, layer: Tree) -> Tree:
        """The layer that does to raw features what this one does to scaled ones."""
        weights = layer["weights"] / self.spread[:, None]
        return {"weights": weights, "bias": layer["bias"] - self.mean @ weights}

    def unfold(self, layer: Tree) -> Tree:
        """The reverse of `fold`."""
        weights = layer["weights"]
        return {"weights": weights * self.spread[:, None], "bias": layer["bias"] + self.mean @ weights}


def _change_scaled(weights: Tree, scales: Tree, change: Callable[[Scale, Tree], Tree]) -> Tree:
    return weights | {
        name: change(scale, weights[name])
        if isinstance(scale, Scale)
        else _change_scaled(weights[name], scale, change)
        for name, scale in scales.items()
    }


def fold_scales(weights: Tree, scales: Tree) -> Tree:
    """The weights for raw features. `scales` has a `Scale` in the place of each layer that reads some."""
    return _change_scaled(weights, scales, Scale.fold)


def unfold_scales(weights: Tree, scales: Tree) -> Tree:
    return _change_scaled(weights, scales, Scale.unfold)
