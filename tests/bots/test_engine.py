"""The compiled rules are held to the referee."""

from typing import get_args

import pytest

from tests.bots.differential import MIXED, play_in_both
from tests.bots.test_play import BORDER_MAP, ODD_MAP, each_other_table
from ttrai.board.maps import BUILTIN_MAPS, builtin_map, generate_map, load_map
from ttrai.board.moves import BoardMove
from ttrai.board.rules import RULE_SETS, STANDARD


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("name", "players"),
    [(name, players) for name in BUILTIN_MAPS for players in range(2, builtin_map(name).max_players + 1)],
)
def test_the_engine_agrees_with_the_referee_move_by_move(name, rules, players):
    for seed in range(5 * players, 5 * players + 5):
        assert play_in_both(builtin_map(name), RULE_SETS[rules], players, seed) > 20


@pytest.mark.parametrize(("seed", "cities"), [(0, 14), (1, 30), (2, 36), (3, 50), (4, 70), (5, 224)])
def test_the_engine_agrees_with_the_referee_on_generated_maps(seed, cities):
    game_map = generate_map(seed, cities=cities)
    for players in (2, game_map.max_players):
        assert play_in_both(game_map, STANDARD, players, seed + players) > 20


@each_other_table
def test_the_engine_agrees_with_the_referee_on_six_seats_other_decks_and_mixed_rules(game_map, players):
    for seed in range(5):
        assert play_in_both(load_map(game_map), STANDARD, players, seed) > 20


def test_the_comparison_of_legal_moves_meets_every_kind_of_move():
    kinds, tiny = set(), load_map(ODD_MAP)
    for seed in range(30):
        play_in_both(tiny, STANDARD, 2 + seed % 3, seed, kinds)
    for seed in range(20):
        play_in_both(load_map(BORDER_MAP), STANDARD, 2 + seed % 2, seed, kinds)
    assert kinds == {*get_args(BoardMove), MIXED}
