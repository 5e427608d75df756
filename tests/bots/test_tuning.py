"""`ttrai train`."""

import importlib.util
import json
import re
import shutil
from pathlib import Path

import pytest

import ttrai
from tests.needs import require
from ttrai.board.maps import load_map
from ttrai_bots import suggest
from ttrai_bots.board.model.weights import SHIPPED, Model
from ttrai_bots.compiled.weights import load_weights

NEW_ZEALAND = Path(__file__).parents[2] / "examples" / "maps" / "new-zealand.json"
SAMPLE = Path(__file__).with_name("samples") / "training-1"


@pytest.fixture
def train(run_ttrai, tmp_path, monkeypatch):
    require(importlib.util.find_spec("jax") and importlib.util.find_spec("optax"), "the `train` extra")
    monkeypatch.setattr("ttrai_bots.tuning.tune.CHECKPOINT_STEPS", 2)
    monkeypatch.setattr("ttrai_bots.training.run.keep_freed_memory", lambda: None)
    for name, value in (("CURVE_GAMES", 2), ("GAMES_V_BEGINNING", 2), ("SCALING_BATCHES", 1)):
        monkeypatch.setattr(f"ttrai_bots.board.training.actor_critic.{name}", value)
    monkeypatch.chdir(tmp_path)
    return lambda *flags: run_ttrai(
        "train", "--map", NEW_ZEALAND, "--out", "nz.npz", "--steps", 4, "--games", 10, *flags
    )


@pytest.fixture
def no_gradients(train, monkeypatch):
    """JAX takes many seconds to compile a step. Gives a list, to which each step adds its number."""
    steps = []

    def count_step(run, batch, games):
        run.totals["step"] += 1
        steps.append(run.totals["step"])
        if steps == [1, 2, 3]:
            raise KeyboardInterrupt
        return {}

    monkeypatch.setattr("ttrai_bots.training.run.Run._learn_from", count_step)
    return steps


def read(path):
    return load_weights(Path(path), "board", Model)


def test_it_tunes_one_network_of_the_shipped_weights_and_the_file_plays(train):
    result = json.loads(train("--players", 3, "--json").stdout)
    match, before, after = result["match"], read(SHIPPED), read("nz.npz")
    assert (match["games"], match["even_share"]) == (12, 1 / 3)
    assert match["win_share_low"] <= match["win_share"] <= match["win_share_high"]
    changed = [
        part for part in Model.dtype.names if after.record[part].tobytes() != before.record[part].tobytes()
    ]
    assert changed == ["more_players"]
    assert after.training[:-1] == before.training and after.training[-1]["games"] == result["games"] > 0
    page = Path(result["report"]).read_text()
    assert [len(line.split()) for line in re.findall(r'<polyline points="(.*?)"', page)] == [3] * 4
    assert f"won {match['win_share']:.1%} of 12 games" in page
    position = ttrai.deal(list("ABC"), 1, map=load_map(NEW_ZEALAND)).position(0)
    assert suggest(position, "expert:weights=nz.npz", ttrai.Budget(playouts=8)).move in position.legal_moves


def test_it_resumes_with_the_same_settings_and_replaces_nothing_unasked(train, no_gradients):
    assert train("--from-nothing").exit_code == 130 and not Path("nz.npz").exists()
    other = train("--steps", 5, "--overwrite")
    assert other.exit_code == 2 and "steps: was 4, and is now 5" in other.stderr
    assert "from: was 'nothing'" in other.stderr
    assert train("--from-nothing").exit_code == 0 and no_gradients == [1, 2, 3, 3, 4]
    written, record = Path("nz.npz").read_bytes(), read("nz.npz").record
    assert record["two_players"].tobytes() == record["more_players"].tobytes()
    assert record["two_players"]["trunk"]["weights"].any() and not any(record["beliefs"].tobytes())
    assert "nz.npz is there already" in train().stderr and Path("nz.npz").read_bytes() == written
    assert train("--overwrite", "--steps", 2).exit_code == 0 and Path("nz.npz").read_bytes() != written
    assert len(Path("nz-training/curve.csv").read_text().splitlines()) == 2


def test_a_damaged_checkpoint_is_named(train, no_gradients):
    train()
    checkpoint = Path("nz-training/checkpoint.npz")
    checkpoint.write_bytes(checkpoint.read_bytes()[:5000])
    assert "checkpoint.npz is damaged" in train().stderr


def test_a_folder_of_version_1_and_other_peoples_files_are_left_alone(train):
    folder = Path(shutil.copytree(SAMPLE, "nz-training"))
    assert "holds an earlier run's report" in train().stderr
    assert (folder / "training.json").read_bytes() == (SAMPLE / "training.json").read_bytes()
    (folder / "training.json").write_text('{"version": 2}')
    assert "needs a newer ttrai" in train("--overwrite").stderr
    (folder / "training.json").unlink()
    assert "holds files but no training.json" in train("--overwrite").stderr
    assert (folder / "curve.csv").read_bytes() == (SAMPLE / "curve.csv").read_bytes()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--players", 5), "2 to 4 players"),
        (("--map", "narnia"), "narnia"),
        (("--from", NEW_ZEALAND), "not a weights file"),
        (("--from", SHIPPED, "--from-nothing"), "not both"),
        (("--out", SHIPPED), "is there already"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(train, flags, cause, tmp_path):
    result = train(*flags)
    assert result.exit_code == 2 and cause in result.stderr and not any(tmp_path.iterdir())


def test_the_match_tells_a_strong_network_from_a_blank_one_and_equals_tie(train):
    from ttrai_bots.board.training.match import play_match
    from ttrai_bots.tuning.report import describe_match

    strong, blank = read(SHIPPED).record["two_players"][0], Model.many(1)["two_players"][0]
    for new, old, verdict in (
        (strong, blank, "are stronger"),
        (blank, strong, "are weaker"),
        (strong, strong, "won 50.0%"),
    ):
        match = play_match(new, old, load_map(NEW_ZEALAND), 2, 40, 1, lambda *_: None)
        assert verdict in describe_match(match)
    assert "does not show" in describe_match(match)


def test_a_map_that_offers_no_choice_of_tickets_can_be_learned(train, no_gradients):
    deal, cities = {"deal": 1, "keep": 1}, [{"name": name} for name in "ABC"]
    routes = [{"from": a, "to": b, "length": 2, "color": "gray"} for a, b in ("AB", "BC")]
    tickets = [{"from": "A", "to": end, "points": 5} for end in "BC"]
    rules = {"trains": 4, "max_players": 2, "opening_deal": deal, "later_deal": deal}
    Path("line.json").write_text(json.dumps({"cities": cities, "routes": routes, "tickets": tickets} | rules))
    assert train("--map", "line.json", "--steps", 2).exit_code == 0
    assert read("nz.npz").training[-1]["steps"] == 2
