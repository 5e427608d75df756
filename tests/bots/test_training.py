"""The one trainer, on each game's tasks."""

import importlib.util
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import ttrai
from tests.needs import require
from ttrai_bots import suggest
from ttrai_bots.board.model import weights as board
from ttrai_bots.board.model.network import Activations, run_critic, score_choices
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.compiled.weights import load_weights
from ttrai_bots.pile import model as pile


@pytest.fixture(autouse=True)
def short_checkpoints(monkeypatch):
    require(importlib.util.find_spec("jax") and importlib.util.find_spec("optax"), "the `train` extra")
    monkeypatch.setattr("ttrai_bots.training.run.CHECKPOINT_STEPS", 2)
    monkeypatch.setattr("ttrai_bots.board.training.actor_critic.CURVE_GAMES", 2)
    monkeypatch.setattr("ttrai_bots.board.training.actor_critic.SCALING_BATCHES", 1)


def recipe_of(game):
    from ttrai_bots.board.training.__main__ import RECIPE as BOARD
    from ttrai_bots.pile.train import RECIPE as PILE

    return {"board": BOARD, "pile": PILE}[game]


def test_the_compiled_network_agrees_with_the_trainers():
    from ttrai_bots.board.training.actor_critic import KINDS, ActorCritic, forward
    from ttrai_bots.training import trees
    from ttrai_bots.training.learner import jax

    random, rows = np.random.default_rng(1), {"draws": 6, "claims": 9, "commits": 4}
    choices, units = Choices.new(), Activations.new()
    task = ActorCritic(recipe_of("board").further[0], board.Model.many(1))
    choices.draw_count, choices.claim_count, choices.commit_count = rows.values()
    features = {kind: choices[kind][:count] for kind, count in rows.items()}
    features["positions"] = np.asarray(choices.base)["position"]
    batch = {name: trees.as_rows(records) for name, records in features.items()}
    for inputs in batch.values():
        inputs[:] = random.normal(0, 1.5, inputs.shape) * (random.random(inputs.shape) < 0.7)
    batch |= {f"{one}_owners": np.zeros(rows[kind], np.int32) for kind, one in KINDS.items()}
    trained = jax.tree.map(
        lambda array: random.normal(0, 0.2, array.shape).astype(np.float32),
        trees.initial_weights(task.network.dtype, random),
    )
    scores, verdicts = forward(trained, batch)

    task.adopt(trained)
    score_choices(task.network[0], choices, units)
    run_critic(task.network[0], choices.position, units)
    assert np.std(scores) > 0.5
    assert np.allclose(choices.scores[: len(scores)], scores, atol=1e-3)
    assert np.allclose(units.critic["last"], verdicts[0], atol=1e-3)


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
        0.00025,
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
