"""The line, the way and the patterns, through the calls that a frontend makes."""

import asyncio
import json
from itertools import pairwise

import pytest

from tests.maps.boards import tiny
from ttrai.activities.patterns import LEVELS
from ttrai.board.crossings import regions_crossed
from ttrai.board.directions import find_route
from ttrai.board.maps import builtin_map, load_map
from ttrai.errors import InvalidInput
from ttrai_service.calls.activities import ActivityCalls
from ttrai_service.calls.call import Call
from ttrai_service.settings import Limits
from ttrai_service.workers import Workers

USA = builtin_map("usa")
TO_MIAMI = {"from_city": "Little Rock", "to_city": "Miami"}
WEST = {"from_city": "Salt Lake City", "to_city": "San Francisco"}


@pytest.fixture(scope="module")
def call():
    workers = Workers(Limits())
    calls = ActivityCalls(Limits(), workers)

    def call(name, **request):
        return asyncio.run(getattr(calls, name)(Call(request, 0, "")))

    yield call
    workers.close()


def step(a, b, color=None):
    track = USA.routes_between(a, b)[0]
    return {"track": track.index, "color": color or str(track.color)}


def by_hints(call, name, key, **request):
    reply = call(name, **request)
    while not reply["done"]:
        reply = call(name, **request, **{key: [*reply[key], reply["hint"]]})
        assert reply["feedback"]["verdict"] == "right"
    return reply


@pytest.mark.parametrize("cities", [("Nashville", "Atlanta"), ("New Orleans",)])
def test_both_shortest_lines_from_little_rock_to_miami_are_right(call, cities):
    stops = ["Little Rock", *cities, "Miami"]
    steps = [step(a, b, "red" if b == "Atlanta" else None) for a, b in pairwise(stops)]
    reply = call("lay_line", **TO_MIAMI, steps=steps, shortest=True)
    assert (reply["done"], reply["trains"], reply["cities"], reply["hint"]) == (True, 9, stops, None)


@pytest.mark.parametrize(
    ("wrong", "shortest", "words"),
    [
        (step("Nashville", "Pittsburgh", "red"), False, "This track is yellow"),
        (step("Atlanta", "Miami"), False, "Start from Nashville"),
        (step("Nashville", "Little Rock"), False, "You have been to Little Rock"),
        (step("Nashville", "Raleigh"), True, "That way is longer"),
    ],
)
def test_a_wrong_step_is_turned_back_and_the_line_before_it_stands(call, wrong, shortest, words):
    first = step("Little Rock", "Nashville")
    reply = call("lay_line", **TO_MIAMI, steps=[first, wrong, first], shortest=shortest)
    assert (reply["steps"], reply["feedback"]["verdict"]) == ([first], "try_again")
    assert words in reply["feedback"]["message"]


def test_a_track_is_checked_before_its_colour_is_chosen(call):
    ends = {"map": tiny(), "from_city": "Bexley", "to_city": "Dover"}
    dead_end, onward = (call("lay_line", **ends, next_track=track) for track in (0, 1))
    assert "dead end" in dead_end["feedback"]["message"]
    assert (onward["feedback"]["verdict"], onward["steps"]) == ("right", [])


@pytest.mark.parametrize("board", ["usa", "europe", tiny()], ids=["usa", "europe", "tiny"])
def test_the_hints_lay_a_shortest_line_on_any_map(call, board):
    for seed in range(3):
        reply = by_hints(call, "lay_line", "steps", map=board, seed=seed)
        assert reply["trains"] == find_route(load_map(board), reply["from_city"], reply["to_city"]).trains


def test_salt_lake_city_to_san_francisco_goes_through_utah_nevada_and_california(call, run_ttrai):
    states = ["Utah", "Nevada", "California"]
    assert by_hints(call, "say_way", "answers", **WEST)["answers"] == ["W", *states]
    way = json.loads(run_ttrai("route", *WEST.values(), "--json").stdout)
    assert way["regions"] == way["legs"][0]["regions"] == states
    assert "Through California, Nevada, Utah" in run_ttrai("route", *reversed(WEST.values())).stdout


@pytest.mark.parametrize(
    ("answers", "verdict", "standing"),
    [
        (["west"], "right", 1),
        (["NW"], "nearly", 1),
        (["south-west"], "nearly", 1),
        (["S"], "try_again", 0),
        (["Utah"], "try_again", 0),
        (["W", "utah"], "right", 2),
        (["W", "Nevada"], "try_again", 1),
        (["W", "Utah", "Nevada", "California", "Oregon"], "try_again", 4),
    ],
)
def test_a_heading_one_point_off_is_nearly_and_states_come_in_order(call, answers, verdict, standing):
    reply = call("say_way", **WEST, answers=answers)
    assert (reply["feedback"]["verdict"], reply["answers"]) == (verdict, answers[:standing])


def test_nearly_goes_round_the_compass(call):
    reply = call("say_way", cities=["Seattle", "Vancouver"], answers=["NW"])
    assert reply["feedback"] == {"verdict": "nearly", "message": "Nearly! It is north."}


def test_a_line_of_ones_own_is_asked_about_leg_by_leg(call):
    reply = by_hints(call, "say_way", "answers", cities=["Portland", "Seattle", "Calgary"])
    assert reply["answers"] == [
        "N",
        "Oregon",
        "Washington",
        "NE",
        "Washington",
        "British Columbia",
        "Alberta",
    ]


def test_every_usa_route_has_its_crossings_both_ways_and_no_other_maps_cities_do(call):
    for route in builtin_map("usa-1910").routes:
        a, b = USA.city(route.a), USA.city(route.b)
        there, back = regions_crossed(a, b), regions_crossed(b, a)
        assert (there[0], back[0], set(there)) == (a.region, b.region, set(back))
    names = ["Seattle", "Calgary", "Corby", "Dover"]
    cities = [[name, f"{name}shire", 50 + place, 0] for place, name in enumerate(names)]
    routes = [[a, b, 2] for a, b in pairwise(names)]
    other = tiny(cities=cities, routes=routes, tickets=[["Seattle", "Dover", 6], ["Calgary", "Dover", 4]])
    assert find_route(load_map(other), *names[:2]).regions == ("Seattleshire", "Calgaryshire")
    assert by_hints(call, "say_way", "answers", map=other, cities=names)["answers"] == ["N"] * 3


@pytest.mark.parametrize("level", range(1, len(LEVELS) + 1))
def test_a_pattern_goes_on_in_only_one_way_and_a_copy_is_the_row(call, level):
    reply = by_hints(call, "follow_pattern", "colors", level=level, seed=level)
    shown, whole = reply["shown"], reply["shown"] + reply["colors"]
    periods = [size for size in range(1, len(shown) // 2 + 1) if shown[size:] == shown[:-size]]
    assert periods == [len(LEVELS[level - 1])] and whole[periods[0] :] == shown
    assert set(shown) < set(reply["choices"])
    assert by_hints(call, "follow_pattern", "colors", level=level, seed=level, copy=True)["colors"] == shown


def test_a_wrong_colour_is_not_laid(call):
    first = call("follow_pattern")["hint"]
    reply = call("follow_pattern", colors=[first, first])
    assert (reply["colors"], reply["feedback"]["verdict"]) == ([first], "try_again")


@pytest.mark.parametrize(
    ("name", "asked", "message"),
    [
        ("lay_line", {"from_city": "Miami", "to_city": "MIAMI"}, "not Miami twice"),
        ("say_way", {"from_city": "Miami", "to_city": "Miami"}, "not Miami twice"),
        ("race", {"from_city": "Miami"}, "to_city: this field is required"),
        ("race", {"from_city": "Miamy", "to_city": "Denver"}, "from_city: unknown city 'Miamy'"),
        ("race", {"bot": "expert"}, "bot: unknown race bot 'expert'"),
        ("say_way", {"map": tiny()}, "headings need coordinates, and this map gives none for"),
        ("say_way", {"cities": ["Miami", "Denver"]}, "cities: there is no route Miami - Denver"),
        ("say_way", {"cities": ["Miami"]}, "cities: a line has two or more cities"),
        ("lay_line", {"steps": [{"track": 100, "color": "red"}]}, r"steps\[0\]: there is no track 100"),
        ("lay_line", {"steps": [{"track": 1}]}, "say which colour"),
        ("lay_line", {"steps": [{}] * 10_000}, "it lists 10000"),
        ("follow_pattern", {"colors": ["gray"]}, r"colors\[0\]: unknown train colour 'gray'"),
        ("follow_pattern", {"level": 11}, "level: the levels are 1 to 10, not 11"),
    ],
)
def test_bad_input_gets_a_plain_message(call, name, asked, message):
    with pytest.raises(InvalidInput, match=message):
        call(name, **asked)
