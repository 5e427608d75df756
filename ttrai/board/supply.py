"""The train cards on the table, and the source of whatever turns up."""

import copy
from collections.abc import Sequence
from operator import add
from typing import Protocol, Self

from ttrai.board.map import Map, Ticket
from ttrai.board.rules import MAX_RESETS, RESET_LOCOMOTIVES, ROW_SIZE, UNKNOWN, Rules
from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, Color
from ttrai.chance import derive_seed, shuffled


class Chance(Protocol):
    """Says what turns up. The referee keeps the counts, and never asks for more than a deck holds."""

    def card(self) -> Color:
        """The top card of the deck, or `UNKNOWN`."""

    def reshuffle(self, discards: Cards) -> None:
        """The deck is empty, and these become the new one."""

    def tickets(self, count: int, long: bool = False) -> Sequence[Ticket]:
        """So many from the top of the regular or the long tickets, less any that are unknown."""

    def put_under(self, tickets: Sequence[Ticket], shuffle: bool) -> None:
        """Return tickets to the bottom of the deck, to come up again in this order unless shuffled."""

    def copy(self) -> Self: ...


def loose_cards(counts: Sequence[int]) -> list[Color]:
    """Counts as single cards, in the order of the colours."""
    return [color for color, count in zip(CARD_COLORS, counts, strict=True) for _ in range(count)]


class SeededChance:
    """Shuffled decks, each with its top at the end. Stored games replay from a seed: change no shuffle."""

    def __init__(
        self, map: Map, seed: int, deck: list[Color], tickets: list[Ticket], long: list[Ticket]
    ) -> None:
        self.seed = seed
        self._endless = loose_cards(map.deck) if map.endless_deck else []
        self._endless_drawn = 0
        self.deck = deck
        self.ticket_deck = tickets
        self.long_deck = long
        self.reshuffles = 0

    @classmethod
    def for_new_game(cls, map: Map, seed: int) -> Self:
        return cls(
            map,
            seed,
            [] if map.endless_deck else shuffled(loose_cards(map.deck), seed, "cards"),
            shuffled([ticket for ticket in map.tickets if not ticket.long], seed, "tickets"),
            shuffled([ticket for ticket in map.tickets if ticket.long], seed, "long tickets"),
        )

    def card(self) -> Color:
        if self.deck:
            return self.deck.pop()
        self._endless_drawn += 1
        return self._endless[derive_seed(self.seed, "endless", self._endless_drawn) % len(self._endless)]

    def reshuffle(self, discards: Cards) -> None:
        self.reshuffles += 1
        self.deck = shuffled(loose_cards(discards), self.seed, "reshuffle", self.reshuffles)

    def tickets(self, count: int, long: bool = False) -> Sequence[Ticket]:
        deck = self.long_deck if long else self.ticket_deck
        return [deck.pop() for _ in range(count)]

    def put_under(self, tickets: Sequence[Ticket], shuffle: bool) -> None:
        self.ticket_deck[:0] = shuffled(tickets, self.seed, "returns") if shuffle else reversed(tickets)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.deck, twin.ticket_deck, twin.long_deck = self.deck[:], self.ticket_deck[:], self.long_deck[:]
        return twin


class Supply:
    """The deck, the row and the discards. It notes what each move did to them, for the history."""

    def __init__(self, map: Map, rules: Rules, chance: Chance) -> None:
        self.rules = rules
        self.endless = map.endless_deck
        """The deck then stays full, and the discards empty."""
        self.chance = chance
        self.deck_size = sum(map.deck)
        self.row: tuple[Color, ...] = ()
        self.discards = NO_CARDS
        self.unseen_discards = 0
        self.start_move()

    def start_move(self) -> None:
        self.row_changed = False
        self.dealt: tuple[Color, ...] = ()
        self.resets = 0
        self.reshuffled = False

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.chance = self.chance.copy()
        return twin

    @property
    def cards_left(self) -> int:
        """In the deck and the discards together."""
        return self.deck_size + sum(self.discards) + self.unseen_discards

    def draw(self) -> Color:
        """The top card. The discards are reshuffled only now, when a card is needed and there is no deck."""
        if not self.deck_size:
            self.reshuffle()
        if not self.endless:
            self.deck_size -= 1
        return self.chance.card()

    def reshuffle(self) -> None:
        self.chance.reshuffle(self.discards)
        self.deck_size, self.discards, self.unseen_discards = self.cards_left, NO_CARDS, 0
        self.reshuffled = True

    def take(self, card: Color) -> None:
        """Take a card from the row, and replace it at once."""
        slot = self.row.index(card)
        self.row = self.row[:slot] + self._deal(1) + self.row[slot + 1 :]
        self.row_changed = True
        if len(self.row) < ROW_SIZE:
            self.row += self._deal(ROW_SIZE - len(self.row))
        self.reset_row()

    def discard(self, pay: Cards, loose: Sequence[Color] = ()) -> None:
        """Discard a payment and any loose cards, which at once fill the gaps in the row."""
        if not self.endless:
            self.discards = tuple(map(add, self.discards, pay))
        self._discard_loose(loose)
        self.fill_row()

    def fill_row(self) -> None:
        if len(self.row) < ROW_SIZE and self.cards_left:
            self.row += self._deal(ROW_SIZE - len(self.row))
            self.row_changed = True
            self.reset_row()

    def reset_row(self) -> None:
        """Replace a row of three locomotives, unless there are no other cards or it keeps happening."""
        while (
            self.row.count(Color.LOCOMOTIVE) >= RESET_LOCOMOTIVES
            and self.rules.three_locomotive_reset
            and self.resets < MAX_RESETS
            and self.cards_left
        ):
            self.resets += 1
            self._discard_loose(self.row)
            self.row = self._deal(ROW_SIZE)

    def _deal(self, wanted: int) -> tuple[Color, ...]:
        cards: tuple[Color, ...] = ()
        while len(cards) < wanted and (self.deck_size or self.cards_left):
            cards += (self.draw(),)
        self.dealt += cards
        return cards

    def _discard_loose(self, cards: Sequence[Color]) -> None:
        if cards and not self.endless:
            self.discards = tuple(self.discards[color] + cards.count(color) for color in CARD_COLORS)
            self.unseen_discards += cards.count(UNKNOWN)
