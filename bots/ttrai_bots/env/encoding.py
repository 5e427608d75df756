"""A game as a learner sees it: a position is an observation and a mask, and a move is a number."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ttrai.errors import IllegalMove, InvalidInput
from ttrai.game import Game, Json, Move, Position
from ttrai.games import game_kind
from ttrai.names import quote
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array

OBSERVATION, MASK = np.int16, np.int8
UNBOUNDED = int(np.iinfo(OBSERVATION).max)
PASS_ACTION = 0


class Field(NamedTuple):
    """A stretch of the observation."""

    name: str
    shape: tuple[int, ...]
    high: int
    """No value in it is higher. None is below zero."""


class Encoding(ABC):
    """The numbers of one set-up. Trained policies and stored data rely on them: a change is a new version."""

    game: ClassVar[str]
    version: ClassVar[str]

    players: int
    options: Json
    """The game's own settings, such as its map."""
    fields: Sequence[Field]
    """In the order that the observation holds them."""
    action_names: Sequence[str]

    @abstractmethod
    def _fits(self, position: Any) -> bool:
        """Whether a position of this game, with this many players, has this set-up."""

    @abstractmethod
    def _observe(self, position: Any, observation: Array, legal: Array) -> int:
        """Fill in the observation, list the legal actions, and return how many there are."""

    @abstractmethod
    def _move(self, position: Any, action: int) -> Move:
        """The move of a legal action."""

    @abstractmethod
    def _action(self, position: Any, move: Any) -> int:
        """The action of a legal move."""

    @abstractmethod
    def describe(self, position: Any) -> str:
        """The seat's view as text."""

    @abstractmethod
    def draw(self, position: Any) -> str:
        """The seat's view as an SVG picture."""

    @property
    def action_count(self) -> int:
        return len(self.action_names)

    @cached_property
    def highs(self) -> Array:
        """The highest value of each number of the observation."""
        highs = [min(field.high, UNBOUNDED) for field in self.fields]
        return np.repeat(highs, [math.prod(field.shape) for field in self.fields]).astype(OBSERVATION)

    @cached_property
    def agents(self) -> list[str]:
        return [f"player_{seat}" for seat in range(self.players)]

    def deal(self, seed: int) -> Game:
        return game_kind(self.game).deal(self.agents, seed, self.options)

    def observe(self, position: Position) -> tuple[Array, Array]:
        """The observation and the mask of legal actions, which is empty unless the seat may move."""
        if position.game != self.game or len(position.names) != self.players or not self._fits(position):
            raise InvalidInput(f"the position is not of {self}, which these observations and actions are for")
        observation, legal = np.empty_like(self.highs), np.empty(self.action_count, np.int32)
        mask = np.zeros(self.action_count, MASK)
        mask[legal[: self._observe(position, observation, legal)]] = 1
        return observation, mask

    def split(self, observation: Array) -> dict[str, Array]:
        """The fields of an observation, or of each in an array of them, by name."""
        ends = np.cumsum([math.prod(field.shape) for field in self.fields])
        return {
            field.name: part.reshape(observation.shape[:-1] + field.shape)
            for field, part in zip(self.fields, np.split(observation, ends[:-1], axis=-1), strict=True)
        }

    def read_action(self, action: Any) -> int:
        """An action's number, from any kind of integer."""
        try:
            number = operator.index(action)
        except TypeError:
            raise InvalidInput(f"an action is a whole number, not {quote(action)}") from None
        if not 0 <= number < self.action_count:
            raise InvalidInput(f"there is no action {number}; they run from 0 to {self.action_count - 1}")
        return number

    def refusal(self, action: int) -> str:
        return f"action {action} ({self.action_names[action]}) is not legal now: its mask is 0"

    def move_of(self, position: Position, action: Any) -> Move:
        """The move that an action makes here. Raises `IllegalMove` if the mask forbids it."""
        number = self.read_action(action)
        if not self.observe(position)[1][number]:
            raise IllegalMove(self.refusal(number))
        return self._move(position, number)

    def action_of(self, position: Position, move: Any) -> int:
        """The action for a move, or for its JSON or text. Raises `IllegalMove` if the rules forbid it."""
        return self._action(
            position, position.read_move(move.to_json() if hasattr(move, "to_json") else move)
        )


@kernel
def put(observation: Array, at: int, value: int) -> int:
    """Write one number of an observation, and return where the next goes."""
    observation[at] = value
    return at + 1


@kernel
def put_all(observation: Array, at: int, values: Array) -> int:
    for place in range(len(values)):
        observation[at + place] = values[place]
    return at + len(values)


@kernel
def mark(observation: Array, at: int, place: int, size: int) -> int:
    """In a field of this size, which is all zeros, set one place to 1."""
    observation[at + place] = 1
    return at + size


@kernel
def fill_with_zeros(row: Array) -> None:
    for place in range(len(row)):
        row[place] = 0


@kernel
def seat_after(seat: int, places: int, players: int) -> int:
    return seat + places - (players if seat + places >= players else 0)


@kernel
def places_after(seat: int, other: int, players: int) -> int:
    """Where another seat comes in a field with a place for each player, the observer's being first."""
    return other - seat + (players if other < seat else 0)
