"""Positions with known answers, through the command line."""

import json

import pytest

from tests.rules.staging import SAMPLES

CASES = [json.loads(line) for line in (SAMPLES / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def same_in_any_order(move):
    if "claim" in move:
        return move | {"claim": [*sorted(move["claim"][:2]), move["claim"][2]]}
    return {"keep": sorted(map(sorted, move["keep"]))} if "keep" in move else move


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_case_gets_its_known_answer(run_ttrai, case):
    result = run_ttrai(case["command"], *case.get("args", ["-"]), "--json", stdin=case.get("position"))
    expect = case["expect"]
    if "error" in expect:
        assert (result.exit_code, result.stdout) == (2, "")
        assert expect["error"].lower() in result.stderr.lower()
        return
    answer = json.loads(result.stdout)
    moves = [same_in_any_order(move) for move in answer.get("moves", [])]
    assert len(moves) == expect.get("count", len(moves))
    assert all(same_in_any_order(move) in moves for move in expect.get("includes", []))
    assert not any(same_in_any_order(move) in moves for move in expect.get("excludes", []))
    players = {player["name"]: player for player in answer.get("players", [])}
    assert all(wanted.items() <= players[wanted["name"]].items() for wanted in expect.get("players", []))
    if "winners" in expect:
        assert sorted(answer["winners"]) == sorted(expect["winners"])
    if "trains" in expect:
        assert answer["trains"] == expect["trains"]
