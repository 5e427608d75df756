"""Nothing that a seat cannot see may reach its view, or a bot's answer."""

from itertools import islice

import pytest

import ttrai
from tests.rules.setups import SETUPS
from tests.rules.staging import play_out
from ttrai_bots import list_bots, suggest


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_dealing_the_hidden_things_afresh_leaves_a_view_and_its_history_alone(setup):
    changed = 0
    for number, game in enumerate(play_out(setup.deal(7), 7)):
        if number < 4 or number % 37 == 0 or getattr(game, "tunnel", None):
            seat = number % setup.players
            other, rival = setup.hidden.redeal(game, seat, number), (seat + 1) % setup.players
            setup.hidden.check_conservation(other)
            assert other.position(seat).to_json() == game.position(seat).to_json()
            assert other.events(seat) == game.events(seat)
            assert (other.table(), other.events(None)) == (game.table(), game.events(None))
            changed += other.position(rival).to_json() != game.position(rival).to_json()
    assert changed


def _one_setup_a_map():
    setups = {(setup.game, setup.map_name): setup for setup in reversed(SETUPS)}
    return list(setups.values())


@pytest.mark.parametrize(
    ("setup", "bot"),
    [(setup, info.name) for setup in _one_setup_a_map() for info in list_bots(setup.game)],
    ids=str,
)
def test_dealing_the_hidden_things_afresh_leaves_a_seeded_answer_alone(setup, bot):
    for number, game in enumerate(islice(play_out(setup.deal(8), 8), 0, 42, 41)):
        seat = game.movers[0]
        first, second = (
            suggest(one.position(seat), bot, ttrai.Budget(playouts=16), seed=9).to_json()["suggestions"]
            for one in (game, setup.hidden.redeal(game, seat, number))
        )
        assert first == second


def test_a_rival_sees_that_cards_and_tickets_were_drawn_but_not_which():
    game = ttrai.deal(["Ann", "Bob"], 1)
    for _ in game.names:
        game.apply(game.position(game.movers[0]).legal_moves[0])
    for move in ("draw deck", "draw deck", "draw tickets"):
        game.apply(move)
    assert game.events(None) == [
        {"player": "Ann", "move": {"keep": 2}},
        {"player": "Bob", "move": {"keep": 2}},
        {"player": "Ann", "move": {"draw": "deck"}},
        {"player": "Ann", "move": {"draw": "deck"}},
        {"player": "Bob", "move": {"draw": "tickets"}},
    ]
    ann, bob = game.events(0), game.events(1)
    assert "card" in ann[2] and "offered" in bob[4]
    assert (ann[1], ann[4]) == (game.events(None)[1], game.events(None)[4])
    assert bob[2:4] == game.events(None)[2:4]
