"""The frozen samples, and games made straight in a store."""

import json
from pathlib import Path

from ttrai_service.deals import DealSpec
from ttrai_service.hosting.game import HostedSetup
from ttrai_service.hosting.host import Host

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = {version: json.loads((SAMPLES / f"expected-{version}.json").read_text()) for version in (1, 2)}


def holds(actual, expected):
    """Whether the JSON says all that it once did. It may have gained keys since."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def host_of(store, max_games=10):
    return Host(store, max_games, lambda *_: None)


def pile_game(host, *bots, names=("Ann", "Bob"), creator=""):
    return host.create(HostedSetup.new(DealSpec("pile", names, {}, 1), bots, True, ""), None, creator)


def check_games_go_on(host, expected):
    for game in expected["games"]:
        view = host.view(game["view"]["game_id"], game["token"])
        assert holds(view, game["view"])
        assert host.submit(view["game_id"], game["token"], *game["last_move"])["repeated"]
        move = view["position"]["legal_moves"][0]
        reply = host.submit(view["game_id"], game["token"], view["version"], move)
        assert reply["event_number"] == view["version"] + 1
