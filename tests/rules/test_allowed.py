"""A client's `legal_moves`, whose claims and stations are remembered from one position to the next."""

import random

import pytest

import ttrai
from ttrai.board.moves import BuildStation, Claim


def positions(game_map):
    game, chance = ttrai.deal(["Ann", "Bob"], 1, map=game_map), random.Random(1)
    for _ in range(120):
        position = game.position(game.movers[0])
        yield position
        draws = [move for move in position.legal_moves if move.to_json().get("draw") == "deck"]
        game.apply(chance.choice(draws if draws and chance.random() < 0.8 else position.legal_moves))


def listed(position, moves):
    return ttrai.read_position(position.to_json() | {"legal_moves": moves}).allowed


@pytest.mark.parametrize("game_map", ["usa", "nordic", "europe"])
def test_a_move_that_was_listed_before_is_judged_afresh(game_map):
    seen, chance, refused = {}, random.Random(2), 0
    for position in positions(game_map):
        moves = position.legal_moves
        assert tuple(listed(position, [move.to_json() for move in moves])) == moves
        seen |= {move: move.to_json() for move in moves if isinstance(move, Claim | BuildStation)}
        for written in chance.sample(list(seen.values()), min(len(seen), 4)):
            try:
                move = position.read_move(written)
            except ttrai.InvalidInput as error:
                refused += 1
                with pytest.raises(ttrai.InvalidInput) as refusal:
                    listed(position, [written])
                assert str(error) in str(refusal.value)
            else:
                assert listed(position, [written]) == {move: None}
    assert refused > 50


def test_an_id_belongs_to_one_position():
    *_, position = (one for one in positions("usa") if isinstance(one.legal_moves[-1], Claim))
    claim = position.legal_moves[-1]
    for key, label in (("id", 1), ("id", "b"), ("ID", 3), ("id", None)):
        assert listed(position, [claim.to_json() | {key: label}]) == {claim: label}
    with pytest.raises(ttrai.InvalidInput, match="short text or a whole number"):
        listed(position, [claim.to_json() | {"id": [1]}])


def test_of_a_move_listed_twice_the_first_place_and_id_count():
    *_, position = (one for one in positions("usa") if isinstance(one.legal_moves[-1], Claim))
    draw, *_, claim = position.legal_moves
    for first, second in ((1, 2), (None, 2), (1, None)):
        moves = [claim.to_json() | {"id": first}, draw.to_json(), claim.to_json() | {"id": second}]
        assert list(listed(position, moves).items()) == [(claim, first), (draw, None)]


def test_only_the_move_that_cannot_be_paid_is_named_among_others_that_were_listed_before():
    *_, position = (one for one in positions("usa") if isinstance(one.legal_moves[-1], Claim))
    moves = [move.to_json() for move in position.legal_moves]
    listed(position, moves)
    poorer, color = position.to_json(), next(iter(moves[-1]["pay"]))
    del poorer["deck_size"]
    me = poorer["players"][position.seat]
    me |= {"hand": me["hand"] | {color: 0}, "hand_size": None, "known_cards": None}
    with pytest.raises(ttrai.InvalidInput) as refusal:
        ttrai.read_position(poorer | {"legal_moves": moves})
    unpaid = [f"legal_moves[{place}]" for place, move in enumerate(moves) if color in move.get("pay", ())]
    assert [fault.field for fault in refusal.value.faults] == unpaid
