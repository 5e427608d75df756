"""The course of a game: one chance for each player, adding up to 1, and the luck between decisions.

A decision's own estimate knows only its player's cards, so two players' estimates need not add up.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ttrai_bots.judging.results import GradedDecision

RECENT_MOVES = 6
"""For each player at the table. That is about three rounds, after which an estimate says too little."""
_SUREST = 0.995
_HALVINGS = 40


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def _reconciled(estimates: Mapping[int, float], seats: int) -> list[float]:
    """Chances that add up. Seats with no estimate share what is left, if anything is.

    Otherwise everyone's odds are multiplied alike, so a player who is sure outweighs one who is not.
    """
    total, others = sum(estimates.values()), seats - len(estimates)
    if others and total <= 1:
        return [estimates.get(seat, (1 - total) / others) for seat in range(seats)]
    low, high = -2 * _log_odds(1), 2 * _log_odds(1)
    for _ in range(_HALVINGS):
        shift = (low + high) / 2
        shifted = {seat: 1 / (1 + math.exp(-_log_odds(one) - shift)) for seat, one in estimates.items()}
        low, high = (shift, high) if sum(shifted.values()) < 1 else (low, shift)
    return [shifted.get(seat, 0.0) / sum(shifted.values()) for seat in range(seats)]


def _handed_over(chances: Sequence[float], seat: int, loss: float) -> tuple[float, ...]:
    """The chances after an error, which the other players gain from equally."""
    gift = loss / (len(chances) - 1)
    return tuple(chance - loss if other == seat else chance + gift for other, chance in enumerate(chances))


def with_chances(decisions: Sequence[GradedDecision], seats: int) -> Iterator[GradedDecision]:
    """The decisions, each with everyone's chances before and after. These differ by just its proven loss."""

    def facing(decision: GradedDecision) -> tuple[int, float]:
        return decision.number, decision.verdict.win_probability + decision.verdict.proven_loss

    latest = {decision.seat: facing(decision) for decision in reversed(decisions)}
    for decision in decisions:
        seat, loss = decision.seat, decision.verdict.proven_loss
        latest[seat] = facing(decision)
        recent = {
            other: chance
            for other, (number, chance) in latest.items()
            if abs(number - decision.number) <= RECENT_MOVES * seats
        }
        before = _reconciled(recent, seats)
        if before[seat] < loss:
            # Nobody can lose more than they had.
            scale = (1 - loss) / (1 - before[seat])
            before = [loss if other == seat else scale * chance for other, chance in enumerate(before)]
        yield replace(decision, chances_before=tuple(before), chances=_handed_over(before, seat, loss))
        changes = _handed_over([0.0] * seats, seat, loss)
        latest = {other: (number, min(one + changes[other], 1)) for other, (number, one) in latest.items()}


def with_luck(decisions: Sequence[GradedDecision], end: Sequence[float] | None) -> Iterator[GradedDecision]:
    """The decisions, each with the drift in its player's chance until their next one, or until the `end`.

    An error is a step within a decision, so all that lies between decisions is luck. A player's first
    decision also takes the drift before it, so that nothing is left out.
    """
    arrivals = [*(decision.chances_before for decision in decisions[1:]), end]
    for place, decision in enumerate(decisions):
        seat = decision.seat
        own = [other for other, one in enumerate(decisions) if one.seat == seat]
        first = 0 if place == own[0] else place
        last = next((other for other in own if other > place), len(decisions))
        drifts = [
            arrival[seat] - one.chances[seat]
            for one, arrival in zip(decisions[first:last], arrivals[first:last], strict=True)
            if arrival
        ]
        yield replace(decision, luck=sum(drifts) if arrivals[last - 1] else None)
