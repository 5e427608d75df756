"""A server from start to stop."""

import asyncio
import importlib
import logging
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack

from ttrai.games import GAMES, game_kind
from ttrai_bots import BotInfo, create_bot, list_bots
from ttrai_service.calls.activities import ActivityCalls
from ttrai_service.calls.analysis import AnalysisCalls
from ttrai_service.calls.bots import BotCalls
from ttrai_service.calls.hosting import HostCalls
from ttrai_service.calls.maps import MapCalls
from ttrai_service.calls.rules import RulesCalls
from ttrai_service.hosting.database import open_database
from ttrai_service.hosting.live import LiveGames
from ttrai_service.hosting.store import Store
from ttrai_service.refusals import log
from ttrai_service.server.dispatch import Dispatcher
from ttrai_service.server.grpc_port import GrpcPort
from ttrai_service.server.http_port import HttpPort, http_app
from ttrai_service.server.metrics import Metrics
from ttrai_service.server.network import check_exposure, check_tls, is_loopback
from ttrai_service.settings import CannotServe, Settings
from ttrai_service.workers import Workers

GRACE_SECONDS = 5
"""How long calls in progress get to finish once the server is told to stop."""

# Calls import these on first use, which a fully prepared server should not make anyone wait for.
_LOADED_LATE = (
    "ttrai.board.picture",
    "ttrai_bots.board.analysis.plan",
    "ttrai_bots.board.analysis.rivals",
    "ttrai_bots.board.analysis.tickets",
    "ttrai_bots.judging.page",
    "ttrai_bots.judging.review",
)


def serve(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `CannotServe`."""
    check_exposure(settings)
    check_tls(settings)
    bots = _bots_named(settings.prepare)
    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    if settings.api_keys and not settings.tls_cert and not is_loopback(settings.host):
        log.warning("keys and tokens will travel unencrypted, unless a proxy in front provides TLS")
    asyncio.run(_run(settings, bots))


async def _run(settings: Settings, bots: Sequence[BotInfo]) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with AsyncExitStack() as stack:
        store = Store(open_database(settings.database))
        stack.callback(store.close)
        server = _Server(settings, store)
        await server.start()
        stack.push_async_callback(server.stop)
        preparing = asyncio.create_task(server.prepare(bots))
        stack.callback(preparing.cancel)
        stopped = asyncio.create_task(stopping.wait())
        await asyncio.wait([preparing, stopped], return_when=asyncio.FIRST_COMPLETED)
        if preparing.done():
            preparing.result()
        await stopped
    log.info("stopped")


class _Server:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._serving = False
        self._workers = workers = Workers(settings.limits)
        self._games = games = LiveGames(store, settings)
        metrics = Metrics()
        metrics.add_gauge("ttrai_searches", "Threads searching for callers.", lambda: workers.searching)
        metrics.add_gauge("ttrai_watchers", "Open WatchGame streams.", lambda: games.watching)
        metrics.add_gauge("ttrai_bot_turns", "Hosted games waiting on a bot.", lambda: games.waiting_on_bots)
        kinds = (ActivityCalls, AnalysisCalls, BotCalls, MapCalls, RulesCalls)
        calls = [kind(settings.limits, workers) for kind in kinds]
        dispatcher = Dispatcher(
            settings, workers, metrics, [*calls, HostCalls(settings.limits, workers, games)]
        )
        self._http = None
        if settings.http_port is not None:
            app = http_app(settings, dispatcher, metrics, lambda: self._serving)
            self._http = HttpPort(settings, settings.http_port, app, GRACE_SECONDS)
        self._grpc = GrpcPort(settings, dispatcher)

    async def start(self) -> None:
        await self._games.start()
        await self._grpc.start()
        log.info("gRPC on %s", self._grpc.address)
        if self._http:
            self._http.start()
            log.info("web page and browser calls on %s", self._http.url)

    async def prepare(self, bots: Sequence[BotInfo]) -> None:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()

        def prepare_bots() -> None:
            try:
                _load(bots)
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

        # A daemon, so that a server told to stop does not first finish compiling.
        threading.Thread(target=prepare_bots, name="prepare", daemon=True).start()
        await asyncio.wrap_future(done)
        self._serving = True
        log.info("ready")
        await self._grpc.report_health(True)

    async def stop(self) -> None:
        self._serving = False
        self._games.stop()
        await asyncio.gather(self._grpc.stop(GRACE_SECONDS), *([self._http.stop()] if self._http else []))
        await asyncio.to_thread(self._workers.close)
        await asyncio.to_thread(self._games.close)


def _load(bots: Sequence[BotInfo]) -> None:
    for game in GAMES:
        game_kind(game)
    for bot in bots:
        create_bot(bot.name, bot.game).prepare()
    if len(bots) == len(list_bots()):
        for module in _LOADED_LATE:
            importlib.import_module(module)


def _bots_named(names: Sequence[str] | None) -> list[BotInfo]:
    known = list(dict.fromkeys(bot.name for bot in list_bots()))
    if strangers := [name for name in names or () if name not in known]:
        raise CannotServe(f"--prepare: there is no bot {strangers[0]!r}; choose from {', '.join(known)}")
    return [bot for bot in list_bots() if names is None or bot.name in names]
