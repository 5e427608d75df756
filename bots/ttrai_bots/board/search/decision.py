"""The search of one decision: entering candidates, racing them, and giving their figures."""

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Budget
from ttrai_bots.board.engine.views import encode_move
from ttrai_bots.board.reasons import explain, explained
from ttrai_bots.board.search.advising import (
    is_needed_card,
    needed_cards_first,
    overlooked,
    pick_rows,
    postponed_claims,
    purpose,
)
from ttrai_bots.board.search.candidates import FEWEST_SHOWN, closing_moves, enter, promising
from ttrai_bots.board.search.evidence import Candidate
from ttrai_bots.board.search.halving import Halving
from ttrai_bots.board.search.playouts import POINTS_AHEAD, WIN, Line
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.network_player import Evaluators

MOST_SHOWN = 5
DIGITS = 4
PLAYOUTS_A_LOOK = 6
"""A shortlist is raced among no more moves than the budget has so many playouts for."""
FEWEST_WORLDS = 2
"""For a comparison, and for a claim to count as winning in every world."""
WORLDS_TO_DESPAIR = 6
"""Starting the final round is ruled out once it has lost in so many worlds, and won in none."""
RESERVE_SECONDS, RESERVE_SHARE = 0.0008, 0.01
"""Kept back from a time budget, to write the answer."""


def _too_close(position: BoardPosition, move: Any) -> str:
    return f"{explain(position, move)} Its higher figure may be noise: it is too close to call."


class Search:
    def __init__(
        self,
        position: BoardPosition,
        evaluators: Evaluators,
        settings: SearchSettings,
        budget: Budget,
        seed: int,
    ) -> None:
        seconds = math.inf if budget.time_ms is None else budget.time_ms / 1000
        deadline = time.perf_counter() + seconds * (1 - RESERVE_SHARE) - RESERVE_SECONDS
        self._position, self._settings = position, settings
        self._root = Root(position, evaluators, beliefs=settings.beliefs)
        self._halving = Halving(self._root, settings, budget, deadline, seed)
        self._closing = {encode_move(position, move) for move in closing_moves(self._root)}

    def _promising(self) -> list[int]:
        return promising(self._root, self._halving, self._settings, self._closing)

    def _rank(self, field: list[Candidate]) -> list[Candidate]:
        """Best first. What the endgame solver has settled outranks whatever the network thinks."""
        leader = field[0]

        def standing(one: Candidate) -> tuple[float, ...]:
            if len(one.results) == 0:
                return 0, one.prior
            wins, margin = one.results[:, WIN], one.results[:, POINTS_AHEAD].mean()
            if self._position.turns_left is not None:
                return wins.mean(), margin, one.prior
            if one.code in self._closing and wins.min() == 1 and len(wins) >= FEWEST_WORLDS:
                return 1, one.results[:, POINTS_AHEAD].min(), margin
            hopeless = one.code in self._closing and wins.max() == 0 and len(wins) >= WORLDS_TO_DESPAIR
            return -1 if hopeless else 0, one.merit_over(leader, self._settings)

        return sorted(field, key=standing, reverse=True)

    def _advice(self, ranked: Sequence[Candidate], leader: Candidate) -> Advice:
        suggestions = [explained(self._position, self._root.move(one.code)) for one in ranked]
        optimism = self._root.optimism() if len(leader.results) else 0.0
        for one, suggestion in zip(ranked, suggestions, strict=True):
            if len(one.results) > 0:
                win, margin, *errors = one.figures(leader, ranked[0], optimism)
                suggestion.win_probability, suggestion.margin = round(win, DIGITS), round(margin, 2)
                suggestion.error, suggestion.gap_error, suggestion.gap_bias = (
                    round(error, DIGITS) for error in errors
                )
        return Advice(suggestions, self._halving.playouts)

    def _distinct(self, ranked: Sequence[Candidate]) -> list[Candidate]:
        """The first for each purpose."""
        firsts: dict[object, Candidate] = {}
        for one in ranked:
            firsts.setdefault(purpose(self._root.move(one.code)), one)
        return list(firsts.values())

    def choose(self) -> Advice:
        """The move to play, and those that came closest."""
        field, budget = (
            enter(self._root, self._settings, map(Line, self._promising()), ()),
            self._halving.budget,
        )
        if budget.playouts or budget.time_ms:
            field = self._halving.run(field, self._rank, finalists=2)
        advice = self._advice(self._distinct(field)[:MOST_SHOWN], field[0])
        # The race decides the best move. Among the rest, its order would only puzzle a reader.
        advice.suggestions[1:] = sorted(advice.suggestions[1:], key=lambda one: -(one.win_probability or 0))
        for other in advice.suggestions[1:]:
            if (other.win_probability or 0) > (advice.suggestions[0].win_probability or 0):
                other.reason = partial(_too_close, self._position, other.move)
        return advice

    def shortlist(self, count: int) -> Advice:
        """The best for each of so many purposes, after a look at every one that there is."""
        likely = self._promising()
        codes = dict.fromkeys([*likely, *self._root.allowed_choices])
        field = enter(self._root, self._settings, map(Line, [*codes, *overlooked(self._root, codes)]), ())
        if len(self._distinct(field)) > count:
            room = int(self._halving.affordable_playouts(likely[0]) / PLAYOUTS_A_LOOK)
            entered = field[: max(room, len(likely))]
            field = self._halving.run(entered, self._rank, finalists=count) + field[len(entered) :]
        rows = pick_rows(self._root, [self._root.move(one.code) for one in self._distinct(field)], count)
        return Advice([explained(self._position, move) for move in rows], self._halving.playouts)

    def _standing_among_finalists(self, one: Candidate, leader: Candidate) -> tuple[float, ...]:
        lead, margin = one.credited_lead(leader), one.results[:, POINTS_AHEAD].mean()
        return round(lead, DIGITS), is_needed_card(self._position, self._root.move(one.code)), margin

    def compare(self, moves: Sequence[BoardMove]) -> Advice:
        """These moves and the best few others, all on the same worlds, likeliest to win first."""
        named = [encode_move(self._position, move) for move in moves]
        allowed, favourite = self._position.allowed, next(iter(self._root.scored_codes()))
        others = [] if allowed and allowed.keys() <= set(moves) else self._promising()
        lines = [*map(Line, others + named), *postponed_claims(self._position, moves, favourite)]
        field = enter(self._root, self._settings, lines + needed_cards_first(self._position, moves), named)
        field = self._halving.run(field, self._rank, finalists=max(FEWEST_SHOWN, len(named)))
        if len(field[0].results) < FEWEST_WORLDS:
            self._halving.sample(field, FEWEST_WORLDS)
        leader = field[0]
        finalists = [one for one in field if len(one.results) == len(leader.results)]
        finalists.sort(key=lambda one: self._standing_among_finalists(one, leader), reverse=True)
        best_lines: dict[int, Candidate] = {}
        for one in finalists:
            best_lines.setdefault(one.code, one)
        return self._advice(list(best_lines.values()), leader)
