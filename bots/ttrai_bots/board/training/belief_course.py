"""Train the belief networks: watch games between known players, and learn to guess what each held."""

from collections.abc import Iterator, Sequence
from typing import Any

import jax
import numpy as np
import optax

from ttrai.board.rules import STANDARD
from ttrai_bots.board.network.policy import Desk
from ttrai_bots.board.search.guesses import Beliefs, Inquiry
from ttrai_bots.board.simulator.boards import compile_board
from ttrai_bots.board.training.league import pick_map, seat_anyone
from ttrai_bots.board.training.learner import (
    Scale,
    Tree,
    apply_layer,
    as_rows,
    initial_weights,
    log_softmax_by,
    write_weights,
)
from ttrai_bots.board.training.watching import QUESTIONS, Answers, watch_game
from ttrai_bots.compiled.struct import Array

PLAYER_COUNTS = (2, 2, 2, 3, 4, 5)
LEARNING_RATE = 3e-3
REPORT_STEPS = 500


def _guess(guesser: Tree, rows: Any) -> Any:
    units = jax.nn.relu(apply_layer(guesser["second"], jax.nn.relu(apply_layer(guesser["first"], rows))))
    return apply_layer(guesser["last"], units)[:, 0]


def _losses(weights: Tree, scales: dict[str, Scale], batch: Tree) -> tuple[Any, Tree]:
    """For each question: the log loss, and how far below that of a guess with no evidence it is."""
    losses, gains = {}, {}
    for name, asked in batch.items():
        scores = _guess(weights[name], (asked["rows"] - scales[name].mean) / scales[name].spread)
        informed, blind = (
            -asked["truths"]
            @ log_softmax_by(own + asked["priors"], asked["owners"], len(scores))
            / asked["truths"].sum()
            for own in (scores, 0 * scores)
        )
        losses[name], gains[name] = informed, blind - informed
    return sum(losses.values()), gains


class _Audience:
    def __init__(self, networks: Sequence[Array], seed: int) -> None:
        self._networks, self._random = networks, np.random.default_rng(seed)
        self._desks, self._inquiries, self._answers = Desk.many(1), Inquiry.many(1), Answers.many(1)

    def gather(self) -> Tree:
        random, answers = self._random, self._answers
        answers.view(np.uint8)[:] = 0
        while not answers[0]["full"]:
            game_map = pick_map(random)
            players = min(int(random.choice(PLAYER_COUNTS)), game_map.max_players)
            seat_anyone(self._desks[0], players, random)
            tools = (self._networks[players > 2], self._desks, self._inquiries, answers)
            watch_game(compile_board(game_map, STANDARD), *tools, players, int(random.integers(1 << 62)))
        return {
            name: {"rows": as_rows(answers[0][name]["rows"]).copy()}
            | {field: answers[0][name][field].copy() for field in ("owners", "priors", "truths")}
            for name in QUESTIONS
        }


def train_beliefs(
    networks: Sequence[Array], steps: int, seed: int, beliefs: Array
) -> Iterator[dict[str, float]]:
    """Fill in `beliefs`, watching the two-player and the many-player network. Gives the gains in log loss."""
    audience = _Audience(networks, seed)
    first = audience.gather()
    scales = {name: Scale.of(first[name]["rows"][first[name]["owners"] > 0]) for name in QUESTIONS}
    weights = initial_weights(Beliefs.dtype, np.random.default_rng(seed))
    optimiser = optax.adam(optax.cosine_decay_schedule(LEARNING_RATE, steps, alpha=0.02), b2=0.99)
    moments = optimiser.init(weights)

    @jax.jit
    def learn(weights: Tree, moments: Any, batch: Tree) -> tuple[Tree, Any, Tree]:
        gradients, gains = jax.grad(_losses, has_aux=True)(weights, scales, batch)
        changes, moments = optimiser.update(gradients, moments)
        return optax.apply_updates(weights, changes), moments, gains

    recent: list[Tree] = []
    for step in range(1, steps + 1):
        weights, moments, gains = learn(weights, moments, audience.gather())
        recent.append(gains)
        if step % REPORT_STEPS == 0 or step == steps:
            yield {"step": step} | {
                name: round(float(np.mean([one[name] for one in recent])), 3) for name in QUESTIONS
            }
            recent.clear()
    folded = {
        name: weights[name] | {"first": scales[name].fold(weights[name]["first"])} for name in QUESTIONS
    }
    write_weights(folded, beliefs[0])
