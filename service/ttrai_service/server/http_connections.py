"""Connections to the HTTP port. None may keep the server waiting, or keep another out.

Uvicorn times only the pause between requests, and once it is full it answers everyone with 503.
"""

import asyncio
import time
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from ttrai_service.server.callers import household
from ttrai_service.server.wrong_port import PREFACE, WrongPort

_SLOWEST_BYTES_A_SECOND = 5_000
"""A request may take any time to arrive, so long as it comes this fast."""


class Connections:
    def __init__(self, most: int, stall_seconds: float) -> None:
        self._most = most
        self._stall_seconds = stall_seconds
        self._by_address: dict[str, dict[Connection, None]] = {}
        self.count = 0

    def add(self, connection: "Connection") -> None:
        self._by_address.setdefault(connection.address, {})[connection] = None
        self.count += 1
        if self.count > self._most:
            crowd = max(self._by_address.values(), key=len)
            self._drop(next((one for one in crowd if one.keeps_us_waiting), next(reversed(crowd))))

    def remove(self, connection: "Connection") -> None:
        crowd = self._by_address.get(connection.address, {})
        if connection in crowd:
            del crowd[connection]
            self.count -= 1
            if not crowd:
                del self._by_address[connection.address]

    async def drop_stalled(self) -> None:
        while True:
            await asyncio.sleep(1)
            now = time.monotonic()
            for connection in [one for crowd in self._by_address.values() for one in crowd]:
                if not connection.keeps_us_waiting:
                    connection.active_at = now
                elif now - connection.active_at > self._stall_seconds:
                    self._drop(connection)

    def _drop(self, connection: "Connection") -> None:
        self.remove(connection)
        connection.transport.abort()  # `close` would wait for the client to read what is left.


class Connection(H11Protocol):
    def __init__(self, others: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.active_at = time.monotonic()
        self._others = others
        self._wrong_port: WrongPort | None = None

    @property
    def keeps_us_waiting(self) -> bool:
        """For a request, for the rest of one, or to read a reply."""
        cycle = self.cycle
        return cycle is None or cycle.response_complete or cycle.more_body or self.flow.write_paused

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.address = household(self.client[0]) if self.client else ""
        self._others.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._others.remove(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.active_at = min(time.monotonic(), self.active_at + len(data) / _SLOWEST_BYTES_A_SECOND)
        if self.cycle is None and data.startswith(PREFACE):
            self._wrong_port = WrongPort(self.transport)
        if self._wrong_port:
            self._wrong_port.receive(data)
        else:
            super().data_received(data)

    def on_response_complete(self) -> None:
        self.active_at = time.monotonic()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self.active_at = time.monotonic()
        super().resume_writing()
