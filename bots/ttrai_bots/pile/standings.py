"""What the totals between rounds are worth.

Each seat's final total is taken to be its expected one plus Gumbel noise, whose scale grows with the
root of the rounds left. The chance of the lowest total is then a softmax. Self-play measures the rest.
"""

import math

import numpy as np

from ttrai.pile.rules import MAX_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array
from ttrai_bots.pile.engine import Round


class MatchOdds(Struct):
    """Both are indexed by the number of players."""

    seat_scores: Array = array(np.float32, MAX_PLAYERS + 1, MAX_PLAYERS)
    """The mean score of a round, by how many seats after its starter a player sits."""
    spread: Array = array(np.float32, MAX_PLAYERS + 1)
    """The scale of one round's noise, in points."""


@kernel
def noise_scale(standings: MatchOdds, round: Round) -> float:
    return float(standings.spread[round.players] * math.sqrt(round.rounds_left))


@kernel
def expected_total(standings: MatchOdds, round: Round, seat: int) -> float:
    """Leaving out whole turns of the start around the table, which are the same for everyone."""
    total = float(round.totals[seat])
    for ahead in range(round.rounds_left % round.players):
        total += standings.seat_scores[round.players, (seat - round.starter - ahead) % round.players]
    return total


@kernel
def expected_lead(standings: MatchOdds, round: Round, seat: int) -> float:
    """By how much the seat can expect to beat the best rival, if no card of this round is known."""
    best = math.inf
    for rival in range(round.players):
        if rival != seat:
            best = min(best, expected_total(standings, round, rival))
    lead = best - expected_total(standings, round, seat)
    if round.rounds_left == 0 or round.players == 2:
        return lead
    scale, contenders = noise_scale(standings, round), 0.0
    for rival in range(round.players):
        if rival != seat:
            contenders += math.exp((best - expected_total(standings, round, rival)) / scale)
    return lead - scale * math.log(contenders)


@kernel
def chance_from_lead(lead: float, scale: float) -> float:
    return 1 / (1 + math.exp(-lead / scale))


@kernel
def win_share(standings: MatchOdds, round: Round, seat: int) -> float:
    """The seat's chance of winning once a round has been closed. A shared win counts as its fraction."""
    lead = expected_lead(standings, round, seat)
    if round.rounds_left:
        return chance_from_lead(lead, noise_scale(standings, round))
    level = 0
    for other in range(round.players):
        level += round.totals[other] == round.totals[seat]
    return (lead >= 0) / level
