"""Running a server: keys, TLS, limits, metrics, and starting and stopping."""

import asyncio
import logging
import shutil
import ssl
import subprocess
import threading

import grpc
import pytest
from click.testing import CliRunner
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.needs import require
from tests.service.playing import POSITION, Hosted, http, metric, played, refused, wait_for
from tests.service.servers import TTRAI, Server, clean_environment
from ttrai_service import Client, ServiceError
from ttrai_service.cli.serve import command
from ttrai_service.refusals import Reason, Refusal, as_refusal
from ttrai_service.server.network import check_exposure
from ttrai_service.settings import CannotServe, Limits, ServerSettings
from ttrai_service.workers import Workers

KEY = "a-key-of-some-length"
ENDLESS = {"playouts": 100_000_000}
PILE = played("pile", 2).position(0).to_json()


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server with TLS, a key from the environment, and tiny limits."""
    require(shutil.which("openssl"), "openssl")
    folder = tmp_path_factory.mktemp("guarded")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    make += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    flags = [
        "--tls-cert",
        folder / "cert.pem",
        "--tls-key",
        folder / "key.pem",
        "--max-request-bytes",
        50_000,
    ]
    flags += [
        "--max-searches",
        1,
        "--max-watchers",
        1,
        "--max-games",
        1,
        "--max-playouts",
        ENDLESS["playouts"],
    ]
    env = {"TTRAI_API_KEY": f"another-key-of-some-length,{KEY}"}
    with Server(folder, *flags, env=env, api_key=KEY, ca=folder / "cert.pem") as running:
        running.trust = ssl.create_default_context(cafile=folder / "cert.pem")
        yield running


@pytest.fixture
def game(guarded):
    hosted = Hosted(guarded.client, None, None)
    yield hosted
    hosted.call("DeleteGame", "owner")


def test_calls_and_metrics_need_a_key_but_health_does_not(guarded):
    for key in (None, KEY[:-1]):
        with Client(guarded.address, api_key=key, ca=guarded.folder / "cert.pem") as stranger:
            stranger.wait_until_ready()
            with refused("UNAUTHENTICATED", "BAD_API_KEY"):
                stranger.call("ListBots")
    assert http(guarded, "ListBots", {}, guarded.trust)[0] == 401
    assert http(guarded, "/metrics", None, guarded.trust)[0] == 401
    assert http(guarded, "/healthz", None, guarded.trust)[0] == 200
    assert http(guarded, "ListBots", {}, guarded.trust, authorization=f"Bearer {KEY}")[0] == 200
    assert metric(guarded, 'ttrai_calls_total{code="UNAUTHENTICATED",method="ListBots"}') == 3
    assert guarded.log.count("method=ListBots") == 4
    assert KEY[:-1] not in guarded.log


def test_a_games_token_does_instead_of_a_key_for_that_game(guarded, game):
    with Client(guarded.address, ca=guarded.folder / "cert.pem") as player:
        assert player.call("GetGame", game_id=game.id, token=game.tokens[1])["view"]["seat"] == 1
        with refused("UNAUTHENTICATED", "BAD_API_KEY"):
            player.call("GetGame", game_id=game.id)
        for method in ("GetGame", "GetHint", "GetRecord", "Resign", "DeleteGame"):
            with refused("PERMISSION_DENIED", "BAD_TOKEN"):
                player.call(method, game_id=game.id, token="guess")


def test_a_token_is_enough_to_see_and_review_its_game_but_is_no_key(guarded, game):
    position = game.view(1)["position"]
    with Client(
        guarded.address, api_key=f"{game.id}.{game.tokens[1]}", ca=guarded.folder / "cert.pem"
    ) as friend:
        assert friend.call("GetMap", map=position["map"])["svg"]
        assert friend.call("DrawPosition", position=position)["svg"]
        game.call("Resign", 0)
        record = friend.call("GetRecord", game_id=game.id)["record"]
        assert friend.call("ReplayRecord", record=record)["table"]
        assert list(friend.stream("Review", record=record, budget={"playouts": 8}))[-1]["review"]
        with refused("PERMISSION_DENIED", "BAD_TOKEN"):
            friend.call("Advise", position=POSITION)
        for method, asked in (("CreateGame", {}), ("Suggest", {}), ("GetGame", {"game_id": "0" * 24})):
            with refused("UNAUTHENTICATED", "BAD_API_KEY"):
                friend.call(method, **asked)
    for guess in (f"{game.id}.guess", f"{game.id}.", f"{'0' * 24}.{game.tokens[1]}"):
        assert http(guarded, "GetMap", {}, guarded.trust, authorization=f"Bearer {guess}")[0] == 401


def test_tls_is_not_optional(guarded):
    with Client(guarded.address, api_key=KEY) as plain, refused("UNAVAILABLE", ""):
        plain.call("ListBots")


def test_games_watchers_and_sizes_are_limited(guarded, game):
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
        Hosted(guarded.client, None, None)
    watching = game.watch()
    next(watching)
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_WATCHERS"):
        next(game.watch())
    watching.close()
    wait_for(lambda: metric(guarded, "ttrai_watchers") == 0)
    with refused("RESOURCE_EXHAUSTED", ""):
        guarded.client.call("ImportLog", log="x" * 50_001)
    assert http(guarded, "ImportLog", {"log": "x" * 50_001}, guarded.trust)[0] == 429


def test_a_full_server_refuses_searches_answers_the_rest_and_is_freed_by_cancelling(guarded):
    client = guarded.client
    analysis = client.stream("Analyze", position=PILE, budget=ENDLESS)
    next(analysis)
    with refused("RESOURCE_EXHAUSTED", "BUSY"):
        client.suggest(PILE)
    client.wait_until_ready()
    assert client.suggest(POSITION, "random").move
    analysis.close()
    wait_for(lambda: metric(guarded, "ttrai_searches") == 0)

    with pytest.raises(ServiceError, match="DEADLINE_EXCEEDED"):
        client.call("Suggest", position=PILE, budget=ENDLESS, timeout=0.2)
    wait_for(lambda: metric(guarded, "ttrai_searches") == 0)


def test_a_search_is_cut_off_at_the_servers_own_limit():
    async def search():
        workers = Workers(Limits(max_search_seconds=0.01))
        with pytest.raises(Refusal) as caught:
            await workers.search(1, threading.Event.wait)
        while workers.searching:
            await asyncio.sleep(0.01)
        workers.close()
        return caught.value.reason

    assert asyncio.run(asyncio.wait_for(search(), 60)) == Reason.TOOK_TOO_LONG


def test_a_crash_tells_neither_the_caller_nor_the_log_what_it_held(caplog):
    with caplog.at_level(logging.ERROR):
        refusal = as_refusal(KeyError("Bob holds 3 red"))
    assert (refusal.code, "KeyError" in caplog.text) == ("INTERNAL", True)
    assert "3 red" not in str(refusal) + caplog.text


@pytest.mark.parametrize("flag", ["--port", "--http-port"])
def test_a_second_server_on_a_taken_port_exits_and_says_so(server, tmp_path, flag):
    port = server.port if flag == "--port" else server.http_port
    arguments = [TTRAI, "serve", "--database", tmp_path / "games", "--port", "0", flag, str(port)]
    second = subprocess.run(arguments, capture_output=True, text=True, timeout=120, env=clean_environment())
    said = f"error: 127.0.0.1:{port} is already in use; stop what is using it, or choose another {flag}\n"
    assert (second.returncode, second.stderr) == (2, said)


def test_listening_beyond_loopback_needs_a_key_or_a_flag():
    with pytest.raises(CannotServe, match="--allow-open"):
        check_exposure(ServerSettings(host="0.0.0.0"))
    check_exposure(ServerSettings(host="0.0.0.0", allow_open=True))
    check_exposure(ServerSettings(host="0.0.0.0", api_keys=(KEY,)))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--api-key", "short"], "16 characters"),
        (["--api-key", ""], "16 characters"),
        (["--cors-origin", "*"], "not an origin"),
        (["--tls-cert", __file__], "both"),
        (["--tls-cert", __file__, "--tls-key", __file__], "PEM"),
        (["--trusted-proxy", "nginx"], "such as 10.0.0.5"),
        (["--prepare", "genius"], "no bot 'genius'"),
    ],
)
def test_a_bad_option_is_explained(flags, said):
    result = CliRunner().invoke(command, flags)
    assert (result.exit_code, said in result.output) == (2, True)


def test_health_waits_for_the_bots_and_sigterm_stops_cleanly(tmp_path):
    server = Server(tmp_path, "--prepare", "greedy").start(wait_for="web page")
    try:
        with grpc.insecure_channel(server.address) as channel:
            for reply in health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest()):
                if reply.status == reply.SERVING:
                    break
        assert "INFO ready" in server.log
        watching = Hosted(server.client, None, None).watch()
        next(watching)
    finally:
        status = server.stop()
    with refused("UNAVAILABLE", "STOPPING"):
        next(watching)
    server.client.close()
    assert (status, server.log.splitlines()[-1].endswith("stopped")) == (0, True)
    assert "Traceback" not in server.log
