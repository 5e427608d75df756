"""No caller can stall the server, or take all of it."""

import json
import socket
import time
from contextlib import suppress

import grpc
import pytest

from tests.rules.hubs import stations_on_hubs
from tests.service import hostile
from tests.service.playing import POSITION, Hosted, frame, http, metric, played, refused, wait_for
from tests.service.servers import Server
from ttrai_service import Client
from ttrai_service.methods import METHODS

HOG, OTHER = "the-key-of-a-greedy-caller", "the-key-of-a-modest-caller"
ENDLESS = {"position": played("pile", 2).position(0).to_json(), "budget": {"playouts": 100_000_000}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--api-key", f"{HOG},{OTHER}", "--max-stall-seconds", 2, "--max-playouts", 100_000_000]
    flags += ["--max-searches", 2, "--max-watchers", 4, "--trusted-proxy", "127.0.0.0/8"]
    with Server(tmp_path_factory.mktemp("stalls"), *flags, api_key=HOG) as running:
        yield running


@pytest.fixture
def other(server):
    with Client(server.address, api_key=OTHER, timeout=300) as client:
        yield client


def test_slow_games_of_bots_hold_up_no_person_even_after_a_restart(tmp_path):
    with Server(tmp_path, "--prepare", "quick,expert", "--max-searches", 2) as server:
        slow = hostile.slow_games(server.client, 20) + hostile.slow_games(
            server.client, 3, hostile.SLOW_BOT, None
        )
        server.stop()
        server.start()
        server.client.wait_until_ready()
        wait_for(lambda: metric(server, "ttrai_bot_turns") >= 20)
        for bot in ("quick", "expert:time_ms=5"):
            assert Hosted(server.client, bot, None).play_out(1)[-1]["view"]["over"]
        assert list(Hosted(server.client, "quick", "quick").watch())[-1]["view"]["over"]
        # Had any of those moves queued behind the slow games, each of these would have moved.
        assert min(game.view()["version"] for game in slow[:20]) == 0
        for game in slow:
            game.call("DeleteGame", "owner")
        assert metric(server, "ttrai_bot_turns") == 0


def test_only_games_in_play_count_and_none_is_deleted_unasked(tmp_path):
    with Server(tmp_path, "--max-games", 2, "--max-new-games", 20) as server:
        for _ in range(3):
            hostile.finish_a_game(server.client)
        hostile.slow_games(server.client, 2, None, None)
        with refused("RESOURCE_EXHAUSTED", "TOO_MANY_GAMES"):
            Hosted(server.client, None, None)
        counts = [metric(server, f'ttrai_games{{state="{state}"}}') for state in ("in_play", "finished")]
        assert counts == [2, 3]
        # Twice the limit, since a new minute may begin meanwhile.
        replies = [http(server, "CreateGame", {"seats": [{}, {}]})[2] for _ in range(41)]
        assert any(b"20 games a minute" in reply for reply in replies)


def test_hard_scores_whose_callers_hung_up_hold_up_nothing(server):
    hostile.score_and_hang_up(server, 8, HOG)
    assert server.client.call("Score", position=stations_on_hubs(), timeout=60)["winners"]
    assert metric(server, "ttrai_calls_in_progress") == 0


def test_a_grpc_reader_that_stalls_is_dropped(server):
    with hostile.unread_streams(server, 128, HOG) as streams:
        wait_for(lambda: "method=PlayGame code=DEADLINE_EXCEEDED" in server.log)
        wait_for(lambda: metric(server, "ttrai_calls_in_progress") == metric(server, "ttrai_searches") == 0)
        assert server.client.suggest(POSITION, "random").move
        for stream in streams:
            with pytest.raises(grpc.RpcError):
                list(stream)


def test_so_is_one_on_the_http_port(server):
    body = frame(json.dumps({"game": "pile", "bots": ["random"] * 8, "options": {"rounds": 100}}).encode())
    head = f"POST {METHODS['PlayGame'].path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {HOG}\r\n"
    head += f"content-type: application/connect+json\r\ncontent-length: {len(body)}\r\n\r\n"
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.http_port))
        reader.sendall(head.encode() + body)
        assert reader.recv(12) == b"HTTP/1.1 200"
        wait_for(lambda: metric(server, "ttrai_http_connections") == 1)
        wait_for(lambda: metric(server, "ttrai_calls_in_progress") == metric(server, "ttrai_searches") == 0)


def wait_until_closed(connection):
    with suppress(ConnectionResetError):
        while connection.recv(1024):
            pass


def test_silent_connections_keep_nobody_out_and_time_out(server):
    with hostile.silent_connections(server.http_port, 2_260) as silent:
        assert http(server, "/healthz")[0] == 200
        for connection in silent:
            wait_until_closed(connection)


@pytest.mark.parametrize("port", ["port", "http_port"])
def test_so_does_one_that_stops_in_the_middle(server, port):
    head = (
        f"POST {METHODS['ListBots'].path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
    )
    with hostile.silent_connections(getattr(server, port), 2) as (one, other):
        if port == "http_port":
            one.sendall(head.encode())
            other.sendall(f"{head}content-length: 9\r\n\r\n{{".encode())
        start = time.monotonic()
        wait_until_closed(one)
        wait_until_closed(other)
    assert time.monotonic() - start > 1


def test_a_caller_with_every_search_gives_way_to_another(server, other):
    first, newest = searches = [server.client.stream("Analyze", **ENDLESS) for _ in range(2)]
    for search in searches:
        next(search)
    with refused("RESOURCE_EXHAUSTED", "BUSY"):
        server.client.suggest(ENDLESS["position"])
    assert other.suggest(ENDLESS["position"]).move
    with refused("RESOURCE_EXHAUSTED", "BUSY"):
        list(newest)
    assert metric(server, "ttrai_searches") == 1
    first.close()
    wait_for(lambda: metric(server, "ttrai_searches") == 0)


def test_and_so_does_one_with_every_watcher(server, other):
    game = Hosted(server.client, None, None)
    watchers = [game.watch() for _ in range(4)]
    for watcher in watchers:
        next(watcher)
    game.client = other
    assert next(game.watch())["view"]
    with refused("RESOURCE_EXHAUSTED", "TOO_MANY_WATCHERS"):
        next(watchers.pop())
    game.call("Resign", 0)
    assert all(list(watcher)[-1]["view"]["over"] for watcher in watchers)


def test_a_trusted_proxy_names_the_caller(server):
    http(server, "ListBots", {}, x_forwarded_for="198.51.100.1, 203.0.113.7")
    assert "peer=203.0.113.7" in server.log


def test_a_review_that_meets_the_time_limit_gives_what_it_judged(tmp_path):
    with Server(tmp_path, "--prepare", "all", "--max-search-seconds", 5) as server:
        record = played("pile", rounds=10).record().to_json()
        *_, last = server.client.stream("Review", record=record, budget={"time_ms": 200, "threads": 1})
    assert last["review"]["decisions"]
    assert "stopped" in last["review"]["skipped"][-1]["reason"]
