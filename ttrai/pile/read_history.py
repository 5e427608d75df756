"""The parts of a history that read alike in a position and in a record."""

from collections.abc import Sequence
from typing import TypeVar

from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, count_cards
from ttrai.errors import Fault, InvalidInput
from ttrai.names import Names
from ttrai.pile.events import Event, RoundDeal, RoundEnd
from ttrai.pile.rules import (
    COPIES,
    dealt_hand_size,
    together,
)
from ttrai.pile.shapes import DealShape, EventShape, PartlyKnown

T = TypeVar("T")


def check_copies(*sets: Cards) -> None:
    """Refuse more cards of a colour than there are."""
    counts = together(*sets)
    if max(counts) > COPIES:
        raise InvalidInput(
            Fault("", f"{counts[color]} {color} cards are held or seen, and the pile game has only {COPIES}")
            for color in CARD_COLORS
            if counts[color] > COPIES
        )


def read_event(entry: EventShape, players: int, seats: Names[int]) -> Event:
    """An entry of a position's history. It is not replayed, since it may start anywhere."""
    draws = entry.draws or (entry.drawn.size if entry.drawn else 0)
    end = None
    if entry.round_end:
        scores = for_each_seat(entry.round_end.scores, players, "round_end.scores")
        if entry.round_end.reason is None or None in scores:
            raise InvalidInput("give its reason and every score", "round_end")
        hands = for_each_seat(entry.round_end.hands, players, "round_end.hands")
        end = RoundEnd(entry.round_end.reason, tuple(score or 0 for score in scores), hands)
    deal = read_deal(entry.deal, players) if entry.deal else None
    seat = seats.find(entry.player, "player")
    return Event(seat, entry.move.move(), draws, known_cards(entry.drawn, draws, "drawn"), end, deal)


def read_deal(shape: DealShape, players: int) -> RoundDeal:
    hands = for_each_seat(shape.hands, players, "deal.hands")
    size = dealt_hand_size(players)
    deal = RoundDeal(
        tuple(shape.turned_up),
        tuple(known_cards(hand, size, f"deal.hands[{seat}]") for seat, hand in enumerate(hands)),
    )
    check_copies(count_cards(deal.turned_up), *deal.hands)
    return deal


def known_cards(cards: PartlyKnown | None, size: int, field: str) -> Cards:
    if cards is None:
        return NO_CARDS
    if cards.size != size:
        raise InvalidInput(
            f"there are {size} cards here, not {cards.size}; count any unseen as 'unknown'", field
        )
    return cards.cards


def for_each_seat(values: Sequence[T | None] | None, players: int, field: str) -> tuple[T | None, ...]:
    if values is not None and len(values) != players:
        raise InvalidInput(f"give one for each of the {players} players, with null for any unknown", field)
    return tuple(values or [None] * players)
