"""The one place that calls CP-SAT: its settings, and how long a plan may take."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from ttrai.bot import Budget

MOVE_EFFORT = 0.0015
"""What one move of a game gets, in CP-SAT's deterministic time. A core takes a few milliseconds over it."""
ANALYSIS_EFFORT = 0.5
"""What a plan that a person asked for gets."""

_RESERVE_S = 0.001
"""The solver looks at the clock only now and then, and its answer has still to be read."""
_LEAST_SOLVE_S = 0.001
_STOP_POLL_S = 0.05
_UNBOUNDED = 1 << 40

Variable = int
Terms = Mapping[Variable, int]
"""A sum: each variable with its coefficient."""


@dataclass(frozen=True)
class Limit:
    """When planning must end. With `effort` alone it repeats exactly."""

    effort: float
    deadline: float = math.inf
    """On the clock of `time.perf_counter`."""
    stop: threading.Event | None = None

    @classmethod
    def of(cls, budget: Budget | None, effort: float) -> "Limit":
        """A budget's wall time, counted from now. A number of playouts means only that it must repeat."""
        if budget is None:
            return cls(effort)
        seconds = math.inf if budget.time_ms is None else budget.time_ms / 1000
        return cls(effort, time.perf_counter() + seconds - _RESERVE_S, budget.stop)

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.stop and self.stop.is_set() else self.deadline - time.perf_counter()

    @property
    def allows_solving(self) -> bool:
        return self.seconds_left >= _LEAST_SOLVE_S

    def part(self, share: float) -> "Limit":
        """A limit that ends once this share of the time left has gone."""
        return Limit(self.effort, time.perf_counter() + share * self.seconds_left, self.stop)


class Solution(NamedTuple):
    values: list[int]
    """By variable."""
    repeats: bool
    """Whether the same effort would find it again, as it would unless the clock cut the search short."""


@cache
def load_solver() -> ModuleType:
    """The compiled layer under `cp_model`, which would load pandas and be slower to state a model in."""
    from ortools.sat.python import cp_model_helper

    return cp_model_helper


def total(variables: Iterable[Variable], times: int = 1) -> dict[Variable, int]:
    return dict.fromkeys(variables, times)


def _interrupt_on(stop: threading.Event, solver: Any, solved: threading.Event) -> None:
    while not solved.wait(_STOP_POLL_S):
        if stop.is_set():
            solver.stop_search()


def _settings(limit: Limit, relaxed: bool) -> Any:
    settings = load_solver().SatParameters()
    settings.catch_sigint_signal = False  # Otherwise Ctrl-C aborts the process.
    settings.num_workers = 1
    settings.linearization_level = 2 if relaxed else 0
    settings.max_deterministic_time = limit.effort
    settings.max_time_in_seconds = max(limit.seconds_left, 0)
    if limit.effort <= MOVE_EFFORT:
        # On so short a limit, simplifying the model or cutting its relaxation leaves nothing for the search.
        settings.cp_model_presolve = False
        settings.cp_model_probing_level = 0
        settings.symmetry_level = 0
        settings.use_sat_inprocessing = False
        settings.cut_level = 0
        settings.add_lp_constraints_lazily = False
    return settings


class Model:
    """Whole-number variables, linear constraints on them, and points to maximise."""

    SCALE = 100
    """CP-SAT takes whole numbers, so it is given hundredths of a point."""

    def __init__(self, *, relaxed: bool = True) -> None:
        """A model with few choices is solved sooner if it is not `relaxed` to a linear program for bounds."""
        self._relaxed = relaxed
        self._proto = load_solver().CpModelProto()
        self._variables, self._constraints = self._proto.variables, self._proto.constraints
        self._points: list[float] = []

    def variable(self, points: float = 0, most: int = 1) -> Variable:
        """A number from 0 to `most`, by default a yes or no. Each unit of it is worth so many points."""
        self._variables.add().domain.extend((0, most))
        self._points.append(points)
        return len(self._points) - 1

    def reward(self, variable: Variable, points: float) -> None:
        self._points[variable] += points

    def require(self, terms: Terms, least: int = -_UNBOUNDED, most: int = _UNBOUNDED) -> None:
        linear = self._constraints.add().linear
        linear.vars.extend(list(terms))
        linear.coeffs.extend(list(terms.values()))
        linear.domain.extend((least, most))

    def hint(self, values: Terms) -> None:
        """Begin the search from these values."""
        self._proto.solution_hint.vars.extend(list(values))
        self._proto.solution_hint.values.extend(list(values.values()))

    def solve(self, limit: Limit) -> Solution | None:
        """The best solution found, or None if the limit came before any. Call it once."""
        sat = load_solver()
        costs = {v: cost for v, points in enumerate(self._points) if (cost := round(-self.SCALE * points))}
        self._proto.objective.vars.extend(list(costs))
        self._proto.objective.coeffs.extend(list(costs.values()))
        solver, solved = sat.SolveWrapper(), threading.Event()
        solver.set_parameters(_settings(limit, self._relaxed))
        if limit.stop and limit.effort > MOVE_EFFORT:
            threading.Thread(target=_interrupt_on, args=(limit.stop, solver, solved), daemon=True).start()
        try:
            response = solver.solve(self._proto)
        finally:
            solved.set()
        # After any other status the values are garbage.
        if response.status not in (sat.OPTIMAL, sat.FEASIBLE):
            return None
        finished = response.status == sat.OPTIMAL or response.deterministic_time >= limit.effort
        return Solution(list(response.solution), finished)


Answer = TypeVar("Answer")


class Answers(Generic[Answer]):
    """Answers that repeat, by their question. Looking one up thus changes a move's time, never the move."""

    def __init__(self, most: int) -> None:
        self._known: dict[Hashable, Answer] = {}
        self._most = most

    def to(self, question: Hashable, work_out: Callable[[], tuple[Answer, bool]]) -> Answer:
        """`work_out` gives the answer, and whether it repeats."""
        answer = self._known.get(question)
        if answer is None:
            answer, repeats = work_out()
            if repeats:
                if len(self._known) >= self._most:
                    self._known = {}
                self._known[question] = answer
        return answer
