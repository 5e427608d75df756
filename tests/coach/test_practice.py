"""Puzzles: marking them, their return, and `ttrai practice`."""

import json
import shutil

import pytest

from tests.coach.games import SAMPLE, TicketShyJudge, last_turn_puzzle, short_game
from ttrai import IllegalMove
from ttrai.board.moves import DrawCard, DrawTickets
from ttrai.cards import Color
from ttrai_bots import Notebook, mark_answer
from ttrai_bots.coach.puzzles import set_puzzle

IN_RED, IN_BLUE = (f"claim El Paso - Santa Fe with 2 {color}" for color in ("red", "blue"))
ELSEWHERE = "claim Houston - New Orleans with 2 red"
DAY = 86_400


def answer(puzzle, typed, now=0):
    return mark_answer(puzzle, puzzle.read_position().read_move(typed), now)


@pytest.mark.parametrize(
    ("typed", "right"), [(IN_RED, True), (IN_BLUE, True), (ELSEWHERE, False), ({"draw": "deck"}, False)]
)
def test_any_move_as_good_is_right_and_the_reason_comes_either_way(typed, right):
    puzzle = last_turn_puzzle()
    marking = answer(puzzle, typed)
    assert marking.right == right
    assert puzzle.reason and puzzle.reason in marking.text
    assert (marking.puzzle.due is None) == right


def test_an_illegal_move_is_refused_and_not_marked():
    with pytest.raises(IllegalMove):
        mark_answer(last_turn_puzzle(), DrawCard(Color.ORANGE))


def test_a_missed_puzzle_comes_back_ever_later_until_it_is_learned():
    notebook, puzzle, now, waits = Notebook(), last_turn_puzzle(), 1000, []
    for move in (puzzle.played, puzzle.answer, puzzle.played, puzzle.answer, puzzle.answer):
        puzzle = answer(puzzle, move, now).puzzle
        notebook.keep(puzzle)
        assert (notebook.due(puzzle.due - 1), notebook.due(puzzle.due)) == ([], [puzzle])
        waits.append(puzzle.due - now)
        now = puzzle.due
    assert waits == [600, DAY, 600, DAY, 7 * DAY]
    notebook.keep(answer(puzzle, puzzle.answer, now).puzzle)
    assert notebook.due(now + 1000 * DAY) == []


def test_a_move_that_proves_sound_makes_no_puzzle():
    position = next(one.position for one in short_game(1).record().decisions() if one.move == DrawTickets())
    first, second = position.legal_moves[:2]
    assert set_puzzle(TicketShyJudge(), position, second, first, 0) is None
    assert set_puzzle(TicketShyJudge(), position, DrawTickets(), first, 0).loss == pytest.approx(0.2)


def test_a_newcomer_gets_a_clear_mistake_from_a_game_between_bots(run_ttrai, tmp_path):
    listed = run_ttrai("practice", "--count", 1, "--seed", 1, "--json", "--notebook", tmp_path / "new.json")
    [found] = json.loads(listed.stdout)["puzzles"]
    assert found["source"] == "a game between bots" and found["loss"] >= 0.05
    assert found["answer"] not in (found["played"], {"draw": "deck"})


def test_the_command_asks_again_after_a_slip_of_the_hand_and_keeps_a_miss(run_ttrai, tmp_path):
    path, board = shutil.copy(SAMPLE, tmp_path), tmp_path / "board.svg"
    typed = f"claim Denver - Atlantis\nmoves\n{ELSEWHERE}\n"
    said = run_ttrai("practice", "--count", 1, "--notebook", path, "--svg", board, stdin=typed).stdout
    before, after = said.split("Your move", 1)
    assert "This is your last turn" in before and last_turn_puzzle().reason not in before
    assert "cannot be played" in after and "comes back in ten minutes" in after and "0 right of 1" in after
    assert Notebook(path).puzzles[last_turn_puzzle().id].misses == 1
    assert "<svg" in board.read_text()
