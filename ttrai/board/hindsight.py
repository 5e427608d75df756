"""What a player saw at each move of a record, with the gaps in the record filled where that is fair.

Only what the player really knew is ever filled in: their own hand and tickets, and the row.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.position import BoardPosition
from ttrai.board.replay import Replay
from ttrai.board.rules import FULL_DECK, RESET_LOCOMOTIVES, UNKNOWN
from ttrai.board.sampling import unseen_cards
from ttrai.board.supply import loose_cards
from ttrai.cards import CARD_COLORS, Color, count_cards
from ttrai.chance import derive_seed, shuffled
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Decision

if TYPE_CHECKING:
    from ttrai.board.record import BoardRecord

_EVERY_CARD = [(card, copy) for card in CARD_COLORS for copy in range(FULL_DECK[card])]


def known_position(record: "BoardRecord", seat: int, moves: int) -> BoardPosition:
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


def decisions(record: "BoardRecord", seed: int) -> Iterator[Decision]:
    future = _Future(record, seed)
    game = Replay.begin(record)
    for number, event in enumerate(record.history, 1):
        gaps = game.unknown_cards(event.seat), game.supply.row.count(UNKNOWN)
        game.reveal(event)
        view = game.position(event.seat)
        missing = _missing(game, event.seat) + future.missing(game, event.seat)
        assumed = missing or future.complete(game, view, *gaps)
        game.step()
        move = game.holdings[event.seat].history[-1].move
        if move is None and not missing:
            assumed = missing = [f"which tickets {record.names[event.seat]} kept is not recorded"]
        yield Decision(number, event.seat, move, None if missing else view, tuple(assumed))


class _Future:
    """What the rest of a record goes on to show."""

    def __init__(self, record: "BoardRecord", seed: int) -> None:
        self._seed = seed
        self._end = game = Replay.begin(record)
        self._row_ends: list[int] = []
        """For each move, how many unknown cards had been taken from the row by its next reset."""
        for played in range(1, len(record.history) + 1):
            game.step()
            if game.supply.resets or UNKNOWN not in game.supply.row or played == len(record.history):
                self._row_ends += [len(game.shown_in_row)] * (played - len(self._row_ends))

    def missing(self, game: Replay, seat: int) -> list[str]:
        if game.unknown_tickets(seat) > len(self._end.unplaced_tickets(seat)):
            return [f"{game.names[seat]}'s tickets are not recorded"]
        return []

    def complete(self, game: Replay, view: BoardPosition, hand_gaps: int, row_gaps: int) -> list[str]:
        """Fill in the view, and say how. The gaps are counted before the move itself showed anything."""
        assumed = []
        if hand_gaps or row_gaps:
            unseen = list(unseen_cards(view))
            later = self._end.shown_in_hands[view.seat][len(game.shown_in_hands[view.seat]) :]
            wanted = game.unknown_cards(view.seat)
            inferred = [card for card in later[:wanted] if _remove(unseen, card)]
            view.face_up = self._row(game, unseen)
            sampled = self._shuffled(unseen, "hand", view.seat)[: wanted - len(inferred)]
            view.hand = count_cards([*loose_cards(view.hand), *inferred, *sampled])
            if hand_gaps:
                assumed.append(_hand_note(hand_gaps - len(sampled), len(sampled)))
            if row_gaps:
                assumed.append(f"{row_gaps} of the row's cards are sampled, to fit the cards then taken")
        if count := game.unknown_tickets(view.seat):
            unplaced = self._end.unplaced_tickets(view.seat)
            view.tickets += tuple(unplaced[:count])
            if count < len(unplaced):
                assumed.append(f"{count} of the tickets shown at the end are assumed to be held by now")
        return assumed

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
        return [card for card, copy in shuffled(_EVERY_CARD, self._seed, *labels) if copy < unseen[card]]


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
    ways = [f"{inferred} inferred from later payments"] * bool(inferred) + [f"{sampled} sampled"] * bool(
        sampled
    )
    return f"cards of the hand that are not recorded: {' and '.join(ways)}"
