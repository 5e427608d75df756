"""`expert`: the network's best moves, tried on worlds sampled from its beliefs."""

import math
import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Ticket
from ttrai.board.moves import BoardMove, BuildStation, Claim
from ttrai.board.position import BoardPosition
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.bot import Advice, Budget, Judge, Suggestion
from ttrai.cards import Color
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai_bots.board.quick import UNLISTED_SCORE, allowed_choices, suggestion_for
from ttrai_bots.board.search.playouts import POINTS_AHEAD, WHOLE_GAME, WIN
from ttrai_bots.board.search.race import FEWEST_WORLDS, Candidate, Race
from ttrai_bots.board.search.study import OpenStudy
from ttrai_bots.board.simulator.moves import DRAW_TICKETS
from ttrai_bots.board.simulator.views import encode_move
from ttrai_bots.board.warm_up import play_once
from ttrai_bots.compiled.struct import Array

TOP_LEVEL = 5
TEMPERATURES = {1: 6.5, 2: 5.0, 3: 3.7, 4: 2.0}
"""How far a lower level strays from the network's favourite. docs/strength.md has the ratings."""
HORIZON, LATE_HORIZON, LATE_TRAINS = 3, 6, 14
"""Turns that the seat plays on before the critic judges, and more once someone has this few trains."""
PLAYOUTS_PER_MS = 5
"""Roughly, to size the field under a time budget."""
SMALL_BUDGET = 600
"""Below so many playouts, only moves that the network half likes are searched."""
NARROW_FIELD, WIDE_FIELD = 4, 8
NARROW_GAP = 5.0
"""In the network's score. A wide field reaches twice as far below the favourite."""
FEWEST_SHOWN, MOST_SHOWN = 3, 5
WORLDS_TO_DESPAIR = 6
"""Starting the final round is ruled out once it has lost in so many worlds, and won in none."""
PLANNING_BUDGET = 10_000
"""From so many playouts, the CP-SAT plan's moves join the field. Loading the solver takes a second."""
PLANNING_SHARE = 0.05
RESERVE_SECONDS, RESERVE_SHARE = 0.0008, 0.01
"""Kept back from a time budget, to write the answer."""


def _nominal_playouts(budget: Budget) -> float:
    return budget.playouts if budget.playouts is not None else PLAYOUTS_PER_MS * (budget.time_ms or 0)


def _starts_final_round(position: BoardPosition, move: BoardMove) -> bool:
    trains = position.players[position.seat].trains
    return (
        position.turns_left is None
        and isinstance(move, Claim)
        and trains - move.route.length <= FINAL_ROUND_TRAINS
    )


def _closing_moves(position: BoardPosition) -> list[BoardMove]:
    """Every distinct claim or station of the last turn, and every claim that would start the final round."""
    longest = max(position.map.route_points)
    if position.turns_left is None and position.players[position.seat].trains > longest + FINAL_ROUND_TRAINS:
        return []
    distinct: dict[object, Claim | BuildStation] = {}
    for move in position.legal_moves:
        if not isinstance(move, Claim | BuildStation):
            continue
        target = move.route if isinstance(move, Claim) else move.city
        colors = tuple(count > 0 for count in move.pay[: Color.LOCOMOTIVE])
        if position.turns_left is not None:
            # Cards are worthless after this turn, so any one way to pay will do.
            kind: object = target
        elif _starts_final_round(position, move):
            kind = target, colors
        else:
            continue
        if kind not in distinct or move.pay[Color.LOCOMOTIVE] < distinct[kind].pay[Color.LOCOMOTIVE]:
            distinct[kind] = move
    return list(distinct.values())


def _planned_moves(position: BoardPosition, budget: Budget) -> list[BoardMove]:
    from ttrai_bots.board.planning.moves import planned_moves

    share = replace(budget, time_ms=PLANNING_SHARE * budget.time_ms) if budget.time_ms else budget
    moves = [suggestion.move for suggestion in planned_moves(position, share)[:2]]
    return [move for move in position.legal_moves if move in moves]


class _Search:
    """One decision: choosing the field, racing it, and putting the result into words."""

    def __init__(self, position: BoardPosition, budget: Budget, seed: int) -> None:
        seconds = math.inf if budget.time_ms is None else budget.time_ms / 1000
        deadline = time.perf_counter() + seconds * (1 - RESERVE_SHARE) - RESERVE_SECONDS
        self.position, self.budget, self.study = position, budget, OpenStudy(position)
        late = min(player.trains for player in position.players) <= LATE_TRAINS
        self.race = Race(self.study, budget, deadline, LATE_HORIZON if late else HORIZON, seed)
        self.closing = {encode_move(position, move) for move in _closing_moves(position)}

    def choose_field(self, named: Sequence[BoardMove], *, wide: bool) -> list[Candidate]:
        position, scores = self.position, allowed_choices(self.study)
        if wide:
            codes = [
                code
                for place, code in enumerate(scores)
                if place < FEWEST_SHOWN or scores[code] > -2 * NARROW_GAP
            ]
        else:
            codes = [code for code in scores if scores[code] > max(scores.values()) - NARROW_GAP]
        codes = codes[: WIDE_FIELD if wide else NARROW_FIELD]
        if self.closing:
            # The best way not to close the game must be there to compare with.
            codes += [*[code for code in scores if code not in self.closing][:1], *sorted(self.closing)]
            codes += [DRAW_TICKETS] if DRAW_TICKETS in scores and position.turns_left else []
        if _nominal_playouts(self.budget) >= PLANNING_BUDGET:
            codes += [encode_move(position, move) for move in _planned_moves(position, self.budget)]
        protected = [encode_move(position, move) for move in named]
        return [
            Candidate(
                code, max(scores.get(code, UNLISTED_SCORE), UNLISTED_SCORE), protected=code in protected
            )
            for code in dict.fromkeys(codes + protected)
        ]

    def rank(self, field: list[Candidate]) -> list[Candidate]:
        """Best first. What the endgame solver has settled outranks whatever the network thinks."""
        leader = field[0]

        def standing(one: Candidate) -> tuple[float, ...]:
            if len(one.results) < FEWEST_WORLDS:
                return 0, one.prior
            wins, margin = one.results[:, WIN], one.results[:, POINTS_AHEAD].mean()
            if self.position.turns_left is not None:
                return wins.mean(), margin, one.prior
            if one.code in self.closing and wins.min() == 1:
                return 1, one.results[:, POINTS_AHEAD].min(), margin
            hopeless = one.code in self.closing and wins.max() == 0 and len(wins) >= WORLDS_TO_DESPAIR
            return -1 if hopeless else 0, one.merit_over(leader)

        return sorted(field, key=standing, reverse=True)

    def advise(self, ranked: Sequence[Candidate]) -> Advice:
        suggestions = [suggestion_for(self.study, one.code) for one in ranked]
        for one, suggestion in zip(ranked, suggestions, strict=True):
            if len(one.results) > 0:
                estimate = one.estimate(ranked[0])
                suggestion.win_probability, suggestion.margin = (
                    round(estimate.win, 4),
                    round(estimate.margin, 2),
                )
                suggestion.error, suggestion.gap_error = (
                    round(estimate.error, 4),
                    round(estimate.gap_error, 4),
                )
        return Advice(suggestions, self.race.playouts)


def _stray(position: BoardPosition, temperature: float, seed: int) -> Suggestion:
    """A move that the network finds plausible. It strays in its cards and claims, but not in its tickets."""
    study = OpenStudy(position)
    scores = allowed_choices(study)
    favourite = next(iter(scores))
    if position.offered_tickets or position.turns_left is not None:
        return suggestion_for(study, favourite)
    codes = [code for code in scores if code != DRAW_TICKETS or code == favourite]
    weights = [math.exp((scores[code] - scores[favourite]) / temperature) for code in codes]
    return suggestion_for(study, random.Random(seed).choices(codes, weights)[0])


@dataclass(frozen=True)
class Expert(Judge):
    """The strongest bot, and the one that analysis rests on."""

    level: int = TOP_LEVEL
    """From 1 to 5. Only the top level searches or estimates; `evaluate` always does."""

    def __post_init__(self) -> None:
        if not 1 <= self.level <= TOP_LEVEL:
            raise InvalidInput(f"level must be from 1 to {TOP_LEVEL}, not {self.level}", "bot")

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        if self.level < TOP_LEVEL:
            return Advice([_stray(position, TEMPERATURES[self.level], seed)])
        search, playouts = _Search(position, budget, seed), _nominal_playouts(budget)
        field = search.choose_field((), wide=playouts >= SMALL_BUDGET)
        if playouts > 0:
            field = search.race.run(field, search.rank, finalists=2)
        advice = search.advise(field[:MOST_SHOWN])
        # The race decides the best move. Among the rest, its order would only puzzle a reader.
        advice.suggestions[1:] = sorted(advice.suggestions[1:], key=lambda one: -(one.win_probability or 0))
        return advice

    def evaluate(
        self, position: BoardPosition, moves: Sequence[BoardMove], budget: Budget, seed: int
    ) -> Advice:
        search = _Search(position, budget, seed)
        field = search.race.run(search.choose_field(moves, wide=True), search.rank, finalists=FEWEST_SHOWN)
        if len(field[0].results) < FEWEST_WORLDS:
            search.race.sample(field, FEWEST_WORLDS)
        finalists = [one for one in field if len(one.results) == len(field[0].results)]
        finalists.sort(key=lambda one: tuple(one.results.mean(axis=0)), reverse=True)
        return search.advise(finalists)

    def prepare(self) -> None:
        play_once(self)


class Forecast(NamedTuple):
    """How whole games went, one entry a game."""

    wins: Array
    margins: Array
    completed: Mapping[Ticket, Array]
    """Whether each ticket held or offered was joined by the end."""


def forecast(position: BoardPosition, move: BoardMove, games: int, seed: int) -> Forecast:
    """Let the network finish the game after a move. Equal seeds give equal worlds, whatever the move."""
    study, code = OpenStudy(position), encode_move(position, move)
    tickets, first_seed = position.tickets + position.offered_tickets, derive_seed(seed, "forecast") >> 1
    results, completed = [], []
    for game in range(games):
        results.append(study.play_out([code], first_seed + game, 1, WHOLE_GAME)[0, 0])
        completed.append(study.record["completed"][[ticket.index for ticket in tickets]] > 0)
    ends = np.array(results)
    return Forecast(
        ends[:, WIN], ends[:, POINTS_AHEAD], dict(zip(tickets, np.array(completed).T, strict=True))
    )
