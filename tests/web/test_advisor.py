import json
from pathlib import Path

import ttrai
from tests.web.visitor import EXAMPLES

SEATS = [("Ann", "you"), ("Bob", "rival")]


def new_table(visitor, start, **choices):
    visitor.open("#/advisor")
    visitor.set_up(seats=SEATS, **choices)
    visitor.click(start)


def enter(visitor, *names):
    """Click in a move, once the one before it has been checked."""
    visitor.see(".table:not([aria-busy=true])")
    visitor.click(*names)


def claim(visitor, cities, payment):
    enter(visitor, "Claim…")
    visitor.option(cities).click()
    visitor.find("dialog .payment", payment).first.click()


def test_a_real_game_is_clicked_in_advised_undone_saved_and_reviewed(visitor):
    visitor.open("#/advisor")
    visitor.see(".preview svg")
    visitor.check_layout("advisor-start")
    new_table(visitor, "Start from the deal", map="europe")
    visitor.pick_cards("Your opening cards", "red", "red", "blue", "locomotive", done=False)
    visitor.check_layout("pick-cards")
    visitor.click("Done")
    visitor.pick_tickets("Your long ticket", "Lisboa - Danzig")
    visitor.see("dialog h2", "The tickets that you were dealt")
    visitor.check_layout("pick-tickets")
    visitor.pick_tickets("were dealt", "Paris - Wien", "Berlin - Roma", "Madrid - Dieppe")
    visitor.pick_cards("The face-up cards", "green", "locomotive", "locomotive", "white", "black")
    visitor.see(".advice li", "Keep")
    for ticket in ("Wien", "Dieppe"):
        visitor.find(".decision label", ticket).click()
    enter(visitor, "Keep 2 tickets")
    enter(visitor, "3 tickets")

    claim(visitor, "Barcelona - Pamplona", "2 red")
    visitor.pick_cards("Which cards were turned up?", "red", "green", "green")
    visitor.see(".decision", "it costs 1 more card")
    visitor.see(".advice li", "more")
    visitor.check_layout("advisor-tunnel")
    visitor.find(".decision .payment", "1 locomotive").click()
    visitor.see(".prompt", "Bob's turn")
    with visitor.refused():
        enter(visitor, "Take green")
        visitor.pick_cards("Which card took its place?", "locomotive", done=False)
        visitor.pick_cards("Three locomotives", "yellow", "yellow", "locomotive", "orange", "blue")
        enter(visitor, "Take locomotive")
        assert "locomotive" in visitor.complaint()
    enter(visitor, "Draw from the deck")
    visitor.see(".advice li", "to win")
    enter(visitor, "Plan")
    visitor.see("[aria-label=Rivals]", "Bob")
    visitor.see(".board:has(.marks .plan)")
    visitor.check_layout("advisor")

    enter(visitor, "Undo")
    visitor.see(".prompt", "Bob's turn")
    visitor.page.reload()
    visitor.see(".prompt", "Bob's turn")
    saved = visitor.download("Save")
    position = ttrai.read_record(saved).position(0).to_json()
    assert position["face_up"] == ["yellow", "yellow", "locomotive", "orange", "blue"]
    assert position["players"][0]["hand"] == {"blue": 1}
    assert (position["players"][0]["trains"], position["cards_drawn"]) == (43, 1)

    visitor.click("New or load")
    visitor.upload(saved)
    visitor.see(".prompt", "Bob's turn")
    visitor.click("Review", "Start the review")
    visitor.see("[aria-label=Summary]", "Ann")


def short_game():
    """A whole game in which both players claim when they can, and its record as Ann would write it."""
    game = ttrai.deal(["Ann", "Bob"], 3, map={"base": "usa", "trains": 6})
    while not game.over:
        position = game.position(game.movers[0])
        claims = [move for move in position.legal_moves if "claim" in move.to_json()]
        game.apply(position.legal_moves[0] if position.opening else claims[0] if claims else "draw deck")
    record = game.record().to_json()
    record["deal"]["hands"][1], record["deal"]["tickets"][1] = {}, []
    record["history"] = game.position(0).to_json()["history"]
    return game, record


def test_a_rivals_claim_and_final_tickets_are_clicked_in_and_scored(visitor):
    game, record = short_game()
    history = record["history"]
    place = next(
        n for n, entry in enumerate(history) if entry["player"] == "Bob" and "claim" in entry["move"]
    )
    visitor.open("#/advisor")
    visitor.upload(record | {"history": history[:place]})
    claim(visitor, "Denver - Omaha", "3 purple and 1 locomotive")
    visitor.see('.route[data-owner="1"]', "Omaha")

    visitor.click("New or load")
    visitor.upload(record)
    visitor.click("Scores")
    visitor.pick_tickets("Bob's tickets", *(f"{one.a} - {one.b}" for one in game.position(1).tickets))
    visitor.see("dialog .scores")
    totals = sorted(player.total for player in game.score().players)
    assert sorted(map(int, visitor.find("dialog .total").all_text_contents())) == totals


def test_a_ticket_is_done_by_a_route_that_a_station_borrows(visitor):
    ann = {"name": "Ann", "routes": ["Sofia - Constantinople"], "stations": ["Smyrna"], "hand": ["red"]}
    ann["tickets"] = ["Sofia - Smyrna"]
    bob = {"name": "Bob", "routes": ["Constantinople - Smyrna"]}
    visitor.open("#/advisor")
    visitor.upload({"map": "europe", "players": [ann, bob], "face_up": ["blue"] * 5})
    visitor.see(".ticket-card", "Done")


def test_a_position_is_set_up_by_clicking_and_advised(visitor):
    new_table(visitor, "Set up a position")
    visitor.click("Hand…")
    visitor.pick_cards("Your hand", *["blue"] * 4)
    visitor.click("Row…")
    visitor.pick_cards("The face-up cards", "red", "red", "green", "white", "black")
    visitor.click("Tickets…")
    visitor.pick_tickets("Your tickets", "Denver - El Paso")
    for cities in ("Denver - Santa Fe", "Santa Fe - El Paso"):
        visitor.click_route(visitor.route(cities))
    visitor.see(".ticket-card", "Done")
    visitor.click("Undo")
    visitor.see(".holdings", "0 of 1 done")
    visitor.click("Advise")
    visitor.see(".advice li", "to win")
    visitor.check_layout("position")
    ann = ttrai.read_position(visitor.download("Save")).to_json()["players"][0]
    assert (ann["hand"], ann["trains"]) == ({"blue": 4}, 43)


def test_a_typed_position_loads_and_a_faulty_one_is_explained(visitor):
    typed = (EXAMPLES / "positions" / "usa.yaml").read_text()
    visitor.open("#/advisor")
    with visitor.refused():
        visitor.upload(typed.replace("omaha", "omaga").encode(), "usa.yaml")
        assert "Omaha" in visitor.complaint()
    visitor.upload(typed.encode("utf-16"), "usa.yaml")
    visitor.see(".holdings", "0 of 2 done")


def test_a_real_pile_game_is_clicked_in_to_its_score(visitor):
    new_table(visitor, "Start from the deal", game="pile", rounds=1)
    visitor.pick_cards("The hand that you were dealt", *["red"] * 10, "blue", "green")
    visitor.pick_cards("The three cards turned up", "white", "black", "orange")
    visitor.see(".advice li", "to win")
    for place in range(10):
        visitor.find(".hand .card").nth(place).click()
    visitor.find(".pile[data-key=same]").click()
    visitor.pick_cards("Which cards did you draw?", "yellow")
    enter(visitor, "Enter the play…")
    visitor.pick_cards("What did Bob play?", "white", "purple")
    visitor.see(".prompt", "Your turn")
    for place in range(3):
        visitor.find(".hand .card").nth(place).click()
    visitor.find(".pile[data-key=different]").click()
    visitor.labelled("Bob's score").fill("5")
    visitor.click("Done")
    enter(visitor, "Scores")
    visitor.see("dialog h2", "Ann wins")
    assert visitor.find("dialog .total").all_text_contents() == ["0", "5"]
    visitor.click("Review", "Start the review")
    visitor.see("[aria-label=Summary]", "2 judged")
    visitor.check_layout("pile-review")


def test_a_pile_position_is_set_up_and_advised(visitor):
    new_table(visitor, "Set up a position", game="pile")
    visitor.click("Hand…")
    visitor.pick_cards("Your hand", "red", "red", "red")
    visitor.click("Advise")
    assert "3 red on same" in visitor.see(".advice li")
    visitor.check_layout("pile-position")


def test_what_version_1_stored_in_a_browser_still_opens(visitor):
    stored = json.loads((Path(__file__).parent / "samples" / "storage-1.json").read_text())
    visitor.open()
    store = "all => { for (const key in all) localStorage.setItem(key, JSON.stringify(all[key])) }"
    visitor.page.evaluate(store, stored)
    visitor.page.reload()
    visitor.see(".saved a[href='#/game/sample/seat-token']", "Ann and Bob")
    assert visitor.labelled("Map").input_value() == "europe"
    visitor.open("#/advisor")
    visitor.see(".prompt", "Bob's turn")
    visitor.open("#/review/open")
    visitor.see(".prompt", "The end of the record")
