import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from tests.arena.running import ROOT, records, run
from tests.service.servers import Server
from ttrai.arena.settings import ForfeitLimits
from ttrai.errors import InvalidInput
from ttrai.v1.bot_service_pb2 import SuggestResponse


@pytest.fixture(scope="module")
def starter():
    command = [sys.executable, ROOT / "examples/bots/grpc_bot.py", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f"grpc:127.0.0.1:{server.stdout.readline().split()[-1]}"
        server.kill()


@contextmanager
def serving(suggest):
    handler = grpc.unary_unary_rpc_method_handler(suggest, None, SuggestResponse.SerializeToString)
    service = grpc.method_handlers_generic_handler("ttrai.v1.BotService", {"Suggest": handler})
    server = grpc.server(ThreadPoolExecutor(4), [service])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"grpc:127.0.0.1:{port}"
    server.stop(0).wait()


@pytest.mark.parametrize(
    "changes", [{}, {"game": "board", "options": {"map": {"base": "europe", "trains": 12}}}]
)
def test_the_starter_server_plays_both_games(starter, changes):
    table = run([starter, "random"], **changes)
    assert table["faults"] == [] and table["bots"][0]["moves"] > 0


def test_a_bot_behind_ttrai_serve_plays_as_it_does_in_process(tmp_path):
    with Server(tmp_path / "server") as server:
        run([f"grpc:{server.address}:bot=random", "greedy"], tmp_path / "far")
    run(["random", "greedy"], tmp_path / "near")
    assert records(tmp_path / "far") == records(tmp_path / "near")


@pytest.mark.parametrize(
    ("suggest", "cause"),
    [
        (lambda request, context: time.sleep(1), "timeout"),
        (lambda request, context: context.abort(grpc.StatusCode.INTERNAL, "derailed"), "crash"),
        (lambda request, context: SuggestResponse(), "bad reply"),
        (lambda request, context: SuggestResponse(suggestions=[{"move": {"pass_turn": {}}}]), "illegal move"),
    ],
)
def test_a_faulty_server_forfeits(suggest, cause):
    with serving(suggest) as bot:
        table = run([bot, "random"], limits=ForfeitLimits(move_limit_s=0.3 if cause == "timeout" else 30))
    assert [(fault["cause"], fault["count"]) for fault in table["faults"]] == [(cause, 2)]


def test_a_server_that_is_gone_is_refused_before_any_game():
    with serving(None) as bot:
        pass
    with pytest.raises(InvalidInput, match="not ready"):
        run([bot, "random"], limits=ForfeitLimits(startup_s=0.2))
