"""A weights file that a server offers as a bot."""

import numpy as np
import pytest

import ttrai
from tests.service.servers import Server
from ttrai_bots import suggest
from ttrai_bots.board.model.weights import SHIPPED, Model
from ttrai_bots.compiled.weights import Weights, save_weights

BUDGET = ttrai.Budget(playouts=16)


def test_it_plays_under_its_name_whatever_becomes_of_the_file(tmp_path):
    file, position = tmp_path / "my weights.npz", ttrai.deal(["Ann", "Bob"], 1).position(0)
    save_weights(Weights("board", Model.many(1)), file)
    own, shipped = (suggest(position, bot, BUDGET, 1) for bot in (f"expert:weights={file}", "expert"))
    with Server(tmp_path, env={"TTRAI_WEIGHTS": f"Blank={file}"}) as server:
        file.unlink()
        served = server.client.suggest(position, "blank:level=5", BUDGET, 1)
        assert served.suggestions[0].margin == pytest.approx(own.suggestions[0].margin, abs=1e-4)
        assert served.suggestions[0].margin != pytest.approx(shipped.suggestions[0].margin, abs=1e-4)
        with pytest.raises(ttrai.InvalidInput, match="cannot name a file"):
            server.client.suggest(position, f"blank:weights={SHIPPED}")


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("mine", "NAME=FILE"),
        ("my:bot={shipped}", "NAME=FILE"),
        ("quick={shipped}", "quick is a built-in bot"),
        ("mine=nowhere.npz", "cannot read nowhere.npz"),
        ("mine={pickled}", "pickled.npz: it is damaged, or is not a weights file"),
    ],
)
def test_a_bad_name_or_file_stops_the_server_from_starting(flag, cause, run_ttrai, tmp_path):
    np.savez(tmp_path / "pickled.npz", about=np.array({"format": 1}))
    named = flag.format(shipped=SHIPPED, pickled=tmp_path / "pickled.npz")
    result = run_ttrai("serve", "--port", 0, "--database", tmp_path / "games.sqlite", "--weights", named)
    assert result.exit_code == 2 and cause in result.stderr
