"""The numbers of the pile game, its set-up table and its scoring."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, Color, count_cards
from ttrai.game import Json

COPIES = 12
"""Cards of each colour. Locomotives are an ordinary colour here."""
ALL_CARDS: Cards = (COPIES,) * len(CARD_COLORS)
CARD_COUNT = sum(ALL_CARDS)
TURNED_UP = 3
FULL_HAND, FULL_HAND_PLAYERS = 12, 3
SMALLEST_SET = 2
MIN_PLAYERS, MAX_PLAYERS = 2, 8
MAX_ROUNDS = 100


def dealt_hand_size(players: int) -> int:
    """Twelve cards, less one for each player over three."""
    return FULL_HAND - max(0, players - FULL_HAND_PLAYERS)


def default_rounds(players: int) -> int:
    """At least four, and everyone starts equally often."""
    return -(-4 // players) * players


def opening_piles(turned_up: Sequence[Color]) -> tuple[Cards, Cards]:
    """The `same` and the `different` pile that the three cards turned up make."""
    counts = count_cards(turned_up)
    color = max(turned_up, key=counts.__getitem__)
    same = count_cards([color] * counts[color])
    return same, without(counts, same)


def hand_score(hand: Cards) -> int:
    """The larger of its most numerous colour and its number of colours."""
    return max(max(hand), len(hand) - hand.count(0))


def together(*sets: Cards) -> Cards:
    return tuple(map(sum, zip(NO_CARDS, *sets, strict=True)))


def without(cards: Cards, taken: Cards) -> Cards:
    """What is left of the cards. A colour never goes below nothing."""
    return tuple(max(0, count - gone) for count, gone in zip(cards, taken, strict=True))


def loose_cards(cards: Cards) -> list[Color]:
    return [color for color in CARD_COLORS for _ in range(cards[color])]


@dataclass(frozen=True, slots=True)
class PileScore:
    """Where the match stands. The lowest total wins."""

    names: tuple[str, ...]
    scores: tuple[int, ...]
    """What each hand scores, in the latest round."""
    totals: tuple[int, ...]
    """Over all rounds, the latest included."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, total in enumerate(self.totals) if total == min(self.totals))

    def to_json(self) -> Json:
        return {
            "players": [
                {"name": name, "score": score, "total": total}
                for name, score, total in zip(self.names, self.scores, self.totals, strict=True)
            ],
            "winners": [self.names[seat] for seat in self.winners],
        }
