"""The moves that the network chooses among, each with its features."""

import numpy as np

from ttrai.board.map import MAX_OFFER
from ttrai_bots.board.engine.state import CARD_KINDS
from ttrai_bots.board.observe.describe_state import CardScratch
from ttrai_bots.board.observe.features import ClaimFeatures, CommitFeatures, CriticFeatures, DrawFeatures
from ttrai_bots.board.observe.plans import GreedyPlan
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

MAX_DRAWS = CARD_KINDS + 2
MAX_CLAIMS = 48
MAX_COMMITS = 1 << MAX_OFFER
MAX_CHOICES = MAX_DRAWS + MAX_CLAIMS + MAX_COMMITS


class Choices(Struct):
    """In `moves` and `scores` the draws come first, then the claims, then the commitments."""

    count: int = scalar(np.int64)
    draw_count: int = scalar(np.int64)
    claim_count: int = scalar(np.int64)
    commit_count: int = scalar(np.int64)
    moves: Array = array(np.int64, MAX_CHOICES)
    scores: Array = array(np.float32, MAX_CHOICES)
    """Logarithms of how much the network likes each, up to a constant."""
    position: CriticFeatures = scalar(CriticFeatures)
    """Only its `seat` part is filled in to choose a move."""
    draws: Array = array(DrawFeatures, MAX_DRAWS)
    claims: Array = array(ClaimFeatures, MAX_CLAIMS)
    commits: Array = array(CommitFeatures, MAX_COMMITS)
    cards: CardScratch = scalar(CardScratch)
    plan: GreedyPlan = scalar(GreedyPlan)
