"""Small positions, each with a provably best move."""

import pytest

import ttrai
from ttrai_bots import suggest

ROW = ["purple", "purple", "orange", "orange", "yellow"]
# Two lines that do not meet, so that the longest path and the trains left are plain to see.
MAP = {
    "trains": 12,
    "max_players": 3,
    "opening_deal": {"deal": 1, "keep": 1},
    "routes": [
        ["A", "B", 4, "red"],
        ["B", "C", 3, "blue"],
        ["C", "D", 1, "green"],
        ["C", "E", 2, "white"],
        ["P", "Q", 4, "black"],
        ["Q", "R", 3, "yellow"],
        ["R", "S", 2, "green"],
        ["R", "T", 3, "orange"],
        ["X", "Y", 3, "white"],
        ["Y", "Z", 4, "purple"],
    ],
    "tickets": [["A", "D", 8], ["P", "S", 9], ["A", "C", 5]],
}
ANN_LINE, BOB_LINE = [["A", "B"], ["B", "C"]], [["P", "Q"], ["Q", "R"]]


def position(hand, ticket, bob_cards, *, changes=None, bob_routes=BOB_LINE, **keys):
    """Ann moves. Bob's cards are all known, and he holds both of the other tickets."""
    return {
        "map": MAP | (changes or {}),
        "players": [
            {"name": "Ann", "routes": ANN_LINE, "hand": hand, "tickets": [ticket]},
            {
                "name": "Bob",
                "routes": bob_routes,
                "hand_size": sum(bob_cards.values()),
                "known_cards": bob_cards,
                "ticket_count": 2,
            },
        ],
        "face_up": ROW,
        **keys,
    }


def best(data):
    return suggest(data, "expert", ttrai.Budget(playouts=200), seed=1).suggestions[0]


def claimed(suggestion):
    return set(suggestion.move.to_json().get("claim", ())[:2])


def test_the_last_turn_finishes_a_ticket_rather_than_taking_more_route_points():
    assert claimed(best(position({"green": 1, "white": 3}, ["A", "D"], {}, turns_left=1))) == {"C", "D"}


def test_the_last_turn_takes_the_longest_path_rather_than_more_route_points():
    # Bob's 7 ties Ann's. C - E scores 2 and takes his bonus away; X - Y would score 4.
    suggestion = best(position({"white": 3}, ["A", "C"], {}, turns_left=1))
    assert claimed(suggestion) == {"C", "E"}


def test_the_last_turn_blocks_the_one_route_that_would_win_for_a_rival():
    # R - S would give Bob a ticket and the longest path, and he holds the cards for it.
    suggestion = best(position({"green": 2, "purple": 4}, ["A", "C"], {"green": 2}, turns_left=2))
    assert (claimed(suggestion), suggestion.win_probability) == ({"R", "S"}, 1)


def test_a_claim_that_ends_the_game_with_a_certain_win_is_not_missed():
    # Bob has no cards and one turn, so he cannot score again.
    suggestion = best(position({"white": 3}, ["A", "C"], {}))
    assert (claimed(suggestion), suggestion.win_probability) == ({"X", "Y"}, 1)


def test_a_final_round_that_is_certainly_lost_is_not_started():
    # Y - Z leaves Ann 1 train and no green, with her ticket open. Drawing might still finish it.
    data = position({"purple": 4}, ["A", "D"], {}, bob_routes=[*BOB_LINE, ["R", "S"]])
    assert claimed(best(data)) != {"Y", "Z"}


def test_a_station_is_built_where_it_saves_a_ticket():
    data = position(
        {"red": 1}, ["A", "D"], {}, changes={"stations": 3}, bob_routes=[["C", "D"]], turns_left=1
    )
    assert best(data).move.to_json().get("station") in ("C", "D")


def test_no_station_is_built_where_it_saves_nothing():
    data = position(
        {"red": 1}, ["A", "C"], {}, changes={"stations": 3}, bob_routes=[["C", "D"]], turns_left=1
    )
    assert "station" not in best(data).move.to_json()


@pytest.mark.parametrize("bot", ["quick", "expert"])
def test_with_no_turn_left_only_tickets_already_joined_are_kept(bot):
    data = position({}, ["A", "D"], {}, turns_left=1, offered_tickets=[["P", "S"], ["A", "C"]])
    data["players"][1]["ticket_count"] = 0
    move = suggest(data, bot, ttrai.Budget(playouts=100), seed=1).move
    assert move.to_json() == {"keep": [["A", "C"]]}


def test_stations_on_hubs_are_scored_in_a_playout_without_trying_every_way_to_borrow():
    hubs = {"H": "A", "I": "B", "J": "C"}
    spokes = [[hub, f"{end}{number}", 1, "gray"] for hub, end in hubs.items() for number in range(12)]
    tickets = [[hub, f"{end}7", 5] for hub, end in hubs.items()]
    board = {"trains": 45, "stations": 3, "opening_deal": {"deal": 1, "keep": 1}, "max_players": 2}
    links = [["H", "I", 6, "red"], ["I", "J", 6, "red"]]
    data = {
        "map": board | {"routes": spokes + links, "tickets": tickets, "longest_path_bonus": 0},
        "players": [
            {"name": "Ann", "stations": list(hubs), "hand": {}, "tickets": [one[:2] for one in tickets]},
            {"name": "Bob", "routes": [one[:2] for one in spokes], "hand_size": 0, "ticket_count": 0},
        ],
        "face_up": ROW,
        "turns_left": 1,
    }
    assert best(data).margin == 15 - (36 + 12)
