import threading

import pytest

from tests.analysis.positions import dealt_position, position_data, position_of
from tests.bots.test_play import BORDER_MAP
from ttrai import Budget, InvalidInput, deal, read_position
from ttrai.board.graph import distances
from ttrai.board.longest_path import networks
from ttrai.board.scoring import completed_tickets, ticket_points
from ttrai_bots.board.analysis.plan import plan

# Edinburgh is reached only through London.
LONDON = ["Edinburgh", "London", "black"]


def pairs(routes):
    return {frozenset(route[:2]) for route in routes}


def test_one_ticket_takes_its_shortest_way():
    found = plan(position_of({"tickets": [["Denver", "El Paso"]]})).to_json()
    assert pairs(found["routes"]) == pairs([["Denver", "Santa Fe"], ["Santa Fe", "El Paso"]])
    assert (found["trains"], found["optimal"], found["ticket_points"], found["abandoned"]) == (4, True, 4, [])


def test_routes_already_held_cost_nothing_and_a_complete_ticket_is_listed():
    ann = {"tickets": [["Denver", "El Paso"]], "routes": [["Denver", "Santa Fe"], ["Santa Fe", "El Paso"]]}
    found = plan(position_of(ann)).to_json()
    assert (found["routes"], found["trains"], found["turns"], found["threats"]) == ([], 0, 0, [])
    assert pairs(found["tickets"]) == pairs([["Denver", "El Paso"]])


def test_with_too_few_trains_the_plan_takes_the_most_ticket_points():
    tickets = [["Denver", "El Paso"], ["New York", "Atlanta"], ["Seattle", "New York"]]
    found = plan(position_of({"tickets": tickets}, map={"base": "usa", "trains": 9})).to_json()
    assert pairs(found["tickets"]) == pairs([["New York", "Atlanta"]])
    assert (found["trains"], found["ticket_points"], found["optimal"]) == (6, 6 - 4 - 22, True)


def test_a_plan_needs_no_hand_row_or_turn():
    data = {
        "to_move": "Bob",
        "seat": "Ann",
        "players": [{"name": "Ann", "tickets": [["Denver", "El Paso"]]}, {"name": "Bob"}],
    }
    assert plan(read_position(data, to_play=False)).trains == 4


def test_the_hand_is_shared_among_the_routes_and_the_rest_is_missing():
    ann = {"tickets": [["Denver", "El Paso"]], "hand": {"red": 2, "blue": 1}}
    found = plan(position_of(ann)).to_json()
    assert sorted(map(str, (step["pay"] for step in found["steps"]))) == ["{'blue': 1}", "{'red': 2}"]
    assert (found["missing_cards"], found["turns"]) == ({"blue": 1}, 3)


@pytest.mark.parametrize("color", ["black", "orange"])
def test_of_a_double_the_plan_takes_the_track_whose_cards_are_held(color):
    found = plan(position_of({"tickets": [["Edinburgh", "Paris"]], "hand": {color: 3}}, map="europe"))
    assert ["Edinburgh", "London", color] in [
        sorted(route[:2]) + route[2:] for route in found.to_json()["routes"]
    ]


def test_a_double_is_taken_in_the_colour_that_the_other_routes_leave_spare():
    routes = [
        ["Omaha", "Chicago"],
        ["Denver", "Omaha"],
        ["Los Angeles", "Phoenix"],
        ["Chicago", "Pittsburgh", "orange"],
    ]
    ann = {"tickets": [["Los Angeles", "New York"]], "routes": routes, "hand": {"white": 5, "green": 2}}
    assert plan(position_of(ann)).to_json()["missing_cards"] == {}


def test_a_threat_costs_what_the_plan_would_cost_once_a_rival_had_the_route():
    tickets = [["Denver", "Pittsburgh"], ["Duluth", "Houston"], ["Kansas City", "Houston"]]
    found = plan(position_of({"tickets": tickets}))
    assert {threat.route for threat in found.threats} == set(found.routes)
    for threat in found.threats:
        blocked = plan(position_of({"tickets": tickets}, {"routes": [threat.route.to_json()]}))
        assert threat.detour_trains == blocked.trains - found.trains
        assert set(threat.detour) == set(blocked.routes) - set(found.routes)
    detours = [threat.detour_trains for threat in found.threats]
    assert detours == sorted(detours, reverse=True) and detours[0] > 0
    assert found.routes[0] == found.threats[0].route


def test_a_route_with_no_way_round_threatens_the_whole_ticket():
    worst = plan(position_of({"tickets": [["Edinburgh", "Paris"]]}, map="europe")).threats[0]
    assert {worst.route.a, worst.route.b} == {"Edinburgh", "London"}
    assert (len(worst.tickets_lost), worst.points_lost) == (1, 14)


def test_with_four_players_the_other_track_of_a_double_is_the_detour():
    data = position_data({"tickets": [["Edinburgh", "Paris"]]}, map="europe")
    data["players"] += [{"name": "Cy"}, {"name": "Di"}]
    threat = next(one for one in plan(read_position(data)).threats if "Edinburgh" in str(one.route))
    assert (threat.points_lost, threat.detour_trains) == (0, 0)
    assert [route.index for route in threat.detour] == [threat.route.twin]


def test_a_ferry_is_missing_its_locomotives_and_a_tunnel_has_a_card_set_aside():
    assert (
        plan(position_of({"tickets": [["Edinburgh", "Paris"]]}, map="europe")).to_json()["missing_cards"][
            "locomotive"
        ]
        == 1
    )
    steps = plan(position_of({"tickets": [["Madrid", "Dieppe"]]}, map="europe")).to_json()["steps"]
    tunnels = [step for step in steps if step["extra_cards"]]
    assert [sum(step["missing"].values()) - step["length"] for step in tunnels] == [1]


def test_a_station_already_built_lends_the_route_that_saves_most():
    ann = {"tickets": [["Edinburgh", "Paris"]], "stations": ["London"]}
    found = plan(position_of(ann, {"routes": [LONDON, ["London", "Amsterdam"]]}, map="europe")).to_json()
    assert (found["trains"], found["optimal"], found["abandoned"]) == (3, True, [])
    assert [(one["city"], one["built"], one["route"][2]) for one in found["stations"]] == [
        ("London", True, "black")
    ]


def test_a_new_station_is_planned_only_to_save_a_ticket():
    ann = {"tickets": [["Edinburgh", "Paris"]]}
    saved = plan(position_of(ann, {"routes": [LONDON]}, map="europe"))
    assert [(loan.built, loan.route.length) for loan in saved.stations] == [(False, 4)]
    assert (saved.trains, saved.abandoned) == (3, ())
    assert plan(position_of(ann, {"routes": [["Dieppe", "Paris"]]}, map="europe")).stations == ()


def test_no_station_is_planned_in_a_city_that_has_one():
    bob = {"routes": [LONDON], "stations": ["London", "Edinburgh"]}
    found = plan(position_of({"tickets": [["Edinburgh", "Paris"]]}, bob, map="europe"))
    assert (found.stations, found.tickets, found.optimal) == ((), (), True)


def test_past_the_exact_limit_the_plan_is_valid_and_unproved():
    position = dealt_position("usa", tickets=20, routes=2, seed=3)
    found = plan(position, budget=Budget(time_ms=700))
    assert not found.optimal and 0 < found.trains <= position.players[0].trains
    assert set(found.tickets) == set(
        completed_tickets(position.players[0].routes + found.routes, position.tickets)
    )


def test_a_stopped_plan_is_still_a_plan():
    stop = threading.Event()
    stop.set()
    found = plan(dealt_position("usa", tickets=20, seed=3), budget=Budget(playouts=1, stop=stop))
    assert found.tickets and not found.threats


def test_the_plan_for_points_fills_the_trains_with_long_routes():
    found = plan(position_of({"tickets": [["Denver", "El Paso"]]}), "points")
    assert all(threat.detour_trains >= 0 for threat in found.threats)
    assert found.abandoned == () and 35 <= found.trains <= 45
    assert sum(route.points for route in found.routes) > 2 * found.trains - 10


def test_the_plan_for_points_fits_the_last_turn():
    ann = {"tickets": [["Seattle", "New York"]], "hand": {"yellow": 6, "red": 3}}
    found = plan(
        position_of(
            ann, turns_left=1, map={"base": "usa", "trains": 6}, bob={"routes": [["Denver", "Omaha"]]}
        ),
        "points",
    )
    assert [(step.route.length, step.ready) for step in found.steps] == [(6, True)]


def test_a_plan_refuses_the_pile_game_and_an_unknown_goal():
    with pytest.raises(InvalidInput, match="board game"):
        plan(deal(["Ann", "Bob"], 1, "pile").position(0))
    with pytest.raises(InvalidInput, match="points"):
        plan(position_of({}), "pionts")


@pytest.mark.parametrize("goal", ["trains", "points"])
@pytest.mark.parametrize("name", ["switzerland", "nordic"])
def test_the_ticket_points_of_a_plan_are_what_its_routes_would_score(name, goal):
    for seed in range(1, 5):
        position = dealt_position(name, tickets=4, routes=3, players=3, seed=seed)
        found = plan(position, goal, Budget(time_ms=100))
        network = networks(position.players[0].routes + found.routes)
        assert found.ticket_points == sum(ticket_points(network, ticket) for ticket in position.tickets)
        assert found.trains <= position.players[0].trains and all(map(position.is_open, found.routes))


def test_a_country_ticket_takes_its_nearest_end_and_scores_that_ends_points():
    position = position_of({"tickets": [["Bern"]]}, map="switzerland")
    found, reach = plan(position), distances(position.map)["Bern"]
    trains = {end: min(reach[city] for city in end.cities) for end in position.tickets[0].ends}
    assert found.trains == min(trains.values()) and found.optimal
    assert found.ticket_points in [end.points for end in trains if trains[end] == found.trains]


def test_the_plan_for_points_goes_on_to_a_more_valuable_end():
    board = BORDER_MAP | {"country_tickets": [{"start": "B", "ends": "Y 1 / Z 30", "copies": 5}]}
    position = position_of({"tickets": [["B"]], "routes": [["B", "Y1"]]}, {"ticket_count": 1}, map=board)
    assert (plan(position).ticket_points, plan(position, "points").ticket_points) == (1, 30)


def test_no_plan_passes_through_a_country():
    board = BORDER_MAP | {"tickets": [["A", "D", 9], ["B", "D", 6]]}
    taken = {"routes": [["A", "D"], ["C", "D"]], "ticket_count": 1}
    assert len(plan(position_of({"tickets": [["A", "D"]]}, taken, map=board)).abandoned) == 1


def test_a_locomotive_pays_only_where_the_map_lets_it_and_spare_cards_stand_in():
    board = {"base": "nordic", "add_tickets": [["Kirkenes", "Rovaniemi", 5], ["Alborg", "Oslo", 5]]}
    plain = {"tickets": [["Kirkenes", "Rovaniemi"]], "hand": {"blue": 4, "locomotive": 1}}
    assert plan(position_of(plain, map=board)).to_json()["missing_cards"] == {"blue": 1}
    ferry = {"tickets": [["Alborg", "Oslo"]], "hand": {"white": 2, "red": 2, "black": 1}}
    (step,) = plan(position_of(ferry, map=board)).to_json()["steps"]
    assert (step["pay"], step["missing"]) == (ferry["hand"], {})
