"""The longest trail that ends at each city."""

import random

import numpy as np

from ttrai.board.longest_path import longest_path
from ttrai.board.maps import load_map
from ttrai.board.rules import STANDARD
from ttrai_bots.board.engine.boards import city_numbers, compile_board
from ttrai_bots.board.engine.state import Player
from ttrai_bots.board.engine.trails import Trails, load_routes, measure_reach
from ttrai_bots.compiled.kernel import kernel

USA = load_map("usa")


@kernel
def measured(boards, trails, players, reach):
    load_routes(boards[0], trails[0], players[0])
    return measure_reach(boards[0], trails[0], reach)


def longest_from(city, routes):
    onward = (
        route.length + longest_from(route.b if route.a == city else route.a, routes - {route})
        for route in routes
        if city in (route.a, route.b)
    )
    return max(onward, default=0)


def some_networks(chance):
    """Mostly joined up, so that there are branches and loops."""
    routes, cities = set(), set()
    for _ in range(chance.randint(0, 16)):
        touching = [route for route in USA.routes if cities & {route.a, route.b}]
        route = chance.choice(touching if touching and chance.random() < 0.8 else USA.routes)
        routes.add(route)
        cities |= {route.a, route.b}
    return routes


def test_every_city_has_the_reach_that_trying_every_way_finds():
    boards, trails, players = compile_board(USA, STANDARD), Trails.many(1), Player.many(1)
    reach, numbers = np.zeros(len(USA.cities), np.int16), city_numbers(USA)
    for seed in range(200):
        routes = some_networks(random.Random(seed))
        players["route_count"] = len(routes)
        players["routes"][0, : len(routes)] = [route.index for route in routes]
        assert measured(boards, trails, players, reach) == longest_path(list(routes))
        assert {city: reach[number] for city, number in numbers.items()} == {
            city: longest_from(city, routes) for city in numbers
        }
