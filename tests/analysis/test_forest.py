import itertools
import random
from dataclasses import replace

import networkx as nx
import pytest

from tests.analysis.positions import dealt_position
from ttrai.board.maps import generate_map, load_map
from ttrai_bots.board.planning.forest import THOROUGH_WORK, cheapest_plan
from ttrai_bots.board.planning.terrain import Terrain


def small_map(rng):
    cities = "ABCDEFG"
    pairs = list(itertools.pairwise(cities))
    pairs += rng.sample(sorted(set(itertools.combinations(cities, 2)) - set(pairs)), 5)
    return load_map(
        {
            "max_players": 2,
            "trains": rng.randint(8, 16),
            "opening_deal": {"deal": 1, "keep": 1},
            "routes": [[a, b, rng.randint(1, 4), "gray"] for a, b in pairs],
            "tickets": [
                [a, b, rng.randint(1, 9)] for a, b in rng.sample(list(itertools.combinations(cities, 2)), 5)
            ],
        }
    )


def finished_by(position, routes):
    joined = nx.utils.UnionFind()
    for route in (*routes, *position.players[position.seat].routes):
        joined.union(route.a, route.b)
    return tuple(ticket for ticket in position.tickets if joined[ticket.a] == joined[ticket.b])


def best_by_trying_everything(position):
    player = position.players[position.seat]
    free = [route for route in position.map.routes if position.is_open(route)]
    return max(
        (sum(ticket.points for ticket in finished_by(position, routes)), -trains)
        for count in range(len(free) + 1)
        for routes in itertools.combinations(free, count)
        if (trains := sum(route.length for route in routes)) <= player.trains
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_plan_is_the_cheapest_way_to_the_most_ticket_points(seed):
    rng = random.Random(seed)
    position = dealt_position(small_map(rng), tickets=rng.randint(2, 4), routes=rng.randint(0, 2), seed=seed)
    forest = cheapest_plan(position)
    assert forest.optimal
    assert forest.tickets == finished_by(position, forest.routes)
    assert forest.merit[:2] == best_by_trying_everything(position)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("seed", range(5))
def test_a_plan_uses_only_tracks_that_the_seat_may_claim(players, seed):
    position = dealt_position("usa", tickets=4, routes=6, players=players, seed=seed)
    barred = {route for route in position.map.routes if not position.is_open(route)}
    offered = set(Terrain.of(position).open_routes())
    assert not offered & barred
    assert {(str(route), route.color) for route in offered} == {
        (str(route), route.color) for route in position.map.routes if route not in barred
    }
    assert set(cheapest_plan(position).routes) <= offered


def test_past_its_work_limit_the_plan_is_valid_and_close_but_says_it_is_unproved():
    excess = []
    for seed in range(6):
        position = dealt_position({"base": "usa", "trains": 120}, tickets=8, seed=seed)
        exact, rough = cheapest_plan(position, work=THOROUGH_WORK), cheapest_plan(position, work=1000)
        assert exact.optimal and not rough.optimal
        assert rough.tickets == finished_by(position, rough.routes) == position.tickets
        excess.append(rough.trains - exact.trains)
    assert min(excess) >= 0 and sum(excess) <= 4 * len(excess)


def test_dozens_of_tickets_on_a_large_map_are_planned_within_the_trains_left():
    position = dealt_position(generate_map(1, cities=120), tickets=40, routes=3, seed=1)
    forest = cheapest_plan(position)
    assert 0 < forest.trains <= position.players[0].trains
    assert forest.tickets == finished_by(position, forest.routes)


def test_no_tickets_need_no_routes():
    forest = cheapest_plan(replace(dealt_position("usa", tickets=2), tickets=()))
    assert (forest.routes, forest.tickets, forest.optimal) == ((), (), True)
