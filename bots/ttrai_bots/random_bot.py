"""The floor of every rating table."""

from dataclasses import dataclass

from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai.chance import derive_seed
from ttrai.game import Position


@dataclass(frozen=True)
class RandomBot(Bot):
    """Plays any legal move of any game, each as likely as the next."""

    def suggest(self, position: Position, budget: Budget, seed: int) -> Advice:
        moves = position.legal_moves
        move = moves[derive_seed(seed, "random move") % len(moves)]
        return Advice([Suggestion(move, f"Picked at random from {len(moves)} legal moves.")])
