"""What the plans would keep or claim, for a search to try beside its own moves. It needs no solver."""

import math
from functools import cache

from ttrai.board.moves import BoardMove, Claim
from ttrai.board.position import BoardPosition
from ttrai.games import deal
from ttrai_bots.board.planning.claims import Timing
from ttrai_bots.board.planning.moves import as_allowed, planned_keep
from ttrai_bots.board.planning.payment import share_hand
from ttrai_bots.board.planning.schedule import best_schedule
from ttrai_bots.board.planning.ticket_plan import ticket_plan
from ttrai_bots.solver import MOVE_EFFORT, Limit

_NO_SOLVER = Limit(MOVE_EFFORT, -math.inf)


def proposals(position: BoardPosition) -> list[BoardMove]:
    """The keep of the plan for points, or its best claim and that of the plan that reasons cite.

    They are legal, and depend on the position alone. A claim need only be paid for, not yet due.
    """
    if position.tunnel or position.cards_drawn or position.turns_left is not None:
        return []
    schedule = best_schedule(position, _NO_SOLVER)
    if position.offered_tickets:
        return as_allowed(position, [planned_keep(position, schedule)])
    steps = share_hand(ticket_plan(position).routes, position.hand)
    cited = [Claim(step.route, step.pay) for step in steps if step.ready and not step.route.tunnel]
    cited.sort(key=lambda claim: -schedule.network.survey.risk[claim.route.index])
    return as_allowed(position, [*list(Timing(position, schedule).payable)[:1], *cited[:1]])


@cache
def prepare_proposals() -> None:
    """Compile the kernels, or load them from the cache."""
    position = deal(["first", "second"], seed=0).position(0)
    assert isinstance(position, BoardPosition)
    proposals(position)
