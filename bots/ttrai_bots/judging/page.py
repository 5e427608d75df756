"""A review as one self-contained HTML page."""

from collections.abc import Sequence

from ttrai.pages import charts, render
from ttrai_bots.judging.grading import PROOF, THRESHOLDS, Grade
from ttrai_bots.judging.results import GradedDecision, Review
from ttrai_bots.judging.scenes import scene

_COLORS = {Grade.INACCURACY: "var(--warn)", Grade.MISTAKE: "var(--bad)", Grade.BLUNDER: "var(--bad)"}


def _charted_seats(review: Review) -> list[int]:
    """Between two players one line tells all, since what one loses the other gains."""
    seats = sorted({decision.seat for decision in review.decisions})
    return seats[:1] if len(review.names) == 2 else seats


def _line(review: Review, seat: int) -> list[tuple[float, float]]:
    """It steps straight up or down at an error, so that a slope is never anyone's doing."""
    line: list[tuple[float, float]] = [
        (one.label, chances[seat])
        for one in review.decisions
        for chances in (one.chances_before, one.chances)
    ]
    if review.result and not review.stopped:
        last = max([line[-1][0], *(one.label for one in review.skipped)])
        line.append((last + 1, review.result.shares[seat]))
    return line


def _mark(decision: GradedDecision, charted: Sequence[int]) -> charts.Mark:
    seat, verdict = decision.seat if decision.seat in charted else charted[0], decision.verdict
    text = f"Move {decision.label}, {decision.player}'s {verdict.grade} ({verdict.loss:.0%}): {decision.move}"
    color, link = _COLORS[verdict.grade], f"#move-{decision.number}"
    return charts.Mark(
        decision.label, decision.chances[seat], text, color, link, decision.chances_before[seat]
    )


def review_page(review: Review) -> str:
    """The win-probability chart, the errors, and the position at each mistake."""
    charted, errors = _charted_seats(review), review.errors()
    return render(
        "ttrai_bots.judging",
        "review.html",
        review=review,
        errors=errors,
        lines={review.names[seat]: _line(review, seat) for seat in charted},
        marks=[_mark(decision, charted) for decision in errors],
        labels={one.number: one.label for one in review.decisions},
        scenes={
            one.number: scene(one.views, one.verdict.better.move, one.move)
            for one in review.errors(Grade.MISTAKE)
            if one.verdict.better
        },
        thresholds=THRESHOLDS,
        proof=PROOF,
    )
