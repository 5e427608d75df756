"""Setting up pile positions and matches."""

import random

from ttrai.cards import CARD_COLORS, cards_to_json, count_cards
from ttrai.pile.kind import PILE
from ttrai.pile.moves import Pile, Play
from ttrai.pile.rules import ALL_CARDS, loose_cards, without
from ttrai.schema import read_cards

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")


def same(color, size):
    return Play(Pile.SAME, read_cards({color: size}))


def different(*colors):
    return Play(Pile.DIFFERENT, read_cards(colors))


def position_json(hand, same=2, different=1, deck_size=60, rival_size=8, totals=(0, 0), **keys):
    """Ann to move. The cards that are not accounted for have been seen, evenly across the colours."""
    spare = without(ALL_CARDS, read_cards(hand))
    by_layer = [color for layer in range(max(spare), 0, -1) for color in CARD_COLORS if spare[color] >= layer]
    seen = count_cards(by_layer[: len(loose_cards(spare)) - deck_size - rival_size])
    return {
        "game": "pile",
        "to_move": "Ann",
        "players": [
            {"name": "Ann", "hand": hand, "total": totals[0]},
            {"name": "Bob", "hand_size": rival_size, "total": totals[1]},
        ],
        "same": same,
        "different": different,
        "deck_size": deck_size,
        "seen": cards_to_json(seen),
    } | keys


def position(hand, **keys):
    return PILE.read_position(position_json(hand, **keys))


def game_at(hand, **keys):
    return position(hand, **keys).sample(1)


def random_play(players, seed, rounds=1):
    """One match of random moves, given before each of them."""
    game, dice = PILE.deal(NAMES[:players], seed, {"rounds": rounds}), random.Random(seed)
    while not game.over:
        yield game
        game.apply(dice.choice(game.position(game.movers[0]).legal_moves))


def random_match(players, seed, rounds=1):
    *_, game = random_play(players, seed, rounds)
    return game
