"""The one validator, through which every pile position from outside passes.

It checks that the cards exist and add up. It does not ask whether play could have led here.
"""

from dataclasses import replace
from typing import Any

from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, describe_cards
from ttrai.errors import InvalidInput
from ttrai.pile.events import Event
from ttrai.pile.moves import Pile, PileMove
from ttrai.pile.position import PilePosition
from ttrai.pile.read_history import check_copies, read_event
from ttrai.pile.referee import position_at
from ttrai.pile.rules import (
    CARD_COUNT,
    COPIES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    PileScore,
    dealt_hand_size,
    together,
    without,
)
from ttrai.pile.shapes import MoveShape, PositionShape
from ttrai.pile.table import Table
from ttrai.schema import Faults, check_player_names, salvage, seats_by_name

_LARGEST_SET = {Pile.SAME: COPIES, Pile.DIFFERENT: len(CARD_COLORS)}


def read_position(data: Any, *, to_play: bool) -> PilePosition:
    """Check a position. With `to_play`, the seat must have a move to make."""
    reader = _Reader(data)
    seat, mover = reader.seat_and_mover()
    reader.need_hand(seat, "the advised player's hand is required")
    reader.need_piles()
    table, history = reader.table(mover), reader.history()
    if to_play and not reader.faults:
        _check_to_play(table, seat)
    reader.faults.check()
    for other, player in enumerate(reader.shape.players):
        if other != seat and player.hand is not None:
            reader.warnings.append(f"Only the size of {player.name}'s hand is used: it is hidden from you.")
    position = position_at(table, seat, history)
    return replace(position, allowed=reader.allowed(position), warnings=tuple(reader.warnings))


def score(data: Any) -> PileScore:
    """Score a position that shows every hand."""
    reader = _Reader(data)
    for seat in range(len(reader.names)):
        reader.need_hand(seat, "scoring needs every player's hand")
    table = reader.table(reader.find_seat("to_move") or 0)
    reader.faults.check()
    return table.score()


def check_under_way(table: Table) -> None:
    if table.over:
        raise InvalidInput("the match is over", "rounds_left")
    if 0 in table.hand_sizes:
        raise InvalidInput(
            f"the round is over: {table.names[table.hand_sizes.index(0)]} has no cards", "players"
        )


def _check_to_play(table: Table, seat: int) -> None:
    check_under_way(table)
    if seat != table.mover:
        raise InvalidInput(f"it is {table.names[table.mover]}'s turn, not {table.names[seat]}'s", "seat")


class _Reader:
    """Reads the parts of one position, gathering its faults and what had to be assumed."""

    def __init__(self, data: Any) -> None:
        self.faults, self.warnings = Faults(), list[str]()
        self.shape = salvage(PositionShape, data, self.faults)
        self._malformed = bool(self.faults)
        given = [player.name for player in self.shape.players]
        names = self.faults.attempt("", check_player_names, given, MIN_PLAYERS, MAX_PLAYERS)
        if names is None:
            self.faults.check()
        self.names = names or ()
        self._seats = seats_by_name(self.names)

    def find_seat(self, key: str) -> int | None:
        name = getattr(self.shape, key)
        return None if name is None else self.faults.attempt(key, self._seats.find, name)

    def seat_and_mover(self) -> tuple[int, int]:
        seat, mover = self.find_seat("seat"), self.find_seat("to_move")
        holders = [place for place, player in enumerate(self.shape.players) if player.hand is not None]
        if seat is None:
            seat = holders[0] if mover is None and len(holders) == 1 else mover
        if seat is None:
            self.faults.check()
            raise InvalidInput("name the player to move, or give that player's hand alone", "to_move")
        return seat, seat if mover is None else mover

    def need_hand(self, seat: int, why: str) -> None:
        field = f"players[{seat}].hand"
        if self.shape.players[seat].hand is None and not self.faults.mentions(field):
            self.faults.add(field, f"{why}, and {self.names[seat]} has none")

    def need_piles(self) -> None:
        for pile in Pile:
            if self._given_pile(pile) == (None, None) and not self.faults.mentions(str(pile)):
                self.faults.add(str(pile), f"give the size of the {pile} pile")

    def table(self, mover: int) -> Table:
        shape = self.shape
        hands = tuple(player.hand or NO_CARDS for player in shape.players)
        piles = tuple(map(self._pile_size, Pile))
        pile_cards = (shape.same_cards, shape.different_cards)
        on_piles = together(*filter(None, pile_cards))
        self.faults.attempt("", check_copies, shape.seen or on_piles, *hands)
        if shape.seen is not None:
            self._check_seen(shape.seen, on_piles, sum(piles))
        shown = sum(piles) if shape.seen is None else sum(shape.seen)
        hand_sizes = self._hand_sizes(shown)
        return Table(
            names=self.names,
            hands=hands,
            hand_sizes=hand_sizes,
            piles=piles,
            pile_cards=pile_cards,
            seen=shape.seen,
            deck_size=self._deck_size(sum(hand_sizes), shown),
            mover=mover if shape.rounds_left else 0,
            totals=tuple(player.total for player in shape.players),
            rounds_left=shape.rounds_left,
            round_starter=self.find_seat("round_starter") or 0,
        )

    def history(self) -> list[Event] | None:
        if self.shape.history is None:
            return None
        events = (
            self.faults.attempt(f"history[{done}]", read_event, entry, len(self.names), self._seats)
            for done, entry in enumerate(self.shape.history)
        )
        return [event for event in events if event]

    def allowed(self, position: PilePosition) -> dict[PileMove, str | int | None] | None:
        def checked(entry: MoveShape) -> PileMove:
            position.table.check(move := entry.move(), position.seat)
            return move

        if self.shape.legal_moves is None:
            return None
        allowed: dict[PileMove, str | int | None] = {}
        for place, entry in enumerate(self.shape.legal_moves):
            if move := self.faults.attempt(f"legal_moves[{place}]", checked, entry):
                allowed.setdefault(move, entry.id)
        self.faults.check()
        return allowed

    def _given_pile(self, pile: Pile) -> tuple[int | None, Cards | None]:
        return getattr(self.shape, str(pile)), getattr(self.shape, f"{pile}_cards")

    def _pile_size(self, pile: Pile) -> int:
        size, cards = self._given_pile(pile)
        size = sum(cards or NO_CARDS) if size is None else size
        if size > _LARGEST_SET[pile]:
            self.faults.add(str(pile), f"a {pile} set has at most {_LARGEST_SET[pile]} cards, not {size}")
        if cards and (sum(cards) != size or max(cards) != (size if pile is Pile.SAME else min(size, 1))):
            self.faults.add(f"{pile}_cards", f"{describe_cards(cards)} is not a {pile} set of {size}")
        return size

    def _check_seen(self, seen: Cards, on_piles: Cards, pile_total: int) -> None:
        if any(lacking := without(on_piles, seen)):
            self.faults.add("seen", f"it includes both piles, but lacks {describe_cards(lacking)} of theirs")
        elif sum(seen) < pile_total:
            self.faults.add(
                "seen", f"it includes both piles, so has at least {pile_total} cards, not {sum(seen)}"
            )

    def _given_hand_size(self, seat: int) -> int | None:
        player = self.shape.players[seat]
        if player.hand is None:
            return player.hand_size
        if player.hand_size not in (None, sum(player.hand)):
            message = f"{player.name}'s hand has {sum(player.hand)} cards, not {player.hand_size}"
            self.faults.add(f"players[{seat}].hand_size", message)
        return sum(player.hand)

    def _hand_sizes(self, shown: int) -> tuple[int, ...]:
        """Hands whose size is not given share the cards that are left, or else are as dealt."""
        sizes = [self._given_hand_size(seat) for seat in range(len(self.names))]
        missing = [seat for seat, size in enumerate(sizes) if size is None]
        spare = CARD_COUNT - shown - (self.shape.deck_size or 0) - sum(filter(None, sizes))
        exact = self.shape.seen is not None and self.shape.deck_size is not None
        for place, seat in enumerate(missing):
            share = max(1, spare // (len(missing) - place))
            sizes[seat] = size = share if exact else min(share, dealt_hand_size(len(sizes)))
            spare -= size
            if not exact or len(missing) > 1:
                self.warnings.append(f"{self.names[seat]}'s number of cards is not given; assuming {size}")
        return tuple(size or 0 for size in sizes)

    def _deck_size(self, held: int, shown: int) -> int:
        given, counted = self.shape.deck_size, self.shape.seen is not None
        deck_size = max(0, CARD_COUNT - held - shown) if given is None else given
        total = held + shown + deck_size
        if not self._malformed and (total > CARD_COUNT or (counted and total < CARD_COUNT)):
            where = "seen" if counted else "on the piles"
            parts = f"{held} in hands, {shown} {where} and {deck_size} in the deck"
            self.faults.add("deck_size", f"the cards must add up to {CARD_COUNT}, but {parts} make {total}")
        if not counted:
            self.warnings.append("The cards played so far are not given, so they cannot be counted.")
            if given is None:
                self.warnings.append(f"The size of the deck is not given; assuming {deck_size}")
        return deck_size
