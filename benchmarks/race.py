"""The best race bot's thinking time, over whole matches between pairs of cities on the USA board.

python -m benchmarks.race
"""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from itertools import permutations

from ttrai.activities.course import Course
from ttrai.activities.race import Race, RaceLeg
from ttrai.activities.race_bots import TrackChoice, best_choice, easy_choice
from ttrai.board.maps import builtin_map

LOST_RIVAL_MATCHES = 100


def lost(leg: RaceLeg, seed: int) -> TrackChoice:
    """A rival who takes any track at all, which leaves the most to search."""
    return TrackChoice(random.Random(f"{seed} {sorted(leg.taken)}").choice(leg.choices), False)


def measure(courses: Sequence[Course], rival: Callable[[RaceLeg, int], TrackChoice]) -> str:
    times, unproven, won = [], 0, 0
    for seed, course in enumerate(courses):
        race = Race.begin(course)
        while (mover := race.leg.mover) is not None:
            bot, start = (best_choice, rival)[mover], time.process_time()
            choice = bot(race.leg, seed)
            if bot is best_choice and len(race.leg.choices) > 1:
                times.append(1e3 * (time.process_time() - start))
                unproven += not choice.proven
            race = race.after(choice.track)
        won += race.winners == [0]
    return (
        f"{len(courses)} matches, {won} won outright; {len(times)} choices, {unproven} not proven; "
        f"CPU ms: median {statistics.median(times):.1f}, most {max(times):.0f}"
    )


def main() -> None:
    usa = builtin_map("usa")
    courses = [Course(usa, *pair) for pair in permutations(usa.city_index, 2)]
    print("against itself:", measure(courses, best_choice))
    print("against easy:  ", measure(courses, easy_choice))
    print("against random:", measure(random.Random(1).sample(courses, LOST_RIVAL_MATCHES), lost))


if __name__ == "__main__":
    main()
