"""Just enough HTTP/2 to tell a gRPC client that it has called the HTTP port."""

import asyncio

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
WRONG_PORT = (
    "this is ttrai's HTTP port, for JSON, Connect and gRPC-Web; send gRPC to its --port (usually 50051)"
)

_HEADERS, _SETTINGS, _GOAWAY = 1, 4, 7
_END_STREAM_AND_HEADERS, _ACKNOWLEDGED = 5, 1
_FRAME_HEADER_BYTES = 9
_LARGEST_FRAME_BYTES = 16_384
_ANSWER = {
    ":status": "200",
    "content-type": "application/grpc",
    "grpc-status": "12",
    "grpc-message": WRONG_PORT,
}


class WrongPort:
    """It answers the first call with UNIMPLEMENTED, and asks the client to hang up."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._unread = b""
        self._answered = False
        transport.write(_frame(_SETTINGS, 0, 0) + _frame(_SETTINGS, _ACKNOWLEDGED, 0))

    def receive(self, data: bytes) -> None:
        self._unread = b"" if self._answered else (self._unread + data).removeprefix(PREFACE)
        while len(self._unread) >= _FRAME_HEADER_BYTES and not self._answered:
            size, kind, stream = int.from_bytes(self._unread[:3]), self._unread[3], self._unread[5:9]
            if kind == _HEADERS or size > _LARGEST_FRAME_BYTES:
                self._answer(int.from_bytes(stream))
            elif len(self._unread) < _FRAME_HEADER_BYTES + size:
                return
            self._unread = self._unread[_FRAME_HEADER_BYTES + size :]

    def _answer(self, stream: int) -> None:
        # HPACK's plainest form: a zero, then a name and a value, each after its length, which is under 127.
        fields = "".join(
            f"\0{chr(len(name))}{name}{chr(len(value))}{value}" for name, value in _ANSWER.items()
        )
        self._transport.write(_frame(_HEADERS, _END_STREAM_AND_HEADERS, stream, fields.encode()))
        self._transport.write(_frame(_GOAWAY, 0, 0, stream.to_bytes(4) + bytes(4)))
        self._answered = True


def _frame(kind: int, flags: int, stream: int, content: bytes = b"") -> bytes:
    return len(content).to_bytes(3) + bytes((kind, flags)) + stream.to_bytes(4) + content
