"""The entries of a history, checked for form and names. Only a record is also replayed."""

from collections.abc import Sequence
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from pydantic import Field

from ttrai.board.map import MAX_OFFER, Map
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, PayTunnel
from ttrai.board.notation import read_list, read_recorded_card, read_seen_move, read_tickets
from ttrai.board.position import Event
from ttrai.board.referee import public
from ttrai.board.rules import MAX_DEALT, MAX_RESETS, ROW_SIZE, TUNNEL_CARDS, UNKNOWN
from ttrai.cards import Color
from ttrai.errors import Fault, InvalidInput
from ttrai.names import Names
from ttrai.recurring import wordings
from ttrai.schema import Count, Faults, PlayerName, Schema, salvage, seats_by_name

MAX_HISTORY = 10_000

# A client sends the same entries again with every move, and reading them is most of a position's cost.
_entries_read: WeakKeyDictionary[Map, dict[tuple[str, bytes | str], Event]] = WeakKeyDictionary()
_ENTRIES_REMEMBERED = 5_000
_LONGEST_REMEMBERED = 400


class RowKeys(Schema):
    face_up: Any = None
    resets: Annotated[Count, Field(le=MAX_RESETS)] = 0
    dealt: Any = None


class _HistoryEntry(RowKeys):
    player: PlayerName
    move: Any
    card: Any = None
    offered: Any = None
    tunnel_cards: Any = None
    reshuffled: bool = False


def read_loose_cards(data: Any, most: int, faults: Faults, field: str) -> tuple[Color, ...] | None:
    """Cards in order, any of which may be unknown."""
    cards = None if data is None else faults.attempt(field, read_list, data, read_recorded_card, most)
    return None if cards is None else tuple(card for card in cards if card is not None)


def read_history(map: Map, names: Sequence[str], data: Sequence[Any], faults: Faults) -> list[Event]:
    if len(data) > MAX_HISTORY:
        faults.add("history", f"it lists {len(data):,} moves, and the limit is {MAX_HISTORY:,}")
        return []
    seats, known, table = seats_by_name(names), _entries_read.setdefault(map, {}), repr(names)
    events = []
    for place, written in enumerate(wordings(data)):
        event = known.get(key := (table, written))
        if event is None:
            event = faults.attempt(f"history[{place}]", _read_entry, map, seats, data[place], place + 1)
            if event is None:
                continue
            if len(known) >= _ENTRIES_REMEMBERED:
                known.clear()
            if len(written) <= _LONGEST_REMEMBERED:
                known[key] = event
        events.append(event)
    return _on_own_tracks(map, events)


def _read_entry(map: Map, seats: Names[int], data: Any, number: int) -> Event:
    try:
        return _read_event(map, seats, data)
    except InvalidInput as error:
        raise InvalidInput(Fault(field, f"move {number}: {text}") for field, text in error.faults) from None


def _read_event(map: Map, seats: Names[int], data: Any) -> Event:
    faults = Faults()
    entry = salvage(_HistoryEntry, data, faults)
    seat = faults.attempt("player", seats.find, entry.player)
    move = faults.attempt("move", read_seen_move, map, entry.move)
    card = None if entry.card is None else faults.attempt("card", read_recorded_card, entry.card)
    offered = entry.offered and faults.attempt("offered", read_tickets, map, entry.offered, MAX_OFFER)
    face_up = read_loose_cards(entry.face_up, ROW_SIZE, faults, "face_up")
    tunnel_cards = read_loose_cards(entry.tunnel_cards, TUNNEL_CARDS, faults, "tunnel_cards")
    dealt = read_loose_cards(entry.dealt, MAX_DEALT, faults, "dealt")
    if move is not None:
        if card is not None and move != DrawCard():
            faults.add("card", "only a blind draw has a card")
        if offered and not isinstance(move, DrawTickets):
            faults.add(
                "offered", "this belongs to the move that draws the tickets; opening ones go in the deal"
            )
        if tunnel_cards and not (isinstance(move, Claim) and move.route.tunnel):
            faults.add("tunnel_cards", "only the claim of a tunnel turns up cards")
        if problem := _beyond_the_game(map, move):
            faults.add("move", problem)
    faults.check()
    assert seat is not None and move is not None
    return Event(
        seat=seat,
        move=None if isinstance(move, int) else move,
        kept=move if isinstance(move, int) else len(move.tickets) if isinstance(move, Keep) else 0,
        card=None if card == UNKNOWN else card,
        offered=offered or (),
        face_up=face_up,
        tunnel_cards=tunnel_cards or (),
        resets=entry.resets,
        reshuffled=entry.reshuffled,
        dealt=dealt or (),
    )


def _beyond_the_game(map: Map, move: object) -> str:
    if isinstance(move, Claim | PayTunnel | BuildStation):
        return "it pays more cards than exist" * any(
            a > b for a, b in zip(move.pay, map.most_cards, strict=True)
        )
    kept = move if isinstance(move, int) else len(move.tickets) if isinstance(move, Keep) else 0
    return f"it keeps {kept} tickets, and no offer has more than {MAX_OFFER}" * (kept > MAX_OFFER)


def _on_own_tracks(map: Map, events: list[Event]) -> list[Event]:
    """Written down, two tracks of one colour look alike. The second claim of the pair took the second."""
    taken: list[int] = []
    for place, event in enumerate(events):
        if isinstance(event.move, Claim):
            route = event.move.route
            if (
                route.twin is not None
                and route.index in taken
                and map.routes[route.twin].color == route.color
            ):
                route = map.routes[route.twin]
                events[place] = event._replace(move=Claim(route, event.move.pay))
            taken.append(route.index)
        elif isinstance(event.move, DeclineTunnel) and taken:
            taken.pop()
    return events


def as_seen_from(seat: int, event: Event) -> Event:
    """An entry without what the seat could not have seen, and without cards that are only partly known."""
    if event.face_up and UNKNOWN in event.face_up:
        event = event._replace(face_up=None)
    if UNKNOWN in event.tunnel_cards or UNKNOWN in event.dealt:
        event = event._replace(tunnel_cards=(), dealt=())
    return event if event.seat == seat else public(event)
