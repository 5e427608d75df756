"""The rules of the USA game, one at a time."""

import random

import pytest

import ttrai
from tests.rules.staging import NAMES, NEARLY_ALL_TRAINS, hand, moves, random_move, refuses, row, staged
from ttrai.board.moves import Claim, DrawCard
from ttrai.board.notation import read_move

LOCO = "locomotive"
TWO_LOCOMOTIVES = ["red", LOCO, LOCO, "blue", "white"]
PLAIN_ROW = ["green", "green", "black", "black", "yellow"]


def opened(seed=1, players=2, **options):
    game = ttrai.deal(NAMES[:players], seed, **options)
    while game.position(0).opening:
        game.apply(game.position(game.movers[0]).legal_moves[0])
    return game


def test_each_player_starts_with_four_cards_three_tickets_and_all_trains():
    table = ttrai.deal(NAMES[:3], 1).table()
    assert {(one["hand_size"], one["offer_size"], one["trains"]) for one in table["players"]} == {(4, 3, 45)}
    assert (len(table["face_up"]), table["ticket_deck_size"]) == (5, 21)


def test_the_first_row_is_reset_too():
    games = [ttrai.deal(NAMES[:2], seed) for seed in range(200)]
    assert any(game.start.resets for game in games)
    assert all(row(game).count(LOCO) < 3 for game in games)


def test_opening_tickets_are_chosen_in_any_order_and_nobody_moves_before_all_have():
    first, second = ttrai.deal(NAMES[:3], 1), ttrai.deal(NAMES[:3], 1)
    assert first.movers == (0, 1, 2)
    for game, order in ((first, (0, 1, 2)), (second, (2, 0, 1))):
        for seat in order:
            game.apply(game.position(seat).legal_moves[0], seat)
            if seat != order[-1]:
                refuses(game, "draw deck", "until all have chosen", seat)
    assert first.movers == second.movers == (0,)
    assert first.supply.chance.ticket_deck == second.supply.chance.ticket_deck
    returned = {ticket for seat in range(3) for ticket in first.position(seat).returned_tickets}
    assert set(first.supply.chance.ticket_deck[:3]) == returned


def test_two_opening_tickets_must_be_kept():
    game = ttrai.deal(NAMES[:2], 1)
    refuses(game, f"keep {game.position(0).offered_tickets[0]}", "at least 2")
    refuses(game, f"keep {game.position(1).offered_tickets[0]}", "not among those offered")
    refuses(game, "draw deck", "must first choose")


def test_a_player_cannot_move_out_of_turn():
    refuses(staged(), "draw deck", "Ann's turn, not Bob's", seat=1)


def test_a_card_from_the_row_is_replaced_before_the_second_is_chosen():
    game = staged(top=["green", "black"])
    game.apply("take red")
    assert row(game) == ["green", "blue", "blue", LOCO, "white"]
    refuses(game, "draw tickets", "must draw a second")
    refuses(game, "take red", "no red card")
    game.apply("take green")
    assert (hand(game), game.movers) == ({"red": 1, "green": 1}, (1,))
    assert game.table()["players"][0]["known_cards"] == {"red": 1, "green": 1}


def test_a_face_up_locomotive_ends_the_turn_and_is_never_second():
    game = staged(top=["green"])
    game.apply("take locomotive")
    assert game.movers == (1,)
    game = staged(top=[LOCO], face_up=PLAIN_ROW)
    game.apply("take green")
    refuses(game, "take locomotive", "cannot be the second card")


def test_a_blind_locomotive_is_an_ordinary_card():
    game = staged(top=[LOCO, LOCO])
    game.apply("draw deck")
    game.apply("draw deck")
    assert (hand(game), game.table()["players"][0]["known_cards"]) == ({LOCO: 2}, {})


def test_the_turn_ends_with_one_card_when_no_second_can_be_taken():
    game = staged(deck_size=0, face_up=["red", LOCO])
    refuses(game, "draw deck", "both empty")
    game.apply("take red")
    assert (game.movers, row(game)) == ((1,), [LOCO])


def test_the_discards_are_reshuffled_only_when_a_card_is_needed():
    game = staged(deck_size=1, top=["red"], discards={"green": 3})
    game.apply("draw deck")
    assert (game.table()["deck_size"], game.table()["discards"]) == (0, {"green": 3})
    game.apply("draw deck")
    assert hand(game) == {"red": 1, "green": 1}
    assert [entry.get("reshuffled") for entry in game.events(0)] == [None, True]


def test_a_claim_fills_the_gaps_in_the_row_and_can_reset_it():
    game = staged({"hand": {"green": 3}}, deck_size=0, face_up=["red"])
    game.apply("claim Denver - Santa Fe with 2 green")
    assert row(game) == ["red", "green", "green"]
    game = staged({"hand": {LOCO: 1, "green": 1}}, deck_size=0, face_up=[LOCO, LOCO, LOCO, "red"])
    game.apply("claim Denver - Santa Fe with green, locomotive")
    assert game.events(0)[0]["resets"] == 3


def test_three_locomotives_reset_the_row_even_between_two_cards():
    game = staged(face_up=TWO_LOCOMOTIVES, top=[LOCO, *PLAIN_ROW])
    game.apply("take red")
    assert (row(game), game.movers) == (PLAIN_ROW, (0,))
    assert game.table()["discards"] == {"blue": 1, "white": 1, LOCO: 3}


def test_resets_stop_after_three_and_the_locomotives_stay_until_the_row_changes():
    bad_row = [LOCO, LOCO, LOCO, "red", "blue"]
    game = staged({"hand": {"green": 1}}, face_up=TWO_LOCOMOTIVES, top=[LOCO, *bad_row * 3, "green"])
    game.apply("take red")
    game.apply("draw deck")
    assert (row(game), game.events(0)[0]["resets"]) == (bad_row, 3)
    game = staged({"hand": {"green": 1}}, face_up=bad_row)
    game.apply("claim Atlanta - Nashville with green")
    assert row(game) == bad_row


def test_there_is_no_reset_without_other_cards():
    game = staged(face_up=TWO_LOCOMOTIVES, deck_size=1, top=[LOCO])
    game.apply("take red")
    assert row(game) == [LOCO, LOCO, LOCO, "blue", "white"]


def test_casual_rules_have_no_reset_and_an_ordinary_face_up_locomotive():
    game = staged(rules="casual", face_up=TWO_LOCOMOTIVES, top=[LOCO, LOCO])
    game.apply("take red")
    game.apply("take locomotive")
    assert row(game).count(LOCO) == 3
    game.apply("take locomotive")
    assert game.movers == (1,)


def test_a_switch_left_out_keeps_its_standard_value():
    game = staged(rules={"three_locomotive_reset": False}, face_up=TWO_LOCOMOTIVES, top=[LOCO])
    game.apply("take red")
    assert row(game).count(LOCO) == 3
    refuses(game, "take locomotive", "cannot be the second")


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("claim Omaha - Chicago with 3 blue", "costs 4 cards, not 3"),
        ("claim Omaha - Chicago with 4 red", "paid with blue cards and locomotives"),
        ("claim Denver - Santa Fe with red, blue", "cards of one colour"),
        ("claim Omaha - Chicago with 4 blue", "pays 4 blue, and the hand has only 3"),
        ("claim Omaha - Chicago with 2 blue, 2 locomotives", "pays 2 locomotive, and the hand has only 1"),
        ("claim Atlanta - Nashville with red", "already claimed by Bob"),
        ("claim Dallas - Houston with red", "closes this one with fewer than 4 players"),
        ("claim Seattle - Portland with red", "both tracks"),
        ("station Denver with red", "has no stations"),
        ("keep Denver - El Paso", "no tickets are on offer"),
        ("decline", "no tunnel"),
        ("pass", "only when no other move"),
    ],
)
def test_an_illegal_move_says_which_rule_it_breaks(move, rule):
    ann = {"hand": {"blue": 3, "red": 4, LOCO: 1}, "routes": ["Seattle - Portland"]}
    refuses(staged(ann, {"routes": ["Atlanta - Nashville", "Dallas - Houston"]}), move, rule)


def test_a_move_built_wrongly_in_python_is_illegal_and_no_crash():
    game = staged({"hand": {"red": 4}})
    route = game.map.route("Denver", "Santa Fe")
    foreign = read_move(opened(map="europe").map, "claim Wien - Zagrab with 2 red")
    for move in (None, 7, DrawCard("red"), Claim(None, None), Claim(route, (3, -1) + (0,) * 7), foreign):
        refuses(game, move, ".")


def test_a_claim_takes_trains_and_discards_the_cards():
    game = staged({"hand": {"blue": 4, LOCO: 1}, "known_cards": {"blue": 2, LOCO: 1}})
    game.apply("claim Omaha - Chicago with 3 blue, 1 locomotive")
    ann = game.table()["players"][0]
    assert (ann["trains"], ann["known_cards"], hand(game)) == (41, {}, {"blue": 1})
    assert game.table()["discards"] == {"blue": 3, LOCO: 1}


def test_a_route_needs_a_train_for_every_space():
    game = staged({"hand": {"blue": 4}, "routes": NEARLY_ALL_TRAINS})
    refuses(game, "claim Omaha - Chicago with 4 blue", "takes 4 trains, and Ann has 3 left")


def test_with_four_players_the_second_gray_track_stays_open():
    game = staged({"hand": {"red": 1}}, {"routes": ["Dallas - Houston"]}, others=2)
    game.apply("claim Dallas - Houston with red")
    assert {game.owners[track.index] for track in game.map.routes_between("Dallas", "Houston")} == {0, 1}


def test_returned_tickets_go_under_the_deck_in_the_order_offered():
    game = staged({"tickets": ["Denver - El Paso"]}, {"ticket_count": 24})
    game.apply("draw tickets")
    first, kept, third = game.position(0).offered_tickets
    refuses(game, {"keep": []}, "at least 1")
    game.apply(f"keep {kept}")
    game.apply("draw tickets")
    assert game.position(1).offered_tickets[2] == first
    game.apply(game.position(1).legal_moves[-1])
    game.apply("draw tickets")
    assert game.position(0).offered_tickets == (third,)
    game.apply(f"keep {third}")
    refuses(game, "draw tickets", "no tickets are left")


def test_a_player_who_can_do_nothing_passes_and_the_game_ends_when_all_have():
    game = staged({}, {"ticket_count": 30}, deck_size=0, face_up=[], passes=1)
    assert moves(game) == {"pass"}
    game.apply("pass")
    assert game.over
    refuses(game, "pass", "the game is over")


def test_any_other_move_ends_a_run_of_passes():
    game = staged(passes=1)
    game.apply("take locomotive")
    assert game.table()["passes"] == 0


def test_two_trains_or_fewer_give_everyone_one_more_turn_that_player_last():
    game = staged({"hand": {"red": 2}, "routes": NEARLY_ALL_TRAINS}, others=1)
    game.apply("claim Atlanta - Nashville with red")
    for seat in (1, 2):
        assert (game.movers, game.table()["turns_left"]) == ((seat,), 4 - seat)
        game.apply("draw deck")
        game.apply("draw deck")
    game.apply("claim Dallas - Houston with red")
    assert game.over


@pytest.mark.parametrize(
    ("name", "tickets", "opening", "later"),
    [
        ("usa", 30, (3, 2), (3, 1)),
        ("usa-2025", 33, (4, 2), (3, 1)),
        ("usa-1910", 35, (3, 2), (3, 1)),
        ("usa-mega", 69, (5, 3), (4, 1)),
        ("usa-big-cities", 35, (4, 2), (4, 1)),
    ],
)
def test_each_variant_has_its_own_deals(name, tickets, opening, later):
    position = ttrai.deal(NAMES[:2], 1, map=name).position(0)
    assert (len(position.offered_tickets), position.min_keep) == opening
    game = opened(map=name)
    assert game.table()["ticket_deck_size"] == tickets - 2 * opening[1]
    game.apply("draw tickets")
    assert (len(game.position(0).offered_tickets), game.position(0).min_keep) == later


@pytest.mark.parametrize("name", ["usa", "europe"])
def test_a_move_reads_back_from_the_text_that_it_prints_as(name):
    game, dice = ttrai.deal(NAMES[:3], 2, map=name), random.Random(2)
    while not game.over:
        seat, move = random_move(game, dice)
        assert game.position(seat).read_move(str(move)) == move
        game.apply(move, seat)
