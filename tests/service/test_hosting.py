"""Hosted games, as a client sees them."""

import uuid

import pytest

from tests.service.playing import SHORT, Hosted, refused
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.games import GAMES, read_record


def started(client, *more):
    """A board game whose two people have chosen their tickets."""
    game = Hosted(client, None, None, *more, seed=5)
    for seat in range(len(game.tokens)):
        game.move(game.view(seat))
    return game


@pytest.mark.parametrize("kind", GAMES)
def test_a_person_plays_bots_to_the_end_and_gets_a_record_that_replays(client, kind):
    game = Hosted(client, "random", None, "random", game=kind)
    with refused("FAILED_PRECONDITION", "GAME_NOT_OVER"):
        game.call("GetRecord", 1)
    replies = game.play_out(1)
    view, events = replies[-1]["view"], [event for reply in replies for event in reply.get("events", ())]
    assert [event["number"] for event in events] == list(range(1, view["version"] + 1))
    score = read_record(game.call("GetRecord", None)["record"]).score()
    assert (view["over"], view["score"], view["winners"]) == (True, score.to_json(), list(score.winners))
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        game.call("SubmitMove", 1, move={"pass": True}, version=view["version"])


def test_a_watcher_resumes_from_any_event(client):
    game = Hosted(client, "random", "random", game="pile")
    events = [event for news in game.watch() for event in news["events"]]
    for after in (1, len(events) - 1, len(events)):
        assert [event for news in game.watch(after=after) for event in news["events"]] == events[after:]
    with pytest.raises(InvalidInput, match="after_event"):
        next(game.watch(after=len(events) + 1))


def test_a_view_can_be_had_as_it_was_at_any_version(client):
    game = Hosted(client, None, None)
    first = game.view(0)
    game.move(first)
    assert game.call("GetGame", 0, version=0)["view"] == first
    assert game.call("GetGame", 0, version=1)["view"] == game.view(0) != first
    with pytest.raises(InvalidInput, match=r"^version"):
        game.call("GetGame", 0, version=2)


def test_opening_choices_never_make_each_other_stale(client):
    game = Hosted(client, None, None, None)
    views = [game.view(seat) for seat in range(3)]
    assert [game.move(views[seat])["event_number"] for seat in (2, 0, 1)] == [1, 2, 3]
    assert game.view()["movers"] == [0]
    with refused("ABORTED", "STALE_MOVE"):
        game.call("SubmitMove", 0, move={"draw": "deck"}, version=2)


def test_a_repeated_move_takes_effect_once_and_another_from_that_view_is_stale(client):
    game = started(client)
    first, again = (game.call("SubmitMove", 0, move={"draw": "deck"}, version=2) for _ in range(2))
    assert (first["repeated"], again["repeated"]) == (False, True)
    assert first["event_number"] == again["event_number"] == game.view()["version"] == 3
    with refused("ABORTED", "STALE_MOVE"):
        game.call("SubmitMove", 0, move={"draw": "tickets"}, version=2)


def test_a_refused_move_changes_nothing(client):
    game = started(client)
    before = game.view(0)
    with pytest.raises(IllegalMove, match=r"^move"):
        game.call("SubmitMove", 0, move={"claim": ["Helena", "Duluth"], "pay": {"orange": 6}}, version=2)
    with pytest.raises(InvalidInput, match=r"^version: this field is required"):
        game.call("SubmitMove", 0, move={"draw": "deck"})
    with pytest.raises(InvalidInput, match=r"^version"):
        game.call("SubmitMove", 0, move={"draw": "deck"}, version=3)
    with refused("FAILED_PRECONDITION", "NOT_YOUR_TURN"):
        game.call("SubmitMove", 1, move={"draw": "deck"}, version=2)
    for stranger in (None, "owner"):
        with refused("PERMISSION_DENIED", "BAD_TOKEN"):
            game.call("SubmitMove", stranger, move={"draw": "deck"}, version=2)
    assert game.view(0) == before


def test_a_repeated_create_gives_the_same_game(client):
    request_id = str(uuid.uuid4())
    first, again = (Hosted(client, None, "random", request_id=request_id) for _ in range(2))
    assert (first.id, first.owner, first.tokens) == (again.id, again.owner, again.tokens)
    with refused("ALREADY_EXISTS", "REQUEST_ID_REUSED"):
        Hosted(client, None, None, request_id=request_id)
    with pytest.raises(InvalidInput, match=r"^request_id"):
        Hosted(client, None, None, request_id="1")


@pytest.mark.parametrize(
    ("asked", "fault"),
    [
        ({"seats": [{}]}, "^seats: .*2 to 5"),
        ({"seats": [{"name": "Ann"}, {"name": "ann"}]}, r"^seats\[1\]: two players"),
        ({"seats": [{}, {"bot": "greedy"}]}, r"^seats\[1\].bot: .*no bot 'greedy'"),
        ({"seats": [{}, {"bot": "random:time_ms=999999"}]}, r"^seats\[1\].bot: .*up to 10,000"),
        ({"seats": [{}, {}], "game": "pile", "options": SHORT["board"]}, "^options.map"),
        ({"seats": [{}, {}], "game": "chess"}, "^game"),
    ],
)
def test_a_game_that_cannot_be_is_refused_by_field(client, asked, fault):
    with pytest.raises(InvalidInput, match=fault):
        client.call("CreateGame", **asked)


def test_a_hint_is_a_legal_move_for_ones_own_turn(client):
    game = started(client)
    hint = game.call("GetHint", 0, bot="random")["suggestions"][0]["move"]
    assert hint in game.view(0)["position"]["legal_moves"]
    with refused("FAILED_PRECONDITION", "NOT_YOUR_TURN"):
        game.call("GetHint", 1, bot="random")


@pytest.mark.parametrize("quitter", [0, 1])
def test_whoever_resigns_loses_even_when_ahead(client, quitter):
    game = started(client)
    view = game.call("Resign", quitter)["view"]
    assert (view["over"], view["winners"], view["movers"]) == (True, [1 - quitter], [])
    assert game.call("Resign", quitter)["view"] == view
    assert game.view(0)["position"]["legal_moves"] == []
    assert len(game.call("GetRecord", None)["record"]["history"]) == 2


def test_the_others_play_on_after_a_resignation(client):
    game = started(client, None)
    view = game.call("Resign", 2)["view"]
    assert (view["over"], view["seats"][2]["resigned"], view["seats"][2]["bot"]) == (False, True, "expert")
    assert game.call("SubmitMove", 0, move={"draw": "deck"}, version=3)["event_number"] == 5
    with refused("FAILED_PRECONDITION", "SEAT_UNAVAILABLE"):
        game.call("AssignSeat", 2, seat=2, bot="")


def test_a_bot_takes_over_a_seat_and_gives_it_back(client):
    game = started(client)
    with refused("PERMISSION_DENIED", "BAD_TOKEN"):
        game.call("AssignSeat", 1, seat=0, bot="random")
    game.call("AssignSeat", "owner", seat=0, bot="random")
    view = next(news["view"] for news in game.watch(1) if news["view"]["movers"] == [1])
    with refused("FAILED_PRECONDITION", "SEAT_UNAVAILABLE"):
        game.call("SubmitMove", 0, move={"draw": "deck"}, version=view["version"])
    assert game.call("AssignSeat", 0, seat=0)["view"]["seats"][0]["bot"] == ""
    game.move(view)
    changes = [event["assigned_bot"] for event in next(game.watch())["events"] if "assigned_bot" in event]
    assert changes == ["random", ""]


def test_only_the_owner_deletes_a_game_and_its_watchers_are_told(client):
    game = Hosted(client, None, None)
    watching = game.watch()
    next(watching)
    with refused("PERMISSION_DENIED", "BAD_TOKEN"):
        game.call("DeleteGame", 0)
    game.call("DeleteGame", "owner")
    for look in (game.view, lambda: next(watching), lambda: client.call("GetGame", game_id="'; --\0")):
        with refused("NOT_FOUND", "NO_SUCH_GAME"):
            look()


def test_a_token_opens_only_its_own_game(client):
    one, other = Hosted(client, None, None), Hosted(client, None, None)
    with refused("PERMISSION_DENIED", "BAD_TOKEN"):
        client.call("GetGame", game_id=one.id, token=other.tokens[0])
