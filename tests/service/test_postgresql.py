"""A PostgreSQL that is locked, silent, set up to someone else's taste, or shared with another program."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.needs import slow
from tests.service.playing import Hosted, http, refused, wait_for
from tests.service.servers import Server
from tests.service.stored import EXPECTED, SAMPLES, check_games_go_on, host_of, pile_game
from ttrai_service.hosting.database import open_database
from ttrai_service.hosting.migrations.versions import r1_games_and_events
from ttrai_service.hosting.store import GameProgress, Store
from ttrai_service.settings import CannotServe

SOON_SECONDS = 20
"""Eight would do on a quiet machine."""
OTHER_PROGRAM = "CREATE TABLE alembic_version (version_num varchar(32) PRIMARY KEY)"


def connected(url):
    import psycopg

    return psycopg.connect(url)


def unavailable_soon(work):
    start = time.monotonic()
    with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
        work()
    assert time.monotonic() - start < SOON_SECONDS


def serving(server, service):
    with grpc.insecure_channel(server.address) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service))
    return reply.status == reply.SERVING


def test_a_locked_game_holds_up_no_other_and_goes_on_afterwards(tmp_path, cluster):
    url = cluster.new_database()
    with Server(tmp_path, "--database", url) as server:
        locked = Hosted(server.client, None, None)
        view = locked.view(0)
        with connected(url) as admin, ThreadPoolExecutor(8) as pool:
            admin.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [locked.id])
            retries = [pool.submit(unavailable_soon, lambda: locked.move(view)) for _ in range(8)]
            assert Hosted(server.client, None, "random", game="pile").play_out(0)[-1]["view"]["over"]
            assert http(server, "/healthz")[0] == 200
            for retry in retries:
                retry.result()
        assert locked.move(view)["event_number"] == 1


@slow
def test_a_silent_database_is_reported_recovered_from_and_no_bar_to_stopping(tmp_path, cluster):
    with Server(tmp_path, "--database", cluster.new_database()) as server, ThreadPoolExecutor(10) as pool:
        games = [Hosted(server.client, None, "random", game="pile") for _ in range(10)]
        with cluster.silent():
            list(pool.map(unavailable_soon, [game.view for game in games]))
            wait_for(lambda: http(server, "/healthz")[0] == 503)
            services = ("", "ttrai.v1.HostService", "ttrai.v1.BotService")
            assert [serving(server, service) for service in services] == [False, False, True]
        wait_for(lambda: http(server, "/healthz")[0] == 200)
        assert games[0].play_out(0)[-1]["view"]["over"]
        with cluster.silent():
            pool.map(Hosted.view, games)
            time.sleep(0.5)
            start = time.monotonic()
            assert server.stop() == 0
            assert time.monotonic() - start < SOON_SECONDS


def test_the_loser_of_a_race_is_no_error_where_the_default_is_repeatable_read(cluster):
    url = cluster.new_database(default_transaction_isolation="repeatable read")
    with closing(Store(open_database(url))) as store, connected(url) as rival, ThreadPoolExecutor() as pool:
        game_id = pile_game(host_of(store), "", "")["game_id"]
        rival.execute("UPDATE games SET event_count = 1")
        loser = pool.submit(store.add_event, game_id, {}, GameProgress(1, False, False))
        wait_for(lambda: rival.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        rival.commit()
        assert loser.result() is False


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_any_name_is_kept_in_any_encoding(cluster, encoding):
    url, names = cluster.new_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0"), ("Zoë", "美咲🚂")
    with closing(Store(open_database(url))) as store:
        game_id = pile_game(host_of(store), "", "", names=names)["game_id"]
        assert tuple(seat["name"] for seat in host_of(store).view(game_id, "")["seats"]) == names


@pytest.mark.parametrize("revision", ["1", "ae1027a6acf"])
def test_another_program_keeps_its_own_alembic_version(cluster, revision):
    url = cluster.new_database()
    with connected(url) as other:
        other.execute(f"{OTHER_PROGRAM}; INSERT INTO alembic_version VALUES ('{revision}')")
    for _ in range(2):
        with closing(Store(open_database(url))) as store:
            pile_game(host_of(store), "", "")
    with connected(url) as other:
        assert other.execute("SELECT * FROM alembic_version").fetchall() == [(revision,)]


def test_a_table_name_that_is_taken_is_explained_and_the_advice_works(cluster):
    url = cluster.new_database()
    with connected(url) as other:
        other.execute("CREATE TABLE games (title text); CREATE SCHEMA trains")
    with pytest.raises(CannotServe, match=r"table called games.*-csearch_path=SCHEMA"):
        open_database(url)
    for _ in range(2):
        with closing(Store(open_database(f"{url}?options=-csearch_path=trains"))) as store:
            pile_game(host_of(store), "", "")


def test_a_database_of_version_1_opens_and_its_games_go_on(cluster):
    url = cluster.new_database()
    engine = sa.create_engine(sa.make_url(url).set(drivername="postgresql+psycopg"))
    with engine.begin() as connection, closing(sqlite3.connect(":memory:")) as sample:
        with Operations.context(MigrationContext.configure(connection)):
            r1_games_and_events.upgrade()
        connection.exec_driver_sql(OTHER_PROGRAM)
        sample.executescript((SAMPLES / "database-1.sql").read_text())
        for table in ("alembic_version", "games", "events"):
            for row in sample.execute(f"SELECT * FROM {table}"):
                values = tuple(None if value is None else str(value) for value in row)
                connection.exec_driver_sql(
                    f"INSERT INTO {table} VALUES ({','.join(['%s'] * len(row))})", values
                )
    with closing(Store(open_database(url))) as store:
        check_games_go_on(host_of(store), EXPECTED[1])
    assert "alembic_version" not in sa.inspect(engine).get_table_names()
    engine.dispose()


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ttrai@{host}/postgres?password=hunter2",
        "postgresql://ttrai@{host}/postgres?sslpassword=hunter2&password=hunter2&sslmode=hunter2",
        "postgresql://ttrai:hunter2@{host}/postgres",
        "postgresql://ttrai:my@hunter2@{host}/postgres",
        "postgresql://{host}/postgres?password=my@hunter2",
        "postgresql://ttrai@{host}/postgres&password=hunter2",
        "postgresql:/ttrai:hunter2@{host}/postgres",
        "host={host} password=hunter2",
    ],
)
def test_a_password_is_never_printed(cluster, run_ttrai, address):
    host = cluster.new_database().rpartition("@")[2].partition("/")[0]
    result = run_ttrai("serve", "--port", 0, "--database", address.format(host=host))
    assert (result.exit_code, "error: " in result.output, "hunter2" in result.output) == (2, True, False)
