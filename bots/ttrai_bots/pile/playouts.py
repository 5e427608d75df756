"""Short playouts: deal the hidden cards, make a move, play on by the network, and let it judge."""

import numpy as np

from ttrai.pile.rules import MAX_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import seed_stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.beliefs import deal_hidden
from ttrai_bots.pile.engine import Choice, Round, choose_greedily, close_round, play
from ttrai_bots.pile.model import Evaluator
from ttrai_bots.pile.policy import PlayoutState, value_choices
from ttrai_bots.pile.standings import chance_from_lead, expected_lead, noise_scale, win_share
from ttrai_bots.pile.styles import draw_greedy_seats

WIN, MARGIN = range(2)


class SearchWorkspace(Struct):
    """One thread's working memory."""

    state: PlayoutState = scalar(PlayoutState)
    position: Round = scalar(Round)
    """With the rivals' hands blank."""
    world: Round = scalar(Round)
    playout: Round = scalar(Round)
    greedy_chances: Array = array(np.float32, MAX_PLAYERS)


@kernel
def value_root(workspaces: Array, evaluators: Array) -> float:
    """Value the state's choices, or all if it has none. Returns the scale that turns points into chances."""
    workspace = workspaces[0]
    value_choices(workspace.position, evaluators[0], workspace.state)
    return noise_scale(evaluators[0].standings, workspace.position)


@kernel
def _play_out(
    round: Round, first: Choice, turns: int, greedy: int, evaluator: Evaluator, state: PlayoutState
) -> tuple[float, float]:
    """The win and margin of the mover, judged so many of its turns on. `greedy` has a bit for each seat."""
    seat, choice = round.mover, first
    while True:
        play(round, choice)
        if round.over:
            close_round(round)
            return win_share(evaluator.standings, round, seat), expected_lead(
                evaluator.standings, round, seat
            )
        if round.mover != seat and greedy >> round.mover & 1:
            choice = state.greedy_choice
            choose_greedily(round, choice)
            continue
        state.choice_count = 0
        choice = state.choices[value_choices(round, evaluator, state)]
        turns -= round.mover == seat
        if turns == 0:
            return chance_from_lead(choice.points, noise_scale(evaluator.standings, round)), float(
                choice.margin
            )


@kernel
def play_worlds(
    workspaces: Array, evaluators: Array, moves: Array, turns: int, seed: int, results: Array
) -> None:
    """Fill in `results[world, move, WIN or MARGIN]`. World n depends on `seed + n` alone."""
    workspace, evaluator = workspaces[0], evaluators[0]
    stream = workspace.state.stream
    for world in range(len(results)):
        seed_stream(stream, seed + world)
        workspace.world = workspace.position
        deal_hidden(workspace.world, evaluator.tilt, stream)
        greedy = draw_greedy_seats(workspace.world.players, workspace.greedy_chances, stream)
        for move in range(len(moves)):
            workspace.playout = workspace.world
            win, margin = _play_out(workspace.playout, moves[move], turns, greedy, evaluator, workspace.state)
            results[world, move, WIN], results[world, move, MARGIN] = win, margin
