"""The `planner` bot's reasons. It follows the plan for points, so they speak of that."""

from collections.abc import Iterator

from ttrai.board.moves import BoardMove, Claim, DrawCard, Keep
from ttrai.board.position import BoardPosition
from ttrai.cards import Color, describe_cards
from ttrai_bots.board.planning.payment import add_cards
from ttrai_bots.board.planning.schedule import ClaimSchedule
from ttrai_bots.board.planning.terrain import count_trains
from ttrai_bots.board.reasons.moves import explain
from ttrai_bots.board.reasons.situation import Situation
from ttrai_bots.board.reasons.words import counted, first_few, named_tickets

_NOTABLE_POINTS = 2
"""A detour or a block that costs less is not worth a sentence."""


def _about_keep(schedule: ClaimSchedule) -> Iterator[str]:
    finished = schedule.forest.tickets
    if schedule.serves:
        trains = counted(count_trains(schedule.serves), "train")
        yield f"The plan finishes {named_tickets(finished)} with {trains}."
    elif complete := [ticket for ticket in schedule.keep if ticket in finished]:
        yield f"The plan needs no new route for {named_tickets(complete)}."
    if given_up := [ticket for ticket in schedule.keep if ticket not in finished]:
        yield f"It does not expect to finish {named_tickets(given_up)}."
    if scoring := [step.route for step in schedule.steps if step.route not in schedule.serves]:
        yield f"It scores with {first_few(scoring)}."


def _about_claim(situation: Situation, schedule: ClaimSchedule, claim: Claim) -> Iterator[str]:
    route, network = claim.route, schedule.network
    points = counted(route.points, "point")
    if completed := situation.completed_by(route):
        yield f"It scores {points}, and completes {named_tickets(completed)}."
    elif ticket := schedule.serves.get(route):
        yield f"It scores {points}, on the planned way for {named_tickets([ticket])}."
    else:
        yield f"It scores {points}, with trains that the plan's tickets do not need."
    if network.detours[route.index] >= _NOTABLE_POINTS and route in schedule.serves:
        yield "Going round it would be dear."
    if network.survey.harm[route.index] >= _NOTABLE_POINTS:
        yield "A rival's likely tickets run along it."
    if len(schedule.steps) > 1 and all(step.ready for step in schedule.steps):
        yield f"The hand pays for all {len(schedule.steps)} routes of the plan."


def _about_card(schedule: ClaimSchedule, card: Color | None) -> Iterator[str]:
    short = [step for step in schedule.steps if not step.ready]
    if card in (None, Color.LOCOMOTIVE):
        missing = describe_cards(add_cards(step.missing for step in short))
        yield f"The plan lacks {missing}, for {first_few(step.route for step in short)}."
    elif suited := [step for step in short if step.missing[card]]:
        count = sum(step.missing[card] for step in suited)
        yield f"The plan lacks {count} {card}, for {first_few(step.route for step in suited)}."
        if tickets := {schedule.serves[step.route] for step in suited if step.route in schedule.serves}:
            yield f"That is on its way for {named_tickets(tickets)}."
    else:
        yield f"The plan is not short of {card}."


def explain_by_plan(position: BoardPosition, schedule: ClaimSchedule | None, move: BoardMove) -> str:
    """A move that the plan has nothing to say about has the reason that any bot would give."""
    if schedule is None:
        return explain(position, move)
    situation = Situation.of(position)
    match move:
        case Keep(kept) if kept == frozenset(schedule.keep):
            sentences = list(_about_keep(schedule))
        case Claim(route, pay) if sum(pay) == route.length and route in schedule.forest.routes:
            sentences = list(_about_claim(situation, schedule, move))
        case DrawCard(card) if not all(step.ready for step in schedule.steps):
            sentences = list(_about_card(schedule, card))
        case _:
            sentences = []
    return " ".join([*sentences, situation.warning]).rstrip() if sentences else explain(position, move)
