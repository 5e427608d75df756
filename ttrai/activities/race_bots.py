"""The two bots of the race.

The *leader* is whoever would arrive first by the shortest free way. They cannot be caught: a rival who
reached any track of that way first would be the leader. So a perfect leader keeps the lead, and spends what
time there is to spare on lengthening the chaser's way. The *margin* is how many more sections the chaser
lays. The search asks whether the leader can force a margin, and raises it by one until they cannot.
"""

import math
import random
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ttrai.activities.course import far_end
from ttrai.activities.race import RaceLeg, Racer
from ttrai.board.map import Route
from ttrai.chance import derive_seed
from ttrai.names import Names

MAX_EFFORT = 500_000
"""The tracks that one search may look at: enough for perfect play between any two cities of the USA board.
It counts work and not time, so that an answer can be repeated."""
WRONG_TURN_ODDS = 0.3
WORST_WRONG_TURN = 4
"""In trains. A child strays, but does not set off across the country."""


class TrackChoice(NamedTuple):
    track: Route
    proven: bool
    """Whether no other track does better against perfect play."""


def best_choice(leg: RaceLeg, seed: int = 0) -> TrackChoice:
    """Wins the leg if it can be won, and then by the most sections, or else loses it by the fewest.

    A rival who strays far can leave too many ways to search. It then gives the best track found, which
    still wins the leg if any does.
    """
    if len(leg.choices) == 1:
        return TrackChoice(leg.choices[0], True)
    return _RaceSearch(leg).choose()


def easy_choice(leg: RaceLeg, seed: int = 0) -> TrackChoice:
    """Makes for the city nearest the goal, however long the track to it, and sometimes takes a wrong turn."""
    if len(leg.choices) == 1:
        return TrackChoice(leg.choices[0], False)
    assert leg.mover is not None
    racer = leg.racers[leg.mover]
    dice = random.Random(derive_seed("race", seed, leg.starter, racer.laid))
    left = {one: leg.course.distances(leg.taken | {one.index}) for one in leg.choices}
    beyond = {one: left[one].get(far_end(one, racer.city), math.inf) for one in leg.choices}
    most = min(leg.distances[racer.city] + WORST_WRONG_TURN, leg.course.board.trains - racer.laid)
    tempting = [one for one in leg.choices if one.length + beyond[one] <= most]
    strays = dice.random() < WRONG_TURN_ODDS
    return TrackChoice(dice.choice(tempting) if strays else min(tempting, key=beyond.__getitem__), False)


RACE_BOTS = Names[Callable[[RaceLeg, int], TrackChoice]](
    "race bot", {"best": best_choice, "easy": easy_choice}
)


class _TooManyWays(Exception):
    pass


class _RaceSearch:
    """Only the choices made in cities matter, so it steps a whole track at a time."""

    def __init__(self, leg: RaceLeg) -> None:
        assert leg.mover is not None
        self.leg, self.course, self.trains = leg, leg.course, leg.course.board.trains
        self.effort = 0
        self.known = {leg.taken: leg.distances}
        arrivals = [self.arrival(racer, leg.taken) for racer in leg.racers]
        seat = min((0, 1), key=lambda seat: (arrivals[seat], seat != leg.starter))
        self.leader, self.chaser = leg.racers[seat], leg.racers[1 - seat]
        self.leading, self.leader_started = seat == leg.mover, seat == leg.starter
        self.sure_margin = min(arrivals[1 - seat], self.trains) - arrivals[seat]

    def choose(self) -> TrackChoice:
        tracks = self.ways_on(self.leader if self.leading else self.chaser, self.leg.taken)
        margin = self.sure_margin + 1
        try:
            # The first track is the best so far. Ties go to the earlier, which is the shorter way.
            if self.leading:
                while forcing := next((one for one in tracks if self.forced_after(one, margin)), None):
                    tracks, margin = tracks[tracks.index(forcing) :], margin + 1
            else:
                while not (holding := next((t for t in tracks if not self.forced_after(t, margin)), None)):
                    margin += 1
                tracks = [holding]
        except _TooManyWays:
            return TrackChoice(tracks[0], False)
        return TrackChoice(tracks[0], True)

    def forced_after(self, track: Route, margin: float) -> bool:
        return self.step(self.leader, self.chaser, self.leg.taken, self.leading, track, margin)

    def step(
        self, leader: Racer, chaser: Racer, taken: frozenset[int], leading: bool, track: Route, margin: float
    ) -> bool:
        """`forced`, once the leader or else the chaser has entered this track."""
        self.take(taken, track)
        if leading:
            return self.forced(leader.entering(track), chaser, taken | {track.index}, margin)
        return self.forced(leader, chaser.entering(track), taken | {track.index}, margin)

    def forced(self, leader: Racer, chaser: Racer, taken: frozenset[int], margin: float) -> bool:
        """Whether the leader can win the leg by at least this margin, whatever the chaser does."""
        first, second = self.arrival(leader, taken), self.arrival(chaser, taken)
        if first + margin > self.trains or not self.sooner(first, second):
            return False
        if second - first >= margin:
            return True
        if self.course.goal in (leader.city, chaser.city):
            return False
        leading = self.sooner(leader.due, chaser.due)
        mover, distances = leader if leading else chaser, self.known[taken]
        # Distances only grow, so a longer way would lose the leader the lead, or give the margin away.
        latest = second if leading else first + margin - 1
        for track in self.ways_on(mover, taken):
            if mover.due + track.length + distances[far_end(track, mover.city)] > latest:
                break
            if self.step(leader, chaser, taken, leading, track, margin) == leading:
                return leading
        return not leading

    def sooner(self, leader: float, chaser: float) -> bool:
        """Whether the leader lays a train of the first number before the chaser lays one of the second."""
        return leader < chaser or (leader == chaser and self.leader_started)

    def arrival(self, racer: Racer, taken: frozenset[int]) -> float:
        """The racer's sections at the goal, by the shortest free way."""
        return racer.due + self.known[taken].get(racer.city, math.inf)

    def ways_on(self, racer: Racer, taken: frozenset[int]) -> list[Route]:
        """The free tracks from the racer's city, shortest way first."""
        distances = self.known[taken]
        free = (one for one in self.course.board.routes_at[racer.city] if one.index not in taken)
        return sorted(free, key=lambda one: one.length + distances[far_end(one, racer.city)])

    def take(self, taken: frozenset[int], track: Route) -> None:
        """Works out the distances without one more track. Often they are the same as with it."""
        before, after = self.known[taken], taken | {track.index}
        farther = max(track.a, track.b, key=before.__getitem__)
        beside = self.course.board.routes_at[farther]
        self.spend(len(beside))
        if after in self.known:
            return
        if any(one.index not in after and _on_shortest_way(one, farther, before) for one in beside):
            self.known[after] = before
        else:
            self.spend(len(self.course.board.routes))
            self.known[after] = self.course.distances(after)

    def spend(self, tracks: int) -> None:
        self.effort += tracks
        if self.effort > MAX_EFFORT:
            raise _TooManyWays


def _on_shortest_way(track: Route, city: str, distances: Mapping[str, int]) -> bool:
    return track.length + distances[far_end(track, city)] == distances[city]
