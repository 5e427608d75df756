"""The decisions that one step of learning reads, as compiled games gather them."""

import numpy as np

from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.state import NONE, Board
from ttrai_bots.board.model.embedding import Embedding, Lookup, look_up_move
from ttrai_bots.board.model.network import VERDICTS
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.model.policy import favourite
from ttrai_bots.board.observe.choices import MAX_CHOICES, MAX_COMMITS, Choices
from ttrai_bots.board.observe.describe_exposure import describe_stakes
from ttrai_bots.board.observe.features import (
    ClaimFeatures,
    CommitFeatures,
    CriticFeatures,
    DrawFeatures,
    Stakes,
)
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.compiled.vector import copy

DECISIONS = 1536
# Room for so many moves of each kind. The learner's arrays have fixed sizes, so spare room costs time.
DRAW_ROWS, CLAIM_ROWS, COMMIT_ROWS = 15 * DECISIONS // 4, 2 * DECISIONS, DECISIONS // 6
MOVE_ROWS = DRAW_ROWS + CLAIM_ROWS + COMMIT_ROWS
"""A move's row counts through the draws, the claims and the commitments."""
# Sums of learned vectors: one for each move, then the mover's reading of each position, then the rival's.
OWN_READINGS, RIVAL_READINGS, SUMS = MOVE_ROWS, MOVE_ROWS + DECISIONS, MOVE_ROWS + 2 * DECISIONS
TERMS = 96 * DECISIONS
MOST_MOVE_TERMS = MAX_CHOICES + 2 * MAX_COMMITS
NEGLIGIBLE = 9.0
"""A move that scores this far below the favourite has too small a chance to change any gradient."""


class Batch(Struct):
    """Decisions, and the moves that each had to choose from. A move's `owner` is its decision."""

    positions: Array = array(CriticFeatures, DECISIONS)
    draws: Array = array(DrawFeatures, DRAW_ROWS)
    claims: Array = array(ClaimFeatures, CLAIM_ROWS)
    stakes: Array = array(Stakes, CLAIM_ROWS)
    commits: Array = array(CommitFeatures, COMMIT_ROWS)
    owners: Array = array(np.int32, MOVE_ROWS)
    searched: Array = array(np.float32, MOVE_ROWS)
    """1 for a move that a search tried."""
    worths: Array = array(np.float32, MOVE_ROWS)
    """The reward that the search found for it."""
    term_slots: Array = array(np.int32, TERMS)
    term_sums: Array = array(np.int32, TERMS)
    """Which sum each slot's vector is a term of."""
    chosen: Array = array(np.int32, DECISIONS)
    """The row of the move played."""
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
    term_count: int = scalar(np.int64)
    full: bool = scalar(np.bool_)


def empty_batch(batches: Array) -> None:
    """Rows that stay unused belong to the last decision, which is never filled and has no weight."""
    for name in ("count", "draw_count", "claim_count", "commit_count", "term_count", "full"):
        batches[name] = 0
    batches["weights"], batches["searched"], batches["owners"] = 0, 0, DECISIONS - 1
    batches["term_slots"], batches["term_sums"] = 0, SUMS


@kernel
def _add_terms(batch: Batch, found: Lookup, total: int) -> None:
    for place in range(found.count):
        batch.term_slots[batch.term_count], batch.term_sums[batch.term_count] = found.slots[place], total
        batch.term_count += 1


@kernel
def _store_move(batch: Batch, choices: Choices, place: int) -> int:
    claim = place - choices.draw_count
    if claim < 0:
        copy(batch.draws[batch.draw_count], choices.draws[place])
        batch.draw_count += 1
        return batch.draw_count - 1
    if claim < choices.claim_count:
        copy(batch.claims[batch.claim_count], choices.claims[claim])
        batch.claim_count += 1
        return DRAW_ROWS + batch.claim_count - 1
    copy(batch.commits[batch.commit_count], choices.commits[claim - choices.claim_count])
    batch.commit_count += 1
    return DRAW_ROWS + CLAIM_ROWS + batch.commit_count - 1


@kernel
def store_decision(
    board: Board, embedding: Embedding, playout: PlayoutState, worths: Array, picked: int, batch: Batch
) -> int:
    """Add a decision that has been scored and judged, and return its place. NONE if there is no room.

    `worths` has one for each choice, and NaN for those that no search tried.
    """
    choices, units = playout.choices, playout.units
    batch.full |= (
        batch.count == DECISIONS - 1
        or batch.draw_count + choices.draw_count > DRAW_ROWS
        or batch.claim_count + choices.claim_count > CLAIM_ROWS
        or batch.commit_count + choices.commit_count > COMMIT_ROWS
        or batch.term_count + units.own.found.count + units.rival.found.count + MOST_MOVE_TERMS > TERMS
    )
    if batch.full:
        return NONE
    decision, least = batch.count, choices.scores[favourite(choices)] - NEGLIGIBLE
    for place in range(choices.count):
        move, searched = choices.moves[place], not np.isnan(worths[place])
        if choices.scores[place] < least and not searched and place != picked and move != DRAW_TICKETS:
            continue
        row = _store_move(batch, choices, place)
        if DRAW_ROWS <= row < DRAW_ROWS + CLAIM_ROWS:
            stakes = batch.stakes[row - DRAW_ROWS]
            describe_stakes(board, playout.game, playout.cache, choices.cards.extension, move, stakes)
        batch.owners[row], batch.searched[row] = decision, searched
        batch.worths[row] = worths[place] if searched else 0
        if place == picked:
            batch.chosen[decision] = row
        look_up_move(board, embedding, playout.game, move, units.move.found)
        _add_terms(batch, units.move.found, row)
    _add_terms(batch, units.own.found, OWN_READINGS + decision)
    _add_terms(batch, units.rival.found, RIVAL_READINGS + decision)
    copy(batch.positions[decision], choices.position)
    batch.count += 1
    return decision
