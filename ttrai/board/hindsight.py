"""What a player saw at each move of a record, with the gaps in the record filled where that is fair.

Only what the player really knew is ever filled in: their own hand and tickets, and the row.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from ttrai.board.annotations import Annotation
from ttrai.board.copies import free_copies
from ttrai.board.keeps import UnnamedKeep, may_hold_unknown, share_out
from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.map import MAX_CARDS, Ticket
from ttrai.board.position import BoardPosition
from ttrai.board.replay import Replay, Transcript
from ttrai.board.rules import RESET_LOCOMOTIVES, UNKNOWN
from ttrai.board.sampling import unseen_cards
from ttrai.board.supply import loose_cards
from ttrai.cards import CARD_COLORS, Color, count_cards
from ttrai.chance import derive_seed, shuffled
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Decision, Move


def known_position(record: Transcript, seat: int, moves: int) -> BoardPosition:
    """The seat's view after so many moves, with nothing assumed."""
    game = Replay.after(record, moves)
    view, name = game.position(seat), record.names[seat]
    missing = _missing(game, seat)
    if count := game.unknown_cards(seat):
        missing.append(f"{count} of {name}'s cards are unknown: give the opening hand and each blind draw")
    if count := game.unknown_tickets(seat):
        missing.append(f"{count} of {name}'s tickets are unknown: name those that were kept")
    if UNKNOWN in view.face_up:
        missing.append("the row is not wholly known: give face_up with the latest move")
    if missing:
        raise InvalidInput(Fault("history", text) for text in missing)
    return view


def _missing(game: Replay, seat: int) -> list[str]:
    """What cannot be filled in by sampling, because the decision would then be another one."""
    missing = []
    if len(game.holdings[seat].offered) < game.players[seat].offer_size:
        missing.append(f"the tickets offered to {game.names[seat]} are not recorded")
    if game.tunnel and UNKNOWN in game.tunnel.turned_up:
        missing.append("the cards turned up for the tunnel are not recorded")
    return missing


def decisions(record: Transcript, seed: int) -> Iterator[Decision]:
    future = _Future(record, seed)
    game = Replay.begin(record)
    for place, event in enumerate(record.history):
        gaps = game.unknown_cards(event.seat), game.supply.row.count(UNKNOWN)
        game.reveal(event)
        view = game.position(event.seat)
        missing = _missing(game, event.seat) + future.missing(game, event.seat)
        assumed = missing or future.complete(game, view, *gaps)
        doubtful = future.doubtful(game, view) if assumed and not missing else frozenset()
        game.step()
        move = game.holdings[event.seat].history[-1].move
        if move is None and not missing:
            assumed = missing = [f"which tickets {record.names[event.seat]} kept is not recorded"]
        log_number = record.annotations.get(place, Annotation()).log_number
        position = None if missing else view
        yield Decision(place + 1, event.seat, move, position, tuple(assumed), doubtful, log_number)


class _Gap(NamedTuple):
    """A card that came into a hand unrecorded."""

    arrived: int
    """After so many moves."""
    card: Color | None = None
    spent: float = math.inf
    """The place in the history of the payment that is taken to show it."""


class _UnknownCards:
    """One player's unrecorded cards. Each that a payment shows is any of those that had come by then."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._gaps: list[_Gap] = []

    def follow(self, game: Replay, seat: int) -> None:
        """Take note of the latest move."""
        shown = game.shown_in_hands[seat]
        for count in range(sum(gap.card is not None for gap in self._gaps), len(shown)):
            free = [place for place, gap in enumerate(self._gaps) if gap.card is None]
            place = free[derive_seed(self._seed, count) % len(free)]
            self._gaps[place] = self._gaps[place]._replace(card=shown[count], spent=game.played - 1)
        self._gaps += [_Gap(game.played)] * (game.unknown_cards(seat) + len(shown) - len(self._gaps))

    def spent_later(self, played: int) -> list[Color]:
        held = (gap for gap in self._gaps if gap.arrived <= played < gap.spent)
        return [gap.card for gap in held if gap.card is not None]

    def surely_held(self, played: int) -> list[Color]:
        """Those that are spent before another unrecorded card comes."""
        next_arrival = min((gap.arrived for gap in self._gaps if gap.arrived > played), default=math.inf)
        return [gap.card for gap in self._gaps if gap.card is not None and played < gap.spent < next_arrival]


class _UnknownTickets:
    """One player's tickets that no move names, shared out among their keeps."""

    def __init__(self, sizes: Mapping[int, int], end: Replay, seat: int, seed: int) -> None:
        """`sizes` says how many came after each number of moves."""
        unplaced = end.unplaced_tickets(seat)
        named = [end.source.annotations.get(played - 1, Annotation()).among for played in sizes]
        stated = [dict.fromkeys(chain.from_iterable(map(end.map.copies_of, among))) for among in named]
        in_order = iter([ticket for ticket in unplaced if not any(ticket in among for among in stated)])
        self._times, self._shown, self._by_order = list(sizes), len(unplaced), not any(stated)
        self._keeps = [
            UnnamedKeep(size, tuple(one for one in among if one in unplaced) or tuple(islice(in_order, size)))
            for size, among in zip(sizes.values(), stated, strict=True)
        ]
        self._shares = share_out(self._keeps, seed) or []
        places = range(len(self._shares))
        self._known = next((place for place in places if may_hold_unknown(self._keeps, place)), len(places))

    def held(self, played: int) -> tuple[Ticket, ...] | None:
        """None if one of them may be a ticket that the record never names."""
        made = bisect(self._times, played)
        return tuple(chain.from_iterable(self._shares[:made])) if made <= self._known else None

    def notes(self, played: int) -> list[str]:
        keeps = self._keeps[: bisect(self._times, played)]
        count, candidates = sum(keep.size for keep in keeps), {one for keep in keeps for one in keep.among}
        if len(candidates) > count:
            return [f"the order in which the tickets came: {count} sampled from {len(candidates)}"]
        if self._by_order and 0 < count < self._shown:
            return [f"the order in which the tickets came: the first {count} of those listed at the end"]
        return []


class _Future:
    """What the rest of a record goes on to show."""

    def __init__(self, record: Transcript, seed: int) -> None:
        self._seed, seats = seed, range(len(record.names))
        self._end = game = Replay.begin(record)
        # So many decks stand for an endless one that no hand can use them up.
        decks = 1 + MAX_CARDS // sum(game.map.deck) if game.map.endless_deck else 1
        self._deck = [count * decks for count in game.map.deck]
        self._row_ends: list[int] = []
        """For each move, how many unknown cards had been taken from the row by its next reset."""
        self._cards = [_UnknownCards(derive_seed(seed, "cards", seat)) for seat in seats]
        keeps: list[dict[int, int]] = [{} for _ in seats]

        def follow(seat: int) -> None:
            self._cards[seat].follow(game, seat)
            if count := game.unknown_tickets(seat) - sum(keeps[seat].values()):
                keeps[seat][game.played] = count

        for seat in seats:
            follow(seat)
        for played, event in enumerate(record.history, 1):
            game.step()
            follow(event.seat)
            if game.supply.resets or UNKNOWN not in game.supply.row or played == len(record.history):
                self._row_ends += [len(game.shown_in_row)] * (played - len(self._row_ends))
        self._tickets = [_UnknownTickets(keeps[seat], game, seat, seed) for seat in seats]

    def missing(self, game: Replay, seat: int) -> list[str]:
        if self._tickets[seat].held(game.played) is None:
            return [f"{game.names[seat]}'s tickets are not recorded"]
        return []

    def complete(self, game: Replay, view: BoardPosition, hand_gaps: int, row_gaps: int) -> list[str]:
        """Fill in the view, and say how. The gaps are counted before the move itself showed anything."""
        assumed, cards, tickets = [], self._cards[view.seat], self._tickets[view.seat]
        if hand_gaps or row_gaps:
            unseen = list(self._deck if view.map.endless_deck else unseen_cards(view))
            wanted = game.unknown_cards(view.seat)
            inferred = [card for card in cards.spent_later(game.played) if _remove(unseen, card)]
            view.face_up = self._row(game, unseen)
            sampled = self._shuffled(unseen, "hand", view.seat)[: wanted - len(inferred)]
            view.hand = count_cards([*loose_cards(view.hand), *inferred, *sampled])
            if hand_gaps:
                guessed = wanted - min(len(inferred), len(cards.surely_held(game.played)))
                assumed.append(_hand_note(hand_gaps - guessed, guessed))
            if row_gaps:
                assumed.append(f"cards of the row that are not recorded: {row_gaps} sampled")
        own = (*view.tickets, *view.offered_tickets, *view.discarded_tickets)
        view.tickets += free_copies(view.map, tickets.held(game.played) or (), own)
        return assumed + tickets.notes(game.played)

    def doubtful(self, game: Replay, view: BoardPosition) -> frozenset[Move]:
        """The moves of a completed view that would not be legal without its sampled cards."""
        hand = [*loose_cards(game.holdings[view.seat].hand), *self._cards[view.seat].surely_held(game.played)]
        row = tuple(card for card in game.supply.row if card != UNKNOWN)
        sure = replace(view, hand=count_cards(hand), face_up=row)
        return frozenset(view.legal_moves).difference(sure.legal_moves)

    def _row(self, game: Replay, unseen: list[int]) -> tuple[Color, ...]:
        """Each card that is later taken came from a slot at random. The first from each lies there now."""
        row = list(game.supply.row)
        gaps = [slot for slot, card in enumerate(row) if card == UNKNOWN]
        takes = range(len(game.shown_in_row), self._row_ends[game.played]) if gaps else ()
        for take in takes:
            slot, card = gaps[derive_seed(self._seed, "slot", take) % len(gaps)], self._end.shown_in_row[take]
            if row[slot] == UNKNOWN and _fits(game, row, card) and _remove(unseen, card):
                row[slot] = card
        pool = self._shuffled(unseen, "row", self._row_ends[game.played])
        for slot in gaps:
            if row[slot] == UNKNOWN:
                row[slot] = next((card for card in pool if _fits(game, row, card)), pool[0])
                pool.remove(row[slot])
                _remove(unseen, row[slot])
        return tuple(row)

    def _shuffled(self, unseen: Sequence[int], *labels: int | str) -> list[Color]:
        """The unseen cards as they lie in one shuffle of all, so that a guess lasts from move to move."""
        every_card = [(card, copy) for card in CARD_COLORS for copy in range(self._deck[card])]
        return [card for card, copy in shuffled(every_card, self._seed, *labels) if copy < unseen[card]]


def _fits(game: Replay, row: Sequence[Color], card: Color) -> bool:
    """Whether the card could join the row without causing a reset."""
    resets = game.rules.three_locomotive_reset and row.count(LOCOMOTIVE) + 1 >= RESET_LOCOMOTIVES
    return card != LOCOMOTIVE or not resets


def _remove(unseen: list[int], card: Color) -> bool:
    """Take a card from those unseen, if there is one."""
    if unseen[card] <= 0:
        return False
    unseen[card] -= 1
    return True


def _hand_note(inferred: int, sampled: int) -> str:
    counts = {"inferred from later payments": inferred, "sampled": sampled}
    ways = " and ".join(f"{count} {way}" for way, count in counts.items() if count)
    return f"cards of the hand that are not recorded: {ways}"
