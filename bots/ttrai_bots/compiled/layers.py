"""Neural networks as records. A network's record is the one statement of its shape.

The kernels, the trainer and the weights files all take their sizes, and the names of the inputs, from it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import dense, dense_after_relu


class Layer(Struct):
    starts_cache_line = True
    weights: Array
    """One row for each input."""
    bias: Array


class Perceptron(Struct):
    """Three layers, with a rectifier before the second and the last."""

    first: Layer
    second: Layer
    last: Layer


class Units(Struct):
    """What each layer of a perceptron gives, before any rectifier."""

    starts_cache_line = True
    first: Array
    second: Array
    last: Array


def feature_names(layout: np.dtype[Any], prefix: str = "") -> list[str]:
    """Every input of a record, in the order of the first layer's rows."""
    if layout.subdtype:
        element, (count,) = layout.subdtype
        return [name for place in range(count) for name in feature_names(element, f"{prefix}[{place}]")]
    if layout.names:
        return [name for field in layout.names for name in feature_names(layout[field], f"{prefix}.{field}")]
    return [prefix.lstrip(".")]


def layer(inputs: int | Sequence[str], outputs: int) -> Any:
    """A field that holds a `Layer`. One that reads features is given their names."""
    if isinstance(inputs, int):
        weights = array(np.float32, inputs, outputs)
    else:
        weights = np.dtype(array(np.float32, len(inputs), outputs), metadata={"inputs": tuple(inputs)})
    return scalar(type("Layer", (Layer,), {"weights": weights, "bias": array(np.float32, outputs)}))


def perceptron(inputs: Sequence[str], widths: tuple[int, int, int], **other_fields: Any) -> Any:
    """A field that holds a `Perceptron`."""
    first, second, last = widths
    layers = {"first": layer(inputs, first), "second": layer(first, second), "last": layer(second, last)}
    return scalar(type("Perceptron", (Perceptron,), other_fields | layers))


def units(widths: tuple[int, int, int]) -> Any:
    """A field that holds the `Units` of a perceptron."""
    fields = zip(("first", "second", "last"), widths, strict=True)
    return scalar(type("Units", (Units,), {name: array(np.float32, width) for name, width in fields}))


@kernel
def run_perceptron(network: Perceptron, bias: Array, inputs: Struct, outputs: Units) -> None:
    """`bias` is the first layer's, or whatever stands in for it."""
    dense(outputs.first, bias, network.first.weights, inputs)
    dense_after_relu(outputs.second, network.second.bias, network.second.weights, outputs.first)
    dense_after_relu(outputs.last, network.last.bias, network.last.weights, outputs.second)
