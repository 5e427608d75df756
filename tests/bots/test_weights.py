"""Weights files describe themselves, and any bot with a network can play one."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

import ttrai
from tests.bots.test_search import position_after
from ttrai.board.maps import load_map
from ttrai.board.rules import STANDARD
from ttrai_bots import create_bot, suggest
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.model.embedding import CHOSEN_COLOR, Embedding, _facts_of, make_room_for
from ttrai_bots.board.model.network import VERDICTS
from ttrai_bots.board.model.weights import SHIPPED, Model
from ttrai_bots.compiled.layers import perceptron
from ttrai_bots.compiled.struct import Struct
from ttrai_bots.compiled.weights import Weights, load_weights, save_weights
from ttrai_bots.pile import model as pile

SAMPLE = Path(__file__).with_name("samples") / "weights-1.npz"


def layout(inputs, widths=(2, 2, 1)):
    return type("Tiny", (Struct,), {"net": perceptron(inputs, widths)})


def test_the_shipped_weights_say_what_they_are():
    with np.load(SHIPPED) as file:
        about = json.loads(file["about"].item())
    assert (about["format"], about["game"]) == (1, "board")
    assert "player.trains" in about["inputs"]["two_players.trunk.weights"]
    assert about["shapes"]["two_players.critic.last.bias"] == [VERDICTS]
    assert {stage["part"] for stage in about["training"]} == {"two_players", "more_players", "beliefs"}
    assert SHIPPED.stat().st_size < 10_000_000


def test_a_file_of_the_first_format_opens_and_new_inputs_and_units_start_at_zero():
    weights = load_weights(SAMPLE, "board", layout(["cards", "seats", "trains"], (3, 2, 1)))
    assert weights.record["net"]["first"]["weights"][0].tolist() == [[3, 4, 0], [0, 0, 0], [1, 2, 0]]
    assert weights.training == ({"name": "basics", "steps": 10},)


@pytest.mark.parametrize(
    ("game", "wanted", "cause"),
    [
        ("board", layout(["trains", "seats"]), "the input cards"),
        ("board", layout(["trains", "cards"], (1, 2, 1)), "the shape"),
        ("board", type("Other", (Struct,), {"other": perceptron(["trains"], (2, 2, 1))}), "the layer net"),
        ("pile", layout(["trains", "cards"]), "for the board game"),
    ],
)
def test_weights_for_another_network_are_refused_with_the_cause(game, wanted, cause):
    with pytest.raises(ttrai.InvalidInput, match=cause):
        load_weights(SAMPLE, game, wanted)


@pytest.mark.parametrize("bot", ["quick", "expert"])
def test_a_file_that_cannot_be_used_is_refused_when_the_bot_is_named(bot, tmp_path):
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:5000])
    np.savez(tmp_path / "pickle.npz", about=np.array([{}], object))
    np.savez(tmp_path / "newer.npz", about=json.dumps({"format": 99}))
    broken = Model.many(1)
    broken["beliefs"]["cards"]["last"]["bias"] = np.nan
    save_weights(Weights("board", broken), tmp_path / "nan.npz")
    broken["beliefs"], broken["two_players"]["embedding"]["keys"] = 0, 1
    save_weights(Weights("board", broken), tmp_path / "full.npz")
    flipped = bytearray(SHIPPED.read_bytes())
    flipped[flipped.index(b"PK\1\2") + 8] ^= 1
    (tmp_path / "flipped.npz").write_bytes(flipped)
    causes = {
        "full": "damaged",
        "flipped": "damaged",
        "cut": "damaged",
        "pickle": "not a weights file",
        "newer": "newer ttrai",
        "nan": "not numbers",
        "none": "no such file",
    }
    for name, cause in causes.items():
        with pytest.raises(ttrai.InvalidInput, match=cause):
            create_bot(f"{bot}:weights={tmp_path / name}.npz")
    with pytest.raises(ttrai.InvalidInput, match="for the pile game"):
        create_bot(f"{bot}:weights={pile.SHIPPED}")


def test_two_sets_of_weights_and_two_of_settings_meet_in_one_process(tmp_path):
    position, budget, path = position_after(70), ttrai.Budget(playouts=60), tmp_path / "mine.npz"

    def answer(spec):
        return suggest(position, spec, budget, seed=1).suggestions

    shipped, record = answer("expert"), load_weights(SHIPPED, "board", Model).record.copy()
    save_weights(Weights("board", record), path)
    assert answer(f"expert:weights={path}") == shipped
    record["two_players"]["critic"]["last"]["bias"] += 1
    save_weights(Weights("board", record), path)
    for other in (f"expert:weights={path}", "expert:first_horizon=2", "expert:beliefs=false"):
        assert answer(other) != shipped == answer("expert")


def test_a_file_brings_its_own_fitted_figures_or_else_borrows_those_that_ship(tmp_path):
    position, record = position_after(70), load_weights(SHIPPED, "board", Model).record.copy()

    def chance(name):
        save_weights(Weights("board", record), tmp_path / name)
        advice = suggest(position, f"expert:weights={tmp_path / name}", ttrai.Budget(playouts=20), seed=1)
        return advice.suggestions[0].win_probability

    shipped = chance("same.npz")
    record["fitted"]["optimism"] += 1
    assert chance("humble.npz") < shipped
    record["fitted"] = 0
    assert chance("unfitted.npz") == shipped


def test_what_a_file_knows_of_a_board_is_found_under_the_keys_that_it_was_stored_with():
    """Files hold these numbers, so the way that they are made must never change."""
    board = compile_board(load_map("usa"), STANDARD)[0]
    embedding = Embedding.many(1)[0]
    make_room_for(board, embedding, np.random.default_rng(1))
    keys = embedding["keys"]
    assert hashlib.sha256(keys.tobytes()).hexdigest()[:16] == "8001b6766cd29f8e"
    # A file may hold just the routes, tickets and colours taken.
    keys *= np.isin(keys, [thing + fact for thing, fact in _facts_of(board) if fact <= CHOSEN_COLOR])
    assert hashlib.sha256(keys.tobytes()).hexdigest()[:16] == "f4e1b1075150b8eb"


def test_a_tournament_enters_weights_and_settings(run_ttrai):
    bots = f"quick:weights={SHIPPED}:name=mine,expert:endgame_only=true,py:benchmarks/parts.py:NoBeliefs"
    result = run_ttrai("tournament", "--bots", bots, "--games", 6, "--playouts", 4, "--workers", 1, "--json")
    assert [(bot["games"], bot["faults"]) for bot in json.loads(result.stdout)["bots"]] == [(4, 0)] * 3
