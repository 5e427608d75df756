"""The final round, in which a seat has one action at most."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from ttrai.board.legal import payments
from ttrai.board.map import Route, Ticket
from ttrai.board.moves import PayTunnel
from ttrai.board.position import BoardPosition
from ttrai.board.scoring import completed_tickets
from ttrai.board.stations import borrowed_routes
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import Forest, Loan, net_ticket_points, possible_loans
from ttrai_bots.board.planning.pace import turns_to_plan_for


def as_scored(
    position: BoardPosition,
    route: Route | None = None,
    station: str | None = None,
    tickets: Sequence[Ticket] | None = None,
) -> Forest:
    """What the score would count as complete after this claim or station, with nothing more built."""
    tickets = position.tickets if tickets is None else tickets
    players, own = list(position.players), position.players[position.seat]
    claimed = (route,) if route else ()
    stations = (*own.stations, station) if station else own.stations
    players[position.seat] = own._replace(routes=own.routes + claimed, stations=stations)
    borrowed = borrowed_routes(players, position.seat, tickets)
    lenders = next(
        cities
        for cities in permutations(stations, len(borrowed))
        if all(city in (lent.a, lent.b) for city, lent in zip(cities, borrowed, strict=True))
    )
    loans = tuple(Loan(city, lent, city != station) for city, lent in zip(lenders, borrowed, strict=True))
    return Forest(claimed, completed_tickets(own.routes + claimed + borrowed, tickets), loans, optimal=True)


def _outcomes(position: BoardPosition) -> Iterator[Forest]:
    """What follows from building nothing, and from each claim or station that the hand pays for."""
    yield as_scored(position)
    hand, own = position.hand, position.players[position.seat]
    under_way = position.to_move == position.seat and (position.cards_drawn or position.offered_tickets)
    if not turns_to_plan_for(position) or under_way:
        return
    if position.tunnel and position.to_move == position.seat:
        if any(isinstance(move, PayTunnel) for move in position.legal_moves):
            yield as_scored(position, position.tunnel.route)
        return
    for route in position.map.routes:
        affordable = route.length <= own.trains and payments(
            hand, route.color, route.length, route.ferry_locomotives
        )
        if affordable and position.is_open(route):
            yield as_scored(position, route)
    if payments(hand, Color.GRAY, len(own.stations) + 1):
        for city in dict.fromkeys(loan.city for loan in possible_loans(position) if not loan.built):
            yield as_scored(position, station=city)


def last_turn_plan(position: BoardPosition) -> Forest:
    """The one claim or station that gains most from tickets, if any gains."""
    return max(_outcomes(position), key=lambda forest: (net_ticket_points(position, forest), -forest.trains))
