"""The network's shape, and the compiled passes through it.

The position goes through a trunk once. Each kind of move has a scorer, whose first layer adds the
move's features to what the trunk made of the position. The critic is a network of its own.
"""

import math
from typing import Any

import numpy as np

from ttrai_bots.board.network.choices import Choices
from ttrai_bots.board.network.features import (
    ClaimFeatures,
    CommitFeatures,
    CriticFeatures,
    DrawFeatures,
    StateFeatures,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import dense, dense_after_relu

TRUNK = 96
SCORER_FIRST, SCORER_SECOND = 64, 32
CRITIC_FIRST, CRITIC_SECOND = 128, 48
# What the critic predicts: the training reward, the logarithm of the odds of winning, and the margin.
VALUE, WIN_LOG_ODDS, MARGIN = range(3)
VERDICTS = 3
MARGIN_UNIT = 25.0


@kernel
def reward(margin: float) -> float:
    """Mostly for winning, and a little for each point, so that there is always something to play for."""
    return 0.5 * math.tanh(margin / 15) + margin / 100


class Layer(Struct):
    starts_cache_line = True
    weights: Array
    bias: Array


class Scorer(Struct):
    context: Layer
    first: Layer
    """Its bias is unused: the context takes its place."""
    second: Layer
    last: Layer


def width(features: type[Struct]) -> int:
    return features.dtype.itemsize // np.dtype(np.float32).itemsize


def layer(inputs: int, outputs: int) -> Any:
    """A field that holds a `Layer` of this size."""
    fields = {"weights": array(np.float32, inputs, outputs), "bias": array(np.float32, outputs)}
    return scalar(type("SizedLayer", (Layer,), fields))


def _scorer(features: type[Struct]) -> Any:
    fields = {
        "context": layer(TRUNK, SCORER_FIRST),
        "first": layer(width(features), SCORER_FIRST),
        "second": layer(SCORER_FIRST, SCORER_SECOND),
        "last": layer(SCORER_SECOND, 1),
    }
    return scalar(type("SizedScorer", (Scorer,), fields))


class Critic(Struct):
    first: Layer = layer(width(CriticFeatures), CRITIC_FIRST)
    second: Layer = layer(CRITIC_FIRST, CRITIC_SECOND)
    last: Layer = layer(CRITIC_SECOND, VERDICTS)


class Network(Struct):
    trunk: Layer = layer(width(StateFeatures), TRUNK)
    draws: Scorer = _scorer(DrawFeatures)
    claims: Scorer = _scorer(ClaimFeatures)
    commits: Scorer = _scorer(CommitFeatures)
    critic: Critic = scalar(Critic)


class Activations(Struct):
    starts_cache_line = True
    trunk: Array = array(np.float32, TRUNK)
    context: Array = array(np.float32, SCORER_FIRST)
    first: Array = array(np.float32, SCORER_FIRST)
    second: Array = array(np.float32, SCORER_SECOND)
    critic_first: Array = array(np.float32, CRITIC_FIRST)
    critic_second: Array = array(np.float32, CRITIC_SECOND)
    verdict: Array = array(np.float32, VERDICTS)
    score: Array = array(np.float32, 1)


@kernel
def _score_kind(
    scorer: Scorer, moves: Array, count: int, units: Activations, scores: Array, start: int
) -> None:
    if count > 0:
        dense_after_relu(units.context, scorer.context.bias, scorer.context.weights, units.trunk)
    for place in range(count):
        dense(units.first, units.context, scorer.first.weights, moves[place])
        dense_after_relu(units.second, scorer.second.bias, scorer.second.weights, units.first)
        dense_after_relu(units.score, scorer.last.bias, scorer.last.weights, units.second)
        scores[start + place] = units.score[0]


@kernel
def score_choices(network: Network, choices: Choices, units: Activations) -> None:
    dense(units.trunk, network.trunk.bias, network.trunk.weights, choices.position.own)
    draws, claims, scores = choices.draw_count, choices.claim_count, choices.scores
    _score_kind(network.draws, choices.draws, draws, units, scores, 0)
    _score_kind(network.claims, choices.claims, claims, units, scores, draws)
    _score_kind(network.commits, choices.commits, choices.commit_count, units, scores, draws + claims)


@kernel
def run_critic(critic: Critic, position: CriticFeatures, units: Activations) -> None:
    """Leaves its predictions in `units.verdict`."""
    dense(units.critic_first, critic.first.bias, critic.first.weights, position)
    dense_after_relu(units.critic_second, critic.second.bias, critic.second.weights, units.critic_first)
    dense_after_relu(units.verdict, critic.last.bias, critic.last.weights, units.critic_second)
