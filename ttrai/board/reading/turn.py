"""Whose view a position is, whose turn it is, and how far that turn has gone."""

from collections.abc import Sequence
from typing import Any

from ttrai.board import legal
from ttrai.board.map import Map
from ttrai.board.notation import read_row, read_tracks
from ttrai.board.position import BoardPosition, Player, Tunnel
from ttrai.board.reading.forms import PositionForm, TunnelForm
from ttrai.board.rules import FINAL_ROUND_TRAINS, TUNNEL_CARDS
from ttrai.errors import InvalidInput
from ttrai.schema import Faults, seats_by_name, validate

_UNDER_WAY = {"offered_tickets": "an offer of tickets", "cards_drawn": "a card already taken"}


def read_seats(form: PositionForm, to_play: bool, faults: Faults) -> tuple[int, int] | None:
    """The advised seat and the mover, or None with a fault."""
    seats = seats_by_name([player.name for player in form.players])
    seat = None if form.seat is None else faults.attempt("seat", seats.find, form.seat)
    mover = None if form.to_move is None else faults.attempt("to_move", seats.find, form.to_move)
    if faults.mentions("seat") or faults.mentions("to_move"):
        return None
    with_hands = [place for place, player in enumerate(form.players) if player.hand is not None]
    with_tickets = [place for place, player in enumerate(form.players) if player.tickets is not None]
    if mover is None and len(with_hands) == 1:
        mover = with_hands[0]
    if seat is None:
        seat = with_tickets[0] if mover is None and not to_play and len(with_tickets) == 1 else mover
    if seat is None:
        if not any(faults.mentions(f"players[{place}].hand") for place in range(len(form.players))):
            faults.add("to_move", "name the player to move, or give the hand of that player alone")
        return None
    return seat, seat if mover is None else mover


def read_turns_left(form: PositionForm, players: Sequence[Player], mover: int, faults: Faults) -> int | None:
    """As stated, or else the seats from the mover up to the nearest player who is low on trains."""
    if form.turns_left is None:
        ahead = enumerate((*players[mover:], *players[:mover]), 1)
        return next((turns for turns, player in ahead if player.trains <= FINAL_ROUND_TRAINS), None)
    if form.turns_left > len(players):
        faults.add("turns_left", f"the final round has only {len(players)} turns, not {form.turns_left}")
    return form.turns_left


def read_min_keep(view: BoardPosition, form: PositionForm, faults: Faults, notes: list[str]) -> int:
    offered = len(form.offered_tickets or ())
    if not offered:
        if form.min_keep:
            notes.append("the number to keep is not used, since no tickets are offered")
        return 0
    if form.min_keep is None:
        return min(offered, (view.map.later_deal if view.tickets else view.map.opening_deal).keep)
    if not 1 <= form.min_keep <= offered:
        faults.add("min_keep", f"must be from 1 to the {offered} tickets offered, not {form.min_keep}")
    return form.min_keep


def read_tunnel(map: Map, data: Any, view: BoardPosition) -> Tunnel:
    form, faults = validate(TunnelForm, data), Faults()
    tracks = faults.attempt("route", read_tracks, map, form.route, form.laid)
    turned_up = faults.attempt("turned_up", read_row, form.turned_up, TUNNEL_CARDS)
    faults.check()
    assert tracks and turned_up is not None
    mover = view.to_move or 0
    route = next((track for track in tracks if view.is_open(track, mover)), None)
    if route is None or route.length > view.players[mover].trains:
        raise InvalidInput(f"{view.names[mover]} cannot claim {tracks[0]}", "route")
    if not route.tunnel:
        raise InvalidInput(f"{route} is not a tunnel", "route")
    hand = view.hand if mover == view.seat else map.most_cards
    faults.attempt("laid", legal.check_route_price, route, form.laid, hand)
    extra = legal.tunnel_cost(form.laid, turned_up)
    if not extra:
        faults.add("turned_up", f"none of these adds to the price, so {route} is already claimed")
    elif form.extra not in (None, extra):
        faults.add("extra", f"the cards turned up add {extra} to the price, not {form.extra}")
    faults.check()
    return Tunnel(route, form.laid, turned_up, extra)


def check_turn(view: BoardPosition, faults: Faults) -> None:
    """A turn is one action, and nothing else happens during the opening choice or after the end."""
    choosing = [seat for seat, player in enumerate(view.players) if player.offer_size]
    under_way = {"offered_tickets": choosing, "cards_drawn": view.cards_drawn, "tunnel": view.tunnel}
    begun = [key for key, value in under_way.items() if value]
    if view.cards_drawn > 1:
        faults.add("cards_drawn", f"must be 0 or 1: after {view.cards_drawn} cards the turn is over")
    if view.passes > len(view.players):
        faults.add(
            "passes", f"the game ends after {len(view.players)} passes, so there cannot be {view.passes}"
        )
    if len(begun) > 1:
        faults.add(begun[1], f"a turn is one action, so this cannot go with {_UNDER_WAY[begun[0]]}")
    elif begun and view.to_move is None:
        faults.add(begun[0], "the game is over")
    elif view.opening and view.turns_left is not None:
        faults.add("opening", "the final round cannot begin during the opening choice")
    elif view.opening and view.to_move not in choosing:
        faults.add("opening", "in the opening, the player to move is one who has tickets to choose from")
    elif view.offered_tickets and view.to_move != view.seat:
        faults.add("offered_tickets", f"{view.names[view.seat]} cannot be choosing tickets out of turn")


def check_to_play(view: BoardPosition) -> None:
    if view.to_move is None:
        raise InvalidInput("the game is over", "turns_left" if view.turns_left == 0 else "passes")
    if view.to_move != view.seat:
        raise InvalidInput(f"it is {view.names[view.to_move]}'s turn, not {view.names[view.seat]}'s", "seat")
    if not view.cards_drawn or any(legal.legal_moves(view)):
        return
    raise InvalidInput("the turn is over, since no second card can be taken", "cards_drawn")
