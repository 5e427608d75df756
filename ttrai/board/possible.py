"""What any player could do, as far as one seat can tell, and what stands in the way of the rest."""

from collections.abc import Iterator
from dataclasses import replace
from operator import add

from ttrai.board import legal
from ttrai.board.legal import LOCOMOTIVE
from ttrai.board.moves import BoardMove, BuildStation, Claim, Pass, PayTunnel
from ttrai.board.notation import read_move, read_tracks
from ttrai.board.payments import Price, describe_price
from ttrai.board.position import BoardPosition
from ttrai.board.view import cards_seen_held
from ttrai.cards import NO_CARDS, Cards, Color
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
    yield from (move for move in legal.legal_moves(view, _hidden(view)) if move != Pass())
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
            legal.check(_with_hidden_cards_for(view, move), move)
    elif "claim" in wish:
        _check_claim(view, wish["claim"], list(_moves(position, seat)))
    elif "station" in wish:
        legal.check_phase(view, BuildStation)
        price = legal.station_price(view)
        if wish["station"]:
            legal.check_site(view, view.map.city(wish["station"]).name)
        if not any(isinstance(move, BuildStation) for move in _moves(position, seat)):
            raise _too_dear(view, "the next station", view.hand, Price.plain(Color.GRAY, price))
    else:
        legal.check_phase(view, PayTunnel)
        assert view.tunnel is not None
        if not any(isinstance(move, PayTunnel) for move in _moves(position, seat)):
            spare = legal.spare_cards(view.hand, view.tunnel)
            raise _too_dear(view, "the rest of the tunnel", spare, legal.tunnel_price(view.tunnel))


def _check_claim(view: BoardPosition, named: object, moves: list[BoardMove]) -> None:
    legal.check_phase(view, Claim)
    claimable = {move.route for move in moves if isinstance(move, Claim)}
    if not named:
        if not claimable:
            raise IllegalMove(f"{view.names[view.seat]} lacks the cards or the trains for every open route")
        return
    route = legal.check_track(view, read_tracks(view.map, named)[0])
    if route not in claimable:
        if view.hand[LOCOMOTIVE] < route.ferry_locomotives and not _hidden(view) and not route.stand_in:
            needed = describe_price(Price.plain(LOCOMOTIVE, route.ferry_locomotives))
            held = f"{view.names[view.seat]} has {view.hand[LOCOMOTIVE] or 'none'}"
            raise IllegalMove(f"{route} is a ferry that takes {needed}, and {held}")
        raise _too_dear(view, str(route), view.hand, Price.of(route))


def _hidden(view: BoardPosition) -> int:
    return view.players[view.seat].hand_size - sum(view.hand)


def _with_hidden_cards_for(view: BoardPosition, move: BoardMove) -> BoardPosition:
    """The view in which the seat's hidden cards are those that the move lacks, if there are enough."""
    if not isinstance(move, Claim | PayTunnel | BuildStation):
        return view
    needed = map(add, move.pay, view.tunnel.laid if view.tunnel else NO_CARDS)
    hand = tuple(map(max, view.hand, needed))
    return replace(view, hand=hand) if sum(hand) <= view.players[view.seat].hand_size else view


def _too_dear(view: BoardPosition, bought: str, hand: Cards, price: Price) -> IllegalMove:
    name, hidden = view.names[view.seat], _hidden(view)
    if price.stand_in:
        return IllegalMove(f"{bought} takes {describe_price(price)}; {name} has too few")
    plain = max((hand[one] for one in price.colors), default=0)
    fitting = plain + min(hand[LOCOMOTIVE], price.most_locomotives) + hidden
    cost = describe_price(price._replace(least_locomotives=0))
    held = f"{'at most' if hidden else 'only'} {fitting}" if fitting else "none"
    if price.most_locomotives:
        wild = ", locomotives included" * (price.color != LOCOMOTIVE and fitting > 0)
    else:
        wild = "; locomotives cannot pay for it" * (hand[LOCOMOTIVE] > 0)
    return IllegalMove(f"{bought} takes {cost}, and {name} has {held}{wild}")
