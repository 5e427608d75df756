"""The HTTP port: the calls for browsers, the web page, health and metrics."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, cast

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ttrai_service.server.connect import ConnectApp
from ttrai_service.server.details import REASON_HEADER
from ttrai_service.server.dispatch import Dispatcher
from ttrai_service.server.grpc_web_text import GrpcWebText
from ttrai_service.server.http_connections import Connection, Connections
from ttrai_service.server.metrics import Metrics
from ttrai_service.server.network import authority, is_loopback, listen
from ttrai_service.settings import ServerSettings

_PAGE = Path(__file__).parent.parent / "web" / "static"
_FEWEST_CONNECTIONS = 256
_ACCEPTED_AT_ONCE = 32
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "frame-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",  # A link to a game holds a seat's token.
    "cache-control": "no-cache",
}
_CORS_REQUEST_HEADERS = (
    "authorization",
    "connect-accept-encoding",
    "connect-content-encoding",
    "connect-protocol-version",
    "connect-timeout-ms",
    "content-encoding",
    "grpc-accept-encoding",
    "grpc-encoding",
    "grpc-timeout",
    "x-grpc-web",
    "x-user-agent",
)
_CORS_REPLY_HEADERS = (
    "connect-content-encoding",
    "grpc-encoding",
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    REASON_HEADER,
    f"trailer-{REASON_HEADER}",
)


class _Uvicorn(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The server as a whole handles signals, to stop both ports in order."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """To asyncio the backlog is also how many to accept without a pause, and only that should be few."""
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(socket.SOMAXCONN)


class HttpPort:
    def __init__(
        self, settings: ServerSettings, port: int, app: ASGIApp, grace_seconds: int, most_files: int
    ) -> None:
        self._socket = listen(settings.host, port, "--http-port")
        limits = settings.limits
        # Twice what calls can use leaves room for idle connections, and gRPC needs files too.
        most = min(max(2 * (limits.max_watchers + limits.max_calls), _FEWEST_CONNECTIONS), most_files // 2)
        self.connections = Connections(most, limits.max_stall_seconds)
        self._server = _Uvicorn(
            uvicorn.Config(
                app,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                http=cast(Any, partial(Connection, self.connections)),
                backlog=_ACCEPTED_AT_ONCE,
                proxy_headers=False,  # Uvicorn would believe any that come from this machine.
                timeout_graceful_shutdown=grace_seconds,
                ssl_certfile=settings.tls_cert,
                ssl_keyfile=settings.tls_key,
            )
        )
        scheme = "https" if settings.tls_cert else "http"
        self.url = f"{scheme}://{authority(settings.host, self._socket.getsockname()[1])}"

    def start(self) -> None:
        self._serving = asyncio.create_task(self._server.serve([self._socket]))
        self._sweeping = asyncio.create_task(self.connections.drop_stalled())

    async def stop(self) -> None:
        self._server.should_exit = True
        await self._serving
        self._sweeping.cancel()


def http_app(
    settings: ServerSettings, dispatcher: Dispatcher, metrics: Metrics, serving: Callable[[], bool]
) -> ASGIApp:
    async def health(_: Request) -> Response:
        return PlainTextResponse("SERVING\n") if serving() else PlainTextResponse("NOT_SERVING\n", 503)

    async def prometheus(request: Request) -> Response:
        if dispatcher.callers.key(request.headers.get("authorization", "")) is None:
            return PlainTextResponse("send an API key\n", 401, {"www-authenticate": "Bearer"})
        return Response(await metrics.text(), media_type=CONTENT_TYPE_LATEST)

    calls = GrpcWebText(ConnectApp(dispatcher, settings.limits.max_request_bytes))
    routes = [
        Route("/healthz", health),
        Route("/metrics", prometheus),
        Route("/ttrai.v1.{service}/{method}", calls),
        Mount("/", StaticFiles(directory=_PAGE, html=True, check_dir=False)),
    ]
    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=["GET", "POST"],
        allow_headers=_CORS_REQUEST_HEADERS,
        expose_headers=_CORS_REPLY_HEADERS,
    )
    guard = Middleware(_Guard, local_only=not (settings.api_keys or settings.allow_open))
    return Starlette(routes=routes, middleware=[guard, cors])


class _Guard:
    """Adds the security headers, and keeps other sites away from a server that trusts this machine.

    A site can point its own name at 127.0.0.1 and so get round CORS, but the Host header gives it away.
    """

    def __init__(self, app: ASGIApp, local_only: bool) -> None:
        self._app = app
        self._local_only = local_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if self._local_only and not is_loopback(_host_name(Headers(scope=scope).get("host", ""))):
            app = PlainTextResponse(
                "use localhost, or start the server with --api-key or --allow-open\n", 421
            )
        await app(scope, receive, send_with_headers)


def _host_name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0].lower()
