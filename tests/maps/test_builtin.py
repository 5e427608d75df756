import copy
import pickle
import subprocess
import sys

import pytest

from tests.maps.boards import refusal
from ttrai.board.map import TicketDeal
from ttrai.board.maps import BUILTIN_MAPS, builtin_map, load_map, map_to_json
from ttrai.board.maps.building import MAPS_REMEMBERED
from ttrai.board.maps.survey import summarize
from ttrai.board.maps.writing import whole_map_json
from ttrai.cards import Color
from ttrai.errors import InvalidInput

USA = builtin_map("usa")


def test_the_boards_have_their_published_totals():
    assert summarize(USA) == (36, 100, 22, 309, 0, 0, 30, 349)
    assert summarize(builtin_map("europe")) == (47, 101, 11, 300, 18, 13, 46, 444)


@pytest.mark.parametrize(
    ("name", "tickets", "points", "opening", "later", "bonuses"),
    [
        ("usa", 30, 349, (3, 2), (3, 1), (10, 0)),
        ("usa-2025", 33, 382, (4, 2), (3, 1), (10, 0)),
        ("usa-1910", 35, 391, (3, 2), (3, 1), (0, 15)),
        ("usa-mega", 69, 754, (5, 3), (4, 1), (10, 15)),
        ("usa-big-cities", 35, 389, (4, 2), (4, 1), (0, 0)),
    ],
)
def test_a_usa_variant_changes_only_tickets_deals_and_bonuses(name, tickets, points, opening, later, bonuses):
    board = builtin_map(name)
    assert (board.cities, board.routes, board.trains) == (USA.cities, USA.routes, 45)
    assert (len(board.tickets), sum(ticket.points for ticket in board.tickets)) == (tickets, points)
    assert (board.opening_deal, board.later_deal) == (TicketDeal(*opening), TicketDeal(*later))
    assert (board.longest_path_bonus, board.globetrotter_bonus) == bonuses


def test_europe_has_long_tickets_stations_and_a_route_of_eight():
    europe = builtin_map("europe")
    assert sum(ticket.long for ticket in europe.tickets) == 6
    assert europe.opening_deal == TicketDeal(3, 2, long=1, returns_leave_game=True)
    assert europe.later_deal == TicketDeal(3, 1)
    assert (europe.stations, europe.unbuilt_station_points) == (3, 4)
    assert europe.route("Stockholm", "Petrograd").points == 21


@pytest.mark.parametrize("name", BUILTIN_MAPS)
def test_a_builtin_map_is_one_object_however_it_is_reached(name):
    board = builtin_map(name)
    assert map_to_json(board) == name
    assert load_map(name.upper()) is board
    assert load_map(whole_map_json(board)) is board
    assert pickle.loads(pickle.dumps(board)) is board
    assert copy.deepcopy(board) is board


def test_a_map_in_use_stays_one_object_however_many_others_are_loaded():
    board = builtin_map("europe")
    for number in range(MAPS_REMEMBERED + 1):
        load_map({"base": "usa", "name": f"passing {number}"})
    assert load_map(whole_map_json(board)) is board


def test_a_misspelt_map_is_refused_with_the_nearest():
    assert "did you mean 'europe'" in refusal("eruope")


def test_loading_a_builtin_map_imports_nothing_heavy():
    check = (
        "import sys; from ttrai.board.maps import builtin_map; builtin_map('europe');"
        "print([name for name in ('networkx', 'numpy', 'ruamel.yaml') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


def test_things_are_found_by_their_names_as_typed():
    assert USA.city("sault ste marie").name == "Sault St. Marie"
    assert USA.ticket("montréal", "ATLANTA").points == 9
    assert USA.route("new york", "pittsburgh", Color.GREEN).color == Color.GREEN
    first, second = USA.tracks("Dallas", "Houston")
    assert (first.twin, second.twin) == (second.index, first.index)


@pytest.mark.parametrize(
    ("lookup", "words"),
    [
        (lambda: USA.route("Denvr", "Omaha"), "'Omaha'.*did you mean 'Denver'"),
        (lambda: USA.route("Denver", "Miami"), "no route Denver - Miami"),
        (lambda: USA.route("Denver", "Denver"), "no route Denver - Denver"),
        (lambda: USA.route("New York", "Pittsburgh"), "green and white; say which"),
        (lambda: USA.route("Denver", "Omaha", Color.RED), "Denver - Omaha is purple, not red"),
        (lambda: USA.ticket("Denver", "Miami"), "no ticket Denver - Miami.*El Paso"),
    ],
)
def test_a_failed_lookup_names_both_cities_and_the_cause(lookup, words):
    with pytest.raises(InvalidInput, match=words):
        lookup()
