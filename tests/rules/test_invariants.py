"""What holds in every game, on every map and at every player count."""

import random
from operator import le

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttrai
from tests.rules.setups import SETUPS
from tests.rules.staging import play_out, through_json
from ttrai.board.moves import Claim
from ttrai.board.payments import MAX_WAYS

every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)


def views(game):
    return [game.position(seat).to_json() for seat in range(len(game.names))]


def assert_same(one, other):
    """Nothing that is written down says which copy of a ticket is which."""
    assert one.to_json() == other.to_json()
    assert one == other or (one.game == "board" and any(ticket.copy for ticket in one.map.tickets))


def is_crowded_out(move, position):
    """A mixed payment that the hand holds may be legal beyond the ways that are listed for its route."""
    ways = sum(
        isinstance(one, Claim) and isinstance(move, Claim) and one.route == move.route
        for one in position.legal_moves
    )
    return ways == MAX_WAYS and all(map(le, move.pay, position.hand))


def moments(setup, seed, every):
    """Some states of a game: the first few, the last, each with a turn half done, and a sample between."""
    halves = 0
    for number, game in enumerate(play_out(setup.deal(seed), seed)):
        waiting = getattr(game, "tunnel", None) is not None and (halves := halves + 1) < 3
        if number < 3 or game.over or waiting or number % every == 0:
            yield game


@every_setup
@settings(max_examples=2, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 2**63))
def test_cards_trains_and_tickets_are_conserved_and_the_game_ends(setup, seed):
    for game in play_out(setup.deal(seed), seed):
        setup.hidden.check_conservation(game)
    assert game.movers == ()
    assert game.score().winners
    assert not any(game.position(seat).legal_moves for seat in range(setup.players))


@every_setup
def test_a_position_reads_back_as_written_and_samples_to_a_game_that_looks_like_it(setup):
    for number, game in enumerate(moments(setup, 1, every=71)):
        seat = number % setup.players
        position = game.position(seat)
        again = ttrai.read_position(through_json(position), to_play=False)
        assert_same(again, position)
        assert again.warnings == ()
        sampled = again.sample(number)
        setup.hidden.check_conservation(sampled)
        assert sampled.position(seat).to_json() == position.to_json()


@every_setup
def test_a_sampled_game_can_be_played_to_its_end(setup):
    *_, sampled = play_out(setup.deal(2).position(1).sample(5), 2)
    assert sampled.over
    setup.hidden.check_conservation(sampled)


@every_setup
def test_each_legal_move_is_listed_once_and_reads_back_from_its_json(setup):
    dice = random.Random(3)
    for game in moments(setup, 3, every=29):
        for seat in game.movers:
            position = game.position(seat)
            moves = position.legal_moves
            assert len({str(move.to_json()) for move in moves}) == len(moves) > 0
            for move in dice.sample(list(moves), min(8, len(moves))):
                assert position.read_move(through_json(move)) == move


@every_setup
def test_a_move_is_accepted_exactly_when_it_is_listed(setup):
    """The moves of earlier turns make plausible attempts, and most of them are illegal later."""
    dice, tried = random.Random(4), []
    for game in moments(setup, 4, every=23):
        for seat in game.movers[:1]:
            listed = game.position(seat).legal_moves
            legal, before = [move.to_json() for move in listed], game.position(seat)
            for move in dice.sample(tried, min(20, len(tried))):
                if move.to_json() in legal or is_crowded_out(move, before):
                    game.copy().apply(move, seat)
                else:
                    with pytest.raises(ttrai.IllegalMove):
                        game.apply(move, seat)
            assert game.position(seat) == before
            tried += dice.sample(list(listed), min(10, len(listed)))


@every_setup
def test_a_record_replays_to_the_same_views_and_score(setup):
    *_, game = play_out(setup.deal(5), 5)
    record = ttrai.read_record(through_json(game.record()))
    assert record.to_json() == game.record().to_json()
    assert record.score().to_json() == game.score().to_json()
    assert record.table() == game.table()
    again = setup.deal(5)
    for decision in record.decisions():
        assert_same(decision.position, again.position(decision.seat))
        assert decision.assumed == ()
        again.apply(decision.move, decision.seat)
    assert views(again) == views(game)


@pytest.mark.parametrize("setup", [SETUPS[0], SETUPS[-1]], ids=str)
def test_playing_on_changes_neither_a_copy_nor_a_position(setup):
    game = setup.deal(6)
    twin, position, before = game.copy(), game.position(0), views(game)
    *_, game = play_out(game, 6)
    assert views(twin) == before
    assert position.to_json() == before[0]
    *_, twin = play_out(twin, 6)
    assert views(twin) == views(game)
