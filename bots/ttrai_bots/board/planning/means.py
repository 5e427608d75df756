"""The time and the cards that a plan has to work with, and the routes that they would best score with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Route
from ttrai.board.position import BoardPosition
from ttrai.cards import NO_CARDS, Cards, Color
from ttrai_bots.board.planning.pace import CARDS_A_TURN, draws_left
from ttrai_bots.board.planning.payment import TUNNEL_RESERVE
from ttrai_bots.board.planning.prices import Prices
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.compiled.struct import Array

COMFORTABLE_CARDS = 4
"""More cards than this of one colour are slow to collect."""
DRAWS_FOR_A_COLOR = 2
"""The draws that it takes to get one card of a named colour, or a locomotive, that is not on show."""
_DRAWS_STEP = 4
_CLAIM_TRAINS = 0.5
"""Added to a route's length when sharing its gain among its trains, since short ones seldom fill them all."""


class Means(NamedTuple):
    draws: float
    """The time left, as the cards that could be drawn in it. A claim takes as long as `CARDS_A_TURN`."""
    hand: Cards
    row: tuple[Color, ...]
    certain: bool
    """Whether the final round has begun, so that there can be no more time than that."""

    @classmethod
    def of(cls, position: BoardPosition, prices: Prices) -> "Means":
        row = tuple(sorted(position.face_up))
        return cls(draws_left(position, prices.pace), position.hand, row, position.turns_left is not None)

    def roughly(self) -> "Means":
        """With each card held counted as a draw still to come, so that drawing changes nothing."""
        draws = self.draws + sum(self.hand)
        return Means(_DRAWS_STEP * round(draws / _DRAWS_STEP), NO_CARDS, (), self.certain)


class Appraisal(NamedTuple):
    """Each route as one more claim for its points alone."""

    gains: Array
    draws: Array
    """The time that it would take."""
    rates: Array
    """Its gain for each train, or minus infinity if it cannot be had."""


def appraise(survey: Survey, means: Means, trains: int, planned: Sequence[Route]) -> Appraisal:
    """`means` and `trains` are those that the routes already planned leave."""
    arrays, prices, hand = survey.arrays, survey.prices, means.hand
    held = np.array([*hand, max(hand[: Color.LOCOMOTIVE])])[arrays.colors]
    needed = arrays.lengths - arrays.ferry_locomotives + TUNNEL_RESERVE * arrays.tunnels
    short = np.maximum(needed - held, 0) + arrays.ferry_locomotives
    to_draw = short - np.minimum(np.minimum(short, arrays.most_locomotives), hand[Color.LOCOMOTIVE])
    draws = CARDS_A_TURN + to_draw * (1 + prices.wasted_draws)
    overtime = np.maximum(CARDS_A_TURN + DRAWS_FOR_A_COLOR * to_draw - max(means.draws, 0), 0)
    gains = (
        survey.worth + survey.line_values(planned) - prices.missing_card * short - prices.overtime * overtime
    )
    gains -= prices.crowded_card * np.maximum(short - COMFORTABLE_CARDS, 0)
    possible = survey.terrain.open & (arrays.lengths <= trains)
    possible[_tracks(planned)] = False
    if means.certain:
        possible &= overtime == 0
    return Appraisal(gains, draws, np.where(possible, gains / (arrays.lengths + _CLAIM_TRAINS), -np.inf))


def _tracks(routes: Iterable[Route]) -> list[int]:
    return [index for route in routes for index in (route.index, route.twin) if index is not None]
