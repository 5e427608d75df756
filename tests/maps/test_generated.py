import hashlib
import json

import networkx as nx
import pytest

from ttrai.board.graph import distances, map_graph
from ttrai.board.map import MAX_CITIES, MAX_ROUTES
from ttrai.board.maps import generate_map, load_map, map_to_json
from ttrai.errors import InvalidInput

BOARDS = [generate_map(seed) for seed in range(20)]


def test_a_seed_always_gives_the_same_map():
    text = json.dumps([map_to_json(board) for board in BOARDS])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "ff99f00b7df264b0"


def test_a_generated_map_is_loaded_by_its_name():
    for board in (generate_map(3), generate_map(3, cities=12)):
        assert load_map(board.name) is board


@pytest.mark.parametrize(
    "board", [*BOARDS[:5], *(generate_map(seed, 10 + seed) for seed in range(5))], ids=str
)
def test_a_generated_map_is_flat_connected_and_fairly_priced(board):
    assert nx.is_connected(map_graph(board))
    assert nx.is_planar(map_graph(board))
    assert (board.min_players, board.max_players) == (2, 5)
    for ticket in board.tickets:
        assert ticket.points - distances(board)[ticket.a][ticket.b] in (0, 1)
        assert ticket.points < board.trains


@pytest.mark.parametrize(
    "has_feature",
    [
        lambda board: any(route.tunnel for route in board.routes),
        lambda board: any(route.ferry_locomotives for route in board.routes),
        lambda board: any(ticket.long for ticket in board.tickets),
        lambda board: board.stations > 0,
        lambda board: board.globetrotter_bonus > 0,
    ],
)
def test_styles_vary(has_feature):
    assert set(map(has_feature, BOARDS)) == {True, False}


def test_the_largest_map_reaches_every_limit():
    board = generate_map(1, MAX_CITIES)
    assert (len(board.cities), len(board.routes), len(board.tickets)) == (MAX_CITIES, MAX_ROUTES, 256)
    assert load_map(map_to_json(board)).routes == board.routes


@pytest.mark.parametrize("cities", [9, MAX_CITIES + 1])
def test_a_size_out_of_range_is_refused(cities):
    with pytest.raises(InvalidInput, match="10 to 224 cities"):
        generate_map(0, cities)
