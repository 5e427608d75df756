"""How fast the service answers, how it behaves when overloaded, and whether it survives being killed.

    python -m benchmarks.service              throughput, latency and overload
    python -m benchmarks.service --cold       the same, on a server that had to compile the bots
    python -m benchmarks.service --crashes    50 games and 20 kills, on SQLite and on PostgreSQL
    python -m benchmarks.service --hostile    ten people play a minute alone, and one among hostile callers

The client runs on the same machine as the server, so the figures include its share of the cores.
"""

import argparse
import itertools
import json
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from benchmarks import hostile
from benchmarks.measuring import cpu_seconds, megabytes, percentile, timed
from tests.service import postgres
from tests.service.crashes import play_through_crashes
from tests.service.servers import Server
from ttrai import Budget, deal, read_file
from ttrai.arena import play
from ttrai.game import Json
from ttrai.v1.bot_service_pb2 import SuggestRequest, SuggestResponse
from ttrai_bots import create_bot
from ttrai_service import ServiceError
from ttrai_service.convert import to_message
from ttrai_service.methods import METHODS
from ttrai_service.settings import Limits

T = TypeVar("T")

CLIENTS = 4
BUDGET_MS = 50
OVERLOAD = 10
OVERLOAD_BUDGET_MS = 200


def sample_positions() -> list[Json]:
    """Every position of a two-player game between `builder` bots."""
    game = deal(["Ann", "Bob"], seed=1)
    turns = play(game, [create_bot("builder")] * 2, Budget())
    return [game.position(game.movers[0]).to_json() for _ in turns if game.movers]


def repeat(work: Callable[[], T], seconds: float, threads: int) -> list[T]:
    """The results of doing this over and over on so many threads."""
    end = time.perf_counter() + seconds

    def loop(_: int) -> list[T]:
        return [work() for _ in iter(lambda: time.perf_counter() < end, False)]

    with ThreadPoolExecutor(threads) as pool:
        return [result for results in pool.map(loop, range(threads)) for result in results]


def one_client(server: Server, bot: str, seconds: float) -> None:
    """Through the Python client, beside the limit: a call that does nothing."""
    position = read_file(Path("examples/positions/usa.json"))
    with grpc.insecure_channel(server.address) as channel:
        health, nothing = HealthStub(channel), HealthCheckRequest()
        calls = {
            f"Client.suggest by {bot}": lambda: server.client.suggest(position, bot),
            "an empty gRPC call": lambda: health.Check(nothing),
        }
        for name, call in calls.items():
            call()
            count = len(repeat(call, seconds, 1))
            print(f"{name}, one at a time: {count / seconds:,.0f} a second ({count:,} calls)")


def throughput(server: Server, positions: list[Json], bot: str, seconds: float) -> None:
    bare = [{key: value for key, value in one.items() if key != "history"} for one in positions]
    forms = {
        "typed": [to_message(SuggestRequest, {"position": one, "bot": bot}) for one in bare],
        "JSON text": [SuggestRequest(position={"text": json.dumps(one)}, bot=bot) for one in bare],
        "typed, whole history": [
            to_message(SuggestRequest, {"position": one, "bot": bot}) for one in positions
        ],
        "JSON text, whole history": [
            SuggestRequest(position={"text": json.dumps(one)}, bot=bot) for one in positions
        ],
    }
    with grpc.insecure_channel(server.address) as channel:
        suggest = channel.unary_unary(
            METHODS["Suggest"].path, SuggestRequest.SerializeToString, SuggestResponse.FromString
        )
        for form, requests in forms.items():
            queue, cpu = itertools.cycle(requests), cpu_seconds(server)
            replies, ms = timed(lambda queue=queue: repeat(lambda: suggest(next(queue)), seconds, CLIENTS))
            print(
                f"{bot} over gRPC, {form}: {1e3 * len(replies) / ms:,.0f} suggestions a second, "
                f"{1e3 * (cpu_seconds(server) - cpu) / len(replies):.2f} ms of server CPU each "
                f"({len(replies):,} calls from {CLIENTS} threads)"
            )


def latency(server: Server, positions: list[Json], calls: int) -> None:
    def suggest(position: Json) -> Json:
        return server.client.call("Suggest", position=position, budget={"time_ms": BUDGET_MS})

    times = [
        timed(lambda one=one: suggest(one))[1] for one in itertools.islice(itertools.cycle(positions), calls)
    ]
    print(
        f"expert at {BUDGET_MS} ms, round trip: median {statistics.median(times):.1f} ms, "
        f"99th percentile {percentile(times, 0.99):.1f} ms, slowest {max(times):.1f} ms ({calls} calls)"
    )


def overload(server: Server, position: Json, seconds: float) -> None:
    """Ten times as many clients as there is room for, each asking again one budget after it last asked."""

    def outcome() -> str:
        try:
            server.client.call("Suggest", position=position, budget={"time_ms": OVERLOAD_BUDGET_MS})
        except ServiceError as error:
            return error.code
        return "OK"

    def paced(work: Callable[[], T]) -> tuple[T, float]:
        result, ms = timed(work)
        time.sleep(max(0, OVERLOAD_BUDGET_MS - ms) / 1e3)
        return result, ms

    clients, sizes, calls, health = OVERLOAD * Limits().max_searches, [], [], []
    for _ in range(3):
        with ThreadPoolExecutor(1) as pool:
            checks = pool.submit(repeat, lambda: paced(server.client.wait_until_ready)[1], seconds / 3, 1)
            calls += repeat(lambda: paced(outcome), seconds / 3, clients)
        health += checks.result()
        sizes.append(f"{megabytes(server):.0f}")
    codes = dict(Counter(code for code, _ in calls))
    refusals = [ms for code, ms in calls if code == "RESOURCE_EXHAUSTED"]
    print(
        f"{clients} clients for {Limits().max_searches} searches: {codes}\n"
        f"  refused in {statistics.median(refusals):.1f} ms at the median, "
        f"{percentile(refusals, 0.99):.1f} ms at the 99th percentile\n"
        f"  health answered in at most {max(health):.1f} ms ({len(health)} checks)\n"
        f"  {', '.join(sizes)} MB after each third"
    )


def crashes(folder: Path, games: int, kills: int) -> None:
    with postgres.Cluster() as cluster:
        for name, database in (("SQLite", None), ("PostgreSQL", cluster.new_database())):
            outcome = play_through_crashes(folder / name, database, games, kills, seed=1)
            print(
                f"{name}: {games} games finished through {kills} kills, "
                f"with at least {outcome.fewest_live} live at each. "
                f"None of {outcome.acknowledged:,} acknowledged moves was lost or doubled; "
                f"{outcome.repeats} had lost their reply and were recognised when sent again"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=3, help="for each throughput figure")
    parser.add_argument("--calls", type=int, default=200, help="for the latency figure")
    parser.add_argument("--bot", default="quick", help="for the throughput figures")
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--crashes", action="store_true")
    parser.add_argument("--hostile", type=float, nargs="?", const=60, metavar="SECONDS")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.crashes:
            crashes(Path(folder), games=50, kills=20)
            return
        if arguments.hostile:
            hostile.report(Path(folder), arguments.hostile)
            return
        positions = sample_positions()
        env = {"TTRAI_CACHE_DIR": f"{folder}/cache"} if arguments.cold else {}
        with Server(folder, "--prepare", "all", env=env) as server:
            print(f"server with every bot loaded: {megabytes(server):.0f} MB")
            one_client(server, arguments.bot, arguments.seconds)
            throughput(server, positions, arguments.bot, arguments.seconds)
            latency(server, positions, arguments.calls)
            overload(server, positions[len(positions) // 2], 2 * arguments.seconds)


if __name__ == "__main__":
    main()
