"""However a seeded tournament is run, and whatever befalls it, the records and the table are the same."""

import importlib.util
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from tests.arena.running import ROOT, fake, records, run, start, wait_until, without_times
from tests.needs import require
from ttrai.arena.sprt import Hypotheses
from ttrai.errors import InvalidInput
from ttrai.games import read_record
from ttrai_bots.env.self_play import read_self_play

BOTS = ["greedy", "greedy", "random"]
GAMES = 480
FLAGS = [
    "--bots",
    ",".join(BOTS),
    "--games",
    GAMES,
    "--game",
    "pile",
    "--rounds",
    1,
    "--playouts",
    1,
    "--json",
]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    out = tmp_path_factory.mktemp("one-worker")
    table = run(BOTS, out, games=GAMES)
    assert len(records(out)) == GAMES
    return without_times(table), records(out)


def at_game(number, act):
    return lambda done: act() if done == number else None


def test_each_deal_is_played_from_every_seat_and_its_records_replay(expected):
    first, second, third = (json.loads(expected[1][f"00000{game}.json"]) for game in (1, 2, 3))
    assert first["deal"] == second["deal"] != third["deal"]
    assert read_record(third).score().winners


def test_two_workers(expected, tmp_path):
    assert (without_times(run(BOTS, tmp_path, 2, games=GAMES)), records(tmp_path)) == expected


def test_two_workers_of_which_one_is_killed(expected, tmp_path):
    kill = at_game(20, lambda: multiprocessing.active_children()[0].kill())
    assert (without_times(run(BOTS, tmp_path, 2, progress=kill, games=GAMES)), records(tmp_path)) == expected


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_run_that_is_stopped_and_resumed(how, status, expected, tmp_path):
    with start(*FLAGS, "--seed", 1, "--out", tmp_path, "--workers", 2) as first:
        wait_until((tmp_path / "records/000020.json").exists)
        # A terminal sends Ctrl-C to every process, while a kill may take the parent alone.
        (os.killpg if how == signal.SIGINT else os.kill)(first.pid, how)
        assert "Traceback" not in first.communicate()[1]
    assert first.returncode == status
    with start(*FLAGS, "--out", tmp_path, "--workers", 1) as second:
        table = json.loads(second.communicate()[0])
    assert 0 < table["resumed"] < GAMES
    assert (without_times(table), records(tmp_path)) == expected


def test_a_sequential_test_stops_at_the_same_game_on_any_number_of_workers():
    one, two = (
        run(["greedy", "random"], workers=count, games=400, sprt=Hypotheses(0, 30)) for count in (1, 2)
    )
    assert without_times(one) == without_times(two)


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler on loopback, and its two worker processes."""
    require(importlib.util.find_spec("distributed") is not None, "Dask")
    with ExitStack() as stack:

        def launch(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                "--scheduler-file",
                tmp_path / "dask.json",
                *local,
            ]
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        launch("scheduler", "--port", "0")
        workers = [
            launch("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path) for _ in "ab"
        ]
        from distributed import Client

        with Client(scheduler_file=str(tmp_path / "dask.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, workers


def test_a_cluster_that_loses_a_worker(expected, cluster, tmp_path, run_ttrai):
    address, workers = cluster
    table = run(BOTS, tmp_path / "out", scheduler=address, progress=at_game(20, workers[0].kill), games=GAMES)
    assert workers[0].wait() == -signal.SIGKILL
    assert (without_times(table), records(tmp_path / "out")) == expected

    outside = [fake("polite"), fake("crash")]
    assert without_times(run(outside, scheduler=address)) == without_times(run(outside))
    with pytest.raises(InvalidInput, match="no bot 'nobody'"):
        run(["nobody", "random"], scheduler=address)

    self_play = ("self-play", "--game", "pile", "--bot", "greedy", "--rounds", 1, "--games", 4, "--seed", 1)
    run_ttrai(*self_play, "--out", tmp_path / "there", "--scheduler", address)
    run_ttrai(*self_play, "--out", tmp_path / "here", "--workers", 1)
    np.testing.assert_equal(read_self_play(tmp_path / "there"), read_self_play(tmp_path / "here"))
