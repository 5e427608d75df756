"""The network again, in JAX, with its loss and its optimiser."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ttrai_bots.board.network.features import DrawFeatures, StateFeatures, feature_names
from ttrai_bots.board.network.layers import MARGIN, VALUE, WIN_LOG_ODDS, Network, width
from ttrai_bots.board.training.self_play import DECISIONS
from ttrai_bots.compiled.struct import Array

Tree = dict[str, Any]
"""Nested dictionaries of arrays, with the names of `Network`'s fields."""

KINDS = {"draws": "draw", "claims": "claim", "commits": "commit"}
SMALLEST_SPREAD = 0.25
"""A feature that hardly varied in the first games is not magnified beyond this."""
WIN_LOSS_WEIGHT, MARGIN_LOSS_WEIGHT = 0.3, 0.3
WEIGHT_DECAY = 0.02
TICKETS_COLUMN = feature_names(DrawFeatures.dtype).index("tickets")


class Pulls(NamedTuple):
    """What keeps the learner trying things."""

    entropy: float
    tickets: float
    """Rewards the log of the chance of drawing tickets. A weak player is punished for every such draw,
    and under entropy alone the chance falls too low for a stronger one ever to find the good draws."""


class Scale(NamedTuple):
    """Turns features into inputs of mean 0 and spread 1."""

    mean: Array
    spread: Array

    @classmethod
    def of(cls, rows: Array) -> "Scale":
        return cls(rows.mean(axis=0), np.maximum(rows.std(axis=0), SMALLEST_SPREAD))

    def fold(self, layer: Tree) -> Tree:
        """The layer that does to raw features what this one does to scaled ones."""
        weights = layer["weights"] / self.spread[:, None]
        return {"weights": weights, "bias": layer["bias"] - self.mean @ weights}

    def unfold(self, layer: Tree) -> Tree:
        """The reverse of `fold`."""
        weights = layer["weights"]
        return {"weights": weights * self.spread[:, None], "bias": layer["bias"] + self.mean @ weights}


def initial_weights(layout: np.dtype[Any], random: np.random.Generator, name: str = "") -> Tree:
    """He's initialisation, with last layers so small that every move starts out as likely as any other."""
    assert layout.names
    if "weights" not in layout.names:
        return {field: initial_weights(layout[field], random, field) for field in layout.names}
    inputs, outputs = layout["weights"].shape
    size = (0.05 if name == "last" else 1.0) * np.sqrt(1.5 / inputs)
    return {
        "weights": random.normal(0, size, (inputs, outputs)).astype(np.float32),
        "bias": np.zeros(outputs, np.float32),
    }


def write_weights(weights: Tree, record: Array) -> None:
    """Copy a tree into the record that the kernels read."""
    for name, part in weights.items():
        if isinstance(part, dict):
            write_weights(part, record[name])
        else:
            record[name] = part


def read_weights(record: Array) -> Tree:
    """The reverse of `write_weights`."""
    return {
        name: read_weights(record[name]) if record[name].dtype.names else record[name].copy()
        for name in record.dtype.names or ()
        if name != "padding"
    }


def as_rows(features: Array) -> Array:
    """Records of features as a matrix."""
    return features.view(np.float32).reshape(len(features), -1)


def batch_arrays(batches: Array) -> Tree:
    """A `Batch` as the arrays that the loss takes. Unused rows belong to a decision of no weight."""
    batch = batches[0]
    arrays = {name: batch[name] for name in ("chosen", "weights", "advantages", "targets", "among_peers")}
    arrays["positions"] = as_rows(batch["positions"])
    batch["weights"][min(batch["count"], DECISIONS - 1) :] = 0
    for kind, one in KINDS.items():
        batch[f"{one}_owners"][batch[f"{one}_count"] :] = DECISIONS - 1
        arrays[kind], arrays[f"{one}_owners"] = as_rows(batch[kind]), batch[f"{one}_owners"]
    return arrays


def apply_layer(layer: Tree, inputs: Any) -> Any:
    return inputs @ layer["weights"] + layer["bias"]


def _own_scale(scales: dict[str, Scale]) -> Scale:
    return Scale(*(part[: width(StateFeatures)] for part in scales["positions"]))


def fold_scales(weights: Tree, scales: dict[str, Scale]) -> Tree:
    """The weights as the kernels take them: for raw features."""
    critic = weights["critic"]
    folded = {
        "trunk": _own_scale(scales).fold(weights["trunk"]),
        "critic": critic | {"first": scales["positions"].fold(critic["first"])},
    }
    for kind in KINDS:
        first, context = scales[kind].fold(weights[kind]["first"]), weights[kind]["context"]
        folded[kind] = weights[kind] | {
            "first": first | {"bias": 0 * first["bias"]},
            "context": context | {"bias": context["bias"] + first["bias"]},
        }
    return folded


def unfold_scales(folded: Tree, scales: dict[str, Scale]) -> Tree:
    """Weights that play, as the learner holds them."""
    return {
        "trunk": _own_scale(scales).unfold(folded["trunk"]),
        "critic": folded["critic"] | {"first": scales["positions"].unfold(folded["critic"]["first"])},
    } | {kind: folded[kind] | {"first": scales[kind].unfold(folded[kind]["first"])} for kind in KINDS}


def forward(weights: Tree, scales: dict[str, Scale], batch: Tree) -> tuple[Any, Any]:
    """A score for each row of moves, and the critic's verdicts on each position."""
    inputs = {name: (batch[name] - scale.mean) / scale.spread for name, scale in scales.items()}
    trunk = jax.nn.relu(apply_layer(weights["trunk"], inputs["positions"][:, : width(StateFeatures)]))
    scores = []
    for kind, one in KINDS.items():
        scorer = weights[kind]
        context = apply_layer(scorer["context"], trunk)
        own = context.at[batch[f"{one}_owners"]].get(indices_are_sorted=True, mode="promise_in_bounds")
        units = jax.nn.relu(apply_layer(scorer["first"], inputs[kind]) + own)
        scores.append(apply_layer(scorer["last"], jax.nn.relu(apply_layer(scorer["second"], units)))[:, 0])
    critic = weights["critic"]
    units = jax.nn.relu(apply_layer(critic["first"], inputs["positions"]))
    return jnp.concatenate(scores), apply_layer(
        critic["last"], jax.nn.relu(apply_layer(critic["second"], units))
    )


def log_softmax_by(scores: Any, owners: Any, groups: int) -> Any:
    """Each row's log probability among the rows that share its owner."""
    shifted = scores - jax.ops.segment_max(jax.lax.stop_gradient(scores), owners, groups)[owners]
    return shifted - jnp.log(jax.ops.segment_sum(jnp.exp(shifted), owners, groups)[owners])


def _loss(weights: Tree, scales: dict[str, Scale], batch: Tree, pulls: Pulls) -> tuple[Any, Tree]:
    scores, verdicts = forward(weights, scales, batch)
    owners = jnp.concatenate([batch[f"{one}_owners"] for one in KINDS.values()])
    share, targets = batch["weights"] / batch["weights"].sum(), batch["targets"]
    log_chances = log_softmax_by(scores, owners, DECISIONS)
    entropy = -(share[owners] * jnp.exp(log_chances) * log_chances).sum()
    draws = len(batch["draws"])
    ticket_interest = (share[owners] * log_chances)[:draws] @ batch["draws"][:, TICKETS_COLUMN]
    gain = share @ (batch["advantages"] * log_chances[batch["chosen"]])
    value_error = share @ (verdicts[:, VALUE] - targets[:, VALUE]) ** 2
    # The chance and the margin that users see must not count on a rival who plays like a script.
    fair_share = share * batch["among_peers"]
    win_error = fair_share @ optax.sigmoid_binary_cross_entropy(
        verdicts[:, WIN_LOG_ODDS], targets[:, WIN_LOG_ODDS]
    )
    margin_error = fair_share @ optax.huber_loss(verdicts[:, MARGIN], targets[:, MARGIN])
    critic_loss = value_error + WIN_LOSS_WEIGHT * win_error + MARGIN_LOSS_WEIGHT * margin_error
    return critic_loss - gain - pulls.entropy * entropy - pulls.tickets * ticket_interest, {
        "entropy": entropy,
        "value_error": value_error,
    }


class Progress(NamedTuple):
    """All that one step of learning changes."""

    weights: Tree
    average: Tree
    """A moving average of the weights. It plays better than they do, so it is what ships."""
    moments: Any


class Learner:
    """Takes steps of actor-critic learning."""

    AVERAGED_STEPS = 200

    def __init__(self, scales: dict[str, Scale]) -> None:
        self.scales = scales
        # Muon learned several times faster than Adam here. `_step` scales its steps by the learning rate.
        self._optimiser = optax.contrib.muon(1.0, beta=0.9, weight_decay=WEIGHT_DECAY, consistent_rms=0.2)
        self.step = jax.jit(self._step, donate_argnums=0)

    def start(self, seed: int, network: Array | None = None) -> Progress:
        """From nothing, or from a network that plays."""
        if network is None:
            weights = initial_weights(Network.dtype, np.random.default_rng(seed))
        else:
            weights = unfold_scales(read_weights(network[0]), self.scales)
        return Progress(weights, jax.tree.map(np.copy, weights), self._optimiser.init(weights))

    def _step(
        self, progress: Progress, batch: Tree, rate: float, pulls: Pulls
    ) -> tuple[Progress, Tree, Tree]:
        """The new progress, its weights for the kernels, and figures for the learning curve."""
        gradients, figures = jax.grad(_loss, has_aux=True)(progress.weights, self.scales, batch, pulls)
        steps, moments = self._optimiser.update(gradients, progress.moments, progress.weights)
        weights = jax.tree.map(lambda weight, step: weight + rate * step, progress.weights, steps)
        average = optax.incremental_update(weights, progress.average, 1 / self.AVERAGED_STEPS)
        return Progress(weights, average, moments), fold_scales(weights, self.scales), figures
