"""The network as a player, and whole games between it and the scripts."""

import math

import numpy as np

from ttrai.board.map import MAX_PLAYERS
from ttrai_bots.board.network.choices import Choices
from ttrai_bots.board.network.describe_claims import list_claims, list_tunnel_answers
from ttrai_bots.board.network.describe_commits import list_keeps, list_stations
from ttrai_bots.board.network.describe_draws import list_draws
from ttrai_bots.board.network.describe_secrets import describe_secrets
from ttrai_bots.board.network.describe_state import describe_state
from ttrai_bots.board.network.layers import Activations, Network, run_critic, score_choices
from ttrai_bots.board.simulator.moves import DRAW_TICKETS
from ttrai_bots.board.simulator.scoring import Scores
from ttrai_bots.board.simulator.state import Board, Game
from ttrai_bots.board.tactics.outlook import Mind
from ttrai_bots.board.tactics.scripts import any_move, builder_move, hoarder_move
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

# How a seat is played.
NETWORK, BUILDER, HOARDER = range(3)
STYLES = 3

MAX_DECISIONS = 4000
"""Players could try and decline tunnels for ever, so a compiled game stops here and is scored."""


class Desk(Struct):
    """One game, and all that is needed to play it. A thread has its own."""

    starts_cache_line = True
    mind: Mind = scalar(Mind)
    units: Activations = scalar(Activations)
    game: Game = scalar(Game)
    choices: Choices = scalar(Choices)
    scores: Scores = scalar(Scores)
    stream: Stream = scalar(Stream)
    styles: Array = array(np.int8, MAX_PLAYERS)
    temperatures: Array = array(np.float32, MAX_PLAYERS)
    """How far the network strays from its favourite in each seat. At zero it never does."""


@kernel
def weigh_choices(board: Board, network: Network, desk: Desk, glance: bool) -> None:
    """List and score the mover's choices in `desk.choices`. Only the mover's own view is read."""
    game, mind, choices = desk.game, desk.mind, desk.choices
    describe_state(board, game, mind, game.mover, choices.cards, choices.position.own)
    choices.count = choices.draw_count = choices.claim_count = choices.commit_count = 0
    if game.players[game.mover].offer_size > 0:
        list_keeps(board, game, mind, choices)
    elif game.tunnel.extra > 0:
        list_tunnel_answers(board, game, mind, choices)
    else:
        list_draws(board, game, mind, choices)
        if game.cards_drawn == 0:
            list_claims(board, game, mind, choices, glance)
            list_stations(board, game, mind, choices)
    if choices.count == 0:
        choices.count, choices.moves[0], choices.scores[0] = 1, any_move(board, game), 0
    else:
        score_choices(network, choices, desk.units)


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
def style_move(board: Board, network: Network, desk: Desk) -> int:
    """The move of whoever plays the mover's seat."""
    game = desk.game
    if desk.styles[game.mover] == HOARDER:
        return hoarder_move(board, game)
    if desk.styles[game.mover] == BUILDER:
        return builder_move(board, game, desk.mind.atlas, desk.mind.scripts[game.mover])
    temperature = desk.temperatures[game.mover]
    weigh_choices(board, network, desk, temperature == 0)
    if temperature > 0:
        return _loose_move(desk.choices, temperature, desk.stream)
    return int(desk.choices.moves[favourite(desk.choices)])


@kernel
def consult_critic(board: Board, network: Network, desk: Desk, described: bool) -> None:
    """Judge the game for the mover, into `desk.units.verdict`. The critic reads hidden cards.

    `described` says that the mover's own features are still those of this position.
    """
    game, choices = desk.game, desk.choices
    if not described:
        describe_state(board, game, desk.mind, game.mover, choices.cards, choices.position.own)
    describe_secrets(board, game, desk.mind, game.mover, choices.cards, choices.position)
    run_critic(network.critic, choices.position, desk.units)
