"""The commands, with the real bots."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from ttrai import Budget, deal
from ttrai.arena import play
from ttrai_bots import create_bot
from ttrai_service.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples" / "analysis"
MIDGAME, OFFER, GAME = (EXAMPLES / name for name in ("midgame.yaml", "offer.yaml", "game.json"))


def run(*words, code=0):
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def answer(*words):
    return json.loads(run(*words, "--json").stdout)


@pytest.fixture
def pile_files(tmp_path):
    game = deal(["Ann", "Bob"], 1, "pile", rounds=1)
    (tmp_path / "position.json").write_text(json.dumps(game.position(0).to_json()))
    list(play(game, [create_bot("random", "pile")] * 2, Budget()))
    (tmp_path / "record.json").write_text(json.dumps(game.record().to_json()))
    return tmp_path / "position.json", tmp_path / "record.json"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["plan", MIDGAME], "10 trains (the fewest possible)"),
        (["plan", OFFER, "--goal", "points"], "not proved"),
        (["advise", MIDGAME, "--playouts", 60, "--move", "draw tickets"], "draw tickets (yours)"),
        (["tickets", OFFER, "--playouts", 200], "all finished"),
        (["tickets", MIDGAME, "--playouts", 60], "tickets"),
        (["rivals", MIDGAME, "--samples", 20], "Bob has 32 trains"),
    ],
)
def test_each_command_is_readable_without_json(words, expected):
    assert expected in run(*words).stdout


def test_advice_takes_a_move_as_json_and_draws_the_board(tmp_path):
    svg = tmp_path / "advice.svg"
    moves = answer("advise", MIDGAME, "--playouts", 60, "--move", '{"draw": "red"}', "--svg", svg)["moves"]
    assert [one["move"] for one in moves if one["named"]] == [{"draw": "red"}]
    assert all(0 <= one["win_probability"] <= 1 and one["error"] > 0 and one["reason"] for one in moves)
    assert moves[0]["text"] in "".join(ElementTree.parse(svg).getroot().itertext())


def test_advice_names_the_rule_that_a_move_breaks():
    assert "Denver" in run("advise", MIDGAME, "--move", "claim Denver - Omaha with 4 purple", code=2).stderr


def test_the_pile_game_is_advised_and_reviewed(pile_files, tmp_path):
    position, record = pile_files
    assert "play" in answer("advise", position, "--playouts", 50)["moves"][0]["move"]
    found = answer("review", record, "--playouts", 50, "--html", tmp_path / "review.html")
    assert sum(player["result"] for player in found["players"]) == 1
    assert found["decisions"] and "Win probability" in (tmp_path / "review.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["plan"], ["tickets"], ["rivals"], ["advise", "--svg", "unused.svg"]])
def test_what_needs_a_board_refuses_the_pile_game(pile_files, command):
    assert "board game" in run(*command, pile_files[0], code=2).stderr


def test_review_shows_progress_apart_from_its_json():
    result = run("review", GAME, "--player", "ann", "--playouts", 8, "--json")
    found = json.loads(result.stdout)
    assert [player["name"] for player in found["players"]] == ["Ann"]
    assert "{0} of {0} decisions".format(len(found["decisions"])) in result.stderr


def test_review_refuses_a_page_that_it_should_not_write_before_it_starts(pile_files, tmp_path):
    record = pile_files[1]
    before = record.read_bytes()
    assert "folder" in run("review", record, "--html", tmp_path / "missing" / "page.html", code=2).stderr
    assert "overwrite" in run("review", record, "--html", record, code=2).stderr
    assert record.read_bytes() == before
