"""Short ways to set up a position, or a game with known cards on top of the deck."""

import json
import random
from pathlib import Path

import pytest

import ttrai
from ttrai.board.supply import loose_cards
from ttrai.cards import cards_to_json, count_cards
from ttrai.names import CARDS

SAMPLES = Path(__file__).parent / "samples"
ROOT = Path(__file__).parents[2]
NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve")
ROW = ["red", "blue", "blue", "locomotive", "white"]
# 42 trains, so one more route of any length starts the final round.
NEARLY_ALL_TRAINS = [
    "Seattle - Helena",
    "Helena - Duluth",
    "Duluth - Toronto",
    "Portland - Salt Lake City",
    "Los Angeles - El Paso",
    "El Paso - Houston",
    "New Orleans - Miami",
]


def table(ann=None, bob=None, others=0, **keys):
    """A position with Ann to move, changed by these keys."""
    rival = {"hand_size": 4, "ticket_count": 2}
    players = [
        {"name": "Ann", "hand": {}, "tickets": []} | (ann or {}),
        {"name": "Bob"} | rival | (bob or {}),
    ]
    players += [{"name": name} | rival for name in NAMES[2 : 2 + others]]
    return {"to_move": "Ann", "players": players, "face_up": ROW} | keys


def staged(ann=None, bob=None, top=(), deck_size=None, discards=None, **keys):
    """A game at such a position, whose deck begins with `top`.

    With `deck_size`, the deck holds that many and Bob holds all the cards that are left over.
    """
    if deck_size is not None:
        bob = {"hand_size": None} | (bob or {})
        keys |= {"deck_size": deck_size}
    position = ttrai.read_position(table(ann, bob, discards=discards or {}, **keys))
    game = position.sample(0)
    chance, rival = game.supply.chance, game.holdings[1]
    unseen = chance.deck + loose_cards(rival.hand)
    wanted = [CARDS.find(name) for name in reversed(top)]
    for card in wanted:
        unseen.remove(card)
    rival.hand = count_cards(unseen[: sum(rival.hand)])
    chance.deck = unseen[sum(rival.hand) :] + wanted
    return game


def row(game):
    return game.table()["face_up"]


def hand(game, seat=0):
    return cards_to_json(game.position(seat).hand)


def moves(game):
    return {str(move) for move in game.position(game.movers[0]).legal_moves}


def refuses(game, move, rule, seat=None):
    """The move is illegal, the message states the rule, and nothing changes."""
    before = [game.position(one) for one in range(len(game.names))]
    with pytest.raises(ttrai.IllegalMove, match=rule):
        game.apply(move, seat)
    assert [game.position(one) for one in range(len(game.names))] == before


def faults(read, data, **options):
    with pytest.raises(ttrai.InvalidInput) as caught:
        read(data, **options)
    return [str(fault) for fault in caught.value.faults]


def through_json(thing):
    return json.loads(json.dumps(thing.to_json()))


def random_move(game, dice):
    """A seat and its move. The kind is chosen first, or hundreds of claims would crowd out the rest."""
    seat = dice.choice(game.movers)
    kinds = {}
    for move in game.position(seat).legal_moves:
        kinds.setdefault(type(move), []).append(move)
    return seat, dice.choice(dice.choice(list(kinds.values())))


def play_out(game, seed):
    """Yields the game before each random move, and once more when it is over."""
    dice = random.Random(seed)
    for _ in range(5_000):
        yield game
        if game.over:
            return
        seat, move = random_move(game, dice)
        game.apply(move, seat)
    raise AssertionError("the game does not end")


def finished(seed, players=2, **options):
    *_, game = play_out(ttrai.deal(NAMES[:players], seed, **options), seed)
    return game
