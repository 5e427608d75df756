"""`hoarder` and `builder`: the compiled scripts as bots."""

import threading
from dataclasses import dataclass
from typing import ClassVar

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.simulator.boards import compile_board
from ttrai_bots.board.simulator.state import NONE, Game
from ttrai_bots.board.simulator.views import decode_move, new_view, read_view, write_view
from ttrai_bots.board.tactics.scripts import Atlas, Script, builder_move, forget_tables, hoarder_move
from ttrai_bots.board.warm_up import play_once
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, scalar


class _Desk(Struct):
    atlas: Atlas = scalar(Atlas)
    game: Game = scalar(Game)
    script: Script = scalar(Script)


class _Room(threading.local):
    def __init__(self) -> None:
        self.view, self.desks = new_view(), _Desk.many(1)


_room = _Room()


@kernel
def _decide(boards: Array, view: Array, desks: Array, has_plan: bool) -> int:
    board, desk = boards[0], desks[0]
    read_view(board, view, desk.game)
    if not has_plan:
        return hoarder_move(board, desk.game)
    forget_tables(desk.atlas)
    desk.script.ticket_count = NONE
    return builder_move(board, desk.game, desk.atlas, desk.script)


class _Scripted(Bot):
    has_plan: ClassVar[bool]

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        view = _room.view
        write_view(position, view)
        code = _decide(compile_board(position.map, position.rules), view, _room.desks, self.has_plan)
        return Advice([explained(position, decode_move(position, code))])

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
