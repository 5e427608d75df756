"""The compiled batch plays the referee's games, and keeps to Gymnasium's `VectorEnv`."""

import itertools
import random
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

import ttrai
from tests.bots.differential import Twins
from tests.env.setups import BOARD_SETUPS, SETUPS, pick
from ttrai.board import DrawCard
from ttrai.cards import Color
from ttrai_bots.env import board_v0, pile_v0
from ttrai_bots.env.episode import rewards_of


def follow(envs, game, play):
    """Play one game in a batch of one and in the referee, comparing all that the learner is given."""
    dice, terminated = random.Random(1), [False]
    while not terminated[0]:
        position = game.position(game.movers[0])
        action = pick(envs.encoding.observe(position)[1], dice)
        observations, rewards, terminated, _, infos = envs.step([action])
        play(envs.encoding.move_of(position, action), position.seat)
        seat = position.seat if game.over else game.movers[0]
        observation, mask = envs.encoding.observe(game.position(seat))
        assert infos["seat"][0] == seat
        for name, values in envs.encoding.split(observation).items():
            assert np.array_equal(envs.encoding.split(observations[0])[name], values), name
        assert game.over or np.array_equal(infos["action_mask"][0], mask)
    assert game.over and tuple(infos["scores"][0]) == game.score().totals
    assert infos["rewards"][0].tolist() == pytest.approx(rewards_of(game.score()))
    assert rewards[0] == infos["rewards"][0, seat]


@pytest.mark.parametrize("name", BOARD_SETUPS)
def test_a_board_game_of_the_batch_replays_in_the_referee_and_shows_only_the_seats_view(name):
    envs = board_v0.vector_env(1, opponents=None, **SETUPS[name][1])
    encoding = envs.encoding
    twins = Twins(encoding.map, encoding.map.rules_in_force(encoding.rules), encoding.players, 7)
    envs.reset(seed=0)
    envs._games.games[0] = twins.rig["game"]

    def play(move, seat):
        twins.drawing_blind = seat if move == DrawCard() else -1
        twins.referee.apply(move, seat)

    follow(envs, twins.referee, play)


def test_a_pile_match_of_the_batch_replays_in_the_referee_and_shows_only_the_seats_view():
    envs = pile_v0.vector_env(1, opponents=None, players=3)
    envs.reset(seed=0)
    game, round = envs.encoding.deal(0), envs._games.rounds[0]

    def deal_the_same_cards():
        hands, piles = tuple(map(tuple, round["hands"][:3].tolist())), tuple(round["piles"].tolist())
        game.state = replace(
            game.state, hands=hands, piles=piles, seen=tuple((12 - round["unshown"]).tolist())
        )
        game.deck = tuple(map(Color, round["deck"][: round["deck_size"]][::-1]))

    def play(move, seat):
        rounds_left = game.state.rounds_left
        game.apply(move, seat)
        if 0 < game.state.rounds_left < rounds_left:
            deal_the_same_cards()

    deal_the_same_cards()
    follow(envs, game, play)


def run(envs, seed, steps):
    """Each step's arrays, under random actions."""
    envs.reset(seed=seed)
    return [envs.step(envs.random_actions()) for _ in range(steps)]


@pytest.mark.parametrize("module", [board_v0, pile_v0])
def test_a_seed_repeats_and_an_ended_game_is_dealt_again_by_the_next_step(module):
    envs = module.vector_env(8, players=3)
    first, again, other = (run(envs, seed, 150) for seed in (1, 1, 2))
    assert all(np.array_equal(a[0], b[0]) for a, b in zip(first, again, strict=True))
    assert not np.array_equal(first[0][0], other[0][0])
    ends = 0
    for (observations, rewards, ended, _, infos), after in itertools.pairwise(first):
        assert observations in envs.observation_space and not rewards[~ended].any()
        assert not after[2][ended].any() and not after[1][ended].any()
        assert (infos["action_mask"][ended].nonzero()[1] == 0).all()
        ends += ended.sum()
    assert ends >= 8 and set(np.concatenate([step[4]["seat"] for step in first])) == {0, 1, 2}


@pytest.mark.parametrize(
    ("module", "bot"), [(board_v0, "hoarder"), (board_v0, "builder"), (pile_v0, "greedy")]
)
def test_the_scripts_play_inside_a_batch_and_beat_random_actions(module, bot):
    steps = run(module.vector_env(8, opponents=bot, seat=1), 1, 200)
    rewards = np.concatenate([rewards[ended] for _, rewards, ended, _, _ in steps])
    assert len(rewards) >= 16 and rewards.mean() < -0.7
    assert all((infos["seat"] == 1).all() for *_, infos in steps)


def test_an_illegal_action_names_its_game_and_no_game_moves():
    envs, untouched = board_v0.vector_env(4), board_v0.vector_env(4)
    envs.reset(seed=1)
    untouched.reset(seed=1)
    actions = envs.random_actions()
    for bad, cause in (
        (1, "draw from the deck"),
        (-3, "no action -3"),
        (2**32 + int(actions[2]), "no action"),
    ):
        with pytest.raises(ttrai.IllegalMove, match=f"game 2: .*{cause}"):
            envs.step([*actions[:2], bad, actions[3]])
    for bad in (actions[:3], actions.astype(float), None):
        with pytest.raises(ttrai.InvalidInput, match="4 whole numbers"):
            envs.step(bad)
    assert np.array_equal(envs.step(actions)[0], untouched.step(actions)[0])


def test_gymnasiums_own_wrappers_work_on_it():
    envs = gymnasium.make_vec("ttrai/Pile-v0", num_envs=4, rounds=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0] * 4)
    watched = gymnasium.wrappers.vector.DictInfoToList(
        gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    )
    watched.reset(seed=1)
    infos = [info for _ in range(60) for info in watched.step(envs.random_actions())[4] if "episode" in info]
    assert infos and all(info["episode"]["r"] == info["rewards"][info["seat"]] for info in infos)
