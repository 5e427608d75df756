"""The compiled bots play whole games legally, on every kind of map."""

from itertools import combinations

import pytest

import ttrai
from tests.rules.setups import ENDLESS, SIX_SEATS, SMALL_DECK
from ttrai.arena import play
from ttrai.board.map import MAX_TICKETS
from ttrai.board.maps import BUILTIN_MAPS, load_map
from ttrai.board.moves import BuildStation, DeclineTunnel, PayTunnel
from ttrai_bots import create_bot

BUDGET = ttrai.Budget(playouts=8)
TABLE = ("quick", "builder", "expert", "hoarder", "expert:level=1")
# Unlike tracks, a coloured ferry, a route longer than any hand will hold, and a city with no route.
ODD_MAP = {
    "trains": 14,
    "max_players": 4,
    "stations": 2,
    "opening_deal": {"deal": 1, "keep": 1},
    "route_points": {"1": 1, "2": 2, "3": 4, "4": 7, "5": 10, "12": 60},
    "cities": [{"name": name} for name in "ABCDEFG"],
    "routes": [
        ["A", "B", 2, "red"],
        ["A", "B", 5, "blue"],
        ["B", "C", 3, "green", False, 2],
        ["B", "C", 1, "gray", True],
        ["C", "D", 4, "white", True],
        ["C", "D", 4, "black", False, 4],
        ["D", "E", 12, "gray"],
        ["E", "F", 2, "gray"],
        ["A", "F", 3, "yellow"],
    ],
    "tickets": [["A", "C", 4], ["A", "D", 9], ["B", "D", 6], ["B", "E", 8], ["C", "F", 9], ["D", "F", 5]],
}
# The rules of the Nordic and Swiss maps, mixed as neither mixes them, on a board that soon fills up.
BORDER_MAP = {
    "trains": 22,
    "max_players": 3,
    "players_for_doubles": 3,
    "opening_deal": {"deal": 3, "keep": 1},
    "locomotives_pay_for": ["plain"],
    "longest_path_bonus": 0,
    "tie_breaks": ["longest_path", "tickets"],
    "cities": [
        *({"name": name} for name in "ABCD"),
        *({"name": name, "region": name[0], "border": True} for name in ("X1", "X2", "Y1", "Y2", "Z1")),
    ],
    "routes": [
        {"city_a": "A", "city_b": "B", "length": 3, "color": "red", "stand_in": 2},
        {"city_a": "B", "city_b": "C", "length": 4, "color": "gray", "ferry_locomotives": 2, "stand_in": 3},
        {"city_a": "C", "city_b": "D", "length": 6, "color": "gray", "stand_in": 6},
        ["A", "D", 3, "blue", False, 1],
        ["A", "C", 2, "green", True],
        ["A", "X1", 1, "gray", True],
        ["D", "X2", 2, "white"],
        ["D", "X2", 2, "black"],
        ["B", "Y1", 1, "yellow"],
        ["C", "Y2", 2, "gray"],
        ["D", "Z1", 1, "orange"],
    ],
    "tickets": [{"city_a": "A", "city_b": "C", "points": 3, "copies": 3}, ["B", "D", 6]],
    "country_tickets": [
        {"start": "X", "ends": "Y 4 / Z 2", "copies": 3},
        {"start": "B", "ends": "X 5 / Y 1 / Z 7", "copies": 2},
        {"start": "Z", "ends": "Y 6", "copies": 2},
    ],
}
OTHER_TABLES = [
    (SIX_SEATS, 6),
    (SIX_SEATS | {"name": "six-seats-endless", "deck": "endless"}, 6),
    (ENDLESS, 3),
    (SMALL_DECK, 2),
    (BORDER_MAP | {"name": "borders"}, 3),
    (BORDER_MAP | {"name": "borders-endless", "deck": "endless"}, 2),
]
each_other_table = pytest.mark.parametrize(
    ("game_map", "players"), OTHER_TABLES, ids=[game_map["name"] for game_map, _ in OTHER_TABLES]
)


def play_game(specs, seed, **options):
    """The finished game and its turns. The referee raises on an illegal move."""
    game = ttrai.deal(list("ABCDEF")[: len(specs)], seed, **options)
    return game, list(play(game, [create_bot(spec) for spec in specs], BUDGET, seed))


@pytest.mark.parametrize("name", [*BUILTIN_MAPS, "generated-0", "generated-3-10", "generated-5-70"])
@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "casual"), (5, "standard")])
def test_every_compiled_bot_finishes_a_game_with_a_reason_for_each_move(name, players, rules):
    players = min(players, load_map(name).max_players)
    game, turns = play_game(
        TABLE[-players:] if players == 3 else TABLE[:players], players, map=name, rules=rules
    )
    assert game.over
    assert all(one.reason.endswith(".") for turn in turns for one in turn.advice.suggestions)


@each_other_table
def test_six_seats_other_decks_and_mixed_rules_are_played_legally(game_map, players):
    game, turns = play_game(("expert", *TABLE)[:players], 1, map=game_map)
    assert game.over
    assert all(turn.advice.suggestions[0].reason.endswith(".") for turn in turns[::3])


def test_a_map_with_the_most_tickets_is_played_legally():
    pairs = list(combinations(load_map("usa").city_index, 2))[: MAX_TICKETS // 2]
    tickets = [{"city_a": a, "city_b": b, "points": 9, "copies": 2} for a, b in pairs]
    game, _ = play_game(TABLE, 1, map={"base": "usa", "trains": 12, "tickets": tickets})
    assert game.over


@pytest.mark.parametrize("seed", range(10))
def test_unlike_tracks_and_coloured_ferries_are_played_legally(seed):
    game, _ = play_game((TABLE * 2)[seed % 5 :][: 2 + seed % 3], seed, map=ODD_MAP)
    assert game.over


def test_a_map_at_the_limits_is_played_legally():
    game, _ = play_game(("quick", "builder"), 1, map="generated-1-224")
    assert game.over


def test_quick_decides_on_tunnels_and_builds_stations_in_europe():
    kinds = {
        type(turn.advice.move)
        for seed in range(24)
        for turn in play_game(["quick"] * 4, seed, map="europe")[1]
    }
    assert kinds >= {PayTunnel, DeclineTunnel, BuildStation}


def test_the_lowest_level_still_builds_its_tickets():
    scores = [play_game(["expert:level=1"] * 2, seed)[0].score() for seed in range(10)]
    assert sum(len(player.completed) for score in scores for player in score.players) >= 25
