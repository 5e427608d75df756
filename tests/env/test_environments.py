"""The PettingZoo and Gymnasium environments, and a policy as a bot."""

import json
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import ttrai
from tests.env.setups import SETUPS, play_at_random
from ttrai.bot import ask
from ttrai_bots.env import board_v0, episode, pile_v0

STANDARD = ["usa", "europe", "nordic", "pile"]
POSITION = Path(__file__).parents[2] / "examples" / "positions" / "usa.json"
POLICY = """
from ttrai_bots.env import board_v0
print("loading")
bot = board_v0.bot(lambda observation, mask: mask.nonzero()[0][-1])
"""


@pytest.mark.parametrize("name", STANDARD)
def test_the_libraries_own_checks_pass_without_a_warning(name):
    module, setup = SETUPS[name]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        api_test(module.env(**setup), 150)
        seed_test(lambda: module.env(**setup), 20)
        made = gymnasium.make("ttrai/Pile-v0" if name == "pile" else "ttrai/Board-v0", **setup)
        check_env(made.unwrapped, skip_render_check=True)


@pytest.mark.parametrize("name", SETUPS)
def test_a_game_replays_in_the_referee_to_the_same_score(name):
    module, setup = SETUPS[name]
    env = module.env(**setup)
    assert sum(1 for _ in play_at_random(env, 5)) > 10
    score = ttrai.read_record(json.loads(json.dumps(env.game.record().to_json()))).score()
    assert tuple(env.infos[agent]["score"] for agent in env.agents) == score.totals
    rewards = [env.rewards[agent] for agent in env.agents]
    assert tuple(np.flatnonzero(np.array(rewards) == max(rewards))) == score.winners
    assert sum(rewards) == pytest.approx(0)


def test_an_illegal_action_loses_the_game_or_is_refused_and_plays_nothing():
    env, raw, single = board_v0.env(), board_v0.raw_env(), board_v0.gym_env(seat=0)
    for one in (env, raw, single):
        one.reset(seed=1)
    env.step(1)
    assert env.rewards == {"player_0": -1, "player_1": 0} and all(env.terminations.values())
    with pytest.raises(ttrai.IllegalMove, match=r"action 1 \(draw from the deck\) is not legal"):
        raw.step(1)
    for bad in (-1, 10**6, 1.5, None):
        for one in (raw, single):
            with pytest.raises(ttrai.InvalidInput, match=r"no action|whole number"):
                one.step(bad)
    _, reward, terminated, _, info = single.step(1)
    assert (reward, terminated) == (-1, True) and "draw from the deck" in info["illegal_action"]
    assert info["action_mask"].nonzero()[0].tolist() == [0]
    with pytest.raises(gymnasium.error.ResetNeeded):
        single.step(1)
    assert [one.game.events(0) for one in (env, raw, single)] == [[], [], []]
    raw.step(raw.action_of(raw.position.legal_moves[0]))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: board_v0.env(map="narnia"), "narnia"),
        (lambda: board_v0.env(map="nordic", players=4), "2 to 3 players"),
        (lambda: pile_v0.env(render_mode="video"), "render mode"),
        (lambda: pile_v0.gym_env(seat=2), "no seat 2"),
        (lambda: pile_v0.gym_env(opponents="builder"), "no bot 'builder'"),
        (lambda: pile_v0.gym_env(players=4, opponents=["greedy"]), "a list of 3"),
        (lambda: pile_v0.vector_env(4, opponents="expert"), "gym_env seats any bot"),
        (lambda: pile_v0.vector_env(0), "num_envs"),
    ],
)
def test_a_bad_set_up_names_its_cause(make, cause):
    with pytest.raises(ttrai.InvalidInput, match=cause):
        make()


def test_opponents_sit_in_turn_order_after_the_learner():
    seats = []

    def watch(observation, mask):
        seats.append(pile_v0.encoding(players=3).split(observation)["round_starter"].argmax())
        return mask.argmax()

    env = pile_v0.gym_env(players=3, rounds=1, seat=2, opponents=[pile_v0.bot(watch, players=3), "greedy"])
    _, info = env.reset(seed=1)
    while "scores" not in info:
        _, reward, terminated, _, info = env.step(env.action_masks().argmax())
    assert set(seats) == {0} and len(seats) > 2 and terminated
    assert (reward > 0) == (info["scores"][2] == min(info["scores"]))


def test_a_game_that_drags_on_is_truncated_and_scored(monkeypatch):
    monkeypatch.setattr(episode, "MAX_MOVES", 4)
    env = board_v0.gym_env(seat=0)
    _, info = env.reset(seed=1)
    while "scores" not in info:
        _, _, terminated, truncated, info = env.step(info["action_mask"].argmax())
    assert (terminated, truncated, len(env.game.events(0))) == (False, True, 4)


@pytest.mark.parametrize("module", [board_v0, pile_v0])
def test_rendering_as_text_and_as_a_picture(module, capsys):
    shown = {}
    for mode in episode.RENDER_MODES:
        env = module.env(render_mode=mode)
        env.reset(seed=1)
        shown[mode] = env.render()
    assert shown["human"] is None and shown["ansi"] in capsys.readouterr().out
    assert "Hand of player_0" in shown["ansi"] and "Hand of player_1" not in shown["ansi"]
    assert shown["svg"].startswith("<svg")
    assert shown["rgb_array"].shape[1:] == (960, 3) and shown["rgb_array"].std() > 10


def test_a_policy_is_held_to_the_moves_that_a_client_allows():
    position = ttrai.read_position(ttrai.read_file(POSITION))
    allowed = position.legal_moves[:2]
    bot = board_v0.bot(lambda _, mask: mask.nonzero()[0][-1])
    assert ask(bot, position.restricted_to(allowed), ttrai.Budget(), 0).move == allowed[1]
    with pytest.raises(ttrai.IllegalMove, match="pass"):
        ask(board_v0.bot(lambda *_: 0), position, ttrai.Budget(), 0)


def test_a_policy_makes_its_slow_first_call_before_any_move_is_timed():
    calls = []
    pile_v0.bot(lambda *seen: calls.append(seen)).prepare()
    assert len(calls) == 1 and calls[0][1].any()


def test_a_policy_suggests_and_enters_a_tournament_from_the_command_line(run_ttrai, tmp_path):
    (tmp_path / "mine.py").write_text(POLICY)
    spec = f"py:{tmp_path}/mine.py:bot"
    answer = json.loads(run_ttrai("suggest", POSITION, "--bot", spec, "--json").stdout)
    assert "claim" in answer["suggestions"][0]["move"]
    line = run_ttrai("suggest", "--lines", "--bot", spec, stdin=ttrai.read_file(POSITION)).stdout
    assert json.loads(line)["suggestions"] == answer["suggestions"]
    missing = run_ttrai("suggest", POSITION, "--bot", "py:nowhere.py:bot")
    assert missing.exit_code == 2 and "nowhere.py" in missing.stderr
    table = run_ttrai("tournament", "--bots", f"{spec},random", "--games", 2, "--workers", 1, "--json")
    assert [bot["faults"] for bot in json.loads(table.stdout)["bots"]] == [0, 0]
