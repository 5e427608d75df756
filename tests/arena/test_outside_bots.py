import json
import sys
from dataclasses import dataclass

import psutil
import pytest

from tests.arena.running import FAKES, QUICK_FLAGS, ROOT, fake, run, settings_for, start, wait_until
from ttrai.arena.outside import BotMakers
from ttrai.arena.settings import ForfeitLimits
from ttrai.arena.tournament import Tournament
from ttrai.bot import Bot, Budget
from ttrai.errors import InvalidInput
from ttrai.games import read_position
from ttrai_bots import create_bot

BOARD = {"game": "board", "options": {"map": {"base": "usa", "trains": 8}}}
IMPATIENT = ForfeitLimits(move_limit_s=0.3)


def trickster(trick):
    return f"py:{FAKES}:Trickster:trick={trick}"


@pytest.mark.parametrize(
    ("bot", "changes", "cause", "detail"),
    [
        (fake("stillborn"), {}, "no start", "status 3"),
        (fake("sleepy"), {"limits": ForfeitLimits(startup_s=0.3)}, "no start", "no reply in 0.3 s"),
        (fake("crash"), {}, "crash", "out of coal"),
        (fake("error"), {}, "crash", "derailed"),
        (fake("hang"), {"limits": IMPATIENT}, "timeout", "0.3 s"),
        (
            fake("hang"),
            {"limits": ForfeitLimits(margin_ms=100), "budget": Budget(time_ms=50)},
            "timeout",
            "0.15 s",
        ),
        (fake("shout"), {"limits": IMPATIENT}, "timeout", "0.3 s"),
        (fake("flood"), {}, "flood", "1,000,000 bytes"),
        (fake("chatter"), {}, "flood", "choo"),
        (fake("repeat"), {}, "flood", "more than one line"),
        (fake("babble"), {}, "bad reply", "thinking"),
        (fake("shrug"), {}, "bad reply", "no move"),
        (fake("cheat"), {}, "illegal move", "pass"),
        (trickster("raise"), {}, "crash", "RuntimeError: out of coal"),
        (trickster("hang"), {"limits": IMPATIENT}, "timeout", "0.3 s"),
        (trickster("cheat"), {}, "illegal move", "pass"),
    ],
    ids=lambda value: value.split("fakes.py")[-1] if isinstance(value, str) else "",
)
def test_a_faulty_bot_forfeits_each_game_and_the_tournament_goes_on(bot, changes, cause, detail):
    table = run([bot, "random"], **changes)
    assert [(row["win_share"], row["faults"]) for row in table["bots"]] == [(0, 2), (1, 0)]
    [fault] = table["faults"]
    assert (fault["cause"], fault["count"]) == (cause, 2)
    assert detail in fault["detail"] and fault["detail"].isprintable()


@dataclass
class Broken(Bot):
    def suggest(self, position, budget, seed):
        raise KeyError("lost")


def test_a_built_in_bot_that_raises_forfeits_too():
    makers = BotMakers(lambda spec, game: Broken() if spec == "broken" else create_bot(spec, game), None)
    table = Tournament(settings_for(["broken", "random"]), makers).run().to_json()
    assert [(fault["name"], fault["cause"], fault["count"]) for fault in table["faults"]] == [
        ("broken", "crash", 2)
    ]


def test_a_bot_is_restarted_after_a_fault(tmp_path):
    row = run([fake("once", tmp_path / "crashed"), "random"], games=4)["bots"][0]
    assert (row["faults"], row["scores"]) == (1, 3)


def test_a_forfeit_is_a_win_for_no_seat_of_the_bot_at_fault():
    table = run([fake("cheat"), "random"], players=4)
    assert [row["win_share"] for row in table["bots"]] == [0, 1]


@pytest.mark.parametrize("bot", [fake("polite"), trickster("none")])
def test_a_bot_may_answer_a_result_and_a_class_may_print(bot):
    assert run([bot, "random"], games=4)["faults"] == []


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("nobody", "no bot 'nobody'"),
        ("cmd:./no-such-program", "no program './no-such-program'"),
        ("py:no_such_module:Bot", "no_such_module"),
        (f"py:{FAKES}:Missing", "no subclass of ttrai.Bot called Missing"),
        (f"py:{FAKES}:Trickster:depth=3", "depth"),
    ],
)
def test_a_bot_that_can_never_play_is_refused_before_any_game(bot, cause, tmp_path):
    with pytest.raises(InvalidInput, match=cause):
        run([bot, "random"], tmp_path)
    assert run(["random", "random"], tmp_path)["finished"], (
        "the folder is still free for the corrected command"
    )


def alive(pids):
    def running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [pid for pid in map(int, pids.read_text().split()) if running(pid)]


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux lets a process adopt its orphaned descendants"
)
class TestChildren:
    @pytest.mark.parametrize("trick", ["children", "children-crash", "children-hang"])
    def test_nothing_that_a_bot_starts_outlives_it(self, trick, tmp_path):
        run([fake(trick, tmp_path / "pids"), "random"], limits=IMPATIENT)
        assert len((tmp_path / "pids").read_text().split()) >= 3
        assert alive(tmp_path / "pids") == []

    def test_nor_does_it_outlive_a_tournament_that_is_killed(self, tmp_path):
        pids = tmp_path / "pids"
        with start(
            "--bots", f"{fake('children-hang', pids)},random", "--workers", 2, *QUICK_FLAGS
        ) as process:
            # One start to introduce the bot, and then one for each worker.
            wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 9)
            assert len(alive(pids)) == 6
            process.kill()
        wait_until(lambda: not alive(pids))


@pytest.mark.parametrize(("isolate", "players", "processes"), [(False, 2, 2), (True, 2, 4), (False, 3, 6)])
def test_no_process_sees_a_deal_twice(isolate, players, processes, tmp_path):
    bots = ["random", fake("remember", tmp_path / "deals")]
    changes = {"isolate": isolate, "players": players, "games": 2 * players, "style": "field"}
    assert run(bots, tmp_path / "out", **changes, **BOARD)["faults"] == []
    seen = [tuple(line.split(maxsplit=1)) for line in (tmp_path / "deals").read_text().splitlines()]
    assert len(seen) == len(set(seen)) == 2 * players * (players - 1)
    assert (len({process for process, _ in seen}), len({deal for _, deal in seen})) == (processes, 2)
    assert f"Isolation was <b>{'on' if isolate else 'off'}</b>" in (tmp_path / "out/report.html").read_text()


def overheard(path, **changes):
    run([fake("spy", path), "random"], **changes)
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_program_hears_a_hello_then_whole_positions_and_each_result(tmp_path):
    heard = overheard(tmp_path / "log", **BOARD)
    hello = {"hello": {"protocol": 1, "game": "board", "players": 2, "budget": {"playouts": 1}}}
    assert (heard[0], heard.count(hello)) == (hello, 2)
    lines = [line for line in heard if line != hello]
    results = [line for line in lines if "result" in line]
    assert len(results) == 2 and lines[-1] == results[-1] and results[0]["result"]["winners"]
    assert {line["game_id"] for line in lines} == {line["game_id"] for line in results}
    for line in lines:
        if "result" not in line:
            assert line.keys() >= {"history", "legal_moves", "budget", "seed", "game_id"}
            assert sum("hand" in player for player in line["players"]) == 1
    first = {key: value for key, value in lines[0].items() if key not in ("seed", "game_id", "legal_moves")}
    assert [move.to_json() for move in read_position(first).legal_moves] == lines[0]["legal_moves"]


def test_a_bots_seed_and_game_id_are_the_same_whatever_the_deal(tmp_path):
    def openings(seed):
        positions = [line for line in overheard(tmp_path / str(seed), seed=seed, games=4) if "seed" in line]
        return list({line["game_id"]: line for line in reversed(positions)}.values())

    one, other = openings(1), openings(2)
    assert [line["players"] for line in one] != [line["players"] for line in other]
    assert [(line["game_id"], line["seed"]) for line in one] == [
        (line["game_id"], line["seed"]) for line in other
    ]
    assert len({line["seed"] for line in one}) == 4


@pytest.mark.parametrize(
    ("bot", "identity"),
    [
        (f"py:{ROOT}/examples/bots/class_bot.py:LongRoutes:shortest=2", "LongRoutes 1"),
        (f"cmd:{sys.executable} {ROOT}/examples/bots/line_bot.py", "Big spender 1"),
    ],
)
def test_the_starter_bots_play(bot, identity):
    row = run([bot, "random"], **BOARD)["bots"][0]
    assert (row["faults"], row["identity"]) == (0, identity)
