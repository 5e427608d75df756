"""Records, whole and as people write them at a table."""

import json
import random
from itertools import islice

import pytest

import ttrai
from tests.rules.hidden import check_conservation
from tests.rules.staging import NAMES, ROOT, SAMPLES, faults, finished, staged, through_json

FROZEN = {"usa": (2, 11), "europe": (3, 12)}


def table_game():
    return ttrai.read_file(ROOT / "examples/records/table.yaml")


def written_by(game, seat, keep_row):
    """The record of a game as one player could write it, giving the row only where `keep_row()` says so."""
    data, name = through_json(game.record()), game.names[seat]
    deal = data["deal"]
    data["deal"] = {"hands": {name: deal["hands"][seat]}, "tickets": {name: deal["tickets"][seat]}}
    data["deal"] |= {"face_up": deal["face_up"], "resets": deal.get("resets")} if keep_row() else {}
    data["history"] = [
        {
            key: value
            for key, value in entry.items()
            if key not in ("resets", "dealt", "reshuffled", "face_up")
        }
        | ({"face_up": entry["face_up"]} if "face_up" in entry and keep_row() else {})
        for entry in game.events(seat)
    ]
    return data


@pytest.mark.parametrize("name", FROZEN)
def test_a_stored_record_of_version_1_still_opens_and_a_seed_still_deals_that_game(name):
    stored = json.loads((SAMPLES / f"record-1-{name}.json").read_text(encoding="utf-8"))
    record = ttrai.read_record(stored["record"])
    assert record.score().to_json() == stored["score"]
    players, seed = FROZEN[name]
    game = ttrai.deal(NAMES[:players], seed, map=name)
    for event in record.history:
        game.apply(event.move, event.seat)
    assert game.record().to_json() == stored["record"]


def test_a_record_on_a_map_of_ones_own_replays_without_its_file():
    game = finished(1, map={"base": "usa", "trains": 12})
    record = through_json(game.record())
    assert isinstance(record["map"], dict)
    assert ttrai.read_record(record).score().totals == game.score().totals


def test_a_record_from_the_table_gives_its_writer_a_position():
    position = ttrai.read_record(table_game()).position(0).to_json()
    ann, bob = position["players"]
    assert (position["to_move"], ann["hand"], len(ann["tickets"])) == ("Ann", {"orange": 2}, 3)
    assert (bob["hand_size"], bob["known_cards"], bob["ticket_count"]) == (
        6,
        {"green": 1, "locomotive": 1},
        3,
    )
    assert position["face_up"] == ["red", "black", "orange", "yellow", "white"]
    assert ttrai.read_position(position).warnings == ()


def test_a_position_is_refused_when_the_record_says_too_little():
    record = ttrai.read_record(table_game())
    assert faults(record.position, 0, moves=6) == [
        "history: the row is not wholly known: give face_up with the latest move"
    ]
    assert "4 of Bob's cards are unknown" in faults(record.position, 1)[0]
    assert "has 11 moves" in faults(record.table, 12)[0]


def test_the_score_waits_for_the_tickets_shown_at_the_end():
    assert "all of Bob's tickets" in faults(lambda data: ttrai.read_record(data).score(), table_game())[0]
    shown = {"Bob": ["Boston - Miami", "Duluth - Houston", "Dallas - New York"]}
    assert ttrai.read_record(table_game() | {"final_tickets": shown}).score().totals == (-24, -30)
    shown["Bob"][0] = "Denver - Pittsburgh"
    assert "went elsewhere" in faults(ttrai.read_record, table_game() | {"final_tickets": shown})[0]


@pytest.mark.parametrize("rows", [1, 0.5, 0])
@pytest.mark.parametrize(("players", "name"), [(2, "usa"), (4, "usa"), (3, "europe")])
def test_a_game_written_at_the_table_can_be_reviewed_for_its_writer(players, name, rows):
    game, dice = finished(players, players, map=name), random.Random(1)
    record = ttrai.read_record(written_by(game, 1, lambda: dice.random() < rows))
    assert ttrai.read_record(through_json(record)) == record
    for decision, truth in zip(record.decisions(), game.record().decisions(), strict=True):
        if decision.seat != 1:
            assert decision.position is None and decision.assumed
            continue
        view = decision.position
        assert decision.move == truth.move and decision.move in view.legal_moves
        assert (view.hand, view.tickets) == (truth.position.hand, truth.position.tickets)
        if not decision.assumed and rows == 1:
            assert view.face_up == truth.position.face_up
        if decision.number % 10 == 0:
            view.history = None
            assert ttrai.read_position(view.to_json()).legal_moves == view.legal_moves


@pytest.mark.parametrize(("seed", "rows"), [(3, 1), (5, 0.5), (7, 0.1)])
def test_resets_need_not_be_written_down_even_when_only_locomotives_are_left(seed, rows):
    game, dice = ttrai.deal(NAMES, seed), random.Random(seed)
    while not game.over:
        legal = game.position(game.movers[0]).legal_moves
        plain = [move for move in legal if "face-up" in str(move) and "locomotive" not in str(move)]
        game.apply(dice.choice(plain if plain and dice.random() < 0.7 else legal))
    assert sum(event.resets for event in game.record().history) > 10
    record = ttrai.read_record(written_by(game, 1, lambda: dice.random() < rows))
    assert record.table()["players"] == game.table()["players"]
    for decision in record.decisions():
        if decision.seat == 1:
            assert decision.move in decision.position.legal_moves
            check_conservation(decision.position.sample(1))


def test_an_unknown_opening_hand_is_inferred_from_later_payments():
    data = table_game()
    del data["deal"]["hands"]
    first = next(ttrai.read_record(data).decisions())
    hand = first.position.to_json()["players"][0]["hand"]
    assert hand["blue"] >= 2 and hand["locomotive"] >= 1 and sum(hand.values()) == 4
    assert first.assumed == (
        "cards of the hand that are not recorded: 3 inferred from later payments and 1 sampled",
    )


def test_the_seed_alone_decides_what_is_sampled():
    record = ttrai.read_record(written_by(finished(1), 0, lambda: False))
    first, again, other = (list(islice(record.decisions(seed), 20)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_reset_is_inferred_from_the_row_that_follows_it():
    data = table_game()
    data["deal"]["face_up"] = ["red", "blue", "wild", "wild", "white"]
    data["history"][2:] = [{"player": "Ann", "move": "take blue", "face_up": ["green"] * 5}]
    table = ttrai.read_record(data).table()
    assert (table["discards"], table["deck_size"]) == ({"red": 1, "white": 1, "locomotive": 3}, 91)
    data["history"][2]["face_up"] = ["red", "wild", "wild", "wild", "white"]
    assert "give the new row" in faults(ttrai.read_record, data)[0]


def test_unknown_tunnel_cards_cost_what_the_next_move_pays():
    history = [{"player": name, "move": "keep 2"} for name in "AB"]
    history += [
        {"player": "A", "move": "claim Munchen - Venezia with 2 blue"},
        {"player": "A", "move": "pay 2 blue"},
        {"player": "B", "move": "claim Zurich - Venezia with 2 green"},
    ]
    table = ttrai.read_record({"map": "europe", "players": ["A", "B"], "history": history}).table()
    assert [(one["trains"], one["hand_size"]) for one in table["players"]] == [(43, 0), (43, 2)]
    assert (table["unseen_discards"], table["face_up"]) == (6, None)


@pytest.mark.parametrize(
    ("place", "entry", "cause"),
    [
        (1, {"move": {"keep": 1}}, "at least 2"),
        (2, {"move": "take yellow"}, "the row shows no yellow card"),
        (2, {"face_up": ["red", "black", "black", "wild", "white"]}, "the row cannot be"),
        (2, {"resets": 1}, "reset 0 times"),
        (3, {"reshuffled": True}, "no reshuffle"),
        (4, {"player": "Ann"}, "Bob's turn, not Ann's"),
        (6, {"move": "claim Omaha - Chicago with 4 blue"}, "the hand has only 3"),
        (7, {"move": "claim El Paso - Houston with 6 wild"}, "only 5 of its cards are unknown"),
        (
            8,
            {"offered": ["Denver - Pittsburgh", "Toronto - Miami", "Denver - El Paso"]},
            "already been dealt",
        ),
        (9, {"move": "keep Boston - Miami"}, "not among those offered"),
        (9, {"move": "keep Chicago - Santa Fee"}, "did you mean 'Santa Fe'"),
    ],
)
def test_an_illegal_move_is_named_with_its_number(place, entry, cause):
    data = table_game()
    data["history"][place] |= entry
    (fault,) = faults(ttrai.read_record, data)
    assert fault.startswith(f"history[{place}]") and f"move {place + 1}" in fault and cause in fault


def test_a_record_cannot_show_more_cards_of_a_colour_than_exist():
    deal = {"hands": [{"red": 4}] * 3, "face_up": ["red", "?", "?", "?", "unknown"]}
    assert "13 red cards" in faults(ttrai.read_record, {"players": NAMES[:3], "deal": deal})[0]


def test_a_record_from_a_later_version_is_refused():
    assert "version 2, not 3" in faults(ttrai.read_record, table_game() | {"version": 3})[0]


def test_a_sampled_game_has_no_record():
    assert "has no record" in faults(lambda game: game.record(), staged())[0]
