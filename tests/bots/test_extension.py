"""The plan to lengthen the longest path, which the networks read."""

import numpy as np
import pytest

from tests.bots.test_search import position_after, root_of
from ttrai.board.longest_path import longest_path


def extension_at(position):
    return root_of(position).choices["cards"]["extension"]


@pytest.mark.parametrize(("name", "moves"), [("usa", 95), ("europe", 100)])
def test_an_extension_is_open_fits_the_trains_and_is_as_long_as_it_says(name, moves):
    planned = 0
    for seed in range(6):
        position = position_after(moves, seed=seed, map=name)
        extension, player = extension_at(position), position.players[position.seat]
        marked = [position.map.routes[index] for index in np.flatnonzero(extension["order"])]
        routes = list({(route.a, route.b): route for route in marked}.values())
        if extension["routes"]:
            planned += 1
            assert not set(routes) & {route for one in position.players for route in one.routes}
            assert sum(route.length for route in routes) == player.trains - extension["trains_left"]
            assert extension["trains_left"] >= 0 and (extension["spare"] >= 0).all()
            assert (
                longest_path([*player.routes, *routes]) == extension["longest"] > longest_path(player.routes)
            )
    assert planned


def test_none_is_planned_on_a_map_with_no_bonus_for_it():
    assert not extension_at(position_after(90, map="nordic"))["order"].any()
