"""The network's passes in JAX, over a whole batch. A test holds them to the compiled ones."""

from typing import Any

import jax
import jax.numpy as jnp

from ttrai_bots.board.observe.features import StateFeatures
from ttrai_bots.board.training.batch import OWN_READINGS, RIVAL_READINGS, SUMS
from ttrai_bots.compiled.layers import feature_names
from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.trees import Tree, apply_layer, apply_perceptron, as_rows

KINDS = {"draws": "draw", "claims": "claim", "commits": "commit"}
STATE_COLUMNS = len(feature_names(StateFeatures.dtype))


def as_arrays(batch: Array) -> Tree:
    arrays = {name: batch[name] for name in batch.dtype.names or ()}
    return arrays | {name: as_rows(batch[name]) for name in ("positions", "stakes", *KINDS)}


def _for_each_move(of_positions: Any, owners: Any) -> Any:
    return of_positions.at[owners].get(indices_are_sorted=True, mode="promise_in_bounds")


def forward(weights: Tree, batch: Tree) -> tuple[Any, Any, Any]:
    """A score for each row of moves, the critic's verdicts on each position, and each claim's stakes."""
    terms = weights["embedding"]["vectors"].at[batch["term_slots"]].get(mode="promise_in_bounds")
    sums = jax.ops.segment_sum(terms, batch["term_sums"], SUMS + 1, mode="promise_in_bounds")
    own, rival = jax.nn.relu(sums[OWN_READINGS:RIVAL_READINGS]), jax.nn.relu(sums[RIVAL_READINGS:SUMS])
    positions = batch["positions"]
    trunk = jax.nn.relu(
        apply_layer(weights["trunk"], positions[:, :STATE_COLUMNS]) + own @ weights["board_to_trunk"]
    )
    scores, start = [], 0
    for kind in KINDS:
        scorer, rows = weights[kind], slice(start, start + len(batch[kind]))
        owners, vectors = batch["owners"][rows], sums[rows]
        if kind == "claims":
            vectors *= 1 + _for_each_move(trunk @ weights["trunk_to_gate"], owners)
        contexts = _for_each_move(apply_layer(scorer["context"], trunk), owners)
        first = apply_layer(scorer["first"], batch[kind]) + contexts + vectors
        second = jax.nn.relu(apply_layer(scorer["second"], jax.nn.relu(first)))
        scores.append(apply_layer(scorer["last"], second))
        if kind == "claims":
            stakes = second @ weights["claim_to_stakes"]
        start = rows.stop
    board = own @ weights["board_to_critic"] + rival @ weights["rival_board_to_critic"]
    verdicts = apply_perceptron(weights["critic"], apply_layer(weights["critic"]["first"], positions) + board)
    return jnp.concatenate(scores)[:, 0], verdicts, stakes
