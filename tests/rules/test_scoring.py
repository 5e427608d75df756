"""Bonuses, ties and the longest path. The cases cover the ordinary score."""

import random
import time
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttrai
from tests.rules.hubs import stations_on_hubs
from tests.rules.staging import finished
from ttrai.board import longest_path as paths
from ttrai.board.map import Route, Ticket
from ttrai.board.scoring import completed_tickets
from ttrai.board.stations import borrowed_routes
from ttrai.cards import Color


def network(links):
    return [Route(place, str(a), str(b), length, Color.GRAY, 1) for place, (a, b, length) in enumerate(links)]


def grid(side):
    cells = list(product(range(side), repeat=2))
    return [(a, b, 1) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]


def by_every_trail(routes):
    def onward(city, left):
        ways = [
            (route, route.b if route.a == city else route.a) for route in left if city in (route.a, route.b)
        ]
        return max((route.length + onward(far, left - {route}) for route, far in ways), default=0)

    return max(
        (onward(city, frozenset(routes)) for route in routes for city in (route.a, route.b)), default=0
    )


small_networks = st.dictionaries(
    st.sampled_from(list(combinations(range(8), 2))), st.integers(1, 6), max_size=10
).map(lambda lengths: network((*pair, length) for pair, length in lengths.items()))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(small_networks)
def test_the_search_and_the_solver_both_find_the_longest_trail(routes):
    best = by_every_trail(routes)
    assert paths.longest_path(routes) == best
    solved = [paths._solve(one, paths.Effort()) for one in paths.split_networks(routes)]
    assert max(solved, default=0) == best


def test_the_solver_does_not_add_up_loops_that_no_one_trail_covers():
    loops = [(f"{n}{a}", f"{n}{b}", 6) for n in range(3) for a, b in ("ab", "bc", "ca")]
    routes = network(loops + [("hub", f"{n}a", 1) for n in range(3)])
    assert paths._solve(routes, paths.Effort()) == 18 + 2 + 18


def test_a_five_by_five_grid_is_scored_exactly():
    """Ten of its twelve odd cities must be paired off by routes left out: four by one each, one by two."""
    assert len(grid(5)) == 40
    assert paths.longest_path(network(grid(5))) == 34


def test_players_with_no_routes_all_have_the_longest_path():
    result = ttrai.score({"players": [{"name": name, "tickets": []} for name in "AB"]})
    assert (result.totals, result.winners) == ((10, 10), (0, 1))


ANN = {"name": "Ann", "routes": ["Denver - Santa Fe", "Santa Fe - El Paso"], "tickets": ["Denver - El Paso"]}
BOB = {"name": "Bob", "routes": ["Seattle - Helena"], "tickets": []}


@pytest.mark.parametrize(("name", "bonuses"), [("usa-2025", [0, 10]), ("usa-mega", [15, 10])])
def test_globetrotter_goes_to_the_most_completed_tickets_where_the_map_has_it(name, bonuses):
    assert [one.bonus for one in ttrai.score({"map": name, "players": [ANN, BOB]}).players] == bonuses


@pytest.mark.parametrize(("name", "total"), [("usa-1910", 15 + 4), ("usa-big-cities", 4)])
def test_without_a_longest_path_bonus_a_tie_is_shared(name, total):
    ann, bob = ANN | {"tickets": []}, BOB | {"routes": ["Boston - Montreal", "Atlanta - Raleigh"]}
    result = ttrai.score({"map": name, "players": [ann, bob]})
    assert (result.totals, result.winners) == ((total, total), (0, 1))


@pytest.mark.parametrize("seed", range(3))
def test_stations_lend_the_routes_that_give_the_most_points(seed):
    game = finished(seed, players=4, map="europe")
    for seat, result in enumerate(game.score().players):
        player, tickets = game.players[seat], game.holdings[seat].tickets
        rivals = [route for other in game.players if other is not player for route in other.routes]
        choices = [[(), *((one,) for one in rivals if city in (one.a, one.b))] for city in player.stations]
        ways = [completed_tickets(sum(lent, player.routes), tickets) for lent in product(*choices)]
        assert sum(one.points for one in result.completed) == max(
            sum(one.points for one in way) for way in ways
        )


@pytest.mark.parametrize("stations", [1, 2, 3])
def test_stations_choose_as_trying_every_choice_would(stations):
    dice, pairs = random.Random(stations), list(combinations(range(10), 2))
    blank = ttrai.deal(["Ann", "Bob"], 0).players[0]
    for _ in range(300):
        routes = network((a, b, 1) for a, b in dice.sample(pairs, 18))
        own, lendable = tuple(routes[: dice.randrange(4)]), routes[4:]
        cities = tuple(map(str, dice.sample(range(10), stations)))
        tickets = [
            Ticket(place, str(a), str(b), dice.randint(1, 4))
            for place, (a, b) in enumerate(dice.sample(pairs, dice.randint(1, 12)))
        ]

        def rank(lent, own=own, tickets=tickets):
            done = completed_tickets(own + lent, tickets)
            return sum(one.points for one in done), len(done), -len(lent)

        players = [blank._replace(routes=own, stations=cities), blank._replace(routes=tuple(lendable))]
        choices = [[(), *((one,) for one in lendable if city in (one.a, one.b))] for city in cities]
        best = max(rank(sum(lent, ())) for lent in product(*choices))
        assert rank(borrowed_routes(players, 0, tickets)) == best


def test_three_stations_on_hubs_are_scored_at_once():
    """Trying their four million choices takes minutes."""
    start = time.process_time()
    ann = ttrai.score(stations_on_hubs()).players[0]
    assert [ticket.points for ticket in ann.completed] == [100, 99, 98]
    assert time.process_time() - start < 3


def test_a_mesh_too_tangled_to_measure_is_refused_at_once():
    rails = [((side, rung), (side, (rung + 1) % 40), 1) for side in "ab" for rung in range(40)]
    ladder = network(rails + [(("a", rung), ("b", rung), 1) for rung in range(40)])
    start, effort = time.process_time(), paths.Effort()
    with pytest.raises(ttrai.InvalidInput, match="120 routes has too many loops"):
        for _player in range(5):
            paths.longest_path(ladder, effort)
    assert time.process_time() - start < 5
