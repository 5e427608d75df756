"""The compiled side of a search: set out a position, then play candidate moves on sampled worlds."""

from typing import NamedTuple

import numpy as np

from ttrai.board.map import MAX_TICKETS
from ttrai_bots.board.engine.actions import DRAW_BLIND, color_of, target_of
from ttrai_bots.board.engine.cards import can_draw_blind, can_take
from ttrai_bots.board.engine.hidden import deal_evenly
from ttrai_bots.board.engine.legal import LegalActions, can_build, list_legal
from ttrai_bots.board.engine.scoring import is_completed, result_for, score_game, score_tickets
from ttrai_bots.board.engine.state import GRAY, NONE, Board, Game
from ttrai_bots.board.engine.step import apply_move, is_turn_starting
from ttrai_bots.board.engine.views import read_view
from ttrai_bots.board.model.beliefs import Dealer
from ttrai_bots.board.model.evaluator import (
    Evaluator,
    deal_world,
    evaluate,
    next_move,
    read_rivals,
    score_moves,
)
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, copy_playout, forget_game, reward
from ttrai_bots.board.observe.payments import claim_with
from ttrai_bots.board.observe.survey import survey
from ttrai_bots.board.search.endgame import Endgame, solve_final_round
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

# One kernel does all the jobs, since each kernel that Python calls is a whole program to compile.
SET_OUT, GLANCE, INVESTIGATE, PLAY_OUT = range(4)
# The columns of a playout's result. JUDGED is 1 where the first three are the critic's. CHECKED is 1 where
# the game was also played to its end, and SURPRISE is then the share of the win less the critic's chance.
WIN, REWARD, POINTS_AHEAD, JUDGED, CHECKED, SURPRISE = range(6)
RESULTS = 6
WHOLE_GAME = MAX_DECISIONS
"""A horizon that means: let the network play to the very end, and note which tickets it finished."""


class Line(NamedTuple):
    """How the seat begins a playout."""

    move: int
    next_claim: int = NONE
    """For its next turn, if the route is still to be had. Otherwise the network chooses."""
    second_card: int = NONE
    """To follow a first card, if it can still be drawn."""


class SearchWorkspace(Struct):
    """One thread's room to search a position."""

    starts_cache_line = True
    root: PlayoutState = scalar(PlayoutState)
    """The seat's view."""
    world: PlayoutState = scalar(PlayoutState)
    world_seed: int = scalar(np.int64)
    has_world: bool = scalar(np.bool_)
    """Whether `world` is this root's world of that seed, which then need not be dealt again."""
    trial: PlayoutState = scalar(PlayoutState)
    dealer: Dealer = scalar(Dealer)
    endgame: Endgame = scalar(Endgame)
    legal: LegalActions = scalar(LegalActions)
    believes: bool = scalar(np.bool_)
    """Whether worlds are dealt by the beliefs, or else evenly."""
    seat: int = scalar(np.int64)
    horizon: int = scalar(np.int64)
    """How many more turns the seat plays before the critic judges."""
    checks_critic: bool = scalar(np.bool_)
    """Whether a playout goes on to the end after that."""
    completed: Array = array(np.int8, MAX_TICKETS)


@kernel
def _claim_if_possible(board: Board, game: Game, claim: int) -> int:
    """The same route in the same colour, out of the hand as it now is, or NONE."""
    if claim == NONE or not can_build(board, game, game.mover, target_of(claim)):
        return NONE
    route = board.routes[target_of(claim)]
    color = color_of(claim) if route.color == GRAY else route.color
    return claim_with(board, game.players[game.mover].hand.cards, target_of(claim), color)


@kernel
def _can_follow(board: Board, game: Game, card: int) -> bool:
    if card == NONE or game.cards_drawn == 0:
        return False
    return can_draw_blind(game) if card == DRAW_BLIND else can_take(board, game, target_of(card))


@kernel
def _final_result(board: Board, workspace: SearchWorkspace) -> tuple[float, float]:
    playout, player = workspace.trial, workspace.trial.game.players[workspace.seat]
    score_game(board, playout.game, playout.cache.trails, playout.scores)
    if workspace.horizon == WHOLE_GAME:
        score_tickets(board, playout.game, player, playout.scores)
        for ticket in range(board.ticket_count):
            workspace.completed[ticket] = is_completed(board, player, playout.scores, ticket)
    return result_for(playout.scores, playout.game.player_count, workspace.seat)


@kernel
def _note_ending(result: Array, share: float, margin: float) -> None:
    if result[JUDGED]:
        result[SURPRISE] = share - result[WIN]
    else:
        result[WIN], result[REWARD], result[POINTS_AHEAD] = share, reward(margin), margin


@kernel
def _play_out(
    board: Board, evaluator: Evaluator, workspace: SearchWorkspace, line: Array, result: Array
) -> None:
    playout, game, turns = workspace.trial, workspace.trial.game, 0
    move, next_claim, second_card = line[0], line[1], line[2]
    copy_playout(board, playout, workspace.world)
    result[JUDGED], result[CHECKED], result[SURPRISE] = False, workspace.checks_critic, 0
    for _ in range(MAX_DECISIONS):
        apply_move(board, game, move)
        if game.over:
            break
        if is_turn_starting(game) and workspace.horizon != WHOLE_GAME:
            if game.turns_left > 0:
                share, margin = solve_final_round(board, playout, workspace.endgame, workspace.seat)
                _note_ending(result, share, margin)
                return
            turns += game.mover == workspace.seat
            if turns > workspace.horizon and not result[JUDGED]:
                result[WIN], result[REWARD], result[POINTS_AHEAD] = evaluate(board, evaluator, playout)
                result[JUDGED] = True
                if not workspace.checks_critic:
                    return
            if turns == 1 and game.mover == workspace.seat:
                move = _claim_if_possible(board, game, next_claim)
                if move != NONE:
                    continue
        move = second_card if _can_follow(board, game, second_card) else next_move(board, evaluator, playout)
        second_card = NONE
    share, margin = _final_result(board, workspace)
    _note_ending(result, share, margin)


@kernel
def _enter_world(board: Board, evaluator: Evaluator, workspace: SearchWorkspace, seed: int) -> None:
    if workspace.has_world and workspace.world_seed == seed:
        return
    workspace.has_world, workspace.world_seed = True, seed
    world, dealer = workspace.world, workspace.dealer
    copy_playout(board, world, workspace.root)
    seed_stream(world.stream, seed)
    if workspace.believes:
        deal_world(board, evaluator, world, workspace.seat, dealer)
    else:
        deal_evenly(board, world.game, workspace.seat, dealer.whereabouts, dealer.belief.unseen, world.stream)
    # Done here, it is done once for all the candidates.
    for seat in range(world.game.player_count):
        survey(board, world.game, world.cache, seat)


@kernel
def work(
    job: int,
    boards: Array,
    evaluators: Array,
    workspaces: Array,
    view: Array,
    lines: Array,
    results: Array,
    seed: int,
) -> None:
    """Do one job in a workspace.

    SET_OUT reads `view` and, on the seat's turn, scores its choices and lists its legal actions. GLANCE
    scores fewer claims. INVESTIGATE then weighs the evidence about rivals. PLAY_OUT then fills
    `results[world, line]`, on the worlds of seeds from `seed` up, and leaves the last of them in
    `workspace.world`.
    """
    board, evaluator, workspace = boards[0], evaluators[0], workspaces[0]
    root = workspace.root
    workspace.has_world &= job == PLAY_OUT
    if job in (SET_OUT, GLANCE):
        workspace.seat = read_view(board, view, root.game)
        forget_game(root)
        if root.game.mover == workspace.seat:
            score_moves(board, evaluator, root, job == GLANCE)
            list_legal(board, root.game, workspace.legal)
    elif job == INVESTIGATE:
        read_rivals(board, evaluator, root, workspace.seat, workspace.dealer)
    else:
        for world in range(len(results)):
            _enter_world(board, evaluator, workspace, seed + world)
            for place in range(len(lines)):
                _play_out(board, evaluator, workspace, lines[place], results[world, place])
