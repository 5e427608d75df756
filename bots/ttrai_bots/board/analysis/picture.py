"""The board, with what the analysis found marked on it."""

from typing import cast

from ttrai.board.moves import BoardMove
from ttrai.board.picture import Marks, draw_position
from ttrai.board.position import BoardPosition
from ttrai.game import Move
from ttrai_bots.board.analysis.plan import plan

_THREATS_MARKED = 3


def draw_advice(position: BoardPosition, best: Move, played: Move | None = None) -> str:
    """An SVG board with the seat's plan, the worst threats to it, the best move and any move played."""
    found = plan(position)
    costly = [threat.route for threat in found.threats if threat.points_lost or threat.detour_trains > 0]
    marks = Marks(
        plan=found.routes,
        threats=tuple(costly[:_THREATS_MARKED]),
        stations=tuple(loan.city for loan in found.stations if not loan.built),
        suggestion=cast(BoardMove, best),
        played=cast(BoardMove | None, played),
    )
    return draw_position(position, marks)
