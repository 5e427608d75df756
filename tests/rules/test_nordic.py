"""The rules of Nordic Countries, and those that Switzerland shares with it."""

import json

import pytest
from click.testing import CliRunner

import ttrai
from tests.rules.staging import NAMES, faults, hand, moves, refuses, row, staged, table
from ttrai.board import Claim, builtin_map
from ttrai.board.payments import MAX_WAYS
from ttrai.board.possible import check_wish, possible_moves
from ttrai_service.cli import main

LOCO = "locomotive"
TWO_LOCOMOTIVES = [LOCO, LOCO, "red", "blue", "white"]
BIG_HAND = dict.fromkeys(("red", "orange", "yellow", "green", "blue", "purple", "black", "white"), 3)
both_maps = pytest.mark.parametrize("map", ["nordic", "switzerland"])


def holding(cards, **keys):
    return staged({"hand": cards}, map="nordic", **keys)


def routes(game):
    return game.table()["players"][0]["routes"]


def score(ann, bob):
    return ttrai.score(table({"hand": None} | ann, {"tickets": [], "ticket_count": None} | bob, map="nordic"))


@both_maps
def test_two_or_three_play_with_40_trains(map):
    assert [one["trains"] for one in ttrai.deal(NAMES[:3], 1, map=map).table()["players"]] == [40] * 3
    with pytest.raises(ttrai.InvalidInput, match="2 to 3 players, not 4"):
        ttrai.deal(NAMES[:4], 1, map=map)


@pytest.mark.parametrize(("map", "double"), [("nordic", "Orebro - Oslo"), ("switzerland", "Bern - Fribourg")])
def test_both_tracks_of_a_double_are_open_with_three_players_and_one_with_two(map, double):
    taken = {"routes": [f"{double} ({'green' if map == 'nordic' else 'orange'})"]}
    claim = f"claim {double} (yellow) with {2 if map == 'nordic' else 1} yellow"
    assert claim in moves(staged({"hand": {"yellow": 2}}, taken, map=map, others=1))
    refuses(staged({"hand": {"yellow": 2}}, taken, map=map), claim, "fewer than 3 players")
    refuses(staged({"hand": {"yellow": 2}} | taken, map=map, others=1), claim, "nobody may own both")
    both = table({"routes": [f"{double} (yellow)"]}, taken, map=map)
    assert "fewer than 3 players" in faults(ttrai.read_position, both)[0]


@both_maps
def test_five_tickets_are_dealt_and_three_drawn_and_every_return_leaves_the_game(map):
    game = ttrai.deal(NAMES[:2], 1, map=map)
    for seat in (0, 1):
        position = game.position(seat)
        assert (len(position.offered_tickets), position.min_keep) == (5, 2)
        game.apply(position.legal_moves[0], seat)
    assert game.table()["ticket_deck_size"] == 36
    game.apply("draw tickets")
    assert (len(game.position(0).offered_tickets), game.position(0).min_keep) == (3, 1)
    game.apply(game.position(0).legal_moves[0])
    position = game.position(0)
    assert (position.ticket_deck_size, len(position.discarded_tickets), position.returned_tickets) == (
        33,
        5,
        (),
    )


@both_maps
def test_a_face_up_locomotive_is_an_ordinary_card_first_or_second(map):
    game = staged(map=map, face_up=TWO_LOCOMOTIVES, top=["green", "green"])
    game.apply("take locomotive")
    game.apply("take locomotive")
    assert (hand(game), game.movers, game.table()["rules"]) == ({LOCO: 2}, (1,), "standard")


def test_three_locomotives_stay_in_the_row():
    game = staged(map="nordic", face_up=TWO_LOCOMOTIVES, top=[LOCO])
    game.apply("take red")
    assert row(game).count(LOCO) == 3


def test_a_map_of_ones_own_can_bring_the_reset_back():
    board = {"base": "nordic", "three_locomotive_reset": True}
    game = staged(map=board, face_up=TWO_LOCOMOTIVES, top=[LOCO, *["green"] * 5])
    game.apply("take red")
    assert row(game) == ["green"] * 5


def test_locomotives_do_not_pay_for_a_plain_route():
    game = holding({"orange": 1, LOCO: 2})
    assert not [move for move in moves(game) if "Goteborg - Oslo" in move or "Norrkoping - Orebro" in move]
    refuses(game, "claim Goteborg - Oslo with 1 orange, 1 locomotive", "cannot be paid with locomotives")
    refuses(game, "claim Norrkoping - Orebro with 2 locomotives", "cannot be paid with locomotives")
    with pytest.raises(ttrai.IllegalMove, match="has only 1; locomotives cannot pay for it"):
        check_wish(game.position(0), 0, {"claim": ["Goteborg", "Oslo"]})


def test_locomotives_pay_for_a_tunnel_and_its_extra_cards():
    game = holding({"purple": 1, LOCO: 2}, top=["purple", "red", "red"])
    game.apply("claim Lillehammer - Oslo with 1 purple, 1 locomotive")
    game.apply("pay 1 locomotive")
    assert (routes(game), hand(game)) == ([["Lillehammer", "Oslo", "purple"]], {})


@pytest.mark.parametrize(
    "pay",
    [
        {"white": 2, LOCO: 1},
        {"white": 1, LOCO: 2},
        {LOCO: 3},
        {"white": 2, "red": 1, "green": 1, "black": 1},
        {"white": 5},
        {"white": 1, LOCO: 1, "red": 3},
        {"red": 4, "green": 4, LOCO: 1},
    ],
    ids=str,
)
def test_on_a_ferry_a_locomotive_replaces_a_card_and_any_three_cards_replace_either(pay):
    game = holding(pay)
    claim = {"claim": ["Alborg", "Oslo", "white"], "pay": pay}
    assert claim in [move.to_json() for move in game.position(0).legal_moves]
    game.apply(claim)
    assert (routes(game), hand(game), game.table()["players"][0]["trains"]) == ([claim["claim"]], {}, 37)


@pytest.mark.parametrize("pay", ["3 white", "4 white", "2 red, 1 locomotive", "1 white, 4 red"])
def test_a_ferry_refuses_any_other_payment(pay):
    rule = "takes 2 white cards and 1 locomotive, and any 3 cards may stand in for one"
    refuses(holding({"white": 4, "red": 4, LOCO: 1}), f"claim Alborg - Oslo with {pay}", rule)


@pytest.mark.parametrize("pay", [{"red": 9}, {"red": 8, LOCO: 2, "blue": 2}, {"red": 7, "green": 8}], ids=str)
def test_on_murmansk_to_lieksa_any_four_cards_replace_one_and_it_scores_27(pay):
    game = holding(pay)
    game.apply({"claim": ["Murmansk", "Lieksa"], "pay": pay})
    assert (game.score().players[0].route_points, game.table()["players"][0]["trains"]) == (27, 31)


@pytest.mark.parametrize("pay", ["8 red, 1 locomotive", "8 red, 3 blue", "7 red, 4 blue, 1 locomotive"])
def test_on_murmansk_to_lieksa_neither_a_locomotive_nor_three_cards_replace_one(pay):
    refuses(holding({"red": 8, "blue": 4, LOCO: 1}), f"claim Murmansk - Lieksa with {pay}", "any 4 cards")


def test_two_unlike_tracks_are_a_double():
    game = staged(
        {"hand": {"orange": 2, LOCO: 1}}, {"routes": ["Kristiansand - Stavanger (green)"]}, map="nordic"
    )
    refuses(game, "claim Kristiansand - Stavanger (orange) with 2 orange, 1 locomotive", "the other track")


def test_a_mixed_payment_names_a_track_only_if_it_fits_no_other():
    position = holding({"yellow": 3, "red": 4, LOCO: 2}).position(0)
    assert (
        position.read_move("claim Helsinki - Stockholm with 2 red, 2 locomotives").to_json()["claim"][2]
        == "gray"
    )
    with pytest.raises(ttrai.InvalidInput, match="say which"):
        position.read_move("claim Helsinki - Stockholm with 2 yellow, 3 red, 1 locomotive")


def test_the_most_tickets_score_10_for_each_tied_player_and_the_longest_path_nothing():
    done = {
        "routes": ["Oslo - Orebro (green)", "Orebro - Stockholm (black)"],
        "tickets": ["Oslo - Stockholm"],
    }
    longer = {"routes": ["Lieksa - Murmansk"]}
    also_done = {"routes": ["Helsinki - Tallinn", "Helsinki - Tampere"], "tickets": ["Tallinn - Tampere"]}
    assert [one.bonus for one in score(done, longer).players] == [10, 0]
    assert [one.bonus for one in score(done, also_done).players] == [10, 10]


def test_a_tie_goes_to_the_most_tickets_and_then_to_the_longer_path():
    apart, joined = ["Helsinki - Lahti", "Alborg - Arhus"], ["Boden - Tornio", "Oulu - Tornio"]
    by_path = score({"routes": apart}, {"routes": joined})
    assert (by_path.totals, by_path.winners) == ((12, 12), (1,))
    one_ticket = {"routes": ["Helsinki - Tallinn", "Helsinki - Tampere"], "tickets": ["Tallinn - Tampere"]}
    longer = ["Kirkenes - Rovaniemi", "Oulu - Rovaniemi", "Oulu - Vaasa"]
    by_tickets = score(one_ticket, {"routes": longer})
    assert (by_tickets.totals, by_tickets.winners) == ((16, 16), (0,))


def unlisted_claim(position):
    claim = position.read_move("claim Alborg - Oslo with 3 red, 3 orange, 3 yellow")
    ways = [move for move in position.legal_moves if isinstance(move, Claim) and move.route == claim.route]
    assert len(ways) == MAX_WAYS and claim not in ways
    return claim.to_json()


def test_a_payment_beyond_those_listed_is_accepted_offered_and_explained_like_any_other():
    data = table({"hand": BIG_HAND}, map="nordic")
    game, position = holding(BIG_HAND), ttrai.read_position(data)
    claim = unlisted_claim(position)
    check_wish(position, 0, claim)
    assert list(ttrai.read_position(data | {"legal_moves": [claim | {"id": 7}]}).allowed.values()) == [7]
    game.apply(claim)
    assert game.table()["discards"] == claim["pay"]


def test_a_rival_may_be_seen_to_pay_any_mix_that_their_hidden_cards_allow():
    def watching(cards):
        bob = {"hand_size": cards, "known_cards": {"red": 3}}
        return ttrai.read_position(table(None, bob, map="nordic", seat="Ann", to_move="Bob"), to_play=False)

    claim = {"claim": ["Alborg", "Oslo", "white"], "pay": {"red": 3, "green": 3, "black": 3}}
    check_wish(watching(9), 1, claim)
    with pytest.raises(ttrai.IllegalMove):
        check_wish(watching(8), 1, claim)
    ways = [
        move["pay"]
        for move in possible_moves(watching(4))
        if move.get("claim", [""])[:2] == ["Alborg", "Goteborg"]
    ]
    assert {"red": 3, "green": 1} in ways and {"red": 1, LOCO: 1} in ways
    assert all(sum(count for card, count in pay.items() if card != "red") <= 1 for pay in ways)


def test_the_list_of_moves_says_where_it_is_cut_short():
    listed = CliRunner().invoke(
        main, ["moves", "-", "--json"], json.dumps(table({"hand": BIG_HAND}, map="nordic"))
    )
    assert f"only the {MAX_WAYS} ways to pay" in listed.stderr and "Alborg - Oslo" in listed.stderr
    assert (
        sum(
            "Alborg" in move.get("claim", "") and "Oslo" in move["claim"]
            for move in json.loads(listed.stdout)["moves"]
        )
        == MAX_WAYS
    )


@pytest.mark.parametrize(
    ("map", "typed", "city"),
    [
        ("nordic", "Copenhagen", "Kobenhavn"),
        ("nordic", "Gothenburg", "Goteborg"),
        ("nordic", "Tromsø", "Tromso"),
        ("nordic", "Aarhus", "Arhus"),
        ("nordic", "Åbo", "Turku"),
        ("switzerland", "Geneva", "Geneve"),
        ("switzerland", "Lucerne", "Luzern"),
        ("switzerland", "Sankt Gallen", "St. Gallen"),
    ],
)
def test_a_city_answers_to_its_english_and_local_names(map, typed, city):
    assert builtin_map(map).city(typed).name == city
