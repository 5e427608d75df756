"""The entries of a history: each move, with what chance turned up.

Cards that were not seen are simply left out of a `Cards`, so it may count fewer than there were.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ttrai.cards import NO_CARDS, Cards, Color, cards_to_json
from ttrai.game import Json
from ttrai.pile.moves import PileMove
from ttrai.pile.rules import dealt_hand_size

UNKNOWN = "unknown"

Ending = Literal["out", "deck", "stuck"]
"""A player went out; the deck was too short for a draw; or every hand is down to one card."""


def _partly_known(cards: Cards, size: int) -> dict[str, int] | None:
    if sum(cards) == size:
        return cards_to_json(cards)
    return cards_to_json(cards) | {UNKNOWN: size - sum(cards)} if any(cards) else None


class RoundDeal(NamedTuple):
    turned_up: tuple[Color, ...]
    hands: tuple[Cards, ...]

    def seen_by(self, seat: int | None) -> "RoundDeal":
        hands = (hand if holder == seat else NO_CARDS for holder, hand in enumerate(self.hands))
        return RoundDeal(self.turned_up, tuple(hands))

    def to_json(self) -> Json:
        size = dealt_hand_size(len(self.hands))
        return {
            "turned_up": [str(color) for color in self.turned_up],
            "hands": [_partly_known(hand, size) for hand in self.hands],
        }


class RoundEnd(NamedTuple):
    """The hands are shown to be scored, so all of this is public."""

    reason: Ending
    scores: tuple[int, ...]
    hands: tuple[Cards | None, ...]

    def to_json(self) -> Json:
        return {
            "reason": self.reason,
            "scores": list(self.scores),
            "hands": [None if hand is None else cards_to_json(hand) for hand in self.hands],
        }


class Event(NamedTuple):
    seat: int
    move: PileMove
    draws: int = 0
    drawn: Cards = NO_CARDS
    round_end: RoundEnd | None = None
    deal: RoundDeal | None = None
    """The next round, if this move ended one and the match goes on."""

    def seen_by(self, seat: int | None) -> "Event":
        return self._replace(
            drawn=self.drawn if seat == self.seat else NO_CARDS,
            deal=self.deal.seen_by(seat) if self.deal else None,
        )

    def to_json(self, names: Sequence[str]) -> Json:
        chance = {
            "draws": self.draws,
            "drawn": _partly_known(self.drawn, self.draws),
            "round_end": self.round_end and self.round_end.to_json(),
            "deal": self.deal and self.deal.to_json(),
        }
        entry = {"player": names[self.seat], "move": self.move.to_json()}
        return entry | {key: value for key, value in chance.items() if value}
