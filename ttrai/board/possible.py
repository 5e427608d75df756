"""What any player could do, as far as one seat can tell, and what stands in the way of the rest."""

from collections.abc import Iterator
from dataclasses import replace

from ttrai.board import legal
from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.moves import BoardMove, BuildStation, Claim, Pass, PayTunnel
from ttrai.board.notation import read_move, read_tracks
from ttrai.board.position import BoardPosition
from ttrai.board.view import cards_seen_held
from ttrai.cards import PLAIN_COLORS, Cards, Color
from ttrai.errors import IllegalMove
from ttrai.game import Json


def possible_moves(position: BoardPosition) -> list[Json]:
    """The seat's legal moves or, on a rival's turn, all that the rival could be seen to do."""
    mover = position.to_move
    if mover is None:
        return []
    offer = position.players[mover].offer_size
    if offer and mover != position.seat:
        deal = position.map.opening_deal if position.opening else position.map.later_deal
        return [{"keep": count} for count in range(min(deal.keep, offer), offer + 1)]
    return [move.to_json() for move in _moves(position, mover)]


def _as_seat(position: BoardPosition, seat: int) -> BoardPosition:
    """A player's view, with only those of their cards that the position shows."""
    if seat == position.seat:
        return position
    return replace(position, seat=seat, hand=cards_seen_held(position, seat), offered_tickets=())


def _moves(position: BoardPosition, seat: int) -> Iterator[BoardMove]:
    view = _as_seat(position, seat)
    hidden = view.players[seat].hand_size - sum(view.hand)
    spare = legal.spare_cards(view.hand, view.tunnel) if view.tunnel else view.hand
    # Each hidden card is tried as every colour at once, so a payment may use too many of them.
    for move in legal.legal_moves(replace(view, hand=tuple(count + hidden for count in view.hand))):
        pay = move.pay if isinstance(move, Claim | PayTunnel | BuildStation) else ()
        lacking = sum(max(0, paid - held) for paid, held in zip(pay, spare, strict=False))
        if lacking <= hidden and move != Pass():
            yield move
    if Pass() in legal.legal_moves(view):
        yield Pass()


def check_wish(position: BoardPosition, seat: int, wish: Json) -> None:
    """Raise `IllegalMove` unless some move of this seat's fits the wish.

    A wish is a move that may leave out its payment, and with that its route or its city.
    """
    view = _as_seat(position, seat)
    if wish.get("pay") or not ({"claim", "station"} & wish.keys() or wish.get("tunnel") == "pay"):
        move = read_move(view.map, wish)
        legal.check_phase(view, type(move))
        if move not in _moves(position, seat):
            legal.check(view, move)
    elif "claim" in wish:
        _check_claim(view, wish["claim"], list(_moves(position, seat)))
    elif "station" in wish:
        legal.check_phase(view, BuildStation)
        price = legal.station_price(view)
        if wish["station"]:
            legal.check_site(view, view.map.city(wish["station"]).name)
        if not any(isinstance(move, BuildStation) for move in _moves(position, seat)):
            raise _too_dear(view, "the next station", view.hand, Color.GRAY, price)
    else:
        legal.check_phase(view, PayTunnel)
        assert view.tunnel is not None
        if not any(isinstance(move, PayTunnel) for move in _moves(position, seat)):
            spare, color = legal.spare_cards(view.hand, view.tunnel), legal.color_paid(view.tunnel.laid)
            raise _too_dear(view, "the rest of the tunnel", spare, color, view.tunnel.extra)


def _check_claim(view: BoardPosition, named: object, moves: list[BoardMove]) -> None:
    legal.check_phase(view, Claim)
    claimable = {move.route for move in moves if isinstance(move, Claim)}
    if not named:
        if not claimable:
            raise IllegalMove(f"{view.names[view.seat]} lacks the cards or the trains for every open route")
        return
    route = legal.check_track(view, read_tracks(view.map, named)[0])
    if route not in claimable:
        if view.hand[LOCOMOTIVE] < route.ferry_locomotives and not _hidden(view):
            needed = _counted(route.ferry_locomotives, "locomotive")
            held = f"{view.names[view.seat]} has {view.hand[LOCOMOTIVE] or 'none'}"
            raise IllegalMove(f"{route} is a ferry that takes {needed}, and {held}")
        raise _too_dear(view, str(route), view.hand, route.color, route.length)


def _hidden(view: BoardPosition) -> int:
    return view.players[view.seat].hand_size - sum(view.hand)


def _too_dear(view: BoardPosition, bought: str, hand: Cards, color: Color, price: int) -> IllegalMove:
    plain = max((hand[one] for one in PLAIN_COLORS if color in (one, Color.GRAY)), default=0)
    fitting = plain + hand[LOCOMOTIVE] + _hidden(view)
    if color == LOCOMOTIVE:
        cost = _counted(price, "locomotive")
    else:
        cost = _counted(price, "card" if color == Color.GRAY else f"{color} card")
        cost += " of one colour" * (color == Color.GRAY and price > 1)
    held = f"{'at most' if _hidden(view) else 'only'} {fitting}" if fitting else "none"
    wild = ", locomotives included" * (color != LOCOMOTIVE and fitting > 0)
    return IllegalMove(f"{bought} takes {cost}, and {view.names[view.seat]} has {held}{wild}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
