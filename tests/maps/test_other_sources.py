"""Maps as other people's data sets write them."""

import json
from pathlib import Path

import pytest

import ttrai
from tests.maps.boards import refusal, tiny
from ttrai.board.maps import builtin_map, load_map, map_to_json
from ttrai.board.maps.loading import load_map_with_notes
from ttrai.cards import Color

SOURCES = Path(__file__).with_name("sources")
ROUTES = tiny()["routes"]
WITH_ID = json.loads((SOURCES / "json-id-any.json").read_text())
POSITION = {
    "players": [{"name": "Ann", "hand": {}, "tickets": []}, {"name": "Bob", "tickets": []}],
    "face_up": ["red"] * 5,
}


def with_table(folder, text, name="routes.csv"):
    (folder / name).write_text(text)
    return tiny(routes=name)


@pytest.mark.parametrize(
    ("file", "locomotives"),
    [("engine.yaml", 2), ("source.yaml", 0), ("json-table.yaml", 0), ("json-id-any.json", 0)],
)
def test_another_sources_route_is_read(file, locomotives):
    route = load_map(SOURCES / file).route("Miami", "Houston")
    assert (route.length, route.color, route.ferry_locomotives) == (4, Color.GRAY, locomotives)


@pytest.mark.parametrize(
    "header",
    ["Start,End,Trains,Colour", "origin,destination,cost,color", "city1,city2,Distance,routeColor"],
)
def test_the_usual_headings_are_understood_in_a_spreadsheet_and_in_json(tmp_path, header):
    text = "\n".join([header, *(",".join(map(str, row)) for row in ROUTES)])
    assert load_map(with_table(tmp_path, text), tmp_path) is load_map(tiny())
    rows = [dict(zip(header.split(","), row, strict=False)) for row in ROUTES]
    for data in (rows, {"edges": rows}, {"cities": [], "routes": rows}):
        assert load_map(with_table(tmp_path, json.dumps(data), "all.json"), tmp_path) is load_map(tiny())


def test_beside_its_own_heading_another_for_the_column_is_passed_over():
    rows = [{"from": a, "to": b, "distance": 250, "length": length} for a, b, length, *_ in ROUTES]
    loaded = load_map_with_notes(tiny(routes=rows))
    assert [route.length for route in loaded.map.routes] == [2, 3, 3, 1]
    assert loaded.notes == ("routes: the column 'distance' is not part of a map, and was passed over",)


def test_colour_letters_get_one_question_that_the_map_file_can_answer():
    (fault,) = refusal(SOURCES / "distance.yaml").splitlines()
    assert "X, Y" in fault and "color_codes" in fault
    data = ttrai.read_file(SOURCES / "distance.yaml")
    board = load_map(data | {"color_codes": {"X": "any", "Y": "yellow"}}, SOURCES)
    assert [(route.length, route.color) for route in board.routes[-2:]] == [
        (3, Color.GRAY),
        (2, Color.YELLOW),
    ]
    assert "meant by Y?" in refusal(data | {"color_codes": {"X": "gray", "y": "yellow"}}, SOURCES)


@pytest.mark.parametrize(
    "arguments",
    [
        ("route", "Miami", "Houston", "--map", "map.json"),
        ("map", "check", "map.json", "--games", "0"),
        ("tournament", "--bots", "random,random", "--games", "2", "--workers", "1", "--map", "map.json"),
        ("moves", "position.json"),
        ("score", "position.json"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_every_command_tells_once_of_a_column_that_it_passed_over(
    run_ttrai, tmp_path, monkeypatch, arguments
):
    monkeypatch.chdir(tmp_path)
    Path("map.json").write_text(json.dumps(WITH_ID))
    Path("position.json").write_text(json.dumps(POSITION | {"map": "map.json"}))
    result = run_ttrai(*arguments)
    assert (result.exit_code, result.output.count("the column 'id' is not part of a map")) == (0, 1)


def test_a_position_that_carries_its_map_has_the_note_among_its_warnings():
    assert "'id'" in ttrai.read_position(POSITION | {"map": WITH_ID}).warnings[0]


USA = [[route.a, route.b, route.length, str(route.color)] for route in builtin_map("usa").routes]


@pytest.mark.parametrize(
    ("routes", "words"),
    [
        ([[a, b, 100 * length] for a, b, length, _ in USA], "from 1 to 12, not 200 (likewise routes[1], "),
        ([[a, b, 7] for a, b, *_ in USA], "length 7, which has no score"),
        ([{"from": a, "to": b, "lenght": length} for a, b, length, _ in USA], "did you mean 'length'"),
        (
            [[a.replace("Denver", "Denvr"), b.replace("Denver", "Denvr"), *rest] for a, b, *rest in USA],
            "Denvr",
        ),
        ([[f"#{a}1", f"#{b}1", *rest] for a, b, *rest in USA], "not among the map's cities"),
        (USA + [[b, a, *rest] for a, b, *rest in USA], "listed in both directions"),
    ],
    ids=range(6),
)
def test_one_cause_gets_one_message(routes, words):
    (fault,) = refusal({"base": "usa", "routes": routes}).splitlines()
    assert words in fault


def test_a_version_2_map_gives_a_city_other_names_which_travel_with_it():
    board = load_map(Path(__file__).with_name("samples") / "version-2.json")
    assert (board.city("burque").name, board.route("Albuquerque", "Santa Fe").color) == (
        "Albuquerque",
        Color.BLACK,
    )
    written = json.loads(json.dumps(map_to_json(board)))
    assert written["version"] == 2 and load_map(written) is board
    assert map_to_json(load_map({"base": "usa", "trains": 40}))["version"] == 1


def test_a_cell_may_list_other_names_but_none_of_another_citys():
    cities = [{"city": "Alton", "aliases": "Alt / Old Alton"}, "Bexley", "Corby", "Dover"]
    assert load_map(tiny(cities=cities)).city("old alton").name == "Alton"
    cities[0]["aliases"] = "Dover"
    assert "Dover cannot be a name of Alton" in refusal(tiny(cities=cities))


def test_the_usual_names_hold_on_any_map_unless_it_uses_them_itself():
    board = load_map(tiny(add_cities=["Vienna", "New York", "NYC"]))
    assert [board.city(name).name for name in ("Wien", "nyc")] == ["Vienna", "NYC"]
    with pytest.raises(ttrai.InvalidInput):
        board.city("NY")
    changed = load_map({"base": "usa", "remove_routes": [["NYC", "DC"]], "add_routes": [["LA", "SLC", 6]]})
    assert len(changed.routes) == len(USA) - 1 and changed.route("Los Angeles", "Salt Lake City")
