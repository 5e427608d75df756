"""Choosing a move by its learned value, with no search. Only the mover's own view is read."""

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.choices import MAX_CHOICES, Groups, list_choices
from ttrai_bots.pile.engine import Choice, Round
from ttrai_bots.pile.features import Counting, Inputs, describe_move, describe_table
from ttrai_bots.pile.model import Evaluator
from ttrai_bots.pile.network import GAIN, RISK, Layers, forward, share
from ttrai_bots.pile.standings import expected_lead

GREEDY_RIVALS = 1 / 3
"""The chance that a rival plays like `greedy`, in training and in search.

A position seldom shows a rival's style. Without these the network would guard against traps that a
casual player never sets, and miss the points that such a player gives away.
"""


class PlayoutState(Struct):
    """The working memory of one thread."""

    layers: Layers = scalar(Layers)
    inputs: Inputs = scalar(Inputs)
    counting: Counting = scalar(Counting)
    groups: Groups = scalar(Groups)
    stream: Stream = scalar(Stream)
    choice_count: int = scalar(np.int64)
    choices: Array = array(Choice, MAX_CHOICES)
    greedy_choice: Choice = scalar(Choice)


@kernel
def value_choices(round: Round, evaluator: Evaluator, state: PlayoutState) -> int:
    """Value the state's choices for the mover, after listing them if there are none. Returns the best."""
    if state.choice_count == 0:
        state.choice_count = list_choices(round, state.groups, state.choices)
    lead = expected_lead(evaluator.standings, round, round.mover)
    state.inputs.count = 0
    describe_table(round, evaluator.standings, lead, state.counting, state.inputs)
    share(evaluator.network, state.inputs, state.layers)
    best = 0
    for place in range(state.choice_count):
        choice = state.choices[place]
        state.inputs.count = 0
        describe_move(round, choice, state.counting, state.inputs)
        forward(evaluator.network, state.inputs, state.layers)
        choice.margin = lead + state.layers.output[GAIN]
        choice.points = choice.margin + state.layers.output[RISK]
        best = place if choice.points > state.choices[best].points else best
    return best


@kernel
def draw_greedy_seats(players: int, stream: Stream) -> int:
    """One bit for each seat that plays like `greedy`. The rest play by the network."""
    seats = 0
    for seat in range(players):
        seats |= (uniform(stream) < GREEDY_RIVALS) << seat
    return seats
