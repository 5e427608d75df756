"""What a compiled batch keeps beside each game, and the parts of a step that both games share."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

import numpy as np

from ttrai.arena.table import MAX_MOVES
from ttrai.board.map import MAX_PLAYERS as MAX_BOARD_PLAYERS
from ttrai.pile.rules import MAX_PLAYERS as MAX_PILE_PLAYERS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.env.encoding import PASS_ACTION, fill_with_zeros, places_after

_MOST_SEATS = max(MAX_BOARD_PLAYERS, MAX_PILE_PLAYERS)
LEARNER = -1
ANY_SEAT = -1
ALL_LEGAL = -1


class Seating(Struct):
    players: int = scalar(np.int32)
    seat: int = scalar(np.int32)
    """The learner's, or ANY_SEAT for a new one in each game."""
    bots: Array = array(np.int32, _MOST_SEATS)
    """From the learner's seat on: LEARNER, or a place in the game's list of opponents."""


class Slot(Struct):
    stream: Stream = scalar(Stream)
    """Decides the deals, and the moves of `random`."""
    seat: int = scalar(np.int32)
    """Whose view the learner was last shown."""
    moves: int = scalar(np.int32)
    legal_count: int = scalar(np.int32)
    terminated: bool = scalar(np.bool_)
    truncated: bool = scalar(np.bool_)
    reward: float = scalar(np.float32)
    """For `seat`."""
    rewards: Array = array(np.float32, _MOST_SEATS)
    scores: Array = array(np.int32, _MOST_SEATS)


class Games(Protocol):
    """Many compiled games of one set-up."""

    opponents: ClassVar[Sequence[str]]
    """The bots that can play inside them."""

    def step(
        self, seating: Array, slots: Array, actions: Array, legal: Array, observations: Array, masks: Array
    ) -> None:
        """Play each legal action, or deal again where a game has ended, and play on to the learner's turn."""


@kernel
def reward_for(share: float, players: int) -> float:
    """1 for an outright win. The rewards of a table add up to zero."""
    return (players * share - 1) / (players - 1)


@kernel
def has_ended(slot: Slot) -> bool:
    return slot.terminated or slot.truncated


@kernel
def take_seat(seating: Seating, slot: Slot) -> None:
    slot.seat = below(slot.stream, seating.players) if seating.seat == ANY_SEAT else seating.seat
    slot.moves, slot.terminated, slot.truncated, slot.reward = 0, False, False, 0


@kernel
def count_move(slot: Slot, over: bool) -> None:
    slot.moves += 1
    slot.terminated, slot.truncated = over, slot.moves >= MAX_MOVES and not over


@kernel
def rival_moves(seating: Seating, slot: Slot, mover: int) -> bool:
    """Whether a bot is to move. If the learner is, in any of its seats, that becomes `slot.seat`."""
    if has_ended(slot):
        return False
    if seating.bots[1] == LEARNER:
        slot.seat = mover
    return mover != slot.seat


@kernel
def bot_at(seating: Seating, slot: Slot, mover: int) -> int:
    return int(seating.bots[places_after(slot.seat, mover, seating.players)])


@kernel
def note_result(seating: Seating, slot: Slot, seat: int, score: int, share: float) -> None:
    slot.scores[seat], slot.rewards[seat] = score, reward_for(share, seating.players)
    if seat == slot.seat:
        slot.reward = slot.rewards[seat]


@kernel
def write_mask(slot: Slot, legal: Array, mask: Array) -> None:
    if has_ended(slot):
        legal[0], slot.legal_count = PASS_ACTION, 1
    fill_with_zeros(mask)
    for place in range(slot.legal_count):
        mask[legal[place]] = 1


@kernel
def first_illegal(slots: Array, legal: Array, actions: Array) -> int:
    """The first game in play whose action is not in its list, or ALL_LEGAL."""
    for game in range(len(slots)):
        listed = has_ended(slots[game])
        for place in range(slots[game].legal_count):
            listed |= legal[game, place] == actions[game]
        if not listed:
            return game
    return ALL_LEGAL


@kernel
def pick_at_random(slots: Array, legal: Array, streams: Array, actions: Array) -> None:
    for game in range(len(slots)):
        actions[game] = legal[game, below(streams[0], slots[game].legal_count)]
