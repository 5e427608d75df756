"""Gymnasium's `VectorEnv`, over many games in the compiled engine."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ttrai.errors import IllegalMove, InvalidInput
from ttrai.names import quote
from ttrai_bots.compiled.random import Stream
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import MASK, OBSERVATION, Encoding
from ttrai_bots.env.episode import Opponents, check_seat, list_opponents
from ttrai_bots.env.slots import (
    ALL_LEGAL,
    ANY_SEAT,
    LEARNER,
    Games,
    Seating,
    Slot,
    first_illegal,
    pick_at_random,
)

MAX_GAMES = 16_384


def _seating(players: int, opponents: Opponents | None, seat: int | None, known: Sequence[str]) -> Array:
    seating = Seating.many(1)
    seating["players"], seating["bots"] = players, LEARNER
    seating["seat"] = ANY_SEAT if check_seat(seat, players) is None else seat
    if opponents is None and seat is not None:
        raise InvalidInput("with no opponents the learner plays every seat", "seat")
    for place, name in enumerate([] if opponents is None else list_opponents(opponents, players), 1):
        if name not in known:
            raise InvalidInput(
                f"a batch can seat {', '.join(known)}, but not {quote(name)}; gym_env seats any bot",
                "opponents",
            )
        seating["bots"][0, place] = known.index(name)
    return seating


class Batch(VectorEnv[Array, Array, Array]):
    """A game that has ended is dealt again by the next step, which ignores its action."""

    def __init__(
        self,
        encoding: Encoding,
        make_games: Callable[[Any, int], Games],
        num_envs: int,
        opponents: Opponents | None,
        seat: int | None,
    ) -> None:
        if num_envs not in range(1, MAX_GAMES + 1):
            raise InvalidInput(f"must be from 1 to {MAX_GAMES:,}, not {num_envs!r}", "num_envs")
        self.encoding, self.num_envs = encoding, num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = spaces.Box(0, encoding.highs, dtype=OBSERVATION)
        self.single_action_space = spaces.Discrete(encoding.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._games = make_games(encoding, num_envs)
        self._seating = _seating(encoding.players, opponents, seat, self._games.opponents)
        self._slots, self._picker = Slot.many(num_envs), Stream.many(1)
        self._legal = np.zeros((num_envs, encoding.action_count), np.int32)
        self._dealt = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise InvalidInput(f"a batch takes none, so not {quote(options)}", "options")
        super().reset(seed=seed)
        seeds = self.np_random.integers(2**63, size=1 + self.num_envs)
        self._picker["state"], self._slots["stream"]["state"] = seeds[0], seeds[1:]
        self._slots["terminated"], self._dealt = True, True
        observations, *_, infos = self._advance(np.zeros(self.num_envs, np.int64))
        return observations, infos

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """One illegal action raises `IllegalMove`, and no game moves."""
        self._check_dealt()
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InvalidInput(
                f"expected {self.num_envs} whole numbers, not {given.dtype} of shape {given.shape}", "actions"
            )
        numbers = given.astype(np.int64)
        game = first_illegal(self._slots, self._legal, numbers)
        if game != ALL_LEGAL:
            try:
                cause = self.encoding.refusal(self.encoding.read_action(given[game]))
            except InvalidInput as error:
                cause = str(error)
            raise IllegalMove(cause, f"game {game}")
        return self._advance(numbers)

    def random_actions(self) -> Array:
        """A legal action for each game, each as likely as the next. Drawing them changes no game's luck."""
        self._check_dealt()
        actions = np.empty(self.num_envs, np.int64)
        pick_at_random(self._slots, self._legal, self._picker, actions)
        return actions

    def _check_dealt(self) -> None:
        if not self._dealt:
            raise gymnasium.error.ResetNeeded("no games are in play: call reset")

    def _advance(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        slots = self._slots
        observations = np.empty((self.num_envs, len(self.encoding.highs)), OBSERVATION)
        masks = np.empty(self._legal.shape, MASK)
        self._games.step(self._seating, slots, actions, self._legal, observations, masks)
        terminated, truncated = slots["terminated"].copy(), slots["truncated"].copy()
        every, ended = np.ones(self.num_envs, bool), terminated | truncated
        # Gymnasium pairs each key with one that says which games have it.
        infos = {"action_mask": masks, "_action_mask": every, "seat": slots["seat"].copy(), "_seat": every}
        if ended.any():
            for key in ("rewards", "scores"):
                infos[key] = np.zeros_like(slots[key][:, : self.encoding.players])
                infos[key][ended], infos[f"_{key}"] = slots[key][ended, : self.encoding.players], ended
        return observations, slots["reward"].copy(), terminated, truncated, infos
