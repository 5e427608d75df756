"""A server from start to stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing

from ttrai_bots import BotInfo, list_bots
from ttrai_service.calls.activities import ActivityCalls
from ttrai_service.calls.analysis import AnalysisCalls
from ttrai_service.calls.bots import BotCalls
from ttrai_service.calls.coach import CoachCalls
from ttrai_service.calls.guides import GuideCalls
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
from ttrai_service.server.network import check_exposure, check_tls, is_loopback, raise_file_limit
from ttrai_service.settings import CannotServe, ServerSettings
from ttrai_service.warm_up import warm_up
from ttrai_service.workers import Workers

GRACE_SECONDS = 5
"""How long calls in progress get to finish once the server is told to stop."""
_EXIT_SECONDS = GRACE_SECONDS + 2
"""When the process ends, whatever its threads are waiting for. All that was acknowledged is stored."""
_SWITCH_SECONDS = 0.00025
"""A move lets go of the interpreter lock dozens of times, and waits this long for it behind a busy thread."""


def serve(settings: ServerSettings) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `CannotServe`."""
    check_exposure(settings)
    check_tls(settings)
    bots = _bots_named(settings.prepare)
    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    if settings.api_keys and not settings.tls_cert and not is_loopback(settings.host):
        log.warning("keys and tokens will travel unencrypted, unless a proxy in front provides TLS")
    sys.setswitchinterval(_SWITCH_SECONDS)
    with closing(Store(open_database(settings.database))) as store:
        asyncio.run(_run(settings, store, bots))
    log.info("stopped")


async def _run(settings: ServerSettings, store: Store, bots: Sequence[BotInfo]) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        if not stopping.is_set():
            loop.call_soon_threadsafe(stopping.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    server = _Server(settings, store)
    await server.start()
    preparing, stopped = asyncio.create_task(server.prepare(bots)), asyncio.create_task(stopping.wait())
    try:
        await asyncio.wait([preparing, stopped], return_when=asyncio.FIRST_COMPLETED)
        if preparing.done():
            preparing.result()
        await stopped
        last_resort = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
    finally:
        preparing.cancel()
        await server.stop()


class _Server:
    def __init__(self, settings: ServerSettings, store: Store) -> None:
        self._ready, self._store_answers = False, True
        self._workers = workers = Workers(settings.limits)
        self._games = games = LiveGames(store, settings)
        kinds = (ActivityCalls, AnalysisCalls, BotCalls, CoachCalls, GuideCalls, MapCalls, RulesCalls)
        calls = [
            *(kind(settings.limits, workers) for kind in kinds),
            HostCalls(settings.limits, workers, games),
        ]
        metrics = Metrics(games.census)
        dispatcher = Dispatcher(settings, workers, games, metrics, calls)
        metrics.add_gauge(
            "ttrai_calls_in_progress", "Calls, watchers apart.", lambda: dispatcher.in_progress.used
        )
        metrics.add_gauge("ttrai_searches", "Threads searching for callers.", lambda: workers.searching)
        metrics.add_gauge("ttrai_watchers", "Open WatchGame streams.", lambda: dispatcher.watchers.used)
        metrics.add_gauge("ttrai_bot_turns", "Hosted games waiting on a bot.", lambda: len(games.bots))
        most_files = raise_file_limit()
        self._http = None
        if settings.http_port is not None:
            app = http_app(settings, dispatcher, metrics, lambda: self._ready and self._store_answers)
            self._http = http = HttpPort(settings, settings.http_port, app, GRACE_SECONDS, most_files)
            metrics.add_gauge("ttrai_http_connections", "Open connections.", lambda: http.connections.count)
        self._grpc = GrpcPort(settings, dispatcher)

    async def start(self) -> None:
        await self._grpc.start()
        self._games.start(self._note_store)
        log.info("gRPC on %s", self._grpc.address)
        if self._http:
            self._http.start()
            log.info("web page and browser calls on %s", self._http.url)

    async def _note_store(self, answers: bool) -> None:
        if answers != self._store_answers:
            self._store_answers = answers
            log.warning("the database answers again" if answers else "the database does not answer")
            await self._grpc.report_health(self._ready, answers)

    async def prepare(self, bots: Sequence[BotInfo]) -> None:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()

        def prepare_bots() -> None:
            try:
                warm_up(bots)
                # Otherwise each full collection would stop every call while it reread all that was loaded.
                gc.collect()
                gc.freeze()
                done.set_result(None)
            except Exception as error:
                done.set_exception(error)

        # A daemon, so that a server told to stop does not first finish compiling.
        threading.Thread(target=prepare_bots, name="prepare", daemon=True).start()
        await asyncio.wrap_future(done)
        self._ready = True
        log.info("ready")
        await self._grpc.report_health(True, self._store_answers)

    async def stop(self) -> None:
        self._ready = False
        self._games.stop()
        await asyncio.gather(self._grpc.stop(GRACE_SECONDS), *([self._http.stop()] if self._http else []))
        self._workers.close()
        self._games.close()


def _bots_named(names: Sequence[str] | None) -> list[BotInfo]:
    known = list(dict.fromkeys(bot.name for bot in list_bots()))
    if strangers := [name for name in names or () if name not in known]:
        raise CannotServe(f"--prepare: there is no bot {strangers[0]!r}; choose from {', '.join(known)}")
    return [bot for bot in list_bots() if names is None or bot.name in names]
