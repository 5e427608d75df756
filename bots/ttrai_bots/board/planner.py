"""The `planner` bot."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai_bots.board.planning.moves import decide
from ttrai_bots.board.planning.prices import Prices, read_prices, shipped_prices
from ttrai_bots.board.reasons.planned import explain_by_plan
from ttrai_bots.board.warm_up import play_once


@dataclass(frozen=True)
class Planner(Bot):
    """Keeps tickets, claims routes and draws cards by the plan for points."""

    weights: Path | None = None
    """A file from `fit_planner`, in place of the prices that ship."""

    def __post_init__(self) -> None:
        if self.weights:
            _ = self.prices  # Refuses a bad file now, and not at the first move.

    @cached_property
    def prices(self) -> Prices:
        return read_prices(self.weights) if self.weights else shipped_prices()

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        moves, schedule = decide(position, budget, self.prices)
        return Advice(
            [Suggestion(move, partial(explain_by_plan, position, schedule, move)) for move in moves]
        )

    def prepare(self) -> None:
        play_once(Planner())
