"""Many board games, stepped in one compiled call."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ttrai_bots.board.engine.actions import CLAIM, bundle_of, make_move, pay_with
from ttrai_bots.board.engine.scoring import Scores, result_for, score_game
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, NONE, Board, Game
from ttrai_bots.board.engine.step import apply_move, deal
from ttrai_bots.board.engine.trails import Trails
from ttrai_bots.board.model.scripts import Script, builder_move, hoarder_move
from ttrai_bots.board.observe.plans import PlanningTables, forget_tables
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear
from ttrai_bots.env.board.actions import Action, ByPayment, add_spare_cards
from ttrai_bots.env.board.encoding import BoardEncoding
from ttrai_bots.env.board.legal import list_actions
from ttrai_bots.env.board.observation import write_observation
from ttrai_bots.env.slots import (
    Seating,
    Slot,
    bot_at,
    count_move,
    has_ended,
    note_result,
    rival_moves,
    take_seat,
    write_mask,
)

_RANDOM, _HOARDER = 0, 1


class _Workspace(Struct):
    planner: PlanningTables = scalar(PlanningTables)
    script: Script = scalar(Script)
    trails: Trails = scalar(Trails)
    scores: Scores = scalar(Scores)
    pay: Array = array(np.int64, CARD_KINDS)


@kernel
def _engine_move(board: Board, game: Game, action: Action, pay: Array) -> int:
    if action.spare == 0:
        return make_move(action.kind, action.target, action.color, action.locomotives)
    clear(pay)
    pay[action.color], pay[LOCOMOTIVE] = action.plain, action.locomotives
    add_spare_cards(game.players[game.mover].hand.cards, pay, action.spare)
    return pay_with(CLAIM, action.target, board.routes[action.target].length, bundle_of(pay))


@kernel
def _scripted_move(board: Board, game: Game, bot: int, workspace: _Workspace) -> int:
    if bot == _HOARDER:
        return hoarder_move(board, game)
    forget_tables(workspace.planner)
    workspace.script.ticket_count = NONE
    return builder_move(board, game, workspace.planner, workspace.script)


@kernel
def _advance(
    board: Board,
    actions: Array,
    by_payment: ByPayment,
    workspace: _Workspace,
    seating: Seating,
    slot: Slot,
    game: Game,
    chosen: int,
    legal: Array,
) -> None:
    """Play the learner's action, or deal again, and then the rivals' moves."""
    if has_ended(slot):
        take_seat(seating, slot)
        deal(board, game, seating.players, slot.stream)
    else:
        apply_move(board, game, _engine_move(board, game, actions[chosen], workspace.pay))
        count_move(slot, game.over)
    while rival_moves(seating, slot, game.mover):
        bot = bot_at(seating, slot, game.mover)
        if bot == _RANDOM:
            place = below(slot.stream, list_actions(board, actions, by_payment, game, legal))
            apply_move(board, game, _engine_move(board, game, actions[legal[place]], workspace.pay))
        else:
            apply_move(board, game, _scripted_move(board, game, bot, workspace))
        count_move(slot, game.over)


@kernel
def _note_results(board: Board, workspace: _Workspace, seating: Seating, slot: Slot, game: Game) -> None:
    score_game(board, game, workspace.trails, workspace.scores)
    for seat in range(game.player_count):
        share, _ = result_for(workspace.scores, game.player_count, seat)
        note_result(seating, slot, seat, workspace.scores.totals[seat], share)


@kernel
def _step(
    boards: Array,
    sizes: Array,
    actions: Array,
    by_payment: Array,
    workspaces: Array,
    games: Array,
    seatings: Array,
    slots: Array,
    chosen: Array,
    legal: Array,
    observations: Array,
    masks: Array,
) -> None:
    board, workspace, seating = boards[0], workspaces[0], seatings[0]
    for place in range(len(slots)):
        slot, game = slots[place], games[place]
        _advance(board, actions, by_payment[0], workspace, seating, slot, game, chosen[place], legal[place])
        if has_ended(slot):
            _note_results(board, workspace, seating, slot, game)
        else:
            slot.legal_count = list_actions(board, actions, by_payment[0], game, legal[place])
        write_mask(slot, legal[place], masks[place])
        write_observation(board, sizes[0], game, slot.seat, observations[place])


class BoardGames:
    opponents: ClassVar[Sequence[str]] = ("random", "hoarder", "builder")

    def __init__(self, encoding: BoardEncoding, count: int) -> None:
        self.games = Game.many(count)
        self._state = *encoding.tables, _Workspace.many(1), self.games

    def step(
        self, seating: Array, slots: Array, actions: Array, legal: Array, observations: Array, masks: Array
    ) -> None:
        _step(*self._state, seating, slots, actions, legal, observations, masks)
