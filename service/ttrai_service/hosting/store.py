"""The stored games. A game is its set-up and a numbered list of events, which only ever grows.

Several servers may share the tables. None takes a lock on a game: an event is added only if the game
still has as many as the writer saw, so of two racing writers exactly one succeeds.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from ttrai.game import Json
from ttrai_service.refusals import Reason, Refusal, log

TABLES = sa.MetaData()
GAMES = sa.Table(
    "games",
    TABLES,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("request_key", sa.String(64), unique=True),  # Lets a repeated create find its game.
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("event_count", sa.Integer, nullable=False),
    sa.Column("bot_to_move", sa.Boolean, nullable=False, index=True),
    sa.Column("changed_at", sa.Double, nullable=False, index=True),  # Seconds since 1970.
)
EVENTS = sa.Table(
    "events",
    TABLES,
    sa.Column("game_id", sa.String(32), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.JSON, nullable=False),
)

# Built once, since building a statement costs more than running it, and every move runs these.
_GAME = sa.bindparam("game", type_=sa.String)
_SEEN = sa.bindparam("seen", type_=sa.Integer)
_EVENTS_AFTER = (
    sa.select(EVENTS.c.body)
    .select_from(GAMES.outerjoin(EVENTS, (EVENTS.c.game_id == GAMES.c.id) & (EVENTS.c.number > _SEEN)))
    .where(GAMES.c.id == _GAME)
    .order_by(EVENTS.c.number)
)
_ADVANCE = sa.update(GAMES).where(GAMES.c.id == _GAME, GAMES.c.event_count == _SEEN)
_ADD_EVENT = sa.insert(EVENTS)


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            log.error("the database failed: %s", str(getattr(error, "orig", error)).partition("\n")[0])
            raise Refusal(Reason.STORE_UNAVAILABLE, "the database did not answer; try again") from None

    def add_game(self, game_id: str, request_key: str | None, setup: Json, bot_to_move: bool) -> bool:
        """Store a new game. False if one with this request key got there first."""
        row = {"id": game_id, "request_key": request_key, "setup": setup} | _progress(0, bot_to_move)
        try:
            with self._transaction() as connection:
                connection.execute(sa.insert(GAMES), row)
        except sa.exc.IntegrityError:
            return False
        return True

    def add_event(self, game_id: str, number: int, body: Json, bot_to_move: bool) -> bool:
        """Store a game's next event. False if another took that number, or the game is gone."""
        with self._transaction() as connection:
            change = {"game": game_id, "seen": number - 1} | _progress(number, bot_to_move)
            if not connection.execute(_ADVANCE, change).rowcount:
                return False
            connection.execute(_ADD_EVENT, {"game_id": game_id, "number": number, "body": body})
        return True

    def setup(self, game_id: str) -> Json | None:
        with self._transaction() as connection:
            setup: Json | None = connection.scalar(sa.select(GAMES.c.setup).where(GAMES.c.id == game_id))
        return setup

    def created_by(self, request_key: str) -> tuple[str, Json] | None:
        """The id and set-up of the game that this request created."""
        query = sa.select(GAMES.c.id, GAMES.c.setup).where(GAMES.c.request_key == request_key)
        with self._transaction() as connection:
            row = connection.execute(query).first()
        return (row.id, row.setup) if row else None

    def events_after(self, game_id: str, seen: int) -> list[Json] | None:
        """The events after so many, oldest first. None if the game is gone."""
        with self._transaction() as connection:
            bodies = connection.scalars(_EVENTS_AFTER, {"game": game_id, "seen": seen}).all()
        return [body for body in bodies if body is not None] if bodies else None

    def event_counts(self, game_ids: Collection[str]) -> dict[str, int]:
        query = sa.select(GAMES.c.id, GAMES.c.event_count).where(GAMES.c.id.in_(game_ids))
        with self._transaction() as connection:
            return {row.id: row.event_count for row in connection.execute(query)}

    def waiting_on_bots(self, unchanged_since: float) -> list[str]:
        query = sa.select(GAMES.c.id).where(GAMES.c.bot_to_move, GAMES.c.changed_at <= unchanged_since)
        with self._transaction() as connection:
            return list(connection.scalars(query))

    def count_games(self) -> int:
        with self._transaction() as connection:
            return connection.execute(sa.select(sa.func.count()).select_from(GAMES)).scalar_one()

    def delete_game(self, game_id: str) -> None:
        with self._transaction() as connection:
            connection.execute(sa.delete(GAMES).where(GAMES.c.id == game_id))

    def delete_idle_games(self, unchanged_since: float) -> None:
        with self._transaction() as connection:
            connection.execute(sa.delete(GAMES).where(GAMES.c.changed_at <= unchanged_since))

    def close(self) -> None:
        self._engine.dispose()


def _progress(event_count: int, bot_to_move: bool) -> Json:
    return {"event_count": event_count, "bot_to_move": bot_to_move, "changed_at": time.time()}
