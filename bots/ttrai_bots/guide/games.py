"""Compiled games that the network plays against itself, and the ways that an experiment interferes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ttrai.board.map import MAX_PLAYERS, Map, Route, Ticket
from ttrai.board.rules import Rules
from ttrai_bots.board.engine.actions import DRAW_TICKETS, KEEP, make_move
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.scoring import score_game
from ttrai_bots.board.engine.state import NONE, Board
from ttrai_bots.board.engine.step import EVERYONE, apply_move, deal, is_turn_starting
from ttrai_bots.board.model.evaluator import Evaluator, evaluate, next_move
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, copy_playout, forget_game
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.compiled.kernel import kernel, uncompiled
from ttrai_bots.compiled.random import seed_stream
from ttrai_bots.compiled.struct import Array

# One kernel does all the jobs, since each kernel that Python calls is a whole program to compile.
_DEAL, _MOVE, _PLAY_ON, _JUDGE, _FORK = range(5)
_OUTSIDER = MAX_PLAYERS
"""The owner of a route that was taken away. It is no seat, so nobody scores it, but a station can use it."""


class Setting(NamedTuple):
    """What a guide is about."""

    map: Map
    rules: Rules
    players: int


@kernel
def _play_on(board: Board, evaluator: Evaluator, playout: PlayoutState, seat: int) -> int:
    game = playout.game
    for _ in range(MAX_DECISIONS):
        if game.over:
            break
        move = next_move(board, evaluator, playout)
        if game.mover == seat and (game.opening or is_turn_starting(game)):
            return move
        apply_move(board, game, move)
    score_game(board, game, playout.cache.trails, playout.scores)
    return NONE


@kernel
def _work(
    job: int, boards: Array, evaluators: Array, playouts: Array, players: int, argument: int
) -> tuple[int, float]:
    """Do one job on the first playout. The argument is a seed, a move or a seat.

    _PLAY_ON gives a move, _JUDGE gives the mover's margin, and _FORK copies the playout over the second.
    """
    board, evaluator, playout = boards[0], evaluators[0], playouts[0]
    if job == _DEAL:
        seed_stream(playout.stream, argument)
        deal(board, playout.game, players, playout.stream)
        forget_game(playout)
    elif job == _MOVE:
        apply_move(board, playout.game, argument)
    elif job == _PLAY_ON:
        return _play_on(board, evaluator, playout, argument), 0.0
    elif job == _JUDGE:
        return NONE, float(evaluate(board, evaluator, playout)[2])
    else:
        copy_playout(board, playouts[1], playout)
    return NONE, 0.0


class SelfPlayGame:
    """One game at a time, with the network in every seat. Moves are the engine's actions."""

    def __init__(self, setting: Setting, playouts: Array | None = None) -> None:
        self._map, self._players = setting.map, setting.players
        if playouts is None:
            playouts = PlayoutState.many(2)
            self._fork = SelfPlayGame(setting, playouts[1:])
        board = compile_board(setting.map, setting.rules)
        self._tools = (board, shipped_evaluators().at_table_of(setting.players), playouts, setting.players)
        self._playout, self._game = playouts[0], playouts[0]["game"]
        self._seats = self._game["players"][: setting.players]

    def deal(self, seed: int) -> None:
        _work(_DEAL, *self._tools, seed)

    def apply(self, move: int) -> None:
        _work(_MOVE, *self._tools, move)

    def play_until(self, seat: int) -> int | None:
        """Play up to the seat's next turn or opening choice, and give the move that it would make."""
        move = _work(_PLAY_ON, *self._tools, seat)[0]
        return None if move == NONE else move

    def finish(self) -> Array:
        """Play to the end. For each seat: its points ahead of the average rival, and its share of the win."""
        self.play_until(NONE)
        scores, count = self._playout["scores"], self._players
        totals, ranks = scores["totals"][:count], scores["ranks"][:count]
        results = np.empty((count, 2))
        results[:, 0] = totals - (totals.sum() - totals) / (count - 1)
        winners = ranks == ranks.max()
        results[:, 1] = winners / winners.sum()
        return results

    def judge(self) -> float:
        """The mover's margin, as the critic sees it."""
        return _work(_JUDGE, *self._tools, 0)[1]

    def fork(self) -> "SelfPlayGame":
        """The same game with the same luck to come. It lasts until the next fork, and cannot be forked."""
        _work(_FORK, *self._tools, 0)
        return self._fork

    def offer(self, seat: int) -> list[Ticket]:
        offered = self._seats["offer"][seat, : self._seats["offer_size"][seat]]
        return [self._map.tickets[index] for index in offered.tolist()]

    def keep(self, places: Sequence[int]) -> None:
        """Have the mover keep the tickets at these places of the offer."""
        self.apply(uncompiled(make_move)(KEEP, sum(1 << place for place in places), 0, 0))

    def pass_hands_left(self, seats: int) -> None:
        """Just after the deal, move each player so many seats on, with their cards, tickets and luck."""
        # As bytes, since NumPy would copy the records a field at a time.
        rows = self._seats.view(np.uint8).reshape(self._players, -1)
        rows[:] = np.roll(rows, seats, axis=0)
        self._show_offers()

    def put_in_offer(self, seat: int, tickets: Sequence[Ticket]) -> list[int]:
        """Just after the deal, trade these for others of their kind in the offer. Gives their places."""
        places: list[int] = []
        for wanted in tickets:
            place, traded = next(
                (place, one)
                for place, one in enumerate(self.offer(seat))
                if one.long == wanted.long and place not in places
            )
            for pile in (self._seats["offer"], self._game["ticket_deck"]):
                is_wanted, is_traded = pile == wanted.index, pile == traded.index
                pile[is_wanted], pile[is_traded] = traded.index, wanted.index
            places.append(place)
        self._show_offers()
        return places

    def _show_offers(self) -> None:
        seen_by = self._game["ticket_seen_by"]
        seen_by[:] = 0
        for seat in range(self._players):
            seen_by[[ticket.index for ticket in self.offer(seat)]] = 1 << seat

    def take_away(self, route: Route) -> None:
        """Close a track as a rival's claim would, at no cost or gain to any rival."""
        game = self._game
        game["owner"][route.index], game["closed_to"][route.index] = _OUTSIDER, EVERYONE
        if route.twin is not None and not game["doubles_open"]:
            game["closed_to"][route.twin] = EVERYONE
        game["claims"][game["claim_count"]] = route.index
        game["claim_count"] += 1

    def best_move_but_tickets(self) -> int | None:
        """On the turn that `play_until` stopped at."""
        choices = self._playout["choices"]
        count = choices["count"]
        scored = zip(choices["scores"][:count].tolist(), choices["moves"][:count].tolist(), strict=True)
        return max(((score, move) for score, move in scored if move != DRAW_TICKETS), default=(0, None))[1]

    def routes(self, seat: int) -> list[Route]:
        own = self._seats["routes"][seat, : self._seats["route_count"][seat]]
        return [self._map.routes[index] for index in own.tolist()]

    def tickets(self, seat: int) -> list[Ticket]:
        held = self._seats["tickets"][seat, : self._seats["ticket_count"][seat]]
        return [self._map.tickets[index] for index in held.tolist()]

    @property
    def tickets_left(self) -> int:
        return int(self._game["ticket_deck_size"])

    @property
    def fewest_trains(self) -> int:
        return int(self._seats["trains"].min())

    @property
    def claims(self) -> list[Route]:
        """In the order that they were made."""
        made = self._game["claims"][: self._game["claim_count"]]
        return [self._map.routes[index] for index in made.tolist()]

    def cards(self, habit: str) -> list[float]:
        """How many of each colour the average player has `taken` from the row, or `spent`."""
        return list(self._seats["habits"][habit].mean(axis=0).tolist())
