"""Luck: whatever moves a player's chances when nobody is deciding anything."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ttrai_bots.judging.results import GradedDecision, SkippedDecision


def chance_before(decision: GradedDecision) -> float:
    """The player's win probability on facing the decision. A loss that may be noise is left out."""
    return decision.verdict.win_probability + decision.verdict.proven_loss


def _luck_after(
    decision: GradedDecision,
    later: Sequence[GradedDecision | SkippedDecision],
    results: Sequence[float | None],
) -> float | None:
    arrived, gifts = results[decision.seat], 0.0
    for other in later:
        if other.seat == decision.seat:
            # After a skipped decision of the player's own, luck cannot be told from skill.
            arrived = chance_before(other) if isinstance(other, GradedDecision) else None
            break
        if isinstance(other, GradedDecision):
            gifts += other.verdict.proven_loss / (len(results) - 1)
    return None if arrived is None else arrived - decision.verdict.win_probability - gifts


def with_luck(
    decisions: Sequence[GradedDecision | SkippedDecision], results: Sequence[float | None]
) -> Iterator[GradedDecision]:
    """The graded decisions, each with the luck that followed it.

    `results` holds each seat's share of the win.
    A rival's error is not luck: what it lost is shared equally among the other players, and set aside.
    """
    for place, decision in enumerate(decisions):
        if isinstance(decision, GradedDecision):
            yield replace(decision, luck=_luck_after(decision, decisions[place + 1 :], results))
