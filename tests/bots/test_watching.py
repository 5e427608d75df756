"""What the beliefs are asked about a game that the referee plays."""

import numpy as np

from tests.bots.test_search import game_after
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.observe.belief import Belief
from ttrai_bots.board.training.planner_games import watch_planner
from ttrai_bots.board.training.watching import Answers


def test_the_answers_are_the_rivals_own_cards_and_tickets():
    game = game_after(70)
    mover, moment = game.movers[0], [game.position(seat) for seat in range(2)]
    rival, playouts, answers = moment[1 - mover], PlayoutState.many(1), Answers.many(1)
    watch_planner([moment] * 20, playouts, Belief.many(1), answers, np.random.default_rng(1))
    cards, tickets = answers[0]["cards"], answers[0]["tickets"]
    hidden = np.subtract(rival.hand, moment[mover].players[rival.seat].known_cards)
    assert cards["asked"] > 1 and hidden.any()
    assert (cards["truths"][: cards["count"]].reshape(cards["asked"], -1) == hidden).all()
    assert tickets["asked"] == cards["asked"] * len(rival.tickets)
    held = playouts[0]["game"]["players"][rival.seat]
    assert set(held["tickets"][: held["ticket_count"]]) == {ticket.index for ticket in rival.tickets}
    first_guess = tickets["truths"][tickets["owners"] == 1]
    assert np.count_nonzero(first_guess) == len(rival.tickets)
