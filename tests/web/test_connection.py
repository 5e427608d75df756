"""A hosted game through a network that drops, or goes silent. The page's clock is wound on past each wait."""

import json

import pytest

from tests.web.clicker import play
from tests.web.relay import Relay

SOLO = (("Ann", "you"), ("Bob", "expert:level=1"))


@pytest.fixture
def relay(server):
    with Relay(server) as started:
        yield started


@pytest.fixture
def ann(relay, new_visitor):
    visitor = new_visitor(relay.url)
    visitor.page.clock.install()
    with visitor.refused():
        yield visitor


def wait_out(visitor, selector, text=None):
    """Let the page's time pass quickly until this is shown."""
    for _ in range(400):
        if visitor.find(selector, text).count():
            return
        visitor.page.clock.fast_forward(4000)
        visitor.page.wait_for_timeout(100)
    pytest.fail(f"{selector} is never shown with {text}")


def hand_size(server, visitor):
    game_id, token = visitor.page.url.split("/")[-2:]
    view = server.client.call("GetGame", game_id=game_id, token=token)["view"]
    return view["position"]["players"][view["seat"]]["hand_size"]


def test_two_friends_do_not_wait_for_each_other_when_a_connection_goes_silent(
    server, relay, ann, new_visitor
):
    ann.start_game(game="pile", seats=[("Bob", "friend"), ("Ann", "you")])
    bob = new_visitor()
    bob.page.goto(ann.labelled("Bob's link").input_value().replace(relay.url, server.url))
    ann.click("Close")
    bob.see(".prompt", "Your turn")
    relay.go_silent()
    play_one = bob.find(".hand .card")
    play_one.first.click()
    play_one.last.click()
    bob.tap(".pile[aria-disabled=false]")
    bob.see(".prompt", "Waiting for Ann")

    assert "Waiting for Bob" in ann.see(".prompt")
    ann.page.clock.fast_forward(41_000)
    ann.see(".outage", "connection is lost")
    ann.check_layout("outage")
    relay.mend()
    wait_out(ann, ".prompt", "Your turn")
    wait_out(ann, ".outage:empty")


@pytest.mark.parametrize("failure", ["dropped", "silent", "replies lost"])
def test_a_move_is_played_once_however_the_connection_fails(server, relay, ann, failure):
    ann.start_game(seats=SOLO)
    play(ann, 1)
    if failure == "dropped":
        relay.drop()
    else:
        relay.go_silent(but=["requests"] * (failure == "replies lost"))
    ann.click("Draw from the deck")
    wait_out(ann, ".outage", "connection is lost")
    while failure == "replies lost" and hand_size(server, ann) == 4:
        ann.page.wait_for_timeout(50)
    assert ann.see(".prompt") == "Sending your move…"
    relay.mend()
    wait_out(ann, ".prompt", "Take a second card")
    wait_out(ann, ".outage:empty")
    assert hand_size(server, ann) == 5
    assert not ann.find(".complaint p").count()


def test_a_game_is_created_once_though_the_first_reply_is_lost(relay, ann):
    requests = []
    ann.page.on("request", lambda sent: "CreateGame" in sent.url and requests.append(sent.post_data))
    ann.open()
    ann.see(".preview svg")
    relay.go_silent(but=["requests"])
    ann.click("Start the game")
    wait_out(ann, ".outage", "connection is lost")
    relay.mend()
    wait_out(ann, ".table")
    assert len(requests) > 1 and len(set(requests)) == 1 and json.loads(requests[0])["request_id"]


def test_the_board_is_drawn_again_after_a_failed_drawing(ann):
    failure = {"code": "internal", "details": [{"debug": {"reason": "INTERNAL", "faults": []}}]}
    ann.start_game(seats=SOLO)
    play(ann, 1)
    ann.page.route("**/DrawPosition", lambda route: route.fulfill(status=500, json=failure))
    ann.click("Claim…")
    ann.find("dialog .option").first.click()
    ann.find("dialog .payment").first.click()
    ann.see(".outage", "could not be drawn")
    assert not ann.find('.route[data-owner="0"]').count()
    ann.page.unroute("**/DrawPosition")
    wait_out(ann, '.route[data-owner="0"]')
    wait_out(ann, ".outage:empty")
