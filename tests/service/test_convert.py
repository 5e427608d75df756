"""The typed messages and the JSON say the same."""

import random

import pytest

from tests.service.playing import POSITION
from ttrai.files import parse
from ttrai.games import deal, read_position
from ttrai.v1.moves_pb2 import Move
from ttrai.v1.positions_pb2 import Position
from ttrai_service.convert import Text, to_json, to_message
from ttrai_service.deals import seat_view
from ttrai_service.methods import METHODS

SETTINGS = [
    ("board", {"rules": {"three_locomotive_reset": False}, "map": {"base": "usa", "trains": 15}}),
    ("board", {"map": "europe"}),
    ("pile", {"rounds": 2}),
]


def through_a_message(position):
    data = to_json(Position.FromString(to_message(Position, position).SerializeToString()))
    return data | {"map": parse(data["map"].content)} if isinstance(data.get("map"), Text) else data


def rarer(moves, dice):
    """Half of the time only blind draws, which leaves cards to spare for tunnels."""
    chosen = [move for move in moves if "deck" in str(move)]
    return chosen if chosen and dice.random() < 0.5 else moves


def test_positions_and_moves_of_whole_games_survive_the_typed_form():
    kinds = set()
    for game, options in SETTINGS:
        state, dice, count = deal(["Ann", "Bob", "Cy"], 3, game, **options), random.Random(3), 0
        while not state.over:
            position = state.position(state.movers[0])
            move = dice.choice(rarer(position.legal_moves, dice))
            message = to_message(Move, move.to_json())
            kinds.add(kind := message.WhichOneof("action"))
            assert position.read_move(to_json(message)) == move
            if (count := count + 1) % 20 == 1 or kind == "pay_tunnel":
                again = read_position(through_a_message(seat_view(position)))
                assert again.to_json() == position.to_json()
                assert list(again.allowed) == list(position.legal_moves)
            state.apply(move)
    assert kinds | {"pass_turn", "json"} == {field.name for field in Move.DESCRIPTOR.oneofs[0].fields}


def test_a_pass_keeps_its_id():
    assert to_json(to_message(Move, {"pass": True, "id": "wait"})) == {"pass": True, "id": "wait"}


@pytest.mark.parametrize(
    ("key", "empty"),
    [("face_up", []), ("discards", {}), ("history", []), ("turns_left", 0), ("opening", False)],
)
def test_empty_differs_from_absent(key, empty):
    bare = {name: value for name, value in POSITION.items() if name != key}
    assert key not in through_a_message(bare)
    assert through_a_message(bare | {key: empty})[key] == empty


def test_an_empty_slot_in_the_row_is_kept():
    assert through_a_message(POSITION | {"face_up": ["red", None]})["face_up"] == ["red", None]


def test_every_call_offers_both_forms():
    for method in METHODS.values():
        assert "format" in method.request.DESCRIPTOR.fields_by_name
        assert "json" in method.response.DESCRIPTOR.fields_by_name
