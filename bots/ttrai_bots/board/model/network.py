"""The network's shape, and the compiled passes through it.

The position goes through a trunk once. Each kind of move has a scorer, whose first layer adds the
move's features to what the trunk made of the position. The critic is a network of its own. Both also read
the board through one embedding, so the critic's steady lessons serve the policy too.
"""

from typing import Any

import numpy as np

from ttrai_bots.board.engine.state import Board, Game
from ttrai_bots.board.model.embedding import WIDTH, Embedding, Lookup, look_up_move, look_up_position
from ttrai_bots.board.observe.cache import FeatureCache
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.features import (
    ClaimFeatures,
    CommitFeatures,
    CriticFeatures,
    DrawFeatures,
    Stakes,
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
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import add_product, add_rows, clear, copy, dense, dense_after_relu

TRUNK = 192
SCORER = WIDTH, 32, 1
# What the critic predicts: the training reward, the logarithm of the odds of winning, and the margin.
VALUE, WIN_LOG_ODDS, MARGIN = range(3)
# It also predicts parts of the result. Nothing reads them, but each is less noisy than the whole, so they
# teach it faster. The rival is the one who ends highest.
TICKET_POINTS, RIVAL_TICKET_POINTS, LONGER_PATH, TRAINS_LEFT, RIVAL_TRAINS_LEFT = range(3, 8)
VERDICTS = 8
CRITIC = 288, 96, VERDICTS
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
    embedding: Embedding = scalar(Embedding)
    board_to_trunk: Array = array(np.float32, WIDTH, TRUNK)
    board_to_critic: Array = array(np.float32, WIDTH, CRITIC[0])
    rival_board_to_critic: Array = array(np.float32, WIDTH, CRITIC[0])
    trunk_to_gate: Array = array(np.float32, TRUNK, WIDTH)
    """The gate multiplies a claim's vector, so a route can matter in one position and not in the next."""
    claim_to_stakes: Array = array(np.float32, SCORER[1], len(feature_names(Stakes.dtype)))
    """Only training reads it. Guessing the stakes is a steadier lesson in what to block than play is."""


class Sum(Struct):
    """Of some of the embedding's vectors."""

    starts_cache_line = True
    total: Array = array(np.float32, WIDTH)
    found: Lookup = scalar(Lookup)


class Activations(Struct):
    starts_cache_line = True
    own: Sum = scalar(Sum)
    rival: Sum = scalar(Sum)
    move: Sum = scalar(Sum)
    trunk: Array = array(np.float32, TRUNK)
    context: Array = array(np.float32, SCORER[0])
    gate: Array = array(np.float32, WIDTH)
    scorer: Units = units(SCORER)
    critic: Units = units(CRITIC)


@kernel
def _read_board(
    board: Board, network: Network, game: Game, cache: FeatureCache, seat: int, reading: Sum
) -> None:
    found = reading.found
    look_up_position(board, network.embedding, game, cache, seat, found)
    clear(reading.total)
    add_rows(reading.total, reading.total, network.embedding.vectors, found.slots, found.weights, found.count)


@kernel
def _score_kind(
    board: Board,
    embedding: Embedding,
    scorer: Scorer,
    game: Game,
    choices: Choices,
    start: int,
    features: Array,
    count: int,
    outputs: Activations,
) -> None:
    bias, found = outputs.move.total, outputs.move.found
    if count > 0:
        dense_after_relu(outputs.context, scorer.context.bias, scorer.context.weights, outputs.trunk)
    for place in range(count):
        found.count = 0
        if outputs.own.found.count > 0:
            look_up_move(board, embedding, game, choices.moves[start + place], found)
        copy(bias, outputs.context)
        for term in range(found.count):
            add_product(bias, outputs.gate, embedding.vectors, found.slots[term])
        run_perceptron(scorer, bias, features[place], outputs.scorer)
        choices.scores[start + place] = outputs.scorer.last[0]


@kernel
def score_choices(
    board: Board, network: Network, game: Game, cache: FeatureCache, choices: Choices, outputs: Activations
) -> None:
    _read_board(board, network, game, cache, game.mover, outputs.own)
    dense(outputs.trunk, network.trunk.bias, network.trunk.weights, choices.position.seat)
    dense_after_relu(outputs.trunk, outputs.trunk, network.board_to_trunk, outputs.own.total)
    embedding, draws, claims, commits = (
        network.embedding,
        choices.draw_count,
        choices.claim_count,
        choices.commit_count,
    )
    for unit in range(WIDTH):
        outputs.gate[unit] = 1
    _score_kind(board, embedding, network.draws, game, choices, 0, choices.draws, draws, outputs)
    _score_kind(
        board, embedding, network.commits, game, choices, draws + claims, choices.commits, commits, outputs
    )
    if claims > 0:
        dense_after_relu(outputs.gate, outputs.gate, network.trunk_to_gate, outputs.trunk)
    _score_kind(board, embedding, network.claims, game, choices, draws, choices.claims, claims, outputs)


@kernel
def run_critic(
    board: Board,
    network: Network,
    game: Game,
    cache: FeatureCache,
    position: CriticFeatures,
    outputs: Activations,
) -> None:
    """Judges for the mover, and leaves its verdicts in `outputs.critic.last`."""
    leader, first = (game.mover + 1 + int(position.turn_order)) % game.player_count, outputs.critic.first
    _read_board(board, network, game, cache, game.mover, outputs.own)
    _read_board(board, network, game, cache, leader, outputs.rival)
    dense_after_relu(first, network.critic.first.bias, network.board_to_critic, outputs.own.total)
    dense_after_relu(first, first, network.rival_board_to_critic, outputs.rival.total)
    run_perceptron(network.critic, first, position, outputs.critic)
