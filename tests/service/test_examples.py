"""Each example client plays a game to its end, and the manual says what the service does."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.needs import require
from ttrai_service.cli.serve import command as serve
from ttrai_service.methods import METHODS
from ttrai_service.refusals import CODES

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "clients"
MANUAL = (ROOT / "docs" / "service.md").read_text()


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


def manual_examples(server, language):
    for example in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL):
        yield example.replace("127.0.0.1:50051", server.address).replace("http://127.0.0.1:8080", server.url)


def test_the_manuals_python_runs(server, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for example in manual_examples(server, "python"):
        exec(example, {})
    assert "winners" in capsys.readouterr().out


def test_the_manuals_commands_get_a_suggestion(server):
    require(shutil.which("curl"), "curl")
    for example in manual_examples(server, "sh"):
        if shutil.which(example.split()[0]):
            assert b'"suggestions"' in subprocess.check_output(example, shell=True, cwd=ROOT)


def test_the_manual_lists_every_call_reason_and_flag():
    assert all(f"| `{name}` |" in MANUAL for name in METHODS)
    assert all(f"| `{reason.name}` | {code} |" in MANUAL for reason, code in CODES.items())
    hosting = (ROOT / "docs" / "hosting.md").read_text()
    assert all(f"`{option.opts[0]}`" in hosting for option in serve.params)
