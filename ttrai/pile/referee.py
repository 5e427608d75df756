"""The referee: it holds the hidden cards, and plays a match by the rules of the table."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Self

from ttrai.cards import Color, count_cards
from ttrai.chance import shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Json, Record
from ttrai.pile.events import Event, RoundDeal, RoundEnd
from ttrai.pile.moves import PileMove
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import (
    ALL_CARDS,
    TURNED_UP,
    PileScore,
    dealt_hand_size,
    hand_score,
    loose_cards,
    together,
)
from ttrai.pile.shapes import read_move
from ttrai.pile.table import Table


def _shuffle_and_deal(players: int, seed: int, rounds_left: int) -> tuple[RoundDeal, tuple[Color, ...]]:
    """A round's deal, and the deck that is left. Stored games rely on this never changing."""
    cards = iter(shuffled(loose_cards(ALL_CARDS), seed, "pile", rounds_left))
    turned_up = tuple(islice(cards, TURNED_UP))
    hands = tuple(count_cards(islice(cards, dealt_hand_size(players))) for _ in range(players))
    return RoundDeal(turned_up, hands), tuple(cards)


def _seen_by(seat: int, history: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(event.seen_by(seat) for event in history)


def position_at(table: Table, seat: int, history: Sequence[Event] | None) -> PilePosition:
    """The seat's view of a table, and of the history that led to it."""
    read_history = None if history is None else partial(_seen_by, seat, history)
    return PilePosition(table.seen_by(seat), seat, PileGame.sampled, read_history)


class PileGame:
    """A match in progress, hidden cards and all. Its state is replaced, never changed in place."""

    def __init__(self, state: Table, deck: Sequence[Color], seed: int) -> None:
        """Play on from a table whose hands are all known. The deck is listed from the top."""
        self.state = state
        self.deck = tuple(deck)
        self.seed = seed
        """Deals the later rounds."""
        self.history: tuple[Event, ...] | None = None
        self.start: tuple[RoundDeal, int] | None = None
        """The first deal and the number of rounds. None in a match that was sampled from a position."""

    @classmethod
    def deal(cls, names: Sequence[str], seed: int, rounds: int) -> Self:
        deal, deck = _shuffle_and_deal(len(names), seed, rounds)
        game = cls(Table.dealt(tuple(names), deal, rounds), deck, seed)
        game.history, game.start = (), (deal, rounds)
        return game

    @classmethod
    def sampled(cls, position: PilePosition, seed: int) -> Self:
        """A match that looks like the position from its seat, with the hidden cards dealt at random."""
        view = position.table
        cards = iter(shuffled(loose_cards(position.unseen), seed, "pile sample"))
        hands = tuple(
            together(known, count_cards(islice(cards, size - sum(known))))
            for known, size in zip(view.hands, view.hand_sizes, strict=True)
        )
        game = cls(replace(view, hands=hands), tuple(islice(cards, view.deck_size)), seed)
        game.history = position.history
        return game

    @property
    def names(self) -> tuple[str, ...]:
        return self.state.names

    @property
    def movers(self) -> tuple[int, ...]:
        return () if self.over else (self.state.mover,)

    @property
    def over(self) -> bool:
        return self.state.over

    def position(self, seat: int) -> PilePosition:
        return position_at(self.state, seat, self.history)

    def table(self) -> Json:
        return self.state.to_json()

    def events(self, seat: int | None, start: int = 0) -> list[Json]:
        return [event.seen_by(seat).to_json(self.names) for event in (self.history or ())[start:]]

    def apply(self, move: PileMove | Json | str, seat: int | None = None) -> None:
        """Play a move, or its JSON or text. `IllegalMove` changes nothing."""
        mover, move = self.state.mover, read_move(move) if isinstance(move, dict | str) else move
        self.state.check(move, mover if seat is None else seat)
        draws, ending = self.state.outcome(move)
        drawn, self.deck = count_cards(self.deck[:draws]), self.deck[draws:]
        self.state = self.state.after(move, drawn)
        event = Event(mover, move, draws, drawn)
        if ending:
            hands = self.state.hands
            scores = tuple(map(hand_score, hands))
            event = event._replace(round_end=RoundEnd(ending, scores, hands), deal=self._deal_next_round())
            self.state = self.state.after_round(scores, event.deal)
        if self.history is not None:
            self.history += (event,)

    def _deal_next_round(self) -> RoundDeal | None:
        if self.state.rounds_left == 1:
            return None
        deal, self.deck = _shuffle_and_deal(len(self.names), self.seed, self.state.rounds_left - 1)
        return deal

    def copy(self) -> Self:
        return copy.copy(self)

    def score(self) -> PileScore:
        return self.state.score()

    def record(self) -> Record:
        """Only a `RecordedMatch` has one."""
        raise InvalidInput("a match that was sampled from a position has no record: its deal is unknown")
