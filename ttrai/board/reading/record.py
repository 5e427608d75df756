"""Reading a record, which is checked by replaying it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ttrai.board.annotations import check_annotations, split_annotations
from ttrai.board.map import MAX_OFFER, Map, Ticket
from ttrai.board.notation import read_tickets
from ttrai.board.reading.history import RowKeys, read_history, read_loose_cards
from ttrai.board.reading.setup import Setup, read_setup
from ttrai.board.record import VERSION, BoardRecord
from ttrai.board.referee import Deal
from ttrai.board.replay import Replay
from ttrai.board.rules import MAX_DEALT, OPENING_HAND, ROW_SIZE
from ttrai.cards import NO_CARDS, Cards
from ttrai.errors import InvalidInput
from ttrai.names import fold, quote
from ttrai.schema import Count, Faults, check_player_names, read_cards, salvage, seats_by_name

T = TypeVar("T")

_NO_TICKETS: tuple[Ticket, ...] = ()


class _DealForm(RowKeys):
    hands: Any = None
    tickets: Any = None


class _RecordForm(Setup):
    version: Count = 1
    players: list[Any]
    deal: _DealForm | None = None
    history: list[Any] | None = None
    final_tickets: Any = None


def read_record(data: Any, folder: Path | None) -> BoardRecord:
    faults = Faults()
    form = salvage(_RecordForm, data, faults)
    if form.version != VERSION:
        raise InvalidInput(f"this ttrai reads records of version {VERSION}, not {form.version}", "version")
    map, rules = read_setup(form, folder, faults)
    names = faults.attempt("", check_player_names, form.players, map.min_players, map.max_players)
    if names is None:
        faults.check()
    assert names is not None
    deal = _read_deal(map, names, form.deal or _DealForm(), faults)
    entries, annotations = split_annotations(map, form.history or (), faults)
    history = read_history(map, names, entries, faults)
    read_held = partial(read_tickets, map, most=len(map.tickets))
    shown = _by_seat(form.final_tickets, names, read_held, _NO_TICKETS, faults, "final_tickets")
    faults.check()
    check_annotations(annotations, history, shown)
    final_tickets = shown if any(shown) else ()
    record = BoardRecord(map, rules, names, deal, tuple(history), final_tickets, annotations=annotations)
    check_final_tickets(Replay.after(record, len(history)))
    return record


def _read_deal(map: Map, names: Sequence[str], form: _DealForm, faults: Faults) -> Deal:
    read_offer = partial(read_tickets, map, most=MAX_OFFER)
    return Deal(
        hands=_by_seat(form.hands, names, _read_opening_hand, NO_CARDS, faults, "deal.hands"),
        tickets=_by_seat(form.tickets, names, read_offer, _NO_TICKETS, faults, "deal.tickets"),
        face_up=read_loose_cards(form.face_up, ROW_SIZE, faults, "deal.face_up"),
        resets=form.resets,
        dealt=read_loose_cards(form.dealt, MAX_DEALT, faults, "deal.dealt") or (),
    )


def _read_opening_hand(data: Any) -> Cards:
    """The cards that are known. The rest may be left out, or called unknown."""
    if isinstance(data, Mapping):
        data = {card: count for card, count in data.items() if fold(str(card)) != "unknown"}
    elif isinstance(data, list):
        data = [card for card in data if fold(str(card)) not in ("unknown", "?")]
    hand = read_cards(data)
    if sum(hand) > OPENING_HAND:
        raise InvalidInput(f"an opening hand has {OPENING_HAND} cards, not {sum(hand)}")
    return hand


def _by_seat(
    data: Any, names: Sequence[str], read: Callable[[Any], T], unknown: T, faults: Faults, field: str
) -> tuple[T, ...]:
    """Something for each player: a list in turn order, or an object with the names of some of them."""
    given: list[tuple[str, int | None, Any]] = []
    if isinstance(data, Mapping):
        seats = seats_by_name(names)
        given = [
            (f"{field}.{name}", faults.attempt(field, seats.find, name), one) for name, one in data.items()
        ]
    elif isinstance(data, list) and len(data) == len(names):
        given = [(f"{field}[{seat}]", seat, one) for seat, one in enumerate(data)]
    elif data is not None:
        faults.add(
            field, f"expected an object by player, or a list with one item a player, not {quote(data)}"
        )
    found: dict[int, T] = {}
    for place, seat, one in given:
        if seat in found:
            faults.add(place, "this player is given twice")
        elif seat is not None and one is not None:
            found[seat] = faults.attempt(place, read, one) or unknown
    return tuple(found.get(seat, unknown) for seat in range(len(names)))


def check_final_tickets(game: Replay) -> None:
    faults = Faults()
    taken = {ticket for one in game.holdings for ticket in (*one.tickets, *one.offered, *one.discarded)}
    for seat, name in enumerate(game.names):
        unplaced = game.unplaced_tickets(seat)
        if len(unplaced) > game.unknown_tickets(seat):
            unknown = game.unknown_tickets(seat)
            problem = f"{name} kept {unknown} tickets that no move names, but {len(unplaced)} more are listed"
            faults.add("final_tickets", f"{problem}: {', '.join(str(ticket) for ticket in unplaced)}")
        for ticket in unplaced:
            if ticket in taken:
                faults.add("final_tickets", f"{name} cannot hold the ticket {ticket}, which went elsewhere")
            taken.add(ticket)
    faults.check()
