"""`ttrai self-play`, and the folder that it writes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import ttrai
from ttrai_bots.env import pile_v0
from ttrai_bots.env.self_play import read_self_play

SAMPLE = Path(__file__).with_name("samples") / "self-play-1"
PILE = ("--game", "pile", "--rounds", 1, "--bot", "greedy", "--players", 3)


def test_each_row_has_the_view_the_searchs_values_and_the_result(run_ttrai, tmp_path):
    flags = ("--map", "generated-1-12", "--playouts", 8, "--games", 2, "--workers", 1, "--seed", 1)
    assert run_ttrai("self-play", "--out", tmp_path, *flags).exit_code == 0
    data, header = read_self_play(tmp_path), json.loads((tmp_path / "self-play.json").read_text())
    rows = len(data["action"])
    assert data["observation"].shape == (rows, sum(np.prod(shape) for shape in header["fields"].values()))
    assert data["action_mask"].shape == (rows, header["action_count"])
    listed = data["candidates"] >= 0
    assert np.take_along_axis(data["action_mask"], data["candidates"], 1)[listed].all()
    assert (data["candidates"][:, 0] == data["action"]).all()
    chances = data["win_probability"]
    assert np.isnan(chances[~listed]).all() and ((chances[listed] >= 0) & (chances[listed] <= 1)).all()
    lead = data["scores"][:, 0] - data["scores"][:, 1]
    assert lead.any() and (data["reward"] == np.sign(lead))[lead != 0].all()
    first_rows = data["observation"][np.unique(data["game"], return_index=True)[1]]
    assert len(np.unique(first_rows, axis=0)) == 2


def test_it_resumes_and_grows_to_the_same_data_on_other_workers(run_ttrai, tmp_path):
    run_ttrai("self-play", "--out", tmp_path / "grown", *PILE, "--games", 2, "--workers", 1)
    (tmp_path / "grown" / "00000001.npz").unlink()
    grown = run_ttrai("self-play", "--out", tmp_path / "grown", *PILE, "--games", 4, "--workers", 1, "--json")
    seed = json.loads(grown.stdout)["seed"]
    run_ttrai("self-play", "--out", tmp_path / "whole", *PILE, "--games", 4, "--workers", 2, "--seed", seed)
    np.testing.assert_equal(read_self_play(tmp_path / "grown"), read_self_play(tmp_path / "whole"))
    assert set(read_self_play(tmp_path / "whole", slice(1, 3))["game"]) == {2, 3}


def test_a_folder_of_version_1_still_opens():
    data = read_self_play(SAMPLE)
    fields = pile_v0.encoding(players=3, rounds=1).split(data["observation"])
    assert (fields["hand"].sum(axis=1) == fields["hand_sizes"][:, 0]).all()
    assert data["seat"][:4].tolist() == [0, 1, 2, 0] and not np.isnan(data["win_probability"][0, 0])


def test_other_settings_and_other_peoples_files_are_refused_and_nothing_is_lost(run_ttrai, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "data")
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    other = run_ttrai("self-play", "--out", folder, *PILE)
    assert other.exit_code == 2 and "bot: was 'expert', and is now 'greedy'" in other.stderr
    assert all((folder / name).read_bytes() == content for name, content in before.items())
    locked = bytearray(before["00000001.npz"])
    locked[locked.index(b"PK\1\2") + 8] ^= 1  # The flag for a password.
    for damaged in (before["00000001.npz"][:200], locked):
        (folder / "00000001.npz").write_bytes(damaged)
        with pytest.raises(ttrai.InvalidInput, match=r"00000001\.npz is damaged"):
            read_self_play(folder)
    (folder / "self-play.json").write_text('{"version": 2}')
    with pytest.raises(ttrai.InvalidInput, match="needs a newer ttrai"):
        read_self_play(folder)
    (folder / "self-play.json").unlink()
    assert "but no self-play.json" in run_ttrai("self-play", "--out", folder, *PILE).stderr
