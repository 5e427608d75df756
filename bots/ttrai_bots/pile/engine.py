"""A round of the pile game again, compiled for playouts. A differential test holds it to the referee."""

import numpy as np

from ttrai.cards import CARD_COLORS, count_cards
from ttrai.pile.moves import Pass, Pile, PileMove, Play
from ttrai.pile.rules import (
    CARD_COUNT,
    COPIES,
    FULL_HAND,
    FULL_HAND_PLAYERS,
    MAX_PLAYERS,
    SMALLEST_SET,
    TURNED_UP,
    together,
)
from ttrai.pile.table import Table
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.random import Stream, below
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

COLORS = len(CARD_COLORS)
SAME, DIFFERENT = int(Pile.SAME), int(Pile.DIFFERENT)


class Round(Struct):
    players: int = scalar(np.int32)
    mover: int = scalar(np.int32)
    starter: int = scalar(np.int32)
    rounds_left: int = scalar(np.int32)
    """This one included."""
    totals: Array = array(np.int32, MAX_PLAYERS)
    """From earlier rounds."""
    over: bool = scalar(np.bool_)
    deck_size: int = scalar(np.int32)
    deck: Array = array(np.int8, CARD_COUNT)
    """The top card is the last of the first `deck_size`."""
    piles: Array = array(np.int8, len(Pile))
    hands: Array = array(np.int8, MAX_PLAYERS, COLORS)
    hand_sizes: Array = array(np.int8, MAX_PLAYERS)
    unshown: Array = array(np.int8, COLORS)
    """How many of each colour are in the deck or in a hand."""


class Choice(Struct):
    """A move, and what it is thought to be worth to the mover."""

    pile: int = scalar(np.int32)
    size: int = scalar(np.int32)
    """0 for a pass."""
    colors: int = scalar(np.int32)
    """One bit for each colour in the set."""
    points: float = scalar(np.float32)
    """The lead that would give the same chance of winning. Choices are ranked by it."""
    margin: float = scalar(np.float32)


def encode(move: PileMove) -> tuple[int, int, int, float, float]:
    """A move as the fields of a `Choice`."""
    if not isinstance(move, Play):
        return SAME, 0, 0, 0, 0
    return move.pile, move.size, sum(1 << color for color, count in enumerate(move.cards) if count), 0, 0


def decode(choice: np.void) -> PileMove:
    """The move in an element of an array of `Choice`."""
    pile, size, colors, *_ = choice.item()
    if size == 0:
        return Pass()
    cards = [color for color in range(COLORS) if colors >> color & 1]
    return Play(Pile(pile), count_cards(cards * size if pile == SAME else cards))


def load_table(rounds: Array, table: Table, unseen: tuple[int, ...]) -> None:
    """Set out a table in an array of one `Round`. `unseen` is what its known hands and discards leave."""
    players = len(table.names)
    rounds["players"], rounds["mover"], rounds["starter"] = players, table.mover, table.round_starter
    rounds["rounds_left"], rounds["deck_size"], rounds["over"] = (
        table.rounds_left,
        table.deck_size,
        table.over,
    )
    rounds["totals"][0, :players] = table.totals
    rounds["hands"][0, :players] = table.hands
    rounds["hand_sizes"][0, :players] = table.hand_sizes
    rounds["piles"][0] = table.piles
    rounds["unshown"][0] = together(unseen, *table.hands)


@kernel
def shuffle(cards: Array, count: int, stream: Stream) -> None:
    for place in range(count - 1, 0, -1):
        other = below(stream, place + 1)
        cards[place], cards[other] = cards[other], cards[place]


@kernel
def draw(round: Round, seat: int, count: int) -> None:
    for place in range(round.deck_size - count, round.deck_size):
        round.hands[seat, round.deck[place]] += 1
    round.deck_size -= count
    round.hand_sizes[seat] += count


@kernel
def deal(round: Round, stream: Stream) -> None:
    """Start a round for `round.players`, with `round.starter` to move."""
    for place in range(CARD_COUNT):
        round.deck[place] = place // COPIES
    shuffle(round.deck, CARD_COUNT, stream)
    round.deck_size = CARD_COUNT - TURNED_UP
    for color in range(COLORS):
        round.unshown[color] = COPIES
    alike = 0
    for place in range(round.deck_size, CARD_COUNT):
        round.unshown[round.deck[place]] -= 1
        alike = max(alike, COPIES - round.unshown[round.deck[place]])
    round.piles[SAME], round.piles[DIFFERENT] = alike, TURNED_UP - alike
    for seat in range(round.players):
        round.hand_sizes[seat] = 0
        for color in range(COLORS):
            round.hands[seat, color] = 0
        draw(round, seat, FULL_HAND - max(0, round.players - FULL_HAND_PLAYERS))
    round.mover, round.over = round.starter, False


@kernel
def cards_played(choice: Choice, color: int) -> int:
    return (choice.colors >> color & 1) * (choice.size if choice.pile == SAME else 1)


@kernel
def ends_round(round: Round, choice: Choice) -> bool:
    if choice.size == 0:
        most = 0
        for seat in range(round.players):
            most = max(most, round.hand_sizes[seat])
        return most == 1
    return bool(choice.size == round.hand_sizes[round.mover] or round.piles[choice.pile] > round.deck_size)


@kernel
def play(round: Round, choice: Choice) -> None:
    """Make a legal move for the mover."""
    seat = round.mover
    round.over = ends_round(round, choice)
    round.mover = seat + 1 if seat + 1 < round.players else 0
    if choice.size == 0:
        return
    for color in range(COLORS):
        played = cards_played(choice, color)
        round.hands[seat, color] -= played
        round.unshown[color] -= played
    round.hand_sizes[seat] -= choice.size
    if not round.over:
        draw(round, seat, round.piles[choice.pile])
    round.piles[choice.pile] = choice.size


@kernel
def colors_held(round: Round, seat: int) -> int:
    held = 0
    for color in range(COLORS):
        held += round.hands[seat, color] > 0
    return held


@kernel
def hand_score(round: Round, seat: int) -> int:
    score = colors_held(round, seat)
    for color in range(COLORS):
        score = max(score, round.hands[seat, color])
    return score


@kernel
def close_round(round: Round) -> None:
    """Add the hands to the totals, and move the start on."""
    for seat in range(round.players):
        round.totals[seat] += hand_score(round, seat)
    round.rounds_left -= 1
    round.starter = (round.starter + 1) % round.players


@kernel
def choose_greedily(round: Round, choice: Choice) -> None:
    """Write the move of the `greedy` bot into `choice`."""
    most = commonest = held = every_color = 0
    for color in range(COLORS):
        count = round.hands[round.mover, color]
        commonest = color if count > most else commonest
        most = max(most, count)
        held += count > 0
        every_color |= (count > 0) << color
    shrinks_more = most - round.piles[SAME] > held - round.piles[DIFFERENT]
    if held == 1 or (most >= SMALLEST_SET and shrinks_more):
        choice.pile, choice.size, choice.colors = SAME, most if most >= SMALLEST_SET else 0, 1 << commonest
    else:
        choice.pile, choice.size, choice.colors = DIFFERENT, held, every_color
