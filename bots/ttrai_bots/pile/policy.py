"""Choosing a move by its learned value, with no search. Only the mover's own view is read."""

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.choices import MAX_CHOICES, Groups, list_choices
from ttrai_bots.pile.engine import Choice, Round
from ttrai_bots.pile.features import Counting, Inputs, describe_move, describe_table
from ttrai_bots.pile.model import Evaluator
from ttrai_bots.pile.network import GAIN, RISK, Layers, forward, share
from ttrai_bots.pile.standings import expected_lead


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
