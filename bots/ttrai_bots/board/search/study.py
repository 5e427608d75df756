"""A position, set out for the compiled network and search. Each thread has one `Study` that it reuses."""

import threading
from collections.abc import Sequence

import numpy as np

from ttrai.board.moves import BoardMove, BuildStation, Claim, DrawCard, PayTunnel
from ttrai.board.position import BoardPosition
from ttrai_bots.board.search.playouts import (
    GLANCE,
    INVESTIGATE,
    PLAY_OUT,
    RESULTS,
    SET_OUT,
    Line,
    Study,
    work,
)
from ttrai_bots.board.simulator.boards import compile_board
from ttrai_bots.board.simulator.views import decode_move, new_view, write_view
from ttrai_bots.board.weights import load_weights, network_for
from ttrai_bots.compiled.struct import Array

_NO_LINES = np.zeros((0, len(Line._fields)), np.int64)
_NO_RESULTS = np.zeros((0, 0, RESULTS))


class _Room(threading.local):
    def __init__(self) -> None:
        self.studies, self.view = Study.many(1), new_view()
        self.choices = self.studies[0]["root"]["choices"]


_room = _Room()


def _note_habits(position: BoardPosition, habits: Array) -> None:
    """Count from the history what the simulator counts in play."""
    taken, passed_over, spent = ([[0] * len(position.hand) for _ in position.players] for _ in range(3))
    blind_draws, row = [0] * len(position.players), set[int]()
    for event in position.history or ():
        move, seat = event.move, event.seat
        if isinstance(move, DrawCard) and move.color is not None:
            taken[seat][move.color] += 1
        elif isinstance(move, DrawCard):
            blind_draws[seat] += 1
            for color in row:
                passed_over[seat][color] += 1
        elif isinstance(move, Claim | BuildStation | PayTunnel):
            spent[seat] = [before + count for before, count in zip(spent[seat], move.pay, strict=True)]
        if event.face_up is not None:
            row = set(event.face_up)
    habits[: len(position.players)] = list(zip(taken, passed_over, spent, blind_draws, strict=True))


def _note_whereabouts(position: BoardPosition, whereabouts: Array) -> None:
    # Any more of the seat's returns than the deck now holds have since been drawn by rivals.
    bottom = position.returned_tickets[max(0, len(position.returned_tickets) - position.ticket_deck_size) :]
    placed = position.tickets + position.offered_tickets + position.discarded_tickets + bottom
    whereabouts["placed"] = 0
    whereabouts["placed"][[ticket.index for ticket in placed]] = 1
    whereabouts["bottom_count"] = len(bottom)
    whereabouts["bottom"][: len(bottom)] = [ticket.index for ticket in bottom]


class OpenStudy:
    """Valid only on the thread that made it, and until that thread makes another."""

    def __init__(self, position: BoardPosition, *, glance: bool = False) -> None:
        self.position, self.choices, self.record = position, _room.choices, _room.studies[0]
        board, network = compile_board(position.map, position.rules), network_for(len(position.players))
        self._tools = (board, network, load_weights()["beliefs"], _room.studies, _room.view)
        self._investigated = False
        write_view(position, _room.view)
        work(GLANCE if glance else SET_OUT, *self._tools, _NO_LINES, _NO_RESULTS, 0)

    def scored_codes(self) -> dict[int, float]:
        """The network's choices as simulator moves, best first, each with its score less the best's."""
        count = self.choices["count"]
        scores, codes = self.choices["scores"][:count].tolist(), self.choices["moves"][:count].tolist()
        best = max(scores)
        return {code: score - best for score, code in sorted(zip(scores, codes, strict=True), reverse=True)}

    def move(self, code: int) -> BoardMove:
        return decode_move(self.position, code)

    def investigate(self) -> None:
        """Weigh the evidence about the rivals, once."""
        if not self._investigated:
            _note_habits(self.position, self.record["root"]["game"]["players"]["habits"])
            _note_whereabouts(self.position, self.record["whereabouts"])
            work(INVESTIGATE, *self._tools, _NO_LINES, _NO_RESULTS, 0)
            self._investigated = True

    def play_out(self, lines: Sequence[Line], first_seed: int, worlds: int, horizon: int) -> Array:
        """`results[world, line, column]`. A seed gives the same world whatever the lines."""
        self.investigate()
        self.record["horizon"] = horizon
        results = np.empty((worlds, len(lines), RESULTS))
        work(PLAY_OUT, *self._tools, np.array(lines, np.int64) if lines else _NO_LINES, results, first_seed)
        return results
