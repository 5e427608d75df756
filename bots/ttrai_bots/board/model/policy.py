"""The network as a player and as a judge."""

import math

import numpy as np

from ttrai_bots.board.engine.actions import DRAW_TICKETS
from ttrai_bots.board.engine.state import Board
from ttrai_bots.board.model.network import Network, run_critic, score_choices
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.model.scripts import any_move, builder_move, hoarder_move
from ttrai_bots.board.observe.choices import Choices
from ttrai_bots.board.observe.clues import BUILDER, HOARDER
from ttrai_bots.board.observe.describe_claims import list_claims, list_tunnel_answers
from ttrai_bots.board.observe.describe_commits import list_keeps, list_stations
from ttrai_bots.board.observe.describe_draws import list_draws
from ttrai_bots.board.observe.describe_secrets import describe_secrets
from ttrai_bots.board.observe.describe_state import describe_state
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, uniform
from ttrai_bots.compiled.struct import Array


@kernel
def weigh_choices(board: Board, network: Network, playout: PlayoutState, glance: bool) -> None:
    """List and score the mover's choices in `playout.choices`. Only the mover's own view is read."""
    game, cache, choices = playout.game, playout.cache, playout.choices
    describe_state(board, game, cache, game.mover, choices.cards, choices.position.seat)
    choices.count = choices.draw_count = choices.claim_count = choices.commit_count = 0
    if game.players[game.mover].offer_size > 0:
        list_keeps(board, game, cache, choices)
    elif game.tunnel.extra > 0:
        list_tunnel_answers(board, game, cache, choices)
    else:
        list_draws(board, game, cache, choices)
        if game.cards_drawn == 0:
            list_claims(board, game, cache, choices, glance)
            list_stations(board, game, cache, choices)
    if choices.count == 0:
        choices.count, choices.moves[0], choices.scores[0] = 1, any_move(board, game), 0
    else:
        score_choices(board, network, game, cache, choices, playout.units)


@kernel
def favourite(choices: Choices) -> int:
    best = 0
    for place in range(1, choices.count):
        best = place if choices.scores[place] > choices.scores[best] else best
    return best


@kernel
def pick_by_score(scores: Array, count: int, temperature: float, stream: Stream) -> tuple[int, float]:
    """A place drawn from the softmax of the scores, and the chance that it had."""
    top = scores[0]
    for place in range(1, count):
        top = max(top, scores[place])
    total = 0.0
    for place in range(count):
        total += math.exp((scores[place] - top) / temperature)
    left, place = total * uniform(stream), 0
    while True:
        weight = math.exp((scores[place] - top) / temperature)
        left -= weight
        if left < 0 or place == count - 1:
            return place, weight / total
        place += 1


@kernel
def _loose_move(choices: Choices, temperature: float, stream: Stream) -> int:
    """Drawing tickets is left to the favourite: by chance it would come far more often than in any play."""
    best = favourite(choices)
    for place in range(choices.count):
        if choices.moves[place] == DRAW_TICKETS and place != best:
            choices.scores[place] = -np.inf
    place, _ = pick_by_score(choices.scores, choices.count, temperature, stream)
    return int(choices.moves[place])


@kernel
def network_move(board: Board, network: Network, playout: PlayoutState) -> int:
    weigh_choices(board, network, playout, True)
    return int(playout.choices.moves[favourite(playout.choices)])


@kernel
def style_move(board: Board, network: Network, playout: PlayoutState) -> int:
    """The move of whoever plays the mover's seat."""
    game = playout.game
    if playout.styles[game.mover] == HOARDER:
        return hoarder_move(board, game)
    if playout.styles[game.mover] == BUILDER:
        return builder_move(board, game, playout.cache.planner, playout.scripts[game.mover])
    if playout.temperatures[game.mover] == 0:
        return network_move(board, network, playout)
    weigh_choices(board, network, playout, False)
    return _loose_move(playout.choices, playout.temperatures[game.mover], playout.stream)


@kernel
def consult_critic(board: Board, network: Network, playout: PlayoutState, described: bool) -> None:
    """Judge the game for the mover, into `playout.units.critic.last`. The critic reads hidden cards.

    `described` says that the mover's own features are still those of this position.
    """
    game, choices = playout.game, playout.choices
    if not described:
        describe_state(board, game, playout.cache, game.mover, choices.cards, choices.position.seat)
    describe_secrets(board, game, playout.cache, game.mover, choices.cards, choices.position)
    run_critic(board, network, game, playout.cache, choices.position, playout.units)
