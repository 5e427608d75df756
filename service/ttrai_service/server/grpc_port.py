"""The gRPC port, with the standard health and reflection services."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NoReturn

import grpc
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from ttrai_service.methods import METHODS, SERVICES, Method
from ttrai_service.refusals import Refusal
from ttrai_service.server.details import REASON_HEADER, error_details
from ttrai_service.server.dispatch import Dispatcher, Incoming
from ttrai_service.server.encodings import BINARY
from ttrai_service.server.network import authority, listen
from ttrai_service.server.reflection import add_reflection
from ttrai_service.settings import CannotServe, ServerSettings

# Clients drop trailers past 8 KB, and report RESOURCE_EXHAUSTED instead. The faults travel three times
# over: as the message, where a byte may be escaped as three, and twice in base 64 among the details.
_MOST_FAULT_BYTES = 1_100
_KEEPALIVE_MS = 60_000
_FASTEST_PINGS_MS = 500
"""By default gRPC hangs up on a client that pings a quiet stream more than once in five minutes."""
_IDLE_MS = 120_000
"""A connection with no call is closed after this, and a client reopens it when next it needs to."""


class GrpcPort:
    def __init__(self, settings: ServerSettings, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._health = health.aio.HealthServicer()
        limits = settings.limits
        self._server = grpc.aio.server(
            options=[
                ("grpc.so_reuseport", 0),  # Otherwise a second server would silently share the port.
                ("grpc.max_receive_message_length", limits.max_request_bytes),
                ("grpc.keepalive_time_ms", _KEEPALIVE_MS),
                ("grpc.keepalive_permit_without_calls", 1),
                ("grpc.http2.min_ping_interval_without_data_ms", _FASTEST_PINGS_MS),
                ("grpc.server_handshake_timeout_ms", min(1_000 * limits.max_stall_seconds, _IDLE_MS)),
                ("grpc.max_connection_idle_ms", _IDLE_MS),
            ]
        )
        self._server.add_generic_rpc_handlers(
            grpc.method_handlers_generic_handler(
                service, {name: self._handler(one) for name, one in METHODS.items() if one.service == service}
            )
            for service in SERVICES
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        add_reflection(self._server, [*SERVICES, health.SERVICE_NAME])
        self.address = self._bind(settings)

    def _bind(self, settings: ServerSettings) -> str:
        # gRPC does not say why it cannot bind, so a plain socket goes first and finds out.
        with listen(settings.host, settings.port, "--port") as trial:
            host = trial.getsockname()[0]
        address = authority(host, settings.port)
        try:
            if settings.tls_cert and settings.tls_key:
                pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
                port = self._server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
            else:
                port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise CannotServe(f"cannot listen on {address}; choose another --port") from None
        return authority(settings.host, port)

    async def start(self) -> None:
        await self.report_health(False, False)
        await self._server.start()

    async def report_health(self, ready: bool, store_answers: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        for service in ("", *SERVICES):
            serving = ready and (store_answers or service not in ("", METHODS["CreateGame"].service))
            await self._health.set(service, statuses.SERVING if serving else statuses.NOT_SERVING)

    async def stop(self, grace_seconds: float) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(grace_seconds)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        """Handlers take and give bytes, so that an undecodable request is refused like any other."""

        async def unary(content: bytes, context: Any) -> bytes:
            try:
                return await self._dispatcher.unary(_incoming(method, content, context))
            except Refusal as refusal:
                await _abort(context, refusal)

        async def stream(content: bytes, context: Any) -> AsyncIterator[bytes]:
            try:
                async with aclosing(self._dispatcher.stream(_incoming(method, content, context))) as replies:
                    async for reply in replies:
                        yield reply
            except Refusal as refusal:
                await _abort(context, refusal)

        if method.streams:
            return grpc.unary_stream_rpc_method_handler(stream)
        return grpc.unary_unary_rpc_method_handler(unary)


def _incoming(method: Method, content: bytes, context: Any) -> Incoming:
    metadata = context.invocation_metadata()
    authorization = next((value for key, value in metadata if key == "authorization"), "")
    forwarded_for = ",".join(value for key, value in metadata if key == "x-forwarded-for")
    return Incoming(method, content, BINARY, authorization, context.peer(), forwarded_for)


async def _abort(context: Any, refusal: Refusal) -> NoReturn:
    refusal = refusal.shortened(_MOST_FAULT_BYTES)
    code = grpc.StatusCode[refusal.code]
    status = Status(code=code.value[0], message=str(refusal), details=error_details(refusal))
    trailers = (("grpc-status-details-bin", status.SerializeToString()), (REASON_HEADER, refusal.reason.name))
    await context.abort(code, str(refusal), trailers)
    raise AssertionError("abort always raises")
