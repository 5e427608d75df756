"""A match written down: the deals, the moves and the draws, of which any hidden card may be unknown."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ttrai.cards import NO_CARDS, Cards, Color, count_cards
from ttrai.chance import derive_seed, shuffled
from ttrai.errors import InvalidInput
from ttrai.game import Decision, Json
from ttrai.pile.events import Event, RoundDeal
from ttrai.pile.moves import Play
from ttrai.pile.position import PilePosition
from ttrai.pile.referee import PileGame, position_at
from ttrai.pile.rules import ALL_CARDS, PileScore, loose_cards, together, without
from ttrai.pile.table import Table

VERSION = 2
"""The latest, which added `start`. A record that begins with a deal is still written as version 1."""


def replay_event(table: Table, event: Event) -> Table:
    """The table after an event that is known to be sound."""
    table = table.after(event.move, event.drawn)
    if event.round_end is None:
        return table
    return table.showing(event.round_end.hands).after_round(event.round_end.scores, event.deal)


@dataclass(frozen=True)
class PileRecord:
    """Get one from `read_record` or `Game.record`."""

    names: tuple[str, ...]
    rounds: int
    """The first included."""
    start: RoundDeal | PilePosition
    history: tuple[Event, ...]

    @property
    def game(self) -> str:
        return "pile"

    @cached_property
    def tables(self) -> list[Table]:
        """The table before each move, and after the last. Each counts the cards that the record shows."""
        if isinstance(self.start, RoundDeal):
            tables = [Table.dealt(self.names, self.start, self.rounds)]
        else:
            first = self.start.table
            tables = [replace(first, seen=first.seen or together(*filter(None, first.pile_cards)))]
        for event in self.history:
            tables.append(replay_event(tables[-1], event))
        return tables

    def decisions(self, seed: int = 0) -> Iterator[Decision]:
        completed = _Completion(self, seed).record()
        for done, event in enumerate(self.history):
            unknown = self.tables[done].unknown(event.seat)
            assumed = f"cards of the hand that are not recorded: {unknown} sampled"
            position = completed.position(event.seat, done)
            yield Decision(done + 1, event.seat, event.move, position, (assumed,) if unknown else ())

    def position(self, seat: int, moves: int | None = None) -> PilePosition:
        table = self._table_after(moves)
        self._need_hand(table, seat)
        position = position_at(table, seat, self.history[:moves])
        if isinstance(self.start, PilePosition) and table.rounds_left == self.rounds:
            return replace(position, warnings=self.start.warnings)
        return position

    def table(self, moves: int | None = None) -> Json:
        return self._table_after(moves).to_json()

    def score(self) -> PileScore:
        table = self.tables[-1]
        if table.over and (last_round := self.history[-1].round_end):
            return PileScore(self.names, last_round.scores, table.totals)
        for seat in range(len(self.names)):
            self._need_hand(table, seat)
        return table.score()

    def to_json(self) -> Json:
        dealt = isinstance(self.start, RoundDeal)
        return {
            "version": 1 if dealt else VERSION,
            "game": self.game,
            "players": list(self.names),
            "rounds": self.rounds,
            "deal" if dealt else "start": self.start.to_json(),
            "history": [event.to_json(self.names) for event in self.history],
        }

    def _table_after(self, moves: int | None) -> Table:
        if moves is not None and not 0 <= moves <= len(self.history):
            raise InvalidInput(f"the record has {len(self.history)} moves, not {moves}", "moves")
        table = self.tables[-1 if moves is None else moves]
        if isinstance(self.start, PilePosition) and self.start.table.seen is None:
            # The cards played before the start were not counted, so this round's count is not the whole.
            joined = max(table.rounds_left, 1) == self.rounds
            return replace(table, seen=None) if joined else table
        return table

    def _need_hand(self, table: Table, seat: int) -> None:
        if not 0 <= seat < len(self.names):
            raise InvalidInput(f"there is no seat {seat} at a table of {len(self.names)}", "seat")
        if table.unknown(seat):
            raise InvalidInput(
                f"the record leaves {table.unknown(seat)} of {self.names[seat]}'s cards unknown"
            )


class RecordedMatch(PileGame):
    """A match that was dealt, and so can be written down."""

    def record(self) -> PileRecord:
        assert self.start is not None and self.history is not None
        deal, rounds = self.start
        return PileRecord(self.names, rounds, deal, self.history)


class _Completion:
    """Chooses a record's unknown cards at random, so that all that was played or shown was held.

    A gap is an unknown card. It is known by its seat and by how many moves had been made when it came.
    """

    def __init__(self, record: PileRecord, seed: int) -> None:
        self._record = record
        self._seed = seed
        self._gaps: list[list[int]] = [[] for _ in record.names]
        self._chosen: defaultdict[tuple[int, int], list[Color]] = defaultdict(list)

    def record(self) -> PileRecord:
        record = self._record
        self._choose()
        history = [
            event._replace(deal=self._dealt(event.deal, done))
            if event.deal
            else event._replace(drawn=self._with_chosen(event.drawn, event.seat, done))
            for done, event in enumerate(record.history, 1)
        ]
        return replace(record, start=self._started(record.start), history=tuple(history))

    def _choose(self) -> None:
        tables = self._record.tables
        self._open_round(tables[0], 0)
        for done, event in enumerate(self._record.history, 1):
            before = tables[done - 1]
            if isinstance(event.move, Play):
                self._fill(event.seat, without(event.move.cards, before.hands[event.seat]), done)
            self._gaps[event.seat] += [done] * (event.draws - sum(event.drawn))
            if event.round_end:
                last = before.after(event.move, event.drawn)
                shown = last.showing(event.round_end.hands)
                for seat, hand in enumerate(shown.hands):
                    self._fill(seat, without(hand, last.hands[seat]), done)
                self._close_round(shown, done)
            if event.deal:
                self._open_round(tables[done], done)
        self._close_round(tables[-1], len(tables))

    def _open_round(self, table: Table, done: int) -> None:
        self._gaps = [[done] * table.unknown(seat) for seat in range(len(table.names))]

    def _fill(self, seat: int, cards: Cards, done: int) -> None:
        """Put cards that the seat turned out to hold into any of its gaps so far."""
        gaps = self._gaps[seat]
        for card in loose_cards(cards):
            gap = gaps.pop(derive_seed(self._seed, "gap", done, seat, len(gaps)) % len(gaps))
            self._chosen[seat, gap].append(card)

    def _close_round(self, table: Table, done: int) -> None:
        """Fill the gaps that are left from the cards that never appeared."""
        if any(self._gaps):
            spare = without(ALL_CARDS, together(table.seen or NO_CARDS, *table.hands))
            cards = shuffled(loose_cards(spare), self._seed, "spare", done)
            for seat, gaps in enumerate(self._gaps):
                self._fill(seat, count_cards(cards.pop() for _ in gaps), done)

    def _with_chosen(self, known: Cards, seat: int, done: int) -> Cards:
        return together(known, count_cards(self._chosen[seat, done]))

    def _started(self, start: RoundDeal | PilePosition) -> RoundDeal | PilePosition:
        if isinstance(start, RoundDeal):
            return self._dealt(start, 0)
        hands = (self._with_chosen(hand, seat, 0) for seat, hand in enumerate(start.table.hands))
        return replace(start, table=replace(start.table, hands=tuple(hands)))

    def _dealt(self, deal: RoundDeal, done: int) -> RoundDeal:
        hands = (self._with_chosen(hand, seat, done) for seat, hand in enumerate(deal.hands))
        return RoundDeal(deal.turned_up, tuple(hands))
