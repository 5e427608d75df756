"""Compiled games that gather a batch of decisions for the learner, and matches that measure it."""

import math

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.scoring import result_for, score_game
from ttrai_bots.board.engine.state import NONE, Board
from ttrai_bots.board.engine.step import apply_move, deal, is_turn_starting
from ttrai_bots.board.model.network import MARGIN, MARGIN_UNIT, VALUE, VERDICTS, WIN_LOG_ODDS, Network
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, forget_game, reward
from ttrai_bots.board.model.policy import consult_critic, pick_by_score, style_move, weigh_choices
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.clues import NETWORK
from ttrai_bots.board.observe.features import ClaimFeatures, CommitFeatures, CriticFeatures, DrawFeatures
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import clear, copy

DECISIONS = 2048
# Room for so many moves of each kind. The learner's arrays have fixed sizes, so spare room costs time.
DRAW_ROWS, CLAIM_ROWS, COMMIT_ROWS = 5 * DECISIONS, 6 * DECISIONS, DECISIONS // 2
POLICY_LAMBDA, CRITIC_LAMBDA = 0.7, 0.88
LEAST_KEPT = 0.3
"""A move that the network was sure of teaches it little, so only this share of those is kept."""
FULL_LIST_SHARE = 0.15
"""The learner mostly glances at the claims, which fits twice the decisions in a batch. It still sees the
full list so often, because `expert` takes its candidates from there."""
LOOSE_KEEPING = 12.0
"""A temperature at which any sensible keep of tickets gets tried."""
LEARNER = 0
"""The learner's place among the networks of a game."""


class Batch(Struct):
    """Decisions, and the moves that each had to choose from. A move's `owner` is its decision."""

    positions: Array = array(CriticFeatures, DECISIONS)
    draws: Array = array(DrawFeatures, DRAW_ROWS)
    claims: Array = array(ClaimFeatures, CLAIM_ROWS)
    commits: Array = array(CommitFeatures, COMMIT_ROWS)
    draw_owners: Array = array(np.int32, DRAW_ROWS)
    claim_owners: Array = array(np.int32, CLAIM_ROWS)
    commit_owners: Array = array(np.int32, COMMIT_ROWS)
    chosen: Array = array(np.int32, DECISIONS)
    """The row of the move played, counting through draws, claims and commitments."""
    weights: Array = array(np.float32, DECISIONS)
    """How many decisions each stands for."""
    advantages: Array = array(np.float32, DECISIONS)
    targets: Array = array(np.float32, DECISIONS, VERDICTS)
    """For the critic. The one for winning is a probability."""
    among_peers: Array = array(np.float32, DECISIONS)
    """Whether networks finished the game in every seat. Only such games teach the critic its chances."""
    count: int = scalar(np.int64)
    draw_count: int = scalar(np.int64)
    claim_count: int = scalar(np.int64)
    commit_count: int = scalar(np.int64)
    full: bool = scalar(np.bool_)


class Visit(Struct):
    """One decision of the learner in the game being played."""

    seat: int = scalar(np.int32)
    row: int = scalar(np.int32)
    """Its place in the batch, or NONE."""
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
    step_count: int = scalar(np.int64)
    steps: Array = array(Visit, MAX_DECISIONS)
    ahead: Array = array(np.float64, VERDICTS)


@kernel
def _append(rows: Array, owners: Array, start: int, moves: Array, count: int, owner: int) -> int:
    for place in range(count):
        copy(rows[start + place], moves[place])
        owners[start + place] = owner
    return start + count


@kernel
def _store(batch: Batch, choices: Choices, picked: int, weight: float) -> int:
    """Add a decision to the batch, and return its row. NONE if there is no room."""
    batch.full |= (
        batch.count == DECISIONS
        or batch.draw_count + choices.draw_count > DRAW_ROWS
        or batch.claim_count + choices.claim_count > CLAIM_ROWS
        or batch.commit_count + choices.commit_count > COMMIT_ROWS
    )
    if batch.full:
        return NONE
    row, claim = batch.count, picked - choices.draw_count
    if claim < 0:
        batch.chosen[row] = batch.draw_count + picked
    elif claim < choices.claim_count:
        batch.chosen[row] = DRAW_ROWS + batch.claim_count + claim
    else:
        batch.chosen[row] = DRAW_ROWS + CLAIM_ROWS + batch.commit_count + claim - choices.claim_count
    batch.draw_count = _append(
        batch.draws, batch.draw_owners, batch.draw_count, choices.draws, choices.draw_count, row
    )
    batch.claim_count = _append(
        batch.claims, batch.claim_owners, batch.claim_count, choices.claims, choices.claim_count, row
    )
    batch.commit_count = _append(
        batch.commits, batch.commit_owners, batch.commit_count, choices.commits, choices.commit_count, row
    )
    copy(batch.positions[row], choices.position)
    batch.weights[row] = weight
    batch.count += 1
    return row


@kernel
def _learner_move(
    board: Board, networks: Array, playout: PlayoutState, episode: Episode, batch: Batch
) -> int:
    game, choices, step = playout.game, playout.choices, episode.steps[episode.step_count]
    weigh_choices(board, networks[LEARNER], playout, uniform(playout.stream) > FULL_LIST_SHARE)
    if choices.count == 1:
        return int(choices.moves[0])
    consult_critic(board, networks[LEARNER], playout, True)
    episode.step_count += 1
    step.seat, step.row = game.mover, NONE
    for verdict in range(VERDICTS):
        step.verdict[verdict] = playout.units.critic.last[verdict]
    step.verdict[WIN_LOG_ODDS] = 1 / (1 + math.exp(-step.verdict[WIN_LOG_ODDS]))
    picked, chance = pick_by_score(choices.scores, choices.count, 1.0, playout.stream)
    kept = min(1.0, LEAST_KEPT + 2 * (1 - chance))
    if uniform(playout.stream) < kept:
        step.row = _store(batch, choices, picked, 1 / kept)
    return int(choices.moves[picked])


@kernel
def _assign_credit(playout: PlayoutState, episode: Episode, batch: Batch, seat: int) -> None:
    """Generalised advantage estimation (Schulman et al., 2016) along one seat's decisions."""
    share, margin = result_for(playout.scores, episode.player_count, seat)
    ahead = episode.ahead
    ahead[VALUE], ahead[WIN_LOG_ODDS], ahead[MARGIN] = reward(margin), share, margin / MARGIN_UNIT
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
        near_value = POLICY_LAMBDA * near_value + (1 - POLICY_LAMBDA) * step.verdict[VALUE]
        for verdict in range(VERDICTS):
            ahead[verdict] = CRITIC_LAMBDA * ahead[verdict] + (1 - CRITIC_LAMBDA) * step.verdict[verdict]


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
    """Play one game and leave its scores on the playout. The learner explores, unless the batch is empty."""
    board, playout, episode = boards[0], playouts[0], episodes[0]
    game = playout.game
    seed_stream(playout.stream, episode.seed)
    deal(board, game, episode.player_count, playout.stream)
    forget_game(playout)
    episode.step_count = 0
    _play_prelude(board, networks[LEARNER], playout, episode.prelude)
    copy(playout.styles, episode.styles)
    for _ in range(MAX_DECISIONS):
        if game.over:
            break
        network = episode.networks[game.mover]
        if len(batches) > 0 and network == LEARNER and playout.styles[game.mover] == NETWORK:
            move = _learner_move(board, networks, playout, episode, batches[0])
        else:
            move = style_move(board, networks[network], playout)
        apply_move(board, game, move)
    score_game(board, game, playout.cache.trails, playout.scores)
    for seat in range(game.player_count if len(batches) > 0 else 0):
        _assign_credit(playout, episode, batches[0], seat)
