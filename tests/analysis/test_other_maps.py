"""Advice where cards stand in for others, locomotives are not wild, and tickets have several ends."""

import pytest

from tests.analysis.positions import position_data, position_of
from tests.analysis.test_reasons import reason
from ttrai import Budget, read_position
from ttrai.bot import ask
from ttrai.cards import PLAIN_COLORS
from ttrai.game import may_play
from ttrai_bots import create_bot
from ttrai_bots.board.analysis.rivals import read_rivals
from ttrai_bots.board.analysis.tickets import weigh_tickets
from ttrai_bots.board.balance import check_map

BIG_HAND = {str(color): 3 for color in PLAIN_COLORS}
FERRY = ["Alborg", "Oslo", "white"]
WASTEFUL = {"claim": FERRY, "pay": {"red": 3, "blue": 3, "green": 3}}
BERN_TO_GENEVA = ["Bern - Fribourg (orange)", "Fribourg - Lausanne (red)", "Lausanne - Geneve (blue)"]


def nordic(hand, ticket, **keys):
    """With a ticket that is one route."""
    board = {"base": "nordic", "add_tickets": [[*ticket, 5]]}
    return position_of({"hand": hand, "tickets": [ticket]}, map=board, **keys)


def test_a_locomotive_is_not_offered_for_a_route_that_it_cannot_pay_for():
    position = nordic(
        {"blue": 3, "locomotive": 1}, ["Kirkenes", "Rovaniemi"], face_up=["blue", "locomotive", *["red"] * 3]
    )
    assert reason(position, "take blue").startswith("It makes 4 of the 5 blue for Kirkenes - Rovaniemi")
    assert "only on a ferry or a tunnel, so it brings your plan no nearer" in reason(position, "take wild")
    assert "Your plan can use blue, and" in reason(position, "draw deck")


def test_any_card_may_be_the_last_of_a_group_of_stand_ins():
    position = nordic({"white": 1, "locomotive": 1, "red": 1}, ["Alborg", "Oslo"])
    assert "you can pay for Alborg - Oslo" in reason(position, "take white")
    position = nordic({"white": 2, "red": 1, "black": 1}, ["Alborg", "Oslo"])
    assert "With this green you can pay for Alborg - Oslo" in reason(position, "take green")


def test_a_card_says_what_stand_ins_it_saves_and_a_claim_what_they_cost():
    position = nordic({"white": 1, "locomotive": 1, "red": 3}, ["Alborg", "Oslo"])
    assert reason(position, "take white").startswith("This white saves 3 other cards on Alborg - Oslo")
    claim = {"claim": FERRY, "pay": position.to_json()["players"][0]["hand"]}
    assert "With stand-ins it takes 5 cards for 3 spaces." in reason(position, claim)


@pytest.mark.parametrize(("players", "blocks"), [(2, True), (3, False)])
def test_one_track_of_a_double_blocks_nobody_where_three_players_open_both(players, blocks):
    data = position_data({"hand": {"red": 3}}, {"routes": ["Boden - Tornio", "Umea - Vaasa"]}, map="nordic")
    data["players"] += [{"name": "Cy", "hand_size": 4, "ticket_count": 2}][: players - 2]
    assert ("takes the link" in reason(read_position(data), "claim Boden - Umea with 3 red")) == blocks


def test_a_claim_names_the_country_that_it_reaches_or_the_points_that_it_adds():
    ann = {"hand": {"yellow": 1}, "tickets": [["Bern"]], "routes": BERN_TO_GENEVA}
    position = position_of(ann, map="switzerland")
    assert "completes Bern - France (5)" in reason(position, "claim Geneve - France with 1 yellow")
    ann = {
        "hand": {"green": 3},
        "tickets": [["Bern"], ["France"], ["France"]],
        "routes": [*BERN_TO_GENEVA, "Geneve - France", "Bern - Interlaken", "Interlaken - Brig"],
    }
    text = reason(position_of(ann, map="switzerland"), "claim Brig - Italy with 3 green")
    assert "completes France - Italy (11) twice and raises Bern - abroad from 5 to 8" in text


def test_a_kept_country_ticket_is_expected_to_score_the_best_country_that_it_reaches():
    ann = {"tickets": ["Bern - Geneve"], "routes": ["Chur - Davos", "Davos - Italy"]}
    position = position_of(ann, map="switzerland", offered_tickets=[["Chur"]])
    (keep,) = weigh_tickets(position, budget=Budget(playouts=20)).keeps
    assert keep.finish_probability == 1 and keep.expected_points >= 5 > position.offered_tickets[0].points


def test_the_copies_of_a_ticket_are_one_row_in_a_reading_of_rivals_and_in_a_map_check():
    reading = read_rivals(position_of({"tickets": [["France"]]}, map="switzerland"), samples=20)
    report = check_map("switzerland", games=3).self_play
    for rows in (reading.rivals[0].tickets, report.tickets):
        assert len({str(row.ticket) for row in rows}) == len(rows) == 42


def test_a_payment_may_be_played_though_the_list_has_no_room_for_it():
    position = position_of({"hand": BIG_HAND}, map="nordic")
    move = position.read_move(WASTEFUL)
    assert move not in position.legal_moves and may_play(position, move)
    assert not may_play(position.restricted_to(position.legal_moves), move)
    assert not may_play(position_of({"hand": {"red": 3}}, map="nordic"), move)


@pytest.mark.parametrize("bot", ["quick", "expert", "expert:level=2", "builder", "planner"])
def test_a_bot_takes_the_clients_own_way_to_pay_and_gives_its_id(bot):
    board = {"base": "nordic", "add_tickets": [["Alborg", "Oslo", 30]]}
    ann = {"hand": BIG_HAND, "tickets": [["Alborg", "Oslo"]]}
    position = position_of(ann, map=board, legal_moves=[WASTEFUL | {"id": "mine"}])
    (first,) = ask(create_bot(bot), position, Budget(playouts=8), 1).suggestions
    assert first.id == "mine" and "With stand-ins" in first.reason
