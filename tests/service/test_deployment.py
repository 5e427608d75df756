"""The Dockerfile's steps, run without a container, and what other systems lack."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

from tests.needs import slow
from tests.service.playing import POSITION, played, wait_for
from tests.service.servers import TTRAI, clean_environment
from ttrai.games import GAMES
from ttrai_bots import list_bots
from ttrai_service import Client

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
KEY = "a-key-of-some-length"
FEW = {"playouts": 8}


def steps(instruction):
    return re.findall(rf"^{instruction} (.*)", DOCKERFILE, re.MULTILINE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


def use_every_kernel(client):
    positions = {"board": POSITION, "pile": played("pile", 2).position(0).to_json()}
    for bot in list_bots():
        client.call("Suggest", position=positions[bot.game], bot=bot.name, budget=FEW)
    for game in GAMES:
        client.call("Advise", position=positions[game], budget=FEW)
        list(client.stream("Review", record=played(game, 5).record().to_json(), budget=FEW))
    client.call("WeighTickets", position=played("board", 0).position(0).to_json(), budget=FEW)
    client.call("Plan", position=POSITION)
    client.call("ReadRivals", position=POSITION, samples=10)


@slow
def test_the_dockerfiles_steps_give_a_healthy_server_that_compiles_nothing(tmp_path):
    settings = dict(pair.split("=") for line in steps("ENV") for pair in line.split())
    settings = {name: f"{tmp_path}{value}" if value[0] == "/" else value for name, value in settings.items()}
    settings |= {"TTRAI_HOST": "127.0.0.1", "TTRAI_PORT": free_port(), "TTRAI_HTTP_PORT": free_port()}
    path = f"{Path(TTRAI).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"env": clean_environment(**settings, PATH=path, TTRAI_API_KEY=KEY), "cwd": tmp_path}
    (prepare,) = (step for step in steps("RUN") if step.startswith("ttrai "))
    check = shlex.split(steps("HEALTHCHECK")[0].partition("CMD ")[2])

    subprocess.run(shlex.split(prepare), check=True, **options)
    cache = Path(settings["TTRAI_CACHE_DIR"])
    prepared = {file: file.stat().st_mtime_ns for file in cache.iterdir()}
    assert int(steps("USER")[0].partition(":")[0]) > 0
    assert all(file.stat().st_mode & 0o777 == cache.stat().st_mode & 0o666 for file in prepared)
    assert subprocess.run(check, **options).returncode == 1

    log = tmp_path / "server.log"
    with (
        log.open("w") as said,
        subprocess.Popen(json.loads(steps("CMD")[0]), stderr=said, **options) as server,
    ):
        try:
            wait_for(lambda: subprocess.run(check, **options).returncode == 0)
            with Client(f"127.0.0.1:{settings['TTRAI_PORT']}", api_key=KEY, timeout=300) as client:
                use_every_kernel(client)
        finally:
            server.terminate()
    assert (server.returncode, "Compiling" in log.read_text()) == (0, False)
    assert {file: file.stat().st_mtime_ns for file in cache.iterdir()} == prepared


WITHOUT_UNIX = """
import asyncio, os, signal, sys
from ttrai_service.cli import main

asyncio.SelectorEventLoop.add_signal_handler = None
for name in ("sched_getaffinity", "fork", "killpg"):
    vars(os).pop(name, None)
if "serve" in sys.argv:
    from ttrai_service.server import run

    run.warm_up = lambda bots: signal.raise_signal(signal.SIGINT)
main()
"""


def test_serve_and_suggest_need_no_unix_signal_handlers_or_process_calls(tmp_path):
    serve = ["serve", "--port", "0", "--http-port", "0", "--database", tmp_path / "games.sqlite"]
    for arguments in (serve, ["suggest", ROOT / "examples/positions/usa.json", "--bot", "quick"]):
        subprocess.run(
            [sys.executable, "-c", WITHOUT_UNIX, *arguments], check=True, env=clean_environment(), timeout=300
        )
