"""`expert`: the network's best moves, tried on worlds sampled from its beliefs."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Budget, Judge
from ttrai.errors import InvalidInput
from ttrai_bots.board.model.weights import BoardNetworkPlayer
from ttrai_bots.board.planning.proposals import prepare_proposals
from ttrai_bots.board.quick import first_choices
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.search.candidates import is_closing
from ttrai_bots.board.search.decision import Search
from ttrai_bots.board.search.levels import stray
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.board.warm_up import play_once

TOP_LEVEL = 5


@dataclass(frozen=True)
class Expert(SearchSettings, BoardNetworkPlayer, Judge):
    """The strongest bot, and the one that analysis rests on."""

    level: int = TOP_LEVEL
    """From 1 to 5. Only the top level searches or estimates; `evaluate` always does."""

    def __post_init__(self) -> None:
        if not 1 <= self.level <= TOP_LEVEL:
            raise InvalidInput(f"level must be from 1 to {TOP_LEVEL}, not {self.level}", "bot")
        SearchSettings.__post_init__(self)
        BoardNetworkPlayer.__post_init__(self)

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        if self.level < TOP_LEVEL:
            root = Root(position, self.evaluators)
            temperatures = root.fitted["temperatures"][int(len(position.players) > 2)]
            move = stray(root, float(temperatures[self.level - 1]), seed)
            return Advice([explained(position, move)])
        if self.endgame_only and not is_closing(position):
            return first_choices(position, self.evaluators)
        return Search(position, self.evaluators, self, budget, seed).choose()

    def shortlist(self, position: BoardPosition, count: int, budget: Budget, seed: int) -> Advice:
        return Search(position, self.evaluators, self, budget, seed).shortlist(count)

    def evaluate(
        self, position: BoardPosition, moves: Sequence[BoardMove], budget: Budget, seed: int
    ) -> Advice:
        return Search(position, self.evaluators, self, budget, seed).compare(moves)

    def prepare(self) -> None:
        play_once(Expert())
        prepare_proposals()
