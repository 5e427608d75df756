"""All that a search may ask of the networks: which moves are likely, who is winning, and what is hidden."""

import math

import numpy as np

from ttrai_bots.board.engine.state import Board
from ttrai_bots.board.model.beliefs import BeliefNetworks, Dealer, deal_as_believed, weigh_styles
from ttrai_bots.board.model.network import MARGIN, MARGIN_UNIT, VALUE, WIN_LOG_ODDS, Network
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.model.policy import consult_critic, network_move, weigh_choices
from ttrai_bots.board.observe.belief import gather_evidence
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar


class Fitted(Struct):
    """What was measured of a set of networks once they were trained. `training/fitting.py` does it."""

    optimism: Array = array(np.float32, 2)
    """In log odds, how far playouts flatter the seat: against most rivals, and against one like `hoarder`."""
    critic_errors: Array = array(np.float32, 4)
    """The critic's usual error in the gap between two moves, as a chance of winning in an open game: where
    the harder of them takes a card, claims, draws tickets, or keeps tickets."""
    temperatures: Array = array(np.float32, 2, 4)
    """How far each of levels 1 to 4 strays from the network's favourite: at two players, and at more."""


class Evaluator(Struct):
    """The networks for one size of table."""

    network: Network = scalar(Network)
    beliefs: BeliefNetworks = scalar(BeliefNetworks)
    fitted: Fitted = scalar(Fitted)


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
