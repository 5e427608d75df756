"""Making a guide on the tournament's workers."""

import hashlib
import itertools
from collections.abc import Callable, Iterator
from contextlib import closing

from ttrai.arena.tournament import hire_workers
from ttrai_bots.board.model import weights
from ttrai_bots.guide.experiments import Experiments, Findings, screen_pairs
from ttrai_bots.guide.games import Setting
from ttrai_bots.guide.results import Guide
from ttrai_bots.guide.tally import Tally

_JUDGEMENTS_A_GAME = 0.4
"""For screening pairs, which then takes a small share of the time."""


def make_guide(
    setting: Setting,
    games: int,
    seed: int,
    workers: int,
    scheduler: str | None,
    stop: Callable[[], bool],
    progress: Callable[[int, int], None],
) -> Guide:
    """Play whole rounds until they come to so many games. Ctrl-C ends it early, as `stop` does."""
    progress(0, games)
    work = Experiments(setting, seed, screen_pairs(setting, seed, int(_JUDGEMENTS_A_GAME * games), stop))
    tally = Tally(work)
    with closing(hire_workers(work, workers, scheduler)) as hired:
        hired.start()
        try:
            for found in _in_order(hired.play(itertools.count())):
                tally.add(found)
                progress(min(tally.games, games), games)
                if tally.games >= games or stop():
                    break
        except KeyboardInterrupt:
            if not tally.games:
                raise
    return tally.guide(hashlib.sha256(weights.SHIPPED.read_bytes()).hexdigest()[:12])


def _in_order(rounds: Iterator[Findings]) -> Iterator[Findings]:
    """Rounds end in any order. Counting them in sequence makes a guide the same on any number of workers."""
    waiting, due = dict[int, Findings](), 0
    for found in rounds:
        waiting[found.number] = found
        while due in waiting:
            yield waiting.pop(due)
            due += 1
