"""The network's shape, and the compiled passes through it.

The position goes through a trunk once. Each kind of move has a scorer, whose first layer adds the
move's features to what the trunk made of the position. The critic is a network of its own.
"""

from typing import Any

import numpy as np

from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.features import (
    ClaimFeatures,
    CommitFeatures,
    CriticFeatures,
    DrawFeatures,
    StateFeatures,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.layers import (
    Layer,
    Perceptron,
    Units,
    feature_names,
    layer,
    perceptron,
    run_perceptron,
    units,
)
from ttrai_bots.compiled.struct import Array, Struct, array
from ttrai_bots.compiled.vector import dense, dense_after_relu

TRUNK = 96
SCORER = 64, 32, 1
# What the critic predicts: the training reward, the logarithm of the odds of winning, and the margin.
VALUE, WIN_LOG_ODDS, MARGIN = range(3)
VERDICTS = 3
CRITIC = 128, 48, VERDICTS
MARGIN_UNIT = 25.0


class Scorer(Perceptron):
    context: Layer
    """From the trunk. What it gives takes the place of the first layer's bias."""


def _scorer(features: type[Struct]) -> Any:
    return perceptron(feature_names(features.dtype), SCORER, context=layer(TRUNK, SCORER[0]))


class Network(Struct):
    trunk: Layer = layer(feature_names(StateFeatures.dtype), TRUNK)
    draws: Scorer = _scorer(DrawFeatures)
    claims: Scorer = _scorer(ClaimFeatures)
    commits: Scorer = _scorer(CommitFeatures)
    critic: Perceptron = perceptron(feature_names(CriticFeatures.dtype), CRITIC)


class Activations(Struct):
    starts_cache_line = True
    trunk: Array = array(np.float32, TRUNK)
    context: Array = array(np.float32, SCORER[0])
    scorer: Units = units(SCORER)
    critic: Units = units(CRITIC)


@kernel
def _score_kind(
    scorer: Scorer, moves: Array, count: int, outputs: Activations, scores: Array, start: int
) -> None:
    if count > 0:
        dense_after_relu(outputs.context, scorer.context.bias, scorer.context.weights, outputs.trunk)
    for place in range(count):
        run_perceptron(scorer, outputs.context, moves[place], outputs.scorer)
        scores[start + place] = outputs.scorer.last[0]


@kernel
def score_choices(network: Network, choices: Choices, outputs: Activations) -> None:
    dense(outputs.trunk, network.trunk.bias, network.trunk.weights, choices.position.seat)
    draws, claims, scores = choices.draw_count, choices.claim_count, choices.scores
    _score_kind(network.draws, choices.draws, draws, outputs, scores, 0)
    _score_kind(network.claims, choices.claims, claims, outputs, scores, draws)
    _score_kind(network.commits, choices.commits, choices.commit_count, outputs, scores, draws + claims)


@kernel
def run_critic(network: Network, position: CriticFeatures, outputs: Activations) -> None:
    """Leaves its verdicts in `outputs.critic.last`."""
    run_perceptron(network.critic, network.critic.first.bias, position, outputs.critic)
