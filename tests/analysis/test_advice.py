"""What `advise` and `tickets` list, and in what order."""

from pathlib import Path

import pytest

import ttrai
from ttrai.board.moves import BuildStation, Claim, DrawCard
from ttrai.cards import Color
from ttrai_bots import advise, suggest, weigh_tickets

BUDGET = ttrai.Budget(playouts=600)
HERE = Path(__file__).parent
MIDGAME = HERE.parent.parent / "examples/analysis/midgame.yaml"


def read(path):
    return ttrai.read_position(ttrai.read_file(HERE / path))


def target(move):
    if isinstance(move, Claim):
        return {move.route.a, move.route.b}
    return move.city if isinstance(move, BuildStation) else move


@pytest.mark.parametrize("path", [MIDGAME, "advice/overlooked-claim.yaml", "endings/last-turn.yaml"])
@pytest.mark.parametrize("playouts", [0, 300])
def test_advice_lists_as_many_different_moves_as_are_asked_for_in_the_order_of_their_figures(path, playouts):
    found = advise(read(path), top=10, budget=ttrai.Budget(playouts=playouts))
    targets, chances = [target(one.move) for one in found.moves], [one.win_probability for one in found.moves]
    assert [targets.count(one) for one in targets] == [1] * 10
    assert chances == sorted(chances, reverse=True)


def test_pile_advice_lists_as_many_moves_as_are_asked_for():
    position = ttrai.deal(["Ann", "Bob"], 1, game="pile").position(0)
    assert len({one.move for one in advise(position, top=8, budget=BUDGET).moves}) == 8


def test_a_bots_own_budget_is_shared_between_finding_the_moves_and_measuring_them():
    assert 150 < advise(read(MIDGAME), bot="expert:playouts=200").playouts <= 200


def test_three_tickets_along_one_corridor_are_all_kept():
    found = weigh_tickets(read("advice/opening.yaml"), budget=ttrai.Budget(playouts=1500), seed=1)
    assert len(found.keeps[0].estimate.move.tickets) == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_claim_that_the_network_overlooks_and_the_plans_most_urgent_one_are_listed(seed):
    found = advise(read("advice/overlooked-claim.yaml"), budget=BUDGET, seed=seed)
    listed = [target(one.move) for one in found.moves]
    assert {"Houston", "New Orleans"} in listed and {"Chicago", "Saint Louis"} in listed


@pytest.mark.parametrize("seed", range(3))
def test_the_card_that_finishes_a_ticket_is_taken_first(seed):
    best = advise(read("endings/one-red-short.yaml"), budget=BUDGET, seed=seed).moves[0]
    assert best.move == DrawCard(Color.RED) and "Miami - New Orleans" in best.reason


def test_the_last_turn_shows_one_row_for_each_station_and_goes_by_points_in_a_lost_game():
    found = advise(read("endings/last-turn.yaml"), budget=BUDGET)
    assert {one.move.city for one in found.moves[:2]} == {"Frankfurt", "Munchen"}
    assert "Athina - Edinburgh (21)" in found.moves[0].reason
    assert found.summary.startswith("These moves all give the same chance")


def test_ticket_advice_says_that_a_rival_can_end_the_game():
    found = weigh_tickets(read("endings/rival-has-four-trains.yaml"), budget=BUDGET)
    assert "Rival" in found.summary and "can end the game next turn" in found.summary


def test_a_suggestion_with_a_higher_figure_than_the_best_says_that_it_is_too_close_to_call():
    answers = [suggest(read(MIDGAME), budget=ttrai.Budget(playouts=30), seed=seed) for seed in range(12)]
    rows = [(one, answer.suggestions[0]) for answer in answers for one in answer.suggestions]
    flagged = ["too close to call" in one.reason for one, _ in rows]
    assert any(flagged) and flagged == [one.win_probability > best.win_probability for one, best in rows]
