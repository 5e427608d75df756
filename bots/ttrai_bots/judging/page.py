"""A review as one self-contained HTML page."""

from ttrai.pages import charts, render
from ttrai_bots.judging.grading import PROOF, THRESHOLDS, Grade
from ttrai_bots.judging.luck import chance_before
from ttrai_bots.judging.results import GradedDecision, Review
from ttrai_bots.judging.scenes import scene


def _chances(review: Review) -> dict[str, list[tuple[float, float]]]:
    """Each player's line. It drops straight down at an error, so that a slope is never the player's doing."""
    lines: dict[str, list[tuple[float, float]]] = {}
    for decision in review.decisions:
        line = lines.setdefault(decision.player, [])
        if decision.verdict.proven_loss:
            line.append((decision.number, chance_before(decision)))
        line.append((decision.number, decision.verdict.win_probability))
    return lines


def _mark(decision: GradedDecision) -> charts.Mark:
    text = f"Move {decision.number}, {decision.player}'s {decision.verdict.grade}: {decision.move}"
    return charts.Mark(
        decision.number, decision.verdict.win_probability, text, link=f"#move-{decision.number}"
    )


def review_page(review: Review) -> str:
    """The win-probability chart, the errors, and the position at each mistake."""
    mistakes = review.errors(Grade.MISTAKE)
    return render(
        "ttrai_bots.judging",
        "review.html",
        review=review,
        errors=review.errors(),
        chances=_chances(review),
        marks=[_mark(decision) for decision in mistakes],
        scenes={
            one.number: scene(one.position, one.verdict.better.move, one.move)
            for one in mistakes
            if one.verdict.better
        },
        thresholds=THRESHOLDS,
        proof=PROOF,
    )
