"""The search: the network's value of each move is a prior, and playouts on shared worlds refine it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np

from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai.pile.moves import PileMove
from ttrai.pile.position import PilePosition
from ttrai_bots.compiled.struct import Array
from ttrai_bots.network_player import Evaluators
from ttrai_bots.pile.engine import decode, encode, load_table
from ttrai_bots.pile.playouts import MARGIN, WIN, SearchWorkspace, play_worlds, value_root
from ttrai_bots.pile.styles import greedy_chances

PRIOR_WORLDS = 50
"""The network's own value counts for this many worlds: the blend that best foretold whole rounds."""
TURNS = 2
"""How many of the mover's turns ahead the network judges.

Playing a round out wins more against our own bots, but counts on their timing, which others do not share.
"""
ENDING_WORLDS = 200
FIRST_WORLDS = 8
LONGEST_BATCH_S = 0.002
PLAYOUTS_A_BATCH = 2048
"""Under a playout budget. It is the same for any number of threads, so that the sums are too."""
SPARE_S = 0.0004
"""Kept back from a time budget, for writing the answer."""


class Root:
    """A position set out for the kernels."""

    def __init__(self, position: PilePosition, evaluators: Evaluators) -> None:
        self.evaluator = evaluators.at_table_of(len(position.names))
        self.workspace, self._table = SearchWorkspace.many(1), position.table
        load_table(self.workspace["position"], position.table, position.unseen)
        chances = greedy_chances(position, self.evaluator["tells"]["log_odds"][0])
        self.workspace["greedy_chances"][0, : len(chances)] = chances

    def ends_round(self, move: PileMove) -> bool:
        return self._table.outcome(move)[1] is not None

    def value(self, moves: Sequence[PileMove] = ()) -> tuple[Array, float]:
        """These moves, or else one of each shape, as valued `Choice`s; and the scale of their points."""
        state = self.workspace["state"]
        state["choice_count"] = len(moves)
        if moves:
            state["choices"][0, : len(moves)] = [encode(move) for move in moves]
        scale = value_root(self.workspace, self.evaluator)
        return state["choices"][0, : state["choice_count"][0]].copy(), scale


class Search:
    """The estimates of a few moves, as sampled worlds come in."""

    def __init__(self, root: Root, choices: Array, scale: float, seed: int) -> None:
        self.moves = [decode(choice) for choice in choices]
        self.worlds = 0
        self._root, self._choices = root, choices
        self._seed = derive_seed(seed, "pile worlds") >> 1
        logits = choices["points"].astype(np.float64) / scale
        self._prior = np.stack([np.exp(-np.logaddexp(0, -logits)), choices["margin"]], axis=1)
        self._sample_endings()
        self._sums = np.zeros_like(self._prior)
        self._products = np.zeros((len(choices), len(choices)))

    def _sample_endings(self) -> None:
        """A move that ends the round needs no guess from the network: only the rivals' hands are in doubt."""
        ending = [place for place, move in enumerate(self.moves) if self._root.ends_round(move)]
        if ending:
            results = np.empty((ENDING_WORLDS, len(ending), self._prior.shape[1]))
            seed = self._seed - ENDING_WORLDS
            play_worlds(
                self._root.workspace, self._root.evaluator, self._choices[ending], TURNS, seed, results
            )
            self._prior[ending] = results.mean(axis=0)

    def run(self, budget: Budget, started: float, *, least_worlds: int = 0, enough: float = 0.0) -> None:
        """Spend the budget. A time budget ends early once more thought is worth less than `enough`."""
        with ExitStack() as stack:
            workspaces, spread = [self._root.workspace], map
            for worlds in self._batches(budget, started, least_worlds):
                if len(workspaces) < budget.threads and worlds >= FIRST_WORLDS * budget.threads:
                    workspaces += (self._root.workspace.copy() for _ in range(budget.threads - 1))
                    spread = stack.enter_context(ThreadPoolExecutor(budget.threads)).map  # type: ignore[assignment]
                self._play(worlds, workspaces, spread)
                if budget.playouts is None and self.worlds > FIRST_WORLDS and self.regret() < enough:
                    break

    def _batches(self, budget: Budget, started: float, least_worlds: int) -> Iterator[int]:
        """How many worlds to play next, each batch short enough for the clock and `stop` to be heeded."""
        begun = time.perf_counter()
        if least_worlds:
            yield least_worlds
        while not (budget.stop and budget.stop.is_set()):
            if budget.time_ms is None:
                left = (budget.playouts or 0) // len(self.moves) - self.worlds
                worlds = min(left, -(-PLAYOUTS_A_BATCH // len(self.moves)))
            else:
                now = time.perf_counter()
                seconds = min(started + budget.time_ms / 1000 - SPARE_S - now, LONGEST_BATCH_S)
                if self.worlds:
                    worlds = min(int(0.8 * seconds * self.worlds / (now - begun)), 8 * self.worlds)
                else:
                    worlds = FIRST_WORLDS if seconds > SPARE_S else 0
            if worlds < 1:
                return
            yield worlds

    def _play(self, worlds: int, workspaces: Sequence[Array], spread: Callable[..., Iterator[None]]) -> None:
        results = np.empty((worlds, *self._prior.shape))

        def play_share(thread: int) -> None:
            start, end = worlds * thread // len(workspaces), worlds * (thread + 1) // len(workspaces)
            seed = self._seed + self.worlds + start
            play_worlds(
                workspaces[thread], self._root.evaluator, self._choices, TURNS, seed, results[start:end]
            )

        list(spread(play_share, range(len(workspaces))))
        wins = results[:, :, WIN]
        self.worlds += worlds
        self._sums += results.sum(axis=0)
        self._products += np.einsum("wa,wb->ab", wins, wins)

    def values(self) -> Array:
        """Each move's `WIN` and `MARGIN`."""
        return np.asarray((PRIOR_WORLDS * self._prior + self._sums) / (PRIOR_WORLDS + self.worlds))

    def ranking(self) -> list[int]:
        """The places of the moves, likeliest to win first."""
        values = self.values().tolist()
        return sorted(range(len(values)), key=lambda place: (-values[place][WIN], -values[place][MARGIN]))

    def errors(self, first: int) -> tuple[Array, Array]:
        """The standard error of each move's win probability, and of its gap to the move `first`."""
        mean = self._sums[:, WIN] / self.worlds
        covariance = (self._products / self.worlds - np.outer(mean, mean)) / (PRIOR_WORLDS + self.worlds)
        own = covariance.diagonal()
        return np.sqrt(np.maximum(own, 0)), np.sqrt(np.maximum(own + own[first] - 2 * covariance[first], 0))

    def regret(self) -> float:
        """The win probability that is expected to be lost by choosing now."""
        wins = self.values()[:, WIN]
        best = int(wins.argmax())
        gaps = zip((wins[best] - wins).tolist(), self.errors(best)[1].tolist(), strict=True)
        return sum(_expected_shortfall(gap, error) for gap, error in gaps if error > 0)


def _expected_shortfall(gap: float, error: float) -> float:
    """The mean of max(0, -x), for a normal x with this mean and deviation."""
    z = gap / error
    return error * math.exp(-z * z / 2) / math.sqrt(2 * math.pi) - gap * math.erfc(z / math.sqrt(2)) / 2
