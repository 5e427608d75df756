import io
import json
import subprocess
from functools import partial

import pytest

from tests.arena.running import COMMAND
from ttrai.arena.answering import Answerer
from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.files import MAX_BYTES
from ttrai.games import deal
from ttrai_bots import create_bot

BOARD, PILE = (deal(["Ann", "Bob"], 1, game).position(0).to_json() for game in ("board", "pile"))


def as_line(message):
    return (message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n"


def converse(*messages, make_bot=partial(create_bot, "random"), **settings):  # noqa: B008
    replies = io.BytesIO()
    Answerer(make_bot, "tester", "1", **settings).serve(io.BytesIO(b"".join(map(as_line, messages))), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


class Recorder(Bot):
    def __init__(self):
        self.calls = []

    def prepare(self):
        self.calls.append("prepare")

    def suggest(self, position, budget, seed):
        self.calls.append((budget, seed))
        return Advice([Suggestion(position.legal_moves[0])])


def test_a_hello_and_each_position_get_a_line_and_a_result_gets_none():
    hello, board, pile = converse(
        {"hello": {}}, BOARD, {"result": {}, "game_id": "a"}, b"\r", PILE | {"game_id": 7}
    )
    assert hello == {"name": "tester", "version": "1"}
    assert "keep" in board["suggestions"][0]["move"] and "play" in pile["suggestions"][0]["move"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "object"),
        (b'{"players": "\xff"}', "UTF-8"),
        (b"[" * 100_000, "nested"),
        (b"1" * (2 * MAX_BYTES), "larger than"),
        (BOARD | {"seed": "soon"}, "seed"),
        (BOARD | {"budget": {"time_ms": -1}}, "time_ms"),
        (BOARD | {"colour": "red"}, "colour"),
        ({"hello": {"game": "chess"}}, "chess"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_next_is_answered(line, cause):
    error, answer = converse(line, PILE)
    assert cause in error["error"] and answer["suggestions"]


def test_the_bot_is_prepared_once_and_a_lines_own_budget_and_seed_come_first():
    bot = Recorder()
    lines = {"hello": {"game": "pile"}}, PILE, PILE | {"budget": {"playouts": 7}, "seed": 0}
    converse(*lines, make_bot=lambda game: bot, budget=Budget(playouts=3), threads=2, seed=5)
    assert bot.calls == ["prepare", (Budget(playouts=3, threads=2), 5), (Budget(playouts=7, threads=2), 0)]


def test_an_id_on_a_legal_move_comes_back():
    move = converse(PILE)[0]["suggestions"][0]["move"] | {"id": "button-4"}
    assert converse(PILE | {"legal_moves": [move]})[0]["suggestions"][0]["move"] == move


def test_the_command_flushes_each_reply_and_repeats_with_a_seed():
    command = [*COMMAND[:-1], "suggest", "--lines", "--bot", "random", "--playouts", "1", "--seed", "3"]
    moves = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for position in (PILE, BOARD, PILE):
            process.stdin.write(as_line(position))
            moves.append(json.loads(process.stdout.readline())["suggestions"][0]["move"])
    assert process.returncode == 0 and moves[0] == moves[2] != moves[1]
