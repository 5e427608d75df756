"""Reasons for drawing and keeping tickets."""

from collections.abc import Collection, Iterator

from ttrai.board.map import Ticket
from ttrai_bots.board.planning.forest import cheapest_plan
from ttrai_bots.board.planning.last_turn import as_scored
from ttrai_bots.board.planning.steiner import FREE
from ttrai_bots.board.planning.terrain import Terrain
from ttrai_bots.board.planning.ticket_plan import PLAN_WORK
from ttrai_bots.board.reasons.situation import Situation
from ttrai_bots.board.reasons.words import counted, named_tickets

_NEAR_TRAINS = 5
"""A ticket that adds no more than this to the plan is a cheap one."""


def _drawable(situation: Situation) -> list[Ticket]:
    """The tickets that, for all that the seat knows, could be in the deck."""
    position = situation.position
    gone = {*position.tickets, *position.discarded_tickets}
    return [ticket for ticket in position.map.tickets if not ticket.long and ticket not in gone]


def about_drawing_tickets(situation: Situation) -> Iterator[str]:
    position, trains, drawable = situation.position, situation.own.trains, _drawable(situation)
    plan = as_scored(position) if situation.last_turn else situation.plan
    built = Terrain.on_board(position).priced([*plan.routes, *(loan.route for loan in plan.loans)], FREE)
    costs = [cost for ticket in drawable if (cost := built.trains_for(ticket)) is not None]
    among = f"of the {counted(len(drawable), 'ticket')} that you might draw"
    if situation.last_turn:
        yield f"Your routes already join {costs.count(0) or 'none'} {among}."
        yield "Any other that you must keep loses its points."
        return
    if plan.routes:
        yield f"Your tickets still need {plan.trains} of your {counted(trains, 'train')}."
    else:
        yield f"You have {counted(trains, 'train')}, and no ticket to build for."
    reach = min(_NEAR_TRAINS, trains - plan.trains)
    near = sum(cost <= reach for cost in costs)
    price = f"at most {counted(reach, 'train')} more" if reach else "no more trains"
    yield f"{near or 'None'} {among} would take {price}."


def about_keeping(situation: Situation, kept: Collection[Ticket]) -> Iterator[str]:
    position = situation.position
    offered = tuple(ticket for ticket in position.offered_tickets if ticket in kept)
    scored = as_scored(position, tickets=position.tickets + offered).tickets
    if done := [ticket for ticket in offered if ticket in scored]:
        yield f"Your routes already complete {named_tickets(done)}."
    rest = [ticket for ticket in offered if ticket not in done]
    if not rest:
        return
    if situation.last_turn:
        yield f"No turn is left to build {named_tickets(rest)}."
        return
    before = cheapest_plan(position, work=PLAN_WORK) if situation.plan.loans else situation.plan
    wanted = before.tickets + offered
    after = cheapest_plan(position, wanted, PLAN_WORK)
    if lost := [ticket for ticket in wanted if ticket not in after.tickets]:
        yield f"Keeping {named_tickets(rest)} leaves {named_tickets(lost)} out of reach."
        return
    added, trains = max(after.trains - before.trains, 0), counted(situation.own.trains, "train")
    if before.routes:
        cost = (
            f"adds {counted(added, 'train')} to your plan, which then needs {after.trains} of your {trains}"
        )
    else:
        cost = f"takes {after.trains} of your {trains}"
    yield f"Keeping {named_tickets(rest)} {cost}."
    terrain = Terrain.on_board(position).priced((loan.route for loan in after.loans), FREE)
    shared = sum(terrain.trains_for(ticket) or 0 for ticket in rest) - added
    if shared > 0:
        yield f"Shared routes save {counted(shared, 'train')}."
