"""The one trainer, on each game's tasks."""

import importlib.util
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import ttrai
from tests.bots.test_search import position_after
from tests.needs import require, slow
from ttrai.board.maps import load_map
from ttrai.board.rules import STANDARD
from ttrai_bots import suggest
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.model import weights as board
from ttrai_bots.board.model.evaluator import Evaluator
from ttrai_bots.board.model.network import VALUE
from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.training import fitting, gate
from ttrai_bots.board.training.batch import Batch, empty_batch, store_decision
from ttrai_bots.board.training.league import League, Seat
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.network_player import Evaluators
from ttrai_bots.pile import model as pile


@pytest.fixture(autouse=True)
def short_checkpoints(monkeypatch):
    require(importlib.util.find_spec("jax") and importlib.util.find_spec("optax"), "the `train` extra")
    monkeypatch.setattr("ttrai_bots.training.run.CHECKPOINT_STEPS", 2)
    monkeypatch.setattr("ttrai_bots.board.training.actor_critic.CURVE_GAMES", 2)
    monkeypatch.setattr("ttrai_bots.board.training.actor_critic.GAMES_V_BEGINNING", 2)
    monkeypatch.setattr("ttrai_bots.board.training.actor_critic.SCALING_BATCHES", 1)


def recipe_of(game):
    from ttrai_bots.board.training.__main__ import RECIPE as BOARD
    from ttrai_bots.pile.train import RECIPE as PILE

    return {"board": BOARD, "pile": PILE}[game]


@pytest.fixture
def unruly_task():
    """A task whose network has large random weights everywhere, so that no term of a sum can hide."""
    from ttrai_bots.board.training.actor_critic import ActorCritic
    from ttrai_bots.training.learner import jax
    from ttrai_bots.training.trees import read_weights

    task, random = ActorCritic(recipe_of("board").further[0], board.Model.many(1)), np.random.default_rng(1)
    weights = jax.tree.map(
        lambda array: random.normal(0, 0.15, array.shape).astype(np.float32), read_weights(task.network[0])
    )
    task.adopt(weights)
    return task, jax.device_put(weights)


@pytest.mark.parametrize("moves", [0, 70])
def test_the_compiled_policy_agrees_with_the_trainers(unruly_task, moves):
    from ttrai_bots.board.training.forward import as_arrays, forward

    (task, weights), position = unruly_task, position_after(moves)
    evaluators, batches = Evaluator.many(1), Batch.many(1)
    evaluators["network"] = task.network
    root = Root(position, Evaluators(evaluators))
    scores = root.choices["scores"][: root.choices["count"]]
    empty_batch(batches)
    table, embedding = compile_board(position.map, position.rules)[0], task.network[0]["embedding"]
    store_decision(table, embedding, root.record["root"], np.zeros_like(scores), 0, batches[0])
    trainers, _, _ = forward(weights, as_arrays(batches[0]))
    assert np.std(scores) > 0.1
    assert np.allclose(trainers[batches[0]["owners"] == 0], scores, atol=1e-3)


def test_the_compiled_critic_agrees_with_the_trainers(unruly_task):
    from ttrai_bots.board.training.forward import as_arrays, forward

    (task, weights), league, batches = unruly_task, League(), Batch.many(1)
    league.networks[:] = task.network
    empty_batch(batches)
    league.play(load_map("usa"), STANDARD, [Seat(NETWORK)] * 3, 1, batches)
    visits = league.episodes[0]["steps"][: batches[0]["count"]]
    _, verdicts, _ = forward(weights, as_arrays(batches[0]))
    assert np.std(visits["verdict"][:, VALUE]) > 0.1
    assert np.allclose(verdicts[visits["row"], VALUE], visits["verdict"][:, VALUE], atol=1e-3)


def test_scaled_weights_do_to_scaled_features_what_folded_ones_do_to_raw():
    from ttrai_bots.training.trees import Scale, apply_layer

    random = np.random.default_rng(1)
    rows, layer = random.normal(3, 2, (20, 4)), {"weights": random.normal(size=(4, 2)), "bias": np.ones(2)}
    scale = Scale.of(rows)
    assert np.allclose(
        apply_layer(scale.fold(layer), rows), apply_layer(layer, (rows - scale.mean) / scale.spread)
    )
    assert all(np.allclose(scale.unfold(scale.fold(layer))[name], layer[name]) for name in layer)


@pytest.mark.parametrize("game", ["board", "pile"])
@slow
def test_a_run_that_is_stopped_and_resumed_ends_as_an_unbroken_one(game, tmp_path):
    from ttrai_bots.training.run import Run

    recipe = recipe_of(game)
    stage = replace(recipe.from_nothing[0], steps=4)

    def start(stage):
        return Run(recipe.task(stage, recipe.layout.many(1)), stage, tmp_path)

    whole = start(stage)
    untrained, points = whole.task.network.tobytes(), whole.train()
    next(points)
    resumed = start(stage)
    assert resumed.totals["step"] == 2
    assert [point["step"] for point in points] == [point["step"] for point in resumed.train()] == [4]
    assert whole.task.network.tobytes() == resumed.task.network.tobytes() != untrained
    with pytest.raises(ttrai.InvalidInput, match="other settings"):
        start(replace(stage, steps=5))


@pytest.mark.parametrize(
    ("game", "module", "stage", "trained", "untouched"),
    [
        ("board", board, "further_beliefs", "beliefs", "two_players"),
        ("pile", pile, "further_two_players", "two_players", "more_players"),
    ],
)
@slow
def test_training_goes_on_from_a_file_and_says_so_in_one_that_plays(
    game, module, stage, trained, untouched, tmp_path
):
    from ttrai_bots.training.command import training_command

    out = tmp_path / "more.npz"
    arguments = [
        "--from",
        module.SHIPPED,
        "--only",
        stage,
        "--length",
        2 / next(one.steps for one in recipe_of(game).further if one.name == stage),
        "--folder",
        tmp_path,
        "--out",
        out,
    ]
    result = CliRunner().invoke(
        training_command(recipe_of(game)), list(map(str, arguments)), catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    before, after = (load_weights(path, game, module.Model) for path in (module.SHIPPED, out))
    assert after.training[:-1] == before.training
    assert (after.training[-1]["name"], after.training[-1]["steps"]) == (stage, 2)
    assert after.record[untouched].tobytes() == before.record[untouched].tobytes()
    assert after.record[trained].tobytes() != before.record[trained].tobytes()
    position = ttrai.deal(["Ann", "Bob"], 1, game=game).position(0)
    assert suggest(position, f"expert:weights={out}", ttrai.Budget(playouts=20)).move in position.legal_moves


@pytest.mark.parametrize("wins", [False, True])
def test_new_weights_ship_only_if_they_win_their_match(wins, tmp_path):
    from ttrai_bots.training.command import training_command

    def fit(model, length):
        model["fitted"]["optimism"] = 1

    shipped = Path(shutil.copy(board.SHIPPED, tmp_path / "shipped.npz"))
    recipe = replace(recipe_of("board"), shipped=shipped, fit=fit, beats=lambda new, old: wins)
    arguments = ["--from", shipped, "--only", "fitting", "--folder", tmp_path, "--ship"]
    result = CliRunner().invoke(training_command(recipe), list(map(str, arguments)))
    assert result.exit_code == (not wins), result.output
    assert (load_weights(shipped, "board", board.Model).record["fitted"]["optimism"] == 1).all() == wins
    assert (tmp_path / "weights.npz").exists()


def test_the_match_passes_a_stronger_network_but_not_a_weaker_or_the_same(monkeypatch):
    monkeypatch.setattr(gate, "GAMES", 24)
    strong = load_weights(board.SHIPPED, "board", board.Model).record
    weak = strong.copy()
    weak["two_players"]["claims"]["last"]["weights"] *= -1
    assert gate.beats(strong, weak)
    assert not gate.beats(weak, strong) and not gate.beats(strong, strong)


def test_fitting_fills_in_every_figure_with_the_levels_in_order(monkeypatch):
    monkeypatch.setattr(fitting, "CRITIC_WORLDS", 8)
    model = load_weights(board.SHIPPED, "board", board.Model).record.copy()
    model["fitted"] = 0
    fitting.fit(model, 0.01)
    fitted = model["fitted"][0]
    assert (np.diff(fitted["temperatures"]) < 0).all() and (fitted["temperatures"] > 0).all()
    assert (fitted["critic_errors"] > 0).all() and fitted["optimism"].any()


def test_threads_gather_each_steps_batch_once_and_in_order():
    from ttrai_bots.board.training.actor_critic import ActorCritic
    from ttrai_bots.training.gathering import batches_from

    stage = replace(recipe_of("board").further[0], steps=4)
    task = ActorCritic(stage, load_weights(board.SHIPPED, "board", board.Model).record.copy())
    alone, together = (list(batches_from(1, task, stage, threads)) for threads in (1, 3))
    assert len({batch["advantages"].tobytes() for batch, _ in alone}) == 3
    for (one, games), (other, same_games) in zip(alone, together, strict=True):
        assert games == same_games
        assert all(np.array_equal(one[name], other[name]) for name in one)
