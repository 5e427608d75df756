"""The cards that were laid on each tunnel. A log gives their colour, and not how many were locomotives."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ttrai.board.importing.lines import Says
from ttrai.board.importing.log import Action
from ttrai.board.map import Map
from ttrai.board.rules import OPENING_HAND
from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, Color, count_cards

_MOST_GUESSES = 50


class _Guess(NamedTuple):
    """One way that a player's declined tunnels may have been laid. The likeliest sorts first."""

    colorless: int
    """How many were laid with no card of the colour that was named. The site allows that."""
    unseen_needed: int
    locomotives: int
    unseen: Cards
    """What must have been among the player's cards that the log does not show."""
    laid: tuple[Cards, ...]


def split_payment(cards: Sequence[Color], length: int) -> tuple[Cards, Cards]:
    """What was laid, and what was added. The site lays coloured cards before locomotives."""
    ordered = sorted(cards, key=lambda card: card == Color.LOCOMOTIVE)
    return count_cards(ordered[:length]), count_cards(ordered[length:])


def laid_and_taken_back(actions: Sequence[Action], map: Map) -> dict[Action, Cards]:
    """For each tunnel that one player declined, cards that agree with all that they drew and paid."""
    balance, unseen_cards = Counter[Color](), OPENING_HAND
    guesses = [_Guess(0, 0, 0, NO_CARDS, ())]
    for action in actions:
        if action.kind in (Says.TAKE, Says.DRAW):
            balance.update(action.cards)
            unseen_cards += action.count - len(action.cards)
        elif action.kind is not Says.KEEP:
            grown = sorted(after for guess in guesses for after in _after(guess, action, map, balance))
            distinct = {guess.unseen: guess for guess in reversed(grown)}.values()
            possible = sorted(guess for guess in distinct if guess.unseen_needed <= unseen_cards)
            # With none left, the replay will name the payment that the hand cannot make.
            guesses = possible[:_MOST_GUESSES] or grown[:1]
            balance.subtract(action.cards)
    declined = (action for action in actions if action.kind is Says.DECLINE)
    return dict(zip(declined, guesses[0].laid, strict=True))


def _after(guess: _Guess, action: Action, map: Map, balance: Counter[Color]) -> list[_Guess]:
    """`balance` is the cards seen to be drawn, less those paid."""

    def holding(cards: Cards) -> _Guess:
        unseen = tuple(max(guess.unseen[card], cards[card] - balance[card]) for card in CARD_COLORS)
        return guess._replace(unseen_needed=sum(unseen), unseen=unseen)

    if action.kind is not Says.DECLINE:
        return [holding(count_cards(action.cards))]
    assert action.attempt
    color, length = action.attempt.cards[0], map.routes_between(*action.cities)[0].length
    ways = {
        count_cards([color] * (length - count) + [Color.LOCOMOTIVE] * count) for count in range(length + 1)
    }
    return [
        holding(way)._replace(
            colorless=guess.colorless + (not way[color]),
            locomotives=guess.locomotives + way[Color.LOCOMOTIVE],
            laid=(*guess.laid, way),
        )
        for way in ways
    ]
