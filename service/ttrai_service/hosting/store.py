"""The stored games. A game is its set-up and a numbered list of events, which only ever grows.

Several servers may share the tables. None takes a lock on a game: an event is added only if the game
still has as many as the writer saw, so of two racing writers exactly one succeeds.
"""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

import sqlalchemy as sa

from ttrai.game import Json
from ttrai_service.hosting.database import PATIENCE_SECONDS, cause_of
from ttrai_service.refusals import Reason, Refusal, log

SECONDS_A_DAY = 86_400
IDLE_SECONDS = SECONDS_A_DAY
"""A game left unchanged for so long is no longer in play, until somebody moves in it."""
_DELETED_AT_ONCE = 100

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
    sa.Column("finished", sa.Boolean),  # Unknown for a game of version 1, until it has been replayed.
    sa.Column("creator", sa.String(32)),
    sa.Index("ix_games_in_play", "finished", "changed_at", "creator"),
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


class GameProgress(NamedTuple):
    """What a game's row says of its events, so that games can be found without replaying them."""

    event_count: int
    bot_to_move: bool
    finished: bool

    def columns(self) -> Json:
        return self._asdict() | {"changed_at": time.time()}


class GameCounts(NamedTuple):
    in_play: int
    idle: int
    finished: int


def store_unavailable() -> Refusal:
    return Refusal(Reason.STORE_UNAVAILABLE, "the database did not answer; try again")


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._writer = threading.Lock()
        self._last_failure = ""

    @contextmanager
    def _transaction(self, *, writes: bool = False) -> Iterator[sa.Connection]:
        queue: AbstractContextManager[None] = nullcontext()
        if writes and self._engine.name == "sqlite":
            queue = self._only_writer()
        try:
            with queue, self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            if self._last_failure != (cause := cause_of(error, self._engine.url)):
                log.error("the database failed: %s", cause)
                self._last_failure = cause
            raise store_unavailable() from None
        if writes:
            self._last_failure = ""

    @contextmanager
    def _only_writer(self) -> Iterator[None]:
        """SQLite takes one at a time, and has the others sleep for ever longer instead of queueing."""
        if not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise store_unavailable()
        try:
            yield
        finally:
            self._writer.release()

    def check(self) -> None:
        """Refuses unless a move could be stored. It writes to no row, but needs the right to."""
        with self._transaction(writes=True) as connection:
            connection.execute(_ADVANCE, {"game": "", "seen": 0, "event_count": 0})

    def add_game(
        self, game_id: str, request_key: str | None, setup: Json, creator: str, progress: GameProgress
    ) -> bool:
        """Store a new game. False if one with this request key got there first."""
        row = {"id": game_id, "request_key": request_key, "setup": setup, "creator": creator}
        try:
            with self._transaction(writes=True) as connection:
                connection.execute(sa.insert(GAMES), row | progress.columns())
        except sa.exc.IntegrityError:
            return False
        return True

    def add_event(self, game_id: str, body: Json, progress: GameProgress) -> bool:
        """Store a game's next event. False if another took that number, or the game is gone."""
        number = progress.event_count
        with self._transaction(writes=True) as connection:
            change = {"game": game_id, "seen": number - 1} | progress.columns()
            if not connection.execute(_ADVANCE, change).rowcount:
                return False
            connection.execute(_ADD_EVENT, {"game_id": game_id, "number": number, "body": body})
        return True

    def setup(self, game_id: str) -> tuple[Json, str] | None:
        """A game's set-up and its creator."""
        query = sa.select(GAMES.c.setup, GAMES.c.creator).where(GAMES.c.id == game_id)
        with self._transaction() as connection:
            row = connection.execute(query).first()
        return (row.setup, row.creator or "") if row else None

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
            return list(connection.scalars(query.order_by(GAMES.c.changed_at.desc())))

    def unsettled_games(self) -> list[str]:
        """Those of which it is not known whether they are over."""
        query = sa.select(GAMES.c.id).where(GAMES.c.finished.is_(None)).order_by(GAMES.c.changed_at.desc())
        with self._transaction() as connection:
            return list(connection.scalars(query))

    def settle(self, game_id: str, finished: bool) -> None:
        unknown = sa.update(GAMES).where(GAMES.c.id == game_id, GAMES.c.finished.is_(None))
        with self._transaction(writes=True) as connection:
            connection.execute(unknown.values(finished=finished))

    def count_in_play(self, creator: str) -> tuple[int, int]:
        """All the games in play, and this creator's."""
        counts = sa.select(sa.func.count(), sa.func.count().filter(GAMES.c.creator == creator))
        with self._transaction() as connection:
            in_play, own = connection.execute(counts.where(_in_play())).one()
        return in_play, own

    def census(self) -> GameCounts:
        count = sa.func.count
        query = sa.select(count(), count().filter(_in_play()), count().filter(GAMES.c.finished))
        with self._transaction() as connection:
            stored, in_play, finished = connection.execute(query).one()
        return GameCounts(in_play, stored - in_play - finished, finished)

    def delete_game(self, game_id: str) -> None:
        with self._transaction(writes=True) as connection:
            connection.execute(sa.delete(GAMES).where(GAMES.c.id == game_id))

    def delete_some(self, unchanged_since: float, *, finished_only: bool = False) -> int:
        """Delete a few old games, so that no move waits long behind this, and say how many."""
        old = sa.select(GAMES.c.id).where(GAMES.c.changed_at <= unchanged_since)
        if finished_only:
            old = old.where(GAMES.c.finished)
        some = old.limit(_DELETED_AT_ONCE).with_for_update(skip_locked=True)
        with self._transaction(writes=True) as connection:
            return connection.execute(sa.delete(GAMES).where(GAMES.c.id.in_(some))).rowcount

    def close(self) -> None:
        self._engine.dispose()


def _in_play() -> sa.ColumnElement[bool]:
    return (GAMES.c.finished == sa.false()) & (GAMES.c.changed_at > time.time() - IDLE_SECONDS)
