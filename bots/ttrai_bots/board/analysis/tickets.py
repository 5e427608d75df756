"""Which tickets to keep of those on offer, and whether to draw more."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ttrai.board.map import Ticket
from ttrai.board.moves import DrawTickets, Keep
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget
from ttrai.chance import derive_seed
from ttrai.game import Json, Position
from ttrai_bots.advice import (
    Estimate,
    create_judge,
    estimates,
    require_turn,
    summarise,
    within_noise,
)
from ttrai_bots.board.analysis.checks import board_position
from ttrai_bots.board.planning.forest import QUICK_WORK, Forest, cheapest_plan, prepare_planning
from ttrai_bots.board.planning.payment import share_hand, turns_needed
from ttrai_bots.board.reasons import end_warning
from ttrai_bots.board.search.forecast import forecast
from ttrai_bots.budgets import scaled
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_bots.solver import Limit

DEFAULT_TICKETS_MS = 2000
_RANKING_SHARE = 0.8
_GAMES_A_ROUND = 8
_TREE_WORK = 20 * QUICK_WORK


@dataclass(frozen=True)
class KeepForecast:
    """What follows from one way to keep tickets."""

    estimate: Estimate
    extra_trains: int | None
    """Beyond the plan for the tickets already held. None if the kept tickets do not fit beside that."""
    extra_turns: int | None
    finish_probability: float
    """That all of the kept tickets get finished."""
    chances: dict[Ticket, float]
    """That each one does."""
    expected_points: float
    """Net, from the kept tickets alone."""

    def to_json(self) -> Json:
        return self.estimate.to_json() | {
            "extra_trains": self.extra_trains,
            "extra_turns": self.extra_turns,
            "finish_probability": self.finish_probability,
            "expected_points": self.expected_points,
            "tickets": [
                {"ticket": ticket.to_json(), "points": ticket.points, "finish_probability": chance}
                for ticket, chance in self.chances.items()
            ],
        }


@dataclass(frozen=True)
class DrawVerdict:
    """Drawing tickets now, beside the best other move."""

    verdict: str
    """`draw`, `wait`, or `close` if the two cannot be told apart."""
    gain: float
    gain_error: float
    win_probability: float
    best_other: Estimate | None

    def to_json(self) -> Json:
        return vars(self) | {"best_other": self.best_other and self.best_other.to_json()}


@dataclass(frozen=True)
class TicketAdvice:
    keeps: tuple[KeepForecast, ...]
    """Best first. Empty when no tickets are on offer."""
    draw: DrawVerdict | None
    """None when tickets cannot be drawn now."""
    games: int
    """The whole games played after each keep."""
    playouts: int
    elapsed_ms: float
    warning: str = ""
    """Says so if the game is about to end."""

    @property
    def summary(self) -> str:
        return f"{self._verdict()} {self.warning}".strip()

    def _verdict(self) -> str:
        if self.keeps:
            return summarise([keep.estimate for keep in self.keeps])
        if self.draw is None:
            return "No tickets are on offer, and none can be drawn now."
        if self.draw.best_other is None:
            return "Drawing tickets is the only move."
        other, gap = self.draw.best_other.move, f"{100 * abs(self.draw.gain):.1f} points of win probability"
        return {
            "draw": f"Draw tickets. The next best move, to {other}, is worse by {gap}.",
            "wait": f"Do not draw tickets now. To {other} is better by {gap}.",
            "close": f"Too close to call: a draw of tickets cannot be told apart from the move to {other}.",
        }[self.draw.verdict]

    def to_json(self) -> Json:
        return {
            "keeps": [keep.to_json() for keep in self.keeps],
            "draw": self.draw and self.draw.to_json(),
            "summary": self.summary,
            "games": self.games,
            "playouts": self.playouts,
            "elapsed_ms": round(self.elapsed_ms, 2),
        }


def _turns(position: BoardPosition, forest: Forest) -> int:
    return turns_needed(share_hand(forest.routes, position.hand), rules=position.rules)


def _extra_costs(position: BoardPosition, keeps: Sequence[Keep]) -> dict[Keep, tuple[int | None, int | None]]:
    """The trains and turns that each keep adds to the cheapest plan."""
    work = max(_TREE_WORK // len(keeps), QUICK_WORK)
    before = cheapest_plan(position, work=work)
    costs: dict[Keep, tuple[int | None, int | None]] = {}
    for keep in keeps:
        wanted = before.tickets + tuple(
            ticket for ticket in position.offered_tickets if ticket in keep.tickets
        )
        after = cheapest_plan(position, wanted, work)
        trains, turns = after.trains - before.trains, _turns(position, after) - _turns(position, before)
        costs[keep] = (max(trains, 0), max(turns, 0)) if after.tickets == wanted else (None, None)
    return costs


def _play_on(
    position: BoardPosition, keeps: Sequence[Keep], most_games: float, limit: Limit, seed: int
) -> tuple[dict[Keep, dict[Ticket, list[int]]], int]:
    """For each keep, what each of its tickets scored in each game. Then the number of games."""
    scored: dict[Keep, dict[Ticket, list[int]]] = {
        keep: {ticket: [] for ticket in position.offered_tickets if ticket in keep.tickets} for keep in keeps
    }
    games, batch = 0, 1
    while not games or (games < most_games and limit.seconds_left > 0):
        start = time.perf_counter()
        for keep in keeps:
            points = forecast(position, keep, batch, derive_seed(seed, "forecast", games)).points
            for ticket, so_far in scored[keep].items():
                so_far += points[ticket].tolist()
        games += batch
        seconds_a_game = (time.perf_counter() - start) / batch
        batch = int(max(min(_GAMES_A_ROUND, most_games - games, limit.seconds_left / seconds_a_game), 1))
    return scored, games


def _draw_verdict(ranked: Sequence[Estimate]) -> DrawVerdict:
    draw = next(one for one in ranked if one.move == DrawTickets())
    other = next((one for one in ranked if one is not draw), None)
    if other is None:
        return DrawVerdict("draw", 0.0, 0.0, draw.win_probability, None)
    gain, error = draw.win_probability - other.win_probability, max(draw.gap_error, other.gap_error)
    verdict = "close" if within_noise(gain, error) else "draw" if gain > 0 else "wait"
    return DrawVerdict(verdict, gain, error, draw.win_probability, other)


def weigh_tickets(position: Position, *, budget: Budget | None = None, seed: int = 0) -> TicketAdvice:
    """Every legal way to keep the tickets on offer or, with none on offer, whether to draw some.

    Most of the budget ranks the keeps. The rest plays more games after each, to see how
    often its tickets get finished.
    """
    board = board_position(position, "ticket advice")
    require_turn(board)
    judge, budget = create_judge(DEFAULT_BOT, board.game), budget or Budget(time_ms=DEFAULT_TICKETS_MS)
    prepare_planning()
    start, limit = time.perf_counter(), Limit.of(budget, effort=0)
    keeps = [move for move in board.legal_moves if isinstance(move, Keep)]
    forecasts, draw, games, playouts = [], None, 0, 0
    if keeps:
        costs = _extra_costs(board, keeps)
        left = (
            budget if budget.time_ms is None else replace(budget, time_ms=max(1000 * limit.seconds_left, 0))
        )
        advice = judge.evaluate(board, keeps, scaled(left, _RANKING_SHARE), seed)
        most = np.inf if budget.playouts is None else (budget.playouts - advice.playouts) // len(keeps)
        scored, games = _play_on(board, keeps, most, limit, seed)
        ranked, playouts = {one.move: one for one in estimates(advice)}, advice.playouts
        for keep in sorted(keeps, key=lambda keep: ranked[keep].loss):
            points = np.reshape(list(scored[keep].values()), (-1, games))
            chances = dict(zip(scored[keep], (points > 0).mean(axis=1).tolist(), strict=True))
            finished, expected = float((points > 0).all(axis=0).mean()), float(points.sum(axis=0).mean())
            forecasts.append(KeepForecast(ranked[keep], *costs[keep], finished, chances, expected))
    elif DrawTickets() in board.legal_moves:
        advice = judge.evaluate(board, [DrawTickets()], budget, seed)
        draw, playouts = _draw_verdict(estimates(advice)), advice.playouts
    return TicketAdvice(
        tuple(forecasts), draw, games, playouts, 1000 * (time.perf_counter() - start), end_warning(board)
    )
