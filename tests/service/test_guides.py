"""GetGuide gives the library's guide, within the server's limits."""

import json

import pytest

from tests.guide.test_guides import SAMPLE
from tests.service.servers import Server
from ttrai.errors import InvalidInput
from ttrai_bots import strategy_guide
from ttrai_service import ServiceError

SHORT = {"base": "usa", "trains": 12}


def test_a_guide_that_ships_or_was_saved_comes_in_one_reply(client):
    (reply,) = client.stream("GetGuide", map="europe", players=4)
    assert reply["guide"] == strategy_guide("europe", 4).to_json()
    (reply,) = client.stream("GetGuide", saved=json.dumps(SAMPLE), draw=True)
    assert reply["guide"] == SAMPLE and len(reply["pictures"]) == 6


def test_a_new_guide_comes_after_its_progress(client):
    *progress, last = client.stream("GetGuide", map=SHORT, games=100, seed=3)
    assert progress[0] == {"done": 0, "total": 100} and progress[-1]["done"] == 100
    assert last["guide"] == strategy_guide(SHORT, games=100, seed=3).to_json()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"players": 0}, "players"),
        ({"games": 0}, "games: must be from 1"),
        ({"rules": "house"}, "house"),
        ({"saved": "[]"}, "saved: this is not a saved guide"),
        ({"saved": json.dumps(SAMPLE), "players": 3}, "players: a saved guide"),
    ],
)
def test_a_bad_request_names_its_field(client, asked, cause):
    with pytest.raises(InvalidInput, match=cause):
        list(client.stream("GetGuide", **asked))


def test_the_limit_on_playouts_holds_the_games(tmp_path):
    with Server(tmp_path, "--max-playouts", "50") as server:
        *progress, last = server.client.stream("GetGuide", map=SHORT)
        assert progress[-1] == {"done": 50, "total": 50} and last["guide"]["games"] < 200
        with pytest.raises((ServiceError, InvalidInput), match="up to 50"):
            list(server.client.stream("GetGuide", games=51))
