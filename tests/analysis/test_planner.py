import json
from itertools import combinations
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from tests.analysis.positions import position_of
from tests.bots.test_play import BORDER_MAP, ODD_MAP
from tests.rules.setups import SIX_SEATS, SMALL_DECK
from ttrai import Budget, InvalidInput, deal
from ttrai.board.map import MAX_TICKETS
from ttrai.board.maps import load_map
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, PayTunnel
from ttrai.cards import PLAIN_COLORS, Color
from ttrai.game import may_play
from ttrai.schema import read_cards
from ttrai_bots import create_bot
from ttrai_bots.board import fit_planner
from ttrai_bots.board.planner import Planner
from ttrai_bots.board.planning.deadline import Deadline, chance_in_time
from ttrai_bots.board.planning.means import Means
from ttrai_bots.board.planning.moves import decide, planned_moves
from ttrai_bots.board.planning.prices import HIGHEST_PRICE, SHIPPED, Prices, read_prices, shipped_prices
from ttrai_bots.board.planning.proposals import proposals
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.solver import Answers, Model

REPEATABLE = Budget(playouts=1)
NO_TIME = Budget(time_ms=0)
PAIRS = list(combinations(load_map("usa").city_index, 2))[: MAX_TICKETS // 2]
MOST_TICKETS = {
    "base": "usa",
    "trains": 14,
    "tickets": [{"city_a": a, "city_b": b, "points": 9, "copies": 2} for a, b in PAIRS],
}
SAMPLE_PRICES = Path(__file__).parent / "samples/prices-1.json"


def cities(route):
    return {route.a, route.b}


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
        ("nordic", "standard", 3, REPEATABLE),
        ("switzerland", "standard", 3, REPEATABLE),
        (SIX_SEATS | {"deck": "endless", "trains": 14}, "standard", 6, REPEATABLE),
        (SMALL_DECK, "standard", 2, REPEATABLE),
        (BORDER_MAP, "standard", 3, REPEATABLE),
        (ODD_MAP, "standard", 4, REPEATABLE),
        (MOST_TICKETS, "standard", 2, REPEATABLE),
    ],
)
def test_every_planned_move_is_legal_and_explained_and_the_game_ends(board, rules, players, budget):
    game = deal([f"P{seat}" for seat in range(players)], 5, map=board, rules=rules)
    for _ in range(1000):
        if game.over:
            break
        position = game.position(game.movers[0])
        suggestions = Planner().suggest(position, budget, 0).suggestions
        assert all(may_play(position, one.move) and one.reason.endswith(".") for one in suggestions)
        assert all(may_play(position, move) for move in proposals(position))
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


def test_a_face_up_card_that_the_plan_lacks_is_taken_for_whichever_track_suits_the_hand():
    board = {"base": "europe", "trains": 7, "longest_path_bonus": 0}
    for color in (Color.ORANGE, Color.BLACK):
        ann = {"tickets": [["Edinburgh", "Paris"]], "routes": [["London", "Dieppe"], ["Dieppe", "Paris"]]}
        ann["hand"] = {str(color): 3}
        position = position_of(ann, map=board, face_up=["orange", "black"], cards_drawn=1)
        assert best(position).move == DrawCard(color)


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


@pytest.mark.parametrize("game", ["board", "pile"])
def test_the_solver_is_called_unless_there_is_no_time(game):
    position = deal(["Ann", "Bob"], 4321, game).position(0)
    planner = create_bot("planner", game)
    with (
        mock.patch.object(Answers, "to", lambda _, question, work_out: work_out()[0]),
        mock.patch.object(Model, "solve", autospec=True, side_effect=Model.solve) as solve,
    ):
        assert may_play(position, planner.suggest(position, NO_TIME, 0).move)
        assert solve.call_count == 0
        planner.suggest(position, REPEATABLE, 0)
        assert solve.call_count == 1


def test_the_gap_in_a_rivals_line_is_the_likeliest_to_go_and_the_best_to_block():
    line = [["Los Angeles", "El Paso"], ["El Paso", "Houston"], ["New Orleans", "Miami"]]
    position = position_of({}, {"routes": line})
    survey, gap = Survey.of(position, Prices()), position.map.route("Houston", "New Orleans")
    assert survey.harm.argmax() == survey.risk.argmax() == gap.index


def test_a_rival_who_buys_only_long_routes_threatens_the_others():
    def risk(routes):
        position = position_of({}, {"routes": routes})
        return Survey.of(position, Prices(long_risk=0)).risk[position.map.route("Miami", "New Orleans").index]

    long = [["Seattle", "Helena"], ["Calgary", "Winnipeg"]]
    assert risk(long) > 2 * risk([["Seattle", "Vancouver"], ["Calgary", "Vancouver"]])


def means_of(draws, hand, row=()):
    return Means(draws, read_cards(hand), row, certain=False)


def test_a_route_is_likelier_to_be_paid_for_with_more_time_more_cards_or_its_colour_on_show():
    def chance(*means):
        return chance_in_time([load_map("usa").route("El Paso", "Houston")], means_of(*means), Prices())

    assert chance(6, {"red": 6}) < 0.1 < 0.9 < chance(6, {"green": 4, "locomotive": 2})
    assert chance(8, {"green": 3}) < chance(8, {"green": 4}) < chance(12, {"green": 4})
    assert chance(8, {"green": 3}) < chance(8, {"green": 3}, (Color.GREEN,))


def test_a_claim_is_charged_for_the_locomotives_that_a_late_ticket_needs():
    usa = load_map("usa")
    ticket = max(usa.tickets, key=lambda ticket: ticket.points)
    means = means_of(8, {"green": 3, "red": 6, "locomotive": 3})
    deadline = Deadline({usa.route("El Paso", "Houston"): ticket}, means, Prices())
    red, wild = (
        deadline.cost_of(usa.route("Miami", "New Orleans"), read_cards(pay))
        for pay in ({"red": 6}, {"red": 3, "locomotive": 3})
    )
    assert red < 3 < ticket.points < wild


def test_near_the_end_a_ticket_is_given_up_if_its_cards_cannot_come_in_time():
    def pursues(hand):
        ann = {"tickets": [["Miami", "New Orleans"]], "hand": hand}
        board = {"base": "usa", "trains": 9, "add_tickets": [["Miami", "New Orleans", 20]]}
        return bool(decide(position_of(ann, {"hand_size": 6}, map=board), REPEATABLE).schedule.serves)

    assert pursues({"red": 5})
    assert not pursues({"green": 5})


def test_with_the_cards_for_its_last_trains_it_leaves_the_short_route_for_the_final_round():
    board = {"base": "usa", "trains": 7, "longest_path_bonus": 0}
    position = position_of({"hand": {"red": 6, "blue": 1}}, map=board)
    assert best(position).move.route.length == 6


def test_a_long_route_is_paid_for_with_stand_ins():
    hand = {str(color): 4 for color in PLAIN_COLORS}
    move = best(position_of({"hand": hand}, map={"base": "nordic", "trains": 9})).move
    assert cities(move.route) == {"Lieksa", "Murmansk"} and sum(move.pay) == 4 + 5 * 4


def test_a_card_is_explained_by_the_plan_for_points():
    board = {"base": "usa", "trains": 6, "add_tickets": [["El Paso", "Houston", 20]]}
    ann = {"tickets": [["El Paso", "Houston"]], "hand": {"green": 4}}
    suggestion = best(position_of(ann, map=board))
    assert suggestion.move == DrawCard(Color.GREEN)
    assert suggestion.reason.startswith(
        "The plan lacks 2 green, for El Paso - Houston. That is on its way for El Paso - Houston (20)."
    )


def test_a_search_is_offered_the_claim_that_a_ticket_needs_without_the_solver():
    ann = {"tickets": [["Denver", "El Paso"]], "routes": [["Denver", "Santa Fe"]], "hand": {"red": 2}}
    with mock.patch.object(Model, "solve", side_effect=AssertionError):
        assert {"Santa Fe", "El Paso"} in [cities(move.route) for move in proposals(position_of(ann))]
        assert len(proposals(deal(["Ann", "Bob"], 1).position(0))[0].tickets) >= 2
    assert proposals(position_of(ann, cards_drawn=1)) == []


def test_every_price_that_ships_was_fitted():
    assert json.loads(SHIPPED.read_text())["prices"].keys() == set(Prices._fields)
    assert shipped_prices() != Prices()


def test_a_file_of_prices_from_the_first_version_plays():
    planner = create_bot(f"planner:weights={SAMPLE_PRICES}")
    assert planner.prices == Prices(claim=2.0, block=0.0)
    assert planner.suggest(deal(["Ann", "Bob"], 1).position(0), REPEATABLE, 0).move.tickets


@pytest.mark.parametrize("price", [0, HIGHEST_PRICE])
def test_the_lowest_and_the_highest_prices_still_give_legal_moves(price):
    game = deal(["Ann", "Bob"], 1, map={"base": "europe", "trains": 12})
    for _ in range(60):
        if not game.over:
            position = game.position(game.movers[0])
            game.apply(planned_moves(position, REPEATABLE, Prices(*[price] * len(Prices._fields)))[0])
    assert len(game.record().to_json()["history"]) > 10


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1, "prices": {"clam": 1}}', "claim"),
        ('{"format": 1, "prices": {"claim": -1}}', "claim"),
        ('{"format": 2, "prices": {}}', "format"),
        ("[", "prices.json"),
    ],
)
def test_a_bad_file_of_prices_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "prices.json").write_text(text)
    with pytest.raises(InvalidInput, match=cause):
        create_bot(f"planner:weights={tmp_path / 'prices.json'}")


def test_the_fit_moves_a_price_toward_what_wins():
    def advantage(table, one, other, seed):
        return abs(other.block - 3) - abs(one.block - 3)

    with mock.patch.object(fit_planner, "advantage", advantage):
        *_, fitted = fit_planner.fit(Prices(block=1), 200, seed=1)
    assert 2.3 < fitted.block < 3.5


def test_the_command_fits_by_real_games_and_writes_a_file_that_plays(tmp_path):
    out = tmp_path / "prices.json"
    assert CliRunner().invoke(fit_planner.main, ["--trials", "1", "--out", str(out)]).exit_code == 0
    assert read_prices(out) != Prices()
