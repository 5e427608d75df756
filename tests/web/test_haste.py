"""No control may act on a table that the player has not yet seen."""

import re

from tests.web.advising import moves_entered, new_table, open_position
from tests.web.clicker import next_click, play


def double_click(visitor, target):
    """At its worst: the page has dealt with the first half, and shows what came of it, before the second."""
    visitor.settle()
    mouse = visitor.page.mouse
    mouse.click(*(target if isinstance(target, list) else visitor.middle_of(target)))
    visitor.settle()
    visitor.find(".prompt", re.compile("Sending|Waiting")).wait_for(state="detached")
    visitor.settle()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    visitor.settle()


def submitted_moves(visitor):
    moves = []
    visitor.page.on("request", lambda sent: "SubmitMove" in sent.url and moves.append(sent.post_data_json))
    return moves


def test_a_double_click_makes_one_move_in_a_hosted_board_game(visitor):
    moves = submitted_moves(visitor)
    visitor.start_game(seats=[("Ann", "you"), ("Bob", "expert:level=1")])
    while not (click := next_click(visitor))["endsMove"]:
        visitor.page.mouse.click(click["x"], click["y"])
    double_click(visitor, visitor.find("[data-key=keep]"))
    for control in ("deck", "slot 1", "slot 1", "deck"):
        double_click(visitor, visitor.find(f'.supply [data-key="{control}"]'))
    visitor.click("Hint")
    visitor.see(".advice li")
    double_click(visitor, visitor.button("Play move 1"))
    assert len(moves) == 6


def test_a_double_click_makes_one_play_in_a_hosted_pile_game(visitor):
    moves = submitted_moves(visitor)
    visitor.start_game(seats=[("Ann", "you"), ("Bob", "expert:level=1")], game="pile")
    while not (click := next_click(visitor))["endsMove"]:
        visitor.page.mouse.click(click["x"], click["y"])
    double_click(visitor, [click["x"], click["y"]])
    assert len(moves) == 1 and not visitor.find(".complaint p").count()


def test_a_double_click_enters_one_move_on_every_control_of_the_advisor(visitor):
    def twice(name):
        double_click(visitor, visitor.button(name))

    def payment(within):
        double_click(visitor, visitor.find(f"{within} .payment").first)

    open_position(visitor, {"hand": {"red": 7}, "tickets": ["Paris - Wien"]}, map="europe", to_move="Bob")
    twice("Draw from the deck")
    twice("Take green")
    twice("red")  # The card that took its place.
    double_click(visitor, visitor.route("Barcelona - Pamplona"))
    payment("dialog")
    visitor.pick_cards("Which cards were turned up?", "red", "green", "green", done=False)
    twice("Done")
    payment(".decision")
    twice("Draw tickets")
    twice("2 tickets")
    twice("Station…")
    twice("Wien")
    payment("dialog")
    entered = moves_entered(visitor)
    assert [next(iter(move.keys() - {"pay"})) for move in entered] == [
        *("draw", "draw", "claim", "tunnel", "draw", "keep", "station")
    ]
    twice("Undo")
    twice("Undo")
    twice("Redo")
    assert moves_entered(visitor) == entered[:-1]
    assert not visitor.find("dialog, .complaint p").count()


def test_a_double_click_starts_one_table(visitor):
    new_table(visitor, "+ Add a player")
    double_click(visitor, visitor.button("Set up a position"))
    visitor.click("Other tables")
    visitor.see(".saved li")
    assert visitor.find(".saved li").count() == 1


def test_a_click_too_soon_after_a_change_and_a_held_key_do_nothing(visitor):
    open_position(visitor, to_move="Bob")
    visitor.page.evaluate("lookingMs = -performance.now()")  # As if it came before the table was shown.
    visitor.click("Draw from the deck")
    visitor.page.evaluate("lookingMs = 1000")
    assert moves_entered(visitor) == []

    visitor.button("Draw from the deck").focus()
    for _ in range(3):
        visitor.settle()
        visitor.page.keyboard.down("Enter")
    assert moves_entered(visitor) == [{"draw": "deck"}]


def test_a_payment_is_not_made_on_a_table_that_changed_behind_its_dialog(visitor):
    moves = submitted_moves(visitor)
    visitor.start_game(seats=[("Ann", "you"), ("Bob", "expert:level=1")])
    play(visitor, 1)
    visitor.click("Claim…")
    visitor.find("dialog .option").first.click()
    other = visitor.new_tab()
    other.see(".prompt", "Your turn")
    other.click("Draw from the deck")
    other.see(".prompt", "second card")
    other.click("Draw from the deck")
    visitor.see(".hand", "Your hand · 6")
    visitor.find("dialog .payment").first.click()
    assert "changed while you were choosing" in visitor.complaint()
    assert len(moves) == 1
