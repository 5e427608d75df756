"""The coach's report, and puzzles answered on the board."""

import json

from tests.coach.games import SAMPLE, short_game
from tests.web.test_keeping import store
from tests.web.visitor import PHONE


def choose_files(visitor, label, **files):
    chosen = [
        {"name": f"{name}.json", "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    visitor.find(f"input[data-key='{label}']").set_input_files(chosen)


def load_sample(visitor):
    visitor.open("#/coach")
    choose_files(visitor, "Load a notebook", notebook=SAMPLE.read_text())
    visitor.see(".panel", "Over 6 games")


def pay_for(visitor, cities):
    visitor.click_route(visitor.route(cities))
    visitor.tap("dialog .payment", "red")


def test_uploaded_games_are_judged_once_and_a_bad_file_stops_nothing(visitor):
    visitor.open("#/coach")
    visitor.see("h1", "Coach")
    visitor.check_layout("coach-empty")
    game = json.dumps(short_game(1).record().to_json())
    with visitor.refused():
        choose_files(visitor, "Upload games", broken='{"players": ["Ann"', good=game)
        visitor.find("dialog .option", "Ann").click()
        visitor.see(".panel", "Over 1 game")
    visitor.see(".doubts", "Left out broken.json")
    visitor.check_layout("coach-one-game")
    visitor.page.reload()
    visitor.click("Judge my games")
    visitor.see(".doubts", "Judged already: 1 game")


def test_the_command_lines_notebook_goes_through_the_page_whole(visitor):
    load_sample(visitor)
    visitor.see(".panel", "Beside the levels")
    visitor.check_layout("coach-report")
    saved, stored = visitor.download("Save the notebook"), json.loads(SAMPLE.read_text())
    assert saved["games"] == stored["games"]
    assert {one["id"]: one for one in saved["puzzles"]} == {one["id"]: one for one in stored["puzzles"]}
    choose_files(visitor, "Load a notebook", newer='{"notebook": 2}')
    assert "newer ttrai" in visitor.complaint()


def test_a_puzzle_is_answered_on_the_board_and_one_that_is_missed_comes_back(new_visitor):
    visitor = new_visitor(size=PHONE)
    load_sample(visitor)
    visitor.click("Practise")
    visitor.see(".aside", "move 97 of Friday")
    visitor.check_layout("practice")
    visitor.click("Draw from the deck")
    visitor.see(".aside", "comes back in ten minutes")
    visitor.check_layout("practice-missed")
    visitor.click("Next puzzle")
    visitor.see(".aside", "a game between bots")
    visitor.check_layout("practice-newcomer")
    visitor.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 11 * 60_000; }")
    visitor.click("Skip")
    visitor.see(".aside", "move 97 of Friday")
    pay_for(visitor, "El Paso - Santa Fe")
    visitor.see(".prompt", "Right")
    visitor.see(".aside", "comes back in a day")


def test_what_the_coach_stored_in_a_browser_still_opens(visitor):
    store(visitor, "storage-2-coach.json")
    visitor.open("#/coach")
    visitor.see(".panel", "Over 1 game")
    visitor.click("Practise")
    visitor.see(".aside", "move 97 of Friday")
