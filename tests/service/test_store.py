"""What is stored survives crashes, is shared between servers, and opens for ever."""

import json
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner

from tests.service.crashes import play_through_crashes
from tests.service.playing import Hosted, metric, refused, wait_for
from tests.service.servers import Server
from tests.service.stored import EXPECTED, SAMPLES, check_games_go_on, holds, host_of, pile_game
from ttrai.games import GAMES
from ttrai_service import ServiceError
from ttrai_service.cli.store import command as store_command
from ttrai_service.deals import DealSpec
from ttrai_service.hosting.database import VERSION_TABLE, open_database
from ttrai_service.hosting.game import HostedSetup
from ttrai_service.hosting.host import Host
from ttrai_service.hosting.store import TABLES, Store
from ttrai_service.refusals import Reason, Refusal
from ttrai_service.settings import CannotServe
from ttrai_service.states import States


@pytest.fixture
def store(tmp_path):
    with closing(Store(open_database(str(tmp_path / "games.sqlite")))) as opened:
        yield opened


@pytest.mark.parametrize("kind", GAMES)
def test_a_state_of_version_1_opens(kind):
    state = States().read((SAMPLES / f"{kind}-state-1.txt").read_text().strip())
    assert holds(state.game.position(0).to_json(), EXPECTED[1]["states"][kind])


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.mark.parametrize("version", EXPECTED)
def test_a_database_of_any_version_opens_and_its_games_go_on(tmp_path, version):
    run_sql(tmp_path / "old.sqlite", (SAMPLES / f"database-{version}.sql").read_text())
    with closing(Store(open_database(str(tmp_path / "old.sqlite")))) as store:
        check_games_go_on(host_of(store), EXPECTED[version])


def test_a_server_finds_out_which_games_of_version_1_are_over(tmp_path):
    resigned = EXPECTED[1]["games"][0]["view"]
    script = (SAMPLES / "database-1.sql").read_text() + f"UPDATE games SET changed_at = {time.time()};"
    for number, seat in enumerate((0, 1, 2), resigned["version"] + 1):
        event = json.dumps({"seat": seat, "resigned": True})
        script += f"INSERT INTO events VALUES ('{resigned['game_id']}', {number}, '{event}');"
    run_sql(tmp_path / "games.sqlite", script)
    with Server(tmp_path) as server:
        wait_for(lambda: metric(server, 'ttrai_games{state="idle"}') == 0)
        assert metric(server, 'ttrai_games{state="finished"}') == 1


def test_long_idle_games_leave_room_and_the_store_command_prunes_only_what_it_is_asked_to(store, tmp_path):
    def counts(*flags):
        arguments = ["--database", str(tmp_path / "games.sqlite"), "--json", *flags]
        return tuple(json.loads(CliRunner().invoke(store_command, arguments).stdout).values())

    host = host_of(store, max_games=1)
    finished = pile_game(host, "", "")
    host.resign(finished["game_id"], finished["seat_tokens"][0])
    pile_game(host, "", "")
    run_sql(tmp_path / "games.sqlite", "UPDATE games SET changed_at = changed_at - 3 * 86400")
    pile_game(host, "", "")
    assert counts() == counts("--delete-finished", "4", "--delete-idle", "4") == (1, 1, 1, 0)
    assert counts("--delete-finished", "2") == (1, 1, 0, 1)
    assert counts("--delete-idle", "2") == (1, 0, 0, 1)
    mistyped = CliRunner().invoke(store_command, ["--database", str(tmp_path / "gmaes.sqlite")])
    assert (mistyped.exit_code, "there is no database" in mistyped.output) == (2, True)


def test_the_last_of_the_room_for_games_is_kept_for_other_callers(store):
    host = host_of(store, max_games=30)
    for _ in range(27):
        pile_game(host, "", "", creator="greedy")
    with pytest.raises(Refusal, match="you have 27 games in play"):
        pile_game(host, "", "", creator="greedy")
    assert pile_game(host, "", "", creator="modest")


def test_a_game_of_bots_replays_as_it_was_played(store):
    """A bot's move reaches the referee as it is, and a replay reads it from JSON."""
    turns, dice = [], random.Random(1)
    host = Host(store, 10, lambda _, turn: turns.append(turn))
    deal = DealSpec("board", ("Ann", "Bob", "Cy", "Di"), {"map": {"base": "europe", "trains": 20}}, 1)
    game_id = host.create(HostedSetup.new(deal, ["random"] * 4, True, ""), None)["game_id"]
    while turn := turns[-1]:
        host.play_bot_move(game_id, turn, dice.choice(host.bot_position(game_id, turn).legal_moves))
    assert host_of(store).record(game_id, "") == host.record(game_id, "")


def test_the_migrations_make_the_tables_that_the_store_uses(tmp_path):
    engine = open_database(str(tmp_path / "games.sqlite"))
    with engine.connect() as connection:
        own = {"version_table": VERSION_TABLE}
        assert compare_metadata(MigrationContext.configure(connection, opts=own), TABLES) == []
    engine.dispose()
    assert (tmp_path / "games.sqlite").stat().st_mode & 0o077 == 0


def test_a_database_that_cannot_be_used_is_explained(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.sqlite")) as new:
        new.executescript("CREATE TABLE ttrai_version (version_num); INSERT INTO ttrai_version VALUES ('99')")
    (tmp_path / "notes.txt").write_text("not a database, and to be left as it is" * 9)
    for address, said in [
        (tmp_path / "new.sqlite", "a newer ttrai"),
        (tmp_path / "notes.txt", "cannot open"),
        ("sqlite://", "must name a file"),
        ("mysql:///games", "SQLite or PostgreSQL"),
    ]:
        with pytest.raises(CannotServe, match=said):
            open_database(str(address))


def test_a_move_that_could_not_be_stored_never_happened(store, monkeypatch):
    def fail(*_):
        raise Refusal(Reason.STORE_UNAVAILABLE, "full")

    host = host_of(store)
    keys = pile_game(host, "", "")
    seat = keys["game_id"], keys["seat_tokens"][0]
    before = host.view(*seat)
    monkeypatch.setattr(store, "add_event", fail)
    with pytest.raises(Refusal, match="full"):
        host.submit(*seat, 0, before["position"]["legal_moves"][0])
    assert host.view(*seat) == before


def test_a_bots_seed_owes_nothing_to_the_deals(store):
    turns = []
    host = Host(store, 10, lambda _, turn: turns.append(turn))
    for _ in range(2):
        pile_game(host, "random", "")
    assert len({turn.seed for turn in turns}) == 2


def test_only_idle_games_expire(store):
    host = host_of(store)
    pile_game(host, "", "")
    cutoff = time.time()
    fresh = pile_game(host, "", "")["game_id"]
    store.delete_some(cutoff)
    assert (sum(store.census()), host.view(fresh, "")["version"]) == (1, 0)


def test_no_acknowledged_move_is_lost_or_doubled_on_sqlite(tmp_path):
    assert play_through_crashes(tmp_path, None, games=4, kills=2, seed=1).fewest_live


def test_no_acknowledged_move_is_lost_or_doubled_on_postgresql(tmp_path, cluster):
    assert play_through_crashes(tmp_path, cluster.new_database(), games=4, kills=1, seed=2).fewest_live


@pytest.fixture(scope="module")
def pair(tmp_path_factory, cluster):
    """Two servers that start at the same moment on one empty database."""
    database = cluster.new_database()
    servers = [Server(tmp_path_factory.mktemp("pair"), "--database", database) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, servers))
    yield servers
    for server in servers:
        server.__exit__()


def race(pair, method, requests):
    """Send one request to each server at once, and give each reply or the reason for refusing it."""
    start = threading.Barrier(2)

    def send(server, request):
        start.wait()
        try:
            return server.client.call(method, **request)
        except ServiceError as error:
            return error.reason

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(send, pair, requests))


def test_of_two_racing_moves_on_two_servers_exactly_one_stands_and_both_watchers_see_it(pair):
    game = Hosted(pair[0].client, None, None, game="pile", options={"rounds": 20})
    watchers = [server.client.stream("WatchGame", game_id=game.id) for server in pair]
    standing = []
    while len(standing) < 30:
        view = game.view(game.view()["movers"][0])
        moves = [view["position"]["legal_moves"][place] for place in (0, -1)]
        seat = {"game_id": game.id, "token": game.tokens[view["seat"]], "version": view["version"]}
        replies = race(pair, "SubmitMove", [seat | {"move": move} for move in moves])
        (winner,) = [
            place for place, reply in enumerate(replies) if reply != "STALE_MOVE" and not reply["repeated"]
        ]
        assert moves[0] == moves[1] or replies[1 - winner] == "STALE_MOVE"
        standing.append(moves[winner])
    game.call("Resign", 0)
    for watcher in watchers:
        events = [event for news in watcher for event in news["events"]]
        assert [event["played"]["move"] for event in events[:-1]] == standing


def test_racing_creates_make_one_game_and_racing_opening_choices_both_stand(pair):
    first, second = race(
        pair, "CreateGame", [{"seats": [{}, {}], "request_id": "one id for both servers"}] * 2
    )
    assert first == second
    seats = [{"game_id": first["game_id"], "token": token} for token in first["seat_tokens"]]
    moves = [pair[0].client.call("GetGame", **seat)["view"]["position"]["legal_moves"][0] for seat in seats]
    replies = race(
        pair,
        "SubmitMove",
        [seat | {"move": move, "version": 0} for seat, move in zip(seats, moves, strict=True)],
    )
    assert sorted(reply["event_number"] for reply in replies) == [1, 2]


def test_games_wait_out_a_database_restart(pair, cluster):
    game = Hosted(pair[0].client, None, "random", game="pile")
    cluster.stop()
    try:
        with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
            game.view()
    finally:
        cluster.start()
    assert game.play_out(0)[-1]["view"]["over"]


def test_when_a_server_dies_the_other_moves_its_bots(pair):
    game = Hosted(pair[0].client, "random", "random", game="pile", options={"rounds": 10})
    pair[0].kill()
    game.client = pair[1].client
    try:
        views = [news["view"] for news in game.watch()]
    finally:
        pair[0].start()
    assert (views[0]["over"], views[-1]["over"]) == (False, True)
