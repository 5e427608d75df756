"""Compiled games that gather a batch of decisions for the learner, and matches that measure it."""

import math

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.scoring import result_for, score_game
from ttrai_bots.board.engine.state import NONE, Board
from ttrai_bots.board.engine.step import apply_move, deal, is_turn_starting
from ttrai_bots.board.model.network import (
    LONGER_PATH,
    MARGIN,
    MARGIN_UNIT,
    RIVAL_TICKET_POINTS,
    RIVAL_TRAINS_LEFT,
    TICKET_POINTS,
    TRAINS_LEFT,
    VALUE,
    VERDICTS,
    WIN_LOG_ODDS,
    Network,
)
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, forget_game, reward
from ttrai_bots.board.model.policy import consult_critic, pick_by_score, style_move, weigh_choices
from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.training.batch import Batch, store_decision
from ttrai_bots.board.training.lookahead import Lookahead, forget_worths, is_worth_searching, look_ahead
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

POLICY_LAMBDA, CRITIC_LAMBDA = 0.7, 0.88
LEAST_KEPT = 0.3
"""A move that the network was sure of teaches it little, so only this share of those is judged and kept."""
FULL_LIST_SHARE = 0.08
"""The learner mostly glances at the claims, which is faster. It still sees the full list so often, and
whenever it searches, because `expert` takes its candidates from there."""
LOOSE_KEEPING = 12.0
"""A temperature at which any sensible keep of tickets gets tried."""
TICKET_UNIT, TRAINS_UNIT, CLOSE_PATHS = 15.0, 8.0, 3.0
LEARNER = 0
"""The learner's place among the networks of a game."""


class Visit(Struct):
    """A decision of the learner that the critic has judged, in the game being played."""

    seat: int = scalar(np.int32)
    row: int = scalar(np.int32)
    """Its place in the batch, or NONE."""
    stride: int = scalar(np.int32)
    """How many of the seat's decisions it comes after the last such."""
    verdict: Array = array(np.float32, VERDICTS)


class Prelude(Struct):
    """Play by others before the learner takes over.

    Advice is asked about positions that the network would never reach itself, and about moves that it
    would never make. Without these exploring starts the critic misjudges both.
    """

    decisions: int = scalar(np.int64)
    styles: Array = array(np.int8, MAX_PLAYERS)
    temperatures: Array = array(np.float32, MAX_PLAYERS)
    draws_tickets: bool = scalar(np.bool_)
    """Whether it ends with a draw of tickets."""
    keeps_loosely: bool = scalar(np.bool_)
    """Whether it also chooses among those."""


class Episode(Struct):
    """How one game is set up, and room to follow it."""

    seed: int = scalar(np.int64)
    player_count: int = scalar(np.int64)
    networks: Array = array(np.int64, MAX_PLAYERS)
    """Which network plays each seat whose style is NETWORK."""
    styles: Array = array(np.int8, MAX_PLAYERS)
    prelude: Prelude = scalar(Prelude)
    lookahead: Lookahead = scalar(Lookahead)
    unjudged: Array = array(np.int32, MAX_PLAYERS)
    step_count: int = scalar(np.int64)
    steps: Array = array(Visit, MAX_DECISIONS)
    ahead: Array = array(np.float64, VERDICTS)


@kernel
def _judge(board: Board, network: Network, playout: PlayoutState, episode: Episode) -> Visit:
    consult_critic(board, network, playout, True)
    visit: Visit = episode.steps[episode.step_count]
    episode.step_count += 1
    visit.seat, visit.stride = playout.game.mover, episode.unjudged[playout.game.mover]
    episode.unjudged[visit.seat] = 0
    copy(visit.verdict, playout.units.critic.last)
    visit.verdict[WIN_LOG_ODDS] = 1 / (1 + math.exp(-visit.verdict[WIN_LOG_ODDS]))
    return visit


@kernel
def _learner_move(board: Board, network: Network, playouts: Array, episode: Episode, batch: Batch) -> int:
    playout, lookahead = playouts[0], episode.lookahead
    game, choices = playout.game, playout.choices
    share = lookahead.searches_a_round / game.player_count
    searches = is_worth_searching(game) and not batch.full and uniform(playout.stream) < share
    weigh_choices(board, network, playout, not searches and uniform(playout.stream) > FULL_LIST_SHARE)
    if choices.count == 1:
        return int(choices.moves[0])
    picked, chance = pick_by_score(choices.scores, choices.count, 1.0, playout.stream)
    kept = min(1.0, LEAST_KEPT + 2 * (1 - chance) + searches)
    episode.unjudged[game.mover] += 1
    if uniform(playout.stream) < kept:
        visit = _judge(board, network, playout, episode)
        forget_worths(lookahead, choices)
        if searches:
            look_ahead(board, network, playout, playouts[1], lookahead)
        visit.row = store_decision(board, network.embedding, playout, lookahead.worths, picked, batch)
        if visit.row != NONE:
            batch.weights[visit.row] = 1 / kept
    return int(choices.moves[picked])


@kernel
def _write_result(playout: PlayoutState, seat: int, verdict: Array) -> None:
    """What the critic should have said, now that the game is over."""
    game, scores = playout.game, playout.scores
    share, margin = result_for(scores, game.player_count, seat)
    verdict[VALUE], verdict[WIN_LOG_ODDS], verdict[MARGIN] = reward(margin), share, margin / MARGIN_UNIT
    rival = (seat + 1) % game.player_count
    for other in range(game.player_count):
        rival = other if other != seat and scores.totals[other] > scores.totals[rival] else rival
    mine, theirs = scores.tallies[seat], scores.tallies[rival]
    verdict[TICKET_POINTS] = (mine.points - game.players[seat].points) / TICKET_UNIT
    verdict[RIVAL_TICKET_POINTS] = (theirs.points - game.players[rival].points) / TICKET_UNIT
    verdict[LONGER_PATH] = math.tanh((mine.longest - theirs.longest) / CLOSE_PATHS)
    verdict[TRAINS_LEFT] = game.players[seat].trains / TRAINS_UNIT
    verdict[RIVAL_TRAINS_LEFT] = game.players[rival].trains / TRAINS_UNIT


@kernel
def _assign_credit(playout: PlayoutState, episode: Episode, batch: Batch, seat: int) -> None:
    """Generalised advantage estimation (Schulman et al., 2016) along one seat's decisions."""
    ahead = episode.ahead
    _write_result(playout, seat, ahead)
    near_value, among_peers = ahead[VALUE], True
    for other in range(episode.player_count):
        among_peers &= episode.styles[other] == NETWORK
    for place in range(episode.step_count - 1, -1, -1):
        step = episode.steps[place]
        if step.seat != seat:
            continue
        if step.row != NONE:
            batch.advantages[step.row] = near_value - step.verdict[VALUE]
            batch.among_peers[step.row] = among_peers
            for verdict in range(VERDICTS):
                batch.targets[step.row, verdict] = ahead[verdict]
        near, far = POLICY_LAMBDA**step.stride, CRITIC_LAMBDA**step.stride
        near_value = near * near_value + (1 - near) * step.verdict[VALUE]
        for verdict in range(VERDICTS):
            ahead[verdict] = far * ahead[verdict] + (1 - far) * step.verdict[verdict]


@kernel
def _play_prelude(board: Board, network: Network, playout: PlayoutState, prelude: Prelude) -> None:
    game = playout.game
    copy(playout.styles, prelude.styles)
    copy(playout.temperatures, prelude.temperatures)
    for _ in range(prelude.decisions):
        if not game.over:
            apply_move(board, game, style_move(board, network, playout))
    if prelude.draws_tickets and not game.over and is_turn_starting(game) and game.ticket_deck_size > 0:
        apply_move(board, game, DRAW_TICKETS)
        if prelude.keeps_loosely:
            playout.styles[game.mover], playout.temperatures[game.mover] = NETWORK, LOOSE_KEEPING
            apply_move(board, game, style_move(board, network, playout))
    clear(playout.temperatures)


@kernel
def play_game(boards: Array, networks: Array, playouts: Array, episodes: Array, batches: Array) -> None:
    """Play one game on the first playout, and leave its scores there. The second is for searches.

    The learner explores, unless there is no batch.
    """
    board, playout, episode = boards[0], playouts[0], episodes[0]
    game = playout.game
    seed_stream(playout.stream, episode.seed)
    deal(board, game, episode.player_count, playout.stream)
    forget_game(playout)
    episode.step_count = 0
    clear(episode.unjudged)
    _play_prelude(board, networks[LEARNER], playout, episode.prelude)
    copy(playout.styles, episode.styles)
    for _ in range(MAX_DECISIONS):
        if game.over:
            break
        network = episode.networks[game.mover]
        if len(batches) > 0 and network == LEARNER and playout.styles[game.mover] == NETWORK:
            move = _learner_move(board, networks[LEARNER], playouts, episode, batches[0])
        else:
            move = style_move(board, networks[network], playout)
        apply_move(board, game, move)
    score_game(board, game, playout.cache.trails, playout.scores)
    for seat in range(game.player_count if len(batches) > 0 else 0):
        _assign_credit(playout, episode, batches[0], seat)
