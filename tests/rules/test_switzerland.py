"""The rules of Switzerland. Those that it shares with Nordic Countries are tested there."""

import pytest

import ttrai
from tests.rules.staging import faults, hand, moves, refuses, row, staged, table
from ttrai.board import Claim, builtin_map, find_route
from ttrai.board.notation import read_move, read_ticket, read_tracks
from ttrai.cards import NO_CARDS

LOCO = "locomotive"
SWISS = builtin_map("switzerland")
CHUR_TO_AUSTRIA = ["Chur - Sargans", "Sargans - Vaduz", "Vaduz - Austria"]
CHUR_TO_ITALY = ["Chur - Davos", "Davos - Italy"]


def score(routes, tickets, /, **bob):
    ann = {"hand": None, "routes": routes, "tickets": tickets}
    return ttrai.score(table(ann, {"tickets": [], "ticket_count": None} | bob, map="switzerland")).players


def tickets(routes, held):
    ann, _ = score(routes, held)
    return ann.ticket_points, len(ann.completed)


def test_the_longest_path_scores_10():
    assert [one.bonus for one in score(CHUR_TO_ITALY, [], routes=["Bern - Interlaken"])] == [10, 0]


def test_three_locomotives_reset_the_row():
    game = staged(map="switzerland", face_up=[LOCO, LOCO, "red", "blue", "white"], top=[LOCO, *["green"] * 5])
    game.apply("take red")
    assert row(game) == ["green"] * 5


def test_locomotives_pay_only_for_tunnels():
    game = staged({"hand": {"red": 1, LOCO: 2}}, map="switzerland", top=["green"] * 3)
    refuses(game, "claim Bern - Neuchatel with 1 red, 1 locomotive", "cannot be paid with locomotives")
    game.apply("claim Baden - Basel with 1 red, 2 locomotives")
    assert hand(game) == {}


def test_no_ticket_or_path_passes_through_a_country():
    routes = ["Basel - Germany", "St. Gallen - Germany"]
    ann, _ = score(routes, ["Basel - St. Gallen"])
    assert (ann.ticket_points, ann.longest_path) == (-8, 2)
    assert tickets(
        [*routes, "St. Gallen - Austria", "Basel - Delemont", "Delemont - France"], ["France"]
    ) == (5, 1)


def test_the_two_routes_from_kreuzlingen_to_germany_are_not_a_double():
    ann = {"hand": {"orange": 1}, "routes": ["Kreuzlingen - Germany (Kreuzlingen east)"]}
    assert "claim Germany (Kreuzlingen west) - Kreuzlingen (orange) with 1 orange" in moves(
        staged(ann, map="switzerland")
    )


def test_a_country_ticket_scores_the_best_country_joined_and_counts_once():
    assert tickets(CHUR_TO_AUSTRIA, [["Chur"]]) == (3, 1)
    assert tickets(CHUR_TO_AUSTRIA + CHUR_TO_ITALY, [["Chur"]]) == (5, 1)
    assert tickets(CHUR_TO_AUSTRIA + CHUR_TO_ITALY, [["Italy"]]) == (6, 1)


def test_a_country_ticket_that_joins_none_costs_its_lowest_value():
    assert tickets([], [["Lugano"]]) == (-2, 0)
    assert tickets(CHUR_TO_ITALY, [["Italy"]]) == (-6, 0)


def test_one_player_or_two_may_hold_both_copies_but_there_is_no_third():
    routes = CHUR_TO_AUSTRIA + CHUR_TO_ITALY
    assert tickets(routes, [["Italy"], ["Italy"]]) == (12, 2)
    assert [one.ticket_points for one in score(routes, [["Italy"]], tickets=[["Italy"]])] == [6, -6]
    three = table({"tickets": [["Italy"]] * 3}, map="switzerland")
    assert "held 3 times, and the map has 2 copies" in faults(ttrai.read_position, three)[0]
    assert (
        "held twice" in faults(ttrai.read_position, table({"tickets": [["Bern"]] * 2}, map="switzerland"))[0]
    )


def test_keeping_either_copy_is_one_move():
    game = staged(
        {"tickets": ["Bern"]}, map="switzerland", offered_tickets=["France", "Bern - Chur", "France"]
    )
    assert len(moves(game)) == len(game.position(0).legal_moves) == 5
    game.apply({"keep": [["France"], ["France"]]})
    assert game.position(0).to_json()["players"][0]["tickets"] == [["Bern"], ["France"], ["France"]]


def test_the_second_copy_is_kept_by_the_same_name_but_not_twice():
    game = staged({"tickets": ["France"]}, map="switzerland", offered_tickets=["France", "Chur", "Zurich"])
    refuses(game, {"keep": [["France"], ["France"]]}, "not among those offered that many times")
    game.apply("keep France")
    assert game.score().players[0].ticket_points == -10


def test_a_record_may_name_a_copy_that_its_holder_shows_only_at_the_end():
    def record(shown):
        return ttrai.read_record(
            {
                "map": "switzerland",
                "players": ["Ann", "Bob"],
                "history": [
                    {"player": "Ann", "move": {"keep": [["France"], ["Bern"]]}},
                    {"player": "Bob", "move": {"keep": 2}},
                ],
                "final_tickets": {"Bob": shown},
            }
        )

    assert [one.ticket_points for one in record([["France"], ["Italy"]]).score().players] == [-10, -11]
    assert "cannot hold the ticket France" in faults(record, [["France"], ["France"]])[0]


@pytest.mark.parametrize("typed", [["Bern"], "berne", "Bern - abroad", "Bern to Italy", ["Bern", "France"]])
def test_a_country_ticket_goes_by_its_start_with_or_without_an_end(typed):
    assert read_ticket(SWISS, typed).to_json() == ["Bern"]


def test_a_start_with_no_country_ticket_is_refused_with_those_that_have_one():
    assert "they start from Austria, France" in faults(lambda data: read_ticket(SWISS, data), ["Basel"])[0]


def test_every_route_and_ticket_reads_back_from_its_words():
    for route in SWISS.routes:
        named = read_move(SWISS, str(Claim(route, (1, *NO_CARDS[1:])))).route
        assert named.to_json() == route.to_json()
    assert [read_ticket(SWISS, str(one)).face for one in SWISS.tickets] == [one.face for one in SWISS.tickets]


def test_a_country_stands_for_its_border_end_where_that_is_clear():
    assert (
        str(read_tracks(SWISS, "France - La Chaux-de-Fonds")[0])
        == "France (La Chaux-de-Fonds) - La Chaux-de-Fonds"
    )
    assert "say which" in faults(lambda data: read_tracks(SWISS, data), "Kreuzlingen - Germany")[0]
    assert "no route Bern - Italy" in faults(lambda data: read_tracks(SWISS, data), "Bern - Italy")[0]
    way = find_route(SWISS, "Lugano", "italy")
    assert (way.cities[-1].name, way.trains) == ("Italy (Lugano)", 2)
