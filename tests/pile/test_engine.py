"""The compiled pile game is held to the referee, move by move."""

import random

import numpy as np
import pytest

from tests.pile.staging import NAMES, game_at, position, random_play
from ttrai.bot import Budget
from ttrai.cards import count_cards
from ttrai.pile.kind import PILE
from ttrai.pile.moves import Play
from ttrai.pile.rules import ALL_CARDS, TURNED_UP, opening_piles, together, without
from ttrai_bots.compiled.random import Stream
from ttrai_bots.pile import engine
from ttrai_bots.pile.beliefs import Tilt, deal_hidden
from ttrai_bots.pile.engine import Choice, Round, decode, encode, load_table
from ttrai_bots.pile.greedy import Greedy
from ttrai_bots.pile.model import shipped_evaluators
from ttrai_bots.pile.search import Root


def compiled(game):
    rounds = Round.many(1)
    load_table(rounds, game.state, count_cards(game.deck))
    rounds["deck"][0, : len(game.deck)] = game.deck[::-1]
    return rounds[0]


def hands_of(round):
    return tuple(map(tuple, round["hands"][: round["players"]].tolist()))


def assert_same_round(round, game):
    expected = compiled(game)
    for field in set(Round.dtype.names) - {"deck"}:
        assert np.array_equal(round[field], expected[field]), field


def rare_starts():
    """An empty pile, a last card, a hand of one, and a round that nobody can play."""
    yield game_at({"red": 2, "blue": 1}, same=3, different=0, rival_size=2)
    yield game_at({"red": 3, "blue": 1}, same=2, different=2, deck_size=2)
    yield game_at({"red": 1}, rounds_left=2)
    yield game_at({"red": 1}, rival_size=1)


def test_every_move_leaves_both_with_the_same_round_and_the_same_totals():
    dice, choices, endings = random.Random(1), Choice.many(1), set()
    dealt = [PILE.deal(NAMES[: 2 + seed % 7], seed, {"rounds": 3}) for seed in range(42)]
    for game in [*dealt, *rare_starts()]:
        round = compiled(game)
        while not game.over:
            view = game.position(game.movers[0])
            greedy = Greedy().suggest(view, Budget(), 0).move
            engine.choose_greedily(round, choices[0])
            assert decode(choices[0]) == greedy
            move = greedy if dice.random() < 0.8 else dice.choice(view.legal_moves)
            _, ending = game.state.outcome(move)
            choices[0] = encode(move)
            engine.play(round, choices[0])
            game.apply(move)
            assert round["over"] == bool(ending)
            if ending:
                endings.add(ending)
                engine.close_round(round)
                assert tuple(round["totals"][: len(game.names)]) == game.state.totals
                assert round["rounds_left"] == game.state.rounds_left
                assert game.over or round["starter"] == game.state.round_starter
                round = compiled(game)
            else:
                assert_same_round(round, game)
    assert endings == {"out", "deck", "stuck"}


def test_a_compiled_deal_follows_the_set_up_rules():
    round, stream, piles = Round.many(1)[0], Stream.many(1)[0], set()
    for number in range(400):
        round["players"] = players = 2 + number % 7
        engine.deal(round, stream)
        turned_up, hands = round["deck"][-TURNED_UP:].tolist(), hands_of(round)
        assert tuple(round["piles"]) == tuple(map(sum, opening_piles(turned_up)))
        assert tuple(map(sum, hands)) == PILE.deal(NAMES[:players], 0).state.hand_sizes
        assert together(*hands, count_cards(round["deck"][: round["deck_size"]])) == tuple(round["unshown"])
        assert together(tuple(round["unshown"]), count_cards(turned_up)) == ALL_CARDS
        piles.add(tuple(round["piles"]))
    assert piles == {(3, 0), (2, 1), (1, 2)}


def test_the_search_lists_a_legal_move_for_each_shape_that_can_be_left():
    def shape(view, move):
        return (move.pile, *sorted(without(view.hand, move.cards))) if isinstance(move, Play) else None

    views = [game.position(game.movers[0]) for game in random_play(2, 4, rounds=2)]
    for view in [*views, position({"red": 1}), position({"red": 12})]:
        listed = [decode(choice) for choice in Root(view, shipped_evaluators()).value()[0]]
        assert set(listed) <= set(view.legal_moves)
        assert {shape(view, move) for move in listed} == {shape(view, move) for move in view.legal_moves}


def sampled_worlds(view, tilt, count):
    stream = Stream.many(1)[0]
    for _ in range(count):
        rounds = Round.many(1)
        load_table(rounds, view.table, view.unseen)
        deal_hidden(rounds[0], tilt[0], stream)
        yield rounds[0]


@pytest.mark.parametrize("players", [2, 5])
def test_a_sampled_world_holds_the_unseen_cards_and_fits_the_view(players):
    for game in random_play(players, 6):
        view = game.position(game.movers[0])
        for world in sampled_worlds(view, Root(view, shipped_evaluators()).evaluator["tilt"], 2):
            hands, deck = hands_of(world), count_cards(world["deck"][: world["deck_size"]])
            assert (hands[view.seat], tuple(map(sum, hands))) == (view.hand, view.table.hand_sizes)
            assert without(together(*hands, deck), view.hand) == view.unseen


def test_sampled_hands_follow_the_tilt():
    def share_with_five_colours(odds):
        tilt = Tilt.many(1)
        tilt["odds"] = 1
        tilt["odds"][..., 5] = odds
        worlds = sampled_worlds(position({"red": 2}, rival_size=5), tilt, 1500)
        return np.mean([np.count_nonzero(world["hands"][1]) == 5 for world in worlds])

    plain = share_with_five_colours(1)
    assert share_with_five_colours(4) == pytest.approx(4 * plain / (1 + 3 * plain), abs=0.06)
