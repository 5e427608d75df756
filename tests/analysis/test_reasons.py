import copy
import dataclasses
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.analysis.positions import position_data, position_of
from ttrai import Advice, Bot, Budget, Suggestion, deal, read_file, read_position
from ttrai.board.moves import Claim, DrawCard, DrawTickets
from ttrai.bot import ask
from ttrai.cards import PLAIN_COLORS
from ttrai_bots import create_bot, plan
from ttrai_bots.board.reasons import end_warning, explain

ENDINGS = Path(__file__).parent / "endings"


def ending(name, **keys):
    return read_position(read_file(ENDINGS / f"{name}.yaml") | keys, to_play=False)


def reason(position, move):
    return explain(position, position.read_move(move))


def test_a_last_station_names_the_ticket_that_it_completes():
    position = ending("last-turn")
    text = reason(position, {"station": "Munchen", "pay": {"blue": 1}})
    assert "borrows Frankfurt - Munchen from Rival, which completes Athina - Edinburgh (21)" in text
    assert "last turn" in text and "saves" not in text
    assert "completes no ticket" in reason(position, {"station": "Madrid", "pay": {"blue": 1}})


@pytest.mark.parametrize("goal", ["trains", "points"])
def test_with_one_turn_left_the_plan_is_the_station_and_nothing_threatens_it(goal):
    found = plan(ending("last-turn"), goal)
    assert (found.turns, found.routes, found.threats) == (1, (), ())
    assert [(str(loan.route), loan.built) for loan in found.stations] == [("Frankfurt - Munchen", False)]
    assert list(map(str, found.abandoned)) == ["Angora - Athina"]
    assert found.ending == "This is your last turn."


def test_a_last_turn_is_planned_only_for_what_the_hand_pays_for():
    assert [str(route) for route in plan(ending("one-red-short")).routes] == ["Miami - New Orleans"]
    assert plan(ending("one-red-short", turns_left=1)).routes == ()
    data = read_file(ENDINGS / "one-red-short.yaml") | {"turns_left": 1}
    data["players"][0]["hand"]["wild"] = 1
    found = plan(read_position(data))
    assert (found.turns, found.trains, found.abandoned, found.threats) == (1, 6, (), ())


@pytest.mark.parametrize("keys", [{"cards_drawn": 1}, {"to_move": "Rival", "seat": "Me", "turns_left": 1}])
def test_with_no_action_left_nothing_is_planned(keys):
    found = plan(ending("last-turn", **keys))
    assert (found.turns, found.stations, found.tickets) == (0, (), ())


def test_the_plan_for_points_lists_no_threat_to_a_borrowed_route():
    bob = {"routes": [["Edinburgh", "London", "black"]]}
    found = plan(position_of({"tickets": [["Edinburgh", "Athina"]]}, bob, map="europe"), "points")
    assert found.stations and found.threats
    assert {threat.route for threat in found.threats} <= set(found.routes)


def test_a_route_too_long_for_every_rival_is_not_threatened():
    assert plan(ending("one-red-short")).threats == ()


def test_with_the_end_near_the_ticket_that_can_be_finished_comes_first():
    data = read_file(ENDINGS / "one-red-short.yaml")
    data["players"][0]["tickets"].append("Denver - El Paso")
    assert str(plan(read_position(data)).routes[0]) == "Miami - New Orleans"


def test_the_last_card_for_a_route_names_it_its_ticket_and_the_rival():
    position = ending("one-red-short")
    text = reason(position, {"draw": "red"})
    assert "pay for Miami - New Orleans, which completes Los Angeles - Miami (20)" in text
    assert "With 4 trains left, Rival can end the game" in text
    assert "not short of orange" in reason(position, {"draw": "orange"})


def test_a_rival_who_can_end_the_game_is_named():
    position = ending("rival-has-four-trains")
    assert end_warning(position).startswith("With 4 trains left, Rival can end the game next turn")
    assert explain(position, DrawTickets()).endswith(end_warning(position))
    assert end_warning(position_of({})) == ""


@pytest.mark.parametrize(("cards", "when"), [(2, "next turn"), (0, "in 2 turns")])
def test_a_rival_needs_cards_to_end_the_game(cards, when):
    data = read_file(ENDINGS / "rival-has-four-trains.yaml")
    data["players"][1]["hand_size"] = cards
    assert f"can end the game {when}" in end_warning(read_position(data))


def test_a_short_row_is_warned_of_unless_no_card_is_left_to_fill_it():
    ann, row = {"hand": ["red"], "tickets": ["Denver - El Paso"]}, ["red", "blue", "blue", "wild"]
    position = position_of(ann, face_up=row)
    assert "4 of its 5 cards, though the deck is not empty" in position.warnings[0]
    assert position_of(ann, {"hand_size": 105}, face_up=row).warnings == ()
    text = explain(position, DrawTickets())
    assert "still need 4 of your 45 trains" in text and "could add points" not in text


def test_a_claim_names_the_rival_who_could_take_it_and_the_cost_that_the_plan_gives():
    ann = {"tickets": [["Denver", "El Paso"]], "hand": {"green": 2}}
    position = position_of(ann, {"routes": [["Dallas", "El Paso"]]})
    move = position.read_move({"claim": ["Santa Fe", "El Paso"], "pay": {"green": 2}})
    detour = next(one.detour_trains for one in plan(position).threats if one.route == move.route)
    assert explain(position, move) == (
        "El Paso - Santa Fe scores 2, on the way for Denver - El Paso (4). "
        f"Bob has reached El Paso, and if they took it, going round would take {detour} more trains."
    )


def test_a_claim_that_costs_a_ticket_or_ends_the_game_says_so():
    ann = {"tickets": [["Denver", "El Paso"]], "hand": {"yellow": 6}}
    position = position_of(ann, map={"base": "usa", "trains": 8})
    text = reason(position, {"claim": ["Seattle", "Helena"], "pay": {"yellow": 6}})
    assert "leaves too few trains for Denver - El Paso (4)" in text and "starts the final round" in text


def test_a_keep_says_what_it_takes_and_what_is_out_of_reach():
    offer = [["Denver", "El Paso"], ["Seattle", "New York"]]
    position = position_of(
        {}, offered_tickets=offer, opening=False, min_keep=1, map={"base": "usa", "trains": 14}
    )
    assert reason(position, {"keep": offer[:1]}) == "Keeping Denver - El Paso (4) takes 4 of your 14 trains."
    assert "leaves New York - Seattle (22) out of reach" in reason(position, {"keep": offer})


@pytest.mark.parametrize(("board", "players"), [("usa", 4), ("europe", 3), ("nordic", 3), ("switzerland", 2)])
def test_no_reason_in_a_game_contradicts_the_plan(board, players):
    game, bot = deal([f"P{seat}" for seat in range(players)], 3, map=board), create_bot("builder")
    checked = set()
    for number in range(1000):
        if game.over:
            break
        position = game.position(game.movers[0])
        game.apply(bot.suggest(position, Budget(), 0).move)
        if number % 5 and position.turns_left is None and not position.tunnel:
            continue
        found = plan(position, budget=Budget(time_ms=100))
        planned = {index for route in found.routes for index in (route.index, route.twin)}
        for move in position.legal_moves:
            text = explain(position, move)
            assert re.fullmatch(r"[A-Z0-9].*[^.]\.", text) and "  " not in text
            if not found.optimal or position.turns_left is not None:
                continue
            if isinstance(move, Claim) and "completes" not in text:
                assert (", on the way for" in text) == (move.route.index in planned)
                checked.add(move.route.index in planned)
            elif (
                isinstance(move, DrawCard) and move.color in PLAIN_COLORS and found.missing_cards[move.color]
            ):
                assert "not short" not in text
                assert any(str(route) in text for route in found.routes)
                checked.add("card")
    assert checked == {True, False, "card"}


def test_reasons_load_neither_the_solver_nor_networkx():
    data = position_data({"tickets": [["Edinburgh", "Paris"]], "hand": {"red": 3}}, map="europe")
    data["players"][1]["routes"] = [["Edinburgh", "London", "black"]]
    script = f"""
import sys, ttrai
from ttrai_bots.board.reasons import explain
position = ttrai.read_position({data!r})
assert all(explain(position, move) for move in position.legal_moves)
assert not {{"ortools", "networkx"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


class Counting(Bot):
    calls = 0

    def suggest(self, position, budget, seed):
        return Advice([Suggestion(DrawCard(), self.why)])

    def why(self):
        self.calls += 1
        return "Because."


def test_a_reason_is_worked_out_once_and_only_if_read():
    bot = Counting()
    position = position_of({}, legal_moves=[{"draw": "deck", "id": 7}])
    suggestion = ask(bot, position, Budget(), 0).suggestions[0]
    assert (suggestion.id, bot.calls) == (7, 0)
    assert (suggestion.reason, suggestion.to_json()["reason"], bot.calls) == ("Because.", "Because.", 1)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, dataclasses.replace, lambda one: pickle.loads(pickle.dumps(one))]
)
def test_a_lazy_reason_behaves_as_its_text(duplicate):
    assert duplicate(Suggestion(DrawCard(), lambda: "Because.")) == Suggestion(DrawCard(), "Because.")
    assert Suggestion(DrawCard()).reason == ""
