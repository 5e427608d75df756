import json

import pytest
from click.testing import CliRunner

from tests.maps.boards import tiny
from ttrai.board.directions import find_route
from ttrai.board.graph import open_graph, shortest_way
from ttrai.board.maps import builtin_map, load_map
from ttrai.errors import InvalidInput
from ttrai_service.cli import main

USA = builtin_map("usa")


def test_own_routes_are_free_and_rivals_routes_are_out():
    graph = open_graph(USA, [USA.route("Seattle", "Helena")], [USA.route("Helena", "Denver")])
    way = shortest_way(graph, "Seattle", "Denver")
    assert (way.cities, way.trains) == (("Seattle", "Helena", "Salt Lake City", "Denver"), 6)
    assert way.new_routes == way.routes[1:]


def test_a_city_that_is_walled_in_has_no_way():
    graph = open_graph(USA, closed=USA.routes_at["Miami"])
    assert shortest_way(graph, "Miami", "Boston") is None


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
