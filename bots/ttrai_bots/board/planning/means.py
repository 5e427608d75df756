"""The time and the cards that a plan has to work with."""

from typing import NamedTuple

from ttrai.board.position import BoardPosition
from ttrai.cards import NO_CARDS, Cards, Color
from ttrai_bots.board.planning.pace import draws_left
from ttrai_bots.board.planning.prices import Prices

COMFORTABLE_CARDS = 4
"""More cards than this of one colour are slow to collect."""
DRAWS_FOR_A_COLOR = 2
"""The draws that it takes to get one card of a named colour, or a locomotive, that is not on show."""
_DRAWS_STEP = 4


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
        """With each card held counted as a draw still to come, so that drawing seldom changes it."""
        draws = self.draws + sum(self.hand)
        return Means(_DRAWS_STEP * round(draws / _DRAWS_STEP), NO_CARDS, (), self.certain)
