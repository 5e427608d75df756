"""The compiled side of a search: set out a position, then play candidate moves on sampled worlds."""

import math
from typing import NamedTuple

import numpy as np

from ttrai.board.map import MAX_TICKETS
from ttrai_bots.board.network.layers import MARGIN, MARGIN_UNIT, VALUE, WIN_LOG_ODDS, Network, reward
from ttrai_bots.board.network.policy import (
    MAX_DECISIONS,
    NETWORK,
    Desk,
    consult_critic,
    style_move,
    weigh_choices,
)
from ttrai_bots.board.search.endgame import Endgame, solve_final_round
from ttrai_bots.board.search.guesses import Beliefs, Inquiry, open_inquiry
from ttrai_bots.board.search.worlds import Whereabouts, sample_world
from ttrai_bots.board.simulator.moves import color_of, target_of
from ttrai_bots.board.simulator.rules import apply_move
from ttrai_bots.board.simulator.scoring import is_completed, result_for, score_game, score_tickets
from ttrai_bots.board.simulator.state import GRAY, NONE, Board, Game
from ttrai_bots.board.simulator.views import read_view
from ttrai_bots.board.tactics.outlook import copy_mind, forget_game
from ttrai_bots.board.tactics.payments import can_build, claim_with
from ttrai_bots.board.tactics.survey import survey
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

# One kernel does all the jobs, since each kernel that Python calls is a whole program to compile.
SET_OUT, GLANCE, INVESTIGATE, PLAY_OUT = range(4)
# The columns of a playout's result.
WIN, REWARD, POINTS_AHEAD = range(3)
RESULTS = 3
WHOLE_GAME = MAX_DECISIONS
"""A horizon that means: let the network play to the very end, and note which tickets it finished."""


class Line(NamedTuple):
    """How the seat begins a playout."""

    move: int
    next_claim: int = NONE
    """For its next turn, if the route is still to be had. Otherwise the network chooses."""


class Study(Struct):
    """One thread's room to search a position."""

    starts_cache_line = True
    root: Desk = scalar(Desk)
    """The seat's view."""
    world: Desk = scalar(Desk)
    trial: Desk = scalar(Desk)
    inquiry: Inquiry = scalar(Inquiry)
    endgame: Endgame = scalar(Endgame)
    whereabouts: Whereabouts = scalar(Whereabouts)
    seat: int = scalar(np.int64)
    horizon: int = scalar(np.int64)
    """How many more turns the seat plays before the critic judges."""
    completed: Array = array(np.int8, MAX_TICKETS)


@kernel
def _copy_desk(board: Board, target: Desk, source: Desk) -> None:
    copy(target.game, source.game)
    copy(target.styles, source.styles)
    copy_mind(board, source.game.player_count, target.mind, source.mind)


@kernel
def _is_turn_starting(game: Game) -> bool:
    return game.cards_drawn == 0 and game.tunnel.extra == 0 and game.players[game.mover].offer_size == 0


@kernel
def _note_result(result: Array, share: float, margin: float) -> None:
    result[WIN], result[REWARD], result[POINTS_AHEAD] = share, reward(margin), margin


@kernel
def _score(board: Board, study: Study, result: Array) -> None:
    desk, player = study.trial, study.trial.game.players[study.seat]
    score_game(board, desk.game, desk.mind.trails, desk.scores)
    share, margin = result_for(desk.scores, desk.game.player_count, study.seat)
    _note_result(result, share, margin)
    if study.horizon == WHOLE_GAME:
        score_tickets(board, desk.game, player, desk.scores)
        for ticket in range(board.ticket_count):
            study.completed[ticket] = is_completed(board, player, desk.scores, ticket)


@kernel
def _claim_if_possible(board: Board, game: Game, claim: int) -> int:
    """The same route in the same colour, out of the hand as it now is, or NONE."""
    if claim == NONE or not can_build(board, game, game.mover, target_of(claim)):
        return NONE
    route = board.routes[target_of(claim)]
    color = color_of(claim) if route.color == GRAY else route.color
    return claim_with(board, game.players[game.mover].hand.cards, target_of(claim), color)


@kernel
def _play_out(board: Board, network: Network, study: Study, line: Array, result: Array) -> None:
    desk, game, turns = study.trial, study.trial.game, 0
    move, next_claim = line[0], line[1]
    _copy_desk(board, desk, study.world)
    for _ in range(MAX_DECISIONS):
        apply_move(board, game, move)
        if game.over:
            break
        if _is_turn_starting(game) and study.horizon != WHOLE_GAME:
            if game.turns_left > 0:
                share, margin = solve_final_round(board, desk, study.endgame, study.seat)
                _note_result(result, share, margin)
                return
            turns += game.mover == study.seat
            if turns > study.horizon:
                consult_critic(board, network, desk, False)
                verdict = desk.units.verdict
                result[WIN] = 1 / (1 + math.exp(-verdict[WIN_LOG_ODDS]))
                result[REWARD], result[POINTS_AHEAD] = verdict[VALUE], MARGIN_UNIT * verdict[MARGIN]
                return
            if turns == 1 and game.mover == study.seat:
                move = _claim_if_possible(board, game, next_claim)
                if move != NONE:
                    continue
        move = style_move(board, network, desk)
    _score(board, study, result)


@kernel
def _enter_world(board: Board, beliefs: Beliefs, study: Study, seed: int) -> None:
    world = study.world
    _copy_desk(board, world, study.root)
    seed_stream(world.stream, seed)
    sample_world(board, beliefs, world, study.seat, study.whereabouts, study.inquiry)
    # Done here, it is done once for all the candidates.
    for seat in range(world.game.player_count):
        if world.styles[seat] == NETWORK:
            survey(board, world.game, world.mind, seat)


@kernel
def work(
    job: int,
    boards: Array,
    networks: Array,
    beliefs: Array,
    studies: Array,
    view: Array,
    lines: Array,
    results: Array,
    seed: int,
) -> None:
    """Do one job in a study.

    SET_OUT reads `view` and, on the seat's turn, scores its choices. GLANCE does the same for fewer
    claims. INVESTIGATE then weighs the evidence about rivals. PLAY_OUT then fills `results[world, line]`,
    on the worlds of seeds from `seed` up, and leaves the last of them in `study.world`.
    """
    board, study = boards[0], studies[0]
    root = study.root
    if job in (SET_OUT, GLANCE):
        study.seat = read_view(board, view, root.game)
        forget_game(root.mind)
        root.styles[study.seat] = NETWORK
        if root.game.mover == study.seat:
            weigh_choices(board, networks[0], root, job == GLANCE)
    elif job == INVESTIGATE:
        open_inquiry(board, root.game, root.mind, study.seat, study.inquiry)
    else:
        for world in range(len(results)):
            _enter_world(board, beliefs[0], study, seed + world)
            for place in range(len(lines)):
                _play_out(board, networks[0], study, lines[place], results[world, place])
