"""The policy and the critic learn from self-play."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ttrai_bots.board.model.network import MARGIN, VALUE, WIN_LOG_ODDS
from ttrai_bots.board.observe.clues import BUILDER, HOARDER
from ttrai_bots.board.observe.features import DrawFeatures, StateFeatures
from ttrai_bots.board.training.league import League, Seat
from ttrai_bots.board.training.self_play import DECISIONS, LEARNER, Batch
from ttrai_bots.compiled.layers import feature_names
from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.trees import Scale, Tree, apply_layer, apply_perceptron, as_rows, log_softmax_by

KINDS = {"draws": "draw", "claims": "claim", "commits": "commit"}
WIN_LOSS_WEIGHT, MARGIN_LOSS_WEIGHT = 0.3, 0.3
WEIGHT_DECAY = 0.02
TICKETS_COLUMN = feature_names(DrawFeatures.dtype).index("tickets")
STATE_COLUMNS = len(feature_names(StateFeatures.dtype))
CURVE_GAMES = 200
SCALING_BATCHES = 8
SCALING_PLAYER_COUNTS = (2, 2, 3, 4, 5)


def _gather(league: League, player_counts: Sequence[int], random: np.random.Generator, batches: Array) -> int:
    """Fill the batch afresh, and return how many games that took."""
    for name in ("count", "draw_count", "claim_count", "commit_count", "full"):
        batches[name] = 0
    games = 0
    while not batches[0]["full"]:
        league.play_any(player_counts, random, batches)
        games += 1
    return games


def forward(weights: Tree, batch: Tree) -> tuple[Any, Any]:
    """A score for each row of moves, and the critic's verdicts on each position."""
    trunk = jax.nn.relu(apply_layer(weights["trunk"], batch["positions"][:, :STATE_COLUMNS]))
    scores = []
    for kind, one in KINDS.items():
        context = apply_layer(weights[kind]["context"], trunk)
        own = context.at[batch[f"{one}_owners"]].get(indices_are_sorted=True, mode="promise_in_bounds")
        scores.append(apply_perceptron(weights[kind], apply_layer(weights[kind]["first"], batch[kind]) + own))
    critic = weights["critic"]
    return jnp.concatenate(scores)[:, 0], apply_perceptron(
        critic, apply_layer(critic["first"], batch["positions"])
    )


class ActorCritic(Task):
    """Its bonuses are `entropy` and `tickets`.

    The second rewards the log of the chance of drawing tickets. A weak player is punished for every such
    draw, and under entropy alone the chance falls too low for a stronger one ever to find the good draws.
    """

    # Muon learned several times faster than Adam, under which play collapsed at the same rates.
    optimiser = optax.contrib.muon(1.0, beta=0.9, weight_decay=WEIGHT_DECAY, consistent_rms=0.2)

    def __init__(self, stage: Stage, model: Array) -> None:
        self._stage, self._league, self._batches = stage, League(), Batch.many(1)
        trained = model[stage.part][0].tobytes().strip(b"\0")
        self._league.networks[:] = model[stage.part if trained else "two_players"]
        self.network, self.memory = self._league.networks[LEARNER : LEARNER + 1], [self._league.networks]

    def scales(self, random: np.random.Generator) -> Tree:
        """The mean and spread of each feature, in games where the learner moves at random."""
        league, batch = League(), self._batches[0]
        rows: dict[str, list[Array]] = {name: [] for name in ("positions", *KINDS)}
        # Left to chance it would draw tickets every few turns, and see nothing like real play.
        league.networks["draws"]["first"]["weights"][:, TICKETS_COLUMN, 0] = 4
        league.networks["draws"]["second"]["weights"][:, 0, 0] = 1
        league.networks["draws"]["last"]["weights"][:, 0, 0] = -1
        for _ in range(SCALING_BATCHES):
            _gather(league, SCALING_PLAYER_COUNTS, random, self._batches)
            for name, found in rows.items():
                count = batch[f"{KINDS[name]}_count" if name in KINDS else "count"]
                found.append(as_rows(batch[name][:count]).copy())
        positions = np.concatenate(rows.pop("positions"))
        return {"trunk": Scale.of(positions[:, :STATE_COLUMNS]), "critic": {"first": Scale.of(positions)}} | {
            kind: {"first": Scale.of(np.concatenate(found))} for kind, found in rows.items()
        }

    def gather(self, random: np.random.Generator) -> tuple[Tree, int]:
        """Unused rows belong to a decision of no weight."""
        games, batch = (
            _gather(self._league, self._stage.player_counts, random, self._batches),
            self._batches[0],
        )
        arrays = {name: batch[name] for name in ("chosen", "weights", "advantages", "targets", "among_peers")}
        arrays["positions"] = as_rows(batch["positions"])
        batch["weights"][min(batch["count"], DECISIONS - 1) :] = 0
        for kind, one in KINDS.items():
            batch[f"{one}_owners"][batch[f"{one}_count"] :] = DECISIONS - 1
            arrays[kind], arrays[f"{one}_owners"] = as_rows(batch[kind]), batch[f"{one}_owners"]
        return arrays, games

    def loss(self, weights: Tree, batch: Tree) -> tuple[Any, Tree]:
        scores, verdicts = forward(weights, batch)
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
        bonus = batch["entropy"] * entropy + batch["tickets"] * ticket_interest
        return critic_loss - gain - bonus, {"entropy": entropy, "value_error": value_error}

    def adopt(self, weights: Tree) -> None:
        super().adopt(weights)
        for kind in KINDS:
            scorer = self.network[kind]
            scorer["context"]["bias"] += scorer["first"]["bias"]
            scorer["first"]["bias"] = 0

    def take_stock(self, checkpoint: int) -> dict[str, float]:
        self._league.retire_copy(checkpoint)
        measured: dict[str, float] = {}
        for name, style in (("builder", BUILDER), ("hoarder", HOARDER)):
            means = self._league.match(Seat(style), self._stage.player_counts[0], CURVE_GAMES)
            measured |= {f"{figure}_v_{name}": mean for figure, mean in means.items()}
        return measured

    def store(self, model: Array) -> None:
        model[self._stage.part] = self.network
