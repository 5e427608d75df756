"""`quick`: the network, with no search."""

from dataclasses import dataclass

from ttrai.board.position import BoardPosition
from ttrai.bot import Advice, Bot, Budget, Suggestion
from ttrai_bots.board.reasons import explained
from ttrai_bots.board.search.study import OpenStudy
from ttrai_bots.board.simulator.views import encode_move
from ttrai_bots.board.warm_up import play_once

SUGGESTIONS = 3
UNLISTED_SCORE = -12.0
"""For a legal move that the network did not think worth scoring."""


def allowed_choices(study: OpenStudy) -> dict[int, float]:
    """The network's scored choices, best first, held to the moves that a client allows."""
    scored, position = study.scored_codes(), study.position
    if position.allowed is None:
        return scored
    allowed = [encode_move(position, move) for move in position.allowed]
    liked = {code: score for code, score in scored.items() if code in allowed}
    return liked or dict.fromkeys(allowed[: 2 * SUGGESTIONS], UNLISTED_SCORE)


def suggestion_for(study: OpenStudy, code: int) -> Suggestion:
    return explained(study.position, study.move(code))


@dataclass(frozen=True)
class Quick(Bot):
    """Plays the network's favourite move, in a fraction of a millisecond, whatever the budget."""

    def suggest(self, position: BoardPosition, budget: Budget, seed: int) -> Advice:
        study = OpenStudy(position, glance=True)
        return Advice([suggestion_for(study, code) for code in list(allowed_choices(study))[:SUGGESTIONS]])

    def prepare(self) -> None:
        play_once(self)
