"""What the activities for one player share: each step is checked in turn, and answered kindly."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from ttrai.game import Json

Step = TypeVar("Step")


class StepVerdict(StrEnum):
    RIGHT = auto()
    NEARLY = auto()
    TRY_AGAIN = auto()


class Feedback(NamedTuple):
    verdict: StepVerdict
    message: str


def try_again(message: str) -> Feedback:
    return Feedback(StepVerdict.TRY_AGAIN, message)


FINISHED = try_again("You have finished already!")


class Activity(ABC, Generic[Step]):
    def __init__(self) -> None:
        self.steps: list[Step] = []
        """Those that stand."""
        self.feedback: Feedback | None = None

    @property
    @abstractmethod
    def hint(self) -> Step | None:
        """A right next step, or None once it is done."""

    @abstractmethod
    def judge(self, step: Step) -> Feedback:
        """What to say of this as the next step."""

    @property
    @abstractmethod
    def done(self) -> bool:
        """Whether the player has finished."""

    def take(self, steps: Sequence[Step]) -> None:
        """Takes the steps in turn, as far as the first that does not stand."""
        for step in steps:
            self.feedback = FINISHED if self.done else self.judge(step)
            if self.feedback.verdict is StepVerdict.TRY_AGAIN:
                return
            self.steps.append(step)

    def to_json(self) -> Json:
        said = self.feedback
        feedback = said and {"verdict": said.verdict.value, "message": said.message}
        return {"feedback": feedback, "done": self.done}
