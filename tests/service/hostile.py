"""What a careless or hostile client does to a server of our own. Tests do each, and the benchmark all."""

import json
import socket
from contextlib import ExitStack, contextmanager

import grpc

from tests.rules.hubs import stations_on_hubs
from tests.service.playing import Hosted
from ttrai.v1.bot_service_pb2 import PlayGameRequest
from ttrai.v1.rules_service_pb2 import ScoreRequest
from ttrai_service.methods import METHODS
from ttrai_service.server.network import raise_file_limit

SLOW_BOT = "expert:time_ms=10000"
LONG_GAME = PlayGameRequest(game="pile", bots=["random"] * 4, options={"rounds": 20})
HARD_SCORE = ScoreRequest(position={"text": json.dumps(stations_on_hubs())})


def bearing(key):
    return [("authorization", f"Bearer {key}")] if key else []


def slow_games(client, count, *seats):
    return [Hosted(client, *seats or [SLOW_BOT] * 2) for _ in range(count)]


def finish_a_game(client):
    Hosted(client, None, None, game="pile").call("Resign", 0)


def score_and_hang_up(server, count, key=None):
    with grpc.insecure_channel(server.address) as channel:
        score = channel.unary_unary(METHODS["Score"].path, ScoreRequest.SerializeToString)
        for call in [score.future(HARD_SCORE, timeout=0.25, metadata=bearing(key)) for _ in range(count)]:
            call.exception()


@contextmanager
def unread_streams(server, count, key=None):
    """Streams of long games, with the smallest of windows, of which nothing is read."""
    options = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    with grpc.insecure_channel(server.address, options) as channel:
        play = channel.unary_stream(METHODS["PlayGame"].path, PlayGameRequest.SerializeToString)
        yield [play(LONG_GAME, metadata=bearing(key)) for _ in range(count)]


@contextmanager
def silent_connections(port, count, source="127.0.0.1"):
    raise_file_limit()
    with ExitStack() as stack:
        yield [
            stack.enter_context(socket.create_connection(("127.0.0.1", port), 60, (source, 0)))
            for _ in range(count)
        ]
