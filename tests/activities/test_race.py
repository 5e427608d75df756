import json
import random
from functools import cache
from itertools import permutations

import pytest

from tests.maps.boards import tiny
from ttrai.activities import race_bots
from ttrai.activities.course import pick_course, read_course
from ttrai.activities.race import Race, RaceLeg
from ttrai.activities.race_bots import best_choice, easy_choice
from ttrai.board.maps import builtin_map, load_map, map_to_json
from ttrai.board.maps.generating import generate_map
from ttrai.errors import IllegalMove, InvalidInput

USA, TINY = builtin_map("usa"), load_map(tiny())
ALTON_BEXLEY, BLUE, GREEN, CORBY_DOVER = range(4)


def race(a, b, turns=(), board=TINY):
    return Race.begin(read_course(board, a, b), turns)


def played_out(race, *bots, seed=0):
    while (mover := race.leg.mover) is not None:
        race = race.after(bots[mover](race.leg, seed).track)
    return race


def test_a_turn_lays_one_train_and_each_track_of_a_double_counts_separately():
    leg = race("Bexley", "Dover", [BLUE, GREEN, BLUE]).leg
    assert (leg.sections, leg.mover, leg.winner) == ([2, 1], 1, None)
    assert [track.index for track in leg.choices] == [GREEN]


@pytest.mark.parametrize(
    ("turns", "rule"),
    [
        ([BLUE, BLUE], r"turns\[1\]: that track of Bexley - Corby is taken"),
        ([BLUE, GREEN, ALTON_BEXLEY], "Blue must follow the track Bexley - Corby to its end"),
        ([CORBY_DOVER], "Blue is in Bexley, and Corby - Dover does not start there"),
        ([BLUE, GREEN] * 6 + [BLUE], "the race is over"),
    ],
)
def test_a_turn_that_breaks_a_rule_is_told_the_rule(turns, rule):
    with pytest.raises(IllegalMove, match=rule):
        race("Bexley", "Corby", turns)


def test_each_starts_one_leg_on_a_cleared_board_and_an_even_match_is_shared():
    match = race("Bexley", "Corby", [BLUE, GREEN] * 6)
    assert [(leg.starter, leg.winner, leg.sections) for leg in match.legs] == [(0, 0, [3, 3]), (1, 1, [3, 3])]
    assert match.winners == [0, 1]


def test_a_racer_with_no_way_left_counts_all_their_trains():
    first = race("Alton", "Bexley", [ALTON_BEXLEY] * 2).legs[0]
    assert (first.winner, first.sections, first.stranded(1)) == (0, [2, 45], True)


def test_a_way_too_long_for_the_trains_left_is_no_way():
    short = load_map({"base": "usa", "trains": 8})
    match = played_out(race("Las Vegas", "Los Angeles", board=short), best_choice, best_choice)
    assert (match.legs[0].sections, match.legs[0].racers[1].laid) == ([2, 8], 0)


def test_legs_count_before_sections_and_sections_break_a_tie():
    routes = [["Alton", "Dover", 2], ["Alton", "Bexley", 1], ["Bexley", "Dover", 2]]
    board = load_map(tiny(routes=[*routes, ["Alton", "Corby", 6], ["Corby", "Dover", 6]]))
    direct, near, far = [0, 0], [1, 2, 2], [3] * 6 + [4] * 6

    def match(*legs):
        result = race("Alton", "Dover", board=board)
        for ways in legs:
            for laid in range(len(far)):
                for way in ways:
                    result = result.after(board.routes[way[laid]]) if laid < len(way) else result
        return result.sections, result.winners

    assert match((direct, far), (direct, near)) == ([5, 14], [0])
    assert match((direct, near), (direct, far)) == ([14, 5], [1])
    assert match((far, near), (direct, near)) == ([15, 5], [1])


@cache
def worth(leg):
    """To Blue, by trying every turn under the rules: who wins the leg, and then the sections saved."""
    if leg.mover is None:
        return {0: 1, None: 0, 1: -1}[leg.winner], leg.sections[1] - leg.sections[0]
    return (max, min)[leg.mover](worth(leg.after(track)) for track in leg.choices)


def forks(leg, dice):
    """The turns with a choice in one leg, played at random so that the starter can fall behind."""
    while leg.mover is not None:
        if len(leg.choices) > 1:
            yield leg
        leg = leg.after(dice.choice(leg.choices))


@pytest.mark.parametrize("seed", range(6))
def test_the_best_bot_agrees_with_an_exhaustive_search(seed):
    board, dice = load_map(map_to_json(generate_map(seed, 10)) | {"trains": 8}), random.Random(seed)
    pairs = [read_course(board, *pair) for pair in permutations(board.city_index, 2)]
    courses = dice.sample([course for course in pairs if course.fewest_trains < board.trains], 6)
    turns = [leg for course in courses for leg in forks(RaceLeg.begin(course, seed % 2), dice)]
    for leg in turns:
        choice = best_choice(leg)
        assert (worth(leg.after(choice.track)), choice.proven) == (worth(leg), True)
    assert any(worth(leg.after(track)) != worth(leg) for leg in turns for track in leg.choices)
    worth.cache_clear()


def test_the_best_bot_goes_the_long_way_round_when_that_cuts_its_rival_off():
    routes = [["Alton", "Dover", 2], ["Alton", "Bexley", 1], ["Bexley", "Dover", 3], ["Alton", "Corby", 1]]
    board = load_map(tiny(routes=[*routes, ["Corby", "Bexley", 3]]))
    # Blue has set off for Corby. Red could be home in 2, but through Bexley leaves Blue no way at all.
    first = played_out(race("Alton", "Dover", [3], board), best_choice, best_choice).legs[0]
    assert (first.winner, first.sections) == (1, [45, 4])


def test_a_search_that_is_cut_short_says_so_and_still_wins_the_leg(monkeypatch):
    monkeypatch.setattr(race_bots, "MAX_EFFORT", 0)
    start = race("Seattle", "Miami", board=USA)
    assert not best_choice(start.leg).proven
    assert [leg.winner for leg in played_out(start, best_choice, best_choice).legs] == [0, 1]


def test_the_easy_bot_loses_its_way_but_not_always_and_never_beats_the_best():
    courses = [pick_course(USA, seed) for seed in range(20)]
    matches = [played_out(Race.begin(one), best_choice, easy_choice, seed=1) for one in courses]
    assert {tuple(match.winners) for match in matches} == {(0,), (0, 1)}


def test_picked_cities_are_a_short_way_apart_on_any_map():
    assert all(6 <= pick_course(USA, seed).fewest_trains <= 10 for seed in range(30))
    island = load_map(tiny(cities=[*tiny()["cities"], "Iona"]))
    assert all(0 < pick_course(island, seed).fewest_trains <= 6 for seed in range(30))


def test_from_little_rock_to_miami_both_lay_nine_and_the_starter_wins(run_ttrai):
    result = json.loads(run_ttrai("race", "Little Rock", "Miami", "--watch", "--json").stdout)
    legs = [(leg["starter"], leg["winner"], leg["sections"]) for leg in result["legs"]]
    assert legs == [("Blue", "Blue", [9, 9]), ("Red", "Red", [9, 9])]
    assert result["winners"] == ["Blue", "Red"]


def test_friends_race_in_the_terminal_by_number_or_by_city(run_ttrai):
    typed = "Paris\nvancouver\n1\nvancouver\nvancouver\nvancouver\n"
    result = run_ttrai("race", "Seattle - Vancouver", "--against", "friend", stdin=typed)
    assert "Type a number from 1 to 6, or one of those cities." in result.stdout
    assert "Red sets off from Seattle for Calgary: 4 gray." in result.stdout
    assert result.stdout.endswith("Blue wins the match. Sections: Blue 2, Red 8.\n")


@pytest.mark.parametrize(
    ("changes", "cities", "message"),
    [
        ({}, ("Miami", "miami"), "choose two different cities, not Miami twice"),
        ({"add_cities": ["Juneau"]}, ("Juneau", "Miami"), "no routes join Juneau and Miami"),
        ({"trains": 15}, ("Seattle", "New York"), "takes 20 trains, and a racer has only 15"),
    ],
)
def test_a_race_that_cannot_be_run_gets_a_plain_message(run_ttrai, tmp_path, changes, cities, message):
    (tmp_path / "map.json").write_text(json.dumps({"base": "usa"} | changes))
    result = run_ttrai("race", *cities, "--map", tmp_path / "map.json", "--watch")
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_a_country_stands_for_its_nearest_border_end():
    course = read_course(builtin_map("switzerland"), "Lausanne", "france")
    assert (course.goal, course.fewest_trains) == ("France (Geneve)", 5)


def test_a_track_that_the_map_lacks_is_named():
    with pytest.raises(InvalidInput, match=r"turns\[0\]: there is no track 4; they are numbered 0 to 3"):
        race("Alton", "Dover", [4])
