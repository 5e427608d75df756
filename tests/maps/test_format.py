import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.maps.boards import EXAMPLES, refusal, tiny
from ttrai.board.map import MAX_CITIES, MAX_ROUTES, MAX_TICKETS, City, Route, Ticket, TicketDeal
from ttrai.board.maps import builtin_map, load_map, map_to_json
from ttrai.cards import Color
from ttrai.errors import InvalidInput

SAMPLES = Path(__file__).with_name("samples")
ROUTES, TICKETS = tiny()["routes"], tiny()["tickets"]


def test_a_version_1_map_opens_as_it_always_has():
    board = load_map(SAMPLES / "version-1.json")
    assert (board.name, board.trains, board.min_players, board.max_players) == ("fjords", 20, 2, 3)
    assert (board.opening_deal, board.later_deal) == (TicketDeal(1, 1, 1, True), TicketDeal(2, 1, 0, True))
    assert (board.longest_path_bonus, board.globetrotter_bonus) == (0, 10)
    assert (board.stations, board.unbuilt_station_points) == (2, 3)
    assert (board.cities[0], board.cities[3]) == (City("Ås", "East", 59.7, 10.8), City("Voss"))
    assert board.routes == (
        Route(0, "Ås", "Voss", 2, Color.RED, 2, tunnel=True, twin=1),
        Route(1, "Ås", "Voss", 3, Color.BLUE, 4, ferry_locomotives=1, twin=0),
        Route(2, "Voss", "Hell", 1, Color.GRAY, 1, twin=3),
        Route(3, "Voss", "Hell", 1, Color.GRAY, 1, twin=2),
        Route(4, "Hell", "Bodø", 9, Color.GRAY, 27),
    )
    assert board.tickets[2:4] == (Ticket(2, "Hell", "Voss", 1), Ticket(3, "Ås", "Bodø", 12, long=True))


def test_version_1_changes_to_a_base_open_as_they_always_have():
    board = load_map(SAMPLES / "version-1-changes.yaml")
    assert (board.name, board.trains, board.stations) == ("version-1-changes", 40, 3)
    assert board.opening_deal == TicketDeal(3, 3, 1, True)
    assert (len(board.cities), len(board.routes), len(board.tickets)) == (48, 100, 46)
    assert [(one.color, one.twin) for one in board.routes_between("Berlin", "Frankfurt")] == [
        (Color.BLACK, None)
    ]
    assert (board.route("Dublin", "Lisboa").points, board.route("Stockholm", "Petrograd").points) == (18, 21)
    assert board.ticket("Madrid", "Dublin").points == 10
    assert len(builtin_map("europe").routes) == 101


@pytest.mark.parametrize("path", [SAMPLES / "version-1.json", EXAMPLES / "house-rules.yaml"])
def test_an_own_map_travels_whole_and_comes_back_as_the_same_object(path):
    board = load_map(path)
    assert load_map(json.loads(json.dumps(map_to_json(board)))) is board


def test_a_changed_map_that_keeps_a_builtin_name_is_not_taken_for_it():
    assert map_to_json(load_map({"name": "usa", "base": "usa", "trains": 30}))["trains"] == 30


def test_without_a_table_of_cities_the_routes_name_them():
    assert load_map(tiny(cities=None)) is load_map(tiny())


def test_keys_and_values_read_as_people_type_them():
    typed = [
        {"City A": "alton", "CITY_B": " Bexley ", "Length": "2", "Colour": "RED", "tunnel": "no"},
        {"from": "Bexley", "to": "Corby", "length": 3.0, "color": "Blue"},
        ["Corby", "Bexley", "3", "green"],
        ["Corby", "Dover", 1, "grey", None, ""],
    ]
    assert load_map(tiny(routes=typed)) is load_map(tiny())


def test_no_file_is_read_unless_a_folder_is_given():
    path = EXAMPLES / "new-zealand.json"
    assert "no file can be read" in refusal(str(path))
    assert "no file can be read" in refusal(tiny(routes=str(EXAMPLES / "new-zealand-routes.csv")))
    assert "unknown map" in refusal({"base": path.name}, EXAMPLES)
    assert load_map(path.name, EXAMPLES).name == "new-zealand"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"routes": [*ROUTES, ["Alton", "Dovre", 2]]},
            "routes[4]: unknown city 'Dovre'; did you mean 'Dover'",
        ),
        ({"routes": [*ROUTES, ["Corby", "Bexley", 3]]}, "routes[4]: Corby - Bexley is a third track"),
        ({"routes": [*ROUTES, ["Alton", "Dover", 7]]}, "length 7, which has no score"),
        ({"routes": [*ROUTES, ["Alton", "Dover", 13]]}, "from 1 to 12, not 13"),
        ({"routes": [*ROUTES, ["Alton", "Dover", "1.000"]]}, "whole number"),
        ({"routes": [*ROUTES, ["Alton", "Dover", True]]}, "whole number"),
        ({"routes": [*ROUTES, ["Alton", "Dover"]]}, "Alton - Dover, length: this is required"),
        ({"routes": [*ROUTES, ["Alton", "Alton", 1]]}, "joins a city to itself"),
        ({"routes": [*ROUTES, ["Alton", "Dover", 1, "locomotive"]]}, "unknown route colour"),
        ({"routes": [*ROUTES, ["Alton", "Dover", 1, "gray", False, 2]]}, "only 1 spaces"),
        ({"routes": [*ROUTES, ["Alton", "Dover", 2, "gray", True, 1]]}, "both a tunnel and a ferry"),
        ({"routes": [*ROUTES, ["Alton", "Bexley", 3, "red"]]}, "another colour"),
        ({"routes": ROUTES[:3]}, "tickets[1]: no routes can join the ticket Bexley - Dover"),
        ({"routes": []}, "at least one route"),
        ({"cities": []}, "cities: a map needs"),
        ({"add_cities": ["---"]}, "no letter or digit"),
        ({"routes": None}, "routes: this key is required"),
        ({"tickets": [*TICKETS, ["Corby", "Alton", 6]]}, "listed already, at tickets[0]"),
        ({"tickets": [*TICKETS, ["Alton", "Dover", 101]]}, "from 1 to 100"),
        ({"tickets": [*TICKETS, ["Alton", "Dover", 6, True]]}, "deals none of the map's 1 long tickets"),
        ({"cities": ["Alton", "Bexley", "Corby", "Dover", "DOVER"]}, "listed already, at cities[3]"),
        ({"cities": ["Alton", "Bexley", "Corby", ["Dover", "Kent", 51]]}, "both latitude and longitude"),
        ({"cities": ["Alton", "Bexley", "Corby", ["Dover", "Kent", "nan", 1]]}, "expected degrees"),
        ({"name": "a\x00b"}, "control character"),
        ({"max_players": 3}, "takes 3 regular tickets, and there are 2"),
        ({"min_players": 3}, "more than max_players"),
        ({"max_players": 7}, "from 2 to 6"),
        ({"trains": 121}, "from 3 to 120"),
        ({"stations": 4}, "from 0 to 3"),
        ({"longest_path_bonus": 101}, "from 0 to 100"),
        ({"route_points": {"1": 1, "2": 2, "3": 101}}, "from 0 to 100"),
        ({"route_points": {"1": 1, "2": 2}}, "length 3, which has no score"),
        ({"opening_deal": {"deal": 1}}, "nobody can keep 2 of 1"),
        ({"opening_deal": {"deal": 6, "long": 1}}, "at most 6 tickets, not 7"),
        ({"opening_deal": {"deal": 1, "long": 1}}, "a long ticket cannot go under the deck"),
        ({"later_deal": {"long": 1}}, "later_deal.long"),
        ({"remove_routes": [["Alton", "Bexley", "blue"]]}, "no blue route Alton - Bexley to remove"),
        ({"trians": 30}, "did you mean 'trains'"),
        ({"version": 4}, "needs a newer ttrai"),
    ],
)
def test_a_fault_is_named(changes, words):
    assert words in refusal(tiny(**changes))


def test_one_slip_gives_one_fault():
    for slip in (["Alten", "Bexley", 2], ["Alton", "Bexley", "two"], ["Alton", "Bexley", 2, "rde"]):
        assert len(refusal(tiny(routes=[slip, *ROUTES[1:]])).splitlines()) == 1


@pytest.mark.parametrize("suffix", [".json", ".yaml"])
def test_every_fault_of_a_map_file_is_listed_with_its_line(tmp_path, suffix):
    path = tmp_path / f"mine{suffix}"
    path.write_text(
        """{"base": "usa",
        "trains": 0,
        "add_cities": ["Juneau"],
        "add_routes": [
            ["Denver", "Atlantis", 2],
            ["Dallas", "Houston", 1],
            ["Miami", "Houston", 7]],
        "add_tickets": [["Juneau", "Miami", 30]]}"""
    )
    assert [fault.split(": ")[0] for fault in refusal(path).splitlines()] == [
        f"{path.name}, line 2 (trains)",
        f"{path.name}, line 5 (add_routes[0])",
        f"{path.name}, line 6 (add_routes[1])",
        f"{path.name}, line 7 (add_routes[2])",
        f"{path.name}, line 8 (add_tickets[0])",
    ]


@pytest.mark.parametrize(
    ("key", "limit"), [("cities", MAX_CITIES), ("routes", MAX_ROUTES), ("tickets", MAX_TICKETS)]
)
def test_a_table_past_its_limit_is_refused_before_its_rows_are_read(key, limit):
    assert refusal(tiny(**{key: [None] * (limit + 1)})).endswith(f"and this has {limit + 1:,}")


def test_limits_hold_for_rows_that_are_added_or_implied():
    added = [f"Town {number}" for number in range(MAX_CITIES)]
    assert f"at most {MAX_CITIES} cities" in refusal({"base": "usa", "add_cities": added})
    assert f"at most {MAX_CITIES} cities" in refusal(
        tiny(cities=None, add_routes=[["Alton", town, 1] for town in added])
    )


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 13)
    | st.floats()
    | st.sampled_from(["Alton", "Dover", "red", "usa", ""]),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["deal", "long", "city", "1"]), inner)
    ),
    max_leaves=12,
)
KEYS = [*map_to_json(load_map(tiny())), "base", "add_cities", "add_routes", "remove_routes", "remove_tickets"]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.dictionaries(st.sampled_from(KEYS), JSON, max_size=3))
def test_any_input_is_a_map_that_can_be_written_again_or_is_refused(changes):
    try:
        board = load_map(tiny(**changes))
    except InvalidInput as error:
        assert error.faults
    else:
        assert load_map(map_to_json(board)) is board
