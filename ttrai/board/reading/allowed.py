"""The `legal_moves` that a client lists. A large hand has hundreds, and reading them is part of a budget."""

from collections.abc import Hashable
from functools import cache
from operator import le
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ttrai.board import legal, notation
from ttrai.board.map import Map
from ttrai.board.moves import BoardMove, BuildStation, Claim
from ttrai.board.position import BoardPosition
from ttrai.cards import Cards
from ttrai.errors import IllegalMove
from ttrai.names import MAX_NAME_LENGTH, fold, quote
from ttrai.recurring import wording
from ttrai.schema import Faults

MAX_LEGAL_MOVES = 20_000
Label = str | int | None


class _Purchase(NamedTuple):
    """A claim or a station that has been legal before, so its cards are known to be the price."""

    move: Claim | BuildStation
    site: Hashable
    """A track's index, or a city and the number of cards."""
    pay: Cards


_purchases_read: WeakKeyDictionary[Map, dict[bytes | str, _Purchase]] = WeakKeyDictionary()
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


def _read(
    view: BoardPosition, data: Any, written: bytes | str, known: dict[bytes | str, _Purchase]
) -> BoardMove:
    named = notation.read_move(view.map, data)
    move = legal.check(view, named)
    if isinstance(named, Claim | BuildStation) and len(written) <= _LONGEST_REMEMBERED:
        if len(known) >= _PURCHASES_REMEMBERED:
            known.clear()
        site = named.route.index if isinstance(named, Claim) else (named.city, sum(named.pay))
        known[written] = _Purchase(named, site, named.pay)
    return move


def read_allowed(view: BoardPosition, listed: list[Any], faults: Faults) -> dict[BoardMove, Label]:
    """The moves that a client offers, each with its id. Of two that are the same move, the first counts."""
    if not 0 < len(listed) <= MAX_LEGAL_MOVES:
        faults.add("legal_moves", f"list 1 to {MAX_LEGAL_MOVES:,} moves, or leave the key out")
        return {}
    allowed: dict[BoardMove, Label] = {}
    known, sites = _purchases_read.setdefault(view.map, {}), _open_sites(view)
    is_held = cache(lambda pay: all(map(le, pay, view.hand)))
    for place, entry in enumerate(listed):
        label = None
        if (purchase := known.get(written := wording(entry))) is None:
            unlabelled, label = _without_label(entry)
            purchase = known.get(written := wording(unlabelled))
        move = (
            purchase.move
            if purchase and purchase.site in sites and is_held(purchase.pay)
            else faults.attempt(f"legal_moves[{place}]", _read, view, entry, written, known)
        )
        if label is not None and (type(label) not in (str, int) or len(str(label)) > 10 * MAX_NAME_LENGTH):
            faults.add(
                f"legal_moves[{place}].id", f"expected short text or a whole number, not {quote(label)}"
            )
        elif move is not None:
            allowed.setdefault(move, label)
    return allowed
