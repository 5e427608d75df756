"""The pile game's task and recipe: `python -m ttrai_bots.pile.train`."""

import math
from collections import Counter
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ttrai.pile.rules import default_rounds
from ttrai_bots.compiled.struct import Array
from ttrai_bots.pile.model import SHIPPED, Evaluator, Model
from ttrai_bots.pile.network import GAIN, RISK
from ttrai_bots.pile.self_play import MOVES, Batch, Census, Episode, count_moves, play_match
from ttrai_bots.pile.styles import GREEDY_RIVALS
from ttrai_bots.training.command import Recipe, training_command
from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.trees import Tree, apply_perceptron

WEIGHT_DECAY = 0.02
RISK_DECAY = 0.015
"""Once a match is decided, nothing else would keep it playing for points."""
CENSUS_MEMORY = 0.6
LOGISTIC_PER_DEVIATION = 1 / 1.7
"""The scale of the logistic curve that lies closest to a normal one."""
PRIOR_HANDS = 3
PRIOR_MOVES = 20
WATCHED_ROUNDS = 50_000
DUEL, CROWD = (2,), (3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8)


def forward(weights: Tree, batch: Tree) -> Any:
    """Each move's `GAIN` and `RISK`."""
    entries = weights["first"]["weights"][batch["rows"]] * batch["values"][:, None]
    return apply_perceptron(
        weights, jax.ops.segment_sum(entries, batch["owners"], MOVES) + weights["first"]["bias"]
    )


class MoveValues(Task):
    # The loss is a sum over moves. `eps_root` keeps an input that was seldom met from taking wild steps.
    optimiser = optax.adamw(1.0, eps_root=1e-4, weight_decay=WEIGHT_DECAY)

    def __init__(self, stage: Stage, model: Array) -> None:
        self._stage, self._evaluator, self._census = stage, Evaluator.many(1), Census.many(1)
        self._episodes, self._batches = Episode.many(1), Batch.many(1)
        self._episodes["greedy_chances"] = GREEDY_RIVALS
        self._evaluator[:] = model[stage.part]
        if not self._evaluator["standings"]["spread"].any():
            self._evaluator["standings"]["spread"], self._evaluator["tilt"]["odds"] = 2, 1
        self.network, self.memory = self._evaluator["network"], [self._evaluator, self._census]

    def gather(self, random: np.random.Generator) -> tuple[Tree, int]:
        batch, games = self._batches[0], 0
        self._batches.view(np.uint8)[:] = 0
        while not batch["full"]:
            players, seed = int(random.choice(self._stage.player_counts)), int(random.integers(1 << 62))
            play_match(
                self._episodes,
                self._evaluator,
                players,
                default_rounds(players),
                seed,
                self._census,
                self._batches,
            )
            games += 1
        batch["scales"][batch["count"] :] = 1
        return {name: batch[name] for name in batch.dtype.names}, games

    def loss(self, weights: Tree, batch: Tree) -> tuple[Any, Tree]:
        outputs, used = forward(weights, batch), jnp.arange(MOVES) < batch["count"]
        margins, risks = batch["leads"] + outputs[:, GAIN], outputs[:, RISK]
        surprise = optax.sigmoid_binary_cross_entropy((margins + risks) / batch["scales"], batch["wins"])
        margin_error = used @ optax.l2_loss(margins, batch["margins"])
        total = batch["win_weights"] @ surprise + margin_error + RISK_DECAY * used @ optax.l2_loss(risks)
        return total, {"margin_error": margin_error / batch["count"]}

    def take_stock(self, checkpoint: int) -> dict[str, float]:
        """Set the standings and the tilt from the census, and let the census fade."""
        census, standings = self._census, self._evaluator["standings"]
        met = census["rounds"][0] > 0
        rounds = census["rounds"][0, met]
        standings["seat_scores"][0, met] = census["seat_scores"][0, met] / rounds[:, None]
        standings["spread"][0, met] = LOGISTIC_PER_DEVIATION * np.sqrt(
            census["squared_gaps"][0, met] / rounds
        )
        played, dealt = census["played_hands"]["odds"], census["dealt_hands"]["odds"]
        self._evaluator["tilt"]["odds"] = (played + PRIOR_HANDS) / (dealt + PRIOR_HANDS)
        for counts in (census["rounds"], census["seat_scores"], census["squared_gaps"], played, dealt):
            counts *= CENSUS_MEMORY
        return {}

    def store(self, model: Array) -> None:
        model[self._stage.part] = self._evaluator


def fit_tells(model: Array, length: float) -> None:
    """Measure how the moves of `greedy` differ from those of each network."""
    for part, player_counts in (("two_players", DUEL), ("more_players", CROWD)):
        evaluator = Evaluator.many(1)
        evaluator[:] = model[part]
        counts = np.full((2, *evaluator["tells"]["log_odds"][0].shape), PRIOR_MOVES)
        for players, times in Counter(player_counts).items():
            rounds = math.ceil(length * WATCHED_ROUNDS * times / len(player_counts))
            count_moves(Episode.many(1), evaluator, players, rounds, counts)
        network, greedy = (moves / moves.sum() for moves in counts)
        model[part]["tells"]["log_odds"] = np.log(greedy / network)


RECIPE = Recipe(
    "pile",
    Model,
    SHIPPED,
    MoveValues,
    from_nothing=[
        Stage("two_players", "two_players", 16_000, DUEL, (5e-3, 5e-4)),
        Stage("more_players", "more_players", 8000, CROWD, (5e-3, 5e-4)),
    ],
    further=[
        Stage("further_two_players", "two_players", 8000, DUEL, (5e-4, 2e-5)),
        Stage("further_more_players", "more_players", 4000, CROWD, (5e-4, 2e-5)),
    ],
    precision=np.float16,
    fit=fit_tells,
)

if __name__ == "__main__":
    training_command(RECIPE)()
