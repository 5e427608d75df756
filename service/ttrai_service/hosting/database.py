"""Opening the database, SQLite or PostgreSQL, and bringing its tables up to date."""

import re
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock

from ttrai_service.settings import CannotServe

CONNECTIONS = 8
PATIENCE_SECONDS = 4
"""The longest wait for any one answer from the database."""
VERSION_TABLE = "ttrai_version"
"""Not Alembic's usual name, which another program in the same database may be using."""

_MIGRATION_PATIENCE_SECONDS = 240
_MIGRATION_LOCK = int.from_bytes(b"ttrai")
_NOT_A_URL = "--database is not a URL such as postgresql://user@host/name"
_MEANT_FOR_POSTGRESQL = re.compile(r"^postgres\S*:|\b(host|dbname|password)\s*=", re.IGNORECASE)


def open_database(address: str | None, *, create: bool = True) -> sa.Engine:
    """The database at this URL or SQLite path, or else the one in the user's data folder."""
    url = _read_url(address or str(platformdirs.user_data_path("ttrai") / "games.sqlite"))
    # A query may hold a password under more than one name, so none of it is shown.
    shown = url.database if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql", query={})
    try:
        return _open_sqlite(url, create) if url.get_backend_name() == "sqlite" else _open_postgresql(url)
    except ImportError:
        raise CannotServe("PostgreSQL needs a driver: pip install 'ttrai[postgres]'") from None
    except CommandError:
        raise CannotServe(f"a newer ttrai wrote the database {shown}; upgrade this one") from None
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise CannotServe(f"cannot open the database {shown}: {cause_of(error, url)}") from None


def cause_of(error: Exception, url: sa.URL) -> str:
    """The driver's own words, less any password that they quote."""
    words = str(getattr(error, "orig", error)).partition("\n")[0]
    query = url.normalized_query
    for secret in (url.password, *(one for key in query if "pass" in key.lower() for one in query[key])):
        if secret:
            words = words.replace(secret, "***")
    return words


def _read_url(address: str) -> sa.URL:
    if "://" not in address:
        if _MEANT_FOR_POSTGRESQL.search(address):
            raise CannotServe(_NOT_A_URL)
        return sa.URL.create("sqlite", database=address)
    try:
        url = sa.make_url(address)
    except (ValueError, sa.exc.ArgumentError):
        raise CannotServe(_NOT_A_URL) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        # Part of such a password would be taken for the host or the database, and shown as that.
        if re.search("[@=]", f"{url.host} {url.database}") or "password=" in (url.password or ""):
            raise CannotServe(f"{_NOT_A_URL}; in a password, write @ as %40")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise CannotServe(f"--database takes SQLite or PostgreSQL, not {url.get_backend_name()}")
    return url


def _engine(url: sa.URL, **options: Any) -> sa.Engine:
    # Statements carry seeds and tokens, which must stay out of error messages.
    return sa.create_engine(
        url, hide_parameters=True, pool_size=CONNECTIONS, pool_timeout=PATIENCE_SECONDS, **options
    )


def _open_sqlite(url: sa.URL, create: bool) -> sa.Engine:
    if url.database in (None, "", ":memory:"):
        raise CannotServe("--database must name a file, since a move is acknowledged only once stored")
    path = Path(url.database).expanduser()
    if not (create or path.exists()):
        raise CannotServe(f"there is no database {path}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    engine = _engine(url.set(database=str(path)), connect_args={"timeout": PATIENCE_SECONDS})

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: Any, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    with FileLock(f"{path}.lock", _MIGRATION_PATIENCE_SECONDS), engine.begin() as connection:
        # The driver starts no transaction for DDL, and a crash must not leave half of the tables.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _migrate(connection)
    return engine


def _open_postgresql(url: sa.URL) -> sa.Engine:
    migrating = _postgresql_engine(url, _MIGRATION_PATIENCE_SECONDS)
    try:
        with migrating.begin() as connection:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            _migrate(connection)
    finally:
        migrating.dispose()
    return _postgresql_engine(url, PATIENCE_SECONDS)


def _postgresql_engine(url: sa.URL, patience_seconds: float) -> sa.Engine:
    from ttrai_service.hosting.postgresql import connect

    # The loser of a race must see the winner's move. At any stricter level it would get an error instead.
    engine = _engine(url, pool_pre_ping=True, isolation_level="READ COMMITTED")
    sa.event.listen(engine, "do_connect", lambda _, __, ___, given: connect(given, patience_seconds))
    return engine


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "ttrai_service.hosting:migrations")
    inspector = sa.inspect(connection)
    tables = inspector.get_table_names()
    if VERSION_TABLE not in tables and (taken := {"games", "events"}.intersection(tables)):
        if "games" not in taken or "bot_to_move" not in {
            one["name"] for one in inspector.get_columns("games")
        }:
            raise CannotServe(
                f"another program has a table called {min(taken)} in this database; give ttrai a database "
                "of its own, or a schema: add ?options=-csearch_path=SCHEMA to the URL"
            )
        _leave_alembics_table(connection)
        command.stamp(config, "1")
    command.upgrade(config, "head")


def _leave_alembics_table(connection: sa.Connection) -> None:
    """Version 1 noted itself there, where it would puzzle any other program that uses Alembic."""
    usual = sa.Table("alembic_version", sa.MetaData(), sa.Column("version_num", sa.String))
    connection.execute(sa.delete(usual).where(usual.c.version_num == "1"))
    if connection.execute(sa.select(usual)).first() is None:
        usual.drop(connection)
