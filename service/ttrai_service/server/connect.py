"""The calls over HTTP/1.1: as plain JSON, as Connect and as gRPC-Web."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NamedTuple

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from protobuf import wkt

from ttrai.game import Json
from ttrai_service.methods import METHODS, Method
from ttrai_service.refusals import Refusal
from ttrai_service.server.details import REASON_HEADER, error_details
from ttrai_service.server.dispatch import Dispatcher, Incoming
from ttrai_service.server.encodings import BINARY, JSON_TEXT, Encoding

_MOST_FAULT_BYTES = 20_000
_Context = RequestContext[Any, Any]


class _Body(NamedTuple):
    content: bytes
    encoding: Encoding


class _Codec(NamedTuple):
    """It leaves bytes as they are, since the dispatcher decodes and encodes for both ports."""

    label: str
    encoding: Encoding

    def name(self) -> str:
        return self.label

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> _Body:
        return _Body(bytes(data), self.encoding)

    def encode(self, message: bytes) -> bytes:
        return message


class ConnectApp(ConnectASGIApplication[Dispatcher]):
    def __init__(self, dispatcher: Dispatcher, max_request_bytes: int) -> None:
        super().__init__(
            service=dispatcher,
            endpoints=lambda _: {method.path: _endpoint(method, dispatcher) for method in METHODS.values()},
            read_max_bytes=max_request_bytes,
            codecs=[_Codec("proto", BINARY), _Codec("json", JSON_TEXT)],
        )

    @property
    def path(self) -> str:
        return "/"


def _endpoint(method: Method, dispatcher: Dispatcher) -> Any:
    def incoming(body: _Body, context: _Context) -> Incoming:
        headers = context.request_headers
        authorization, forwarded_for = headers.get("authorization") or "", headers.getall("x-forwarded-for")
        peer = (context.client_address or "").rpartition(":")[0]
        return Incoming(method, body.content, body.encoding, authorization, peer, ",".join(forwarded_for))

    async def unary(body: _Body, context: _Context) -> bytes:
        try:
            return await dispatcher.unary(incoming(body, context))
        except Refusal as refusal:
            raise _error(refusal, context) from None

    async def stream(body: _Body, context: _Context) -> AsyncIterator[bytes]:
        try:
            async with aclosing(dispatcher.stream(incoming(body, context))) as replies:
                async for reply in replies:
                    yield reply
        except Refusal as refusal:
            raise _error(refusal, context) from None

    info = MethodInfo(
        name=method.name,
        service_name=method.service,
        input=_Body,
        output=bytes,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if method.streams else StreamType.UNARY,
    )
    return Endpoint.server_stream(info, stream) if method.streams else Endpoint.unary(info, unary)


def _error(refusal: Refusal, context: _Context) -> ConnectError:
    refusal = refusal.shortened(_MOST_FAULT_BYTES)
    context.response_trailers[REASON_HEADER] = refusal.reason.name
    details = [wkt.Any(type_url=detail.type_url, value=detail.value) for detail in error_details(refusal)]
    # Connect spells a Struct out as JSON, so a page can read this one without a protobuf library.
    plain: Json = {"reason": refusal.reason.name, "faults": [fault._asdict() for fault in refusal.faults]}
    return ConnectError(Code[refusal.code], str(refusal), [*details, wkt.Struct.from_python(plain)])
