"""Ten people play `quick` while other callers do their worst. Run it as `benchmarks.service --hostile`.

The people call as the web page does. The other callers have a process of their own, and are refused freely.
"""

import json
import multiprocessing
import random
import select
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from types import SimpleNamespace

from benchmarks.measuring import megabytes, percentile, timed
from tests.service import hostile
from tests.service.playing import frame, http, metric
from tests.service.servers import Server
from ttrai.game import Json
from ttrai_service import Client, ServiceError
from ttrai_service.methods import METHODS

PEOPLE = 10
THINKING_SECONDS = (0.2, 0.8)
MAX_GAMES = 100
"""Far fewer than are finished meanwhile."""
ROUND_SECONDS = 25
"""Streams and connections are held until after the server should have dropped them, and then opened again."""
KEYS = {name: f"the-key-of-{name}-caller" for name in ("people", "games", "finisher", "scorer", "reader")}
ELSEWHERE = "127.0.0.2"


class Person:
    def __init__(self, port: int, number: int, times: dict[str, list[float]]) -> None:
        self._port, self._dice, self._times = port, random.Random(number), times
        self._connection = self._connect()

    def play_until(self, end: float) -> None:
        """Raises if any call fails."""
        while time.monotonic() < end:
            keys = self._call("CreateGame", {"seats": [{}, {"bot": "quick"}]})
            seat = {"game_id": keys["game_id"], "token": keys["seat_tokens"][0]}
            self._play(seat, end)
            self._call("DeleteGame", seat | {"token": keys["owner_token"]})

    def _play(self, seat: Json, end: float) -> None:
        moved_at, sent = 0, None
        for view in self._views(seat):
            if view["version"] >= moved_at and (moves := view["position"]["legal_moves"]):
                if sent and view["version"] > moved_at:
                    self._times["from a move to the end of quick's turn"].append(
                        1e3 * (time.monotonic() - sent)
                    )
                time.sleep(self._dice.uniform(*THINKING_SECONDS))
                if (sent := time.monotonic()) > end:
                    return
                move = {"move": {"json": self._dice.choice(moves)}, "version": view["version"]}
                moved_at = self._call("SubmitMove", seat | move)["event_number"]
                self._times["SubmitMove"].append(1e3 * (time.monotonic() - sent))

    def _call(self, method: str, request: Json) -> Json:
        with _post(self._connection, method, "json", _encode(request)) as reply:
            return json.load(reply)["json"]

    def _views(self, seat: Json) -> Iterator[Json]:
        with closing(self._connect()) as connection:
            reply = _post(connection, "WatchGame", "connect+json", frame(_encode(seat)))
            while message := json.loads(reply.read(int.from_bytes(reply.read(5)[1:]))):
                assert "error" not in message, message
                yield message["json"]["view"]

    def _connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self._port, timeout=60)


def _post(connection: HTTPConnection, method: str, kind: str, content: bytes) -> HTTPResponse:
    # As a browser does, notice that the server has closed an idle connection.
    if connection.sock and select.select([connection.sock], [], [], 0)[0]:
        connection.close()
    headers = {"content-type": f"application/{kind}", "authorization": f"Bearer {KEYS['people']}"}
    connection.request("POST", METHODS[method].path, content, headers)
    reply = connection.getresponse()
    assert reply.status == 200, reply.read()
    return reply


def _encode(request: Json) -> bytes:
    return json.dumps(request | {"format": "FORMAT_JSON"}).encode()


def attack(address: str, http_port: int) -> None:
    """Until this process is ended."""
    server = SimpleNamespace(address=address)

    def finish_games() -> None:
        with closing(Client(address, api_key=KEYS["finisher"])) as client:
            for _ in range(MAX_GAMES):
                with suppress(ServiceError):
                    hostile.finish_a_game(client)
                time.sleep(0.05)

    def score() -> None:
        hostile.score_and_hang_up(server, 8, KEYS["scorer"])
        time.sleep(1)

    def stop_reading() -> None:
        with hostile.unread_streams(server, 128, KEYS["reader"]) as _streams:
            time.sleep(ROUND_SECONDS)

    def stay_silent() -> None:
        with hostile.silent_connections(http_port, 2_260, ELSEWHERE):
            time.sleep(ROUND_SECONDS)

    def keep_doing(deed: Callable[[], None]) -> None:
        while True:
            deed()

    hostile.slow_games(Client(address, api_key=KEYS["games"]), 20)
    for deed in (finish_games, score, stop_reading, stay_silent):
        threading.Thread(target=keep_doing, args=[deed]).start()


def observe(server: Server, seconds: float) -> tuple[dict[str, list[float]], list[float]]:
    """The people's times in ms, and the server's memory every few seconds."""
    times, sizes, end = defaultdict[str, list[float]](list), [], time.monotonic() + seconds
    with ThreadPoolExecutor(PEOPLE) as pool:
        people = [pool.submit(Person(server.http_port, n, times).play_until, end) for n in range(PEOPLE)]
        while time.monotonic() < end:
            (status, _, _), ms = timed(lambda: http(server, "/healthz"))
            assert status == 200
            times["/healthz"].append(ms)
            sizes.append(megabytes(server))
            time.sleep(0.25)
        for person in people:
            person.result()
    return times, sizes[:: max(1, len(sizes) // 8)]


def _counts(server: Server) -> dict[str, int]:
    lines = (line.split() for line in server.log.splitlines() if " method=" in line)
    others = ("method=Score", "method=PlayGame", "method=Resign")
    return dict(Counter(f"{words[3][7:]} {words[4][5:]}" for words in lines if words[3] in others))


def report(folder: Path, seconds: float) -> None:
    flags = ["--prepare", "all", "--max-games", MAX_GAMES, "--api-key", ",".join(KEYS.values())]
    with Server(folder, *flags, api_key=KEYS["people"]) as server:
        idle, _ = observe(server, seconds)
        others = multiprocessing.get_context("spawn").Process(
            target=attack, args=(server.address, server.http_port)
        )
        others.start()
        try:
            while metric(server, "ttrai_bot_turns") < 20:
                assert others.is_alive()
                time.sleep(0.1)
            loaded, sizes = observe(server, seconds)
        finally:
            others.kill()
        print(f"No call by {PEOPLE} people failed in {seconds:g} s. The other callers got {_counts(server)}")
    for name, times in loaded.items():
        before, during = percentile(idle[name], 0.99), percentile(times, 0.99)
        print(
            f"{name}: 99th percentile {during:.0f} ms against {before:.0f} ms idle, "
            f"{during / before:.1f} times; median {percentile(times, 0.5):.1f} "
            f"against {percentile(idle[name], 0.5):.1f} ms "
            f"({len(times):,} and {len(idle[name]):,} samples)"
        )
    print(f"memory over that time: {', '.join(f'{size:.0f}' for size in sizes)} MB")
