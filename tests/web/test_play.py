import json
import re

import pytest

import ttrai
from tests.needs import slow
from tests.service.servers import Server
from tests.web.checks import check_score_sheet, in_view
from tests.web.clicker import next_click, play
from tests.web.visitor import DESKTOP, PHONE
from ttrai.board import Claim

MARKUP = "<img src=x onerror=alert(1)>"


def final_record(visitor):
    """The finished game's record, once the totals shown have been held to the referee's."""
    check_score_sheet(visitor)
    saved = visitor.download("Save the record")
    totals = [player["total"] for player in ttrai.read_record(saved).score().to_json()["players"]]
    assert sorted(map(int, visitor.find("dialog .total").all_text_contents())) == sorted(totals)
    return saved


def table_text(visitor):
    next_click(visitor)
    visitor.see(".log li")
    visitor.settle()
    return [visitor.see(part) for part in (".tray", ".holdings", ".stats")]


def test_a_whole_usa_game_with_a_hint_a_reload_and_its_review(visitor):
    visitor.open()
    visitor.see(".preview svg")
    visitor.check_layout("lobby")
    visitor.start_game()
    play(visitor, 6)
    before = table_text(visitor)
    visitor.click("Hint")
    assert "%" in visitor.see(".advice li .chance") and visitor.see(".advice .reason")
    assert visitor.find(".pin, .supply .mark").count() >= 1
    visitor.check_layout("hint")

    visitor.page.reload()
    assert table_text(visitor) == before

    assert any("Final round" in warning for warning in play(visitor))
    record = final_record(visitor)
    visitor.check_layout("scores")
    score = ttrai.read_record(record).score().to_json()
    assert visitor.find("dialog .done").count() == sum(one["tickets_completed"] for one in score["players"])

    visitor.click("Review")
    visitor.labelled("Depth").select_option(label="Quick")
    visitor.click("Start the review")
    visitor.see(".plot polyline")
    visitor.click("Next error")
    visitor.see(".grade", "?")
    visitor.see(".aside .marked", "★")
    visitor.check_layout("review")
    visitor.find(".plot").click()
    step = int(visitor.labelled("Move").input_value())
    assert abs(step - len(record["history"]) / 2) < 10
    visitor.page.keyboard.press("ArrowRight")
    visitor.see(".prompt", f"Move {step + 2} of")


@slow
def test_a_whole_europe_game_with_a_station_tunnels_and_ferries(visitor):
    visitor.start_game(map="europe")
    next_click(visitor)
    visitor.check_layout("opening")
    play(visitor, 1)
    visitor.tap('.city[data-city="Wien"] .hit')
    visitor.see("dialog h2", "Build a station in Wien")
    visitor.check_layout("payment")
    play(visitor)
    record = ttrai.read_record(final_record(visitor))
    ann = record.position(0).players[0]
    assert list(ann.stations) == ["Wien"]
    assert any(route.tunnel for route in ann.routes) and any(route.ferry_locomotives for route in ann.routes)


@slow
def test_a_whole_nordic_game_with_ferries_and_mixed_payments(visitor):
    visitor.start_game(map="nordic")
    play(visitor, 1)
    visitor.click("Hint")
    visitor.see(".advice .reason")
    visitor.check_layout("nordic")
    play(visitor)
    record = ttrai.read_record(final_record(visitor))
    claims = [one.move for one in record.history if one.seat == 0 and isinstance(one.move, Claim)]
    assert any(sum(claim.pay) > claim.route.length for claim in claims)


@slow
def test_a_whole_swiss_game_with_country_tickets(visitor):
    visitor.start_game(map="switzerland", seed=13)
    next_click(visitor)
    visitor.tap(".ticket-card", "abroad")
    assert re.search(r"(France|Germany|Austria|Italy)\s\d+ · ", visitor.see(".ticket-card .ends"))
    visitor.check_layout("switzerland")
    play(visitor)
    record = ttrai.read_record(final_record(visitor))
    visitor.see("dialog :is(.done, .missed)", "abroad")
    assert any(ticket.is_country for ticket in record.position(0).tickets)


def test_the_sixth_seat_plays_at_an_endless_deck(visitor, server):
    board = {"base": "usa", "max_players": 6, "deck": "endless"}
    seats = [*({"bot": "builder"} for _ in range(5)), {"name": "Fay"}]
    created = server.client.call("CreateGame", seats=seats, options={"map": board}, seed=1)
    visitor.open(f"#/game/{created['game_id']}/{created['seat_tokens'][5]}")
    play(visitor, 1)
    next_click(visitor)
    assert visitor.find(".log li", "Fay").count() == 1
    assert not re.search(r"\d", visitor.see("[aria-label^='Draw from the deck']"))
    visitor.check_layout("six-seats")


def test_a_whole_pile_game_on_a_phone(new_visitor):
    visitor = new_visitor(size=PHONE)
    visitor.start_game(game="pile", rounds=2)
    play(visitor, 1)
    visitor.click("Hint")
    visitor.see(".advice li", "to win")
    visitor.check_layout("pile")
    visitor.click("Play move 1")
    assert any("Final round" in warning for warning in play(visitor))
    assert final_record(visitor)["rounds"] == 2
    visitor.check_layout("pile-scores")


def test_a_turn_needs_only_the_keyboard(visitor):
    keyboard = visitor.page.keyboard

    def tab_to(selector):
        for _ in range(60):
            if visitor.page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    visitor.start_game()
    next_click(visitor)
    for _ in range(2):
        tab_to(".decision input:not(:checked)")
        keyboard.press("Space")
    assert visitor.find(".ticket-line").count() >= 2
    tab_to("[data-key=keep]")
    visitor.settle()
    keyboard.press("Enter")
    visitor.see(".prompt", "Your turn")
    tab_to('[data-key="Claim…"]')
    visitor.settle()
    keyboard.press("Enter")
    keyboard.type("van sea")
    tab_to("dialog .option")
    keyboard.press("Enter")
    visitor.see("dialog .payment:focus")
    keyboard.press("Enter")
    visitor.see('.route[data-owner="0"]', "Seattle")

    next_click(visitor)
    visitor.click_route(visitor.route("Seattle - Helena"))
    assert "takes 6 yellow cards, and Ann has" in visitor.complaint()


@slow
def test_friends_play_by_link_through_a_restart_and_names_stay_text(new_visitor, tmp_path):
    with Server(tmp_path, "--api-key", "a-key-for-the-table") as server:
        host, friend = new_visitor(server.url), new_visitor(server.url)
        with host.refused():
            host.open()
            host.labelled("API key").fill("a-key-for-the-table")
            host.click("Done")
            host.see(".seat-row")
        host.start_game(game="pile", seats=[("Ann", "you"), (MARKUP, "friend")])
        link = host.labelled(f"{MARKUP}'s link").input_value()
        host.check_layout("invite")
        host.click("Close")
        friend.page.goto(link)
        friend.see(".prompt", "Waiting for Ann")

        with host.refused(), friend.refused():
            server.kill()
            host.see(".outage", "connection is lost")
            server.start()
            for one in (host, friend):
                one.find(".outage:empty").wait_for(state="attached")
        while not (click := next_click(host))["endsMove"]:
            host.page.mouse.click(click["x"], click["y"])
        host.page.mouse.click(click["x"], click["y"])
        friend.see(".plate .last", "played")
        friend.click("Resign", "Resign")
        host.see("dialog", f"{MARKUP} resigned")
        check_score_sheet(host)
        assert not host.find("main img, dialog img").count()

        # A link stands in for the key, for the board and its review too.
        host.start_game(seats=[("Ann", "you"), ("Bob", "friend")])
        friend.page.goto(host.labelled("Bob's link").input_value())
        friend.see(".city.waiting")
        friend.tap(".supply .card")
        assert "must first choose" in friend.complaint()
        friend.click("Resign", "Resign")
        check_score_sheet(friend)
        friend.click("Review")
        friend.see(".reviewing .board")


def test_a_link_to_no_game_says_so(visitor):
    with visitor.refused():
        visitor.open("#/game/nothing")
        assert "game" in visitor.see(".dead-end p")


def test_seats_are_reordered_with_their_names_and_a_bot_does_not_keep_the_invitation_shut(visitor):
    def seats():
        return visitor.find(".seat-row :is(input, select)").evaluate_all("all => all.map(one => one.value)")

    visitor.open()
    visitor.set_up(seats=[("Ann", "you"), ("Bot", "expert:level=1"), ("Cy", "friend")])
    visitor.labelled("Who is player 2").select_option("you")
    assert seats() == ["Bot", "expert:level=1", "Ann", "you", "Cy", "friend"]
    visitor.click("Move up player 3")
    assert seats() == ["Bot", "expert:level=1", "Cy", "friend", "Ann", "you"]

    held = []
    visitor.page.route("**/GetGame", lambda route: held.append(route), times=1)
    with visitor.page.expect_request("**/GetGame") as asked:
        visitor.click("Start the game")
    while not visitor.page.request.fetch(asked.value).json()["json"]["view"]["version"]:
        pass  # The page is to see the game only after the bot has chosen its tickets.
    held[0].continue_()
    visitor.see("dialog", "Cy's link")


def test_a_resigned_games_score_adds_up_and_opens_at_its_winner_on_a_phone(new_visitor):
    visitor = new_visitor(size=PHONE)
    bots = [(name, "expert:level=1") for name in ("Bo", "Cy", "Di", "Ed")]
    visitor.start_game(seats=[("Ann", "you"), *bots], map="europe")
    play(visitor, 2)
    visitor.click("Resign", "Resign")
    check_score_sheet(visitor)
    assert in_view(visitor, "dialog .winner")
    assert "Resigned" in visitor.find("dialog .scores > li").last.text_content()
    visitor.check_layout("resigned")
    visitor.click("New game")
    for size in (PHONE, DESKTOP):
        visitor.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert in_view(visitor, ".saved li")
    visitor.check_layout("lobby-with-games")


def test_six_players_fit_the_column_and_a_failed_bot_is_named(visitor):
    """The table is the server's own for five, with a sixth seat added on its way to the page."""

    def with_six(route):
        reply = route.fetch().json()
        view = reply["json"]["view"]
        view["seats"].append({"name": "Florence", "bot": "quick", "failed_bot": "expert"})
        view["position"]["players"].append(view["position"]["players"][-1] | {"name": "Florence"})
        route.fulfill(json=reply)

    def as_five(route):
        request = route.request.post_data_json
        request["position"]["json"]["players"].pop()
        reply = route.fetch(post_data=json.dumps(request)).json()
        reply["json"].get("players", []).extend(reply["json"].get("players", [])[-1:])
        route.fulfill(json=reply)

    bots = [(name, "expert:level=1") for name in ("Brunel", "Casey", "Dora", "Elijah")]
    visitor.start_game(seats=[("Ann", "you"), *bots], map="europe")
    play(visitor, 3)
    visitor.page.route("**/WatchGame", lambda _: None)
    visitor.page.route("**/GetGame", with_six)
    visitor.page.route(re.compile("DrawPosition|GetStanding"), as_five)
    visitor.page.reload()
    visitor.see(".log", "Florence's bot, expert, failed, so quick plays on")
    visitor.settle()
    assert visitor.find(".plate").count() == 6
    assert visitor.find(".column.left").evaluate("column => column.scrollHeight <= column.clientHeight")
    visitor.check_layout("six")


def test_a_game_of_bots_is_shown_at_a_pace_and_can_be_paused_and_stepped(visitor):
    def shown():
        return int(visitor.find(".table").get_attribute("data-version"))

    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)
    visitor.start_game(seats=[("Bo", "expert:level=1"), ("Cy", "expert:level=1")], game="pile", rounds=1)
    with visitor.page.expect_response("**/WatchGame") as watched:
        visitor.page.reload()
    watched.value.finished()  # The bots have played it all.
    assert shown() == 0
    visitor.page.clock.run_for(1000)
    visitor.see('.table[data-version="1"]')
    visitor.button("Pause").click()
    visitor.page.clock.run_for(5000)
    visitor.button("Step").click()
    visitor.see('.table[data-version="2"]')
    assert visitor.find(".log li").count() == 2
    visitor.page.reload()
    assert visitor.see(".table") and shown() == 2
    visitor.button("Pause").click()
    visitor.page.clock.resume()
    visitor.check_layout("bots")
    visitor.click("Skip to the end")
    check_score_sheet(visitor)
