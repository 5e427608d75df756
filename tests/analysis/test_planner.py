import pytest

from tests.analysis.positions import position_of
from ttrai import Budget, deal
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, PayTunnel
from ttrai.cards import Color
from ttrai_bots import create_bot
from ttrai_bots.board.planner import Planner
from ttrai_bots.board.planning.moves import planned_moves

REPEATABLE = Budget(playouts=1)
NO_TIME = Budget(time_ms=0)


def best(position):
    return Planner().suggest(position, REPEATABLE, 0).suggestions[0]


@pytest.mark.parametrize(
    ("board", "rules", "players", "budget"),
    [
        ({"base": "usa", "trains": 18}, "casual", 2, REPEATABLE),
        ({"base": "europe", "trains": 16}, "standard", 3, REPEATABLE),
        ({"base": "usa-mega", "trains": 12}, "standard", 2, REPEATABLE),
        ("generated-0-14", "standard", 4, REPEATABLE),
        ("europe", "standard", 5, NO_TIME),
        ("generated-3-10", "casual", 5, NO_TIME),
    ],
)
def test_every_planned_move_is_legal_and_explained_and_the_game_ends(board, rules, players, budget):
    game = deal([f"P{seat}" for seat in range(players)], 5, map=board, rules=rules)
    for _ in range(1000):
        if game.over:
            break
        position = game.position(game.movers[0])
        suggestions = Planner().suggest(position, budget, 0).suggestions
        assert all(one.move in position.legal_moves and one.reason for one in suggestions)
        game.apply(suggestions[0].move)
    assert game.over


def test_a_playout_budget_repeats_exactly_whatever_was_planned_before():
    first, second = (deal(["Ann", "Bob"], seed).position(0) for seed in (1, 2))
    planner = create_bot("planner")
    before = planner.suggest(first, REPEATABLE, 0)
    planner.suggest(second, NO_TIME, 0)
    assert planner.suggest(first, REPEATABLE, 0) == before


def test_a_route_that_finishes_a_ticket_is_claimed_and_the_reason_names_the_ticket():
    ann = {"tickets": [["Denver", "El Paso"]], "routes": [["Denver", "Santa Fe"]], "hand": {"red": 2}}
    suggestion = best(position_of(ann, map={"base": "usa", "trains": 6}))
    assert {suggestion.move.route.a, suggestion.move.route.b} == {"Santa Fe", "El Paso"}
    assert "Denver - El Paso" in suggestion.reason


def test_a_face_up_card_that_the_plan_lacks_is_taken():
    ann = {"tickets": [["Edinburgh", "Paris"]], "hand": {"orange": 3}}
    assert best(position_of(ann, map="europe", face_up=["orange"], cards_drawn=1)).move == DrawCard(
        Color.ORANGE
    )


def test_a_complete_ticket_is_kept_and_a_hopeless_one_returned():
    ann = {
        "tickets": [["Kansas City", "Houston"]],
        "routes": [["Denver", "Santa Fe"], ["Santa Fe", "El Paso"]],
    }
    offer = [["Denver", "El Paso"], ["Seattle", "New York"]]
    kept = best(position_of(ann, offered_tickets=offer, map={"base": "usa", "trains": 14})).move.tickets
    assert [str(ticket) for ticket in kept] == ["Denver - El Paso"]


def test_on_the_last_turn_a_station_saves_a_ticket():
    ann = {
        "tickets": [["Edinburgh", "Paris"]],
        "routes": [["London", "Dieppe"], ["Dieppe", "Paris"]],
        "hand": {"red": 2},
    }
    bob = {"routes": [["Edinburgh", "London", "black"]]}
    move = best(position_of(ann, bob, map={"base": "europe", "trains": 6, "longest_path_bonus": 0})).move
    assert isinstance(move, BuildStation) and move.city in ("Edinburgh", "London")


def test_a_tunnel_is_tried_only_with_a_card_to_spare():
    routes = [["Pamplona", "Paris", "blue"], ["Paris", "Dieppe"]]
    ann = {"tickets": [["Madrid", "Dieppe"]], "routes": routes}
    board = {"base": "europe", "trains": 8}
    assert isinstance(best(position_of(ann | {"hand": {"black": 3}}, map=board)).move, DrawCard)
    move = best(position_of(ann | {"hand": {"black": 4}}, map=board)).move
    assert isinstance(move, Claim) and move.route.tunnel and sum(move.pay) == 3


@pytest.mark.parametrize(
    ("hand", "turned_up", "ticket", "decision"),
    [
        ({"black": 4, "locomotive": 1}, ["black", "red", "red"], ["Madrid", "Dieppe"], PayTunnel),
        ({"black": 3}, ["black", "red", "red"], ["Madrid", "Dieppe"], DeclineTunnel),
        ({"black": 3, "locomotive": 3}, ["black"] * 3, ["Madrid", "Dieppe"], PayTunnel),
        ({"black": 3, "locomotive": 3}, ["black"] * 3, ["Edinburgh", "Paris"], DeclineTunnel),
    ],
)
def test_a_tunnel_is_paid_for_when_that_is_cheap_or_a_ticket_needs_it(hand, turned_up, ticket, decision):
    tunnel = {"route": ["Madrid", "Pamplona", "black"], "laid": {"black": 3}, "turned_up": turned_up}
    move = best(position_of({"tickets": [ticket], "hand": hand}, map="europe", tunnel=tunnel)).move
    assert isinstance(move, decision)


def test_only_the_moves_that_a_client_allows_are_planned():
    position = position_of({"tickets": [["Denver", "El Paso"]]}, legal_moves=[{"draw": "tickets"}])
    assert [move.to_json() for move in planned_moves(position, REPEATABLE)] == [{"draw": "tickets"}]
