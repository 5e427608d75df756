"""The rules of Nordic Countries and Switzerland, and the deck, in a map of one's own."""

import json
from pathlib import Path

import pytest

import ttrai
from tests.maps.boards import refusal, tiny
from ttrai.activities.course import pick_course
from ttrai.board.map import End
from ttrai.board.maps import builtin_map, load_map
from ttrai.board.maps.difference import compare_maps
from ttrai.board.maps.survey import choke_points, mispriced_tickets, oddities, summarize
from ttrai.board.maps.writing import whole_map_json
from ttrai.board.picture import Marks, draw_map

SAMPLE = Path(__file__).with_name("samples") / "version-3.json"
OWN = json.loads(SAMPLE.read_text())
SWISS = builtin_map("switzerland")


def test_the_boards_have_their_published_totals():
    assert summarize(builtin_map("nordic")) == (39, 81, 14, 207, 10, 24, 46, 460)
    assert summarize(SWISS)[:7] == (34 + 17, 88, 12, 205, 42, 0, 34 + 12)
    assert sum(ticket.points for ticket in SWISS.tickets if not ticket.is_country) == 258


def test_a_version_3_map_opens_as_it_always_has():
    board = load_map(SAMPLE)
    assert (board.deck, board.endless_deck) == ((9, 0, 0, 0, 8, 0, 0, 0, 3), False)
    assert (board.face_up_locomotive_ends_turn, board.three_locomotive_reset) == (False, False)
    assert (board.players_for_doubles, board.tie_breaks) == (2, ("longest_path", "tickets"))
    assert [(one.most_locomotives, one.stand_in) for one in board.routes] == [(0, 0), (2, 3), (0, 0), (0, 0)]
    assert [(one.a, one.points, one.copy) for one in board.tickets] == [
        ("Alton", 2, 0),
        ("Alton", 2, 1),
        ("Alton", 3, 0),
        ("France", 2, 0),
        ("France", 2, 1),
    ]
    assert board.tickets[-1].starts == ("Calais", "Dieppe")
    assert board.tickets[-1].ends == (End("Belgium", ("Ostend",), 6), End("Bexley", ("Bexley",), 2))
    assert load_map(json.loads(json.dumps(whole_map_json(board)))) is board


def test_a_map_that_needs_no_new_key_is_written_without_them():
    """Stored games and tournaments know their map by what is written."""
    written = whole_map_json(load_map(tiny()))
    assert written["version"] == 1
    assert " ".join(written) == (
        "version name trains min_players max_players opening_deal later_deal longest_path_bonus "
        "globetrotter_bonus stations unbuilt_station_points route_points cities routes tickets"
    )


def test_a_base_hands_down_all_its_rules():
    for name in ("nordic", "switzerland"):
        assert load_map({"base": name, "name": name}) is builtin_map(name)


def cities_with(**changes):
    return [*OWN["cities"][:-1], OWN["cities"][-1] | changes]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"deck": "infinite"}, "expected endless, or a count"),
        (
            {"deck": {"locomotive": 12}},
            "take 13 cards, and it has 12, since a colour that is left out has none",
        ),
        ({"deck": {"red": 600, "blue": 600}}, "at most 1,000 cards"),
        ({"deck": {"red": 20, "gray": 20}}, "unknown card colour 'gray'"),
        ({"locomotives_pay_for": ["tunels"]}, "did you mean 'tunnels'"),
        ({"tie_breaks": "tickets, tickets"}, "tickets is listed twice"),
        ({"stations": 1}, "country tickets can have no stations"),
        ({"add_routes": [["Alton", "Bexley", 2, "blue", True, 0, 3]]}, "is a tunnel.*no stand_in"),
        ({"add_routes": [["Alton", "Bexley", 2, "blue", False, 0, 1]]}, "at least 2 cards"),
        ({"add_routes": [["Alton", "Calais", 2]]}, "Calais is a dead end"),
        ({"cities": cities_with(region=None)}, "Ostend needs its country"),
        ({"cities": cities_with(region="FRANCE")}, "FRANCE is spelt France"),
        ({"add_tickets": [["Bexley", "Alton", 2]]}, "listed already.*give its copies"),
        (
            {"add_tickets": [["Bexley", "Calais", 2, False, 1020]]},
            "at most 1,024 tickets, and this has 1,025",
        ),
        ({"country_tickets": [["Alton", "Spain 5"]]}, "Spain is neither a city nor"),
        ({"country_tickets": [["Alton", "France"]]}, "such as France 5 / Italy 8"),
        ({"country_tickets": [["Alton", "France 5"]] * 2}, "one from Alton is listed at"),
        ({"country_tickets": [["France", "France 5"]]}, "names one place twice"),
    ],
)
def test_a_fault_names_its_cause(changes, words):
    with pytest.raises(ttrai.InvalidInput, match=words):
        load_map(OWN | changes)


def test_a_border_end_that_no_route_reaches_cuts_off_its_tickets():
    assert "no routes can join Alton to Belgium" in refusal(OWN | {"routes": OWN["routes"][:-1]})


@pytest.mark.parametrize(
    "load",
    [
        load_map,
        lambda board: ttrai.deal(["Ann", "Bob"], 1, map=board),
        lambda board: ttrai.read_record({"map": board, "players": ["Ann", "Bob"]}),
        lambda board: ttrai.score({"map": board, "players": [{"name": n, "tickets": []} for n in "AB"]}),
    ],
)
def test_python_is_told_of_what_was_passed_over_or_left_out(load, caplog):
    load(tiny(deck={"red": 30}, add_cities=[{"city": "Ely", "mayor": "Bob"}]))
    assert "the column 'mayor'" in caplog.text and "left out: orange, yellow" in caplog.text


def test_a_check_prices_each_end_and_lists_each_changed_rule():
    board = load_map(OWN | {"country_tickets": [["Alton", "France 3 / Belgium 16", 2]]})
    assert [one.to_json() for one in mispriced_tickets(board)] == [
        {"ticket": ["Alton", "Belgium"], "points": 16, "distance": 6}
    ]
    assert choke_points(SWISS) and not list(oddities(SWISS))
    changed = load_map(whole_map_json(board) | {"deck": "endless", "tie_breaks": []})
    assert list(map(str, compare_maps(changed, board).changes)) == [
        "rule deck: endless, was 9 red, 8 blue, 3 locomotive",
        "rule tie_breaks: none, was longest_path, tickets",
    ]
    assert "ticket Alton - abroad: Belgium 16, France 3, 2 copies, was Belgium 6, France 3" in map(
        str, compare_maps(board, load_map(OWN)).changes
    )


def test_a_country_ticket_is_lettered_on_each_start_and_its_ends_are_in_the_legend():
    picture = draw_map(SWISS, Marks(tickets=[SWISS.ticket("France")]))
    assert picture.count('class="ticket"') == 4
    assert "France - Austria (14) or Italy (11) or Germany (5)" in picture


def test_an_activity_is_set_between_cities_and_not_across_the_border():
    courses = [pick_course(SWISS, seed) for seed in range(10)]
    assert not any(SWISS.city(end).border for one in courses for end in (one.start, one.goal))
