"""Positions, hosted games and raw calls that the service's tests share."""

import json
import random
import re
import struct
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import grpc
import pytest

from ttrai.games import deal
from ttrai_service import ServiceError
from ttrai_service.methods import METHODS

SHORT = {"board": {"map": {"base": "usa", "trains": 10}}, "pile": {"rounds": 1}}
"""Options that keep a game to a few dozen moves."""

POSITION = {
    "players": [
        {
            "name": "Ann",
            "routes": [["Omaha", "Chicago"]],
            "hand": {"orange": 3, "locomotive": 1},
            "tickets": [["Denver", "Pittsburgh"]],
        },
        {"name": "Bob", "routes": [["El Paso", "Houston"]], "hand_size": 7, "ticket_count": 3},
    ],
    "face_up": ["red", "blue", "blue", "locomotive", "white"],
}


def played(game, moves=10_000, seed=1, **options):
    """A game in process, after so many random moves."""
    state, dice = deal(["Ann", "Bob"], seed, game, **options), random.Random(seed)
    for _ in range(moves):
        if not state.over:
            state.apply(dice.choice(state.position(state.movers[0]).legal_moves))
    return state


class Hosted:
    """A hosted game. A seat is a bot's spec, or None for a person."""

    def __init__(self, client, *seats, game="board", **request):
        seats = [{"bot": bot} for bot in seats]
        keys = client.call("CreateGame", game=game, seats=seats, **{"options": SHORT[game]} | request)
        self.client, self.id = client, keys["game_id"]
        self.owner, self.tokens = keys["owner_token"], keys["seat_tokens"]

    def token(self, seat):
        return None if seat is None else self.owner if seat == "owner" else self.tokens[seat]

    def call(self, method, by, **request):
        return self.client.call(method, game_id=self.id, token=self.token(by), **request)

    def view(self, seat=None):
        return self.call("GetGame", seat)["view"]

    def watch(self, seat=None, after=0):
        return self.client.stream("WatchGame", game_id=self.id, token=self.token(seat), after_event=after)

    def move(self, view, choice=0):
        move = view["position"]["legal_moves"][choice]
        return self.call("SubmitMove", view["seat"], move=move, version=view["version"])

    def play_out(self, seat):
        """Play the only person's seat to the end, and give every reply that it got."""
        replies, dice, moved_at = [], random.Random(0), 0
        for news in self.watch(seat):
            replies.append(news)
            view = news["view"]
            if view["version"] >= moved_at and (moves := view["position"]["legal_moves"]):
                replies.append(self.move(view, dice.randrange(len(moves))))
                moved_at = replies[-1]["event_number"]
        return replies


@contextmanager
def refused(code, reason):
    with pytest.raises(ServiceError) as caught:
        yield
    assert (caught.value.code, caught.value.reason) == (code, reason)


def typed_call(server, name, request):
    """The replies to a request message, or to raw bytes, with no client in between."""
    method = METHODS[name]
    content = request if isinstance(request, bytes) else request.SerializeToString()
    with grpc.insecure_channel(server.address) as channel:
        return list(channel.unary_stream(method.path, None, method.response.FromString)(content))


def http(server, path, body=None, context=None, **headers):
    """The status, headers and content of a GET, or of a POST of JSON or bytes."""
    content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    method = headers.pop("method", None)
    headers = {"content-type": "application/json"} | {
        key.replace("_", "-"): one for key, one in headers.items()
    }
    path = METHODS[path].path if path in METHODS else path
    request = urllib.request.Request(server.url + path, content, headers, method=method)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    try:
        reply = opener.open(request, timeout=120)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.headers, reply.read()


def metric(server, name):
    text = http(server, "/metrics", context=server.trust, authorization=f"Bearer {server.key}")[2].decode()
    return float(re.search(rf"^{re.escape(name)} (\S+)", text, re.MULTILINE)[1])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def frame(content):
    return struct.pack(">BI", 0, len(content)) + content


def frames(content):
    while content:
        size = struct.unpack_from(">I", content, 1)[0]
        yield content[5 : 5 + size]
        content = content[5 + size :]
