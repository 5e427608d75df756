"""The PettingZoo environment: every seat is an agent."""

from typing import Any

from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ttrai.game import Game, Move, Position
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import MASK, OBSERVATION, Encoding
from ttrai_bots.env.episode import ILLEGAL_REWARD, Episode, check_render_mode, metadata_of


class TurnBasedEnv(AECEnv):  # type: ignore[misc]
    """An illegal action raises `IllegalMove`, and changes nothing."""

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        self.encoding, self.render_mode = encoding, check_render_mode(render_mode)
        self.metadata = metadata_of(encoding) | {"is_parallelizable": False}
        self.possible_agents = list(encoding.agents)
        self.action_spaces = {agent: spaces.Discrete(encoding.action_count) for agent in encoding.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highs, dtype=OBSERVATION),
                action_mask=spaces.Box(0, 1, (encoding.action_count,), MASK),
            )
            for agent in encoding.agents
        }
        self._random, _ = seeding.np_random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """The referee's game, hidden cards and all."""
        return self._episode.game

    @property
    def position(self) -> Position:
        """What the selected agent can see."""
        return self.game.position(self.possible_agents.index(self.agent_selection))

    def move_of(self, action: Any) -> Move:
        return self.encoding.move_of(self.position, action)

    def action_of(self, move: Any) -> int:
        return self.encoding.action_of(self.position, move)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        self._episode = Episode(self.encoding, self._random)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._episode.mover]
        self._skip_agent_selection = None
        self._show()

    def observe(self, agent: str) -> dict[str, Array]:
        observation, mask = self._episode.observe(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode = self._episode
        episode.play(self.move_of(action))
        if episode.ended:
            for agent, reward, score in zip(self.agents, *episode.results(), strict=True):
                self.rewards[agent], self.infos[agent] = reward, {"score": score}
                self.terminations[agent], self.truncations[agent] = self.game.over, episode.truncated
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[episode.mover]
        self._show()

    def render(self) -> str | Array | None:
        """The selected agent's view."""
        return self._episode.render(self.position.seat, self.render_mode)

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()


def wrapped(env: TurnBasedEnv) -> Any:
    """With the wrappers of PettingZoo's own board games, under which an illegal action loses the game."""
    strict = wrappers.TerminateIllegalWrapper(env, ILLEGAL_REWARD)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))
