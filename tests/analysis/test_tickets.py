import threading

import pytest

from tests.analysis.positions import position_of
from ttrai import Budget, deal
from ttrai_bots.board.analysis.tickets import weigh_tickets

BUDGET = Budget(playouts=600)
DONE, NEAR, HOPELESS = ["Denver", "El Paso"], ["Kansas City", "Houston"], ["Seattle", "New York"]
ANN = {"tickets": [["Dallas", "New York"]], "routes": [["Denver", "Santa Fe"], ["Santa Fe", "El Paso"]]}
SHORT_GAME = {"base": "usa", "trains": 14}


@pytest.fixture(scope="module")
def keeps():
    position = position_of(ANN, offered_tickets=[DONE, NEAR, HOPELESS], map=SHORT_GAME)
    found = weigh_tickets(position, budget=BUDGET).to_json()
    return {tuple(sorted(one["points"] for one in keep["tickets"])): keep for keep in found["keeps"]}


def test_every_legal_keep_is_weighed_best_first(keeps):
    assert len(keeps) == 7
    chances = [keep["win_probability"] for keep in keeps.values()]
    assert chances == sorted(chances, reverse=True) and 22 not in next(iter(keeps))


def test_a_complete_ticket_costs_nothing_and_always_scores(keeps):
    keep = keeps[4,]
    assert (keep["extra_trains"], keep["extra_turns"], keep["finish_probability"]) == (0, 0, 1)
    assert keep["expected_points"] == 4


def test_a_ticket_beyond_the_trains_left_is_never_finished(keeps):
    keep = keeps[4, 22]
    assert (keep["extra_trains"], keep["finish_probability"], keep["expected_points"]) == (None, 0, 4 - 22)


def test_a_new_ticket_costs_its_trains_and_the_turns_to_draw_and_claim(keeps):
    assert (keeps[5,]["extra_trains"], keeps[5,]["extra_turns"]) == (5, 6)


def test_drawing_tickets_on_the_last_turn_with_no_network_is_not_advised():
    ann = {"tickets": [], "routes": [["Denver", "Omaha"]], "hand": {"yellow": 6}}
    bob = {"routes": [["El Paso", "Houston"], ["Houston", "New Orleans"]], "ticket_count": 0}
    board = {"base": "usa", "trains": 10, "longest_path_bonus": 0}
    found = weigh_tickets(position_of(ann, bob, map=board), budget=BUDGET)
    assert found.keeps == () and found.draw.verdict == "wait" and found.draw.gain < 0


def test_between_two_cards_there_is_nothing_to_weigh():
    found = weigh_tickets(position_of(ANN, cards_drawn=1), budget=BUDGET)
    assert (found.keeps, found.draw) == ((), None)


def test_a_playout_budget_repeats_and_a_stopped_one_still_answers():
    position = deal(["Ann", "Bob"], 1, map="europe").position(0)
    first, second = (weigh_tickets(position, budget=Budget(playouts=200)) for _ in range(2))
    assert first.keeps == second.keeps
    stop = threading.Event()
    stop.set()
    assert len(weigh_tickets(position, budget=Budget(playouts=10**7, stop=stop)).keeps) == 11
