"""One missed idea is one error, however many turns it stays open."""

from collections.abc import Iterator, Sequence

from ttrai.board.moves import BuildStation, Claim, DrawCard
from ttrai.game import Move
from ttrai_bots.judging.results import GradedDecision


def idea(move: Move) -> object:
    """What a move is for. How it is paid for, and on which track of a double, makes no difference."""
    if isinstance(move, Claim):
        return frozenset((move.route.a, move.route.b))
    return move.city if isinstance(move, BuildStation) else move


def _missed(decision: GradedDecision) -> object:
    better = decision.verdict.better
    # A blind draw is no idea to miss: it is what is left when the move played does harm.
    if better is None or not decision.verdict.proven_loss or better.move == DrawCard():
        return None
    return None if idea(better.move) == idea(decision.move) else idea(better.move)


def _runs(own: Sequence[GradedDecision]) -> Iterator[list[GradedDecision]]:
    """One player's errors that miss the same idea, until it is played or a turn begins without it."""
    runs: dict[object, list[GradedDecision]] = {}
    for place, decision in enumerate(own):
        ended = {idea(decision.move)}
        if place and decision.number > own[place - 1].number + 1:
            ended |= runs.keys() - map(idea, decision.position.legal_moves)
        yield from (runs.pop(one) for one in ended if one in runs)
        if missed := _missed(decision):
            runs.setdefault(missed, []).append(decision)
    yield from runs.values()


def repeats(decisions: Sequence[GradedDecision]) -> Iterator[tuple[GradedDecision, GradedDecision]]:
    """Each error that repeats another, with the one that stands for both: the costliest of the run."""
    for seat in sorted({decision.seat for decision in decisions}):
        for run in _runs([decision for decision in decisions if decision.seat == seat]):
            worst = max(run, key=lambda one: one.verdict.loss)
            yield from ((one, worst) for one in run if one is not worst)
