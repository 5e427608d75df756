"""Games played through a server that keeps being killed. The tests run a few, and the benchmark many."""

import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.service.playing import Hosted
from tests.service.servers import Server
from ttrai.games import read_record
from ttrai_service import ServiceError

_OPTIONS = {"board": {"map": {"base": "usa", "trains": 10}}, "pile": {"rounds": 2}}
_THREADS = 4
_PATIENCE_SECONDS = 600


class Outcome(NamedTuple):
    acknowledged: int
    repeats: int
    """Moves that were stored but whose reply was lost, so that the retry was recognised."""
    fewest_live: int
    """The fewest unfinished games at any kill."""


class _Retrying:
    """A client that sends the very same request again until the server is back."""

    def __init__(self, client):
        self._client = client

    def call(self, method, **request):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return self._client.call(method, **request)
            except ServiceError as error:
                if error.reason or time.monotonic() > deadline:
                    raise
                time.sleep(0.1)


class _Player:
    """Plays both people's seats in a game of two people and a bot, and notes what was acknowledged."""

    def __init__(self, client, number):
        kind = ("board", "pile")[number % 2]
        request = {"game": kind, "options": _OPTIONS[kind], "request_id": str(uuid.uuid4()), "seed": number}
        self.game = Hosted(client, None, "random", None, **request)
        self.acknowledged, self.repeats, self.over = [], 0, False
        self._dice, self._view = random.Random(number), None

    def step(self):
        """Make one move if it is a person's turn, and say whether it was."""
        view = self._view
        if not (view and view["position"]["legal_moves"]):
            table = self.game.view()
            self.over = table["over"]
            if (seat := next((seat for seat in table["movers"] if seat != 1), None)) is None:
                return False
            view = self.game.view(seat)
        choice = self._dice.randrange(len(view["position"]["legal_moves"]))
        reply = self.game.move(view, choice)
        self.acknowledged.append(
            (reply["event_number"], view["seat"], view["position"]["legal_moves"][choice])
        )
        self.repeats += reply["repeated"]
        self._view = reply["view"]
        return True

    def check(self):
        """The people's moves in the record are those that were acknowledged: none lost, and none doubled."""
        record = self.game.call("GetRecord", None)["record"]
        stored = [
            (number, record["players"].index(entry["player"]), entry["move"])
            for number, entry in enumerate(record["history"], 1)
        ]
        assert [move for move in stored if move[1] != 1] == self.acknowledged
        assert read_record(record).table()["to_move"] is None


def play_through_crashes(folder, database, games, kills, seed):
    """Raises AssertionError if a move is lost or doubled, or if a game does not finish."""
    dice, moved = random.Random(seed), threading.Semaphore(0)

    def play(players):
        deadline = time.monotonic() + 3 * _PATIENCE_SECONDS
        while live := [player for player in players if not player.over]:
            assert time.monotonic() < deadline, "a game does not finish"
            for player in live:
                moved.release() if player.step() else time.sleep(0.01)

    flags = ["--database", database] if database else []
    with Server(folder, *flags) as server, ThreadPoolExecutor(_THREADS) as pool:
        players = [_Player(_Retrying(server.client), number) for number in range(games)]
        jobs, live = [pool.submit(play, players[start::_THREADS]) for start in range(_THREADS)], []
        for _ in range(kills):
            # Kills follow the play and not the clock, so that they fall early enough to find every game live.
            for _ in range(dice.randint(1, max(2, 6 * games // kills))):
                assert moved.acquire(timeout=_PATIENCE_SECONDS)
            time.sleep(dice.uniform(0, 0.01))
            server.kill()
            live.append(sum(not player.over for player in players))
            while moved.acquire(blocking=False):
                pass
            server.start()
        for job in jobs:
            job.result()
        for player in players:
            player.check()
        assert " ERROR " not in server.log
    return Outcome(
        sum(len(one.acknowledged) for one in players), sum(one.repeats for one in players), min(live)
    )
