"""What the network is told about a move: the table after it, before the draw, as the mover sees it.

An input is a row of the first layer and a weight. No input names a colour. Weights are matched to inputs
by name, so a block whose meaning changes needs a new one.
"""

import math
from typing import NamedTuple

import numpy as np

from ttrai.pile.rules import CARD_COUNT, MAX_PLAYERS, SMALLEST_SET
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.pile.engine import COLORS, DIFFERENT, SAME, Choice, Round, cards_played, ends_round
from ttrai_bots.pile.standings import MatchOdds, expected_total, noise_scale


class Block(NamedTuple):
    """A grid of inputs, one for each pair of values. Larger values share its last row or column."""

    start: int
    rows: int
    columns: int


INPUT_NAMES: list[str] = []


def _block(name: str, rows: int, columns: int = 1) -> Block:
    block = Block(len(INPUT_NAMES), rows, columns)
    INPUT_NAMES.extend(f"{name}[{row}][{column}]" for row in range(rows) for column in range(columns))
    return block


_WIDEST_LEAD = 12
_NEXT, _SECOND, _BETWEEN, _PREVIOUS = range(4)
_LATE_DECK, _DECK_STEP = 48, 4
_SAME_SIZES, _DIFFERENT_SIZES = 4, 7
"""How many sizes of each pile, from the smallest set up, are told apart late in a round."""
_USUAL_SCORE = 5
_CROWDS = 3
"""Tables of three, of four and of more are told apart."""
_WIDEST_GAP = 6

# The table, whatever the move.
PLAYERS = _block("players", MAX_PLAYERS + 1)
ROUNDS_AFTER = _block("rounds_after", 5)
LEAD_BY_LAST_ROUND = _block("lead_by_last_round", 2 * _WIDEST_LEAD + 1, 2)
RIVAL_SIZE_BY_PLACE = _block("rival_size_by_place", 18, 4)
RIVAL_COLORS_BY_PLACE = _block("rival_colors_by_place", 4)
CONTENDER_SIZE = _block("contender_size", 18)
CONTENDER_PLACE = _block("contender_place", 4)
LAST_ROUND_GAP_BY_PLACE = _block("last_round_gap_by_place", 2 * _WIDEST_GAP + 1, 4)
LOPSIDED_UNSEEN = _block("lopsided_unseen", 1)
# The piles and the deck after the move. Most rounds end with the deck, and whoever ends one sheds a
# set and draws nothing. Who that will be turns on exact counts, so each has a row of its own.
SAME_BY_DIFFERENT = _block("same_by_different", 7, COLORS + 1)
DECK = _block("deck", _LATE_DECK + (CARD_COUNT - _LATE_DECK) // _DECK_STEP)
DECK_AFTER_SAME = _block("deck_after_same", _LATE_DECK)
DECK_AFTER_DIFFERENT = _block("deck_after_different", _LATE_DECK)
DECK_AFTER_BOTH = _block("deck_after_both", _LATE_DECK)
LATE_DECK_BY_PILES = _block("late_deck_by_piles", _LATE_DECK, _SAME_SIZES * _DIFFERENT_SIZES)
# The same counts mean another last player at another size of table.
CROWD_DECK_AFTER_SAME = _block("crowd_deck_after_same", _LATE_DECK, _CROWDS)
CROWD_DECK_AFTER_DIFFERENT = _block("crowd_deck_after_different", _LATE_DECK, _CROWDS)
CROWD_DECK_AFTER_BOTH = _block("crowd_deck_after_both", _LATE_DECK, _CROWDS)
CROWD_DECK_BY_PILES = _block("crowd_deck_by_piles", _LATE_DECK, _CROWDS * _SAME_SIZES * _DIFFERENT_SIZES)
# The cards kept.
KEPT_BY_DRAWS = _block("kept_by_draws", 15, COLORS)
SPARES_BY_DRAWS = _block("spares_by_draws", 7, COLORS)
"""Spares are the cards beyond the first of each colour: those that keep a hand from going out."""
COLORS_BY_DOUBLED = _block("colors_by_doubled", COLORS + 1, 6)
MOST_BY_DRAWS = _block("most_by_draws", 7, COLORS)
FINAL_SCORE = _block("final_score", 10)
# Counting cards: what the draw is likely to make of the cards kept.
COLORS_AFTER_DRAW_BY_DECK = _block("colors_after_draw_by_deck", 8)
DRAWS_IN_DOUBLED = _block("draws_in_doubled", 1)
OUT_NEXT_TURN = _block("out_next_turn", 1)

MAX_ACTIVE = 64


class Inputs(Struct):
    count: int = scalar(np.int64)
    rows: Array = array(np.int32, MAX_ACTIVE)
    weights: Array = array(np.float32, MAX_ACTIVE)


class Counting(Struct):
    """The cards that the mover has not seen."""

    unseen: Array = array(np.int32, COLORS)
    total: int = scalar(np.int32)
    missed: Array = array(np.float32, 2, COLORS)
    """For each pile, the chance that its draw brings no card of a colour."""
    ways: Array = array(np.float32, COLORS + 1)


@kernel
def _note(inputs: Inputs, block: Block, row: int, column: int, weight: float) -> None:
    place = min(max(row, 0), block.rows - 1) * block.columns + min(column, block.columns - 1)
    count = np.uint64(inputs.count)
    inputs.rows[count], inputs.weights[count] = block.start + place, weight
    inputs.count += 1


@kernel
def _chance_missed(counting: Counting, color: int, cards: int) -> float:
    """The chance that so many unseen cards hold none of this colour."""
    without = among = 1.0
    for card in range(min(cards, counting.total)):
        without *= max(0, counting.total - counting.unseen[color] - card)
        among *= counting.total - card
    return without / among


@kernel
def _count_cards(round: Round, counting: Counting) -> float:
    """Returns how much likelier two unseen cards are to match than if all colours were equally common."""
    total = matches = 0
    for color in range(COLORS):
        unseen = round.unshown[color] - round.hands[round.mover, color]
        counting.unseen[color] = unseen
        total += unseen
        matches += unseen * (unseen - 1)
    counting.total = total
    for pile in range(len(round.piles)):
        for color in range(COLORS):
            counting.missed[pile, color] = _chance_missed(counting, color, round.piles[pile])
    return COLORS * matches / max(total * (total - 1), 1)


@kernel
def _describe_rivals(
    round: Round, standings: MatchOdds, lead: float, counting: Counting, inputs: Inputs
) -> None:
    to_beat, scale = expected_total(standings, round, round.mover) + lead, noise_scale(standings, round)
    for ahead in range(1, round.players):
        rival = (round.mover + ahead) % round.players
        size, colors = round.hand_sizes[rival], 0.0
        place = _PREVIOUS if 1 < ahead == round.players - 1 else min(ahead - 1, _BETWEEN)
        for color in range(COLORS):
            colors += 1 - _chance_missed(counting, color, size)
        _note(inputs, RIVAL_SIZE_BY_PLACE, size, place, 1.0)
        _note(inputs, RIVAL_COLORS_BY_PLACE, place, 0, colors - _USUAL_SCORE)
        if round.players > 2:
            # The chance that this is the rival to beat.
            threat = math.exp((to_beat - expected_total(standings, round, rival)) / scale)
            _note(inputs, CONTENDER_SIZE, size, 0, threat)
            _note(inputs, CONTENDER_PLACE, place, 0, threat)
            if round.rounds_left == 1:
                gap = round.totals[rival] - round.totals[round.mover]
                _note(inputs, LAST_ROUND_GAP_BY_PLACE, gap + _WIDEST_GAP, place, 1.0)


@kernel
def describe_table(
    round: Round, standings: MatchOdds, lead: float, counting: Counting, inputs: Inputs
) -> None:
    """Add the inputs that all of the mover's moves share, and fill in `counting`."""
    _note(inputs, LOPSIDED_UNSEEN, 0, 0, 3 * (min(2.0, _count_cards(round, counting)) - 1))
    _note(inputs, PLAYERS, round.players, 0, 1.0)
    _note(inputs, ROUNDS_AFTER, round.rounds_left - 1, 0, 1.0)
    _note(inputs, LEAD_BY_LAST_ROUND, int(lead + _WIDEST_LEAD + 0.5), int(round.rounds_left == 1), 1.0)
    _describe_rivals(round, standings, lead, counting, inputs)


@kernel
def _chance_all_new(counting: Counting, kept_colors: int, draws: int) -> float:
    """The chance that the draws are all of different colours, and none of them kept."""
    ways = counting.ways
    for drawn in range(draws + 1):
        ways[drawn] = drawn == 0
    for color in range(COLORS):
        if not kept_colors >> color & 1:
            for drawn in range(draws, 0, -1):
                ways[drawn] += ways[drawn - 1] * counting.unseen[color]
    chance = float(ways[draws])
    for drawn in range(draws):
        chance *= (drawn + 1) / (counting.total - drawn)
    return chance


@kernel
def _describe_piles(round: Round, choice: Choice, deck: int, inputs: Inputs) -> None:
    same = choice.size if choice.size and choice.pile == SAME else round.piles[SAME]
    different = choice.size if choice.pile == DIFFERENT else round.piles[DIFFERENT]
    _note(inputs, SAME_BY_DIFFERENT, same, different, 1.0)
    _note(inputs, DECK, min(deck, _LATE_DECK) + max(0, deck - _LATE_DECK) // _DECK_STEP, 0, 1.0)
    _note(inputs, DECK_AFTER_SAME, deck - same + 1, 0, 1.0)
    _note(inputs, DECK_AFTER_DIFFERENT, deck - different + 1, 0, 1.0)
    _note(inputs, DECK_AFTER_BOTH, deck - same - different + 1, 0, 1.0)
    if deck < _LATE_DECK:
        piles = min(max(same - SMALLEST_SET, 0), _SAME_SIZES - 1) * _DIFFERENT_SIZES
        piles += min(max(different - SMALLEST_SET, 0), _DIFFERENT_SIZES - 1)
        _note(inputs, LATE_DECK_BY_PILES, deck, piles, 1.0)
        if round.players > 2:
            crowd = min(round.players - 3, _CROWDS - 1)
            _note(inputs, CROWD_DECK_AFTER_SAME, deck - same + 1, crowd, 1.0)
            _note(inputs, CROWD_DECK_AFTER_DIFFERENT, deck - different + 1, crowd, 1.0)
            _note(inputs, CROWD_DECK_AFTER_BOTH, deck - same - different + 1, crowd, 1.0)
            _note(inputs, CROWD_DECK_BY_PILES, deck, piles * _CROWDS + crowd, 1.0)


@kernel
def describe_move(round: Round, choice: Choice, counting: Counting, inputs: Inputs) -> None:
    """Add the inputs of one move. `describe_table` must have filled in `counting`."""
    colors = doubled = most = kept_colors = in_doubled = 0
    lacking = np.float32(0)
    for color in range(COLORS):
        left = round.hands[round.mover, color] - cards_played(choice, color)
        colors += left > 0
        doubled += left > 1
        most = max(most, left)
        kept_colors |= (left > 0) << color
        in_doubled += (left > 1) * counting.unseen[color]
        lacking += np.float32(left == 0) * counting.missed[choice.pile, color]
    if ends_round(round, choice):
        _note(inputs, FINAL_SCORE, max(most, colors), 0, 2.0)
        return
    kept, draws = round.hand_sizes[round.mover] - choice.size, round.piles[choice.pile] * (choice.size > 0)
    deck = round.deck_size - draws
    _describe_piles(round, choice, deck, inputs)
    _note(inputs, KEPT_BY_DRAWS, kept, draws, 1.0)
    _note(inputs, SPARES_BY_DRAWS, kept - colors, draws, 1.0)
    _note(inputs, COLORS_BY_DOUBLED, colors, doubled, 1.0)
    _note(inputs, MOST_BY_DRAWS, most, draws, 1.0)
    _note(inputs, COLORS_AFTER_DRAW_BY_DECK, deck // _DECK_STEP, 0, COLORS - float(lacking) - _USUAL_SCORE)
    _note(inputs, DRAWS_IN_DOUBLED, 0, 0, 2 * draws * (in_doubled / counting.total - doubled / COLORS))
    if most == 1 and kept + draws <= COLORS:
        _note(inputs, OUT_NEXT_TURN, 0, 0, 3 * _chance_all_new(counting, kept_colors, draws))
