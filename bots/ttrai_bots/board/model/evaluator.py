"""All that a search may ask of the networks: which moves are likely, who is winning, and what is hidden."""

import math

from ttrai_bots.board.engine.state import Board
from ttrai_bots.board.model.beliefs import BeliefNetworks, Dealer, deal_as_believed, weigh_styles
from ttrai_bots.board.model.network import MARGIN, MARGIN_UNIT, VALUE, WIN_LOG_ODDS, Network
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.model.policy import consult_critic, network_move, weigh_choices
from ttrai_bots.board.observe.belief import gather_evidence
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Struct, scalar


class Evaluator(Struct):
    """The networks for one size of table."""

    network: Network = scalar(Network)
    beliefs: BeliefNetworks = scalar(BeliefNetworks)


@kernel
def score_moves(board: Board, evaluator: Evaluator, playout: PlayoutState, glance: bool) -> None:
    """List the mover's likely moves in `playout.choices`, each with its score."""
    weigh_choices(board, evaluator.network, playout, glance)


@kernel
def next_move(board: Board, evaluator: Evaluator, playout: PlayoutState) -> int:
    return network_move(board, evaluator.network, playout)


@kernel
def evaluate(board: Board, evaluator: Evaluator, playout: PlayoutState) -> tuple[float, float, float]:
    """The mover's chance of winning, reward and margin, with every hand and ticket shown."""
    consult_critic(board, evaluator.network, playout, False)
    verdict = playout.units.critic.last
    return 1 / (1 + math.exp(-verdict[WIN_LOG_ODDS])), float(verdict[VALUE]), MARGIN_UNIT * verdict[MARGIN]


@kernel
def read_rivals(board: Board, evaluator: Evaluator, view: PlayoutState, seat: int, dealer: Dealer) -> None:
    """Weigh what the table has shown of each rival, once for all the worlds to be dealt."""
    gather_evidence(board, view.game, view.cache, seat, dealer.belief)
    weigh_styles(board, evaluator.beliefs.styles, view, seat, dealer)


@kernel
def deal_world(board: Board, evaluator: Evaluator, world: PlayoutState, seat: int, dealer: Dealer) -> None:
    """Turn the seat's view into a whole game, as the beliefs think likely."""
    deal_as_believed(board, evaluator.beliefs, world, seat, dealer)
