"""Matches of the network against itself, and what it learns from each round.

It is Q-learning on the moves made: a move's target is the value of the mover's best move a turn later,
corrected by what followed, or at the end of the round the standings themselves.
"""

import math

import numpy as np

from ttrai.pile.rules import CARD_COUNT, MAX_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below, seed_stream, uniform
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.beliefs import LARGEST_HAND, Tilt, stage
from ttrai_bots.pile.engine import (
    Choice,
    Round,
    choose_greedily,
    close_round,
    colors_held,
    deal,
    ends_round,
    hand_score,
    play,
)
from ttrai_bots.pile.features import describe_move, describe_table
from ttrai_bots.pile.model import Evaluator
from ttrai_bots.pile.policy import PlayoutState, value_choices
from ttrai_bots.pile.standings import chance_from_lead, expected_lead, noise_scale, win_share
from ttrai_bots.pile.styles import LARGEST_SET, draw_greedy_seats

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
MOVES = 3072
ENTRIES = 20 * MOVES
"""Room in a batch for so many moves, and for their inputs. Spare room costs the learner time."""


class Visit(Struct):
    """A move that the network made, with the table that it was made at."""

    round: Round = scalar(Round)
    made: Choice = scalar(Choice)
    best: Choice = scalar(Choice)


class Census(Struct):
    """What the rounds played say about the standings and about hands."""

    rounds: Array = array(np.float64, MAX_PLAYERS + 1)
    seat_scores: Array = array(np.float64, MAX_PLAYERS + 1, MAX_PLAYERS)
    squared_gaps: Array = array(np.float64, MAX_PLAYERS + 1)
    played_hands: Tilt = scalar(Tilt)
    dealt_hands: Tilt = scalar(Tilt)


class Batch(Struct):
    """Moves, each with its targets. An entry is one input of the move that is its `owner`."""

    count: int = scalar(np.int64)
    entry_count: int = scalar(np.int64)
    rows: Array = array(np.int32, ENTRIES)
    values: Array = array(np.float32, ENTRIES)
    owners: Array = array(np.int32, ENTRIES)
    leads: Array = array(np.float32, MOVES)
    scales: Array = array(np.float32, MOVES)
    win_weights: Array = array(np.float32, MOVES)
    wins: Array = array(np.float32, MOVES)
    margins: Array = array(np.float32, MOVES)
    full: bool = scalar(np.bool_)


class Episode(Struct):
    state: PlayoutState = scalar(PlayoutState)
    round: Round = scalar(Round)
    greedy_chances: Array = array(np.float32, MAX_PLAYERS)
    greedy_seats: int = scalar(np.int64)
    noise: Array = array(np.float32, MAX_PLAYERS)
    steps: Array = array(Visit, CARD_COUNT)
    step_count: int = scalar(np.int64)


@kernel
def _explore(state: PlayoutState, noise: float) -> int:
    if uniform(state.stream) < RANDOM_MOVES:
        return below(state.stream, state.choice_count)
    chosen, highest = 0, -math.inf
    for place in range(state.choice_count):
        # Gumbel noise, which is not drawn for a move so far behind that it could hardly matter.
        points = state.choices[place].points
        if points + 8 * noise > highest:
            points -= noise * math.log(-math.log(uniform(state.stream) + 1e-12))
            if points > highest:
                chosen, highest = place, points
    return chosen


@kernel
def _census_hand(round: Round, census: Census) -> None:
    """Count the mover's hand, and beside it one of the same size from the top of the deck."""
    size = round.hand_sizes[round.mover]
    if size <= min(round.deck_size, LARGEST_HAND):
        seen = colors = 0
        for place in range(size):
            colors += not seen >> round.deck[place] & 1
            seen |= 1 << round.deck[place]
        census.played_hands.odds[stage(round), size, colors_held(round, round.mover)] += 1
        census.dealt_hands.odds[stage(round), size, colors] += 1


@kernel
def _census_scores(round: Round, census: Census) -> None:
    census.rounds[round.players] += 1
    for place in range(round.players):
        seat = (round.starter + place) % round.players
        gap = hand_score(round, seat) - hand_score(round, (seat + 1) % round.players)
        census.seat_scores[round.players, place] += hand_score(round, seat)
        census.squared_gaps[round.players] += gap * gap / round.players


@kernel
def _deal_down_to(round: Round, state: PlayoutState, deck_size: int) -> None:
    """Deal, and play greedily until the deck is no larger than this. A round that ends first is redealt."""
    round.over = True
    while round.over or round.deck_size > deck_size:
        if round.over:
            deal(round, state.stream)
        else:
            choose_greedily(round, state.greedy_choice)
            play(round, state.greedy_choice)


@kernel
def _play_round(episode: Episode, evaluator: Evaluator, census: Census) -> None:
    round, state = episode.round, episode.state
    late = uniform(state.stream) < LATE_STARTS
    _deal_down_to(
        round,
        state,
        LATE_DECKS[0] + below(state.stream, LATE_DECKS[1] - LATE_DECKS[0]) if late else CARD_COUNT,
    )
    episode.step_count = 0
    while not round.over:
        _census_hand(round, census)
        if episode.greedy_seats >> round.mover & 1:
            choose_greedily(round, state.greedy_choice)
            play(round, state.greedy_choice)
            continue
        step = episode.steps[episode.step_count]
        episode.step_count += 1
        step.round, state.choice_count = round, 0
        step.best = state.choices[value_choices(round, evaluator, state)]
        step.made = state.choices[_explore(state, episode.noise[round.mover])]
        play(round, step.made)
    if not late:
        _census_scores(round, census)
    close_round(round)


@kernel
def _store(
    step: Visit, win: float, margin: float, evaluator: Evaluator, state: PlayoutState, batch: Batch
) -> None:
    inputs, scale = state.inputs, noise_scale(evaluator.standings, step.round)
    lead = expected_lead(evaluator.standings, step.round, step.round.mover)
    inputs.count = 0
    describe_table(step.round, evaluator.standings, lead, state.counting, inputs)
    describe_move(step.round, step.made, state.counting, inputs)
    batch.full |= batch.count == MOVES or batch.entry_count + inputs.count > ENTRIES
    if batch.full:
        return
    move = batch.count
    for place in range(inputs.count):
        entry = batch.entry_count + place
        batch.rows[entry], batch.values[entry], batch.owners[entry] = (
            inputs.rows[place],
            inputs.weights[place],
            move,
        )
    batch.count += 1
    batch.entry_count += inputs.count
    batch.leads[move], batch.scales[move], batch.wins[move], batch.margins[move] = lead, scale, win, margin
    # So that the slope of the cross-entropy is in points, whether the match is close or not.
    prospect = chance_from_lead(lead, scale)
    batch.win_weights[move] = WIN_WEIGHT * scale * scale / max(prospect * (1 - prospect), LEAST_DOUBT)


@kernel
def _assign_credit(episode: Episode, evaluator: Evaluator, batch: Batch) -> None:
    for seat in range(episode.round.players):
        win = win_share(evaluator.standings, episode.round, seat)
        margin = expected_lead(evaluator.standings, episode.round, seat)
        for number in range(episode.step_count - 1, -1, -1):
            step = episode.steps[number]
            if step.round.mover == seat:
                _store(step, win, margin, evaluator, episode.state, batch)
                scale = noise_scale(evaluator.standings, step.round)
                surprise = win - chance_from_lead(step.made.points, scale)
                win = chance_from_lead(step.best.points, scale) + TRACE * surprise
                margin = step.best.margin + TRACE * (margin - step.made.margin)


@kernel
def play_match(
    episodes: Array, evaluators: Array, players: int, rounds: int, seed: int, censuses: Array, batches: Array
) -> None:
    """Add one match to the census and to the batch."""
    episode = episodes[0]
    round, stream = episode.round, episode.state.stream
    seed_stream(stream, seed)
    round.players, round.rounds_left, round.starter = players, rounds, 0
    episode.greedy_seats = draw_greedy_seats(players, episode.greedy_chances, stream)
    for seat in range(players):
        round.totals[seat] = 0
        episode.noise[seat] = MOST_NOISE * uniform(stream)
    while round.rounds_left:
        _play_round(episode, evaluators[0], censuses[0])
        _assign_credit(episode, evaluators[0], batches[0])


@kernel
def count_moves(episodes: Array, evaluators: Array, players: int, rounds: int, counts: Array) -> None:
    """Play so many rounds, each seat in either style, and add to `counts[is greedy, pile, set, draw]`."""
    round, state = episodes[0].round, episodes[0].state
    round.players, round.starter = players, 0
    for number in range(rounds):
        seed_stream(state.stream, number)
        round.rounds_left = players
        greedy_seats = below(state.stream, 1 << players)
        deal(round, state.stream)
        while not round.over:
            is_greedy, choice = greedy_seats >> round.mover & 1, state.greedy_choice
            if is_greedy:
                choose_greedily(round, choice)
            else:
                state.choice_count = 0
                value_choices(round, evaluators[0], state)
                choice = state.choices[_explore(state, MOST_NOISE * uniform(state.stream))]
            draws = 0 if ends_round(round, choice) else round.piles[choice.pile]
            counts[is_greedy, choice.pile, min(choice.size, LARGEST_SET), min(draws, LARGEST_SET)] += 1
            play(round, choice)
