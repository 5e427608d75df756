"""A learner's policy as a bot."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.errors import IllegalMove
from ttrai.game import Position
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import Encoding

Policy = Callable[[Array, Array], Any]
"""From an observation and its mask to an action."""


@dataclass(frozen=True)
class PolicyBot(Bot):
    """It refuses a position of any other set-up, in which its numbers would mean something else."""

    policy: Policy
    encoding: Encoding

    def suggest(self, position: Position, budget: Budget, seed: int) -> Advice:
        observation, mask = self.encoding.observe(position)
        allowed = {self.encoding.action_of(position, move): move for move in position.allowed or ()}
        if allowed:
            mask[:] = 0
            mask[list(allowed)] = 1
        action = self.encoding.read_action(self.policy(observation, mask))
        if allowed and action not in allowed:
            raise IllegalMove(self.encoding.refusal(action))
        move = allowed[action] if allowed else self.encoding.move_of(position, action)
        return Advice([Suggestion(move, f"The policy chose action {action}.")])

    def prepare(self) -> None:
        """A policy often loads or compiles at its first call, which would forfeit a timed move."""
        self.policy(*self.encoding.observe(self.encoding.deal(0).position(0)))
