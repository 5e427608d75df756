import re

import ttrai
from tests.needs import slow
from tests.web.advising import claim, moves_entered, new_table, open_position, short_game
from tests.web.checks import check_score_sheet, in_view
from tests.web.visitor import EXAMPLES, PHONE


@slow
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
    visitor.click("Keep 2 tickets")
    visitor.click("3 tickets")

    claim(visitor, "Barcelona - Pamplona", "2 red")
    visitor.pick_cards("Which cards were turned up?", "red", "green", "green")
    visitor.see(".decision", "it costs 1 more card")
    visitor.see(".advice li", "more")
    visitor.check_layout("advisor-tunnel")
    visitor.tap(".decision .payment", "1 locomotive")
    visitor.see(".prompt", "Bob's turn")
    visitor.click("Take green")
    visitor.pick_cards("Which card took its place?", "locomotive", done=False)
    visitor.pick_cards("Three locomotives", "yellow", "yellow", "locomotive", "orange", "blue")
    visitor.see(".prompt", "the second card")
    visitor.tap("[aria-label='Take locomotive']")
    assert "cannot be the second card" in visitor.complaint()
    visitor.click("Draw from the deck")
    visitor.see(".advice li", "to win")
    visitor.click("Plan")
    visitor.see("[aria-label=Rivals]", "Bob")
    visitor.see(".board:has(.marks .plan)")
    assert in_view(visitor, ".advice li") and in_view(visitor, "[aria-label=Plan]")
    visitor.check_layout("advisor")

    visitor.click("Undo")
    visitor.see(".prompt", "Bob's turn")
    visitor.page.reload()
    visitor.see(".prompt", "Bob's turn")
    saved = visitor.download("Save")
    position = ttrai.read_record(saved).position(0).to_json()
    assert position["face_up"] == ["yellow", "yellow", "locomotive", "orange", "blue"]
    assert position["players"][0]["hand"] == {"blue": 1}
    assert (position["players"][0]["trains"], position["cards_drawn"]) == (43, 1)

    visitor.click("Other tables")
    visitor.upload(saved)
    visitor.see(".prompt", "Bob's turn")
    visitor.click("Review", "Start the review")
    visitor.see("[aria-label=Summary]", "Ann")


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

    visitor.click("Other tables")
    visitor.upload(record)
    visitor.click("Scores")
    first, *others = map(str, game.position(1).tickets)
    held = {one for seat in (0, 1) for one in game.position(seat).tickets}
    wrong = str(max((one for one in game.map.tickets if one not in held), key=lambda one: one.points))
    visitor.pick_tickets("Bob's tickets", wrong, *others)
    visitor.see("dialog .missed", wrong.partition(" - ")[0])
    visitor.click("Correct the tickets")
    visitor.pick_tickets("Bob's tickets", wrong, first)
    check_score_sheet(visitor)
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
    visitor.check_layout("position")
    ann = ttrai.read_position(visitor.download("Save")).to_json()["players"][0]
    assert (ann["hand"], ann["trains"]) == ({"blue": 4}, 43)
    visitor.click("Play on")
    visitor.see(".advice li", "to win")
    visitor.see(".aside .doubts", "Bob's number of cards is not given; assuming 8")
    visitor.check_layout("position-advised")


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
    for place in range(11):
        visitor.find(".hand .card").nth(place).click()
    visitor.see(".hand .why", "fit no pile")
    visitor.tap(".pile[data-key=same]")
    assert "all one colour" in visitor.complaint()
    visitor.find(".hand .card").nth(10).click()
    visitor.tap(".pile[data-key=same]")
    visitor.pick_cards("Which card did you draw?", "yellow", done=False)
    visitor.click("Enter the play…")
    visitor.pick_cards("What did Bob play?", "white", "purple", "purple")
    assert "fit no pile" in visitor.complaint()
    visitor.click("Remove purple", "Done")
    visitor.see(".prompt", "Your turn")
    for place in range(3):
        visitor.find(".hand .card").nth(place).click()
    visitor.tap(".pile[data-key=different]")
    visitor.labelled("Bob's score").fill("5")
    visitor.click("Done")
    visitor.click("Scores")
    visitor.see("dialog h2", "Ann wins")
    assert visitor.find("dialog .total").all_text_contents() == ["0", "5"]
    visitor.click("Review", "Start the review")
    visitor.see("[aria-label=Summary]", "2 judged")
    visitor.check_layout("pile-review")


def test_a_pile_position_is_set_up_and_advised(visitor):
    new_table(visitor, "Set up a position", game="pile")
    visitor.click("Hand…")
    visitor.pick_cards("Your hand", "red", "red", "red")
    for label, count in (("Same pile", 2), ("Bob's cards", 4), ("Bob's total", 3), ("Deck", 30)):
        visitor.labelled(label).fill(str(count))
        visitor.labelled(label).blur()
    visitor.check_layout("pile-position")
    visitor.click("Play on")
    assert "3 red on same" in visitor.see(".advice li")
    visitor.click("Play move 1")
    visitor.labelled("Bob's score").fill("2")
    visitor.click("Done", "Scores")
    check_score_sheet(visitor)
    assert visitor.find("dialog .total").all_text_contents() == ["0", "5"]


def test_a_blank_position_is_not_advised_without_a_warning(visitor):
    new_table(visitor, "Set up a position")
    visitor.see(".to-do", "Your hand is empty")
    visitor.check_layout("blank-position")
    visitor.click("Play on")
    visitor.see("dialog .doubts", "The row has 0 of its 5 cards")
    with visitor.refused():
        visitor.click("Play on anyway")
        assert "face-up cards" in visitor.complaint()
    visitor.click("Close", "Row…")
    visitor.pick_cards("The face-up cards", *["red"] * 5)
    visitor.click("Play on", "Play on anyway")
    visitor.see(".aside .doubts", "You hold no tickets")

    visitor.tap(".supply .card:has(.mark):not([data-color=tickets])")
    visitor.pick_cards("Which card", "blue", done=False)
    visitor.see(".hand", "Your hand · 1")


def test_the_editor_keeps_no_closed_twin_and_swallows_no_click_after_a_count(visitor):
    new_table(visitor, "Set up a position")
    visitor.labelled("Cards of Bob").fill("6")
    visitor.page.mouse.move(*visitor.middle_of(visitor.labelled("Routes of Bob")))
    with visitor.page.expect_response("**/CheckPosition"):
        visitor.page.mouse.down()  # It is still down when the count has been checked.
    visitor.settle()
    visitor.page.mouse.up()
    twins = visitor.find(
        '.route[data-a="Dallas"][data-b="Houston"], .route[data-b="Dallas"][data-a="Houston"]'
    )
    visitor.click_route(twins.first)
    visitor.see('.route[data-owner="1"]', "Houston")

    visitor.labelled("Routes of Ann").check()
    with visitor.refused():
        visitor.click_route(twins.last)
        assert "fewer than 4 players" in visitor.complaint()
    visitor.click_route(visitor.route("Seattle - Helena"), click_count=2)
    visitor.see('.route[data-owner="0"]', "Helena")
    visitor.click("Offer…")
    visitor.pick_tickets("choosing from", "Denver - El Paso", "Boston - Miami", "Toronto - Miami")
    visitor.see(".decision", "Keep at least 2.")
    ann, bob = visitor.download("Save")["players"]
    assert (len(ann["routes"]), len(bob["routes"]), bob["hand_size"]) == (1, 1, 6)


def test_the_plan_and_what_can_be_afforded_have_different_colours(visitor):
    def color(selector):
        return visitor.measure(visitor.find(selector).last, "one => getComputedStyle(one).stroke")

    open_position(visitor)
    visitor.see(".route.claimable")
    glow = color(".route.claimable:not([data-mark=advice]) .halo")
    visitor.click("Plan")
    visitor.see(".board:has(.marks .plan)")
    (red, _, blue), (plan_red, _, plan_blue) = (
        map(int, re.findall(r"\d+", one)) for one in (glow, color(".marks .plan path"))
    )
    assert blue > red and plan_red > plan_blue


def test_on_a_phone_a_question_under_the_board_comes_into_view(new_visitor):
    visitor = new_visitor(size=(PHONE[0], 600))
    open_position(visitor, to_move="Bob")
    visitor.find(".supply").evaluate("one => one.scrollIntoView()")
    visitor.click("Draw tickets")
    assert in_view(visitor, "[aria-label='How many were kept?']")


def test_a_station_with_none_left_and_a_tunnel_that_cannot_be_paid_say_why(visitor):
    ann = {"hand": ["red"] * 2, "stations": ["Wien", "Roma", "Riga"], "tickets": ["Paris - Wien"]}
    open_position(visitor, ann, map="europe")
    for place in ('[data-key="Station…"]', '.city[data-city="Paris"] .hit'):
        visitor.tap(place)
        visitor.see(".complaint p")
        visitor.check_layout("refusal")
        assert visitor.complaint() == "Ann has built all 3 stations."
    visitor.tap('[data-key="Station…"]')
    visitor.see(".complaint p")
    claim(visitor, "Barcelona - Pamplona", "2 red")
    assert not visitor.find(".complaint p").count()
    visitor.pick_cards("Which cards were turned up?", "red", "green", "green")
    visitor.see(".decision .why", "takes 1 red card, and Ann has none")


def test_any_mix_of_cards_can_be_picked_for_a_ferry_and_a_wrong_one_is_explained(visitor):
    hand = {"white": 2, "red": 3, "green": 2, "blue": 1, "black": 1}
    open_position(visitor, {"hand": hand, "tickets": ["Bergen - Narvik"]}, map="nordic")
    visitor.click("Claim…")
    visitor.option("Alborg - Oslo").click()
    assert "1 green, 1 blue, 1 black and 2 white" in visitor.see("dialog .payment")
    visitor.check_layout("mixes")
    visitor.click("Choose the cards…")
    visitor.see("dialog h2", "Pay for Alborg")
    picker = visitor.find("dialog").last
    for name in ("white", "white", "red", "red", "Done"):
        picker.get_by_role("button", name=name, exact=True).click()
    assert "any 3 cards may stand in for one" in visitor.complaint()
    assert picker.get_by_role("button", name="white", exact=True).get_attribute("aria-disabled") == "true"
    visitor.check_layout("picking")
    for name in ("red", "Done"):
        picker.get_by_role("button", name=name, exact=True).click()
    visitor.see(".log li", "claimed Alborg")
    assert moves_entered(visitor) == [{"claim": ["Alborg", "Oslo", "white"], "pay": {"red": 3, "white": 2}}]


def test_both_copies_of_a_country_ticket_can_be_dealt_and_kept(visitor):
    new_table(visitor, "Start from the deal", map="switzerland")
    visitor.pick_cards("Your opening cards", "red", "red", "blue", "green")
    visitor.see("dialog h2", "The tickets that you were dealt")
    for copy in visitor.find("dialog .option", re.compile("France . abroad")).all():
        copy.click()
    visitor.pick_tickets("The tickets that you were dealt", "Basel - Bern", "Basel - Brig", "Chur - abroad")
    visitor.pick_cards("The face-up cards", "red", "white", "white", "black", "yellow")
    visitor.see(".decision .ticket-card")
    for copy in visitor.find(".decision .ticket-card", re.compile("France . abroad")).all():
        copy.click()
    visitor.click("Keep 2 tickets")
    visitor.see(".holdings", "0 of 2 done")
    assert moves_entered(visitor) == [{"keep": [["France"], ["France"]]}]


def test_country_tickets_get_advice_a_plan_and_a_reading_of_the_rival(visitor):
    open_position(visitor, {"tickets": [["France"], ["Bern"]]}, map="switzerland")
    visitor.see(".advice li", "to win")
    visitor.click("Plan")
    visitor.see("[aria-label=Plan]", "France")
    visitor.see("[aria-label=Rivals]", "Bob")
    visitor.see(".board:has(.marks .plan)")
    visitor.check_layout("advisor-switzerland")


def test_a_rivals_mix_of_cards_is_picked_from_every_colour(visitor):
    open_position(visitor, {"tickets": ["Bergen - Narvik"]}, map="nordic", to_move="Bob")
    visitor.click("Claim…")
    visitor.option("Umea - Vaasa").click()
    visitor.click("Choose the cards…")
    visitor.see("dialog h2", "Pay for Umea")
    for name in ("orange", "purple", "purple", "Done"):
        visitor.find("dialog").last.get_by_role("button", name=name, exact=True).click()
    visitor.see(".log li", "claimed Umea")
    assert moves_entered(visitor)[0]["pay"] == {"orange": 1, "purple": 2}
