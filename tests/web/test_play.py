import pytest

import ttrai
from tests.service.servers import Server
from tests.web.clicker import next_click, play
from tests.web.visitor import PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def final_record(visitor):
    """The finished game's record, once the totals shown have been held to the referee's."""
    visitor.see("dialog .scores")
    saved = visitor.download("Save the record")
    totals = [player["total"] for player in ttrai.read_record(saved).score().to_json()["players"]]
    assert sorted(map(int, visitor.find("dialog .total").all_text_contents())) == sorted(totals)
    return saved


def table_text(visitor):
    next_click(visitor)
    visitor.see(".log li")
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


def test_a_whole_europe_game_with_a_station_tunnels_and_ferries(visitor):
    visitor.start_game(map="europe")
    next_click(visitor)
    visitor.check_layout("opening")
    play(visitor, 1)
    visitor.find('.city[data-city="Wien"] .hit').click()
    visitor.see("dialog h2", "Build a station in Wien")
    visitor.check_layout("payment")
    play(visitor)
    record = ttrai.read_record(final_record(visitor))
    ann = record.position(0).players[0]
    assert list(ann.stations) == ["Wien"]
    assert any(route.tunnel for route in ann.routes) and any(route.ferry_locomotives for route in ann.routes)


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
    keyboard.press("Enter")
    visitor.see(".prompt", "Your turn")
    tab_to('[data-key="Claim…"]')
    keyboard.press("Enter")
    keyboard.type("van sea")
    tab_to("dialog .option")
    keyboard.press("Enter")
    visitor.see("dialog .payment:focus")
    keyboard.press("Enter")
    visitor.see('.route[data-owner="0"]', "Seattle")

    next_click(visitor)
    visitor.click_route(visitor.route("Seattle - Helena"))
    assert "lacks the cards" in visitor.complaint()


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
            host.see(".prompt", "connection is lost")
            server.start()
            host.see(".prompt", "Your turn")
            friend.see(".prompt", "Waiting for Ann")
        while not (click := next_click(host))["endsMove"]:
            host.page.mouse.click(click["x"], click["y"])
        host.page.mouse.click(click["x"], click["y"])
        friend.see(".plate .last", "played")
        friend.click("Resign", "Resign")
        host.see("dialog", f"{MARKUP} resigned")
        assert not host.find("main img, dialog img").count()


def test_a_link_to_no_game_says_so(visitor):
    with visitor.refused():
        visitor.open("#/game/nothing")
        assert "game" in visitor.see(".dead-end p")
