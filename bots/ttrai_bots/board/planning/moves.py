"""The moves that the plan for points would make now."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ttrai.board import legal
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawTickets,
    Keep,
    PayTunnel,
)
from ttrai.board.position import BoardPosition, Tunnel
from ttrai.bot import Budget
from ttrai.cards import Color
from ttrai_bots.board.planning.claims import Timing, last_moves
from ttrai_bots.board.planning.draws import card_draws, expected_from_tickets, wants_tickets
from ttrai_bots.board.planning.forest import cheapest_plan
from ttrai_bots.board.planning.last_turn import as_scored
from ttrai_bots.board.planning.network import Network
from ttrai_bots.board.planning.pace import turns_to_plan_for
from ttrai_bots.board.planning.prices import Prices, shipped_prices
from ttrai_bots.board.planning.schedule import ClaimSchedule, best_schedule
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.solver import MOVE_EFFORT, Limit

_MOST_SUGGESTIONS = 6
_CHEAP_TUNNEL = 3
"""Declining a tunnel wastes a turn, and the next try may cost extra too: about so many cards in all."""
_PRESSING_TURNS = 4
"""With so few turns left, nothing can wait: not a station, nor a dear tunnel."""


def _tunnel_moves(position: BoardPosition, tunnel: Tunnel) -> list[BoardMove]:
    payments = [move for move in position.legal_moves if isinstance(move, PayTunnel)]
    if not payments:
        return [DeclineTunnel()]
    payment = min(payments, key=lambda move: move.pay[Color.LOCOMOTIVE])
    cheap = tunnel.extra + payment.pay[Color.LOCOMOTIVE] <= _CHEAP_TUNNEL
    if (
        cheap
        or turns_to_plan_for(position) <= _PRESSING_TURNS
        or tunnel.route in cheapest_plan(position).routes
    ):
        return [payment, DeclineTunnel()]
    return [DeclineTunnel(), payment]


def _last_turn_moves(position: BoardPosition, prices: Prices) -> list[BoardMove]:
    gains = last_moves(position)
    if position.ticket_deck_size:
        as_built = Network(Survey.of(position, prices), (), as_scored(position))
        gains[DrawTickets()] = expected_from_tickets(position, as_built, 0, 0)
    ranked = sorted(gains, key=lambda move: -gains[move])
    return [move for move in ranked if gains[move] > 0]


def _turn_moves(position: BoardPosition, schedule: ClaimSchedule) -> Iterator[BoardMove]:
    timing = Timing(position, schedule)
    if not position.cards_drawn:
        claims = timing.claims()
        if not schedule.serves or turns_to_plan_for(position) <= _PRESSING_TURNS:
            yield from timing.stations()
        yield from (claim for claim in claims[:1] if claim.route in schedule.serves)
        if wants_tickets(position, schedule):
            yield DrawTickets()
        yield from claims
    yield from card_draws(position, timing)


def _nearest_allowed(position: BoardPosition, move: BoardMove) -> BoardMove | None:
    """The move if the client allows it, or else the cheapest allowed claim of the same route."""
    if position.allowed is None or move in position.allowed:
        return move
    if not isinstance(move, Claim):
        return None
    claims = (other for other in position.allowed if isinstance(other, Claim) and other.route == move.route)
    return min(claims, key=lambda claim: (sum(claim.pay), claim.pay[Color.LOCOMOTIVE]), default=None)


def _last_resort(position: BoardPosition) -> BoardMove:
    """Taking more tickets comes last: with nothing to build them from, they only cost points."""
    claims = [move for move in position.legal_moves if isinstance(move, Claim)]
    if claims:
        return max(claims, key=lambda move: (move.route.points, -move.pay[Color.LOCOMOTIVE]))
    return min(position.legal_moves, key=lambda move: isinstance(move, DrawTickets | BuildStation))


def as_allowed(position: BoardPosition, moves: Iterable[BoardMove]) -> list[BoardMove]:
    """Each once, as far as the client's `legal_moves` have it."""
    return list(dict.fromkeys(filter(None, (_nearest_allowed(position, move) for move in moves))))


def planned_keep(position: BoardPosition, schedule: ClaimSchedule) -> BoardMove:
    return legal.check(position, Keep(frozenset(schedule.keep)))


class Decision(NamedTuple):
    moves: list[BoardMove]
    """Legal ones, best first. There is at least one."""
    schedule: ClaimSchedule | None
    """The plan behind them. A tunnel under way and the last turn need none."""


def decide(position: BoardPosition, budget: Budget, prices: Prices | None = None) -> Decision:
    """A time budget is a wall limit. With a playout budget, of any size, the answer repeats exactly."""
    limit, prices, schedule = Limit.of(budget, MOVE_EFFORT), prices or shipped_prices(), None
    if position.tunnel:
        wanted = _tunnel_moves(position, position.tunnel)
    elif position.offered_tickets:
        schedule = best_schedule(position, limit, prices)
        wanted = [planned_keep(position, schedule)]
    elif position.turns_left is not None:
        wanted = [] if position.cards_drawn else _last_turn_moves(position, prices)
    else:
        schedule = best_schedule(position, limit, prices)
        wanted = list(_turn_moves(position, schedule))
    return Decision(as_allowed(position, wanted)[:_MOST_SUGGESTIONS] or [_last_resort(position)], schedule)


def planned_moves(position: BoardPosition, budget: Budget, prices: Prices | None = None) -> list[BoardMove]:
    """The legal moves that the plan for points would make now, best first."""
    return decide(position, budget, prices).moves
