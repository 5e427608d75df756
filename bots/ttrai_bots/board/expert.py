"""`expert`: the network's best moves, tried on worlds sampled from its beliefs."""

import math
import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Ticket
from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Budget, Judge, Suggestion
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.model.weights import NetworkPlayer, shipped_evaluators
from ttrai_bots.board.quick import first_choices
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.search.candidates import FEWEST_SHOWN, choose_field, closing_moves, is_closing
from ttrai_bots.board.search.halving import FEWEST_WORLDS, Candidate, Halving
from ttrai_bots.board.search.playouts import POINTS_AHEAD, WHOLE_GAME, WIN, Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.board.warm_up import play_once
from ttrai_bots.compiled.struct import Array

TOP_LEVEL = 5
TEMPERATURES = {1: 6.5, 2: 5.0, 3: 3.7, 4: 2.0}
"""How far a lower level strays from the network's favourite. docs/strength.md has the ratings."""
MOST_SHOWN = 5
WORLDS_TO_DESPAIR = 6
"""Starting the final round is ruled out once it has lost in so many worlds, and won in none."""
RESERVE_SECONDS, RESERVE_SHARE = 0.0008, 0.01
"""Kept back from a time budget, to write the answer."""


class _Search:
    """One decision: choosing the field, racing it, and putting the result into words."""

    def __init__(
        self,
        bot: "Expert",
        position: BoardPosition,
        budget: Budget,
        seed: int,
        named: Sequence[BoardMove] = (),
    ) -> None:
        seconds = math.inf if budget.time_ms is None else budget.time_ms / 1000
        deadline = time.perf_counter() + seconds * (1 - RESERVE_SHARE) - RESERVE_SECONDS
        self.position, self.root = position, Root(position, bot.evaluators, beliefs=bot.beliefs)
        self.halving = Halving(self.root, bot, budget, deadline, seed)
        self.closing = {encode_move(position, move) for move in closing_moves(self.root)}
        self.field = choose_field(self.root, self.halving, bot, self.closing, named)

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
        suggestions = [explained(self.position, self.root.move(one.code)) for one in ranked]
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
        return Advice(suggestions, self.halving.playouts)


def _stray(root: Root, temperature: float, seed: int) -> Suggestion:
    """A move that the network finds plausible. It strays in its cards and claims, but not in its tickets."""
    position, scores = root.position, root.allowed_choices()
    favourite = next(iter(scores))
    if position.offered_tickets or position.turns_left is not None:
        return explained(position, root.move(favourite))
    codes = [code for code in scores if code != DRAW_TICKETS or code == favourite]
    weights = [math.exp((scores[code] - scores[favourite]) / temperature) for code in codes]
    return explained(position, root.move(random.Random(seed).choices(codes, weights)[0]))


@dataclass(frozen=True)
class Expert(SearchSettings, NetworkPlayer, Judge):
    """The strongest bot, and the one that analysis rests on."""

    level: int = TOP_LEVEL
    """From 1 to 5. Only the top level searches or estimates; `evaluate` always does."""

    def __post_init__(self) -> None:
        if not 1 <= self.level <= TOP_LEVEL:
            raise InvalidInput(f"level must be from 1 to {TOP_LEVEL}, not {self.level}", "bot")
        SearchSettings.__post_init__(self)
        NetworkPlayer.__post_init__(self)

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        if self.level < TOP_LEVEL:
            return Advice([_stray(Root(position, self.evaluators), TEMPERATURES[self.level], seed)])
        if self.endgame_only and not is_closing(position):
            return first_choices(position, self.evaluators)
        search = _Search(self, position, budget, seed)
        field = search.field
        if budget.playouts or budget.time_ms:
            field = search.halving.run(field, search.rank, finalists=2)
        advice = search.advise(field[:MOST_SHOWN])
        # The race decides the best move. Among the rest, its order would only puzzle a reader.
        advice.suggestions[1:] = sorted(advice.suggestions[1:], key=lambda one: -(one.win_probability or 0))
        return advice

    def evaluate(
        self, position: BoardPosition, moves: Sequence[BoardMove], budget: Budget, seed: int
    ) -> Advice:
        search = _Search(self, position, budget, seed, moves)
        field = search.halving.run(search.field, search.rank, finalists=FEWEST_SHOWN)
        if len(field[0].results) < FEWEST_WORLDS:
            search.halving.sample(field, FEWEST_WORLDS)
        finalists = [one for one in field if len(one.results) == len(field[0].results)]
        finalists.sort(key=lambda one: tuple(one.results.mean(axis=0)), reverse=True)
        best_lines: dict[int, Candidate] = {}
        for one in finalists:
            best_lines.setdefault(one.code, one)
        return search.advise(list(best_lines.values()))

    def prepare(self) -> None:
        play_once(Expert())


class Forecast(NamedTuple):
    """How whole games went, one entry a game."""

    wins: Array
    margins: Array
    completed: Mapping[Ticket, Array]
    """Whether each ticket held or offered was joined by the end."""


def forecast(position: BoardPosition, move: BoardMove, games: int, seed: int) -> Forecast:
    """Let the network finish the game after a move. Equal seeds give equal worlds, whatever the move."""
    root, code = Root(position, shipped_evaluators()), encode_move(position, move)
    tickets, first_seed = position.tickets + position.offered_tickets, derive_seed(seed, "forecast") >> 1
    results, completed = [], []
    for game in range(games):
        results.append(root.play_out([Line(code)], first_seed + game, 1, WHOLE_GAME)[0, 0])
        completed.append(root.record["completed"][[ticket.index for ticket in tickets]] > 0)
    ends = np.array(results)
    return Forecast(
        ends[:, WIN], ends[:, POINTS_AHEAD], dict(zip(tickets, np.array(completed).T, strict=True))
    )
