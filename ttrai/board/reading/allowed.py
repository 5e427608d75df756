"""The `legal_moves` that a client lists. A large hand has hundreds, and reading them is part of a budget."""

from collections.abc import Callable
from functools import cache
from operator import le
from typing import Any
from weakref import WeakKeyDictionary

from ttrai.board import legal, notation
from ttrai.board.map import Map
from ttrai.board.moves import BoardMove, Claim
from ttrai.board.position import BoardPosition
from ttrai.cards import Cards
from ttrai.errors import IllegalMove
from ttrai.names import MAX_NAME_LENGTH, fold, quote
from ttrai.schema import Faults

MAX_LEGAL_MOVES = 20_000
_CLAIM_KEYS = {"claim", "pay"}
Label = str | int | None

# Claims that have been legal before, by how they were written. Their cards are known to be the price.
_claims_read: WeakKeyDictionary[Map, dict[str, Claim]] = WeakKeyDictionary()
_CLAIMS_REMEMBERED = 10_000
_LONGEST_REMEMBERED = 200


def _checks(view: BoardPosition) -> tuple[Callable[[int], bool], Callable[[Cards], bool]]:
    """Whether a track is free and whether a payment is in hand, which make such a claim legal again."""

    @cache
    def is_free(index: int) -> bool:
        try:
            legal.check_phase(view, Claim)
            return legal.check_track(view, view.map.routes[index]).index == index
        except IllegalMove:
            return False

    @cache
    def is_held(pay: Cards) -> bool:
        return all(map(le, pay, view.hand))

    return is_free, is_held


def _without_label(data: Any) -> tuple[Any, Any]:
    """The move, and its id."""
    if type(data) is not dict:
        return data, None
    key = next((key for key in data if fold(str(key)) == "id"), None)
    return (data, None) if key is None else (data | {key: None}, data[key])


def _read(view: BoardPosition, data: Any, written: str, known: dict[str, Claim]) -> BoardMove:
    named = notation.read_move(view.map, data)
    move = legal.check(view, named)
    if isinstance(named, Claim) and len(written) <= _LONGEST_REMEMBERED:
        if len(known) >= _CLAIMS_REMEMBERED:
            known.clear()
        known[written] = named
    return move


def read_allowed(view: BoardPosition, listed: list[Any], faults: Faults) -> dict[BoardMove, Label]:
    """The moves that a client offers, each with its id. Of two that are the same move, the first counts."""
    if not 0 < len(listed) <= MAX_LEGAL_MOVES:
        faults.add("legal_moves", f"list 1 to {MAX_LEGAL_MOVES:,} moves, or leave the key out")
        return {}
    allowed: dict[BoardMove, Label] = {}
    known, (is_free, is_held) = _claims_read.setdefault(view.map, {}), _checks(view)
    for place, entry in enumerate(listed):
        bare = type(entry) is dict and entry.keys() == _CLAIM_KEYS
        data, label = (entry, None) if bare else _without_label(entry)
        claim = known.get(written := repr(data))
        move = (
            claim
            if claim and is_free(claim.route.index) and is_held(claim.pay)
            else faults.attempt(f"legal_moves[{place}]", _read, view, entry, written, known)
        )
        if label is not None and (type(label) not in (str, int) or len(str(label)) > 10 * MAX_NAME_LENGTH):
            faults.add(
                f"legal_moves[{place}].id", f"expected short text or a whole number, not {quote(label)}"
            )
        elif move is not None:
            allowed.setdefault(move, label)
    return allowed
