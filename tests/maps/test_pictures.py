import json
import math
import shutil
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

from tests.maps.boards import EXAMPLES, tiny
from tests.needs import require
from ttrai.board.maps import builtin_map, generate_map, load_map
from ttrai.board.maps.writing import whole_map_json
from ttrai.board.moves import BuildStation, Claim, DrawTickets, Keep
from ttrai.board.picture import Marks, draw_map, draw_position, layout, palette, sizes
from ttrai.games import read_position
from ttrai_service.cli import main

USA, EUROPE = builtin_map("usa"), builtin_map("europe")
TOWNS = [f"Town number {number}" for number in range(8)]
FLAT = {
    "usa": USA,
    "europe": EUROPE,
    "nordic": builtin_map("nordic"),
    "switzerland": builtin_map("switzerland"),
    "example": load_map(EXAMPLES / "new-zealand.json"),
    "generated": generate_map(0),
    "no coordinates": load_map(whole_map_json(USA) | {"cities": None}),
}
AWKWARD = {
    "some coordinates": load_map(
        tiny(cities=[["Alton", "", 1, 1], ["Bexley", "", 1, 2], ["Corby", "", 1, 3], "Dover"])
    ),
    "all on one spot": load_map(tiny(cities=[[city, "", 5, 5] for city in tiny()["cities"]])),
    "islands": load_map(tiny(add_cities=["Ely", "Frome", "W" * 100], add_routes=[["Ely", "Frome", 8]])),
    "a tangle": load_map(tiny(cities=None, add_routes=[[a, b, 1] for a, b in combinations(TOWNS, 2)])),
}
TABLE = {
    "map": "europe",
    "seat": "Ann",
    "players": [
        {"name": "Ann", "routes": [["Berlin", "Frankfurt", "red"]], "tickets": [["Berlin", "Roma"]]},
        {"name": '<script>"Bob" & co', "routes": [["Wien", "Munchen"]], "stations": ["Berlin"]},
    ],
}


def space_points(track):
    """A grid of points over each space of a track, its edges included."""
    along, across = np.meshgrid(np.linspace(-0.5, 0.5, 11), np.linspace(-0.5, 0.5, 3) * sizes.TRACK_WIDTH)
    return np.concatenate(
        [
            (
                complex(space.x, space.y)
                + (along * space.length + 1j * across) * np.exp(1j * math.radians(space.angle))
            ).ravel()
            for space in track.spaces
        ]
    )


def distance_to(label, points):
    across = np.maximum(np.abs(points.real - label.x) - label.width / 2, 0)
    return np.hypot(across, np.maximum(np.abs(points.imag - label.y) - label.height / 2, 0)).min()


def with_class(svg, name):
    return [node for node in ElementTree.fromstring(svg).iter() if name in node.get("class", "").split()]


def words_in(node):
    return [text.text for text in node.findall(".//{*}text")]


@pytest.mark.parametrize("name", FLAT | AWKWARD)
def test_no_label_overlaps_a_label_a_city_a_route_or_the_edge(name):
    places = layout((FLAT | AWKWARD)[name])
    spaces = np.concatenate([space_points(track) for track in places.tracks])
    cities = np.array([complex(*point) for point in places.cities.values()])
    for label in places.labels.values():
        assert distance_to(label, spaces) > 0
        assert distance_to(label, cities) > sizes.CITY_CLEARANCE - 0.2
        assert label.width / 2 <= label.x <= places.width - label.width / 2
        assert label.height / 2 <= label.y <= places.height - label.height / 2
    for a, b in combinations(places.labels.values(), 2):
        assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > (a.height + b.height) / 2


@pytest.mark.parametrize("name", FLAT)
def test_every_space_is_drawn_and_no_two_routes_touch(name):
    board, places = FLAT[name], layout(FLAT[name])
    assert [len(track.spaces) for track in places.tracks] == [route.length for route in board.routes]
    points = [space_points(track) for track in places.tracks]
    for route, track in zip(board.routes, places.tracks, strict=True):
        others = np.concatenate(points[: route.index] + points[route.index + 1 :])
        for space in track.spaces:
            local = (others - complex(space.x, space.y)) * np.exp(-1j * math.radians(space.angle))
            inside = (abs(local.real) < space.length / 2) & (abs(local.imag) < sizes.TRACK_WIDTH / 2)
            assert space.length > 1.5 * sizes.TRACK_WIDTH and not inside.any(), route


@pytest.mark.parametrize("board", [USA, EUROPE, FLAT["nordic"], FLAT["switzerland"]], ids=str)
def test_on_the_builtin_boards_a_name_is_near_its_city_and_north_is_up(board):
    places = layout(board)
    for city, label in places.labels.items():
        assert distance_to(label, np.array([complex(*places.cities[city])])) < 2 * sizes.SPACE, city
    xs, ys = zip(*places.cities.values(), strict=True)
    assert np.corrcoef(xs, [city.longitude for city in board.cities])[0, 1] > 0.95
    assert np.corrcoef(ys, [city.latitude for city in board.cities])[0, 1] < -0.95


def test_every_colour_has_a_symbol_of_its_own():
    assert len(set(palette.ROUTE_SYMBOLS.values())) == len(palette.ROUTE_FILLS) == 9


def test_a_page_can_find_every_route_and_city():
    svg = draw_map(EUROPE)
    assert [int(node.get("data-route")) for node in with_class(svg, "route")] == list(range(101))
    assert [node.get("data-city") for node in with_class(svg, "city")] == list(EUROPE.city_index)
    bare = draw_map(EUROPE, legend=False)
    assert (len(with_class(bare, "tunnel")), len(with_class(bare, "ferry"))) == (18, 13)
    assert not any(node.get("id") or node.get("style") for node in ElementTree.fromstring(svg).iter())
    assert len(json.loads(json.dumps(layout(EUROPE).to_json()))["routes"]) == 101


def test_a_position_shows_owners_by_number_with_stations_closed_tracks_and_own_tickets():
    svg = draw_position(read_position(TABLE, to_play=False), legend=False)
    trains = {
        node.get("data-a"): words_in(node) for node in with_class(svg, "route") if node.get("data-owner")
    }
    assert trains == {"Berlin": ["1"] * 3, "Munchen": ["2"] * 3}
    assert [node.get("data-color") for node in with_class(svg, "closed")] == ["black"]
    assert [words_in(node) for node in with_class(svg, "station")] == [["2"]]
    assert [words_in(node) for node in with_class(svg, "ticket")] == [["A"], ["A"]]


def test_marks_are_drawn_and_explained():
    first, second, third = EUROPE.routes[:3]
    marks = Marks(
        plan=[first, second],
        threats=[second],
        suggestion=Claim(third, (2, 0, 0, 0, 0, 0, 0, 0, 0)),
        played=BuildStation("Wien", (1, 0, 0, 0, 0, 0, 0, 0, 0)),
        heat={first: 1, second: 4, third: 0},
        notes={first: "a note"},
    )
    svg = draw_map(EUROPE, marks, legend=False)
    for kind, routes in (("plan", [first, second]), ("threat", [second]), ("suggestion", [third])):
        paths = {node.get("d") for node in with_class(svg, kind)[0].iter()} - {None}
        assert paths == {"".join(layout(EUROPE).tracks[route.index].curve.path for route in routes)}
    assert sorted(words_in(with_class(svg, "signs")[0])) == ["!", "?", "★"]
    cool, hot = (float(node.get("stroke-width")) for node in with_class(svg, "heat"))
    assert cool < hot and "a note" in svg
    assert f"suggestion: {marks.suggestion}" in words_in(with_class(draw_map(EUROPE, marks), "key")[0])


def test_a_move_that_is_not_on_the_board_is_named_in_the_legend():
    marks = Marks(suggestion=Keep(frozenset(USA.tickets[:1])), played=DrawTickets())
    assert {"played: draw tickets", "Atlanta - Montreal (9)"} <= set(
        words_in(with_class(draw_map(USA, marks), "key")[0])
    )


def test_names_stay_text():
    name = '<img src="x">&\''
    board = load_map(json.loads(json.dumps(tiny(name=name)).replace("Dover", json.dumps(name)[1:-1])))
    svg = draw_map(board, Marks(title=f"{name}\x00", tickets=board.tickets))
    assert "<img" not in svg and with_class(svg, "city")[3].get("data-city") == name
    assert "<script" not in draw_position(read_position(TABLE, to_play=False))


def test_the_draw_command_draws_a_position_or_a_bare_map(tmp_path):
    def draw(*arguments, data=None):
        return CliRunner().invoke(main, ["draw", *arguments], input=json.dumps(data))

    assert len(with_class(draw("-", data=TABLE).stdout, "route")) == 101
    nobodys_view = {"players": [{"name": name, "tickets": []} for name in ("Ann", "Bob")]}
    assert len(with_class(draw("-", data=nobodys_view).stdout, "route")) == 100
    assert "did you mean 'Ann'" in draw("-", data=nobodys_view | {"to_move": "Anne"}).stderr
    assert draw("--map", "usa", "--svg", str(tmp_path / "usa.svg")).stdout == ""
    assert (tmp_path / "usa.svg").read_text(encoding="utf-8") == draw_map(USA)
    assert draw().exit_code == draw("--map", "usa", "--svg", str(tmp_path)).exit_code == 2


def test_in_a_browser_no_text_overlaps_other_text_or_leaves_the_picture():
    chromium = shutil.which("chromium")
    require(chromium, "chromium")
    from playwright.sync_api import sync_playwright

    marks = Marks(
        tickets=EUROPE.tickets[:12], suggestion=Keep(frozenset(EUROPE.tickets[:6])), title="W" * 150
    )
    measure = """() => [...document.querySelectorAll('svg, .label, .key text')].map(
        node => node.getBoundingClientRect()).map(box => [box.left, box.top, box.right, box.bottom])"""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page(viewport={"width": 1600, "height": 1200})
        for svg in (draw_map(USA), draw_position(read_position(TABLE, to_play=False), marks)):
            page.set_content(svg)
            whole, *boxes = np.array(page.evaluate(measure))
            assert len(boxes) > 36
            # A line's box holds room for accents and tails, which the lines of one name share.
            boxes = np.array(boxes) + np.array([0, 3, 0, -3])
            assert (boxes[:, :2] >= whole[:2]).all() and (boxes[:, 2:] <= whole[2:]).all()
            for a, b in combinations(boxes, 2):
                assert (np.minimum(a[2:], b[2:]) <= np.maximum(a[:2], b[:2])).any()
