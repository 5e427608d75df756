"""`expert`: the network's best moves, tried on worlds sampled from its beliefs."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from ttrai.board.moves import BoardMove
from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Budget, Judge, Suggestion
from ttrai.errors import InvalidInput
from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.model.weights import BoardNetworkPlayer
from ttrai_bots.board.quick import first_choices
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.search.candidates import is_closing
from ttrai_bots.board.search.decision import Search
from ttrai_bots.board.search.root import Root
from ttrai_bots.board.search.settings import SearchSettings
from ttrai_bots.board.warm_up import play_once

TOP_LEVEL = 5
TEMPERATURES = {1: 6.5, 2: 5.0, 3: 3.7, 4: 2.6}
"""How far a lower level strays from the network's favourite. docs/strength.md has the ratings."""


def _stray(root: Root, temperature: float, seed: int) -> Suggestion:
    """A move that the network finds plausible. It strays in its cards and claims, but not in its tickets."""
    position, scores = root.position, root.allowed_choices()
    favourite = next(iter(scores))
    if position.offered_tickets or position.turns_left is not None:
        return explained(position, root.move(favourite))
    codes = [code for code in scores if code != DRAW_TICKETS or code == favourite]
    weights = [math.exp((scores[code] - scores[favourite]) / temperature) for code in codes]
    return explained(position, root.move(random.Random(seed).choices(codes, weights)[0]))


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
            return Advice([_stray(Root(position, self.evaluators), TEMPERATURES[self.level], seed)])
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
