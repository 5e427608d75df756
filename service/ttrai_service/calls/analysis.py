"""AnalysisService. Each call imports its analysis on its own thread, since that loads Numba and OR-Tools."""

import dataclasses
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager

from ttrai.bot import Budget
from ttrai.game import Json
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_service.calls.call import Call, Calls, search
from ttrai_service.refusals import within
from ttrai_service.settings import CORES

_JUDGING_SHARE = 0.8
"""Of the time that the server allows a search. The rest is for sending what a review has judged by then."""


@contextmanager
def _stopping(stop: threading.Event, deadline: float) -> Iterator[None]:
    """Sets `stop` if the block is still running at this `time.perf_counter` reading."""
    timer = threading.Timer(deadline - time.perf_counter(), stop.set)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


class AnalysisCalls(Calls):
    @search
    def advise(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.advice import DEFAULT_ADVICE_MS, DEFAULT_TOP, advise

        position, moves = call.position(), []
        for place, move in enumerate(call.get("moves", [])):
            with within(f"moves[{place}]"):
                moves.append(position.read_move(move))
        comparison = advise(
            position,
            moves,
            bot=call.get("bot", DEFAULT_BOT),
            budget=self.budget(call, stop, Budget(time_ms=DEFAULT_ADVICE_MS)),
            seed=call.get("seed", 0),
            top=call.get("top", DEFAULT_TOP),
        )
        return comparison.to_json() | {"warnings": list(position.warnings)}

    @search
    def weigh_tickets(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.board.analysis.tickets import DEFAULT_TICKETS_MS, weigh_tickets

        position = call.board_position()
        budget = self.budget(call, stop, Budget(time_ms=DEFAULT_TICKETS_MS))
        advice = weigh_tickets(position, budget=budget, seed=call.get("seed", 0))
        return advice.to_json() | {"warnings": list(position.warnings)}

    @search
    def plan(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.board.analysis.plan import plan

        position = call.board_position(to_play=False)
        # With no budget the solver has a fixed effort, which gives the command line's very answer.
        budget = self.budget(call, stop, Budget()) if "budget" in call.request else None
        found = plan(position, call.get("goal", "trains"), budget)
        return found.to_json() | {"warnings": list(position.warnings)}

    @search
    def read_rivals(self, call: Call, stop: threading.Event) -> Json:
        from ttrai_bots.board.analysis.rivals import DEFAULT_SAMPLES, read_rivals

        position = call.board_position(to_play=False)
        reading = read_rivals(
            position,
            samples=call.get("samples", DEFAULT_SAMPLES),
            seed=call.get("seed", 0),
            budget=Budget(time_ms=self.limits.max_time_ms, stop=stop),
        )
        return reading.to_json() | {"warnings": list(position.warnings)}

    def review(self, call: Call) -> AsyncGenerator[Json, None]:
        spec = call.get("bot", DEFAULT_BOT)
        # Decisions are judged side by side, and a spec's own threads would multiply with that.
        each = self.check_spec(spec).get("threads", 1)
        usual = max(1, min(CORES, self.limits.max_searches // 2) // each)
        at_once = self.threads(call) if "threads" in call.get("budget", {}) else usual
        self.check_budget(call.get("budget", {}) | {"threads": at_once * each}, "budget")

        def work(stop: threading.Event, send: Callable[[Json], None]) -> None:
            from ttrai_bots.judging.page import review_page
            from ttrai_bots.judging.review import default_budget, review

            record = call.record()
            with _stopping(stop, call.arrived + _JUDGING_SHARE * self.limits.max_search_seconds):
                found = review(
                    record,
                    call.get("players", []),
                    bot=spec,
                    budget=self.budget(
                        call, stop, dataclasses.replace(default_budget(record.game), threads=at_once)
                    ),
                    seed=call.get("seed", 0),
                    progress=lambda done, total: send({"done": done, "total": total}),
                )
            total = len(found.decisions) + len(found.skipped)
            page = review_page(found) if call.get("page") else ""
            send({"done": total, "total": total, "review": found.to_json(), "page": page})

        return self.workers.stream(at_once * each, work)
