"""What a review finds."""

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
    position: Position = field(compare=False, repr=False)
    luck: float | None = None
    """The change in win probability, up to the player's next decision, that no graded move explains."""

    def to_json(self) -> Json:
        verdict, better = self.verdict, self.verdict.better
        return {
            "number": self.number,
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
            "luck": self.luck,
            "assumed": list(self.assumed),
        }


@dataclass(frozen=True)
class SkippedDecision:
    number: int
    seat: int
    player: str
    reason: str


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
    """The win probability before the player's first graded decision."""
    result: float | None
    """The player's share of the win, if the game is over and its score is known."""


@dataclass(frozen=True)
class Review:
    game: str
    bot: str
    players: tuple[PlayerSummary, ...]
    decisions: tuple[GradedDecision, ...]
    skipped: tuple[SkippedDecision, ...]
    elapsed_ms: float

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
            "playouts": self.playouts,
            "elapsed_ms": round(self.elapsed_ms, 2),
        }
