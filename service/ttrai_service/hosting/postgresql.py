"""Connections to PostgreSQL that never wait without end, whatever the database or the network does."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

_CONNECT_SECONDS = 3


class _TimedConnection(psycopg.Connection[Any]):
    """PostgreSQL's own time limits are no use once it has gone silent, and libpq has none for a query."""

    patience_seconds: float

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._with_deadline(gen), *arguments, **options)

    def _with_deadline(self, steps: PQGen[T]) -> PQGen[T]:
        """The driver resumes this ten times a second, whether or not anything has arrived."""
        deadline = time.monotonic() + self.patience_seconds
        try:
            wanted = next(steps)
            while (ready := (yield wanted)) or time.monotonic() < deadline:
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result
        self.close()
        raise psycopg.OperationalError(f"no answer in {self.patience_seconds:g} s")


def connect(parameters: dict[str, Any], patience_seconds: float) -> psycopg.Connection[Any]:
    # All that is stored is ASCII, so this works with any encoding of the database, SQL_ASCII included.
    own: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
    connection = _TimedConnection.connect(**parameters | own)
    connection.patience_seconds = patience_seconds
    # The server gives up first, so that it is not left with work that nobody waits for. The last
    # frees a game whose server vanished in the middle of a move.
    shares = {"lock_timeout": 0.5, "statement_timeout": 0.75, "idle_in_transaction_session_timeout": 2}
    for name, share in shares.items():
        connection.execute("SELECT set_config(%s, %s, false)", (name, f"{share * patience_seconds:g}s"))
    connection.commit()
    return connection
