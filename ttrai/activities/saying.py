"""Say where you are going: each leg's heading, and the states and provinces that it goes through."""

from collections.abc import Iterator
from typing import NamedTuple

from ttrai.activities.steps import Activity, Feedback, StepVerdict, try_again
from ttrai.board.crossings import known_regions, regions_crossed
from ttrai.board.directions import HEADINGS, Directions, Leg
from ttrai.chance import shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.names import Names, fold

REGIONS_OFFERED = 3

_IN_WORDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_POINTS = Names(
    "heading",
    {heading: point for point, heading in enumerate(HEADINGS)},
    {words: point for point, words in enumerate(_IN_WORDS)},
)


class Question(NamedTuple):
    kind: str
    """`heading` or `region`."""
    leg: Leg
    answer: str
    choices: tuple[str, ...]
    named: tuple[str, ...] = ()
    """The leg's regions before this one."""

    def to_json(self) -> Json:
        return {
            "kind": self.kind,
            "from_city": self.leg.start.name,
            "to_city": self.leg.end.name,
            "track": self.leg.tracks[0].index,
            "choices": list(self.choices),
            "named": list(self.named),
        }


class Saying(Activity[str]):
    """Regions are asked only on a leg for which all that it crosses are known."""

    def __init__(self, way: Directions) -> None:
        super().__init__()
        self.way = way
        self.questions = [question for leg in way.legs for question in _questions(leg)]

    @property
    def done(self) -> bool:
        return len(self.steps) == len(self.questions)

    @property
    def question(self) -> Question | None:
        return None if self.done else self.questions[len(self.steps)]

    @property
    def hint(self) -> str | None:
        return self.question.answer if self.question else None

    def judge(self, step: str) -> Feedback:
        question = self.questions[len(self.steps)]
        if question.kind == "heading":
            return _judge_heading(step, question.answer)
        if fold(step) == fold(question.answer):
            return Feedback(StepVerdict.RIGHT, f"Yes, {question.answer}!")
        ahead = question.leg.regions[len(question.named) :]
        later = fold(step) in map(fold, ahead)
        return try_again("That one comes later. Which is before it?" if later else "Not that one. Try again!")

    def to_json(self) -> Json:
        cities = [city.name for city in self.way.cities]
        return {
            "from_city": cities[0],
            "to_city": cities[-1],
            "answers": list(self.steps),
            "hint": self.hint,
            "question": self.question.to_json() if self.question else None,
            "cities": cities,
            "tracks": [track.index for track in self.way.routes],
        } | super().to_json()


def _questions(leg: Leg) -> Iterator[Question]:
    if leg.heading is None:
        for city in (leg.start, leg.end):
            if city.latitude is None or city.longitude is None:
                raise InvalidInput(f"headings need coordinates, and this map gives none for {city.name}")
        raise InvalidInput(f"{leg.start.name} and {leg.end.name} are in one place, so there is no heading")
    yield Question("heading", leg, leg.heading, HEADINGS)
    crossed = regions_crossed(leg.start, leg.end) or ()
    for place, region in enumerate(crossed):
        label = f"{leg.start.name}/{leg.end.name}/{region}"
        others = shuffled([other for other in known_regions() if other not in crossed], label)
        choices = sorted([region, *others[: REGIONS_OFFERED - 1]])
        yield Question("region", leg, region, tuple(choices), crossed[:place])


def _judge_heading(said: str, heading: str) -> Feedback:
    point, true_point = _POINTS.get(said), HEADINGS.index(heading)
    if point is None:
        return try_again("Say a way on the compass, such as north.")
    if point == true_point:
        return Feedback(StepVerdict.RIGHT, f"Yes, {_IN_WORDS[point]}!")
    if (point - true_point) % len(HEADINGS) in (1, len(HEADINGS) - 1):
        return Feedback(StepVerdict.NEARLY, f"Nearly! It is {_IN_WORDS[true_point]}.")
    return try_again("Not that way. Try again!")
