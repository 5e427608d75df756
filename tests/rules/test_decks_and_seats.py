"""Six seats, decks of other sizes, the endless deck, and a thousand tickets."""

import json
from collections import Counter
from itertools import combinations

import pytest

import ttrai
from tests.maps.boards import tiny
from tests.rules.staging import NAMES, SAMPLES, faults, moves, play_out, refuses, table, through_json
from ttrai.board import builtin_map, draw_position
from ttrai.board.map import MAX_CARDS, MAX_TICKETS
from ttrai.cards import COLOR_NAMES

LOCO = "locomotive"
ENDLESS = {"base": "usa", "deck": "endless"}


def opened(game):
    while game.table()["opening"]:
        game.apply(game.position(game.movers[0]).legal_moves[0])
    return game


def test_six_play_where_the_map_seats_six():
    names = [*NAMES, "Fay"]
    with pytest.raises(ttrai.InvalidInput, match="2 to 5 players, not 6"):
        ttrai.deal(names, 1)
    *_, game = play_out(ttrai.deal(names, 1, map={"base": "usa", "max_players": 6, "trains": 8}), 1)
    assert len(game.score().totals) == 6
    assert 'data-owner="5"' in draw_position(game.position(5))


def test_a_deck_has_the_counts_that_its_map_gives():
    board = {"base": "usa", "deck": dict.fromkeys(COLOR_NAMES[:9], 3) | {"red": 30}}
    position = ttrai.read_position(table({"hand": {"red": 29}}, map=board))
    assert position.deck_size == 54 - 29 - 4 - 5
    assert (
        "4 blue cards, and only 3 exist"
        in faults(ttrai.read_position, table({"hand": {"blue": 2}}, map=board))[0]
    )


def test_an_endless_deck_never_runs_out_and_keeps_the_usual_odds():
    game = opened(ttrai.deal(NAMES[:2], 1, map=ENDLESS))
    for _ in range(1_800):
        game.apply(ttrai.board.DrawCard())
    drawn = Counter(event["card"] for seat in (0, 1) for event in game.events(seat) if "card" in event)
    expected = {card: 1_800 * (14 if card == LOCO else 12) / 110 for card in COLOR_NAMES[:9]}
    # Chi-square with 8 degrees of freedom passes 20 once in a hundred.
    assert sum((drawn[card] - mean) ** 2 / mean for card, mean in expected.items()) < 20
    assert (game.table()["deck_size"], game.table()["discards"]) == (110, {})


def test_with_an_endless_deck_a_position_may_hold_any_cards_and_its_counts_are_not_used():
    data = table({"hand": {"red": 200}}, {"hand_size": 150}, map=ENDLESS, deck_size=0, discards={"red": 5})
    position = ttrai.read_position(data)
    assert position.warnings == ("the deck is endless, so its size and the discards are not used",)
    game = position.sample(1)
    assert sum(game.position(1).hand) == 150
    game.apply("claim Denver - Santa Fe with 2 red")
    assert "draw from the deck" in moves(game) and game.table()["discards"] == {}


def test_a_hand_from_an_endless_deck_has_a_limit():
    game = ttrai.read_position(table({"hand": {"red": MAX_CARDS - 1}}, map=ENDLESS)).sample(1)
    for _ in range(3):
        game.apply("draw deck")
    refuses(game, "draw deck", "at most 1,000 cards")
    assert "at most 1,000" in faults(ttrai.read_position, table(None, {"hand_size": 1001}, map=ENDLESS))[0]


def test_a_game_with_an_endless_deck_ends_when_nobody_can_claim_anything():
    *_, game = play_out(ttrai.deal(NAMES[:2], 1, map=tiny(deck="endless")), 1)
    assert sum(len(player.routes) for player in game.players) == 3
    assert "claim" in game.events(None)[-1]["move"]
    assert "the game is over" in faults(ttrai.read_position, through_json(game.position(0)))[0]


def test_the_gaps_of_a_record_are_filled_from_an_endless_deck():
    keeps = [
        {"player": name, "move": {"keep": [ticket]}}
        for name, ticket in zip(NAMES, ["Alton - Corby", "Bexley - Dover"], strict=False)
    ]
    draws = [{"player": NAMES[number // 2 % 2], "move": "draw deck"} for number in range(240)]
    record = ttrai.read_record(
        {"map": tiny(deck="endless"), "players": ["Ann", "Bob"], "history": keeps + draws}
    )
    *_, last = record.decisions()
    assert sum(last.position.hand) == 4 + 119


def test_a_map_may_have_1024_tickets():
    pairs = list(combinations(builtin_map("usa").city_index, 2))[: MAX_TICKETS // 2]
    board = {"base": "usa", "trains": 8, "tickets": [[a, b, 9, False, 2] for a, b in pairs]}
    *_, game = play_out(ttrai.deal(NAMES[:2], 1, map=board), 1)
    assert len(game.map.tickets) == 1_024
    assert ttrai.read_record(through_json(game.record())).score().totals == game.score().totals


@pytest.mark.parametrize("name", ["nordic", "switzerland", "endless"])
def test_a_stored_record_still_opens_and_its_seed_still_deals_that_game(name):
    stored = json.loads((SAMPLES / f"record-1-{name}.json").read_text())
    game = ttrai.deal(stored["players"], 11, map=stored["map"])
    for entry in stored["history"]:
        game.apply(entry["move"], stored["players"].index(entry["player"]))
    assert game.record().to_json() == ttrai.read_record(stored).to_json() == stored
