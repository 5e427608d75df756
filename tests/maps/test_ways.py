import json

import pytest
from click.testing import CliRunner

from tests.maps.boards import tiny
from ttrai.board.directions import find_route
from ttrai.board.graph import closed_routes, open_graph, player_graph, shortest_way, shortest_ways
from ttrai.board.maps import builtin_map, load_map
from ttrai.errors import InvalidInput
from ttrai.games import read_position
from ttrai_service.cli import main

USA = builtin_map("usa")


def position(own=(), rival=(), players=2):
    seats = [{"name": "Ann", "routes": list(own), "tickets": []}, {"name": "Bob", "routes": list(rival)}]
    seats += [{"name": f"Guest {number}"} for number in range(players - 2)]
    return read_position({"players": seats, "seat": "Ann"}, to_play=False)


def test_own_routes_are_free_and_rivals_routes_are_out():
    graph = player_graph(position(own=[["Seattle", "Helena"]], rival=[["Helena", "Denver"]]))
    way = shortest_way(graph, "Seattle", "Denver")
    assert (way.cities, way.trains) == (("Seattle", "Helena", "Salt Lake City", "Denver"), 6)
    assert way.new_routes == way.routes[1:]


def test_the_twin_of_a_claimed_track_is_open_only_to_rivals_at_a_large_table():
    red, yellow = USA.routes_between("Boston", "New York")
    assert closed_routes(position(rival=[red.to_json()], players=3)) == {red, yellow}
    assert closed_routes(position(rival=[red.to_json()], players=4)) == {red}
    assert closed_routes(position(own=[red.to_json()], players=4)) == {yellow}


def test_ways_come_cheapest_first_and_all_claim_something_different():
    loop = [
        USA.route(*cities)
        for cities in (("Seattle", "Helena"), ("Helena", "Calgary"), ("Calgary", "Seattle"))
    ]
    ways = shortest_ways(open_graph(USA, owned=loop), "Seattle", "Omaha", 8)
    assert len({frozenset(way.new_routes) for way in ways}) == 8
    assert [way.trains for way in ways] == sorted(way.trains for way in ways)
    assert ways[0].trains == 5


def test_a_city_that_is_walled_in_has_no_way():
    graph = open_graph(USA, closed=USA.routes_at["Miami"])
    assert shortest_way(graph, "Miami", "Boston") is None
    assert shortest_ways(graph, "Miami", "Boston", 3) == []


def test_directions_give_headings_and_regions():
    way = find_route(USA, "vancouver", "SAN FRANCISCO").to_json()
    assert (way["cities"], way["trains"]) == (["Vancouver", "Seattle", "Portland", "San Francisco"], 7)
    assert way["regions"] == ["British Columbia", "Washington", "Oregon", "California"]
    assert [leg["heading"] for leg in way["legs"]] == ["S", "S", "S"]
    assert way["legs"][2]["colors"] == ["green", "purple"]
    assert [
        find_route(USA, *pair).legs[0].heading for pair in (("Boston", "New York"), ("Helena", "Duluth"))
    ] == ["SW", "E"]


def test_a_heading_crosses_the_date_line_and_is_absent_without_coordinates():
    board = load_map(tiny(cities=[["Alton", "", 0, 179], ["Bexley", "", 0, -179], "Corby", "Dover"]))
    assert [leg.heading for leg in find_route(board, "Alton", "Corby").legs] == ["E", None]


def test_cities_that_cannot_be_joined_are_named():
    with pytest.raises(InvalidInput, match="no routes join Juneau and Miami"):
        find_route(load_map({"base": "usa", "add_cities": ["Juneau"]}), "Juneau", "Miami")


def test_the_route_command_answers_and_draws(tmp_path):
    svg = tmp_path / "way.svg"
    result = CliRunner().invoke(main, ["route", "New York", "seattle", "--json", "--svg", str(svg)])
    assert json.loads(result.stdout)["trains"] == 20
    assert 'class="way"' in svg.read_text(encoding="utf-8")
    assert "Denver to El Paso: 4 trains" in CliRunner().invoke(main, ["route", "denver\u2013el paso"]).stdout
    assert "0 trains" in CliRunner().invoke(main, ["route", "Denver", "Denver"]).stdout


def test_the_route_command_names_every_misspelt_city():
    result = CliRunner().invoke(main, ["route", "Denvr", "Miamy"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "'Denver'" in result.stderr and "'Miami'" in result.stderr
