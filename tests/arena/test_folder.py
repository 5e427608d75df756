import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.arena.running import records, run, settings_for, without_times
from ttrai.arena.folder import Folder
from ttrai.arena.settings import ForfeitLimits
from ttrai.bot import Budget
from ttrai.errors import InvalidInput
from ttrai.games import read_record

BOTS = ["greedy", "random"]
SAMPLES = Path(__file__).with_name("samples")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.name != ".lock"}


@pytest.mark.parametrize(("cut", "kept"), [(1, 6), (2, 5), (40, 5)])
def test_a_torn_last_line_costs_at_most_its_own_game(cut, kept, tmp_path):
    whole, games = run(BOTS, tmp_path, games=8), tmp_path / "games.jsonl"
    before = records(tmp_path)
    games.write_bytes(b"".join(games.read_bytes().splitlines(keepends=True)[:6])[:-cut])
    (tmp_path / "records/000008.json").unlink()
    resumed = run(BOTS, tmp_path, games=8)
    assert resumed["resumed"] == kept
    assert (without_times(resumed), records(tmp_path)) == (without_times(whole), before)
    assert [json.loads(line)["game"] for line in games.read_bytes().splitlines()] == list(range(1, 9))


def test_a_damaged_line_is_named_and_deleting_it_replays_its_game(tmp_path):
    whole, games = run(BOTS, tmp_path, games=4), tmp_path / "games.jsonl"
    first, _, *rest = games.read_bytes().splitlines(keepends=True)
    games.write_bytes(b"".join([first, b"{}\n", *rest]))
    with pytest.raises(InvalidInput, match="line 2"):
        run(BOTS, tmp_path, games=4)
    games.write_bytes(b"".join([first, *rest, first]))
    assert without_times(run(BOTS, tmp_path, games=4)) == without_times(whole)


@pytest.mark.parametrize(
    ("changes", "flag"),
    [
        ({"bots": BOTS[::-1]}, "bots"),
        ({"seed": 2}, "seed"),
        ({"games": 4}, "games"),
        ({"budget": Budget(playouts=2)}, "playouts"),
        ({"options": {"rounds": 2}}, "rounds"),
        ({"isolate": True}, "isolate"),
        ({"limits": ForfeitLimits(margin_ms=5)}, "margin_ms"),
    ],
)
def test_other_settings_are_refused_and_the_folder_is_left_alone(changes, flag, tmp_path):
    run(BOTS, tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InvalidInput, match=f"{flag}: was"):
        run(**{"bots": BOTS, "out": tmp_path} | changes)
    assert contents(tmp_path) == before


def test_a_map_of_ones_own_is_stored_whole_and_a_change_to_it_is_noticed(tmp_path):
    def play(trains):
        options = {"map": {"base": "usa", "trains": trains}, "rules": {"three_locomotive_reset": False}}
        return run(["random", "random"], tmp_path, game="board", options=options)

    assert [play(8)["resumed"], play(8)["resumed"]] == [0, 2]
    with pytest.raises(InvalidInput, match="map: was"):
        play(9)


def test_two_tournaments_cannot_share_a_folder(tmp_path):
    with (
        closing(Folder(tmp_path, settings_for(BOTS))),
        pytest.raises(InvalidInput, match="another tournament"),
    ):
        run(BOTS, tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ratings.csv", "mine", "ratings.csv"),
        ("tournament.json", "[]", "does not hold the settings"),
        ("tournament.json", '{"version": 2}', "newer ttrai"),
    ],
)
def test_files_that_are_not_ours_are_never_overwritten(name, content, cause, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(InvalidInput, match=cause):
        run(BOTS, tmp_path)
    assert contents(tmp_path) == {tmp_path / name: content.encode()}


@pytest.mark.parametrize("game", ["board", "pile"])
def test_a_folder_of_format_1_resumes_for_ever(game, tmp_path):
    """The samples are frozen: each holds the first two games of four. Never write them again."""
    out = shutil.copytree(SAMPLES / f"{game}-1", tmp_path / "out")
    table = run(["random", "random"], out, games=4, game=game, options={})
    assert (table["resumed"], table["games"]) == (2, 4)
    for line in (out / "games.jsonl").read_text().splitlines():
        stored = json.loads(line)
        record = read_record(json.loads((out / f"records/{stored['game']:06}.json").read_text()))
        assert list(record.score().totals) == stored["scores"]
    assert (out / "report.html").exists()
