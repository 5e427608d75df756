"""The rules of the race. A turn lays one train, and a match is two legs with one started by each racer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ttrai.activities.course import Course, far_end, read_track
from ttrai.board.map import Route
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.game import Json

RACERS = ("Blue", "Red")


class Racer(NamedTuple):
    city: str
    """Where they are, or where their track leads."""
    tracks: tuple[Route, ...] = ()
    laid: int = 0
    due: int = 0
    """How many trains they will have laid on reaching `city`."""

    @property
    def in_city(self) -> bool:
        return self.laid == self.due

    def entering(self, track: Route) -> "Racer":
        return Racer(far_end(track, self.city), (*self.tracks, track), self.laid, self.due + track.length)


@dataclass(frozen=True)
class RaceLeg:
    course: Course
    starter: int
    racers: tuple[Racer, ...]

    @classmethod
    def begin(cls, course: Course, starter: int) -> "RaceLeg":
        return cls(course, starter, (Racer(course.start),) * len(RACERS))

    @cached_property
    def taken(self) -> frozenset[int]:
        return frozenset(track.index for racer in self.racers for track in racer.tracks)

    @cached_property
    def distances(self) -> Mapping[str, int]:
        """To the goal, along free tracks."""
        return self.course.distances(self.taken)

    def arrived(self, seat: int) -> bool:
        return self.racers[seat].in_city and self.racers[seat].city == self.course.goal

    def stranded(self, seat: int) -> bool:
        """Whether they have no way left that their trains could cover. A track is first followed out."""
        racer, trains = self.racers[seat], self.course.board.trains
        if not racer.in_city:
            return racer.laid == trains
        return racer.city not in self.distances or racer.laid + self.distances[racer.city] > trains

    @cached_property
    def mover(self) -> int | None:
        """None once the leg is over."""
        return self._first(seat for seat in (0, 1) if not self.arrived(seat) and not self.stranded(seat))

    @property
    def winner(self) -> int | None:
        return self._first(filter(self.arrived, (0, 1)))

    @property
    def sections(self) -> list[int]:
        trains = self.course.board.trains
        return [trains if self.stranded(seat) else racer.laid for seat, racer in enumerate(self.racers)]

    @property
    def choices(self) -> tuple[Route, ...]:
        """The tracks on which the mover may lay a train."""
        if self.mover is None:
            return ()
        racer = self.racers[self.mover]
        if not racer.in_city:
            return racer.tracks[-1:]
        return tuple(one for one in self.course.board.routes_at[racer.city] if one.index not in self.taken)

    def after(self, track: Route) -> "RaceLeg":
        """The leg once the mover has laid a train on this track."""
        if self.mover is None:
            raise IllegalMove("the race is over")
        racer, name = self.racers[self.mover], RACERS[self.mover]
        if track not in self.choices:
            if not racer.in_city:
                raise IllegalMove(f"{name} must follow the track {racer.tracks[-1]} to its end")
            if racer.city in (track.a, track.b):
                raise IllegalMove(f"that track of {track} is taken for the rest of this leg")
            raise IllegalMove(f"{name} is in {racer.city}, and {track} does not start there")
        racers = list(self.racers)
        racers[self.mover] = (racer.entering(track) if racer.in_city else racer)._replace(laid=racer.laid + 1)
        return replace(self, racers=tuple(racers))

    def to_json(self) -> Json:
        return {
            "starter": RACERS[self.starter],
            "winner": None if self.winner is None else RACERS[self.winner],
            "sections": self.sections,
            "racers": [self._racer_json(seat) for seat in (0, 1)],
        }

    def _first(self, seats: Iterable[int]) -> int | None:
        """Turns alternate, so the earlier racer is the one with fewer trains laid, or else the starter."""
        return min(seats, key=lambda seat: (self.racers[seat].laid, seat != self.starter), default=None)

    def _racer_json(self, seat: int) -> Json:
        racer = self.racers[seat]
        stretches, city, left = [], self.course.start, racer.laid
        for track in racer.tracks:
            stretches.append({"track": track.index, "from_city": city, "trains": min(left, track.length)})
            city, left = far_end(track, city), left - track.length
        state = {"arrived": self.arrived(seat), "stranded": self.stranded(seat)}
        return {"name": RACERS[seat], "city": racer.city, "stretches": stretches} | state


@dataclass(frozen=True)
class Race:
    legs: tuple[RaceLeg, ...]
    turns: tuple[int, ...] = ()

    @classmethod
    def begin(cls, course: Course, turns: Iterable[int] = ()) -> "Race":
        """The race after these turns, each given as its track's index."""
        if course.fewest_trains > course.board.trains:
            raise InvalidInput(
                f"{course.start} to {course.goal} takes {course.fewest_trains} trains, "
                f"and a racer has only {course.board.trains}"
            )
        race = cls((RaceLeg.begin(course, 0),))
        for place, index in enumerate(turns):
            try:
                race = race.after(read_track(course.board, index))
            except InvalidInput as error:
                raise type(error)(str(error), f"turns[{place}]") from None
        return race

    @property
    def leg(self) -> RaceLeg:
        """The one being run, or else the last."""
        return self.legs[-1]

    @property
    def sections(self) -> list[int]:
        return [sum(leg.sections[seat] for leg in self.legs) for seat in (0, 1)]

    @property
    def winners(self) -> list[int]:
        """Most legs, then fewest sections, and then it is shared. Empty until the match is over."""
        if self.leg.mover is not None:
            return []
        ranks = [(sum(leg.winner == seat for leg in self.legs), -self.sections[seat]) for seat in (0, 1)]
        return [seat for seat in (0, 1) if ranks[seat] == max(ranks)]

    def after(self, track: Route) -> "Race":
        leg = self.leg.after(track)
        legs = (*self.legs[:-1], leg)
        if leg.mover is None and len(legs) < len(RACERS):
            legs += (RaceLeg.begin(leg.course, len(legs)),)
        return Race(legs, (*self.turns, track.index))

    def to_json(self) -> Json:
        return self.leg.course.to_json() | {
            "turns": list(self.turns),
            "legs": [leg.to_json() for leg in self.legs],
            "to_move": None if self.leg.mover is None else RACERS[self.leg.mover],
            "choices": [track.index for track in self.leg.choices],
            "winners": [RACERS[seat] for seat in self.winners],
        }
