"""What the validator works out, what it assumes and what it refuses."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttrai
from tests.rules import hidden
from tests.rules.staging import NEARLY_ALL_TRAINS, ROOT, faults, play_out, table, through_json

OFFER = ["Denver - El Paso", "Boston - Miami", "Toronto - Miami"]
TUNNEL = {"route": "Munchen - Venezia", "laid": {"blue": 2}, "turned_up": ["blue", "red", "red"]}
UNCOUNTED = {"hand_size": None, "ticket_count": None}


def read(*arguments, to_play=True, **keys):
    return ttrai.read_position(table(*arguments, **keys), to_play=to_play)


def test_the_mover_is_by_default_the_one_player_whose_hand_is_given():
    assert read(to_move=None).to_move == 0
    assert "to_move" in faults(ttrai.read_position, table(bob={"hand": ["red"] * 4}, to_move=None))[0]


def test_a_plan_needs_no_mover_hand_or_row_and_works_out_of_turn():
    data = {"players": [{"name": "Ann"}, {"name": "Bob", "tickets": OFFER}]}
    assert ttrai.read_position(data, to_play=False).seat == 1
    position = ttrai.read_position(data | {"seat": "Bob", "to_move": "Ann"}, to_play=False)
    assert (position.seat, position.to_move, position.legal_moves) == (1, 0, ())
    hidden.check_conservation(position.sample(1))


def test_a_rivals_counts_take_usual_values_with_a_warning_and_are_lowered_to_fit():
    position = read(bob=UNCOUNTED)
    assert (position.players[1].hand_size, position.players[1].ticket_count) == (8, 3)
    assert len(position.warnings) == 2
    assert read(bob=UNCOUNTED, deck_size=102).players[1].hand_size == 3
    assert read(bob=UNCOUNTED | {"known_cards": {"black": 10}}).players[1].hand_size == 10


def test_the_one_count_that_is_left_out_follows_from_the_others():
    position = read(bob=UNCOUNTED, deck_size=90, discards={"red": 2}, ticket_deck_size=25)
    assert (position.players[1].hand_size, position.players[1].ticket_count, position.warnings) == (13, 5, ())


def test_discards_that_are_not_given_are_unseen():
    assert (read().deck_size, read().unseen_discards) == (101, 0)
    assert (read(deck_size=60).deck_size, read(deck_size=60).unseen_discards) == (60, 41)


def test_only_the_counts_of_a_rivals_hand_and_tickets_are_used():
    position = read(bob={"hand": {"red": 4}, "tickets": OFFER[:2]}, history=[])
    assert position.warnings == ("advice uses only the count of Bob's hand and tickets",)
    assert position.to_json() == read(history=[]).to_json()


def test_what_a_history_shows_of_rivals_is_hidden():
    history = [
        {"player": "Bob", "move": {"keep": OFFER}},
        {"player": "Bob", "move": "draw deck", "card": "red"},
    ]
    position = read(history=history)
    assert position.to_json()["history"] == [
        {"player": "Bob", "move": {"keep": 3}},
        {"player": "Bob", "move": {"draw": "deck"}},
    ]
    assert "history" in position.warnings[0]


def test_the_turns_left_are_counted_up_to_the_nearest_player_low_on_trains():
    low = {"routes": [*NEARLY_ALL_TRAINS, "Atlanta - Nashville"]}
    assert [read(*players, others=1).turns_left for players in ((), (low,), (None, low))] == [None, 1, 2]


def test_an_offer_on_an_empty_board_is_the_opening_and_later_seats_are_still_choosing():
    position = read(None, {"ticket_count": 3}, others=1, offered_tickets=OFFER)
    assert (position.opening, position.min_keep) == (True, 2)
    assert position.sample(0).movers == (0, 1)
    later = read({"tickets": ["Dallas - New York"]}, offered_tickets=OFFER)
    assert (later.opening, later.min_keep) == (False, 1)
    assert read(offered_tickets=OFFER[:1]).min_keep == 1


def test_in_europe_the_ticket_deck_allows_for_the_tickets_that_left_the_game():
    position = read(map="europe")
    assert (position.ticket_deck_size, position.warnings) == (
        34,
        ("the size of the ticket deck is not given; assuming 34",),
    )


def test_legal_moves_restrict_the_choice_and_keep_their_ids():
    listed = [{"draw": "red", "id": "r"}, {"draw": "deck", "id": 7}, {"draw": "tickets"}]
    position = read(legal_moves=listed, budget={"playouts": 5}, game_id="g", seed=3)
    assert [position.allowed[move] for move in position.legal_moves] == ["r", 7, None]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "expected keys with values"),
        ({}, "players: this key is required"),
        ({"players": [{"name": "Ann"}]}, "takes 2 to 5 players, not 1"),
        (table(bob={"name": "ann"}), "two players are called"),
        (table(to_move="Anne"), "to_move: unknown player 'Anne'; did you mean 'Ann'?"),
        (table(seat="Bob"), "players[1].hand: this key is required"),
        (table(to_move="Bob", seat="Ann"), "it is Bob's turn"),
        (table(faceup=[]), "the key 'face_up' is given twice"),
        (table(face_up=None), "face_up: this key is required"),
        (table(face_up=["red"] * 6), "at most 5"),
        (table(face_up=["gray"]), "face_up[0]: unknown card colour 'gray'"),
        (table(discard={}), "unknown key 'discard'; did you mean 'discards'?"),
        (table(rules={"reset": False}), "rules.reset: unknown key"),
        (table(map="mine.json"), "map"),
        (table({"hand": {"red": -1}}), "players[0].hand.red: expected a whole number"),
        (table({"hand": {"red": 1.5}}), "whole number"),
        (table({"hand": {"pink": 1, "purple": 1}}), "purple is given twice"),
        (table({"hand_size": 3}), "the hand holds 0 cards, not 3"),
        (table({"known_cards": {"red": 1}}), "the hand lacks 1 red"),
        (table({"ticket_count": 2}), "players[0].ticket_count"),
        (table({"trains": 41}), "leave 45 trains, not 41; is a route missing"),
        (table({"routes": [["Omaha", "Chicago", "red"]]}), "is blue, not red"),
        (table({"routes": ["Omaha"]}), "two names with a dash"),
        (table({"stations": ["Omaha"]}), "at most 0"),
        (table({"tickets": [["Denver", "El Paso", 5]]}), "is worth 4"),
        (table({"tickets": OFFER}, offered_tickets=OFFER[:1]), "Denver - El Paso is held twice"),
        (table({"tickets": OFFER}, returned_tickets=OFFER[:1]), "cannot be under the deck"),
        (table(bob={"hand_size": True}), "not true"),
        (table(bob={"hand_size": 106}), "hold 111 cards"),
        (table(bob={"ticket_count": 31}), "hold 31 tickets"),
        (table(bob={"offer_size": 2}), "out of turn"),
        (table(discards={"locomotive": 14}), "15 locomotive cards"),
        (
            table(discards={}, deck_size=100),
            "deck_size: the hands, the row, the discards and the deck hold 109",
        ),
        (table(ticket_deck_size=27), "hold 29 tickets, and the map has 30"),
        (table(cards_drawn=2), "the turn is over"),
        (table(cards_drawn=1, face_up=["wild"], bob={"hand_size": 109}), "the turn is over"),
        (table(cards_drawn=1, offered_tickets=OFFER), "a turn is one action"),
        (table(offered_tickets=OFFER, min_keep=4), "min_keep"),
        (table(opening=True), "opening"),
        (table(turns_left=0), "the game is over"),
        (table(turns_left=3), "only 2 turns"),
        (table(passes=2), "the game is over"),
        (table(budget={"seconds": 1}), "budget"),
        (table(legal_moves=[]), "legal_moves"),
        (table(legal_moves=[{"draw": "green"}]), "legal_moves[0]: the row shows no green card"),
        (table(history=[{"player": "Cy", "move": "pass"}]), "history[0].player"),
        (table(history=[{"player": "Bob", "move": {"claim": "Omaha - Chicago"}}]), "history[0].move.pay"),
        (table(history=[{"player": "Bob", "move": "pass"}] * 10_001), "the limit is 10,000"),
        (table(map="europe", ticket_deck_size=40), "at most 39"),
        (table({"stations": ["Wien"]}, {"stations": ["wien"]}, map="europe"), "Wien has two stations"),
        (table(map="europe", tunnel=TUNNEL), "tunnel.laid: that pays 2 blue"),
        (table({"hand": {"blue": 2}}, map="europe", tunnel=TUNNEL | {"extra": 2}), "add 1 to the price"),
        (
            table({"hand": {"blue": 2}}, map="europe", tunnel=TUNNEL | {"route": "Wien - Zagrab"}),
            "not a tunnel",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_position_is_refused_with_its_field_and_cause(data, cause):
    assert cause in "\n".join(faults(ttrai.read_position, data))


def test_all_the_faults_of_a_position_are_listed_at_once():
    ann = {"routes": ["Denvr - Omaha", "Seattle - Miami"], "hand": {"blu": 2}, "tikets": []}
    found = faults(ttrai.read_position, table(ann, {"hand_size": "many"}, face_up=["rde"], passes=-1))
    assert sorted(fault.split(":")[0] for fault in found) == [
        "face_up[0]",
        "passes",
        "players[0].hand",
        "players[0].routes[0]",
        "players[0].routes[1]",
        "players[0].tikets",
        "players[1].hand_size",
    ]


def test_a_score_needs_every_players_tickets():
    assert faults(ttrai.score, table()) == ["players[1].tickets: this key is required for the score"]


def _places(data, path=()):
    inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [path] * bool(path) + [found for key, value in inner for found in _places(value, (*path, key))]


def _samples():
    game = next(one for one in play_out(ttrai.deal(["A", "B", "C"], 1, map="europe"), 1) if one.tunnel)
    position = through_json(game.position(game.movers[0]))
    position["history"] = position["history"][-3:]
    opening = through_json(ttrai.deal(["A", "B"], 1, map="europe").position(0))
    return [
        (ttrai.read_position, position),
        (ttrai.read_position, opening),
        (ttrai.read_position, ttrai.read_file(ROOT / "examples/positions/usa.yaml")),
        (ttrai.read_record, ttrai.read_file(ROOT / "examples/records/table.yaml")),
    ]


SAMPLES = [(reader, data, _places(data)) for reader, data in _samples()]
WORDS = st.sampled_from(
    ["red", "wild", "unknown", "Wien", "Wien - Zagrab", "A", "Bob", "keep 1", "pass", "-", ""]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 6)
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_whatever_is_put_in_a_file_it_is_refused_or_gives_a_sound_game(draws):
    reader, sample, places = SAMPLES[draws.draw(st.integers(0, len(SAMPLES) - 1))]
    data = holder = copy.deepcopy(sample)
    *path, last = draws.draw(st.sampled_from(places))
    for step in path:
        holder = holder[step]
    holder[last] = draws.draw(VALUES)
    try:
        found = reader(data)
    except ttrai.InvalidInput as error:
        assert error.faults
        return
    positions = [one.position for one in found.decisions()] if reader is ttrai.read_record else [found]
    for position in filter(None, positions):
        game = position.sample(1)
        hidden.check_conservation(game)
        game.apply(position.legal_moves[0], position.seat)
