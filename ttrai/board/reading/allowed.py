"""The `legal_moves` that a client lists. A large hand has hundreds, and reading them is part of a budget."""

from collections.abc import Hashable
from itertools import repeat
from operator import le
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ttrai.board import legal, notation
from ttrai.board.map import Map
from ttrai.board.moves import BoardMove, BuildStation, Claim
from ttrai.board.position import BoardPosition
from ttrai.cards import NO_CARDS, Cards
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.names import MAX_NAME_LENGTH, fold, quote
from ttrai.recurring import wordings
from ttrai.schema import Faults

MAX_LEGAL_MOVES = 20_000
Label = str | int | None


class _Purchase(NamedTuple):
    """A claim or a station that has been legal before, so its cards are known to be the price."""

    move: Claim | BuildStation
    site: Hashable
    """A track's index, or a city and the number of cards."""
    pay: Cards


_Known = dict[bytes | str, _Purchase]
_UNREAD = (None, None, NO_CARDS)
_purchases_read: WeakKeyDictionary[Map, _Known] = WeakKeyDictionary()
_PURCHASES_REMEMBERED = 10_000
_LONGEST_REMEMBERED = 200


def _open_sites(view: BoardPosition) -> set[Hashable]:
    try:
        legal.check_phase(view, Claim)
    except IllegalMove:
        return set()
    cards = len(view.players[view.seat].stations) + 1
    tracks = (route.index for route in legal.tracks_within_reach(view))
    return {*tracks, *((city, cards) for city in legal.station_sites(view))}


def _without_label(data: Any) -> tuple[Any, Any]:
    """The move, and its id."""
    if not isinstance(data, dict):
        return data, None
    key = next((key for key in data if fold(str(key)) == "id"), None)
    return (data, None) if key is None else (data | {key: None}, data[key])


def _read(view: BoardPosition, data: Any, unlabelled: Any, known: _Known) -> BoardMove:
    named, (written,) = notation.read_move(view.map, data), wordings([unlabelled])
    move = legal.check(view, named)
    if isinstance(named, Claim | BuildStation) and len(written) <= _LONGEST_REMEMBERED:
        if len(known) >= _PURCHASES_REMEMBERED:
            known.clear()
        site = named.route.index if isinstance(named, Claim) else (named.city, sum(named.pay))
        known[written] = _Purchase(named, site, named.pay)
    return move


def _recall(listed: list[Any], known: _Known, open_sites: set[Hashable], hand: Cards) -> list[Any]:
    """The move of each entry that has been read before and is still legal, and None for any other."""
    moves, sites, pays = zip(*map(known.get, wordings(listed), repeat(_UNREAD)), strict=True)
    # One look at the most of each colour settles every payment, unless the client has made a mistake.
    if not all(map(le, map(max, zip(*set(pays), strict=True)), hand)):
        return [None] * len(listed)
    return [move if site in open_sites else None for move, site in zip(moves, sites, strict=True)]


def read_allowed(view: BoardPosition, listed: list[Any], faults: Faults) -> dict[BoardMove, Label]:
    """The moves that a client offers, each with its id. Of two that are the same move, the first counts."""
    if not 0 < len(listed) <= MAX_LEGAL_MOVES:
        raise InvalidInput(f"list 1 to {MAX_LEGAL_MOVES:,} moves, or leave the key out", "legal_moves")
    known, open_sites = _purchases_read.setdefault(view.map, {}), _open_sites(view)
    moves = _recall(listed, known, open_sites, view.hand)
    labels: list[Label] = [None] * len(listed)
    # An entry with an id is known only once that is taken off.
    if left := {place: _without_label(listed[place]) for place, move in enumerate(moves) if move is None}:
        recalled = _recall([entry for entry, _ in left.values()], known, open_sites, view.hand)
        for (place, (entry, label)), move in zip(left.items(), recalled, strict=True):
            field, labels[place] = f"legal_moves[{place}]", label
            moves[place] = move or faults.attempt(field, _read, view, listed[place], entry, known)
            if label is not None and (
                type(label) not in (str, int) or len(str(label)) > 10 * MAX_NAME_LENGTH
            ):
                faults.add(f"{field}.id", f"expected short text or a whole number, not {quote(label)}")
    faults.check()
    allowed = dict(zip(moves, labels, strict=True))
    if len(allowed) < len(moves):
        allowed.update(zip(reversed(moves), reversed(labels), strict=True))
    return allowed
