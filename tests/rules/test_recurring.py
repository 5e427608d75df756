"""The parser that remembers entries must agree with the plain one, on good lines and bad."""

import json
import random

import pytest

import ttrai
from ttrai import recurring
from ttrai.arena.outside import describe
from ttrai.files import MAX_DEPTH, MAX_VALUES, parse_json
from ttrai.recurring import LineParser


def lines_of_a_game():
    game, chance = ttrai.deal(["Ann", "Bo: the second"], 1, map="europe"), random.Random(1)
    for _ in range(40):
        position = game.position(game.movers[0])
        yield json.dumps(describe(position)).encode()
        game.apply(chance.choice(position.legal_moves))


def outcome(parse, line):
    try:
        return json.dumps(parse(line))
    except ttrai.InvalidInput as error:
        return error.faults


def nested(depth):
    return b'{"history": %b}' % (b"[" * depth + b"]" * depth)


def test_an_entry_is_parsed_once():
    parser, (*_, earlier, later) = LineParser(), lines_of_a_game()
    assert parser.parse(earlier)["legal_moves"][0] is parser.parse(later)["legal_moves"][0]


def test_it_forgets_what_it_has_no_room_for(monkeypatch):
    monkeypatch.setattr(recurring, "_BYTES_REMEMBERED", 100)
    parser, (*_, line) = LineParser(), lines_of_a_game()
    first, second = parser.parse(line), parser.parse(line)
    assert first == second and first["history"][0] is not second["history"][0]


def test_the_positions_of_a_game_read_the_same():
    parser = LineParser()
    for line in [*lines_of_a_game()] * 2:
        remembered, plain = (ttrai.read_position(parse(line)) for parse in (parser.parse, parse_json))
        assert remembered.to_json() == plain.to_json() and remembered.allowed == plain.allowed


@pytest.mark.parametrize(
    "line",
    [
        b'{"seed": 1, "history": [], "seed": 2}',
        b'{"history": [{"a": 1}], "history": []}',
        b'{"legal_moves": [{"draw": "red", "draw": "blue"}]}',
        b'{"players": [{"name": "A", "name": "B"}], "history": [1]}',
        b'{"history": null, "legal_moves": {"draw": "deck"}}',
        b'{"legal_moves": ["draw deck", 7, null, [1], NaN]}',
        b'{"legal_moves": [{"id": "\xff"}]}',
        b'{"\xff": 1}',
        b'{"legal_moves": [{"id": "\\ud800"}]}',
        b'{"history": [%b]}' % (b"9" * 5000),
        b'{"history": [%b]}' % b",".join([b"0"] * MAX_VALUES),
        '{"history": [{"player": "Zo\u00eb"}]}'.encode("utf-8-sig"),
        '{"history": [{"player": "Zo\u00eb"}]}'.encode("utf-16"),
        *map(nested, (MAX_DEPTH - 1, MAX_DEPTH, 100_000)),
    ],
    ids=lambda line: str(line[:40]),
)
def test_an_odd_line_reads_the_same(line):
    assert outcome(LineParser().parse, line) == outcome(parse_json, line)


def test_a_damaged_line_reads_the_same():
    parser, chance = LineParser(), random.Random(3)
    for line in lines_of_a_game():
        for _ in range(10):
            at = chance.randrange(len(line))
            damaged = (
                line[:at] + bytes([chance.choice(b'"{}[],:\\0 \n\xff')]) + line[at + chance.randrange(2) :]
            )
            assert outcome(parser.parse, damaged) == outcome(parse_json, damaged)
