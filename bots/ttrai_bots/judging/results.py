"""What a review finds."""

from collections import Counter
from dataclasses import dataclass, field

from ttrai.game import Json, Move, Position
from ttrai_bots.judging.grading import THRESHOLDS, Grade, Verdict


@dataclass(frozen=True)
class GradedDecision:
    number: int
    """Counted from 1, over every player's moves."""
    seat: int
    player: str
    move: Move
    verdict: Verdict
    assumed: tuple[str, ...]
    """What had to be sampled because the record leaves it out."""
    views: tuple[Position, ...] = field(compare=False, repr=False)
    """What the player saw or, if the record leaves some of that out, samples of it."""
    compared: frozenset[Move] = field(compare=False, repr=False)
    """The moves that it was weighed against, all of which were surely open."""
    log_number: int | None = None
    repeats: int | None = None
    """The `number` of the decision that is charged for the same missed idea."""
    chances_before: tuple[float, ...] = ()
    chances: tuple[float, ...] = ()
    """Each seat's, after the move. They add up to 1."""
    luck: float | None = None
    """The change in the player's chance, up to their next decision, that no error explains."""

    @property
    def position(self) -> Position:
        return self.views[0]

    @property
    def label(self) -> int:
        """The number that a reader knows the move by."""
        return self.log_number or self.number

    def to_json(self) -> Json:
        verdict, better = self.verdict, self.verdict.better
        return {
            "number": self.number,
            "log_number": self.log_number,
            "seat": self.seat,
            "player": self.player,
            "move": self.move.to_json(),
            "text": str(self.move),
            "grade": str(verdict.grade),
            "win_probability": verdict.win_probability,
            "best_win_probability": verdict.win_probability + verdict.loss,
            "loss": verdict.loss,
            "loss_error": verdict.loss_error,
            "better": better
            and {"move": better.move.to_json(), "text": str(better.move), "reason": better.reason},
            "repeats": self.repeats,
            "chances_before": list(self.chances_before),
            "chances": list(self.chances),
            "luck": self.luck,
            "assumed": list(self.assumed),
            "position": self.position.to_json() if verdict.proven_loss else None,
        }


@dataclass(frozen=True)
class SkippedDecision:
    number: int
    seat: int
    player: str
    reason: str
    log_number: int | None = None

    @property
    def label(self) -> int:
        return self.log_number or self.number


@dataclass(frozen=True)
class PlayerSummary:
    name: str
    decisions: int
    skipped: int
    inaccuracies: int
    mistakes: int
    blunders: int
    lost: float
    """Skill: the win probability that the player's errors gave away."""
    luck: float
    start: float | None
    """The player's chance before anyone's first graded decision."""
    result: float | None
    """The player's share of the win, if the game is over and its score is known."""


@dataclass(frozen=True)
class Result:
    """How the game ended, by seat."""

    names: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple((seat in self.winners) / len(self.winners) for seat in range(len(self.names)))

    def __str__(self) -> str:
        winners = " and ".join(self.names[seat] for seat in self.winners)
        score = ", ".join(f"{name} {total}" for name, total in zip(self.names, self.totals, strict=True))
        return f"{winners} {'won' if len(self.winners) == 1 else 'shared the win'}. Final score: {score}."

    def to_json(self) -> Json:
        return {"text": str(self), "totals": list(self.totals), "shares": list(self.shares)}


@dataclass(frozen=True)
class Review:
    game: str
    bot: str
    players: tuple[PlayerSummary, ...]
    decisions: tuple[GradedDecision, ...]
    skipped: tuple[SkippedDecision, ...]
    elapsed_ms: float
    names: tuple[str, ...]
    """Everyone's, reviewed or not."""
    result: Result | None
    """None if the game goes on, or its score rests on something unknown."""
    stopped: bool
    """Whether it was cut short, with the decisions that were left skipped."""

    @property
    def assumed(self) -> list[str]:
        """Each kind of thing that the record leaves out, and how many decisions that touches."""
        counts: dict[str, Counter[str]] = {}
        for decision in self.decisions:
            for note in decision.assumed:
                counts.setdefault(note.partition(":")[0], Counter())[decision.player] += 1
        return [
            f"{topic}, in "
            + " and ".join(f"{count} of {name}'s" for name, count in players.items())
            + " decisions"
            for topic, players in counts.items()
        ]

    @property
    def playouts(self) -> int:
        return sum(decision.verdict.playouts for decision in self.decisions)

    def errors(self, least: Grade = Grade.INACCURACY) -> list[GradedDecision]:
        """The decisions with this grade or a worse one, worst first."""
        found = [one for one in self.decisions if one.verdict.proven_loss >= THRESHOLDS[least]]
        return sorted(found, key=lambda one: -one.verdict.loss)

    def to_json(self) -> Json:
        return {
            "game": self.game,
            "bot": self.bot,
            "thresholds": {str(grade): least for grade, least in THRESHOLDS.items()},
            "players": [dict(vars(player)) for player in self.players],
            "decisions": [decision.to_json() for decision in self.decisions],
            "skipped": [dict(vars(decision)) for decision in self.skipped],
            "assumed": self.assumed,
            "charted": [player.name for player in self.players],
            "result": self.result and self.result.to_json(),
            "stopped": self.stopped,
            "playouts": self.playouts,
            "elapsed_ms": round(self.elapsed_ms, 2),
        }
