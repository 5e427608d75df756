"""`quick`: the network, with no search."""

from dataclasses import dataclass

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget
from ttrai_bots.board.model.weights import BoardNetworkPlayer
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.warm_up import play_once
from ttrai_bots.network_player import Evaluators

SUGGESTIONS = 3


def first_choices(position: BoardPosition, evaluators: Evaluators) -> Advice:
    root = Root(position, evaluators, glance=True)
    return Advice([explained(position, root.move(code)) for code in list(root.allowed_choices)[:SUGGESTIONS]])


@dataclass(frozen=True)
class Quick(BoardNetworkPlayer, Bot):
    """Plays the network's favourite move, in a fraction of a millisecond, whatever the budget."""

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        return first_choices(position, self.evaluators)

    def prepare(self) -> None:
        play_once(Quick())
