"""The rules of a turn and of a match, apart from where the cards come from.

The referee feeds a table from a shuffled deck, and a replay feeds it from a record.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from ttrai.cards import NO_CARDS, Cards, cards_to_json, count_cards
from ttrai.errors import IllegalMove
from ttrai.game import Json
from ttrai.pile.events import Ending, RoundDeal
from ttrai.pile.moves import Pile, PileMove, Play, check_move
from ttrai.pile.rules import (
    CARD_COUNT,
    TURNED_UP,
    PileScore,
    dealt_hand_size,
    hand_score,
    opening_piles,
    together,
    without,
)

T = TypeVar("T")


def _with(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    return (*values[:place], value, *values[place + 1 :])


@dataclass(frozen=True, slots=True)
class Table:
    """A match at one moment, with as much of each hand as is known."""

    names: tuple[str, ...]
    hands: tuple[Cards, ...]
    """The known cards of each hand."""
    hand_sizes: tuple[int, ...]
    piles: tuple[int, ...]
    """The size of each `Pile`."""
    pile_cards: tuple[Cards | None, ...]
    seen: Cards | None
    """Every card shown this round, both piles included."""
    deck_size: int
    mover: int
    """0 when the match is over."""
    totals: tuple[int, ...]
    """From the rounds that are over."""
    rounds_left: int
    """This round included, so 0 when the match is over."""
    round_starter: int

    @classmethod
    def dealt(
        cls,
        names: tuple[str, ...],
        deal: RoundDeal,
        rounds_left: int,
        starter: int = 0,
        totals: Sequence[int] = (),
    ) -> Self:
        """The start of a round."""
        size, piles = dealt_hand_size(len(names)), opening_piles(deal.turned_up)
        return cls(
            names=names,
            hands=deal.hands,
            hand_sizes=(size,) * len(names),
            piles=tuple(map(sum, piles)),
            pile_cards=piles,
            seen=count_cards(deal.turned_up),
            deck_size=CARD_COUNT - TURNED_UP - size * len(names),
            mover=starter,
            totals=tuple(totals) or (0,) * len(names),
            rounds_left=rounds_left,
            round_starter=starter,
        )

    @property
    def over(self) -> bool:
        return self.rounds_left == 0

    def unknown(self, seat: int) -> int:
        """How many cards of the seat's hand are not known."""
        return self.hand_sizes[seat] - sum(self.hands[seat])

    def check(self, move: PileMove, seat: int) -> None:
        """Raise `IllegalMove` unless the seat may make the move now."""
        if self.over:
            raise IllegalMove("the match is over")
        if seat != self.mover:
            raise IllegalMove(f"it is {self.names[self.mover]}'s turn")
        check_move(move, self.hands[seat], self.unknown(seat))

    def outcome(self, move: PileMove) -> tuple[int, Ending | None]:
        """How many cards a legal move draws, and why it ends the round if it does."""
        if not isinstance(move, Play):
            return 0, "stuck" if max(self.hand_sizes) == 1 else None
        if move.size == self.hand_sizes[self.mover]:
            return 0, "out"
        if self.piles[move.pile] > self.deck_size:
            return 0, "deck"
        return self.piles[move.pile], None

    def after(self, move: PileMove, drawn: Cards) -> Self:
        """The table after a legal move. `drawn` is what is known of the cards that it draws."""
        seat, next_seat = self.mover, (self.mover + 1) % len(self.names)
        if not isinstance(move, Play):
            return replace(self, mover=next_seat)
        draws, _ = self.outcome(move)
        return replace(
            self,
            hands=_with(self.hands, seat, together(without(self.hands[seat], move.cards), drawn)),
            hand_sizes=_with(self.hand_sizes, seat, self.hand_sizes[seat] - move.size + draws),
            piles=_with(self.piles, move.pile, move.size),
            pile_cards=_with(self.pile_cards, move.pile, move.cards),
            seen=None if self.seen is None else together(self.seen, move.cards),
            deck_size=self.deck_size - draws,
            mover=next_seat,
        )

    def showing(self, hands: Sequence[Cards | None]) -> Self:
        """The same table, now that some hands have been shown."""
        return replace(self, hands=tuple(new or old for new, old in zip(hands, self.hands, strict=True)))

    def after_round(self, scores: Sequence[int], deal: RoundDeal | None) -> Self:
        """Add a round's scores, and start the next round. The last has no `deal` after it."""
        totals = tuple(total + score for total, score in zip(self.totals, scores, strict=True))
        if deal is None:
            return replace(self, totals=totals, rounds_left=0, mover=0)
        starter = (self.round_starter + 1) % len(self.names)
        return self.dealt(self.names, deal, self.rounds_left - 1, starter, totals)

    def score(self) -> PileScore:
        """As if the match ended now. Every hand must be known."""
        scores = tuple(map(hand_score, self.hands))
        return PileScore(self.names, scores, (self if self.over else self.after_round(scores, None)).totals)

    def seen_by(self, seat: int) -> Self:
        """The same table with the other hands hidden."""
        return replace(self, hands=_with((NO_CARDS,) * len(self.names), seat, self.hands[seat]))

    def to_json(self) -> Json:
        """What a spectator sees."""
        shown = {f"{pile}_cards": self.pile_cards[pile] for pile in Pile} | {"seen": self.seen}
        return {
            "game": "pile",
            "to_move": None if self.over else self.names[self.mover],
            "players": [
                {"name": name, "hand_size": size, "total": total}
                for name, size, total in zip(self.names, self.hand_sizes, self.totals, strict=True)
            ],
            **{str(pile): self.piles[pile] for pile in Pile},
            **{key: cards_to_json(cards) for key, cards in shown.items() if cards is not None},
            "deck_size": self.deck_size,
            "rounds_left": self.rounds_left,
            "round_starter": self.names[self.round_starter],
        }
