"""The search that the policy learns from.

Play alone teaches nothing about a move that the network never makes, and those are where a search gains
most. So at a few decisions several moves are each played out for a while and judged by the critic, as
`expert` does. One world is enough, and it is the true one: a fair sample of all that the seat cannot see,
which the policy averages over by learning from many. The moves share its luck, so their gaps are steady.
"""

import math

import numpy as np

from ttrai_bots.board.engine.actions import DRAW_BLIND, TAKE_CARD, kind_of
from ttrai_bots.board.engine.scoring import result_for, score_game
from ttrai_bots.board.engine.state import NONE, Board, Game
from ttrai_bots.board.engine.step import apply_move, is_turn_starting
from ttrai_bots.board.model.network import VALUE, Network
from ttrai_bots.board.model.playout import MAX_DECISIONS, PlayoutState, copy_playout, reward
from ttrai_bots.board.model.policy import consult_critic, network_move
from ttrai_bots.board.observe.choices import MAX_CHOICES, Choices
from ttrai_bots.board.observe.plans import fewest_trains
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

MOST_CARD_DRAWS = 2
"""Cards differ little, and play itself tries them all."""
BUILDING_TRAINS = 33
"""Until someone has this few, a search gains a tenth as much a turn as it does later."""


class Lookahead(Struct):
    searches_a_round: float = scalar(np.float64)
    """Among the keeps, and the turns once building is under way. A search costs more at a larger table, so
    counting by the round leaves play itself the same share of the time at each."""
    candidates: int = scalar(np.int64)
    temperature: float = scalar(np.float64)
    """How far below the favourite's score the candidates reach."""
    rounds: int = scalar(np.int64)
    """The critic judges when the seat's turn has come round so many times."""
    appeal: Array = array(np.float64, MAX_CHOICES)
    worths: Array = array(np.float32, MAX_CHOICES)
    """The reward after each choice, or NaN if it was not tried."""


@kernel
def is_worth_searching(game: Game) -> bool:
    keeping = game.players[game.mover].offer_size > 0
    return bool(keeping or (game.cards_drawn == 0 and fewest_trains(game) <= BUILDING_TRAINS))


@kernel
def forget_worths(lookahead: Lookahead, choices: Choices) -> None:
    for place in range(choices.count):
        lookahead.worths[place] = np.nan


@kernel
def _worth(board: Board, network: Network, trial: PlayoutState, move: int, rounds: int) -> float:
    game, seat = trial.game, trial.game.mover
    for _ in range(MAX_DECISIONS):
        apply_move(board, game, move)
        if game.over:
            break
        rounds -= game.mover == seat and is_turn_starting(game)
        if rounds <= 0 and game.mover == seat and game.turns_left == 0:
            consult_critic(board, network, trial, False)
            return float(trial.units.critic.last[VALUE])
        move = network_move(board, network, trial)
    score_game(board, game, trial.cache.trails, trial.scores)
    return reward(result_for(trial.scores, game.player_count, seat)[1])


@kernel
def _add_gumbel_noise(lookahead: Lookahead, choices: Choices, stream: Stream) -> None:
    """The most appealing few are then a sample without replacement (Danihelka and others, 2022)."""
    for place in range(choices.count):
        noise = -math.log(1e-12 - math.log(1 - uniform(stream)))
        lookahead.appeal[place] = choices.scores[place] / lookahead.temperature + noise


@kernel
def _take_most_appealing(lookahead: Lookahead, choices: Choices, card_draws: int) -> int:
    best, highest = NONE, -np.inf
    for place in range(choices.count):
        spare = card_draws == MOST_CARD_DRAWS and kind_of(choices.moves[place]) in (TAKE_CARD, DRAW_BLIND)
        if lookahead.appeal[place] > highest and np.isnan(lookahead.worths[place]) and not spare:
            best, highest = place, lookahead.appeal[place]
    return best


@kernel
def look_ahead(
    board: Board, network: Network, playout: PlayoutState, trial: PlayoutState, lookahead: Lookahead
) -> None:
    """Fill in the worths of a few of the choices that have just been scored."""
    choices, card_draws = playout.choices, 0
    _add_gumbel_noise(lookahead, choices, playout.stream)
    for _ in range(lookahead.candidates):
        place = _take_most_appealing(lookahead, choices, card_draws)
        if place == NONE:
            return
        card_draws += kind_of(choices.moves[place]) in (TAKE_CARD, DRAW_BLIND)
        copy_playout(board, trial, playout)
        lookahead.worths[place] = _worth(board, network, trial, choices.moves[place], lookahead.rounds)
