"""Replaying a record through the referee.

Before each move the replay turns over whichever unknown cards and tickets the move shows, and cues
what the record says came off the decks. The referee then applies its usual, strict rules. Cards for
the row are dealt face down, as it were, and turned over to match the row that the entry gives.
"""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self, cast

from ttrai.board import legal
from ttrai.board.annotations import Annotation
from ttrai.board.copies import free_copies, match_copies
from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.map import Map, Ticket
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, PayTunnel
from ttrai.board.position import BoardPosition, Event
from ttrai.board.referee import BoardGame, Deal
from ttrai.board.rules import (
    MAX_DEALT,
    MAX_RESETS,
    OPENING_HAND,
    RESET_LOCOMOTIVES,
    ROW_SIZE,
    TUNNEL_CARDS,
    UNKNOWN,
    Rules,
)
from ttrai.board.supply import loose_cards
from ttrai.board.writing import row_to_json
from ttrai.cards import CARD_COLORS, Cards, Color, count_cards
from ttrai.errors import IllegalMove, InvalidInput


@dataclass(frozen=True)
class Transcript:
    """What a record says. `BoardRecord` adds what can be asked of it."""

    map: Map
    rules: Rules
    names: tuple[str, ...]
    start: Deal | BoardPosition
    history: Sequence[Event]
    """Each move with all that is known of it, whoever saw that."""
    final_tickets: tuple[tuple[Ticket, ...], ...] = ()
    """For each seat, tickets shown at the end, the earliest kept first. Empty if the moves name them."""
    annotations: Mapping[int, Annotation] = field(default_factory=dict, kw_only=True, hash=False)
    """By place in the history."""


class RecordedChance:
    """Turns up what it has been cued with, and unknown cards and tickets after that."""

    def __init__(self) -> None:
        self.cards: deque[Color] = deque()
        self.offers: deque[Sequence[Ticket]] = deque()

    def card(self) -> Color:
        return self.cards.popleft() if self.cards else UNKNOWN

    def tickets(self, count: int, long: bool = False) -> Sequence[Ticket]:
        offer = self.offers[0] if long else self.offers.popleft()
        tickets = [ticket for ticket in offer if ticket.long == long]
        if len(tickets) > count:
            raise IllegalMove(
                f"this offer has {count} {'long' if long else 'regular'} tickets, not {len(tickets)}"
            )
        return tickets

    def reshuffle(self, discards: Cards) -> None:
        """The record says what comes up next."""

    def put_under(self, tickets: Sequence[Ticket], shuffle: bool) -> None:
        """The record says what comes up next."""

    def copy(self) -> Self:
        return type(self)()


def _padded(cards: Sequence[Color], size: int) -> list[Color]:
    return [*cards, *[UNKNOWN] * (size - len(cards))]


def _less(cards: Iterable[Color], others: Iterable[Color]) -> list[Color]:
    """The known cards that are left when the others are taken away, with any locomotives last."""
    return sorted(card for card in (Counter(cards) - Counter(others)).elements() if card != UNKNOWN)


def _text(cards: Sequence[Color]) -> str:
    return ", ".join(row_to_json(cards)) or "empty"


class Replay(BoardGame):
    """A record's game, one move at a time."""

    source: Transcript
    played: int
    lost_count: bool
    """Whether a reset may have gone unrecorded, so that the deck and the discards may be miscounted."""
    joined_late: bool
    """Whether it began from a position, which seldom knows how near the next reshuffle is."""
    shown_in_hands: list[list[Color]]
    """For each seat, the unknown cards that payments have shown, in order."""
    shown_in_row: list[Color]
    """The unknown cards of the row that have been taken, in order."""

    @classmethod
    def begin(cls, record: Transcript) -> Self:
        if isinstance(record.start, BoardPosition):
            return cls._joined(record.start)._reading(record)
        chance, deal = RecordedChance(), record.start
        for hand in deal.hands:
            chance.cards += _padded(loose_cards(hand), OPENING_HAND)
        chance.cards += deal.dealt
        for offer in deal.tickets:
            chance.offers.append(free_copies(record.map, offer, chain.from_iterable(chance.offers)))
        try:
            game = cls.deal(record.map, record.rules, record.names, chance)._reading(record)
            game._settle_row(deal.face_up, deal.resets)
            game._check_cards()
            game._check_tickets()
        except InvalidInput as error:
            raise InvalidInput(str(error), "deal") from None
        return game

    @classmethod
    def _joined(cls, view: BoardPosition) -> Self:
        """The game that a position shows. All that its seat cannot see stays unknown."""
        game = cls(view.map, view.rules, view.names, RecordedChance())
        game.lay_out(view)
        return game

    def _reading(self, record: Transcript) -> Self:
        self.source, self.played, self.lost_count = record, 0, False
        self.joined_late = not isinstance(record.start, Deal)
        self.shown_in_hands, self.shown_in_row = [[] for _ in record.names], []
        return self

    @classmethod
    def after(cls, record: Transcript, moves: int) -> Self:
        game = cls.begin(record)
        for _ in range(moves):
            game.step()
        return game

    @property
    def cues(self) -> RecordedChance:
        return cast(RecordedChance, self.supply.chance)

    def position(self, seat: int) -> BoardPosition:
        view = super().position(seat)
        if isinstance(start := self.source.start, BoardPosition):
            view.warnings = start.warnings
        return view

    def step(self) -> None:
        """Play the next move. An illegal one is named with its number."""
        event = self.source.history[self.played]
        try:
            self.reveal(event)
            self.play(event)
        except InvalidInput as error:
            move = f"keep {event.kept} tickets" if event.move is None else event.move
            named = f"move {self.played + 1} ({self.names[event.seat]}: {move})"
            raise IllegalMove(f"{named}: {error}", f"history[{self.played}]") from None

    def unknown_cards(self, seat: int) -> int:
        return self.players[seat].hand_size - sum(self.holdings[seat].hand)

    def unknown_tickets(self, seat: int) -> int:
        player = self.players[seat]
        return player.ticket_count - player.offer_size - len(self.holdings[seat].tickets)

    def unplaced_tickets(self, seat: int) -> list[Ticket]:
        """Those shown at the end that no move so far has named."""
        shown = self.source.final_tickets[seat] if self.source.final_tickets else ()
        _, unplaced = match_copies(shown, self.holdings[seat].tickets)
        return [ticket for ticket in shown if ticket in unplaced]

    def tickets_out(self) -> list[Ticket]:
        """Those that are known to be held, on offer or out of the game."""
        return [ticket for one in self.holdings for ticket in (*one.tickets, *one.offered, *one.discarded)]

    def _from_the_deck(self, tickets: Sequence[Ticket]) -> tuple[Ticket, ...]:
        """The copies that these must be. One that was returned lies below any that was not."""
        out, under = self.tickets_out(), [ticket for one in self.holdings for ticket in one.returned]
        drawn: list[Ticket] = []
        for ticket in tickets:
            free = [one for one in self.map.copies_of(ticket) if one not in out and one not in drawn]
            drawn.append(min(free, key=under.__contains__, default=ticket))
        return tuple(drawn)

    def reveal(self, event: Event) -> None:
        """Turn over the unknown cards and tickets that a move needs. Doing so twice changes nothing."""
        seat, move, supply = event.seat, event.move, self.supply
        if seat not in self.movers or not isinstance(move, DrawCard):
            self.end_short_turn()
        if isinstance(move, DrawCard) and move.color is not None:
            if move.color not in supply.row and UNKNOWN in supply.row:
                self._show_row([move.color])
                self.shown_in_row.append(move.color)
                self._check_cards()
        elif isinstance(move, Claim | PayTunnel | BuildStation):
            laid = loose_cards(self.tunnel.laid) if self.tunnel else []
            held = loose_cards(self.holdings[seat].hand)
            shown = _less(loose_cards(move.pay) + laid, held)
            if len(shown) <= self.unknown_cards(seat):
                self.holdings[seat].hand = count_cards(held + shown)
                self.shown_in_hands[seat] += shown
                self._check_cards()
            elif self.unknown_cards(seat):
                legal.check_phase(self.view(seat), type(move))
                unknown = self.unknown_cards(seat)
                raise IllegalMove(
                    f"the hand lacks {_text(shown)}, and only {unknown} of its cards are unknown"
                )
        elif isinstance(move, Keep):
            holding = self.holdings[seat]
            named = sorted(match_copies(move.tickets, holding.offered)[1], key=str)
            holding.offered += self._from_the_deck(
                named[: self.players[seat].offer_size - len(holding.offered)]
            )
            self._check_tickets()

    def end_short_turn(self) -> None:
        """No second card follows the first. With no deck, that shows a row of nothing but locomotives."""
        if self.cards_drawn and not self.supply.cards_left:
            self._show_row([LOCOMOTIVE] * ROW_SIZE)
            if not self._has_second_card():
                self._end_turn()

    def _show_row(self, cards: Iterable[Color]) -> None:
        """Put these in the place of the row's unknown cards, as far as there are any."""
        shown = iter(cards)
        self.supply.row = tuple(next(shown, card) if card == UNKNOWN else card for card in self.supply.row)

    def play(self, event: Event) -> None:
        """Play the next move, which has been revealed, and hold the table to what its entry says."""
        if any(ticket.long for ticket in event.offered):
            raise IllegalMove("long tickets are dealt only at the start")
        self.cues.cards = deque([*self._cards_off_the_deck(event), *event.dealt])
        self.cues.offers = deque([event.offered and self._from_the_deck(event.offered)])
        if event.move is None:
            self._keep_unnamed(event.seat, event.kept)
        else:
            self.apply(event.move, event.seat)
        if event.reshuffled and not self.supply.reshuffled:
            if not (self.lost_count or self.joined_late):
                raise IllegalMove(
                    f"there was no reshuffle: the deck still holds {self.supply.deck_size} cards"
                )
            self.supply.reshuffle()
        self._check_cards()
        if isinstance(event.move, DrawTickets):
            self._check_tickets()
        self.played += 1

    def _note(self, event: Event) -> None:
        """The row is settled before the move goes into the history, which must show it."""
        entry = self.source.history[self.played]
        self._settle_row(entry.face_up, entry.resets)
        if self.cards_drawn and not self._has_second_card():
            self._end_turn()
        if event.move is not None and self.supply.row_changed:
            event = self._event(event.seat, event.move, event.card, event.tunnel_cards)
        super()._note(event)

    def _keep_unnamed(self, seat: int, count: int) -> None:
        view = self.view(seat)
        legal.check_phase(view, Keep)
        legal.check_keep_count(view, count)
        if count == len(view.offered_tickets) == self.players[seat].offer_size:
            self.apply(Keep(frozenset(view.offered_tickets)), seat)
        else:
            self.supply.start_move()
            self._keep(seat, count, None)
            self._note(Event(seat, None, count))

    def _cards_off_the_deck(self, event: Event) -> Sequence[Color]:
        if event.move == DrawCard():
            return [UNKNOWN if event.card is None else event.card]
        if isinstance(event.move, Claim) and event.move.route.tunnel:
            count = min(TUNNEL_CARDS, self.supply.cards_left)
            if len(event.tunnel_cards) > count:
                raise IllegalMove(f"only {count} cards were left to turn up, not {len(event.tunnel_cards)}")
            return _padded(event.tunnel_cards, count)
        return []

    def _tunnel_cost(self, laid: Cards, turned_up: Sequence[Color]) -> int:
        """Where the cards turned up are unknown, the next move shows what they cost."""
        known = super()._tunnel_cost(laid, turned_up)
        following = [event.move for event in self.source.history[self.played + 1 : self.played + 2]]
        match following:
            case [PayTunnel(pay)]:
                needed = sum(pay)
            case [DeclineTunnel()]:
                needed = 1
            case _:
                needed = 0
        return max(known, min(needed, known + turned_up.count(UNKNOWN)))

    def _settle_row(self, stated: Sequence[Color] | None, resets: int) -> None:
        """Bring the row to the one that is stated, by way of the resets that are stated or implied."""
        supply, resetting = self.supply, self.rules.three_locomotive_reset
        if resetting and (supply.row_changed or self.lost_count):
            for _ in range(supply.resets, resets or self._resets_implied(stated)):
                lacking = RESET_LOCOMOTIVES - supply.row.count(LOCOMOTIVE)
                if lacking <= supply.row.count(UNKNOWN) and supply.cards_left:
                    self._show_row([LOCOMOTIVE] * lacking)
                    supply.reset_row()
        if resets and resets != supply.resets:
            raise IllegalMove(f"the row was reset {supply.resets} times here, not {resets}")
        if stated is not None:
            if len(stated) != len(supply.row) or self._has_lost_cards(stated):
                raise IllegalMove(f"the row cannot be {_text(stated)}: the moves leave {_text(supply.row)}")
            self._show_row(_less(stated, supply.row))
            if UNKNOWN not in stated:
                supply.row = tuple(stated)
        # Among few cards, a reset can deal much the same row again and so leave no trace.
        unsure = UNKNOWN in supply.row or supply.resets > resets or supply.cards_left <= MAX_DEALT
        self.lost_count |= resetting and unsure

    def _has_lost_cards(self, stated: Sequence[Color]) -> bool:
        return len(_less(self.supply.row, stated)) > stated.count(UNKNOWN)

    def _resets_implied(self, stated: Sequence[Color] | None) -> int:
        """The fewest resets that explain a row. Nothing else removes a card that nobody took."""
        supply = self.supply
        if stated is None:
            return 0
        lost_cards = self._has_lost_cards(stated)
        if stated.count(LOCOMOTIVE) < RESET_LOCOMOTIVES or not supply.row_changed:
            return int(lost_cards)
        if not (lost_cards or supply.resets or self.lost_count or supply.cards_left <= MAX_DEALT):
            raise IllegalMove("a row with three locomotives is replaced at once: give the new row")
        return MAX_RESETS

    def _check_cards(self) -> None:
        supply, deck = self.supply, self.map.deck
        if supply.endless:
            return
        loose = (*supply.row, *(self.tunnel.turned_up if self.tunnel else ()))
        piles = [supply.discards, *(holding.hand for holding in self.holdings)]
        for color, counts in zip(CARD_COLORS, zip(*piles, strict=True), strict=True):
            excess = sum(counts) + loose.count(color) - deck[color]
            if excess > 0:
                if not (self.lost_count or self.joined_late) or excess > supply.discards[color]:
                    found = deck[color] + excess
                    raise IllegalMove(f"that makes {found} {color} cards, and only {deck[color]} exist")
                # The discards must have been reshuffled sooner than the count says.
                supply.discards = tuple(
                    n - excess * (card == color) for card, n in enumerate(supply.discards)
                )
                supply.unseen_discards += excess

    def _check_tickets(self) -> None:
        for ticket, count in Counter(self.tickets_out()).items():
            if count > 1:
                raise IllegalMove(f"the ticket {ticket} has already been dealt, and is not in the deck")
