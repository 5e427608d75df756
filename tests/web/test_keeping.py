"""Nothing that is entered is lost: to a slip, to another tab, to another game or to a new version."""

import json
from pathlib import Path

from tests.web.advising import moves_entered, new_table, open_position
from tests.web.visitor import EXAMPLES

SAMPLES = Path(__file__).parent / "samples"
TICKETS = ("Denver - El Paso", "Boston - Miami", "Toronto - Miami")
DECK = {"draw": "deck"}


def test_a_deal_survives_slips_and_is_corrected_after_moves(visitor):
    new_table(visitor, "Start from the deal")
    visitor.pick_cards("Your opening cards", "red", "red", "blue", "green")
    visitor.pick_tickets("were dealt", *TICKETS)
    visitor.pick_cards("The face-up cards", *["locomotive"] * 3, "white", "black", done=False)
    visitor.page.mouse.click(5, 400)
    with visitor.refused():
        visitor.click("Done")
        visitor.see("dialog .complaint p")
        visitor.check_layout("refused-row")
        assert "three locomotives" in visitor.complaint()
    visitor.click("Remove locomotive", "Back")
    visitor.see("dialog", "3 of 3")
    visitor.page.keyboard.press("Escape")
    visitor.page.reload()
    visitor.see(".seat-row")
    visitor.click("Start from the deal")
    for title in ("Your opening cards", "were dealt"):
        visitor.pick_cards(title)
    visitor.pick_cards("The face-up cards", "yellow")
    for city in ("Denver", "Boston"):
        visitor.find(".decision label", city).click()
    visitor.click("Keep 2 tickets", "2 tickets")

    visitor.click("Correct…")
    visitor.find("dialog .option", "The deal").click()
    visitor.pick_cards("Your opening cards", "Remove green", "purple")
    for title in ("were dealt", "The face-up cards"):
        visitor.pick_cards(title)
    visitor.see(".hand .card[data-color=purple]")
    saved = visitor.download("Save")
    assert (saved["deal"]["hands"][0], len(saved["history"])) == ({"red": 2, "blue": 1, "purple": 1}, 2)
    assert saved["deal"]["face_up"] == ["locomotive", "locomotive", "white", "black", "yellow"]


def test_a_starting_position_is_corrected_under_its_moves(visitor):
    def correct(label, value):
        visitor.click("Correct…")
        visitor.find("dialog .option", "The starting position").click()
        control = visitor.labelled(label)
        control.select_option(value) if label == "Whose turn" else control.fill(value)
        control.blur()
        visitor.click("Play on")

    open_position(visitor, to_move="Bob")
    visitor.click("Draw from the deck")
    correct("Cards of Bob", "9")
    visitor.see(".plate[data-seat='1']", "10 cards")
    with visitor.refused():
        correct("Whose turn", "Ann")
        visitor.see(".complaint p", "do not follow from this position")
    visitor.click("Undo 1 move")
    visitor.see(".prompt", "Your turn")
    assert visitor.button("Redo").is_visible()


def test_two_tabs_share_a_table_and_neither_overwrites_the_other(visitor):
    open_position(visitor, to_move="Bob")
    other = visitor.new_tab()
    other.see(".prompt", "Bob's turn")
    other.click("Draw from the deck")
    visitor.see(".prompt", "the second card")

    visitor.click("Take green")
    visitor.see("dialog h2", "Which card took its place?")
    other.click("Draw from the deck")
    visitor.see(".prompt", "Your turn")
    visitor.pick_cards("Which card took its place?", "red", done=False)
    assert "changed in another tab" in visitor.complaint()
    assert moves_entered(visitor) == moves_entered(other) == [DECK, DECK]


def test_two_tabs_edit_one_position(visitor):
    new_table(visitor, "Set up a position")
    visitor.see(".table")
    other = visitor.new_tab()
    other.see(".table")
    other.click_route(other.route("Seattle - Helena"))
    visitor.see(".route[data-owner]")
    visitor.click_route(visitor.route("Denver - Omaha"))
    other.see(".route[data-owner]", "Omaha")
    assert len(other.download("Save")["players"][0]["routes"]) == 2


def test_loading_a_file_leaves_the_open_table_to_go_back_to(visitor):
    open_position(visitor, to_move="Bob")
    visitor.click("Draw from the deck", "Other tables")
    visitor.upload((EXAMPLES / "records" / "table.yaml").read_bytes(), "table.yaml")
    visitor.see(".log", "Omaha")
    visitor.click("Other tables")
    visitor.see(".saved li")
    visitor.check_layout("tables")
    visitor.find(".saved a", "· 1 move ·").click()
    visitor.see(".prompt", "the second card")


def test_a_second_players_review_joins_the_first_in_any_tab(visitor):
    def judge(tab, name):
        tab.labelled("Whose").select_option(label=name)
        tab.labelled("Depth").select_option(label="Quick")
        tab.click("Start the review")
        tab.see("[aria-label=Summary]", name)

    record = (EXAMPLES / "records" / "pile.yaml").read_bytes()
    visitor.open("#/review")
    visitor.upload(record, "pile.yaml")
    visitor.see(".prompt", "Move 1")
    first, second = visitor.labelled("Whose").locator("option").all_text_contents()[1:3]
    other = visitor.new_tab()
    judge(visitor, first)
    judge(other, second)
    other.click("Next move", "Another game")
    other.upload(record, "pile.yaml")
    for tab in (visitor, other):
        assert first in tab.see("[aria-label=Summary]", second)


def store(visitor, sample):
    visitor.open()
    put = "all => { for (const key in all) localStorage.setItem(key, JSON.stringify(all[key])) }"
    visitor.page.evaluate(put, json.loads((SAMPLES / sample).read_text()))
    visitor.page.reload()


def test_what_version_1_stored_in_a_browser_still_opens(visitor):
    store(visitor, "storage-1.json")
    visitor.see(".saved a[href='#/game/sample/seat-token']", "Ann and Bob")
    assert visitor.labelled("Map").input_value() == "europe"
    visitor.open("#/advisor")
    visitor.see(".prompt", "Bob's turn")
    visitor.open("#/review/open")
    visitor.see(".prompt", "The end of the record")


def test_a_position_that_version_1_stored_with_a_route_twice_opens_and_can_be_mended(visitor):
    store(visitor, "storage-1-position.json")
    with visitor.refused():
        visitor.open("#/advisor")
        visitor.see(".to-do", "held twice")
        visitor.click("Undo")
        visitor.see(".route[data-owner]", "Helena")
    visitor.click("Play on")
    visitor.see(".prompt", "Your turn")


def test_what_version_2_stored_in_a_browser_still_opens(visitor):
    store(visitor, "storage-2.json")
    visitor.open("#/advisor")
    visitor.see(".prompt", "the second card")
    visitor.click("Redo")
    visitor.see(".prompt", "Your turn")
    visitor.open("#/review/open")
    visitor.see("[aria-label=Summary]", "judged")
