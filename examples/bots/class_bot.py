"""A starter bot as a Python class. It claims the longest route that it can pay for, or else draws a card.

ttrai tournament --bots py:examples/bots/class_bot.py:LongRoutes,random
"""

from ttrai import Advice, Bot, Budget, Suggestion
from ttrai.board import BoardMove, BoardPosition, Claim, DrawCard


class LongRoutes(Bot):
    version = "1"

    def __init__(self, shortest: str = "3") -> None:
        """Settings arrive as text: `py:examples/bots/class_bot.py:LongRoutes:shortest=4`."""
        self.shortest = int(shortest)

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        return Advice([Suggestion(max(position.legal_moves, key=self.appeal))])

    def appeal(self, move: BoardMove) -> float:
        if isinstance(move, Claim):
            return move.route.length
        return self.shortest - 0.5 if isinstance(move, DrawCard) else 0
