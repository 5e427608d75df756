"""What kind of slip each is."""

import pytest

from tests.analysis.positions import position_of
from ttrai import deal
from ttrai_bots.coach.habits import classify

ANN = {"hand": {"red": 3, "blue": 3}, "tickets": ["Denver - El Paso"]}
BOB = {"routes": ["Houston - El Paso", "New Orleans - Miami", "Phoenix - Santa Fe"]}
ROW = ["red", "locomotive", "blue", "green", "white"]
OWN, BLOCK, FAR = (
    f"claim {route} with 2 red"
    for route in ("Denver - Santa Fe", "Houston - New Orleans", "Atlanta - Charleston")
)


def slip(played, better, **keys):
    position = position_of(ANN, BOB, face_up=ROW, **keys)
    return classify(position, position.read_move(played), position.read_move(better))


@pytest.mark.parametrize(
    ("played", "better", "topic", "habit"),
    [
        ("draw tickets", OWN, "ticket_draws", "rash_ticket_draw"),
        (OWN, "draw tickets", "ticket_draws", "missed_ticket_draw"),
        ("take locomotive", "take red", "cards", "face_up_locomotive"),
        ("take green", "take red", "cards", "poor_card"),
        ({"draw": "deck"}, "take red", "cards", "missed_card"),
        (OWN.replace("red", "blue"), OWN, "claims", "wrong_payment"),
        (OWN, "take red", "claims", "early_claim"),
        ("take red", FAR, "claims", "late_claim"),
        (FAR, OWN, "claims", "wrong_route"),
        (OWN, BLOCK, "blocks_missed", "missed_block"),
        ("take red", BLOCK, "blocks_missed", "missed_block"),
    ],
)
def test_a_slip_is_named_by_the_two_moves(played, better, topic, habit):
    assert slip(played, better) == (topic, habit)


def test_a_route_that_ones_own_ticket_needs_is_no_block_though_a_rival_is_beside_it():
    assert slip("take red", OWN) == ("claims", "late_claim")


def test_a_slip_in_the_last_turns_is_counted_there():
    assert slip("take red", OWN, turns_left=1) == ("last_turns", "endgame")
    assert slip("draw tickets", OWN, turns_left=1) == ("last_turns", "rash_ticket_draw")


def test_the_opening_keep_is_judged_by_its_size():
    position = deal(["Ann", "Bob"], 1).position(0)
    pair, other, *_, whole = sorted(position.legal_moves, key=lambda keep: len(keep.tickets))
    assert classify(position, whole, pair) == ("opening_tickets", "too_many_tickets")
    assert classify(position, pair, whole) == ("opening_tickets", "too_few_tickets")
    assert classify(position, pair, other) == ("opening_tickets", "wrong_tickets")
