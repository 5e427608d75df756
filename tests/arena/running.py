"""Ways for a test to run a tournament."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

from ttrai.arena.outside import BotMakers
from ttrai.arena.settings import Settings
from ttrai.arena.tournament import Tournament
from ttrai.bot import Budget
from ttrai_bots import create_bot
from ttrai_service.remote_bot import RemoteBot

ROOT = Path(__file__).parents[2]
FAKES = Path(__file__).with_name("fakes.py")
MAKERS = BotMakers(create_bot, RemoteBot)
COMMAND = [sys.executable, "-c", "from ttrai_service.cli import main; main()", "tournament"]
QUICK_GAME = {"game": "pile", "options": {"rounds": 1}}
QUICK_FLAGS = ["--game", "pile", "--rounds", "1", "--playouts", "1", "--seed", "1"]


def fake(trick, path=""):
    return "cmd:" + shlex.join([sys.executable, "-S", str(FAKES), trick, str(path)])


def settings_for(bots, **changes):
    return Settings(bots, **{"games": 2, "seed": 1, "budget": Budget(playouts=1), **QUICK_GAME} | changes)


def run(bots, out=None, workers=1, scheduler=None, progress=lambda done: None, **changes):
    return Tournament(settings_for(bots, **changes), MAKERS, out).run(workers, scheduler, progress).to_json()


def hear_ctrl_c():
    """A shell starts a background job deaf to Ctrl-C, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(*arguments):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": hear_ctrl_c}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, cwd=ROOT, process_group=0, **options)


def without_times(table):
    bots = [bot | {"ms_per_move": None} for bot in table["bots"]]
    return json.loads(json.dumps(table | {"bots": bots, "elapsed_s": None, "resumed": None}))


def records(folder):
    return {file.name: file.read_bytes() for file in (folder / "records").glob("*.json")}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.01)
