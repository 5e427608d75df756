"""The moves that a plan would make now."""

from collections.abc import Iterator

from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    PayTunnel,
)
from ttrai.board.position import BoardPosition, Tunnel
from ttrai.bot import Budget
from ttrai.cards import PLAIN_COLORS, Color
from ttrai_bots.board.planning.forest import cheapest_plan
from ttrai_bots.board.planning.pace import turns_to_plan_for
from ttrai_bots.board.planning.payment import add_cards, cards_of
from ttrai_bots.board.planning.schedule import ClaimSchedule, rough_schedule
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


def best_schedule(position: BoardPosition, limit: Limit) -> ClaimSchedule:
    """The CP-SAT plan or, if the limit is too short for that, the padded tree."""
    rough, before = None, limit.seconds_left
    if before < _SHORT_LIMIT_S:
        # Made first, it cannot overrun the limit, and its cost shows how slow this board is to plan on.
        rough = rough_schedule(position)
        if limit.seconds_left < max(_LEAST_MODEL_S, _MODEL_TO_ROUGH * (before - limit.seconds_left)):
            return rough
    from ttrai_bots.board.planning.points_model import solve_for_points

    return solve_for_points(position, limit) or rough or rough_schedule(position)


def _tunnel_moves(position: BoardPosition, tunnel: Tunnel) -> list[BoardMove]:
    payments = [move for move in position.legal_moves if isinstance(move, PayTunnel)]
    if not payments:
        return [DeclineTunnel()]
    payment = min(payments, key=lambda move: move.pay[Color.LOCOMOTIVE])
    cheap = tunnel.extra + payment.pay[Color.LOCOMOTIVE] <= _CHEAP_TUNNEL
    pressing = (
        turns_to_plan_for(position) <= _PRESSING_TURNS or tunnel.route in cheapest_plan(position).routes
    )
    return [payment, DeclineTunnel()] if cheap or pressing else [DeclineTunnel(), payment]


def _stations(position: BoardPosition, schedule: ClaimSchedule) -> Iterator[BoardMove]:
    """The plan's new stations, paid with the cards that its routes can best spare."""
    cost = len(position.players[position.seat].stations) + 1
    hand, promised = position.hand, add_cards(step.pay for step in schedule.steps)
    color = max(PLAIN_COLORS, key=lambda color: (min(hand[color], cost), hand[color] - promised[color]))
    plain = min(hand[color], cost)
    for loan in schedule.forest.loans:
        if not loan.built and cost - plain <= hand[Color.LOCOMOTIVE]:
            yield BuildStation(loan.city, cards_of(color, plain, cost - plain))


def _draws(position: BoardPosition, schedule: ClaimSchedule) -> Iterator[BoardMove]:
    """Face-up cards that the plan is short of, the route nearest to paid first, then the deck."""
    waiting = sorted(schedule.steps, key=lambda step: (step.route not in schedule.serves, sum(step.missing)))
    for step in waiting:
        if step.missing[step.color] and step.color in position.face_up:
            yield DrawCard(step.color)
    takes_turn = position.rules.face_up_locomotive_ends_turn
    if Color.LOCOMOTIVE in position.face_up and not (takes_turn and position.cards_drawn):
        for step in waiting:
            urgent = sum(step.missing) == 1 and turns_to_plan_for(position) <= _PRESSING_TURNS
            if step.missing[Color.LOCOMOTIVE] or urgent or not (takes_turn or step.ready):
                yield DrawCard(Color.LOCOMOTIVE)
    if position.deck_size or position.unseen_discards or any(position.discards):
        yield DrawCard()


def _wants_tickets(position: BoardPosition, schedule: ClaimSchedule) -> bool:
    return (
        position.ticket_deck_size > 0
        and not schedule.serves
        and position.players[position.seat].trains >= _TICKET_TRAINS
        and turns_to_plan_for(position) >= _TICKET_TURNS
    )


def _turn_moves(position: BoardPosition, schedule: ClaimSchedule) -> Iterator[BoardMove]:
    if not position.cards_drawn:
        if _wants_tickets(position, schedule):
            yield DrawTickets()
        turns = turns_to_plan_for(position)
        only_loans_left = not any(step.route in schedule.serves for step in schedule.steps)
        if only_loans_left or turns <= _PRESSING_TURNS:
            yield from _stations(position, schedule)
        yield from (Claim(step.route, step.price) for step in schedule.steps if step.ready)
        if turns <= 1 and (last := _best_claim(position)):
            yield last
    yield from _draws(position, schedule)


def _best_claim(position: BoardPosition) -> Claim | None:
    claims = [move for move in position.legal_moves if isinstance(move, Claim)]
    return max(claims, key=lambda move: (move.route.points, -move.pay[Color.LOCOMOTIVE]), default=None)


def _last_resort(position: BoardPosition) -> BoardMove:
    """Taking more tickets comes last: with nothing to build them from, they only cost points."""
    return _best_claim(position) or min(
        position.legal_moves, key=lambda move: isinstance(move, DrawTickets | BuildStation)
    )


def planned_moves(position: BoardPosition, budget: Budget) -> list[BoardMove]:
    """The legal moves that the CP-SAT plan would make now, best first. There is at least one.

    A time budget is a wall limit. With a playout budget, of any size, the answer repeats exactly.
    """
    if position.tunnel:
        wanted = _tunnel_moves(position, position.tunnel)
    else:
        schedule = best_schedule(position, Limit.of(budget, MOVE_EFFORT))
        keep = Keep(frozenset(schedule.keep))
        wanted = [keep] if position.offered_tickets else list(_turn_moves(position, schedule))
    allowed = [move for move in dict.fromkeys(wanted) if position.allowed is None or move in position.allowed]
    return allowed[:_MOST_SUGGESTIONS] or [_last_resort(position)]
