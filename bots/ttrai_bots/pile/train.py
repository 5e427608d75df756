"""Rebuild the pile game's learned values by self-play: `python -m ttrai_bots.pile.train`."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ttrai.pile.rules import default_rounds
from ttrai_bots.compiled.struct import Array
from ttrai_bots.pile.model import CROWD, DUEL, WEIGHTS, Model, save_model
from ttrai_bots.pile.network import FIRST, SECOND, Network
from ttrai_bots.pile.selfplay import Tally, Trainer, learn_from_matches


class Course(NamedTuple):
    tables: tuple[int, ...]
    """The player counts of one batch of matches."""
    batches: int


COURSES = {
    DUEL: Course((2,) * 24, 48_000),
    CROWD: Course((3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8), 24_500),
}
FIRST_RATE, LAST_RATE = 5e-3, 2e-5
WEIGHT_DECAY = 0.02
BATCHES_A_TALLY = 200
TALLY_MEMORY = 0.9
LOGISTIC_PER_DEVIATION = 1 / 1.7
"""The scale of the logistic curve that lies closest to a normal one."""
PRIOR_HANDS = 3


class Adam:
    """Kingma and Ba's optimiser with weight decay, changing the weights in place."""

    def __init__(self, weights: Array) -> None:
        self._weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        # The tiny terms keep the averages of unused inputs from decaying into slow subnormal numbers.
        self._mean += 0.1 * (gradient + 1e-20 - self._mean)
        self._square += 0.001 * (gradient * gradient + 1e-4 - self._square)
        unbiased = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._weights -= unbiased * self._mean / np.sqrt(self._square) + rate * WEIGHT_DECAY * self._weights


def untrained_model(random: np.random.Generator) -> Array:
    model = Model.many(1)
    network = model["network"]
    for layer, deviation in (("first", 0.1), ("second", (2 / FIRST) ** 0.5), ("output", 1 / SECOND)):
        network[layer] = random.normal(0, deviation, network[layer].shape)
    model["standings"]["spread"] = 2
    model["tilt"]["odds"] = 1
    return model


def _take_in(tally: Array, model: Array) -> None:
    """Set the standings and the tilt from the tally, and let the tally fade."""
    met = tally["rounds"][0] > 0
    rounds = tally["rounds"][0, met]
    standings = model["standings"]
    standings["seat_scores"][0, met] = tally["seat_scores"][0, met] / rounds[:, None]
    standings["spread"][0, met] = LOGISTIC_PER_DEVIATION * np.sqrt(tally["squared_gaps"][0, met] / rounds)
    played, dealt = tally["played_hands"]["odds"], tally["dealt_hands"]["odds"]
    model["tilt"]["odds"] = (played + PRIOR_HANDS) / (dealt + PRIOR_HANDS)
    for counts in (tally["rounds"], tally["seat_scores"], tally["squared_gaps"], played, dealt):
        counts *= TALLY_MEMORY


def train(course: Course, seed: int) -> Array:
    """An array of one `Model`, learned from nothing."""
    random = np.random.default_rng(seed)
    model, trainer, tally, gradient = untrained_model(random), Trainer.many(1), Tally.many(1), Network.many(1)
    trainer["desk"]["stream"]["state"] = random.integers(2**63)
    slopes = gradient.view(np.float32)
    optimiser = Adam(model.view(np.float32)[: len(slopes)])  # The network is the model's first field.
    matches = np.array([(players, default_rounds(players)) for players in course.tables])
    for batch in range(course.batches):
        slopes[:] = 0
        learn_from_matches(trainer, model, matches, tally, gradient)
        optimiser.step(slopes, LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - batch / course.batches) ** 2)
        if (batch + 1) % BATCHES_A_TALLY == 0:
            _take_in(tally, model)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--only", choices=COURSES, help="train this model alone")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the full course to run")
    parser.add_argument("--seed", type=int, default=1, help="for the first weights and the deals")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in [arguments.only] if arguments.only else COURSES:
        course = COURSES[name]._replace(batches=round(COURSES[name].batches * arguments.scale))
        rounds, start = course.batches * sum(map(default_rounds, course.tables)), time.process_time()
        print(f"{name}: playing {rounds:,} rounds", flush=True)
        save_model(train(course, arguments.seed), arguments.out / f"{name}.npz")
        print(f"{name}: done in {time.process_time() - start:.0f} CPU seconds")


if __name__ == "__main__":
    main()
