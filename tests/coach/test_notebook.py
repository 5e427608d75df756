"""Nothing that the coach keeps is lost."""

import json
import shutil

import pytest

from tests.coach.games import SAMPLE, judged, last_turn_puzzle
from ttrai import InvalidInput
from ttrai_bots import Notebook, ProgressReport
from ttrai_bots.coach.games import Lesson


def test_a_notebook_of_version_1_opens_whole():
    notebook, stored = Notebook(SAMPLE), json.loads(SAMPLE.read_text())
    assert notebook.to_json() == stored
    for puzzle in notebook.puzzles.values():
        position = puzzle.read_position()
        assert position.read_move(puzzle.answer) != position.read_move(puzzle.played)
    assert ProgressReport(tuple(notebook.games.values())).summary.startswith("Over 6 games")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"notebook": 2}', "needs a newer ttrai"),
        ('{"notebook": 1, "games": [{"id": "a"', "not a coach's notebook"),
        ('{"notebook": 1, "games": [{"id": "a"}]}', "player"),
        ('{"notebook": 1' + "0" * 5000 + "}", "not a coach's notebook"),
        ('{"players": ["Ann", "Bob"]}', "not a coach's notebook"),
    ],
    ids=["newer", "cut short", "incomplete", "endless number", "a record"],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(tmp_path, content, cause):
    notebook = Notebook(tmp_path / "notebook.json")
    notebook.path.write_text(content)
    with pytest.raises(InvalidInput, match=cause):
        notebook.keep(last_turn_puzzle())
    assert notebook.path.read_text() == content


def test_two_commands_add_to_one_notebook(tmp_path):
    first, second = Notebook(tmp_path / "notebook.json"), Notebook(tmp_path / "notebook.json")
    first.add(Lesson(judged(1), []))
    second.add(Lesson(judged(2), []))
    assert list(Notebook(first.path).games) == ["1", "2"]


def test_a_game_that_is_judged_again_keeps_its_place_and_its_puzzles_their_schedule():
    notebook, puzzle = Notebook(), last_turn_puzzle()
    notebook.add(Lesson(judged(1), [puzzle.model_copy(update={"due": 5.0, "misses": 2})]))
    notebook.add(Lesson(judged(2), []))
    notebook.add(Lesson(judged(1, "a better judge"), [puzzle]))
    assert [game.judge for game in notebook.games.values()] == ["a better judge", "a judge"]
    assert (notebook.puzzles[puzzle.id].due, notebook.puzzles[puzzle.id].misses) == (5, 2)


def test_a_notebook_is_imported_and_exported_whole_and_no_file_is_overwritten(run_ttrai, tmp_path):
    source = shutil.copy(SAMPLE, tmp_path)
    practice, target = ("practice", "--notebook", tmp_path / "own.json"), tmp_path / "carried.json"
    assert run_ttrai(*practice, "--import", source).exit_code == 0
    assert run_ttrai(*practice, "--export", target).exit_code == 0
    assert json.loads(target.read_text()) == json.loads(SAMPLE.read_text())
    assert "would be overwritten" in run_ttrai(*practice, "--export", source).stderr
