"""The pile game's statistics: how rounds end, and the penalty points that each ending brings."""

from collections.abc import Iterator, Mapping, Sequence

from ttrai.arena.outcome import Outcome
from ttrai.arena.studies import Case, Figures, Topic
from ttrai.game import Json
from ttrai.pile.referee import PileGame
from ttrai.pile.rules import PileScore

_ENDINGS = {
    "out": "a player went out",
    "deck": "the deck ran out",
    "stuck": "nobody could play",
}


class PileStudy:
    highest_wins = False
    length_unit = "moves"

    def __init__(self, options: Json) -> None:
        """No option changes what is reported."""

    def note(self, game: PileGame, score: PileScore) -> Json:
        history = game.history or ()
        ends = [event.round_end for event in history if event.round_end]
        sources = {
            words: [
                sum(end.scores[seat] for end in ends if end.reason == reason)
                for seat in range(len(game.names))
            ]
            for reason, words in _ENDINGS.items()
        }
        return {"length": len(history), "sources": sources, "endings": [end.reason for end in ends]}

    def topics(self) -> Sequence[Topic]:
        rows = [(words,) for words in _ENDINGS.values()]
        return [Topic("endings", "How rounds end", "The share of all rounds.", ("ending",), rows, ("share",))]

    def cases(self, outcome: Outcome, facts: Json) -> Iterator[Case]:
        for row, reason in enumerate(_ENDINGS):
            yield Case("endings", row, "share", facts["endings"].count(reason), len(facts["endings"]))

    def pictures(self, figures: Figures) -> Mapping[str, str]:
        return {}
