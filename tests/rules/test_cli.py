"""The frame of the command line, and `moves`, `score` and `suggest`."""

import doctest
import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.rules.staging import ROOT, table

POSITION = ROOT / "examples/positions/usa.json"
HEAVY = {"grpc", "networkx", "numba", "numpy", "ortools", "rich", "ruamel", "sqlalchemy"}


@pytest.mark.parametrize(("arguments", "also"), [(["--help"], {"pydantic"}), (["moves", POSITION], set())])
def test_help_and_moves_import_nothing_heavy(arguments, also):
    command = [sys.executable, "-X", "importtime", "-m", "ttrai_service", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "click" in imported and not imported & (HEAVY | also)


def test_every_command_in_the_help_has_help_of_its_own(run_ttrai):
    commands = re.findall(r"^  (\w+)  ", run_ttrai("--help").stdout, re.MULTILINE)
    assert len(commands) > 10
    assert all("Usage:" in run_ttrai(name, "--help").stdout for name in commands)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sugest"], "did you mean 'suggest'?"),
        (["moves", "missing.json"], "cannot read missing.json"),
        (["moves", ROOT], "cannot read"),
        (["suggest"], "give a FILE"),
        (["suggest", POSITION, "--bot", "best"], "no bot 'best'"),
        (["suggest", POSITION, "--time-ms", "5", "--playouts", "5"], "not both"),
        (["suggest", POSITION, "--threads", "0"], "threads"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause_on_standard_error(run_ttrai, arguments, cause):
    result = run_ttrai(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_warnings_stay_out_of_the_json(run_ttrai):
    result = run_ttrai("moves", "-", "--json", stdin=table(bob={"hand_size": None}))
    assert len(json.loads(result.stdout)["moves"]) == 6
    assert result.stderr == "warning: Bob's number of cards is not given; assuming 8\n"


def test_a_map_file_is_found_beside_the_position_that_names_it(run_ttrai, tmp_path):
    (tmp_path / "short.yaml").write_text("base: usa\ntrains: 3")
    (tmp_path / "p.json").write_text(json.dumps(table({"hand": {"blue": 4}}, map="short.yaml")))
    listed = run_ttrai("moves", tmp_path / "p.json").stdout
    assert "with 3 blue" in listed and "with 4 blue" not in listed


def test_a_suggestion_is_one_of_the_legal_moves_and_carries_its_id(run_ttrai):
    position = table(legal_moves=[{"draw": "white", "id": "w"}])
    answer = json.loads(run_ttrai("suggest", "-", "--bot", "random", "--json", stdin=position).stdout)
    assert answer["suggestions"][0]["move"] == {"draw": "white", "id": "w"}
    assert answer["suggestions"][0]["win_probability"] is None


def test_a_seed_repeats_a_suggestion_from_the_flag_or_from_the_position(run_ttrai):
    data = json.loads(POSITION.read_text())

    def suggested(*flags, **keys):
        result = run_ttrai("suggest", "-", "--bot", "random", "--json", *flags, stdin=data | keys)
        return json.loads(result.stdout)["suggestions"]

    by_flag = [suggested("--seed", seed) for seed in range(4)]
    assert by_flag == [suggested(seed=seed) for seed in range(4)]
    assert len({str(one) for one in by_flag}) > 1


def test_a_name_is_printed_as_it_is_and_never_as_markup(run_ttrai):
    players = [{"name": name, "tickets": []} for name in ("[bold]Ann", "007")]
    assert run_ttrai("score", "-", stdin={"players": players}).stdout.endswith(
        "[bold]Ann and 007 share the win.\n"
    )


def _console_examples():
    for page in ("positions", "records", "importing"):
        text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
        yield from re.findall(r"^\$ ttrai (.+)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), list(_console_examples()), ids=lambda text: text[:40])
def test_the_manuals_commands_print_what_it_shows(run_ttrai, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    result = run_ttrai(*shlex.split(command))
    assert result.exit_code == 0
    assert result.stdout.startswith(shown.split("...")[0].rstrip(" "))


def test_the_manuals_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / "docs/records.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed
