"""The pile game for learners. docs/research.md has the observation, the actions and the rewards."""

import ttrai_bots.env.extra  # noqa: F401

# isort: split
from typing import Any

import gymnasium

from ttrai_bots.env.batch import Batch
from ttrai_bots.env.episode import Opponents
from ttrai_bots.env.one_learner import OneLearnerEnv
from ttrai_bots.env.pile.encoding import PileEncoding
from ttrai_bots.env.pile.games import PileGames
from ttrai_bots.env.policy import Policy, PolicyBot
from ttrai_bots.env.turn_based import TurnBasedEnv, wrapped

__all__ = ["bot", "encoding", "env", "gym_env", "raw_env", "vector_env"]


def encoding(*, players: int = 2, rounds: int | None = None) -> PileEncoding:
    """What turns positions into observations, and actions into moves and back."""
    return PileEncoding(players, rounds)


def raw_env(*, render_mode: str | None = None, **setup: Any) -> TurnBasedEnv:
    """The PettingZoo environment with no wrappers. `setup` is that of `encoding`, here and below."""
    return TurnBasedEnv(encoding(**setup), render_mode)


def env(*, render_mode: str | None = None, **setup: Any) -> Any:
    """The PettingZoo environment."""
    return wrapped(raw_env(render_mode=render_mode, **setup))


def gym_env(
    *, opponents: Opponents = "random", seat: int | None = None, render_mode: str | None = None, **setup: Any
) -> OneLearnerEnv:
    """The Gymnasium environment, for one learner against any bots."""
    return OneLearnerEnv(encoding(**setup), opponents, seat, render_mode)


def vector_env(
    num_envs: int, *, opponents: Opponents | None = "random", seat: int | None = None, **setup: Any
) -> Batch:
    """Many matches stepped in one compiled call. With `opponents=None` the learner plays every seat."""
    return Batch(encoding(**setup), PileGames, num_envs, opponents, seat)


def bot(policy: Policy, **setup: Any) -> PolicyBot:
    """A function from an observation and its mask to an action, as a bot."""
    return PolicyBot(policy, encoding(**setup))


gymnasium.register("ttrai/Pile-v0", f"{__name__}:gym_env", vector_entry_point=f"{__name__}:vector_env")
