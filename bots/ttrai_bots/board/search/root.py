"""A position, set out for the compiled network and search. Each thread reuses one workspace."""

import threading
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.views import (
    decode_move,
    encode_move,
    nearest_allowed,
    new_view,
    write_habits,
    write_view,
    write_whereabouts,
)
from ttrai_bots.board.observe.clues import HOARDER
from ttrai_bots.board.search.playouts import (
    GLANCE,
    INVESTIGATE,
    PLAY_OUT,
    RESULTS,
    SET_OUT,
    Line,
    SearchWorkspace,
    work,
)
from ttrai_bots.compiled.struct import Array
from ttrai_bots.network_player import Evaluators

UNLISTED_SCORE = -12.0
"""For a legal move that the network did not think worth scoring."""
_UNLISTED_CHOICES = 6
_NO_LINES = np.zeros((0, len(Line._fields)), np.int64)
_NO_RESULTS = np.zeros((0, 0, RESULTS))


class _Buffers(threading.local):
    def __init__(self) -> None:
        self.workspaces, self.view = SearchWorkspace.many(1), new_view()
        self.choices = self.workspaces[0]["root"]["choices"]


_buffers = _Buffers()


class Root:
    """Valid only on the thread that made it, and until that thread makes another."""

    def __init__(
        self, position: BoardPosition, evaluators: Evaluators, *, glance: bool = False, beliefs: bool = True
    ) -> None:
        self.position, self.choices, self.record = position, _buffers.choices, _buffers.workspaces[0]
        self.evaluators, self.beliefs = evaluators, beliefs
        board, evaluator = (
            compile_board(position.map, position.rules),
            evaluators.at_table_of(len(position.players)),
        )
        self.fitted = evaluator[0]["fitted"]
        self._tools = (board, evaluator, _buffers.workspaces, _buffers.view)
        self._investigated = False
        write_view(position, _buffers.view)
        work(GLANCE if glance else SET_OUT, *self._tools, _NO_LINES, _NO_RESULTS, 0)

    def scored_codes(self) -> dict[int, float]:
        """The network's choices as actions, best first, each with its score less the best's."""
        count = self.choices["count"]
        scores, codes = self.choices["scores"][:count].tolist(), self.choices["moves"][:count].tolist()
        best = max(scores)
        return {code: score - best for score, code in sorted(zip(scores, codes, strict=True), reverse=True)}

    def on_this_thread(self) -> "Root":
        return Root(self.position, self.evaluators, beliefs=self.beliefs)

    def legal_codes(self) -> list[int]:
        """Every action that the seat may take, held to the moves that a client allows."""
        if self.position.allowed is not None:
            return [encode_move(self.position, move) for move in self.position.allowed]
        legal = self.record["legal"]
        return list(legal["actions"][: legal["count"]].tolist())

    @cached_property
    def allowed_choices(self) -> dict[int, float]:
        """`scored_codes`, held to the moves that a client allows."""
        scored, allowed = self.scored_codes(), self.position.allowed
        if allowed is None:
            return scored
        liked: dict[int, float] = {}
        for code, score in scored.items():
            if self.move(nearest := nearest_allowed(self.position, code)) in allowed:
                liked.setdefault(nearest, score)
        return liked or dict.fromkeys(self.legal_codes()[:_UNLISTED_CHOICES], UNLISTED_SCORE)

    def move(self, code: int) -> BoardMove:
        return decode_move(self.position, code)

    def investigate(self) -> None:
        """Weigh the evidence about the rivals, once."""
        if not self._investigated:
            write_habits(self.position, self.record["root"]["game"]["players"]["habits"])
            write_whereabouts(self.position, self.record["dealer"]["whereabouts"])
            self.record["believes"] = self.beliefs
            work(INVESTIGATE, *self._tools, _NO_LINES, _NO_RESULTS, 0)
            self._investigated = True

    def optimism(self) -> float:
        """In log odds, how far playouts flatter the seat against these rivals.

        Its own tickets fit its routes and cards better than a rival's guessed ones do, unless that rival
        builds with no regard to tickets. It is much the same at any table.
        """
        self.investigate()
        scores = self.record["dealer"]["style_scores"][: len(self.position.players)]
        rivals = np.delete(scores, self.position.seat, axis=0)
        odds = np.exp(rivals - rivals.max(axis=1, keepdims=True))
        hoarders = np.mean(odds[:, HOARDER] / odds.sum(axis=1))
        return float(self.fitted["optimism"] @ (1 - hoarders, hoarders))

    def deal(self, seed: int) -> None:
        """Leave the world of this seed in `record["world"]`."""
        self.investigate()
        work(PLAY_OUT, *self._tools, _NO_LINES, np.empty((1, 0, RESULTS)), seed)

    def play_out(
        self, lines: Sequence[Line], first_seed: int, worlds: int, horizon: int, checks_critic: bool = False
    ) -> Array:
        """`results[world, line, column]`. A seed gives the same world whatever the lines."""
        self.investigate()
        self.record["horizon"], self.record["checks_critic"] = horizon, checks_critic
        results = np.empty((worlds, len(lines), RESULTS))
        work(PLAY_OUT, *self._tools, np.array(lines, np.int64), results, first_seed)
        return results
