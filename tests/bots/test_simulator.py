"""The compiled rules are held to the referee."""

import pytest

from tests.bots.differential import play_in_both
from ttrai.board.maps import BUILTIN_MAPS, builtin_map, generate_map
from ttrai.board.rules import RULE_SETS, STANDARD


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("name", BUILTIN_MAPS)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_simulator_agrees_with_the_referee_move_by_move(name, rules, players):
    for seed in range(5 * players, 5 * players + 5):
        assert play_in_both(builtin_map(name), RULE_SETS[rules], players, seed) > 20


@pytest.mark.parametrize(("seed", "cities"), [(0, 14), (1, 30), (2, 36), (3, 50), (4, 70), (5, 224)])
def test_the_simulator_agrees_with_the_referee_on_generated_maps(seed, cities):
    game_map = generate_map(seed, cities=cities)
    for players in (2, game_map.max_players):
        assert play_in_both(game_map, STANDARD, players, seed + players) > 20
