"""When each ticket came. A log names a ticket only when it is completed, and at the end."""

from collections.abc import Mapping
from typing import NamedTuple

from ttrai.board.importing.lines import Says
from ttrai.board.importing.log import Action, Log
from ttrai.board.importing.offers import Offer, offer_size
from ttrai.board.keeps import UnnamedKeep, may_hold_unknown, narrowed, share_out
from ttrai.board.map import Map, Ticket
from ttrai.board.notation import read_ticket
from ttrai.errors import InvalidInput


class Kept(NamedTuple):
    tickets: tuple[Ticket, ...]
    settled: bool
    """Whether these are the very tickets that were kept. If not, they are those that may have been."""


def tickets_held(log: Log, map: Map, player: str) -> tuple[Ticket, ...]:
    """All that the log names as the player's."""
    texts = [text for action in log.actions if action.player == player for text in action.completed]
    texts += [text for holder, text, _ in log.shown if holder == player]
    return tuple(sorted({read_ticket(map, text) for text in texts}, key=str))


def tickets_kept(log: Log, map: Map, player: str, offers: Mapping[Action, Offer]) -> dict[Action, Kept]:
    """What each of a player's keeps brought, as far as the log and the offers show."""
    actions = [one for one in log.actions if one.player == player and one.kind is Says.KEEP]
    listed = [ticket for one in actions for ticket in offers.get(one, Offer()).kept]
    among: dict[Action, list[Ticket]] = {action: [] for action in actions}
    held = tuple(dict.fromkeys([*tickets_held(log, map, player), *listed]))
    if len(long := [str(ticket) for ticket in held if ticket.long]) > map.opening_deal.long:
        raise InvalidInput(f"{player} holds more long tickets than a player is dealt: {', '.join(long)}")
    for ticket in held:
        sources = _sources(log, map, offers, actions, ticket)
        if not sources:
            raise InvalidInput(
                f"{player} holds {ticket}, but by the offers cannot have kept it in time", "offers"
            )
        for action in sources:
            among[action].append(ticket)
    keeps = [UnnamedKeep(action.count, tuple(among[action])) for action in actions]
    if share_out(keeps) is None:
        total = sum(keep.size for keep in keeps)
        if len(held) > total:
            problem = f"{player} keeps {total} tickets in all, but {len(held)} are named"
        else:
            problem = f"{player} completes more tickets than they had kept by then"
        causes = "a line that says `keeps` is missing" + ", or an offer is wrong" * bool(offers)
        raise InvalidInput(f"{problem}: {causes}")
    return {
        action: Kept(keep.among, len(keep.among) == keep.size and not may_hold_unknown(keeps, place))
        for place, (action, keep) in enumerate(zip(actions, narrowed(keeps), strict=True))
    }


def _sources(
    log: Log, map: Map, offers: Mapping[Action, Offer], keeps: list[Action], ticket: Ticket
) -> list[Action]:
    """The keeps that may have brought a ticket that their player holds."""
    opening = {action.player: action for action in reversed(log.actions)}.values()
    dealt_to = {action.player for action in opening if ticket in offers.get(action, Offer()).offered}
    # The opening offers are out at the same time, whoever chooses first.
    possible = keeps[1:] if dealt_to - {keeps[0].player} else keeps
    if ticket.long:
        possible = [one for one in possible if one is keeps[0]]
    sources: list[Action] = []
    for action in log.actions:
        offered, kept = offers.get(action, Offer())
        if ticket in offered or ticket in kept:
            # It was in the deck until now.
            sources = []
        whole_offer = len(offered) >= offer_size(map, opening=action is keeps[0])
        if action in possible and (ticket in kept if kept else ticket in offered or not whole_offer):
            sources.append(action)
        if action.player == keeps[0].player and any(
            read_ticket(map, one) == ticket for one in action.completed
        ):
            # A ticket that was held before a keep would have been completed by an earlier claim.
            return sources if action.kind is Says.CLAIM else [one for one in sources if one is action]
    return sources
