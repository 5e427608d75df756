"""The room that a longest path has to grow in."""

import numpy as np

import ttrai
from tests.bots.test_search import root_of
from ttrai.board.moves import Claim

ANN = ["Seattle - Helena", "Helena - Duluth"]
BOB = ["Duluth - Toronto", "Duluth - Chicago", "Duluth - Winnipeg", "Duluth - Sault St. Marie"]


def table(anns_routes, bobs_routes):
    ann = {"name": "Ann", "routes": anns_routes, "hand": {"red": 4}, "tickets": ["Duluth - Houston"]}
    bob = {"name": "Bob", "routes": bobs_routes, "hand_size": 4, "ticket_count": 2}
    return ttrai.read_position({"players": [ann, bob], "face_up": "red, blue, blue, green, white"})


def room_of(position):
    return root_of(position).choices["position"]["seat"]["room"]


def test_a_double_is_one_exit_and_a_block_takes_exits_away():
    # Seattle leads to Vancouver, Calgary and Portland. Duluth leads to five cities, or to Omaha alone.
    assert room_of(table(ANN, []))["exits"] == 8
    assert room_of(table(ANN, BOB))["exits"] == 4
    shut_in = room_of(table(ANN, [*BOB, "Duluth - Omaha"]))
    assert (shut_in["exits"], shut_in["dead_ends"]) == (3, 1)


def test_the_gain_is_that_of_the_best_two_routes():
    room = room_of(table(ANN, BOB))
    # On from Seattle by Calgary to Winnipeg, or by Portland to Salt Lake City. From Duluth, by Omaha.
    assert (room["gain"], room["safe_gain"], room["other_end_gain"]) == (4 + 6, 1 + 6, 2 + 5)


def test_a_claim_knows_that_it_is_the_last_way_out_of_a_city():
    root = root_of(table(ANN, BOB))
    choices = root.choices
    claims = map(root.move, choices["moves"][choices["draw_count"] : choices["count"]].tolist())
    (place,) = np.flatnonzero(
        [isinstance(move, Claim) and {move.route.a, move.route.b} == {"Duluth", "Omaha"} for move in claims]
    )
    junction = choices["claims"][place]["junction"]
    assert (junction["at_the_end"], junction["other_exits"], junction["onward_exits"]) == (1, 0, 4)
