"""The `planner` bot."""

import importlib
from dataclasses import dataclass

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget
from ttrai_bots.board.planning.forest import prepare_planning
from ttrai_bots.board.planning.moves import planned_moves
from ttrai_bots.board.reasons import explained


@dataclass(frozen=True)
class Planner(Bot):
    """Keeps tickets and claims routes by the CP-SAT plan, which it makes afresh for every move."""

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        return Advice([explained(position, move) for move in planned_moves(position, budget)])

    def prepare(self) -> None:
        prepare_planning()
        importlib.import_module("ttrai_bots.board.planning.points_model")
