"""The ways to pay, against a count that goes space by space."""

import random
from itertools import combinations_with_replacement

import pytest

from ttrai.board.payments import MAX_WAYS, Price, can_pay, fits, ways_to_pay
from ttrai.board.supply import loose_cards
from ttrai.cards import CARD_COLORS, NO_CARDS, Color, count_cards

LOCO = Color.LOCOMOTIVE
PRICES = [
    Price(Color.RED, 3, 0, 3),
    Price(Color.RED, 2, 0, 0),
    Price(Color.GRAY, 3, 1, 1),
    Price(LOCO, 2, 0, 2),
    Price(Color.RED, 2, 1, 2, stand_in=3),
    Price(Color.GRAY, 4, 2, 4, stand_in=3),
    Price(Color.GRAY, 3, 0, 0, stand_in=4),
    Price(Color.BLUE, 3, 1, 1, stand_in=2),
]


def parts_of(hand):
    parts = [()]
    for held in hand:
        parts = [(*part, count) for part in parts for count in range(held + 1)]
    return parts


def space_by_space(hand, price):
    """Every payment that some choice of a card, a locomotive or a group for each space comes to."""
    ways = set()
    for kinds in combinations_with_replacement("cl" + "g" * bool(price.stand_in), price.spaces):
        colored, locomotives, groups = map(kinds.count, "clg")
        if locomotives + groups >= price.least_locomotives and locomotives <= price.most_locomotives:
            ways |= {
                pay
                for pay in parts_of(hand)
                if sum(pay) == colored + locomotives + groups * price.stand_in
                and pay[LOCO] >= locomotives
                and (not colored or any(pay[color] >= colored for color in price.colors))
            }
    return ways


def some_hands(size):
    dice = random.Random(size)
    cards = [Color.RED, Color.RED, Color.BLUE, Color.WHITE, LOCO]
    return [count_cards(dice.choices(cards, k=size)) for _ in range(4)]


@pytest.mark.parametrize("price", PRICES, ids=str)
def test_the_ways_listed_are_those_accepted_and_those_that_the_rules_give(price):
    found = 0
    for hand in some_hands(3) + some_hands(6) + some_hands(10):
        wanted, listed = space_by_space(hand, price), ways_to_pay(hand, price, most=10_000)
        assert sorted(listed) == sorted(wanted)
        assert {pay for pay in parts_of(hand) if fits(price, pay)} == wanted
        assert can_pay(hand, price) == bool(wanted)
        found += len(wanted)
    assert found


@pytest.mark.parametrize("price", PRICES, ids=str)
def test_unknown_cards_are_tried_as_every_colour(price):
    for hand in some_hands(4)[:2]:
        guesses = combinations_with_replacement(CARD_COLORS, 2)
        hands = [count_cards([*loose_cards(hand), *guess]) for guess in guesses]
        wanted = {pay for one in hands for pay in ways_to_pay(one, price, most=10_000)}
        assert sorted(ways_to_pay(hand, price, unknown=2, most=10_000)) == sorted(wanted)


def test_of_thousands_of_ways_those_with_fewest_cards_are_listed():
    hand, price = (2,) * len(NO_CARDS), Price(Color.GRAY, 4, 2, 4, stand_in=3)
    every, listed = ways_to_pay(hand, price, most=100_000), ways_to_pay(hand, price)
    assert len(every) > 5_000
    assert len(set(listed)) == MAX_WAYS
    assert list(map(sum, listed)) == sorted(map(sum, every))[:MAX_WAYS]
