"""The moves that a plan would make now."""

from collections.abc import Iterator

from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, PayTunnel
from ttrai.board.position import BoardPosition, Tunnel
from ttrai.bot import Budget, Suggestion
from ttrai.cards import PLAIN_COLORS, Color
from ttrai_bots.board.planning.forest import cheapest_plan
from ttrai_bots.board.planning.pace import turns_to_plan_for
from ttrai_bots.board.planning.payment import Step, add_cards, cards_of
from ttrai_bots.board.planning.schedule import Schedule, rough_schedule
from ttrai_bots.solver import MOVE_EFFORT, Limit

_SHORT_LIMIT_S = 0.1
_LEAST_MODEL_S = 0.012
_MODEL_TO_ROUGH = 3
"""Building the solver's model takes at least so long, and so many times as long as the rough plan."""
_MOST_SUGGESTIONS = 6
_CHEAP_TUNNEL = 3
"""Declining a tunnel wastes a turn, and the next try may cost extra too: about so many cards in all."""
_PRESSING_TURNS = 4
"""With so few turns left, nothing can wait: not a station, a dear tunnel or a route's last card."""
_TICKET_TRAINS = 15
_TICKET_TURNS = 12


def best_schedule(position: BoardPosition, limit: Limit) -> Schedule:
    """The CP-SAT plan or, if the limit is too short for that, the padded tree."""
    rough, before = None, limit.seconds_left
    if before < _SHORT_LIMIT_S:
        # Made first, it cannot overrun the limit, and its cost shows how slow this board is to plan on.
        rough = rough_schedule(position)
        if limit.seconds_left < max(_LEAST_MODEL_S, _MODEL_TO_ROUGH * (before - limit.seconds_left)):
            return rough
    from ttrai_bots.board.planning.points_model import solve_for_points

    return solve_for_points(position, limit) or rough or rough_schedule(position)


def _purpose(schedule: Schedule, step: Step) -> str:
    ticket = schedule.serves.get(step.route)
    return f"is on the way for {ticket}" if ticket else f"scores {step.route.points}"


def _keep(schedule: Schedule) -> Suggestion:
    finished = sum(ticket in schedule.forest.tickets for ticket in schedule.keep)
    reason = f"The plan finishes {finished} of the {len(schedule.keep)} kept in the trains and turns left."
    return Suggestion(Keep(frozenset(schedule.keep)), reason)


def _tunnel_moves(position: BoardPosition, tunnel: Tunnel) -> list[Suggestion]:
    payments = [move for move in position.legal_moves if isinstance(move, PayTunnel)]
    if not payments:
        return [Suggestion(DeclineTunnel(), "The hand cannot pay the extra cards.")]
    payment = min(payments, key=lambda move: move.pay[Color.LOCOMOTIVE])
    pay = Suggestion(
        payment, f"{tunnel.route} is worth {tunnel.extra} more, and declining would lose the turn."
    )
    decline = Suggestion(
        DeclineTunnel(), f"No ticket needs {tunnel.route}, and another try should cost less."
    )
    cheap = tunnel.extra + payment.pay[Color.LOCOMOTIVE] <= _CHEAP_TUNNEL
    pressing = (
        turns_to_plan_for(position) <= _PRESSING_TURNS or tunnel.route in cheapest_plan(position).routes
    )
    return [pay, decline] if cheap or pressing else [decline, pay]


def _claims(schedule: Schedule) -> Iterator[Suggestion]:
    for step in schedule.steps:
        if step.ready:
            yield Suggestion(Claim(step.route, step.price), f"{step.route} {_purpose(schedule, step)}.")


def _stations(position: BoardPosition, schedule: Schedule) -> Iterator[Suggestion]:
    """The plan's new stations, paid with the cards that its routes can best spare."""
    cost = len(position.players[position.seat].stations) + 1
    hand, promised = position.hand, add_cards(step.pay for step in schedule.steps)
    color = max(PLAIN_COLORS, key=lambda color: (min(hand[color], cost), hand[color] - promised[color]))
    plain = min(hand[color], cost)
    for loan in schedule.forest.loans:
        if not loan.built and cost - plain <= hand[Color.LOCOMOTIVE]:
            reason = f"A station in {loan.city} borrows {loan.route}, which a ticket needs."
            yield Suggestion(BuildStation(loan.city, cards_of(color, plain, cost - plain)), reason)


def _draws(position: BoardPosition, schedule: Schedule) -> Iterator[Suggestion]:
    """Face-up cards that the plan is short of, the route nearest to paid first, then the deck."""
    waiting = sorted(schedule.steps, key=lambda step: (step.route not in schedule.serves, sum(step.missing)))
    for step in waiting:
        if step.missing[step.color] and step.color in position.face_up:
            short = f"{step.missing[step.color]} more {step.color}"
            reason = f"{step.route} {_purpose(schedule, step)}, and needs {short}."
            yield Suggestion(DrawCard(step.color), reason)
    takes_turn = position.rules.face_up_locomotive_ends_turn
    if Color.LOCOMOTIVE in position.face_up and not (takes_turn and position.cards_drawn):
        for step in waiting:
            urgent = sum(step.missing) == 1 and turns_to_plan_for(position) <= _PRESSING_TURNS
            if step.missing[Color.LOCOMOTIVE] or urgent or not (takes_turn or step.ready):
                yield Suggestion(DrawCard(Color.LOCOMOTIVE), f"A locomotive helps to pay for {step.route}.")
    if position.deck_size or position.unseen_discards or any(position.discards):
        yield Suggestion(DrawCard(), "A blind card may be a locomotive, or a colour that the plan needs.")


def _wants_tickets(position: BoardPosition, schedule: Schedule) -> bool:
    return (
        position.ticket_deck_size > 0
        and not schedule.serves
        and position.players[position.seat].trains >= _TICKET_TRAINS
        and turns_to_plan_for(position) >= _TICKET_TURNS
    )


def _turn_moves(position: BoardPosition, schedule: Schedule) -> Iterator[Suggestion]:
    if not position.cards_drawn:
        if _wants_tickets(position, schedule):
            yield Suggestion(DrawTickets(), "No ticket needs another route, and there is time for more.")
        turns = turns_to_plan_for(position)
        only_loans_left = not any(step.route in schedule.serves for step in schedule.steps)
        if only_loans_left or turns <= _PRESSING_TURNS:
            yield from _stations(position, schedule)
        yield from _claims(schedule)
        if turns <= 1 and (last := _best_claim(position)):
            yield last
    yield from _draws(position, schedule)


def _best_claim(position: BoardPosition) -> Suggestion | None:
    claims = [move for move in position.legal_moves if isinstance(move, Claim)]
    if not claims:
        return None
    best = max(claims, key=lambda move: (move.route.points, -move.pay[Color.LOCOMOTIVE]))
    return Suggestion(best, f"{best.route} scores {best.route.points}, the most that the hand can buy.")


def _last_resort(position: BoardPosition) -> Suggestion:
    """Taking more tickets comes last: with nothing to build them from, they only cost points."""
    move = min(position.legal_moves, key=lambda move: isinstance(move, DrawTickets | BuildStation))
    return _best_claim(position) or Suggestion(move, "Nothing that the plan wants can be had.")


def planned_moves(position: BoardPosition, budget: Budget) -> list[Suggestion]:
    """The legal moves that the CP-SAT plan would make now, best first. There is at least one.

    A time budget is a wall limit. With a playout budget, of any size, the answer repeats exactly.
    """
    if position.tunnel:
        wanted = _tunnel_moves(position, position.tunnel)
    else:
        schedule = best_schedule(position, Limit.of(budget, MOVE_EFFORT))
        wanted = [_keep(schedule)] if position.offered_tickets else list(_turn_moves(position, schedule))
    distinct: dict[object, Suggestion] = {}
    for suggestion in wanted:
        if position.allowed is None or suggestion.move in position.allowed:
            distinct.setdefault(suggestion.move, suggestion)
    return list(distinct.values())[:_MOST_SUGGESTIONS] or [_last_resort(position)]
