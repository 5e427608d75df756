"""The baseline of the pile game."""

from dataclasses import dataclass

from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.cards import Cards, count_cards
from ttrai.pile.moves import Pass, Pile, PileMove, Play
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import SMALLEST_SET
from ttrai_bots.pile.reasons import describe_effect


def largest_sets(hand: Cards) -> list[PileMove]:
    """The largest set for each pile, if the hand has one. Of equal colours it takes the first."""
    most = max(hand)
    plays = (
        Play(Pile.SAME, count_cards([hand.index(most)] * most)),
        Play(Pile.DIFFERENT, tuple(min(count, 1) for count in hand)),
    )
    return [play for play in plays if play.size >= SMALLEST_SET] or [Pass()]


@dataclass(frozen=True)
class Greedy(Bot):
    """Goes out if it can, or else leaves the smallest hand after the draw. A tie goes to `different`."""

    def suggest(self, position: PilePosition, budget: Budget, seed: int) -> Advice:
        held, piles = sum(position.hand), position.table.piles

        def hand_left(move: PileMove) -> tuple[int, bool]:
            if not isinstance(move, Play) or move.size == held:
                return 0, False
            return held - move.size + piles[move.pile], move.pile is Pile.SAME

        move = min(position.allowed or largest_sets(position.hand), key=hand_left)
        return Advice([Suggestion(move, describe_effect(position, move))])
