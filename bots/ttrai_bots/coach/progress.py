"""What many judged games say of their player."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from ttrai.arena.estimates import reach
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json
from ttrai_bots.board.expert import TOP_LEVEL
from ttrai_bots.coach.games import JudgedGame
from ttrai_bots.coach.habits import HABIT_WORDS, Habit, Topic
from ttrai_bots.coach.tally import Loss

FEWEST_TO_PLACE, FEWEST_FOR_A_TREND = 3, 6
MOST_EXAMPLES = 3
LEAST_HABIT = 0.5
"""Points a game. Less is not worth working on."""


@dataclass(frozen=True)
class Mean:
    """Points a game."""

    points: float
    error: float | None
    """Half of the 95% interval. None for one game."""

    @classmethod
    def of(cls, values: Sequence[float]) -> "Mean":
        count = len(values)
        error = reach(count - 1) * statistics.stdev(values) / math.sqrt(count) if count > 1 else None
        return cls(statistics.fmean(values), error)

    def __str__(self) -> str:
        return f"{self.points:z.1f}" + ("" if self.error is None else f" ± {self.error:.1f}")


class Placing(NamedTuple):
    """A level from 1 to 5, with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class RecurringHabit:
    habit: Habit
    cost: Mean
    games: int
    """In how many it cost something."""
    examples: list[Json]

    @property
    def text(self) -> str:
        return HABIT_WORDS[self.habit]

    def to_json(self) -> Json:
        about = {"habit": str(self.habit), "text": self.text, "games": self.games, "examples": self.examples}
        return about | asdict(self.cost)


@dataclass(frozen=True)
class ProgressReport:
    """All figures are points of the final margin, lost in a game."""

    games: tuple[JudgedGame, ...]
    """Oldest first."""
    left_out: tuple[Fault, ...] = ()
    """The name of each game that could not be counted, and why."""

    def __post_init__(self) -> None:
        if not self.games:
            raise InvalidInput("there is no judged game to report on", "games")

    def _totals(self, counts: Callable[[Loss], bool]) -> list[float]:
        return [sum(loss.points for loss in game.tally.losses if counts(loss)) for game in self.games]

    @property
    def lost(self) -> Mean:
        return Mean.of([game.tally.points for game in self.games])

    @property
    def topics(self) -> dict[Topic, Mean]:
        def cost(topic: Topic) -> Mean:
            return Mean.of(self._totals(lambda loss: loss.topic == topic))

        return {topic: cost(topic) for topic in Topic}

    @property
    def levels(self) -> list[Mean]:
        """What each level would have lost in the same positions, from level 1."""
        return [Mean.of(one) for one in zip(*(game.tally.levels for game in self.games), strict=True)]

    @property
    def level(self) -> Placing | None:
        """Where the player's losses lie among the levels'. None for too few games."""
        if len(self.games) < FEWEST_TO_PLACE:
            return None
        # In a few games a level may outdo the next by chance, and the scale must still run one way.
        scale = sorted(level.points for level in self.levels)

        def place(points: float) -> float:
            return float(np.interp(points, scale, range(TOP_LEVEL, 0, -1)))

        points = self.lost.points
        nearest = round(place(points)) - 1
        error = Mean.of([game.tally.points - game.tally.levels[nearest] for game in self.games]).error or 0
        return Placing(place(points), place(points + error), place(points - error))

    def _habit(self, habit: Habit) -> RecurringHabit:
        totals = self._totals(lambda loss: loss.habit == habit)
        cases = [
            (
                loss.points / max(loss.times, 1),
                {"game": game.name, "id": game.id, **loss.example.model_dump()},
            )
            for game in self.games
            for loss in game.tally.losses
            if loss.habit == habit and loss.example
        ]
        examples = [example for _, example in sorted(cases, key=lambda case: -case[0])[:MOST_EXAMPLES]]
        return RecurringHabit(habit, Mean.of(totals), sum(total > 0 for total in totals), examples)

    def _recurs(self, habit: Habit) -> bool:
        """Tested on square roots, or else one disastrous game would widen the interval and hide the rest."""
        totals = self._totals(lambda loss: loss.habit == habit)
        roots = Mean.of([math.copysign(math.sqrt(abs(total)), total) for total in totals])
        return roots.error is not None and roots.points > roots.error

    @property
    def habits(self) -> list[RecurringHabit]:
        """Those that cost something in game after game, beyond what chance explains, costliest first."""
        found = [self._habit(habit) for habit in Habit if self._recurs(habit)]
        telling = [one for one in found if one.examples and one.cost.points >= LEAST_HABIT]
        return sorted(telling, key=lambda one: -one.cost.points)

    def _trend(self) -> Iterator[str]:
        half = len(self.games) // 2
        if len(self.games) >= FEWEST_FOR_A_TREND:
            early, late = (ProgressReport(games).lost for games in (self.games[:half], self.games[-half:]))
            change = late.points - early.points
            clear = abs(change) > math.hypot(early.error or 0, late.error or 0)
            verdict = (
                ("that is worse" if change > 0 else "that is better") if clear else "the change may be chance"
            )
            yield f"The first {half} lost {early.points:z.0f} a game"
            yield f"and the last {half} lost {late.points:z.0f}: {verdict}."

    def _sentences(self) -> Iterator[str]:
        count = len(self.games)
        yield f"Over {count} game{'s' * (count > 1)}, the moves played gave away {self.lost} points a game."
        yield from self._trend()
        if (level := self.level) is None:
            yield f"It takes {FEWEST_TO_PLACE} games to name a level."
        else:
            end = " or below" if level.value == 1 else " or above" if level.value == TOP_LEVEL else ""
            span = f" (from {level.low:.1f} to {level.high:.1f})" if level.low < level.high else ""
            yield f"That is level {level.value:.1f}{end}{span}."
        if len({game.judge for game in self.games}) > 1:
            yield "The games were not all judged alike, so a change may be the judge's."

    @property
    def summary(self) -> str:
        return " ".join(self._sentences())

    def to_json(self) -> Json:
        level = self.level
        return {
            "summary": self.summary,
            "games": [
                game.model_dump(mode="json", exclude={"tally"})
                | {"decisions": game.tally.decisions, "points": game.tally.points}
                for game in self.games
            ],
            "lost": asdict(self.lost),
            "topics": [{"topic": str(topic), **asdict(cost)} for topic, cost in self.topics.items()],
            "levels": [asdict(one) for one in self.levels],
            "level": level and level._asdict(),
            "habits": [one.to_json() for one in self.habits],
            "left_out": [{"name": name, "reason": reason} for name, reason in self.left_out],
        }
