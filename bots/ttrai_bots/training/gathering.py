"""The batches of a stage, step by step: each in its turn, or ahead of the learner on other threads."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from ttrai_bots.training.learner import Stage, Task
from ttrai_bots.training.trees import Tree


def _gather(task: Task, stage: Stage, step: int) -> tuple[Tree, int]:
    # A stream for each step makes a resumed run the same as an unbroken one.
    batch, games = task.gather(np.random.default_rng((stage.seed, step)))
    return batch | {name: stage.at(step, ends) for name, ends in stage.bonuses.items()}, games


def batches_from(first_step: int, task: Task, stage: Stage, threads: int) -> Generator[tuple[Tree, int]]:
    """Each batch, with the number of games that it took. The learner is one of the threads.

    The others play on while the weights change under them, so with several no two runs are alike.
    """
    gather, steps = partial(_gather, task, stage), range(first_step, stage.steps)
    if threads == 1 or not task.gathers_on_threads:
        yield from map(gather, steps)
        return
    waiting = deque[Future[tuple[Tree, int]]]()
    with ThreadPoolExecutor(threads - 1, "self-play") as players:
        for step in steps:
            waiting.append(players.submit(gather, step))
            if len(waiting) == threads:
                yield waiting.popleft().result()
        yield from (batch.result() for batch in waiting)
