"""What a move does, in words."""

from itertools import combinations
from math import comb, prod

from ttrai.cards import NO_CARDS, Cards
from ttrai.pile.moves import Pile, PileMove, Play
from ttrai.pile.position import PilePosition
from ttrai.pile.rules import hand_score, without

_WORTH_SAYING = 0.05


def describe_effect(position: PilePosition, move: PileMove) -> str:
    """One sentence on what the move does to the hand and to the round."""
    if not isinstance(move, Play):
        return "A hand of one card must pass."
    kept, (draws, ending) = without(position.hand, move.cards), position.table.outcome(move)
    if ending == "out":
        return "Goes out: the round ends, and you score 0."
    if ending:
        return f"The deck is too short for the draw: the round ends, and you score {hand_score(kept)}."
    return f"Plays {move.size} and draws {draws}, for a hand of {sum(kept) + draws}."


def describe_prospects(position: PilePosition, move: PileMove) -> str:
    """`describe_effect`, then the chance of going out and what the move leaves the next player."""
    table, sentences = position.table, [describe_effect(position, move)]
    draws, ending = table.outcome(move)
    if isinstance(move, Play) and not ending:
        chance = chance_of_one_set(without(position.hand, move.cards), draws, position.unseen)
        if chance >= _WORTH_SAYING:
            sentences.append(f"By the cards unseen, it can go out next turn {chance:.0%} of the time.")
        after = table.after(move, NO_CARDS)
        costs = (
            f"{'ends the round' if size > after.deck_size else f'draws {size}'} on {pile}"
            for pile, size in zip(Pile, after.piles, strict=True)
        )
        sentences.append(f"{table.names[after.mover]} then {' or '.join(costs)}.")
    return " ".join(sentences)


def chance_of_one_set(kept: Cards, draws: int, unseen: Cards) -> float:
    """The chance that these cards and the draw are two or more, all alike or all different."""
    if sum(kept) + draws < 2:
        return 0.0
    ways = 0
    if max(kept) == sum(kept):
        ways += comb(unseen[kept.index(max(kept))], draws)
    if max(kept) == 1:
        new = [count for count, held in zip(unseen, kept, strict=True) if not held]
        ways += sum(map(prod, combinations(new, draws)))
    return ways / comb(sum(unseen), draws)
