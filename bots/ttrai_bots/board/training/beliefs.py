"""The belief networks watch games between known players, and learn to guess what each held."""

from typing import Any

import numpy as np
import optax

from ttrai.board.rules import STANDARD
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.model.beliefs import BeliefNetworks
from ttrai_bots.board.model.network import Network
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.observe.belief import Belief
from ttrai_bots.board.training.league import pick_table, seat_anyone
from ttrai_bots.board.training.planner_games import PLANNER_GAMES, planner_game, watch_planner
from ttrai_bots.board.training.watching import QUESTIONS, Answers, watch_game
from ttrai_bots.compiled.struct import Array
from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.trees import Scale, Tree, apply_layer, apply_perceptron, as_rows, log_softmax_by

APPETITES = (-0.36, 0.12)
"""For tickets, even over this range. Any below zero is none, so one player in four has one."""
PLANNER_SHARE = 0.12
"""Of the games watched."""


class BeliefTask(Task):
    optimiser = optax.adam(1.0, b2=0.99)

    def __init__(self, stage: Stage, model: Array) -> None:
        self._player_counts, self.network = stage.player_counts, BeliefNetworks.many(1)
        self.network[:] = model["beliefs"]
        self._players = Network.many(2)
        self._players[:] = np.concatenate([model["two_players"], model["more_players"]])
        self._playouts, self._beliefs, self._answers = PlayoutState.many(1), Belief.many(1), Answers.many(1)

    def scales(self, random: np.random.Generator) -> Tree:
        batch, _ = self.gather(random)
        return {
            name: {"first": Scale.of(asked["rows"][asked["owners"] > 0])} for name, asked in batch.items()
        }

    def _watch_anyone(self, random: np.random.Generator) -> None:
        game_map, players = pick_table(self._player_counts, random)
        seat_anyone(self._playouts[0], players, random)
        self._answers[0]["appetites"][:players] = np.maximum(0, random.uniform(*APPETITES, players))
        tools = (self._players[int(players > 2) :], self._playouts, self._beliefs, self._answers)
        watch_game(compile_board(game_map, STANDARD), *tools, players, int(random.integers(1 << 62)))

    def _watch_planner(self, random: np.random.Generator) -> None:
        moments = planner_game(int(random.integers(PLANNER_GAMES)), self._player_counts)
        watch_planner(moments, self._playouts, self._beliefs, self._answers, random)

    def gather(self, random: np.random.Generator) -> tuple[Tree, int]:
        answers, games = self._answers, 0
        answers.view(np.uint8)[:] = 0
        while not answers[0]["full"]:
            (self._watch_planner if random.random() < PLANNER_SHARE else self._watch_anyone)(random)
            games += 1
        return {
            name: {"rows": as_rows(answers[0][name]["rows"])}
            | {field: answers[0][name][field] for field in ("owners", "priors", "truths")}
            for name in QUESTIONS
        }, games

    def loss(self, weights: Tree, batch: Tree) -> tuple[Any, Tree]:
        """The log loss. Its figures are how far below that of a guess with no evidence each question's is."""
        total, gains = 0, {}
        for name, asked in batch.items():
            scores = apply_perceptron(weights[name], apply_layer(weights[name]["first"], asked["rows"]))[:, 0]
            informed, blind = (
                -asked["truths"]
                @ log_softmax_by(own + asked["priors"], asked["owners"], len(scores))
                / asked["truths"].sum()
                for own in (scores, 0 * scores)
            )
            total, gains[f"{name}_gain"] = total + informed, blind - informed
        return total, gains

    def store(self, model: Array) -> None:
        model["beliefs"] = self.network
