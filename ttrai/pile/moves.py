"""The moves of the pile game, and which of them a hand allows."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from ttrai.cards import CARD_COLORS, Cards, cards_to_json, count_cards, describe_cards
from ttrai.errors import Fault, IllegalMove
from ttrai.game import Json
from ttrai.pile.rules import SMALLEST_SET, without


class Pile(IntEnum):
    SAME = 0
    DIFFERENT = 1

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Play:
    """Put a set on a pile, and draw as many cards as lay there."""

    pile: Pile
    cards: Cards

    @property
    def size(self) -> int:
        return sum(self.cards)

    def __str__(self) -> str:
        if self.pile is Pile.SAME:
            return f"play {describe_cards(self.cards)}"
        return f"play {self.size} different ({', '.join(cards_to_json(self.cards))})"

    def to_json(self) -> Json:
        return {"play": str(self.pile), "cards": cards_to_json(self.cards)}


@dataclass(frozen=True, slots=True)
class Pass:
    """All that a hand of one card can do."""

    def __str__(self) -> str:
        return "pass"

    def to_json(self) -> Json:
        return {"pass": True}


PileMove = Play | Pass


def legal_moves(hand: Cards) -> list[PileMove]:
    """Every move that the hand allows, each once."""
    if sum(hand) == 1:
        return [Pass()]
    held = [color for color in CARD_COLORS if hand[color]]
    moves: list[PileMove] = [
        Play(Pile.SAME, count_cards([color] * size))
        for color in held
        for size in range(SMALLEST_SET, hand[color] + 1)
    ]
    for size in range(SMALLEST_SET, len(held) + 1):
        moves += (Play(Pile.DIFFERENT, count_cards(colors)) for colors in combinations(held, size))
    return moves


def count_moves(hand: Cards) -> int:
    """The length of `legal_moves`, without listing up to 500 of them."""
    held = len(hand) - hand.count(0)
    same, different = sum(hand) - held, (1 << held) - held - 1
    return 1 if sum(hand) == 1 else same + different


def check_move(move: PileMove, hand: Cards, unknown: int = 0) -> None:
    """Raise `IllegalMove` unless the hand allows the move. It may also hold some `unknown` cards."""
    if isinstance(move, Pass):
        if sum(hand) + unknown != 1:
            raise IllegalMove(
                f"only a hand of one card may pass, and this one has {sum(hand) + unknown}", "pass"
            )
    elif not isinstance(move, Play):
        raise IllegalMove(f"'{move}' is not a move of the pile game")
    elif faults := _faults_of_set(move) + _faults_of_holding(move.cards, hand, unknown):
        raise IllegalMove(Fault("cards", fault) for fault in faults)


def _faults_of_set(play: Play) -> list[str]:
    if len(play.cards) != len(CARD_COLORS) or min(play.cards) < 0:
        raise IllegalMove(f"a set is a count for each of the {len(CARD_COLORS)} colours", "cards")
    if play.size < SMALLEST_SET:
        return [f"a play is two or more cards, never {'one card' if play.size else 'none'}"]
    if play.pile == Pile.SAME and max(play.cards) < play.size:
        return [f"a same set is all one colour, but this mixes {' and '.join(cards_to_json(play.cards))}"]
    if play.pile == Pile.DIFFERENT and max(play.cards) > 1:
        repeated = " and ".join(str(color) for color in CARD_COLORS if play.cards[color] > 1)
        return [f"a different set has no two cards alike, but this repeats {repeated}"]
    return []


def _faults_of_holding(cards: Cards, hand: Cards, unknown: int) -> list[str]:
    lacking = without(cards, hand)
    if sum(lacking) <= unknown:
        return []
    if unknown:
        return [f"cards not held: {describe_cards(lacking)} cannot be among only {unknown} unknown"]
    return [
        f"cards not held: this plays {cards[color]} {color}, and the hand has {hand[color]}"
        for color in CARD_COLORS
        if lacking[color]
    ]
