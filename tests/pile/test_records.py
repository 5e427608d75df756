"""Pile records replay without a seed, with any hidden card unknown."""

import json
from pathlib import Path

import pytest

from tests.pile.staging import NAMES, random_match, random_play
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.games import deal, read_record
from ttrai.pile.rules import COPIES, together

FROZEN = Path(__file__).with_name("samples") / "record-v1.json"


def frozen():
    return json.loads(FROZEN.read_text())


def as_seen_by_ann(game, hands_shown=True):
    """The record that Ann could have written down at the table."""
    data = game.record().to_json() | {"history": game.events(0)}
    data["deal"]["hands"][1:] = [None] * (len(game.names) - 1)
    for entry in data["history"]:
        if "round_end" in entry and not hands_shown:
            del entry["round_end"]["hands"]
    return data


def test_a_record_of_version_1_still_opens():
    record = read_record(frozen())
    assert record.score().totals == (13, 7, 11)
    assert record.to_json() == frozen()


def test_a_seed_still_deals_the_match_that_it_always_has():
    game = deal(NAMES[:3], 5, "pile", rounds=2)
    for decision in read_record(frozen()).decisions():
        game.apply(decision.move)
    assert game.record().to_json() == frozen()


def test_a_replay_shows_each_seat_what_the_referee_did():
    views = [game.position(game.movers[0]).to_json() for game in random_play(3, 1, rounds=2)]
    record = read_record(random_match(3, 1, rounds=2).record().to_json())
    decisions = list(record.decisions())
    assert [decision.position.to_json() for decision in decisions] == views
    assert not any(decision.assumed for decision in decisions)


@pytest.mark.parametrize("hands_shown", [True, False])
def test_unknown_cards_are_sampled_so_that_every_move_made_is_legal(hands_shown):
    game = random_match(3, 2, rounds=2)
    record = read_record(as_seen_by_ann(game, hands_shown))
    assert record.score() == game.score()
    assert read_record(record.to_json()) == record
    for decision, truth in zip(record.decisions(seed=4), game.record().decisions(), strict=True):
        view = decision.position
        assert decision.move in view.legal_moves
        assert sum(view.hand) == view.table.hand_sizes[view.seat]
        assert max(together(view.hand, view.table.seen)) <= COPIES
        assert bool(decision.assumed) == (decision.seat != 0)
        assert decision.seat != 0 or view == truth.position


def test_the_seed_chooses_the_unknown_cards():
    record = read_record(as_seen_by_ann(random_match(2, 3)))
    first, again, other = ([one.position.hand for one in record.decisions(seed)] for seed in (1, 1, 2))
    assert first == again != other


def test_what_rests_on_unknown_cards_is_refused():
    data = as_seen_by_ann(random_match(2, 3))
    record = read_record(data | {"history": data["history"][:3]})
    assert sum(record.position(0).hand) == record.table()["players"][0]["hand_size"]
    for question in (record.score, lambda: record.position(1)):
        with pytest.raises(InvalidInput, match="of Bob's cards unknown"):
            question()


def test_a_hand_may_be_partly_known():
    hands = [{"red": 2, "unknown": 10}, ["blue", *[None] * 11]]
    data = {"version": 1, "game": "pile", "players": ["Ann", "Bob"]}
    record = read_record(data | {"deal": {"turned_up": ["red"] * 3, "hands": hands}})
    assert record.to_json()["deal"]["hands"] == [{"red": 2, "unknown": 10}, {"blue": 1, "unknown": 11}]


def test_an_illegal_move_is_named_with_its_number():
    data = frozen()
    data["history"][4]["move"] = {"play": "same", "cards": {"white": 11}}
    with pytest.raises(IllegalMove, match=r"history\[4\].*move 5: cards not held"):
        read_record(data)


def test_unknown_cards_cannot_hide_a_thirteenth_of_a_colour():
    history = [{"player": name, "move": {"play": "same", "cards": {"red": 5}}} for name in ("Ann", "Bob")]
    data = {"version": 1, "game": "pile", "players": ["Ann", "Bob"], "deal": {"turned_up": ["red"] * 3}}
    with pytest.raises(InvalidInput, match="move 2: 13 red"):
        read_record(data | {"history": history})


def first_round_end(data):
    return next(entry for entry in data["history"] if "round_end" in entry)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(version=3, shape="new"), "up to version 2, not 3"),
        (lambda data: data.update(rounds=1), "raise rounds"),
        (lambda data: data["deal"].update(hands=[None]), "each of the 3 players"),
        (lambda data: data["history"][0].update(draws=9), "not 9"),
        (lambda data: data["history"][0].update(drawn={"red": 7}), "not 7"),
        (lambda data: data["history"][0].update(player="Bob"), "Ann's turn"),
        (lambda data: data["history"][0].update(round_end={"reason": "out"}), "does not end the round"),
        (lambda data: data["history"].append(data["history"][0]), "match is over"),
        (lambda data: first_round_end(data).pop("deal"), "give the next deal"),
        (lambda data: first_round_end(data)["round_end"].update(scores=[12, 12, 12]), "Ann's hand scores"),
        (lambda data: first_round_end(data)["round_end"].update(hands=[{"red": 1}] * 3), "Ann holds"),
    ],
)
def test_a_record_that_contradicts_itself_is_refused(spoil, cause):
    data = frozen()
    spoil(data)
    with pytest.raises(InvalidInput, match=cause):
        read_record(data)


def test_a_round_needs_each_score_or_the_hand_that_makes_it():
    data = as_seen_by_ann(random_match(2, 3))
    del data["history"][-1]["round_end"]
    with pytest.raises(InvalidInput, match="give Bob's score or hand"):
        read_record(data)
