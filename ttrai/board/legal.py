"""Which moves the rules allow, and why they forbid the others. All of it follows from the mover's view."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import index, sub
from typing import Any

from ttrai.board.copies import match_copies
from ttrai.board.map import MAX_CARDS, Route
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Keep,
    Pass,
    PayTunnel,
)
from ttrai.board.payments import Price, fits, prices, ways_to_pay, why_unfit
from ttrai.board.rules import UNCLAIMED, Rules
from ttrai.board.view import Tunnel, View
from ttrai.cards import CARD_COLORS, COLOR_NAMES, PLAIN_COLORS, Cards, Color
from ttrai.errors import IllegalMove
from ttrai.names import quote

LOCOMOTIVE = Color.LOCOMOTIVE


def is_open(view: View, route: Route, seat: int) -> bool:
    """Whether the track is free, and no claim of its twin has closed it to this seat."""
    if view.owners[route.index] != UNCLAIMED:
        return False
    neighbor = UNCLAIMED if route.twin is None else view.owners[route.twin]
    return neighbor == UNCLAIMED or (neighbor != seat and view.doubles_open)


def board_is_spent(view: View) -> bool:
    """Whether no player has the trains for any route that is open to them."""
    return not any(
        route.length <= player.trains and is_open(view, route, seat)
        for seat, player in enumerate(view.players)
        for route in view.map.routes
    )


def may_be_second(card: Color, rules: Rules) -> bool:
    """Whether a face-up card may be one of two cards drawn in a turn."""
    return card != LOCOMOTIVE or not rules.face_up_locomotive_ends_turn


def color_paid(pay: Sequence[int]) -> Color:
    """The colour of a payment: the locomotive's if it holds nothing else."""
    for color in PLAIN_COLORS:
        if pay[color]:
            return color
    return LOCOMOTIVE


def tunnel_cost(laid: Cards, turned_up: Sequence[Color]) -> int:
    """How many more cards a tunnel costs once these have been turned up."""
    matching = (color_paid(laid), LOCOMOTIVE)
    return sum(card in matching for card in turned_up)


def payments(hand: Cards, color: Color, price: int, locomotives: int = 0) -> list[Cards]:
    """Every way to pay so many cards of a colour, or of any one for gray, with at least these locomotives."""
    return list(ways_to_pay(hand, Price(color, price, locomotives, price)))


def tunnel_price(tunnel: Tunnel) -> Price:
    """That of its extra cards."""
    return Price.plain(color_paid(tunnel.laid), tunnel.extra, tunnel.route.locomotives_wild)


def legal_moves(view: View, unknown: int = 0) -> Iterator[BoardMove]:
    """Each distinct move once, up to `MAX_WAYS` for a route. The hand may have `unknown` cards as well."""
    if view.to_move != view.seat:
        return
    if view.offered_tickets:
        yield from _keeps(view)
    elif tunnel := view.tunnel:
        yield from map(PayTunnel, ways_to_pay(spare_cards(view.hand, tunnel), tunnel_price(tunnel), unknown))
        yield DeclineTunnel()
    elif view.cards_drawn:
        yield from _draws(view)
    else:
        yield from list(_actions(view, unknown)) or [Pass()]


def _keeps(view: View) -> Iterator[Keep]:
    """Of those that differ only in which copy of a ticket they keep, the one with the first offered."""
    keeps: dict[tuple[int, ...], Keep] = {}
    for size in range(view.min_keep, len(view.offered_tickets) + 1):
        for kept in combinations(view.offered_tickets, size):
            keeps.setdefault(tuple(sorted(ticket.face for ticket in kept)), Keep(frozenset(kept)))
    yield from keeps.values()


def spare_cards(hand: Cards, tunnel: Tunnel) -> Cards:
    return tuple(map(sub, hand, tunnel.laid))


def _actions(view: View, unknown: int = 0) -> Iterator[BoardMove]:
    yield from _draws(view)
    if view.ticket_deck_size:
        yield DrawTickets()
    yield from _claims(view, unknown)
    yield from _stations(view, unknown)


def has_deck(view: View) -> bool:
    return bool(view.deck_size or view.unseen_discards or any(view.discards))


def _draws(view: View) -> Iterator[DrawCard]:
    if view.players[view.seat].hand_size >= MAX_CARDS:
        return
    if has_deck(view):
        yield DrawCard()
    for card in sorted(set(view.face_up)):
        if not view.cards_drawn or may_be_second(card, view.rules):
            yield DrawCard(card)


def tracks_within_reach(view: View) -> list[Route]:
    """Those that the seat could claim, given the cards and the turn."""
    trains = view.players[view.seat].trains
    return [
        route for route in view.map.routes if route.length <= trains and _first_open(view, route) is route
    ]


def _claims(view: View, unknown: int) -> Iterator[Claim]:
    ways: dict[Price, Sequence[Cards]] = {}
    price_list = prices(view.map)
    for route in tracks_within_reach(view):
        if (price := price_list[route.index]) not in ways:
            ways[price] = ways_to_pay(view.hand, price, unknown)
        for pay in ways[price]:
            yield Claim(route, pay)


def _first_open(view: View, route: Route) -> Route | None:
    """The track that a claim of this one takes. Two tracks of one colour are the same to a player."""
    if route.twin is not None and (twin := view.map.routes[route.twin]).color == route.color:
        first, route = (route, twin) if route.index < twin.index else (twin, route)
        if is_open(view, first, view.seat):
            return first
    return route if is_open(view, route, view.seat) else None


def station_sites(view: View) -> list[str]:
    """The cities in which the seat could build, given the cards and the turn."""
    if len(view.players[view.seat].stations) >= view.map.stations:
        return []
    taken = {city for player in view.players for city in player.stations}
    return [city.name for city in view.map.cities if city.name not in taken]


def _stations(view: View, unknown: int) -> Iterator[BuildStation]:
    if sites := station_sites(view):
        price = Price.plain(Color.GRAY, len(view.players[view.seat].stations) + 1)
        ways = ways_to_pay(view.hand, price, unknown)
        yield from (BuildStation(city, pay) for city in sites for pay in ways)


def check(view: View, move: Any) -> BoardMove:
    """The move as `legal_moves` would list it, given room. Raises `IllegalMove` with the rule it breaks."""
    check_phase(view, type(move))
    try:
        return _check_in_phase(view, move)
    except (AttributeError, TypeError):
        # Python lets a bot build a move out of anything.
        raise IllegalMove(f"{quote(move)} is not a well-formed move") from None


def _check_in_phase(view: View, move: Any) -> BoardMove:
    match move:
        case DrawCard():
            return _check_draw(view, move)
        case Claim():
            return _check_claim(view, move)
        case DrawTickets():
            if not view.ticket_deck_size:
                raise IllegalMove("no tickets are left to draw")
            return move
        case Keep():
            return _check_keep(view, move)
        case PayTunnel():
            return _check_tunnel(view, move)
        case DeclineTunnel():
            return move
        case BuildStation():
            return _check_station(view, move)
        case Pass():
            if any(_actions(view)):
                raise IllegalMove("a player may pass only when no other move can be made")
            return move
    raise IllegalMove(f"{quote(move)} is not a move of the board game")


def check_phase(view: View, kind: type) -> None:
    """Raise `IllegalMove` unless it is the seat's turn, and the time for this kind of move."""
    player = view.players[view.seat]
    if view.to_move is None:
        raise IllegalMove("the game is over")
    if view.to_move != view.seat:
        mover = view.players[view.to_move].name
        if view.opening:
            raise IllegalMove(f"nobody moves until all have chosen their tickets, and {mover} has not")
        raise IllegalMove(f"it is {mover}'s turn, not {player.name}'s")
    if player.offer_size:
        if kind is not Keep:
            raise IllegalMove(f"{player.name} must first choose which of the tickets offered to keep")
    elif view.tunnel:
        if kind is not PayTunnel and kind is not DeclineTunnel:
            raise IllegalMove(
                f"{player.name} must first pay for the tunnel {view.tunnel.route}, or decline it"
            )
    elif kind is Keep:
        raise IllegalMove("no tickets are on offer; draw tickets first")
    elif kind is PayTunnel or kind is DeclineTunnel:
        raise IllegalMove("no tunnel is waiting to be paid for")
    elif view.cards_drawn and kind is not DrawCard:
        raise IllegalMove(f"a turn is one action: {player.name} has drawn a card, and must draw a second")


def _check_draw(view: View, move: DrawCard) -> DrawCard:
    if view.players[view.seat].hand_size >= MAX_CARDS:
        raise IllegalMove(f"a hand holds at most {MAX_CARDS:,} cards")
    if move.color is None:
        if not has_deck(view):
            raise IllegalMove("the deck and the discards are both empty, so there is no blind draw")
        return move
    if move.color not in view.face_up:
        raise IllegalMove(f"the row shows no {move.color} card")
    if view.cards_drawn and not may_be_second(move.color, view.rules):
        raise IllegalMove("a face-up locomotive cannot be the second card of a turn")
    return move if type(move.color) is Color else DrawCard(view.face_up[view.face_up.index(move.color)])


def check_keep_count(view: View, kept: int) -> None:
    offered = view.players[view.seat].offer_size
    if kept < view.min_keep:
        raise IllegalMove(f"at least {view.min_keep} of the tickets offered must be kept, not {kept}")
    if kept > offered:
        raise IllegalMove(f"{kept} tickets cannot be kept from an offer of {offered}")


def _check_keep(view: View, move: Keep) -> Keep:
    tickets, strays = match_copies(frozenset(move.tickets), view.offered_tickets)
    if strays:
        stray = min(strays, key=str)
        more = " that many times" * any(stray.face == ticket.face for ticket in tickets)
        raise IllegalMove(f"the ticket {stray} is not among those offered{more}")
    check_keep_count(view, len(tickets))
    return Keep(frozenset(tickets))


def _check_claim(view: View, move: Claim) -> Claim:
    route = check_track(view, move.route)
    return Claim(route, check_route_price(route, move.pay, view.hand))


def check_track(view: View, wanted: Route) -> Route:
    """The track that the seat would take, if nothing but its price stands in the way."""
    if view.map.routes[wanted.index : wanted.index + 1] != (wanted,):
        raise IllegalMove(f"{wanted} is not a route of this map")
    route = _first_open(view, wanted)
    if route is None:
        raise IllegalMove(_why_closed(view, wanted))
    player = view.players[view.seat]
    if route.length > player.trains:
        raise IllegalMove(f"{route} takes {route.length} trains, and {player.name} has {player.trains} left")
    return route


def check_route_price(route: Route, pay: Cards, hand: Cards) -> Cards:
    """The payment, if it comes from this hand and is the price printed on the route."""
    return _check_payment(pay, hand, Price.of(route), route)


def _why_closed(view: View, route: Route) -> str:
    owner = view.owners[route.index]
    if route.twin is not None:
        neighbor = view.owners[route.twin]
        if neighbor == UNCLAIMED and view.map.routes[route.twin].color == route.color:
            owner, neighbor = neighbor, owner
        if view.seat == neighbor:
            return f"nobody may own both tracks of the double {route}"
        if owner == UNCLAIMED:
            return (
                f"{view.players[neighbor].name} holds the other track of {route}, "
                f"which closes this one with fewer than {view.map.players_for_doubles} players"
            )
    return f"{route} is already claimed by {view.players[owner].name}"


def _check_tunnel(view: View, move: PayTunnel) -> PayTunnel:
    tunnel = view.tunnel
    assert tunnel is not None
    spare = spare_cards(view.hand, tunnel)
    return PayTunnel(_check_payment(move.pay, spare, tunnel_price(tunnel), f"the rest of {tunnel.route}"))


def _check_station(view: View, move: BuildStation) -> BuildStation:
    price = station_price(view)
    check_site(view, move.city)
    pay = _check_payment(move.pay, view.hand, Price.plain(Color.GRAY, price), f"station number {price}")
    return BuildStation(move.city, pay)


def station_price(view: View) -> int:
    """How many cards the seat's next station costs, if it has one left."""
    player = view.players[view.seat]
    if not view.map.stations:
        raise IllegalMove(f"the map {view.map.name} has no stations")
    if len(player.stations) >= view.map.stations:
        raise IllegalMove(f"{player.name} has built all {view.map.stations} stations")
    return len(player.stations) + 1


def check_site(view: View, city: str) -> None:
    if city not in view.map.city_index:
        raise IllegalMove(f"{quote(city)} is not a city of this map")
    for player in view.players:
        if city in player.stations:
            raise IllegalMove(f"a city holds one station, and {player.name} has one in {city}")


def _check_payment(given: Cards, hand: Cards, price: Price, bought: object) -> Cards:
    pay = tuple(map(index, given))
    if len(pay) != len(CARD_COLORS) or min(pay) < 0:
        raise IllegalMove(
            f"a payment is a count for each of the {len(CARD_COLORS)} colours, not {quote(given)}"
        )
    if not fits(price, pay):
        raise IllegalMove(f"{bought} {why_unfit(price, pay)}")
    for card in CARD_COLORS:
        if pay[card] > hand[card]:
            raise IllegalMove(
                f"that pays {pay[card]} {COLOR_NAMES[card]}, and the hand has only {hand[card]}"
            )
    return pay
