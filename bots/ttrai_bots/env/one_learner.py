"""The Gymnasium environment: one learner, with bots in the other seats."""

from typing import Any

import gymnasium
from gymnasium import spaces

from ttrai.arena.loop import SEED_BITS
from ttrai.bot import Bot, Budget, ask
from ttrai.errors import IllegalMove
from ttrai.game import Game, Position
from ttrai_bots.catalog import create_bot
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import OBSERVATION, Encoding
from ttrai_bots.env.episode import (
    ILLEGAL_REWARD,
    Episode,
    Opponents,
    check_render_mode,
    check_seat,
    list_opponents,
    metadata_of,
)

# Playouts and not time, so that a seed gives the same episode on any machine.
_OPPONENT_BUDGET = Budget(playouts=100)


class OneLearnerEnv(gymnasium.Env[Array, Any]):
    """An illegal action is not played. It ends the episode as a loss, since `check_env` ignores masks."""

    def __init__(
        self, encoding: Encoding, opponents: Opponents, seat: int | None, render_mode: str | None
    ) -> None:
        self.encoding, self.render_mode = encoding, check_render_mode(render_mode)
        self.metadata = metadata_of(encoding)
        self.observation_space = spaces.Box(0, encoding.highs, dtype=OBSERVATION)
        self.action_space = spaces.Discrete(encoding.action_count)
        self._wanted_seat = check_seat(seat, encoding.players)
        self._opponents = [
            one if isinstance(one, Bot) else create_bot(one, encoding.game)
            for one in list_opponents(opponents, encoding.players)
        ]
        for bot in self._opponents:
            bot.prepare()
        self._in_play = False

    @property
    def game(self) -> Game:
        """The referee's game, hidden cards and all."""
        return self._episode.game

    @property
    def position(self) -> Position:
        """What the learner can see."""
        return self.game.position(self._seat)

    def action_masks(self) -> Array:
        """Under the name that sb3-contrib asks for."""
        return self._mask.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._in_play = False
        # A pile match of one round can be over before the learner's first turn.
        while not self._in_play:
            self._episode = Episode(self.encoding, self.np_random)
            drawn = int(self.np_random.integers(self.encoding.players))
            self._seat = drawn if self._wanted_seat is None else self._wanted_seat
            self._let_opponents_move()
        return self._observe()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        number = self.encoding.read_action(action)
        if not self._in_play:
            raise gymnasium.error.ResetNeeded("no game is in play: call reset")
        try:
            self._episode.play(self.encoding.move_of(self.position, number))
        except IllegalMove as error:
            self._episode.forfeited, self._in_play = True, False
            observation, info = self._observe()
            return observation, ILLEGAL_REWARD, True, False, info | {"illegal_action": str(error)}
        self._let_opponents_move()
        observation, info = self._observe()
        if self._in_play:
            return observation, 0.0, False, False, info
        rewards, scores = self._episode.results()
        info["scores"] = scores
        return observation, rewards[self._seat], self.game.over, self._episode.truncated, info

    def render(self) -> Any:
        return self._episode.render(self._seat, self.render_mode)

    def _let_opponents_move(self) -> None:
        episode = self._episode
        while not episode.ended and episode.mover != self._seat:
            bot = self._opponents[(episode.mover - self._seat) % self.encoding.players - 1]
            seed = int(self.np_random.integers(2**SEED_BITS))
            episode.play(ask(bot, self.game.position(episode.mover), _OPPONENT_BUDGET, seed).move)
        self._in_play = not episode.ended

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        observation, self._mask = self._episode.observe(self._seat)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": self._mask.copy(), "seat": self._seat}
