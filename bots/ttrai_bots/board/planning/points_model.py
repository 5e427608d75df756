"""The CP-SAT plan for the most points within the trains and the time left.

It adds to the variables and constraints of `route_model`.

Variables
    kept[ticket]       an offered ticket is kept
    paid[route][color] a claim is paid in this colour. A gray route may also wait for a colour, None
    built[n]           the seat's n-th new station is built, and the same choice of colour for it
    short[color]       cards still to collect, the locomotives that stand in for some, and those that crowd
    draws, overtime    cards to draw, and by how many the plan outlasts the likely end of the game

Constraints
    Enough tickets are kept, and only a kept one is finished. Tickets that fit with ease must be.
    What each colour must pay for is covered by the hand, its locomotives and the cards to collect.
    The draws cover those cards, and take longer if many are of one colour.
    The claims, stations and draws fit the time left and the overtime. The final round has none.

Objective, by `Prices`
    Each route's worth from the `Survey`, and each ticket's points as far as its way can be trusted,
    less the cards to collect, the overtime and the points that stations give up.
"""

from collections import defaultdict
from collections.abc import Sequence

from ttrai.board.map import Route, Ticket
from ttrai.board.position import UNCLAIMED, BoardPosition
from ttrai.cards import PLAIN_COLORS, Color
from ttrai_bots.board.planning.deadline import MOST_ODDMENTS, chance_in_time
from ttrai_bots.board.planning.forest import QUICK_WORK, cheapest_plan
from ttrai_bots.board.planning.means import COMFORTABLE_CARDS, DRAWS_FOR_A_COLOR, Means
from ttrai_bots.board.planning.network import Network, likely_keeps, ticket_bonus
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.padding import by_gain
from ttrai_bots.board.planning.payment import cards_needed, wild_cards
from ttrai_bots.board.planning.route_model import RouteModel
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.board.planning.ways import Way, find_ways, with_loans
from ttrai_bots.solver import MOVE_EFFORT, Limit, Variable, total

_ODDMENTS = Color.GRAY
"""In place of a colour, for a short gray route."""
_COLORS_FOR_GRAY = 3
_SCORING_ROUTES = 7
_MOST_CARDS = 400
_TENTHS = 10
_KNOWN_WORK = 25 * QUICK_WORK
_SEARCH_SHARE = 0.4
"""Of the time left, what finding ways may take."""


def _scoring_routes(survey: Survey, means: Means) -> list[Route]:
    """Those most worth claiming for their points alone, and the best of every length."""
    ranked = by_gain(survey, means)
    best_of_length = {route.length: route for route in reversed(ranked)}
    return [*ranked[:_SCORING_ROUTES], *best_of_length.values()]


class _PointsModel:
    def __init__(
        self, position: BoardPosition, survey: Survey, means: Means, ways: dict[Ticket, list[Way]]
    ) -> None:
        self.position, self.survey, self.means, self.prices = position, survey, means, survey.prices
        self.routes = RouteModel(position, ways, _scoring_routes(survey, means))
        self.model = self.routes.model
        self._bills: dict[Color | None, dict[Variable, int]] = defaultdict(dict)
        self._wild: dict[Color | None, dict[Variable, int]] = defaultdict(dict)
        values, self.paid = (survey.worth + survey.line_values).tolist(), {}
        for route, claim in self.routes.claims.items():
            self.model.reward(claim, values[route.index])
            self.paid[route] = self._pay_for(claim, route.color, cards_needed(route), wild_cards(route))
        self._add_stations()
        self._add_time(self._add_draws())
        self.kept = {ticket: self.model.variable() for ticket in position.offered_tickets}
        self._add_tickets()

    def _pay_for(self, bought: Variable, color: Color, cards: int, wild: int) -> dict[Color | None, Variable]:
        later = _ODDMENTS if cards <= MOST_ODDMENTS else None
        choices: dict[Color | None, Variable] = {later if color == Color.GRAY else color: bought}
        hand = self.means.hand
        if color == Color.GRAY and (
            held := sorted(filter(hand.__getitem__, PLAIN_COLORS), key=hand.__getitem__)
        ):
            # The smallest pile that is large enough, and the largest, which may be wanted elsewhere.
            enough = [color for color in held if hand[color] >= cards][:1]
            piles = dict.fromkeys([*held[-_COLORS_FOR_GRAY:], *enough, later])
            choices = {color: self.model.variable() for color in piles}
            self.model.require(total(choices.values()) | {bought: -1}, 0, 0)
        for paid_in, chosen in choices.items():
            self._bills[paid_in][chosen], self._wild[paid_in][chosen] = cards, wild
        return choices

    def _add_stations(self) -> None:
        if not self.routes.new_stations:
            return
        board, standing = self.position.map, len(self.position.players[self.position.seat].stations)
        cost = board.unbuilt_station_points + self.prices.claim
        built = {cards: self.model.variable(-cost) for cards in range(standing + 1, board.stations + 1)}
        self.model.require(total(built.values()) | total(self.routes.new_stations, -1), 0, 0)
        for cards, station in built.items():
            self._pay_for(station, Color.GRAY, cards, cards)

    def _add_draws(self) -> Variable:
        model, hand, prices = self.model, self.means.hand, self.prices
        locomotives, draws, to_collect = hand[Color.LOCOMOTIVE], model.variable(most=_MOST_CARDS), {}
        shorts: dict[Variable, int] = {}
        spent = {claim: route.ferry_locomotives for route, claim in self.routes.claims.items()}
        for color, bills in self._bills.items():
            held, most = 0 if color in (None, _ODDMENTS) else hand[color], sum(bills.values())
            if most <= held:
                continue
            short = model.variable(-prices.missing_card, most - held)
            shorts[short], covered = 1, {short: -1}
            if color != _ODDMENTS:
                to_collect[short] = round(_TENTHS * (1 + prices.wasted_draws))
            if locomotives:
                wild = model.variable(-prices.missing_card, locomotives)
                model.require(self._wild[color] | {wild: -1}, least=0)
                spent[wild], covered[wild] = 1, -1
            model.require(bills | covered, most=held)
            if color in PLAIN_COLORS:
                showing = DRAWS_FOR_A_COLOR * self.means.row.count(color)
                model.require({short: DRAWS_FOR_A_COLOR, draws: -1}, most=showing)
                if most - held > COMFORTABLE_CARDS:
                    crowding = model.variable(-prices.crowded_card, most - held)
                    model.require({short: 1, crowding: -1}, most=COMFORTABLE_CARDS)
        if sum(spent.values()) and any(route.ferry_locomotives for route in self.routes.claims):
            missing_locomotives = model.variable(most=_MOST_CARDS)
            spent[missing_locomotives], to_collect[missing_locomotives] = -1, _TENTHS * DRAWS_FOR_A_COLOR
        model.require(spent, most=locomotives)
        model.require(shorts | {draws: -1}, most=0)
        model.require(to_collect | {draws: -_TENTHS}, most=0)
        return draws

    def _add_time(self, draws: Variable) -> None:
        actions = total([*self.routes.claims.values(), *self.routes.new_stations], CARDS_A_TURN)
        overtime = self.model.variable(-self.prices.overtime, 0 if self.means.certain else _MOST_CARDS)
        self.model.require(actions | {draws: 1, overtime: -1}, most=round(self.means.draws))

    def _way_points(self, ticket: Ticket, way: Way) -> float:
        """Finishing a ticket turns its penalty into points, unless a rival or the end gets in the way."""
        claims = [
            self._track(route) for route in way.routes if self.position.owners[route.index] == UNCLAIMED
        ]
        claims.sort(key=lambda route: route.index)
        scored = self.survey.terrain.points_for(ticket)
        swing = (
            way.points - scored if scored else way.points + ticket.points + ticket_bonus(self.position.map)
        )
        if self.means.certain:
            return swing
        trusted = swing * (1 - min(self.prices.fragile_leg, 1)) ** len(way.routes)
        trusted -= self.prices.contested_leg * sum(self.survey.risk.item(route.index) for route in claims)
        if ticket not in self.kept:
            trusted = max(trusted, ticket.points)  # It is worth trying, however contested its way.
        return trusted * chance_in_time(claims, self.means, self.prices)

    def _track(self, route: Route) -> Route:
        """Of a double, the open track that the hand is nearer to paying for."""
        twin, hand = route if route.twin is None else self.position.map.routes[route.twin], self.means.hand
        if Color.GRAY in (route.color, twin.color) or not self.survey.terrain.is_open(twin):
            return route
        return twin if hand[twin.color] > hand[route.color] else route

    def _add_tickets(self) -> None:
        model, taken = self.model, self.routes.taken
        for ticket, ways in taken.items():
            for way, chosen in ways.items():
                model.reward(chosen, self._way_points(ticket, way))
        for ticket, kept in self.kept.items():
            scored = self.survey.terrain.points_for(ticket)
            model.reward(kept, scored or -ticket.points - self.prices.new_ticket)
            model.require(total(taken.get(ticket, {}).values()) | {kept: -1}, most=0)
        if self.kept:
            model.require(total(self.kept.values()), least=self.position.min_keep)
            self._add_strain()

    def _add_strain(self) -> None:
        """Tickets that take nearly all the time leave none for a detour, or for a colour that comes late."""
        model, prices, times = self.model, self.prices, {}
        for route, needed in self.routes.ticket_legs().items():
            times[needed] = cards_needed(route) + route.ferry_locomotives + CARDS_A_TURN
        strain = model.variable(-prices.tight_draw, _MOST_CARDS)
        safe = min(prices.ticket_time * (self.means.draws + sum(self.means.hand)), _MOST_CARDS)
        model.require(times | {strain: -1}, most=round(safe))

    def insist_on(self, tickets: Sequence[Ticket]) -> None:
        for ticket in tickets:
            if ways := self.routes.taken.get(ticket):
                self.model.require(total(ways.values()), least=1)

    def network(self, values: Sequence[int]) -> Network:
        keep = tuple(ticket for ticket, kept in self.kept.items() if values[kept])
        forest = self.routes.forest(values, self.position.tickets + keep)
        colors = {
            route: color
            for route in forest.routes
            for color, chosen in self.paid[route].items()
            if color in PLAIN_COLORS and values[chosen]
        }
        return Network(self.survey, keep, forest, colors, solved=True)


def solve_for_points(
    position: BoardPosition, draft: Network, means: Means, limit: Limit
) -> tuple[Network | None, bool]:
    """The best network that CP-SAT finds within the limit, if any, and whether that answer repeats."""
    survey = draft.survey
    keeps = [*likely_keeps(position, survey), position.offered_tickets]
    groups = list(dict.fromkeys(position.tickets + keep for keep in keeps))
    station = position.map.unbuilt_station_points + survey.prices.claim
    scenarios = [survey.by_effort, survey.terrain, *with_loans(position, survey.by_effort, [station])]
    scenarios += [survey.by_effort_with(means.hand)] if any(means.hand) else []
    known = [
        draft.forest,
        *([cheapest_plan(position, work=_KNOWN_WORK)] if limit.effort > MOVE_EFFORT else []),
    ]
    searching = limit.part(_SEARCH_SHARE)
    ways = find_ways(position, groups, scenarios, searching, known)
    found_all = searching.seconds_left > 0
    if not limit.allows_solving:
        return None, False
    points = _PointsModel(position, survey, means, ways)
    if not position.offered_tickets and not draft.points_left and draft.has_room(means):
        points.insist_on(draft.forest.tickets)
    solution = points.model.solve(limit) if limit.allows_solving else None
    if solution is None:
        return None, found_all and limit.allows_solving
    return points.network(solution.values), found_all and solution.repeats
