"""Replaying a record through the referee.

Before each move the replay turns over whichever unknown cards and tickets the move shows, and cues
what the record says came off the decks. The referee then applies its usual, strict rules.
"""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self, cast

from ttrai.board import legal
from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.map import Ticket
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, PayTunnel
from ttrai.board.position import Event
from ttrai.board.referee import BoardGame
from ttrai.board.rules import FULL_DECK, OPENING_HAND, RESET_LOCOMOTIVES, ROW_SIZE, TUNNEL_CARDS, UNKNOWN
from ttrai.board.supply import loose_cards
from ttrai.board.writing import row_to_json
from ttrai.cards import CARD_COLORS, Cards, Color, count_cards
from ttrai.errors import IllegalMove, InvalidInput

if TYPE_CHECKING:
    from ttrai.board.record import BoardRecord

_RESET_ROW = (LOCOMOTIVE,) * RESET_LOCOMOTIVES + (UNKNOWN,) * (ROW_SIZE - RESET_LOCOMOTIVES)
"""All that is known of a row that was reset."""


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

    source: "BoardRecord"
    played: int
    lost_count: bool
    """Whether a reset may have gone unrecorded, so that the deck and the discards may be miscounted."""
    shown_in_hands: list[list[Color]]
    """For each seat, the unknown cards that payments have shown, in order."""
    shown_in_row: list[Color]
    """The unknown cards of the row that have been taken, in order."""

    @classmethod
    def begin(cls, record: "BoardRecord") -> Self:
        chance, deal = RecordedChance(), record.deal
        for hand in deal.hands:
            chance.cards += _padded(loose_cards(hand), OPENING_HAND)
        chance.cards += deal.dealt or (*_RESET_ROW * deal.resets, *(deal.face_up or ()))
        chance.offers += deal.tickets
        try:
            game = cls.deal(record.map, record.rules, record.names, chance)
            game.source, game.played, game.lost_count = record, 0, False
            game.shown_in_hands, game.shown_in_row = [[] for _ in record.names], []
            game._check_row(deal.face_up, deal.resets)
            game._check_cards()
            game._check_tickets()
        except InvalidInput as error:
            raise InvalidInput(str(error), "deal") from None
        return game

    @classmethod
    def after(cls, record: "BoardRecord", moves: int) -> Self:
        game = cls.begin(record)
        for _ in range(moves):
            game.step()
        return game

    @property
    def cues(self) -> RecordedChance:
        return cast(RecordedChance, self.supply.chance)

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
        return [ticket for ticket in shown if ticket not in self.holdings[seat].tickets]

    def reveal(self, event: Event) -> None:
        """Turn over the unknown cards and tickets that a move needs. Doing so twice changes nothing."""
        seat, move, supply = event.seat, event.move, self.supply
        if seat not in self.movers or not isinstance(move, DrawCard):
            self.end_short_turn()
        if isinstance(move, DrawCard) and move.color is not None:
            if move.color not in supply.row and UNKNOWN in supply.row:
                self._show_row([move.color])
                self.shown_in_row.append(move.color)
        elif isinstance(move, Claim | PayTunnel | BuildStation):
            laid = loose_cards(self.tunnel.laid) if self.tunnel else []
            held = loose_cards(self.holdings[seat].hand)
            shown = _less(loose_cards(move.pay) + laid, held)
            if len(shown) <= self.unknown_cards(seat):
                self.holdings[seat].hand = count_cards(held + shown)
                self.shown_in_hands[seat] += shown
            elif self.unknown_cards(seat):
                legal.check_phase(self.view(seat), type(move))
                unknown = self.unknown_cards(seat)
                raise IllegalMove(
                    f"the hand lacks {_text(shown)}, and only {unknown} of its cards are unknown"
                )
        elif isinstance(move, Keep):
            holding = self.holdings[seat]
            named = sorted(move.tickets.difference(holding.offered), key=str)
            holding.offered += tuple(named[: self.players[seat].offer_size - len(holding.offered)])
            self._check_tickets()

    def end_short_turn(self) -> None:
        """No second card follows the first. With no deck, that shows a row of nothing but locomotives."""
        if self.cards_drawn and not self.supply.cards_left:
            self._show_row([LOCOMOTIVE] * ROW_SIZE)
            if not self._has_second_card():
                self._end_turn()

    def _show_row(self, cards: Iterable[Color]) -> list[Color]:
        """Put these in the place of the row's unknown cards, and give back those left over."""
        left = deque(cards)
        self.supply.row = tuple(
            left.popleft() if card == UNKNOWN and left else card for card in self.supply.row
        )
        return list(left)

    def play(self, event: Event) -> None:
        """Play the next move, which has been revealed, and hold the table to what its entry says."""
        chance, supply = self.cues, self.supply
        if event.move is None:
            supply.start_move()
            self._keep_unnamed(event.seat, event.kept)
            self._show_row(_less(event.face_up or (), supply.row))
        else:
            legal.check(self.view(event.seat), event.move)
            chance.cards = deque([*self._cards_off_the_deck(event), *self._cards_for_the_row(event)])
            chance.offers = deque([event.offered])
            self.apply(event.move, event.seat)
        if any(ticket.long for ticket in event.offered):
            raise IllegalMove("long tickets are dealt only at the start")
        self._catch_up(event)
        self._check_row(event.face_up, event.resets)
        self._check_cards()
        if isinstance(event.move, DrawTickets):
            self._check_tickets()
        self.played += 1

    def _keep_unnamed(self, seat: int, count: int) -> None:
        view = self.view(seat)
        legal.check_phase(view, Keep)
        legal.check_keep_count(view, count)
        if count == len(view.offered_tickets) == self.players[seat].offer_size:
            self.apply(Keep(frozenset(view.offered_tickets)), seat)
        else:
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

    def _cards_for_the_row(self, event: Event) -> Sequence[Color]:
        """What was dealt to the row, as far as that follows from the row after the move."""
        if event.dealt:
            return event.dealt
        taken = (
            [event.move.color] if isinstance(event.move, DrawCard) and event.move.color is not None else []
        )
        staying, after = _less(self.supply.row, taken), event.face_up or ()
        slots = ROW_SIZE - len(self.supply.row) + len(taken)
        lacking = RESET_LOCOMOTIVES - staying.count(LOCOMOTIVE)
        may_reset = self.rules.three_locomotive_reset and lacking <= slots + self.supply.row.count(UNKNOWN)
        # Only a reset removes cards that nobody took.
        vanished = event.face_up is not None and len(_less(staying, after)) > after.count(UNKNOWN)
        resets = (event.resets or vanished) if may_reset else 0
        if not resets:
            return self._show_row(_less(after, staying))
        self._show_row([LOCOMOTIVE] * (lacking - slots))
        if not slots:
            return []
        first = _padded([LOCOMOTIVE] * min(slots, lacking), slots)
        return [*first, *_RESET_ROW * (resets - 1), *after]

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

    def _catch_up(self, event: Event) -> None:
        """Where the row has been unknown, allow for the resets that may have gone unrecorded."""
        supply = self.supply
        stale = event.face_up and _less(event.face_up, supply.row)
        if stale and self.lost_count and not supply.row_changed:
            self.cues.cards = deque(event.face_up or ())
            supply.reset_row()
        if event.reshuffled and not supply.reshuffled:
            if not self.lost_count:
                raise IllegalMove(
                    f"there was no reshuffle, since the deck still holds {supply.deck_size} cards"
                )
            supply.reshuffle()

    def _check_row(self, stated: Sequence[Color] | None, resets: int) -> None:
        supply = self.supply
        if stated is not None:
            if len(stated) != len(supply.row) or _less(stated, supply.row):
                if supply.resets > resets and stated.count(LOCOMOTIVE) >= RESET_LOCOMOTIVES:
                    raise IllegalMove("a row with three locomotives is replaced at once: give the new row")
                raise IllegalMove(f"the row cannot be {_text(stated)}: the moves make it {_text(supply.row)}")
            if UNKNOWN not in stated:
                supply.row = tuple(stated)
        if resets and resets != supply.resets:
            raise IllegalMove(f"the row was reset {supply.resets} times here, not {resets}")
        self.lost_count |= UNKNOWN in supply.row and self.rules.three_locomotive_reset

    def _check_cards(self) -> None:
        supply = self.supply
        loose = (*supply.row, *(self.tunnel.turned_up if self.tunnel else ()))
        piles = [supply.discards, *(holding.hand for holding in self.holdings)]
        for color, counts in zip(CARD_COLORS, zip(*piles, strict=True), strict=True):
            excess = sum(counts) + loose.count(color) - FULL_DECK[color]
            if excess > 0:
                if not self.lost_count or excess > supply.discards[color]:
                    found = FULL_DECK[color] + excess
                    raise IllegalMove(f"that makes {found} {color} cards, and only {FULL_DECK[color]} exist")
                # The discards must have been reshuffled sooner than the count says.
                supply.discards = tuple(
                    n - excess * (card == color) for card, n in enumerate(supply.discards)
                )
                supply.unseen_discards += excess

    def _check_tickets(self) -> None:
        out = Counter(
            ticket for one in self.holdings for ticket in (*one.tickets, *one.offered, *one.discarded)
        )
        for ticket, count in out.items():
            if count > 1:
                raise IllegalMove(f"the ticket {ticket} has already been dealt, and is not in the deck")
