"""Guides as they ship, are stored and are printed."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.rules.staging import faults
from ttrai.board.maps import BUILTIN_MAPS, builtin_map
from ttrai_bots import read_guide, strategy_guide

SAVED = Path(__file__).parent / "samples" / "guide-1.json"
SAMPLE = json.loads(SAVED.read_text())


def never(*_):
    raise AssertionError("a game was played")


@pytest.mark.parametrize("name", BUILTIN_MAPS)
def test_every_built_in_map_has_its_guides_ready(name):
    board = builtin_map(name)
    for players in range(board.min_players, board.max_players + 1):
        guide = strategy_guide(name, players, progress=never)
        assert (guide.map, guide.players, len(guide.seats)) == (name, players, players)
        assert sorted(one.ticket for one in guide.tickets) == sorted(one.to_json() for one in board.tickets)
        assert all(one.worth for one in guide.tickets) and re.fullmatch("[0-9a-f]{12}", guide.weights)
        assert all(one.worth.points.low < one.worth.points.high for one in (*guide.pairs, *guide.seats))


@pytest.mark.parametrize(
    "asked",
    [{"seed": 0}, {"games": 5}, {"rules": "casual"}, {"map": {"base": "usa", "name": "usa", "trains": 9}}],
)
def test_a_guide_that_ships_is_never_given_for_another(asked):
    with pytest.raises(AssertionError, match="a game was played"):
        strategy_guide(**asked, progress=never)


def test_a_guide_of_version_1_opens_whole():
    assert read_guide(SAMPLE).to_json() == SAMPLE


def changed(topic, **changes):
    return SAMPLE | {topic: [SAMPLE[topic][0] | changes]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "not a saved guide"),
        (SAMPLE["map"], "not a saved guide"),
        (SAMPLE | {"version": 2}, "version 1, not 2"),
        (SAMPLE | {"map": str(SAVED)}, "no file can be read"),
        (SAMPLE | {"players": 9}, "players"),
        (changed("tickets", points="many"), "tickets[0].points: expected a whole number"),
        (changed("tickets", ticket=["Narnia", "Nelson"]), "Narnia"),
        (changed("pairs", tickets=[[]]), "pairs[0].tickets[0]"),
        (changed("routes", cities=["Nelson"]), "routes[0].cities"),
        (changed("routes", early={"value": float("nan")}), "routes[0].early.value"),
        (changed("routes", stray=1), "routes[0].stray"),
        (changed("colors", color="plaid"), "plaid"),
        (changed("seats", seat=7), "seats"),
    ],
)
def test_what_is_not_a_guide_is_refused_with_the_cause(data, cause):
    assert cause in faults(read_guide, data)[0]


def test_a_saved_guide_is_shown_again_however_it_was_saved(run_ttrai, tmp_path):
    (file := tmp_path / "guide.json").write_text(json.dumps(SAMPLE, indent=2), "utf-16", newline="\r\n")
    assert json.loads(run_ttrai("guide", file, "--json").stdout) == SAMPLE
    best = SAMPLE["tickets"][0]["worth"]["points"]
    assert "{value:+.1f} ({low:+.1f} to {high:+.1f})".format(**best) in run_ttrai("guide", file).stdout


def test_a_new_guide_shows_progress_and_is_printed_even_if_it_cannot_be_written(run_ttrai, tmp_path):
    (board := tmp_path / "short.yaml").write_text("{base: usa, name: short, trains: 12}")
    (tmp_path / "guide.json").mkdir()
    result = run_ttrai("guide", "--map", board, "--games", 9, "--workers", 1, "--out", tmp_path)
    assert "9 of 9 games played" in result.stderr and "cannot write" in result.stderr
    assert result.exit_code == 2 and result.stdout.startswith("short for 2 players")


def test_the_command_prints_every_ticket_and_writes_the_guide_with_its_pictures(run_ttrai, tmp_path):
    printed = run_ttrai("guide", "--map", "switzerland", "--players", 3, "--out", tmp_path / "guide").stdout
    assert all(str(ticket) in printed for ticket in builtin_map("switzerland").tickets)
    stored = json.loads((tmp_path / "guide" / "guide.json").read_text())
    assert stored == json.loads(run_ttrai("guide", "--map", "switzerland", "--players", 3, "--json").stdout)
    pictures = {path.stem: ElementTree.parse(path) for path in (tmp_path / "guide").glob("*.svg")}
    assert len(pictures) == 6
    assert pictures["first-routes"].find(".//*[@class='marks']/*[@class='heat']") is not None
    assert pictures["best-pair"].find(".//*[@class='ticket']") is not None


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--map", "nordic", "--players", 4], "2 to 3"),
        (["--map", "narnia"], "narnia"),
        ([SAVED, "--players", 3], "leave out --players"),
        (["--seed", -1], "seed: must be from 0"),
        (["--games", 0], "games: must be from 1"),
        (["--out", Path(__file__) / "guide"], "cannot make the folder"),
    ],
)
def test_bad_flags_are_refused_before_any_game(run_ttrai, flags, cause):
    result = run_ttrai("guide", *flags)
    assert result.exit_code == 2 and cause in result.stderr and "played" not in result.stderr
