"""Reading a record, which is checked by replaying it."""

from collections.abc import Mapping
from dataclasses import replace
from math import isqrt
from typing import Any

from ttrai.cards import NO_CARDS, describe_cards
from ttrai.errors import Fault, InvalidInput
from ttrai.names import Names, quote
from ttrai.pile.events import Ending, Event, RoundEnd
from ttrai.pile.position import PilePosition
from ttrai.pile.read_history import check_copies, for_each_seat, known_cards, read_deal
from ttrai.pile.record import VERSION, PileRecord, replay_event
from ttrai.pile.rules import (
    COPIES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    default_rounds,
    hand_score,
    without,
)
from ttrai.pile.shapes import EventShape, RecordShape, RoundEndShape
from ttrai.pile.table import Table
from ttrai.pile.validator import check_under_way, read_position
from ttrai.schema import MISSING, Faults, check_player_names, join, seats_by_name, validate


def read_record(data: Any) -> PileRecord:
    """Check a record by replaying it."""
    # A later version may have other keys, so this comes before the shape.
    version = data.get("version") if isinstance(data, Mapping) else None
    if version is not None and str(version) not in map(str, range(1, VERSION + 1)):
        raise InvalidInput(f"this ttrai reads up to version {VERSION}, not {quote(version)}", "version")
    shape = validate(RecordShape, data)
    begun = _read_dealt(shape) if shape.start is None else _read_started(shape)
    table, seats, history = begun.tables[0], seats_by_name(begun.names), []
    for done, entry in enumerate(shape.history):
        try:
            history.append(_replay_entry(entry, table, seats))
        except InvalidInput as error:
            raise type(error)(
                Fault(join(f"history[{done}]", field), f"move {done + 1}: {message}")
                for field, message in error.faults
            ) from None
        table = replay_event(table, history[-1])
    return replace(begun, history=tuple(history))


def _read_dealt(shape: RecordShape) -> PileRecord:
    if shape.players is None or shape.deal is None:
        raise InvalidInput(MISSING, "players" if shape.players is None else "deal")
    names = check_player_names(shape.players, MIN_PLAYERS, MAX_PLAYERS)
    rounds = shape.rounds or default_rounds(len(names))
    return PileRecord(names, rounds, read_deal(shape.deal, len(names)), ())


def _read_started(shape: RecordShape) -> PileRecord:
    if shape.deal is not None:
        raise InvalidInput("a record begins with a deal or from a position, not both", "deal")
    faults = Faults()
    start = faults.attempt("start", _read_start, shape.start)
    faults.check()
    assert start is not None
    if shape.players not in (None, list(start.names)):
        faults.add("players", f"the position has {', '.join(start.names)}, in that order")
    if shape.rounds not in (None, start.table.rounds_left):
        faults.add("rounds", f"the position has {start.table.rounds_left} left, not {shape.rounds}")
    faults.check()
    return PileRecord(start.names, start.table.rounds_left, start, ())


def _read_start(data: Any) -> PilePosition:
    position = read_position(data, to_play=False)
    check_under_way(position.table)
    return replace(position, allowed=None)


def _replay_entry(entry: EventShape, table: Table, seats: Names[int]) -> Event:
    seat, move = seats.find(entry.player, "player"), entry.move.move()
    table.check(move, seat)
    draws, ending = table.outcome(move)
    if entry.draws not in (None, draws):
        raise InvalidInput(f"this move draws {draws}, not {entry.draws}", "draws")
    event = Event(seat, move, draws, known_cards(entry.drawn, draws, "drawn"))
    table = table.after(move, event.drawn)
    check_copies(table.seen or NO_CARDS, *table.hands)
    if ending is None:
        if entry.round_end or entry.deal:
            raise InvalidInput("this move does not end the round", "round_end" if entry.round_end else "deal")
        return event
    if entry.deal is None and table.rounds_left > 1:
        raise InvalidInput(
            "the round ends here: give the next deal or, if there was none, lower rounds", "deal"
        )
    if entry.deal and table.rounds_left == 1:
        raise InvalidInput("the last round ends here: for another deal, raise rounds", "deal")
    return event._replace(
        round_end=_read_round_end(entry.round_end or RoundEndShape(), ending, table),
        deal=read_deal(entry.deal, len(table.names)) if entry.deal else None,
    )


def _read_round_end(shape: RoundEndShape, ending: Ending, table: Table) -> RoundEnd:
    if shape.reason not in (None, ending):
        raise InvalidInput(f"the round ends as {ending!r}, not {shape.reason!r}", "round_end.reason")
    hands = for_each_seat(shape.hands, len(table.names), "round_end.hands")
    for seat, hand in enumerate(hands):
        if hand and (sum(hand) != table.hand_sizes[seat] or any(without(table.hands[seat], hand))):
            holding = f"{table.hand_sizes[seat]} cards, with {describe_cards(table.hands[seat])} known"
            raise InvalidInput(f"{table.names[seat]} holds {holding}", f"round_end.hands[{seat}]")
    table = table.showing(hands)
    check_copies(table.seen or NO_CARDS, *table.hands)
    scores = for_each_seat(shape.scores, len(table.names), "round_end.scores")
    return RoundEnd(
        ending,
        tuple(_read_score(score, table, seat) for seat, score in enumerate(scores)),
        tuple(None if table.unknown(seat) else hand for seat, hand in enumerate(table.hands)),
    )


def possible_scores(table: Table, seat: int) -> tuple[int, int]:
    """The least and the most that a seat's hand can score, by what is known of it."""
    size, known = table.hand_sizes[seat], hand_score(table.hands[seat])
    # A hand that scores s has at most s colours of s cards each.
    return max(known, isqrt(size - 1) + 1) if size else 0, min(known + table.unknown(seat), COPIES)


def _read_score(given: int | None, table: Table, seat: int) -> int:
    """A seat's score for the round, held to what is known of its hand."""
    name, field = table.names[seat], f"round_end.scores[{seat}]"
    least, most = possible_scores(table, seat)
    if given is None and least < most:
        raise InvalidInput(f"the round ends here: give {name}'s score or hand", field)
    if given is not None and not least <= given <= most:
        possible = f"{least} to {most}" if least < most else least
        raise InvalidInput(f"{name}'s hand scores {possible}, not {given}", field)
    return least if given is None else given
