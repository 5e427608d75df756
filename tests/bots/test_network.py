"""The compiled network, its trainer and its weights."""

import importlib.util

import numpy as np
import pytest

from tests.needs import require
from ttrai_bots.board import weights

TRAINER = importlib.util.find_spec("jax") and importlib.util.find_spec("optax")
NEEDED = "the `train` extra"


def test_the_weights_fit_the_features_and_the_wheel():
    assert weights.WEIGHTS_FILE.stat().st_size < 5_000_000
    assert all(records.view(np.float32).std() > 0.01 for records in weights.load_weights().values())


def test_weights_for_other_features_are_refused(tmp_path, monkeypatch):
    shipped = weights.load_weights()
    with monkeypatch.context() as patch:
        patch.setattr(weights, "FEATURES_VERSION", 0)
        weights.save_weights(shipped, tmp_path / "old.npz")
    with pytest.raises(RuntimeError, match="make train"):
        weights.load_weights(tmp_path / "old.npz")


def test_the_compiled_network_agrees_with_the_trainers():
    require(TRAINER, NEEDED)
    from ttrai_bots.board.network.choices import Choices
    from ttrai_bots.board.network.layers import Activations, Network, run_critic, score_choices
    from ttrai_bots.board.training import learner

    random, rows = np.random.default_rng(1), {"draws": 6, "claims": 9, "commits": 4}
    choices, units, networks = Choices.new(), Activations.new(), Network.many(1)
    choices.draw_count, choices.claim_count, choices.commit_count = rows.values()
    features = {kind: choices[kind][:count] for kind, count in rows.items()}
    features["positions"] = np.asarray(choices.base)["position"]
    batch = {name: learner.as_rows(records) for name, records in features.items()}
    for inputs in batch.values():
        inputs[:] = random.normal(2, 3, inputs.shape) * (random.random(inputs.shape) < 0.7)
    scales = {
        name: learner.Scale(*random.uniform(0.5, 3, (2, inputs.shape[1])).astype(np.float32))
        for name, inputs in batch.items()
    }
    batch |= {f"{one}_owners": np.zeros(rows[kind], np.int32) for kind, one in learner.KINDS.items()}
    trained = learner.jax.tree.map(
        lambda array: random.normal(0, 0.2, array.shape).astype(np.float32),
        learner.initial_weights(Network.dtype, random),
    )
    scores, verdicts = learner.forward(trained, scales, batch)

    learner.write_weights(learner.fold_scales(trained, scales), networks[0])
    score_choices(networks[0], choices, units)
    run_critic(networks[0]["critic"], choices.position, units)
    assert np.std(scores) > 0.5
    assert np.allclose(choices.scores[: len(scores)], scores, atol=1e-3)
    assert np.allclose(units.verdict, verdicts[0], atol=1e-3)


def test_a_run_that_is_stopped_and_resumed_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    require(TRAINER, NEEDED)
    from ttrai.errors import InvalidInput
    from ttrai_bots.board.training import course

    for name, value in (("CHECKPOINT_STEPS", 2), ("CURVE_GAMES", 2), ("SCALING_BATCHES", 1)):
        monkeypatch.setattr(course, name, value)
    settings = course.Course(steps=4)
    whole = course.Run(settings, tmp_path / "broken")
    untrained, points = whole.best_network(), whole.train()
    next(points)
    resumed = course.Run(settings, tmp_path / "broken")
    assert resumed.step == 2
    assert [point["step"] for point in points] == [point["step"] for point in resumed.train()] == [4]
    assert whole.best_network().tobytes() == resumed.best_network().tobytes() != untrained.tobytes()
    with pytest.raises(InvalidInput, match="other settings"):
        course.Run(course.Course(steps=5), tmp_path / "broken")
