"""What docs/embedding.md shows a frontend that owns its game."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.needs import require
from ttrai.errors import InvalidInput

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "clients" / "typescript"
REQUEST = re.search(r"```json\n(.*?)```", (ROOT / "docs" / "embedding.md").read_text(), re.DOTALL)[1]


def test_the_guides_request_gets_one_of_its_own_ids_back(server):
    address = f"{server.url}/ttrai.v1.BotService/Suggest"
    with urlopen(Request(address, REQUEST.encode(), {"content-type": "application/json"})) as response:
        reply = json.load(response)["json"]
    assert reply["suggestions"][0]["move"] in json.loads(REQUEST)["position"]["json"]["legal_moves"]
    assert not reply["warnings"]


def test_a_listed_move_that_the_rules_forbid_is_named(client):
    position = json.loads(REQUEST)["position"]["json"]
    position["legal_moves"][2] = {"id": "slot-9", "draw": "green"}
    with pytest.raises(InvalidInput, match=r"position\.legal_moves\[2\]: .*green"):
        client.call("Suggest", position=position, bot="random")


def test_the_typescript_example_is_generated_from_the_protos_and_plays_to_the_end(server):
    installed = (EXAMPLE / "node_modules").is_dir()
    require(shutil.which("npm") and installed, "Node with the packages of `make node-example`")
    subprocess.run(["npm", "run", "build"], cwd=EXAMPLE, check=True, timeout=300)
    command = ["node", "dist/play.js", server.url, "builder"]
    *moves, ann, robot = subprocess.check_output(command, cwd=EXAMPLE, text=True, timeout=300).splitlines()
    assert len(moves) > 3 and all(line.startswith("Robot ") for line in moves)
    assert min(int(re.fullmatch(r"\w+: (\d+) trains left", line)[1]) for line in (ann, robot)) <= 2
