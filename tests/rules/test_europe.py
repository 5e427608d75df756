"""The rules that Europe adds."""

from functools import partial

import pytest

import ttrai
from tests.rules import staging
from tests.rules.staging import NAMES, hand, moves, refuses, row

LOCO = "locomotive"
TUNNEL = "claim Munchen - Venezia with "  # 2 blue
staged = partial(staging.staged, map="europe")


def routes(game):
    return game.table()["players"][0]["routes"]


def score(*players):
    named = [{"name": name, "tickets": []} | player for name, player in zip(NAMES, players, strict=False)]
    return ttrai.score({"map": "europe", "players": named}).to_json()


def test_the_opening_offer_is_one_long_ticket_and_three_others_of_which_any_two_are_kept():
    position = ttrai.deal(NAMES[:2], 1, map="europe").position(0)
    assert sorted(ticket.long for ticket in position.offered_tickets) == [False, False, False, True]
    assert sorted(len(move.tickets) for move in position.legal_moves) == [2] * 6 + [3] * 4 + [4]


def test_opening_returns_and_undealt_long_tickets_leave_the_game_but_later_returns_do_not():
    game = ttrai.deal(NAMES[:2], 1, map="europe")
    for seat in (0, 1):
        game.apply(game.position(seat).legal_moves[0], seat)
    gone = {ticket for seat in (0, 1) for ticket in game.position(seat).discarded_tickets}
    assert (len(gone), game.table()["ticket_deck_size"]) == (4, 34)
    offered = []
    while game.table()["ticket_deck_size"]:
        game.apply("draw tickets")
        position = game.position(game.movers[0])
        offered += position.offered_tickets
        game.apply(position.legal_moves[0])
    assert len(set(offered)) == 34 < len(offered)
    assert not any(ticket.long or ticket in gone for ticket in offered)


def test_eight_spaces_score_21():
    assert score({"routes": ["Petrograd - Stockholm"]}, {})["players"][0]["route_points"] == 21


def test_a_ferry_takes_a_locomotive_for_each_symbol_and_one_colour_for_the_rest():
    game = staged({"hand": {"red": 6, "blue": 2, LOCO: 3}})
    ferry = "claim Palermo - Smyrna (gray) with "
    ways = {move.removeprefix(ferry) for move in moves(game) if move.startswith(ferry)}
    assert ways == {"4 red, 2 locomotive", "3 red, 3 locomotive"}
    refuses(game, ferry + "5 red, 1 locomotive", "ferry: at least 2")
    refuses(game, ferry + "2 red, 2 blue, 2 locomotive", "one colour")


def test_a_tunnel_that_turns_up_nothing_of_its_colour_is_claimed_at_once():
    game = staged({"hand": {"blue": 2}}, top=["red", "red", "green"])
    game.apply(TUNNEL + "2 blue")
    assert (len(routes(game)), game.movers) == (1, (1,))
    assert game.table()["discards"] == {"red": 2, "green": 1, "blue": 2}
    assert game.events(1)[0]["tunnel_cards"] == ["red", "red", "green"]


def test_each_locomotive_or_card_of_the_colour_paid_costs_one_more_and_adds_no_trains_or_points():
    game = staged({"hand": {"blue": 4, LOCO: 1, "red": 2}}, top=["blue", LOCO, "red"])
    game.apply(TUNNEL + "2 blue")
    assert moves(game) == {
        "pay 2 blue more for the tunnel",
        "pay 1 blue, 1 locomotive more for the tunnel",
        "decline the tunnel",
    }
    refuses(game, "pay 2 red", "blue cards and locomotives")
    refuses(game, "pay 1 blue", "costs 2 cards")
    refuses(game, "draw deck", "must first pay for the tunnel")
    game.apply("pay 1 blue, 1 locomotive")
    assert (hand(game), game.table()["players"][0]["trains"]) == ({"red": 2, "blue": 1}, 43)
    assert game.score().players[0].route_points == 2
    assert game.table()["discards"] == {"red": 1, "blue": 4, LOCO: 2}


def test_on_a_gray_tunnel_it_is_the_colour_paid_that_counts():
    game = staged({"hand": {"red": 2, LOCO: 1}}, top=["red", "blue", "blue"])
    game.apply("claim Barcelona - Pamplona with red, locomotive")
    assert moves(game) == {"pay 1 red more for the tunnel", "decline the tunnel"}


def test_a_tunnel_laid_all_in_locomotives_counts_and_takes_only_locomotives():
    game = staged({"hand": {"blue": 3, LOCO: 3}}, top=["blue", "blue", LOCO])
    game.apply(TUNNEL + "2 locomotives")
    assert moves(game) == {"pay 1 locomotive more for the tunnel", "decline the tunnel"}
    refuses(game, "pay 1 blue", "nothing but locomotives")


def test_the_cards_laid_cannot_also_pay_the_extra():
    game = staged({"hand": {"blue": 2}}, top=["blue", "red", "red"])
    game.apply(TUNNEL + "2 blue")
    assert moves(game) == {"decline the tunnel"}
    refuses(game, "pay 1 blue", "has only 0")


def test_a_declined_tunnel_gives_the_cards_back_discards_the_three_and_ends_the_turn():
    game = staged({"hand": {"blue": 3}}, top=["blue", "red", "red"])
    game.apply(TUNNEL + "2 blue")
    game.apply("decline")
    assert (hand(game), routes(game), game.movers) == ({"blue": 3}, [], (1,))
    assert game.table()["discards"] == {"red": 2, "blue": 1}
    assert game.table()["players"][0]["known_cards"] == {"blue": 2}


def test_a_short_deck_turns_up_what_there_is_and_never_the_cards_just_laid():
    game = staged({"hand": {"blue": 2}}, deck_size=1, top=["red"], discards={"green": 1})
    game.apply(TUNNEL + "2 blue")
    assert game.events(0)[0]["tunnel_cards"] == ["red", "green"]
    assert len(routes(game)) == 1
    game = staged({"hand": {"blue": 2}}, deck_size=0, face_up=["red"])
    game.apply(TUNNEL + "2 blue")
    assert (len(routes(game)), row(game)) == (1, ["red", "blue", "blue"])


def test_a_rival_sampled_during_a_tunnel_holds_the_cards_laid():
    game = staged({"hand": {"blue": 2}}, top=["blue", "red", "red"])
    game.apply(TUNNEL + "2 blue")
    assert all(hand(game.position(1).sample(seed)) == {"blue": 2} for seed in range(5))


@pytest.mark.parametrize("built", [0, 1, 2])
def test_stations_cost_one_then_two_then_three_cards_of_one_colour_and_take_the_turn(built):
    game = staged({"hand": {"red": 3, "blue": 1, LOCO: 1}, "stations": ["Roma", "Riga"][:built]})
    refuses(game, f"station Wien with {built + 2} red", f"costs {built + 1} card")
    if built:
        refuses(game, f"station Wien with {built} red, 1 blue", "one colour")
    game.apply(f"station Wien with {built} red, 1 locomotive")
    assert (game.table()["players"][0]["stations"][-1], game.movers) == ("Wien", (1,))


def test_a_city_holds_one_station_and_a_player_has_three():
    refuses(staged({"hand": {"red": 1}}, {"stations": ["Wien"]}), "station Wien with red", "Bob has one in")
    game = staged({"hand": {"red": 4}, "stations": ["Roma", "Riga", "Paris"]})
    refuses(game, "station Wien with 4 red", "all 3 stations")


def test_a_player_who_can_build_a_station_may_not_pass():
    game = staged({"hand": {"green": 1}}, deck_size=0, face_up=[], ticket_deck_size=0)
    assert moves(game) and all("station" in move for move in moves(game))
    refuses(game, "pass", "only when no other move")


def test_each_unbuilt_station_scores_four():
    assert [one["station_points"] for one in score({"stations": ["Wien"]}, {})["players"]] == [8, 12]


def test_a_station_lends_a_rival_route_for_tickets_but_not_for_the_longest_path():
    ann = {"routes": ["Budapest - Sarajevo"], "tickets": ["Budapest - Sofia"]}
    bob = {"routes": ["Sarajevo - Sofia"]}
    assert score(ann | {"stations": ["Budapest"]}, bob)["players"][0]["ticket_points"] == -5
    result = score(ann | {"stations": ["Sofia"]}, bob)["players"][0]
    assert (result["ticket_points"], result["longest_path"], result["route_points"]) == (5, 3, 4)


def test_a_station_that_two_tickets_would_use_differently_serves_the_better_one():
    ann = {
        "routes": ["Budapest - Sarajevo", "Constantinople - Smyrna", "Athina - Smyrna", "Smyrna - Angora"],
        "tickets": ["Budapest - Sofia", "Sarajevo - Sevastopol"],
        "stations": ["Sarajevo"],
    }
    ann["routes"].append("Constantinople - Sevastopol")
    bob = {"routes": ["Sarajevo - Sofia", "Sarajevo - Athina"]}
    result = score(ann, bob)["players"][0]
    assert (result["ticket_points"], result["tickets_completed"]) == (8 - 5, 1)
    assert result["borrowed_routes"] == [["Athina", "Sarajevo", "green"]]


def test_two_stations_can_chain_their_routes():
    ann = {"tickets": ["Budapest - Sofia"], "stations": ["Budapest", "Sofia"]}
    bob = {"routes": ["Budapest - Zagrab", "Budapest - Sarajevo", "Sofia - Athina", "Sarajevo - Sofia"]}
    assert score(ann, bob)["players"][0]["ticket_points"] == 5


def test_a_tie_goes_to_fewer_stations_before_the_longest_path():
    ann = {"routes": ["Budapest - Kyiv"], "stations": ["Roma"]}
    bob = {"routes": ["Berlin - Danzig", "Riga - Petrograd", "Athina - Sarajevo"]}
    result = score(ann, bob)
    assert [(one["total"], one["bonus"]) for one in result["players"]] == [(33, 10), (33, 0)]
    assert result["winners"] == ["Bob"]


def test_a_tie_goes_to_more_tickets_before_fewer_stations():
    ann = {"routes": ["Budapest - Sarajevo"], "tickets": ["Budapest - Sofia"], "stations": ["Sofia"]}
    bob = {"routes": ["Sarajevo - Sofia", "Essen - Frankfurt", "Wien - Budapest red"]}
    result = score(ann, bob, {"routes": ["Berlin - Danzig"], "tickets": ["Brest - Petrograd"]})
    assert [one["total"] for one in result["players"][:2]] == [17, 17]
    assert result["winners"] == ["Ann"]
