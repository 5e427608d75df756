"""The learned value of a move: a small network over the inputs of `features`.

The first layer is a sum of rows, so the part that a hand's moves share is added up only once.
"""

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import add_rows
from ttrai_bots.pile.features import INPUTS, Inputs

FIRST, SECOND = 64, 32
GAIN, RISK = range(2)
"""The outputs: points of lead that the round will add, and what its risks are worth on top of that."""


class Network(Struct):
    first: Array = array(np.float32, INPUTS, FIRST)
    first_bias: Array = array(np.float32, FIRST)
    second: Array = array(np.float32, FIRST, SECOND)
    second_bias: Array = array(np.float32, SECOND)
    output: Array = array(np.float32, SECOND, 2)
    output_bias: Array = array(np.float32, 2)


class Layers(Struct):
    """One pass through the network. The sums are from before each layer's rectifier."""

    shared: Array = array(np.float32, FIRST)
    first: Array = array(np.float32, FIRST)
    second: Array = array(np.float32, SECOND)
    output: Array = array(np.float32, 2)
    firing: Inputs = scalar(Inputs)
    """The units of the first layer that are above zero."""


@kernel
def share(network: Network, inputs: Inputs, layers: Layers) -> None:
    """Add up the inputs that later calls of `forward` have in common."""
    add_rows(layers.shared, network.first_bias, network.first, inputs.rows, inputs.weights, inputs.count)


@kernel
def forward(network: Network, inputs: Inputs, layers: Layers) -> None:
    """Fill in `layers.output`, from these inputs and the shared ones."""
    add_rows(layers.first, layers.shared, network.first, inputs.rows, inputs.weights, inputs.count)
    firing, count = layers.firing, np.uint64(0)
    for unit in range(FIRST):
        level = layers.first[unit]
        firing.rows[count], firing.weights[count] = unit, level
        count += np.uint64(level > 0)
    add_rows(layers.second, network.second_bias, network.second, firing.rows, firing.weights, count)
    gain, risk = network.output_bias[GAIN], network.output_bias[RISK]
    for unit in range(SECOND):
        level = max(layers.second[unit], np.float32(0))
        gain += level * network.output[unit, GAIN]
        risk += level * network.output[unit, RISK]
    layers.output[GAIN], layers.output[RISK] = gain, risk


@kernel
def backward(network: Network, inputs: Inputs, layers: Layers, gradient: Network) -> None:
    """Add one pass to the gradient. `layers.output` holds the loss's slopes, and the layers are spent."""
    gain, risk = layers.output[GAIN], layers.output[RISK]
    gradient.output_bias[GAIN] += gain
    gradient.output_bias[RISK] += risk
    for unit in range(SECOND):
        level = max(layers.second[unit], np.float32(0))
        gradient.output[unit, GAIN] += level * gain
        gradient.output[unit, RISK] += level * risk
        layers.second[unit] = (level > 0) * (
            network.output[unit, GAIN] * gain + network.output[unit, RISK] * risk
        )
        gradient.second_bias[unit] += layers.second[unit]
    for unit in range(FIRST):
        level, slope = layers.first[unit], np.float32(0)
        if level > 0:
            for later in range(SECOND):
                gradient.second[unit, later] += level * layers.second[later]
            for later in range(SECOND):
                slope += network.second[unit, later] * layers.second[later]
        layers.first[unit] = slope
        gradient.first_bias[unit] += slope
    for place in range(inputs.count):
        row, weight = gradient.first[inputs.rows[place]], inputs.weights[place]
        for unit in range(FIRST):
            row[unit] += weight * layers.first[unit]
