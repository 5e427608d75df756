"""The plan for points: a network for the tickets, routes that score with what it leaves, and who pays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import sub

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai.cards import Color
from ttrai_bots.board.planning.forest import Forest
from ttrai_bots.board.planning.means import Means, appraise
from ttrai_bots.board.planning.network import Network, draft_network
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.payment import Step, add_cards, cards_needed, share_hand
from ttrai_bots.board.planning.points_model import solve_for_points
from ttrai_bots.board.planning.prices import Prices, shipped_prices
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.board.planning.terrain import count_trains
from ttrai_bots.board.planning.ticket_plan import best_tracks
from ttrai_bots.solver import MOVE_EFFORT, Answers, Limit

_CLOSING_DRAWS = 3 * CARDS_A_TURN
"""With no more time than this, every card counts, and CP-SAT is given the hand as it is."""
_MOST_PADDING = 8

_networks = Answers[Network](256)


@dataclass(frozen=True)
class ClaimSchedule:
    """Which tickets to keep, and which routes to claim with which cards."""

    network: Network
    means: Means
    steps: tuple[Step, ...]
    """Those that tickets need come first."""
    serves: Mapping[Route, Ticket]
    """For each of those, the most valuable such ticket."""

    @property
    def keep(self) -> tuple[Ticket, ...]:
        return self.network.keep

    @property
    def forest(self) -> Forest:
        return replace(self.network.forest, routes=tuple(step.route for step in self.steps), optimal=False)


def _padding(position: BoardPosition, survey: Survey, means: Means, needed: Sequence[Route]) -> list[Route]:
    """One after another, the routes that gain most for each train from the cards and time still unspent."""
    planned = list(needed)
    steps = share_hand(planned, means.hand)
    hand = list(map(sub, means.hand, add_cards(step.pay for step in steps)))
    missing = sum(sum(step.missing) for step in steps)
    draws = means.draws - CARDS_A_TURN * len(steps) - missing * (1 + survey.prices.wasted_draws)
    trains = position.players[position.seat].trains - count_trains(planned)
    while trains > 0 and len(planned) < len(steps) + _MOST_PADDING:
        appraisal = appraise(survey, means._replace(draws=draws, hand=tuple(hand)), trains, planned)
        route = survey.map.routes[int(appraisal.rates.argmax())]
        if appraisal.rates[route.index] <= (0 if planned else -float("inf")):
            break
        color = hand.index(max(hand[: Color.LOCOMOTIVE])) if route.color == Color.GRAY else route.color
        plain = min(hand[color], cards_needed(route))
        hand[color] -= plain
        hand[Color.LOCOMOTIVE] -= max(
            min(hand[Color.LOCOMOTIVE], route.most_locomotives, route.length - plain), 0
        )
        trains, draws = trains - route.length, draws - appraisal.draws[route.index]
        planned.append(route)
    return planned[len(steps) :]


def _best_network(position: BoardPosition, survey: Survey, means: Means, limit: Limit) -> Network:
    def work_out() -> tuple[Network, bool]:
        network, repeats = None, False
        if limit.allows_solving:
            network, repeats = solve_for_points(position, survey, means, limit)
        return network or _draft(position, survey), repeats

    return _networks.to((survey, means, limit.effort), work_out)


def _draft(position: BoardPosition, survey: Survey) -> Network:
    return _networks.to(survey, lambda: (draft_network(position, survey), True))


def best_schedule(position: BoardPosition, limit: Limit, prices: Prices | None = None) -> ClaimSchedule:
    """CP-SAT's plan or, if the limit is too short for that, the padded tree.

    For a move in the middle of a game, CP-SAT gets the hand only roughly, so that its answer lasts until
    the next claim. The routes for points are then chosen again for the cards held.
    """
    prices = prices or shipped_prices()
    survey, means = Survey.of(position, prices), Means.of(position, prices)
    exact = limit.effort > MOVE_EFFORT or means.draws <= _CLOSING_DRAWS
    if exact or position.offered_tickets or survey.has_open_tickets:
        network = _best_network(position, survey, means if exact else means.roughly(), limit)
    else:
        network = _draft(position, survey)
    if exact and network.solved:
        needed, colors = network.needed, network.colors
        scoring = [route for route in network.forest.routes if route not in network.serves]
        scoring.sort(key=lambda route: -route.length)
    else:
        needed, colors = list(best_tracks(position, network.needed)), {}
        scoring = _padding(position, survey, means, needed)
    serves = {track: network.serves[route] for track, route in zip(needed, network.needed, strict=True)}
    return ClaimSchedule(network, means, tuple(share_hand(needed + scoring, position.hand, colors)), serves)
