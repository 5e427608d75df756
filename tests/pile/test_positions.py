"""Reading pile positions as people and programs write them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pile.staging import different, position, position_json, same
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.games import read_position, read_record, score

HAND = {"red": 4, "blue": 2, "green": 1}


def without_keys(data, *keys):
    return {key: value for key, value in data.items() if key not in keys}


def test_colours_keys_and_hands_read_as_they_are_typed():
    typed = without_keys(position_json({"purple": 2, "locomotive": 1}), "to_move", "deck_size")
    typed["players"][0]["hand"] = ["Pink", " WILD", "purple"]
    view = read_position(typed | {"To Move": "ann", "deck-size": "60"})
    assert view == position({"purple": 2, "locomotive": 1})
    assert view.read_move({"Play": "SAME", "cards": ["pink", "pink"]}) == same("purple", 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deck_size": 59}, "must add up to 108, but 15 in hands, 33 seen and 59 in the deck make 107"),
        ({"deck_size": 61}, "make 109"),
        ({"seen": {"red": 9}, "deck_size": 84}, "13 red cards"),
        ({"seen": {"white": 2}, "deck_size": 91}, "includes both piles"),
        ({"seen": None, "deck_size": 91}, "make 109"),
        ({"same": None}, "size of the same pile"),
        ({"different": 10}, "at most 9"),
        ({"same_cards": {"red": 1, "blue": 1}}, "not a same set of 2"),
        ({"to_move": "Anne"}, "did you mean 'Ann'"),
        ({"to_move": "Bob"}, "Bob has none"),
        ({"to_move": "Bob", "seat": "Ann"}, "Bob's turn"),
        ({"round_starter": "Zed"}, "round_starter"),
        ({"rounds_left": 0}, "match is over"),
        ({"face_up": []}, "unknown key 'face_up'"),
        ({"players": [{"name": "Ann", "hand": HAND}]}, "2 to 8 players"),
        ({"players": [{"name": "Ann", "hand": HAND, "hand_size": 6}, {"name": "Bob"}]}, "7 cards, not 6"),
        ({"legal_moves": [{"play": "same", "cards": {"white": 2}}]}, r"legal_moves\[0\].*white"),
        ({"history": [{"player": "Zed", "move": {"pass": True}}]}, r"history\[0\].player"),
    ],
)
def test_an_impossible_position_is_refused_by_name(change, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_position(position_json(HAND) | change)


def test_every_fault_is_reported_at_once():
    data = position_json(HAND) | {"same": -1, "different": 10, "round_starter": "Zed"}
    with pytest.raises(InvalidInput) as refusal:
        read_position(data)
    assert {fault.field for fault in refusal.value.faults} == {"same", "different", "round_starter"}


def test_a_round_that_is_over_can_be_scored_but_not_played():
    data = position_json(HAND, rival_size=0)
    data["players"][1]["hand"] = {}
    assert score(data).totals == (4, 0)
    with pytest.raises(InvalidInput, match="Bob has no cards"):
        read_position(data)


def test_scoring_needs_every_hand():
    with pytest.raises(InvalidInput, match="Bob has none"):
        score(position_json(HAND))


def test_one_missing_count_is_worked_out_in_silence():
    data = position_json(HAND)
    assert read_position(without_keys(data, "deck_size")) == position(HAND)
    del data["players"][1]["hand_size"]
    assert read_position(data) == position(HAND)


def test_what_cannot_be_worked_out_is_assumed_with_a_warning():
    data = without_keys(position_json(HAND), "deck_size", "seen")
    del data["players"][1]["hand_size"]
    view = read_position(data)
    assert (view.table.hand_sizes, view.table.deck_size) == ((7, 12), 86)
    assert len(view.warnings) == 3


def test_a_position_without_seen_samples_to_the_deck_that_it_states():
    game = read_position(without_keys(position_json(HAND, deck_size=9), "seen")).sample(1)
    assert (len(game.deck), sum(game.state.hands[1])) == (9, 8)


def test_only_the_size_of_a_rivals_hand_is_used():
    data = position_json(HAND)
    data["players"][1]["hand"] = {"white": 4, "black": 4}
    view = read_position(data)
    assert view.table == position(HAND).table
    assert "Bob" in view.warnings[0]


def test_legal_moves_restrict_the_choice_and_keep_their_ids():
    view = position(HAND, legal_moves=[same("red", 2).to_json() | {"id": 7}, same("blue", 2).to_json()])
    assert view.allowed == {same("red", 2): 7, same("blue", 2): None}
    with pytest.raises(IllegalMove, match="not among"):
        view.read_move(different("red", "blue").to_json())


def test_every_move_reads_back_from_its_text():
    for view in (position(HAND), position({"red": 1})):
        assert [view.read_move(str(move)) for move in view.legal_moves] == view.legal_moves
    assert position(HAND).read_move("Different Red, green") == different("red", "green")


@pytest.mark.parametrize(
    "move",
    [
        "play red",
        "3 different red blue",
        "-2 red",
        {},
        {"play": "same"},
        {"pass": False},
        {"draw": "deck"},
        3,
    ],
)
def test_a_malformed_move_is_not_called_illegal(move):
    with pytest.raises(InvalidInput) as refusal:
        position(HAND).read_move(move)
    assert not isinstance(refusal.value, IllegalMove)


WORDS = st.sampled_from(
    ["Ann", "Bob", "name", "hand", "hand_size", "red", "unknown", "player", "move", "hands"]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 200) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(key=st.sampled_from([*position_json(HAND), "history", "legal_moves", "same_cards", "deal"]), junk=JUNK)
def test_junk_is_refused_or_gives_a_game_that_adds_up(key, junk):
    record = {"game": "pile", "version": 1, "players": ["Ann", "Bob"], "deal": {"turned_up": ["red"] * 3}}
    with contextlib.suppress(InvalidInput):
        assert read_record(record | {key: junk}).table()["deck_size"] <= 81
    with contextlib.suppress(InvalidInput):
        game = read_position(position_json(HAND) | {key: junk}).sample(1)
        assert tuple(map(sum, game.state.hands)) == game.state.hand_sizes
        assert len(game.deck) == game.state.deck_size
