"""`hoarder` and `builder`: the compiled scripts as bots."""

import threading
from dataclasses import dataclass
from typing import ClassVar

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.state import NONE, Game
from ttrai_bots.board.engine.views import decode_move, nearest_allowed, new_view, read_view, write_view
from ttrai_bots.board.model.scripts import Script, builder_move, hoarder_move
from ttrai_bots.board.observe.plans import PlanningTables, forget_tables
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.warm_up import play_once
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, scalar


class _Workspace(Struct):
    planner: PlanningTables = scalar(PlanningTables)
    game: Game = scalar(Game)
    script: Script = scalar(Script)


class _Buffers(threading.local):
    def __init__(self) -> None:
        self.view, self.workspaces = new_view(), _Workspace.many(1)


_buffers = _Buffers()


@kernel
def _decide(boards: Array, view: Array, workspaces: Array, has_plan: bool) -> int:
    board, workspace = boards[0], workspaces[0]
    read_view(board, view, workspace.game)
    if not has_plan:
        return hoarder_move(board, workspace.game)
    forget_tables(workspace.planner)
    workspace.script.ticket_count = NONE
    return builder_move(board, workspace.game, workspace.planner, workspace.script)


class _Scripted(Bot):
    has_plan: ClassVar[bool]

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        view = _buffers.view
        write_view(position, view)
        code = _decide(compile_board(position.map, position.rules), view, _buffers.workspaces, self.has_plan)
        return Advice([explained(position, decode_move(position, nearest_allowed(position, code)))])

    def prepare(self) -> None:
        play_once(self)


@dataclass(frozen=True)
class Hoarder(_Scripted):
    """The literature's baseline: keeps the cheapest tickets, buys the longest routes, ends the game."""

    has_plan = False


@dataclass(frozen=True)
class Builder(_Scripted):
    """Builds its tickets, and pads the plan with long routes."""

    has_plan = True
