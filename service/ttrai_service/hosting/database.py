"""Opening the database, SQLite or PostgreSQL, and bringing its tables up to date."""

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
_WAIT_SECONDS = 10
_MIGRATION_LOCK = int.from_bytes(b"ttrai")


def open_database(address: str | None) -> sa.Engine:
    """The database at this URL or SQLite path, or else the one in the user's data folder."""
    url = _read_url(address or str(platformdirs.user_data_path("ttrai") / "games.sqlite"))
    try:
        return _open_sqlite(url) if url.get_backend_name() == "sqlite" else _open_postgresql(url)
    except ImportError:
        raise CannotServe("PostgreSQL needs a driver: pip install 'ttrai[postgres]'") from None
    except CommandError:
        raise CannotServe(f"a newer ttrai wrote the database {url}; upgrade this one") from None
    except (OSError, sa.exc.DBAPIError) as error:
        raise CannotServe(f"cannot open the database {url}: {getattr(error, 'orig', error)}") from None


def _read_url(address: str) -> sa.URL:
    if "://" not in address:
        return sa.URL.create("sqlite", database=address)
    try:
        url = sa.make_url(address)
    except (ValueError, sa.exc.ArgumentError):
        raise CannotServe("--database is not a URL such as postgresql://user@host/name") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise CannotServe(f"--database takes SQLite or PostgreSQL, not {url.get_backend_name()}")
    return url


def _engine(url: sa.URL, **options: Any) -> sa.Engine:
    # Statements carry seeds and tokens, which must stay out of error messages.
    return sa.create_engine(url, hide_parameters=True, pool_size=CONNECTIONS, **options)


def _open_sqlite(url: sa.URL) -> sa.Engine:
    if url.database in (None, "", ":memory:"):
        raise CannotServe("--database must name a file, since a move is acknowledged only once stored")
    path = Path(url.database).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    engine = _engine(url.set(database=str(path)), connect_args={"timeout": _WAIT_SECONDS})

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: Any, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    with FileLock(f"{path}.lock"), engine.begin() as connection:
        # The driver starts no transaction for DDL, and a crash must not leave half of the tables.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _migrate(connection)
    return engine


def _open_postgresql(url: sa.URL) -> sa.Engine:
    engine = _engine(url, pool_pre_ping=True, connect_args={"connect_timeout": _WAIT_SECONDS})
    with engine.begin() as connection:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        _migrate(connection)
    return engine


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "ttrai_service.hosting:migrations")
    command.upgrade(config, "head")
