"""The learned value of a move: a small network over the inputs of `features`.

The first layer is a sum of rows, so the part that a hand's moves share is added up only once.
"""

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.layers import Perceptron
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import add_rows
from ttrai_bots.pile.features import Inputs

WIDTHS = FIRST, SECOND, _ = 64, 32, 2
GAIN, RISK = range(2)
"""The outputs: points of lead that the round will add, and what its risks are worth on top of that."""


class Layers(Struct):
    """One pass through the network. The sums are from before each layer's rectifier."""

    shared: Array = array(np.float32, FIRST)
    first: Array = array(np.float32, FIRST)
    second: Array = array(np.float32, SECOND)
    output: Array = array(np.float32, 2)
    firing: Inputs = scalar(Inputs)
    """The units of the first layer that are above zero."""


@kernel
def share(network: Perceptron, inputs: Inputs, layers: Layers) -> None:
    """Add up the inputs that later calls of `forward` have in common."""
    add_rows(
        layers.shared, network.first.bias, network.first.weights, inputs.rows, inputs.weights, inputs.count
    )


@kernel
def forward(network: Perceptron, inputs: Inputs, layers: Layers) -> None:
    """Fill in `layers.output`, from these inputs and the shared ones."""
    add_rows(layers.first, layers.shared, network.first.weights, inputs.rows, inputs.weights, inputs.count)
    firing, count = layers.firing, np.uint64(0)
    for unit in range(FIRST):
        level = layers.first[unit]
        firing.rows[count], firing.weights[count] = unit, level
        count += np.uint64(level > 0)
    add_rows(layers.second, network.second.bias, network.second.weights, firing.rows, firing.weights, count)
    gain, risk = network.last.bias[GAIN], network.last.bias[RISK]
    for unit in range(SECOND):
        level = max(layers.second[unit], np.float32(0))
        gain += level * network.last.weights[unit, GAIN]
        risk += level * network.last.weights[unit, RISK]
    layers.output[GAIN], layers.output[RISK] = gain, risk
