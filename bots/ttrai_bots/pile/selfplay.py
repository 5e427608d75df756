"""Matches of the network against itself, and what it learns from each round.

It is Q-learning on the moves made: a move's target is the value of the mover's best move a turn later,
corrected by what followed, or at the end of the round the standings themselves.
"""

import math

import numpy as np

from ttrai.pile.rules import CARD_COUNT, MAX_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.beliefs import LARGEST_HAND, Tilt, stage
from ttrai_bots.pile.features import describe_move, describe_table
from ttrai_bots.pile.model import Model
from ttrai_bots.pile.network import GAIN, RISK, Network, backward, forward, share
from ttrai_bots.pile.policy import Desk, draw_greedy_seats, value_choices
from ttrai_bots.pile.simulator import (
    Choice,
    Round,
    choose_greedily,
    close_round,
    colors_held,
    deal,
    hand_score,
    play,
)
from ttrai_bots.pile.standings import chance_from_lead, expected_lead, noise_scale, win_share

TRACE = 0.5
"""The lambda of the returns."""
RANDOM_MOVES = 0.015
"""So that bad moves have sound values too, for a review to cite."""
MOST_NOISE = 0.3
"""Each seat has its own noise, of up to so many points, on the values that it chooses by."""
LATE_STARTS = 0.6
"""The share of rounds that `greedy` opens for every seat, since it is the end that takes learning."""
LATE_DECKS = 16, 40
WIN_WEIGHT = 0.4
LEAST_DOUBT = 0.06
RISK_DECAY = 0.015
"""Once a match is decided, nothing else would keep it playing for points."""


class Step(Struct):
    """A move that the network made, with the table that it was made at."""

    round: Round = scalar(Round)
    made: Choice = scalar(Choice)
    best: Choice = scalar(Choice)


class Tally(Struct):
    """What the rounds played say about the standings and about hands."""

    rounds: Array = array(np.float64, MAX_PLAYERS + 1)
    seat_scores: Array = array(np.float64, MAX_PLAYERS + 1, MAX_PLAYERS)
    squared_gaps: Array = array(np.float64, MAX_PLAYERS + 1)
    played_hands: Tilt = scalar(Tilt)
    dealt_hands: Tilt = scalar(Tilt)


class Trainer(Struct):
    desk: Desk = scalar(Desk)
    round: Round = scalar(Round)
    greedy_seats: int = scalar(np.int64)
    noise: Array = array(np.float32, MAX_PLAYERS)
    steps: Array = array(Step, CARD_COUNT)
    step_count: int = scalar(np.int64)


@kernel
def _explore(desk: Desk, noise: float) -> int:
    if uniform(desk.stream) < RANDOM_MOVES:
        return below(desk.stream, desk.choice_count)
    chosen, highest = 0, -math.inf
    for place in range(desk.choice_count):
        # Gumbel noise, which is not drawn for a move so far behind that it could hardly matter.
        points = desk.choices[place].points
        if points + 8 * noise > highest:
            points -= noise * math.log(-math.log(uniform(desk.stream) + 1e-12))
            if points > highest:
                chosen, highest = place, points
    return chosen


@kernel
def _tally_hand(round: Round, tally: Tally) -> None:
    """Count the mover's hand, and beside it one of the same size from the top of the deck."""
    size = round.hand_sizes[round.mover]
    if size <= min(round.deck_size, LARGEST_HAND):
        seen = colors = 0
        for place in range(size):
            colors += not seen >> round.deck[place] & 1
            seen |= 1 << round.deck[place]
        tally.played_hands.odds[stage(round), size, colors_held(round, round.mover)] += 1
        tally.dealt_hands.odds[stage(round), size, colors] += 1


@kernel
def _tally_scores(round: Round, tally: Tally) -> None:
    tally.rounds[round.players] += 1
    for place in range(round.players):
        seat = (round.starter + place) % round.players
        gap = hand_score(round, seat) - hand_score(round, (seat + 1) % round.players)
        tally.seat_scores[round.players, place] += hand_score(round, seat)
        tally.squared_gaps[round.players] += gap * gap / round.players


@kernel
def _deal_down_to(round: Round, desk: Desk, deck_size: int) -> None:
    """Deal, and play greedily until the deck is no larger than this. A round that ends first is redealt."""
    round.over = True
    while round.over or round.deck_size > deck_size:
        if round.over:
            deal(round, desk.stream)
        else:
            choose_greedily(round, desk.greedy_choice)
            play(round, desk.greedy_choice)


@kernel
def _play_round(trainer: Trainer, model: Model, tally: Tally) -> None:
    round, desk = trainer.round, trainer.desk
    late = uniform(desk.stream) < LATE_STARTS
    _deal_down_to(
        round, desk, LATE_DECKS[0] + below(desk.stream, LATE_DECKS[1] - LATE_DECKS[0]) if late else CARD_COUNT
    )
    trainer.step_count = 0
    while not round.over:
        _tally_hand(round, tally)
        if trainer.greedy_seats >> round.mover & 1:
            choose_greedily(round, desk.greedy_choice)
            play(round, desk.greedy_choice)
            continue
        step = trainer.steps[trainer.step_count]
        trainer.step_count += 1
        step.round, desk.choice_count = round, 0
        step.best = desk.choices[value_choices(round, model, desk)]
        step.made = desk.choices[_explore(desk, trainer.noise[round.mover])]
        play(round, step.made)
    if not late:
        _tally_scores(round, tally)
    close_round(round)


@kernel
def _learn_step(step: Step, win: float, margin: float, model: Model, desk: Desk, gradient: Network) -> None:
    """Add the gradient that moves a step's values towards these targets."""
    inputs, layers, scale = desk.inputs, desk.layers, noise_scale(model.standings, step.round)
    lead = expected_lead(model.standings, step.round, step.round.mover)
    inputs.count = 0
    share(model.network, inputs, layers)
    describe_table(step.round, model.standings, lead, desk.counting, inputs)
    describe_move(step.round, step.made, desk.counting, inputs)
    forward(model.network, inputs, layers)
    # Cross-entropy, weighted so that its slope is in points whether the match is close or not.
    prospect = chance_from_lead(lead, scale)
    weight = WIN_WEIGHT * scale / max(prospect * (1 - prospect), LEAST_DOUBT)
    win_slope = weight * (chance_from_lead(step.made.points, scale) - win)
    layers.output[RISK] = win_slope + RISK_DECAY * layers.output[RISK]
    layers.output[GAIN] = win_slope + step.made.margin - margin
    backward(model.network, inputs, layers, gradient)


@kernel
def _learn_round(trainer: Trainer, model: Model, gradient: Network) -> None:
    for seat in range(trainer.round.players):
        win = win_share(model.standings, trainer.round, seat)
        margin = expected_lead(model.standings, trainer.round, seat)
        for number in range(trainer.step_count - 1, -1, -1):
            step = trainer.steps[number]
            if step.round.mover == seat:
                _learn_step(step, win, margin, model, trainer.desk, gradient)
                scale = noise_scale(model.standings, step.round)
                surprise = win - chance_from_lead(step.made.points, scale)
                win = chance_from_lead(step.best.points, scale) + TRACE * surprise
                margin = step.best.margin + TRACE * (margin - step.made.margin)


@kernel
def learn_from_matches(
    trainers: Array, models: Array, matches: Array, tallies: Array, gradients: Array
) -> None:
    """Play a match for each row of players and rounds, and add to the one tally and gradient."""
    trainer = trainers[0]
    round, stream = trainer.round, trainer.desk.stream
    for match in range(len(matches)):
        round.players, round.rounds_left, round.starter = matches[match, 0], matches[match, 1], 0
        trainer.greedy_seats = draw_greedy_seats(round.players, stream)
        for seat in range(round.players):
            round.totals[seat] = 0
            trainer.noise[seat] = MOST_NOISE * uniform(stream)
        while round.rounds_left:
            _play_round(trainer, models[0], tallies[0])
            _learn_round(trainer, models[0], gradients[0])
