"""Lay a line: join two cities, matching the colours, and in the harder form by the fewest trains."""

from collections.abc import Mapping
from typing import NamedTuple

from ttrai.activities.course import Course, far_end
from ttrai.activities.steps import FINISHED, Activity, Feedback, StepVerdict, try_again
from ttrai.board.map import Route
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.game import Json


class LineStep(NamedTuple):
    track: Route
    color: Color
    """Of the trains laid on it."""

    def to_json(self) -> Json:
        return {"track": self.track.index, "color": str(self.color)}


class LayingLine(Activity[LineStep]):
    """A line visits no city twice. A step after which it could not be finished is turned back."""

    def __init__(self, course: Course, shortest: bool = False) -> None:
        super().__init__()
        self.course, self.shortest = course, shortest

    @property
    def cities(self) -> list[str]:
        cities = [self.course.start]
        for step in self.steps:
            cities.append(far_end(step.track, cities[-1]))
        return cities

    @property
    def trains(self) -> int:
        return sum(step.track.length for step in self.steps)

    @property
    def done(self) -> bool:
        return self.cities[-1] == self.course.goal

    @property
    def choices(self) -> list[Route]:
        cities = self.cities
        tracks = () if self.done else self.course.board.routes_at[cities[-1]]
        return [track for track in tracks if far_end(track, cities[-1]) not in cities]

    @property
    def hint(self) -> LineStep | None:
        if self.done:
            return None
        trains = self._trains_to_finish()
        track = min(trains, key=trains.__getitem__)
        return LineStep(track, PLAIN_COLORS[0] if track.color == Color.GRAY else track.color)

    def try_track(self, track: Route) -> None:
        """Gives feedback on a track before a colour is chosen for it, and lays nothing."""
        self.feedback = FINISHED if self.done else self._judge_track(track)

    def judge(self, step: LineStep) -> Feedback:
        track = step.track
        if (feedback := self._judge_track(track)).verdict is StepVerdict.TRY_AGAIN:
            return feedback
        if track.color not in (step.color, Color.GRAY):
            return try_again(f"Good try! This track is {track.color}.")
        city = far_end(track, self.cities[-1])
        if city != self.course.goal:
            return Feedback(StepVerdict.RIGHT, f"Yes! You are in {city}.")
        total = self.trains + track.length
        best = " That is the shortest way!" * (total == self.course.fewest_trains)
        return Feedback(StepVerdict.RIGHT, f"You got to {city} with {total} train{'s' * (total > 1)}!{best}")

    def _judge_track(self, track: Route) -> Feedback:
        here = self.cities[-1]
        if here not in (track.a, track.b):
            return try_again(f"Start from {here}, so that the line has no gap.")
        city, trains = far_end(track, here), self._trains_to_finish()
        if track not in self.choices:
            return try_again(f"You have been to {city}. Try a new city.")
        if track not in trains:
            return try_again("That way is a dead end. Try another.")
        if self.shortest and self.trains + trains[track] > self.course.fewest_trains:
            return try_again("That way is longer. Try another.")
        return Feedback(StepVerdict.RIGHT, "Which colour goes on it?")

    def to_json(self) -> Json:
        hint = self.hint
        line = {
            "steps": [step.to_json() for step in self.steps],
            "hint": hint and hint.to_json(),
            "choices": [track.index for track in self.choices],
            "cities": self.cities,
            "trains": self.trains,
            "fewest_trains": self.course.fewest_trains,
        }
        return self.course.to_json() | line | super().to_json()

    def _trains_to_finish(self) -> Mapping[Route, int]:
        """By each choice from which the goal can still be reached."""
        cities = self.cities
        behind = {track.index for city in cities for track in self.course.board.routes_at[city]}
        distances = self.course.distances(behind)
        ends = {track: far_end(track, cities[-1]) for track in self.choices}
        return {track: track.length + distances[end] for track, end in ends.items() if end in distances}
