"""Reading a history: a record's by replaying it, and a position's as it stands."""

from collections.abc import Mapping, Sequence
from math import isqrt
from typing import Any, TypeVar

from ttrai.cards import CARD_COLORS, NO_CARDS, Cards, count_cards, describe_cards
from ttrai.errors import Fault, InvalidInput
from ttrai.names import Names, quote
from ttrai.pile.events import Deal, Ending, Event, RoundEnd
from ttrai.pile.record import VERSION, PileRecord, replay_event
from ttrai.pile.rules import (
    COPIES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    dealt_hand_size,
    default_rounds,
    hand_score,
    together,
    without,
)
from ttrai.pile.shapes import DealShape, EventShape, PartlyKnown, RecordShape, RoundEndShape
from ttrai.pile.table import Table
from ttrai.schema import check_player_names, join, seats_by_name, validate

T = TypeVar("T")


def check_copies(*sets: Cards) -> None:
    """Refuse more cards of a colour than there are."""
    counts = together(*sets)
    if max(counts) > COPIES:
        raise InvalidInput(
            Fault("", f"{counts[color]} {color} cards are held or seen, and the pile game has only {COPIES}")
            for color in CARD_COLORS
            if counts[color] > COPIES
        )


def read_record(data: Any) -> PileRecord:
    """Check a record by replaying it."""
    # A later version may have other keys, so this comes before the shape.
    version = data.get("version") if isinstance(data, Mapping) else None
    if version is not None and str(version) != str(VERSION):
        raise InvalidInput(f"this ttrai reads version {VERSION}, not {quote(version)}", "version")
    shape = validate(RecordShape, data)
    names = check_player_names(shape.players, MIN_PLAYERS, MAX_PLAYERS)
    rounds = shape.rounds or default_rounds(len(names))
    deal = _read_deal(shape.deal, len(names))
    table, seats, history = Table.dealt(names, deal, rounds), seats_by_name(names), []
    for done, entry in enumerate(shape.history):
        try:
            history.append(_replay_entry(entry, table, seats))
        except InvalidInput as error:
            raise type(error)(
                Fault(join(f"history[{done}]", field), f"move {done + 1}: {message}")
                for field, message in error.faults
            ) from None
        table = replay_event(table, history[-1])
    return PileRecord(names, rounds, deal, tuple(history))


def read_event(entry: EventShape, players: int, seats: Names[int]) -> Event:
    """An entry of a position's history. It is not replayed, since it may start anywhere."""
    draws = entry.draws or (entry.drawn.size if entry.drawn else 0)
    end = None
    if entry.round_end:
        scores = _for_each_seat(entry.round_end.scores, players, "round_end.scores")
        if entry.round_end.reason is None or None in scores:
            raise InvalidInput("give its reason and every score", "round_end")
        hands = _for_each_seat(entry.round_end.hands, players, "round_end.hands")
        end = RoundEnd(entry.round_end.reason, tuple(score or 0 for score in scores), hands)
    deal = _read_deal(entry.deal, players) if entry.deal else None
    seat = seats.find(entry.player, "player")
    return Event(seat, entry.move.move(), draws, _known(entry.drawn, draws, "drawn"), end, deal)


def _replay_entry(entry: EventShape, table: Table, seats: Names[int]) -> Event:
    seat, move = seats.find(entry.player, "player"), entry.move.move()
    table.check(move, seat)
    draws, ending = table.outcome(move)
    if entry.draws not in (None, draws):
        raise InvalidInput(f"this move draws {draws}, not {entry.draws}", "draws")
    event = Event(seat, move, draws, _known(entry.drawn, draws, "drawn"))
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
        deal=_read_deal(entry.deal, len(table.names)) if entry.deal else None,
    )


def _read_round_end(shape: RoundEndShape, ending: Ending, table: Table) -> RoundEnd:
    if shape.reason not in (None, ending):
        raise InvalidInput(f"the round ends as {ending!r}, not {shape.reason!r}", "round_end.reason")
    hands = _for_each_seat(shape.hands, len(table.names), "round_end.hands")
    for seat, hand in enumerate(hands):
        if hand and (sum(hand) != table.hand_sizes[seat] or any(without(table.hands[seat], hand))):
            holding = f"{table.hand_sizes[seat]} cards, with {describe_cards(table.hands[seat])} known"
            raise InvalidInput(f"{table.names[seat]} holds {holding}", f"round_end.hands[{seat}]")
    table = table.showing(hands)
    check_copies(table.seen or NO_CARDS, *table.hands)
    scores = _for_each_seat(shape.scores, len(table.names), "round_end.scores")
    return RoundEnd(
        ending,
        tuple(_read_score(score, table, seat) for seat, score in enumerate(scores)),
        tuple(None if table.unknown(seat) else hand for seat, hand in enumerate(table.hands)),
    )


def _read_score(given: int | None, table: Table, seat: int) -> int:
    """A seat's score for the round, held to what is known of its hand."""
    name, size, field = table.names[seat], table.hand_sizes[seat], f"round_end.scores[{seat}]"
    known = hand_score(table.hands[seat])
    # A hand that scores s has at most s colours of s cards each.
    least = max(known, isqrt(size - 1) + 1) if size else 0
    most = min(known + table.unknown(seat), COPIES)
    if given is None and least < most:
        raise InvalidInput(f"the round ends here: give {name}'s score or hand", field)
    if given is not None and not least <= given <= most:
        possible = f"{least} to {most}" if least < most else least
        raise InvalidInput(f"{name}'s hand scores {possible}, not {given}", field)
    return least if given is None else given


def _read_deal(shape: DealShape, players: int) -> Deal:
    hands = _for_each_seat(shape.hands, players, "deal.hands")
    size = dealt_hand_size(players)
    deal = Deal(
        tuple(shape.turned_up),
        tuple(_known(hand, size, f"deal.hands[{seat}]") for seat, hand in enumerate(hands)),
    )
    check_copies(count_cards(deal.turned_up), *deal.hands)
    return deal


def _known(cards: PartlyKnown | None, size: int, field: str) -> Cards:
    if cards is None:
        return NO_CARDS
    if cards.size != size:
        raise InvalidInput(
            f"there are {size} cards here, not {cards.size}; count any unseen as 'unknown'", field
        )
    return cards.cards


def _for_each_seat(values: Sequence[T | None] | None, players: int, field: str) -> tuple[T | None, ...]:
    if values is not None and len(values) != players:
        raise InvalidInput(f"give one for each of the {players} players, with null for any unknown", field)
    return tuple(values or [None] * players)
