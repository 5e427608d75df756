"""Nordic Countries, Switzerland, six seats and a map's notes, over the wire."""

import pytest

from tests.rules.staging import table
from ttrai.board import builtin_map
from ttrai.v1.pieces_pb2 import Ticket
from ttrai_service.convert import to_json, to_message

NOTED = {"base": "usa", "add_cities": [{"city": "Boise", "mayor": "Bob"}]}
POSITION = table(None, {"tickets": [], "ticket_count": 0}, map=NOTED)
RECORD = {"map": NOTED, "players": ["Ann", "Bob"]}
WAY = {"map": NOTED, "from_city": "Denver", "to_city": "Omaha"}
LOADS_A_MAP = {
    "GetMap": {"map": NOTED, "draw": False},
    "FindRoute": WAY,
    "Race": WAY,
    "LayLine": WAY,
    "SayWay": WAY,
    "CheckMap": {"against": NOTED, "games": 0},
    "CreateGame": {"seats": [{}, {}], "options": {"map": NOTED}},
    "DealGame": {"players": ["Ann", "Bob"], "options": {"map": NOTED}},
    "ListLegalMoves": {"position": POSITION},
    "Score": {"position": POSITION},
    "GetStanding": {"position": POSITION},
    "DrawPosition": {"position": POSITION},
    "ReplayRecord": {"record": RECORD},
    "FollowGame": {"record": RECORD, "seat": 0, "deal": True},
}


@pytest.mark.parametrize("name", LOADS_A_MAP)
def test_every_call_that_loads_a_map_reports_a_column_that_was_passed_over(client, name):
    warnings = client.call(name, **LOADS_A_MAP[name])["warnings"]
    assert sum("the column 'mayor'" in warning for warning in warnings) == 1


def test_a_country_ticket_is_a_ticket_with_one_city():
    assert to_message(Ticket, ["Bern"]) == Ticket(city_a="Bern")
    assert to_json(Ticket(city_a="Bern")) == ["Bern"]


def test_a_map_tells_a_frontend_its_rules(client):
    nordic, swiss = (client.call("GetMap", map=name, draw=False) for name in ("nordic", "switzerland"))
    assert {(one["stand_in"], one["locomotives_wild"]) for one in nordic["routes"]} == {
        (0, False),
        (0, True),
        (3, True),
        (4, False),
    }
    assert (nordic["players_for_doubles"], nordic["tie_breaks"]) == (3, ["tickets", "longest_path"])
    assert sum(city["border"] for city in swiss["cities"]) == 17
    bern = swiss["tickets"][builtin_map("switzerland").ticket("Bern").index]
    assert (bern["starts"], [end["points"] for end in bern["ends"]]) == (["Bern"], [11, 8, 6, 5])


def test_a_hosted_game_seats_six_at_an_endless_deck(client):
    board = {"base": "usa", "max_players": 6, "deck": "endless"}
    created = client.call("CreateGame", seats=[{}] * 6, options={"map": board})
    sixth = {"game_id": created["game_id"], "token": created["seat_tokens"][5]}
    view = client.call("GetGame", **sixth)["view"]
    moved = client.call(
        "SubmitMove", **sixth, version=view["version"], move=view["position"]["legal_moves"][0]
    )
    assert moved["view"]["movers"] == [0, 1, 2, 3, 4]
