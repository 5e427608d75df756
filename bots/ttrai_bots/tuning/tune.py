"""One stage of self-play on one map, and the match that says what it was worth."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ttrai.board.map import Map
from ttrai.board.maps import map_to_json
from ttrai.game import Json
from ttrai.schema import check_player_count
from ttrai_bots.board.model.weights import Model
from ttrai_bots.board.training.actor_critic import ActorCritic
from ttrai_bots.board.training.match import play_match
from ttrai_bots.compiled.weights import Weights, load_weights, save_weights
from ttrai_bots.training.learner import Stage
from ttrai_bots.training.run import Run
from ttrai_bots.tuning.folder import REPORT, WEIGHTS, TuningFolder
from ttrai_bots.tuning.report import write_report

CHECKPOINT_STEPS = 500
LAST_RATE = 5e-5
ProgressBar = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
"""From what is being counted, to a function that is told how many are done, and of how many."""


@dataclass(frozen=True)
class Tuning:
    map: Map
    players: int
    start: Path | None
    """The weights to begin from, or None for nothing."""
    steps: int
    seed: int

    def __post_init__(self) -> None:
        check_player_count(self.players, self.map.min_players, self.map.max_players)

    @cached_property
    def beginning(self) -> Weights:
        return load_weights(self.start, "board", Model) if self.start else Weights("board", Model.many(1))

    @cached_property
    def stage(self) -> Stage:
        """A network that plays well already must be changed more gently, and needs less urging to explore."""
        rate, entropy, tickets = (1.2e-3, 0.0015, 0.0005) if self.start else (6e-3, 0.004, 0.003)
        bonuses = {"entropy": (entropy, 0.001), "tickets": (tickets, 0.0003)}
        part = "two_players" if self.players == 2 else "more_players"
        return Stage(
            f"tuned for {self.map.name}",
            part,
            self.steps,
            (self.players,),
            (rate, LAST_RATE),
            bonuses,
            self.seed,
        )

    def to_json(self) -> Json:
        """Under the names of the flags. Weights go by what they hold, since a file may move or change."""
        checksum = hashlib.sha256(self.beginning.record.tobytes()).hexdigest()[:12]
        return {
            "map": map_to_json(self.map),
            "players": self.players,
            "from": f"weights {checksum}" if self.start else "nothing",
            "steps": self.steps,
            "seed": self.seed,
        }


def _train(tuning: Tuning, folder: Path, progress_bar: ProgressBar) -> Run:
    """Leaves the new weights in the folder."""
    model, stage = tuning.beginning.record.copy(), tuning.stage
    run = Run(ActorCritic(stage, model, tuning.map), stage, folder, CHECKPOINT_STEPS)
    if not run.curve:
        run.curve.append(run.totals | run.task.take_stock(0))
    with progress_bar("steps of learning") as show:
        for _ in run.train(lambda step: show(step, stage.steps)):
            write_report(run, tuning.map.name)
    run.task.store(model)
    if not tuning.start:
        # Left blank, the other network would play senselessly at its tables.
        model["two_players"] = model["more_players"] = run.task.network
    save_weights(Weights("board", model, (*tuning.beginning.training, run.summary)), folder / WEIGHTS)
    return run


def tune(tuning: Tuning, out: Path, overwrite: bool, games: int, progress_bar: ProgressBar) -> Json:
    """Train, or resume, and play a match of so many games. Gives what came of it."""
    with closing(TuningFolder(out, tuning.to_json(), overwrite)) as folder:
        run, part = _train(tuning, folder.path, progress_bar), tuning.stage.part
        # What is measured is the file as a bot will read it.
        trained = load_weights(folder.path / WEIGHTS, "board", Model)
        networks = trained.record[part][0], tuning.beginning.record[part][0]
        with progress_bar("games of the match") as show:
            match = play_match(*networks, tuning.map, tuning.players, games, tuning.seed, show)
        write_report(run, tuning.map.name, match)
        result = {name: run.totals[name] for name in ("games", "cpu_seconds")} | {"match": match}
        folder.finish(result)
    return {"out": str(out), "report": str(folder.path / REPORT), "steps": tuning.steps} | result
