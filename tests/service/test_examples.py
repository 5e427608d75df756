"""Each example client plays a game to its end."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.needs import require

EXAMPLES = Path(__file__).parents[2] / "examples" / "clients"


def check_plays_to_the_end(*command):
    lines = subprocess.run(
        command, check=True, capture_output=True, text=True, timeout=300
    ).stdout.splitlines()
    assert [line.partition(":")[0] for line in lines[-3:]] == ["You", "Robot", "Winner"]
    assert len(lines) > 3


def test_python(server):
    check_plays_to_the_end(sys.executable, EXAMPLES / "play.py", server.address, "random")


def test_curl(server):
    require(shutil.which("curl") and shutil.which("jq"), "curl with jq")
    check_plays_to_the_end("sh", EXAMPLES / "play.sh", server.url, "random")


def test_node(server):
    installed = (EXAMPLES / "node" / "node_modules").is_dir()
    require(shutil.which("node") and installed, "Node with the packages of `make node-example`")
    check_plays_to_the_end("node", EXAMPLES / "node" / "play.mjs", server.address, "random")
