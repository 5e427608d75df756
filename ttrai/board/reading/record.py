"""Reading a record, which is checked by replaying it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ttrai.board.annotations import check_annotations, split_annotations
from ttrai.board.copies import free_copies
from ttrai.board.legal import has_deck
from ttrai.board.map import MAX_OFFER, Map, Ticket
from ttrai.board.maps import map_to_json
from ttrai.board.notation import read_tickets
from ttrai.board.position import BoardPosition
from ttrai.board.reading.history import RowKeys, read_history, read_loose_cards
from ttrai.board.reading.position import read_position
from ttrai.board.reading.setup import Setup, read_setup
from ttrai.board.record import VERSION, BoardRecord
from ttrai.board.referee import Deal
from ttrai.board.replay import Replay
from ttrai.board.rules import MAX_DEALT, OPENING_HAND, ROW_SIZE, Rules
from ttrai.cards import NO_CARDS, Cards
from ttrai.errors import InvalidInput
from ttrai.names import fold, quote
from ttrai.schema import MISSING, Count, Faults, check_player_names, read_cards, salvage, seats_by_name

T = TypeVar("T")

_NO_TICKETS: tuple[Ticket, ...] = ()


class _DealForm(RowKeys):
    hands: Any = None
    tickets: Any = None


class _RecordForm(Setup):
    version: Count = 1
    players: list[Any] | None = None
    start: Any = None
    deal: _DealForm | None = None
    history: list[Any] | None = None
    final_tickets: Any = None


def read_record(data: Any, folder: Path | None) -> BoardRecord:
    faults = Faults()
    form = salvage(_RecordForm, data, faults)
    if not 1 <= form.version <= VERSION:
        raise InvalidInput(f"this ttrai reads records up to version {VERSION}, not {form.version}", "version")
    map, rules, names, start = (_read_dealt if form.start is None else _read_started)(form, folder, faults)
    entries, annotations = split_annotations(map, form.history or (), faults)
    history = read_history(map, names, entries, faults)
    read_held = partial(read_tickets, map, most=len(map.tickets))
    shown = _by_seat(form.final_tickets, names, read_held, _NO_TICKETS, faults, "final_tickets")
    faults.check()
    check_annotations(annotations, history, shown)
    final_tickets = shown if any(shown) else ()
    record = BoardRecord(map, rules, names, start, tuple(history), final_tickets, annotations=annotations)
    check_final_tickets(Replay.after(record, len(history)))
    return record


_Beginning = tuple[Map, Rules, tuple[str, ...], Deal | BoardPosition]


def _read_dealt(form: _RecordForm, folder: Path | None, faults: Faults) -> _Beginning:
    map, rules = read_setup(form, folder, faults)
    names = None
    if form.players is not None:
        names = faults.attempt("", check_player_names, form.players, map.min_players, map.max_players)
    elif not faults.mentions("players"):
        faults.add("players", MISSING)
    if names is None:
        faults.check()
    assert names is not None
    return map, rules, names, _read_deal(map, names, form.deal or _DealForm(), faults)


def _read_started(form: _RecordForm, folder: Path | None, faults: Faults) -> _Beginning:
    """The map, the rules and the players may be given by the record, by its position, or by both alike."""
    map, rules = read_setup(form, folder, faults)
    stated = form.model_fields_set & {"map", "rules"}
    data = form.start
    if isinstance(data, Mapping):
        data = {key: getattr(form, key) for key in stated} | dict(data)
    start = faults.attempt("start", _read_start, data, folder)
    if start is None:
        faults.check()
    assert start is not None
    differs = {"map": map_to_json(map) != map_to_json(start.map), "rules": rules != start.rules}
    for key in sorted(key for key in stated if differs[key]):
        faults.add(key, "the position that the record starts from names another")
    if form.players is not None and [str(name).strip() for name in form.players] != list(start.names):
        faults.add("players", f"the position has {', '.join(start.names)}, in that order")
    if form.deal is not None:
        faults.add("deal", "a record begins with a deal or from a position, not both")
    return start.map, start.rules, start.names, start


def _read_start(data: Any, folder: Path | None) -> BoardPosition:
    start = read_position(data, folder, to_play=False)
    if len(start.face_up) < ROW_SIZE and has_deck(start):
        raise InvalidInput(f"give all {ROW_SIZE} face-up cards, not {len(start.face_up)}", "face_up")
    return start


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
            field,
            f"expected each player's name with theirs, or a list with one item a player, not {quote(data)}",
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
    taken = set(game.tickets_out())
    for seat, name in enumerate(game.names):
        unplaced = game.unplaced_tickets(seat)
        if len(unplaced) > game.unknown_tickets(seat):
            unknown = game.unknown_tickets(seat)
            problem = f"{name} kept {unknown} tickets that no move names, but {len(unplaced)} more are listed"
            faults.add("final_tickets", f"{problem}: {', '.join(str(ticket) for ticket in unplaced)}")
        for ticket in free_copies(game.map, unplaced, taken):
            if ticket in taken:
                faults.add("final_tickets", f"{name} cannot hold the ticket {ticket}, which went elsewhere")
            taken.add(ticket)
    faults.check()
