"""gRPC-Web in base 64: the default of its generator, and the only mode in which that one can stream."""

import base64
import re

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ttrai_service.server.wrong_port import WRONG_PORT

_TEXT, _BINARY = "application/grpc-web-text", "application/grpc-web"
# A body may be several pieces, each with padding of its own.
_PIECE = re.compile(rb"[^=]+=*")
_GROUP = 4


class GrpcWebText:
    """Turns it into binary gRPC-Web and back. It also turns away plain gRPC, which needs HTTP/2."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kind = Headers(scope=scope).get("content-type", "")
        if kind.partition("+")[0] == "application/grpc":
            headers = {"grpc-status": "12", "grpc-message": WRONG_PORT}
            await PlainTextResponse(f"{WRONG_PORT}\n", 415, headers)(scope, receive, send)
        elif kind.startswith(_TEXT):
            MutableHeaders(scope=scope)["content-type"] = kind.replace(_TEXT, _BINARY)
            await self._app(scope, _decoding(receive), _encoding(send))
        else:
            await self._app(scope, receive, send)


def _decoding(receive: Receive) -> Receive:
    left_over = b""

    async def decoded() -> Message:
        nonlocal left_over
        message = await receive()
        if message["type"] == "http.request":
            text = left_over + message.get("body", b"").translate(None, b" \r\n")
            whole = len(text) - len(text) % _GROUP
            left_over = text[whole:]
            try:
                message["body"] = b"".join(map(base64.b64decode, _PIECE.findall(text[:whole])))
            except ValueError:
                raise ConnectError(Code.INVALID_ARGUMENT, "the request is not valid base 64") from None
        return message

    return decoded


def _encoding(send: Send) -> Send:
    is_grpc_web = False

    async def encoded(message: Message) -> None:
        nonlocal is_grpc_web
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if is_grpc_web := headers.get("content-type", "").startswith(_BINARY):
                headers["content-type"] = headers["content-type"].replace(_BINARY, _TEXT)
        elif is_grpc_web:
            message["body"] = base64.b64encode(message.get("body", b""))
        await send(message)

    return encoded
