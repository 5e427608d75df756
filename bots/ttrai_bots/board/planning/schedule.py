"""The plan for points: a network for the tickets, routes that score with what it leaves, and who pays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ttrai.board.map import Route, Ticket
from ttrai.board.position import BoardPosition
from ttrai_bots.board.planning.forest import Forest
from ttrai_bots.board.planning.means import Means
from ttrai_bots.board.planning.network import Network, draft_network
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.padding import padding
from ttrai_bots.board.planning.payment import Step, count_missing, share_hand
from ttrai_bots.board.planning.prices import Prices, shipped_prices
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.board.planning.ticket_plan import best_tracks
from ttrai_bots.solver import MOVE_EFFORT, Answers, Limit

_CLOSING_DRAWS = 3 * CARDS_A_TURN
"""With no more time than this, every card counts, and CP-SAT is given the hand as it is."""
_LATE_DRAWS = 14 * CARDS_A_TURN
"""From here on, tickets that still lack cards look for a way that suits the hand."""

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


def _solved(position: BoardPosition, draft: Network, means: Means, limit: Limit) -> Network:
    from ttrai_bots.board.planning.points_model import solve_for_points  # It loads NetworkX.

    def work_out() -> tuple[Network, bool]:
        network, repeats = solve_for_points(position, draft, means, limit)
        return network or draft, repeats

    return _networks.to((draft.survey, means, limit.effort), work_out)


def _needs_solver(position: BoardPosition, draft: Network, means: Means) -> bool:
    """Whether there is a choice that the cheapest tree cannot make: of tickets, their ends, or loans."""
    if position.offered_tickets:
        return True
    may_borrow = draft.forest.routes and position.players[position.seat].stations
    return bool(draft.points_left or may_borrow or not draft.has_room(means))


def best_schedule(position: BoardPosition, limit: Limit, prices: Prices | None = None) -> ClaimSchedule:
    """CP-SAT's plan or, if the limit is too short for that or there is no need, the padded tree.

    For a move in the middle of a game, CP-SAT gets the hand only roughly, so that its answer lasts until
    the next claim, unless the tickets are late. The routes for points are then chosen for the cards held.
    """
    prices = prices or shipped_prices()
    survey, means = Survey.of(position, prices), Means.of(position, prices)
    exact = limit.effort > MOVE_EFFORT or means.draws <= _CLOSING_DRAWS
    network = _networks.to(survey, lambda: (draft_network(position, survey), True))
    late = means.draws <= _LATE_DRAWS
    waiting = late and count_missing(network.needed, position.hand) > 0
    asked = means if exact or late else means.roughly()
    if limit.allows_solving and (exact or waiting or _needs_solver(position, network, asked)):
        network = _solved(position, network, asked, limit)
    if exact and network.solved:
        needed, colors = network.needed, network.colors
        scoring = [route for route in network.forest.routes if route not in network.serves]
        scoring.sort(key=lambda route: -route.length)
    else:
        needed, colors = list(best_tracks(position, network.needed)), {}
        scoring = padding(survey, means, needed)
    serves = {track: network.serves[route] for track, route in zip(needed, network.needed, strict=True)}
    return ClaimSchedule(network, means, tuple(share_hand(needed + scoring, position.hand, colors)), serves)
