"""Many pile matches, stepped in one compiled call."""

from collections.abc import Sequence
from typing import ClassVar

from ttrai.pile.rules import MAX_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import below
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.pile.actions import Actions, list_actions
from ttrai_bots.env.pile.encoding import PileEncoding
from ttrai_bots.env.pile.observation import write_observation
from ttrai_bots.env.slots import (
    Seating,
    Slot,
    bot_at,
    count_move,
    has_ended,
    note_result,
    rival_moves,
    take_seat,
    write_mask,
)
from ttrai_bots.pile.engine import Choice, Round, choose_greedily, close_round, deal, play

_RANDOM = 0


@kernel
def _play(round: Round, slot: Slot, choice: Choice) -> None:
    play(round, choice)
    if round.over:
        close_round(round)
        if round.rounds_left > 0:
            deal(round, slot.stream)
    count_move(slot, round.over)


@kernel
def _let_rivals_move(
    numbers: Actions, seating: Seating, slot: Slot, round: Round, legal: Array, choice: Choice
) -> None:
    while rival_moves(seating, slot, round.mover):
        if bot_at(seating, slot, round.mover) == _RANDOM:
            _play(
                round, slot, numbers.choices[legal[below(slot.stream, list_actions(numbers, round, legal))]]
            )
        else:
            choose_greedily(round, choice)
            _play(round, slot, choice)


@kernel
def _start_match(seating: Seating, slot: Slot, round: Round, length: int) -> None:
    take_seat(seating, slot)
    round.players, round.starter, round.rounds_left = seating.players, 0, length
    for seat in range(MAX_PLAYERS):
        round.totals[seat] = 0
    deal(round, slot.stream)


@kernel
def _note_results(seating: Seating, slot: Slot, round: Round) -> None:
    lowest, winners = round.totals[0], 0
    for seat in range(round.players):
        lowest = min(lowest, round.totals[seat])
    for seat in range(round.players):
        winners += round.totals[seat] == lowest
    for seat in range(round.players):
        note_result(seating, slot, seat, round.totals[seat], (round.totals[seat] == lowest) / winners)


@kernel
def _step(
    tables: Array,
    length: int,
    rounds: Array,
    choices: Array,
    seatings: Array,
    slots: Array,
    actions: Array,
    legal: Array,
    observations: Array,
    masks: Array,
) -> None:
    numbers, seating = tables[0], seatings[0]
    for game in range(len(slots)):
        slot, round = slots[game], rounds[game]
        if not has_ended(slot):
            _play(round, slot, numbers.choices[actions[game]])
            _let_rivals_move(numbers, seating, slot, round, legal[game], choices[0])
        else:
            # A match of one round can be over before the learner's first turn.
            while has_ended(slot):
                _start_match(seating, slot, round, length)
                _let_rivals_move(numbers, seating, slot, round, legal[game], choices[0])
        if has_ended(slot):
            _note_results(seating, slot, round)
        else:
            slot.legal_count = list_actions(numbers, round, legal[game])
        write_mask(slot, legal[game], masks[game])
        write_observation(round, slot.seat, observations[game])


class PileGames:
    opponents: ClassVar[Sequence[str]] = ("random", "greedy")

    def __init__(self, encoding: PileEncoding, count: int) -> None:
        self.rounds = Round.many(count)
        self._state = encoding.actions, encoding.options["rounds"], self.rounds, Choice.many(1)

    def step(
        self, seating: Array, slots: Array, actions: Array, legal: Array, observations: Array, masks: Array
    ) -> None:
        _step(*self._state, seating, slots, actions, legal, observations, masks)
