"""Cards with their counts, and lists without brackets."""

from pathlib import Path

import pytest

import ttrai
from tests.rules.staging import faults, table
from ttrai.cards import cards_to_json


def test_cards_may_be_counted_and_a_row_needs_no_brackets():
    position = ttrai.read_position(ttrai.read_file(Path(__file__).parent / "typed" / "counted-cards.yaml"))
    assert cards_to_json(position.hand) == {"red": 2, "locomotive": 3}
    assert list(map(str, position.face_up)) == ["red", "blue", "blue", "locomotive", "white"]


@pytest.mark.parametrize(
    "hand",
    [
        "2 red, 1 wild",
        "red red loco",
        "Two reds and a rainbow",
        "2 red cards + 1 wild card",
        "red x2; locomotive x1",
        "red 2 joker 1",
        ["2x red", "wild"],
        ["2red", "1 Loco"],
    ],
    ids=str,
)
def test_a_hand_reads_the_same_however_it_is_counted(hand):
    assert cards_to_json(ttrai.read_position(table({"hand": hand})).hand) == {"red": 2, "locomotive": 1}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (table({"hand": "2 rde"}), "'rde'; did you mean 'red'?"),
        (table({"hand": "red 2 blue"}), "'red 2 blue'"),
        (table({"hand": "-2 red"}), "'-2 red'"),
        (table(face_up="3 red, 3 blue"), "it lists 6, and there can be at most 5"),
    ],
    ids=range(4),
)
def test_cards_that_are_wrong_or_ambiguous_are_refused(data, cause):
    (fault,) = faults(ttrai.read_position, data)
    assert cause in fault


def test_routes_and_tickets_need_no_brackets():
    typed = {"routes": "Boston - NYC, red, Washington, DC - Raleigh", "tickets": "Denver to El Paso"}
    clean = {"routes": ["Boston - New York (red)", "Washington - Raleigh"], "tickets": ["Denver - El Paso"]}
    assert ttrai.read_position(table(typed, {"routes": "none"})) == ttrai.read_position(table(clean))
