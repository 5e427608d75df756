"""Judging many games, from Python and by `ttrai review`."""

import json
from pathlib import Path

import pytest

from tests.coach.games import FEW, SAMPLE, TicketShyJudge, short_game
from tests.rules.site_log import write_log
from ttrai import Budget, InvalidInput, deal
from ttrai.board import import_log
from ttrai_bots import Notebook, review, review_progress
from ttrai_service.cli.coaching import read_game

LOG = Path(__file__).parents[2] / "examples" / "records" / "log.txt"
JUDGING = {"bot": TicketShyJudge(), "budget": FEW}


def records(*seeds):
    return [short_game(seed).record() for seed in seeds]


def judged_now(games, notebook, **judging):
    counts = []
    judging = JUDGING | judging
    review_progress(games, "Ann", notebook=notebook, progress=lambda done, _: counts.append(done), **judging)
    return len(counts)


def test_a_game_is_judged_once_until_the_judge_changes(tmp_path):
    path = tmp_path / "notebook.json"
    assert judged_now(records(1, 2), Notebook(path)) == 2
    assert judged_now(records(2, 3, 1), Notebook(path)) == 1
    assert judged_now(records(1), Notebook(path), budget=Budget(playouts=9)) == 1
    assert len(Notebook(path).games) == len(Notebook(path).puzzles) == 3


def test_a_game_that_cannot_count_is_named_and_the_rest_go_on():
    games = {
        "good": short_game(1).record(),
        "copy": short_game(1).record(),
        "pile": deal(["Ann", "Bob"], 1, "pile").record(),
        "strangers": deal(["Cy", "Di"], 1).record(),
        "not begun": deal(["Ann", "Di"], 1).record(),
    }
    found = review_progress(games, **JUDGING)
    reasons = dict(found.left_out)
    assert [game.name for game in found.games] == ["good"]
    assert "same game as good" in reasons["copy"] and "board game" in reasons["pile"]
    assert "Ann" in reasons["strangers"] and "can be judged" in reasons["not begun"]


def test_the_player_must_be_named_if_two_are_in_every_game():
    with pytest.raises(InvalidInput, match="Ann or Bob"):
        review_progress(records(1, 2), **JUDGING)


def test_two_workers_give_the_same_report_as_one():
    one, two = (review_progress(records(1, 2), "Ann", workers=count, **JUDGING) for count in (1, 2))
    assert one == two


def test_each_error_of_a_review_has_its_position():
    record = short_game(1).record()
    seen = {one.number: one.position.to_json() for one in record.decisions()}
    decisions = review(record, **JUDGING).to_json()["decisions"]
    [error] = [one for one in decisions if one["position"]]
    assert (error["grade"], error["position"]) == ("blunder", seen[error["number"]])


@pytest.fixture
def folder(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    for name, seed in (("game 10", 1), ("game 9", 2)):
        (games / f"{name}.json").write_text(json.dumps(short_game(seed, f"Rival {seed}").record().to_json()))
    (games / "torn.json").write_text('{"players": ["Ann"')
    (games / "photo.png").write_bytes(b"\x89PNG")
    return games


def test_the_command_reads_a_folder_in_order_and_reports_its_bad_file(run_ttrai, folder):
    command = ("review", "--notebook", folder / "notebook.json", "--playouts", 8, "--workers", 1)
    first = run_ttrai(*command, folder, "--json")
    found = json.loads(first.stdout)
    assert [game["name"] for game in found["games"]] == [str(folder / f"game {n}.json") for n in (9, 10)]
    assert [one["name"] for one in found["left_out"]] == [str(folder / "torn.json")]
    assert "torn.json" in first.stderr and "games judged" in first.stderr
    again = run_ttrai(*command, folder)
    assert found["summary"] in again.stdout and "games judged" not in again.stderr
    assert "notebook.json" not in again.stderr


def test_a_log_is_read_as_it_is():
    assert read_game(str(LOG)).to_json() == import_log(LOG.read_bytes()).record.to_json()


def test_a_puzzle_from_a_log_says_what_was_filled_in():
    notebook, game = Notebook(), short_game(1)
    review_progress([import_log(*write_log(game), map=game.map).record], "Ann", notebook=notebook, **JUDGING)
    [puzzle] = notebook.puzzles.values()
    assert any("row" in note for note in puzzle.assumed)


def test_the_whole_notebook_is_reported_with_no_file_named(run_ttrai):
    said = run_ttrai("review", "--progress", "--notebook", SAMPLE).stdout
    assert all(words in said for words in ("Over 6 games", "blocks missed", "level 5", "Puzzles waiting"))


def test_one_game_is_reviewed_as_ever_whatever_notebook_the_environment_names(run_ttrai, folder, monkeypatch):
    monkeypatch.setenv("TTRAI_NOTEBOOK", str(folder / "notebook.json"))
    said = run_ttrai("review", folder / "game 9.json", "--playouts", 8, "--player", "Ann", "--json").stdout
    assert "decisions" in json.loads(said) and not (folder / "notebook.json").exists()
