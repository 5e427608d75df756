"""The one place for CP-SAT's settings, and for how long a plan may take."""

import math
import threading
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ttrai.bot import Budget

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

MOVE_EFFORT = 0.002
"""What one move of a game gets, in CP-SAT's deterministic time."""
ANALYSIS_EFFORT = 0.5
"""What a plan that a person asked for gets."""

# The solver looks at the clock only now and then, and its answer has still to be read.
_RESERVE_S = 0.003
_LEAST_SOLVE_S = 0.004
_STOP_POLL_S = 0.05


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


def _interrupt_on(stop: threading.Event, solver: "CpSolver", solved: threading.Event) -> None:
    while not solved.wait(_STOP_POLL_S):
        if stop.is_set():
            solver.stop_search()


def solve(model: "CpModel", limit: Limit) -> "CpSolver | None":
    """A solver that holds the best solution found, or None if the limit came before any."""
    from ortools.sat.python import cp_model

    if not limit.allows_solving:
        return None
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.catch_sigint_signal = False  # Otherwise Ctrl-C aborts the process.
    settings.num_workers = 1
    settings.linearization_level = 2
    settings.max_deterministic_time = limit.effort
    settings.max_time_in_seconds = max(limit.seconds_left, 0)
    if limit.effort <= MOVE_EFFORT:
        # On so short a limit, simplifying the model would leave nothing for the search.
        settings.cp_model_presolve = False
        settings.cp_model_probing_level = 0
        settings.symmetry_level = 0

    solved = threading.Event()
    if limit.stop and limit.effort > MOVE_EFFORT:
        threading.Thread(target=_interrupt_on, args=(limit.stop, solver, solved), daemon=True).start()
    try:
        status = solver.solve(model)
    finally:
        solved.set()
    # After any other status the values are garbage.
    return solver if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
