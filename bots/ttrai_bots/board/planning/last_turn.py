"""The final round, in which a seat has one action at most."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from ttrai.board.longest_path import networks
from ttrai.board.map import Route, Ticket
from ttrai.board.moves import PayTunnel
from ttrai.board.payments import Price, can_pay
from ttrai.board.position import BoardPosition
from ttrai.board.scoring import ticket_points
from ttrai.board.stations import borrowed_routes
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import Forest, Loan, net_ticket_points, possible_loans
from ttrai_bots.board.planning.pace import turns_to_plan_for
from ttrai_bots.board.planning.terrain import Terrain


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
    network = networks(own.routes + claimed + borrowed)
    scored = [(ticket, points) for ticket in tickets if (points := ticket_points(network, ticket)) > 0]
    extra = sum(points - ticket.points for ticket, points in scored)
    return Forest(claimed, tuple(ticket for ticket, _ in scored), loans, optimal=True, extra_points=extra)


def payable_routes(position: BoardPosition) -> list[Route]:
    """The routes that the seat has the trains and the cards to claim."""
    trains = position.players[position.seat].trains
    routes = Terrain.on_board(position).open_routes()
    return [route for route in routes if route.length <= trains and can_pay(position.hand, Price.of(route))]


def touched_cities(position: BoardPosition) -> set[str]:
    """One claim can do something for a ticket only if both its cities are among these."""
    own = position.players[position.seat]
    lent = (route for city in own.stations for route in position.map.routes_at[city])
    cities = {city for route in (*own.routes, *lent) for city in (route.a, route.b)}
    return cities.union(*(ticket.cities for ticket in position.tickets))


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
    touched = touched_cities(position)
    yield from (
        as_scored(position, route) for route in payable_routes(position) if {route.a, route.b} <= touched
    )
    if can_pay(hand, Price.plain(Color.GRAY, len(own.stations) + 1)):
        for city in dict.fromkeys(loan.city for loan in possible_loans(position) if not loan.built):
            yield as_scored(position, station=city)


def last_turn_plan(position: BoardPosition) -> Forest:
    """The one claim or station that gains most from tickets, if any gains."""
    return max(_outcomes(position), key=lambda forest: (net_ticket_points(position, forest), -forest.trains))
