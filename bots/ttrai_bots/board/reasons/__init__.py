"""Why a move is worth making, in a player's words.

A reason is worked out from the position and from the plan that `plan` shows, so it is the same
whichever bot chose the move. Only `planner` has reasons of its own, in `planned`.
"""

from ttrai_bots.board.reasons.ending import end_warning
from ttrai_bots.board.reasons.moves import explain, explained

__all__ = ["end_warning", "explain", "explained"]
