"""The tickets that were offered and kept, which a log does not show and a player may add."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ttrai.board.importing.lines import Says
from ttrai.board.importing.log import Action
from ttrai.board.map import MAX_OFFER, Map, Ticket
from ttrai.board.notation import read_tickets
from ttrai.errors import InvalidInput
from ttrai.names import quote
from ttrai.schema import Count, Faults, PlayerName, Schema, seats_by_name, validate


class Offer(NamedTuple):
    offered: tuple[Ticket, ...] = ()
    kept: tuple[Ticket, ...] = ()


class _OfferForm(Schema):
    player: PlayerName
    move: Count | None = None
    offered: Any = ()
    kept: Any = ()


def offer_size(map: Map, *, opening: bool) -> int:
    deal = map.opening_deal if opening else map.later_deal
    return deal.deal + deal.long


def read_offers(data: Any, map: Map, names: Sequence[str], actions: Sequence[Action]) -> dict[Action, Offer]:
    """Each offer, by the action that keeps its tickets."""
    if not isinstance(data, list | tuple):
        raise InvalidInput(f"expected a list of offers, not {quote(data)}", "offers")
    unmatched = [action for action in actions if action.kind is Says.KEEP]
    faults, offers = Faults(), dict[Action, Offer]()

    def read(item: Any) -> None:
        form, inner = validate(_OfferForm, item), Faults()
        offered = inner.attempt("offered", read_tickets, map, form.offered, MAX_OFFER) or ()
        kept = inner.attempt("kept", read_tickets, map, form.kept, MAX_OFFER) or ()
        if action := inner.attempt("", _take_keep, form, names, unmatched):
            if kept and len(kept) != action.count:
                inner.add("kept", f"the log says that {action.player} kept {action.count}, not {len(kept)}")
            if strays := [str(one) for one in kept if offered and one not in offered]:
                inner.add("kept", f"{', '.join(strays)} is not among those offered")
            whole = offer_size(map, opening=action in actions[: len(names)])
            offers[action] = Offer(offered, kept or offered * (len(offered) == action.count == whole))
        inner.check()

    for place, item in enumerate(data):
        faults.attempt(f"offers[{place}]", read, item)
    faults.check()
    return offers


def _take_keep(form: _OfferForm, names: Sequence[str], unmatched: list[Action]) -> Action:
    """The keep with the offer's move number or, without one, the player's next."""
    player = names[seats_by_name(names).find(form.player, "player")]
    keeps = [action for action in unmatched if action.player == player]
    for action in keeps:
        if form.move in (None, action.number):
            unmatched.remove(action)
            return action
    if form.move is None or not keeps:
        raise InvalidInput(f"the log has no further choice of tickets by {player}", "player")
    numbers = ", ".join(str(action.number) for action in keeps)
    raise InvalidInput(f"{player} keeps no tickets at move {form.move}; try {numbers}", "move")
