import math
import pickle
import random

import pytest

from benchmarks.arena_statistics import League, accepts, coverage
from tests.arena.running import run, settings_for
from ttrai.arena.estimates import Ratio
from ttrai.arena.outcome import Cause, Forfeit, Outcome
from ttrai.arena.ratings import Rater
from ttrai.arena.schedule import ROUND_ROBIN, Schedule
from ttrai.arena.sprt import Hypotheses
from ttrai.arena.standings import Standings


def rate(deals):
    rater = Rater(Schedule(ROUND_ROBIN, 2, 2), 2)
    for wins in deals:
        rater.add([wins, 2 - wins])
    return rater.fit().gap(0, 1)


def test_winning_three_games_in_four_is_a_lead_of_191_elo():
    assert rate([2, 1] * 2000).value == pytest.approx(191, abs=0.5)


@pytest.mark.parametrize("deals", [[], [2], [2] * 5000, [0] * 50, [1] * 50])
def test_ratings_are_finite_and_uncertain_whatever_the_results(deals):
    value, low, high = rate(deals)
    assert -math.inf < low < value < high < math.inf


def test_a_bot_that_never_wins_does_not_blur_the_ratings_of_the_others():
    rater = Rater(Schedule(ROUND_ROBIN, 3, 2), 3)
    for wins in [2, 1] * 50:
        for deal in ([wins, 2 - wins, 0], [2, 0, 0], [0, 2, 0]):
            rater.add(deal)
    ratings = rater.fit()
    assert [2 * elo for elo in ratings.of(0)] == pytest.approx(ratings.gap(0, 1))


def test_twenty_wins_in_twenty_games_show_a_lead():
    assert rate([2] * 10).low > 0


def test_the_standings_do_not_grow_with_the_games():
    standings, sizes = Standings(settings_for(["a", "b"], games=2000)), []
    for game in range(1, 2000, 2):
        standings.add(
            [Outcome(game + turn, (turn, 1 - turn), (0,), (1, 2), (3, 3), (1, 1)) for turn in (0, 1)]
        )
        if standings.games in (200, 2000):
            sizes.append(len(pickle.dumps(standings)))
    assert sizes[1] - sizes[0] < 100


def test_luck_that_cancels_within_a_deal_narrows_the_interval():
    cancelled, not_cancelled = rate([1, 1, 1, 1, 1, 1, 2, 0] * 20), rate([2, 0] * 80)
    assert cancelled.high == pytest.approx(not_cancelled.high / 2, rel=0.05)


def test_a_rate_of_independent_cases_has_wilsons_interval():
    ratio = Ratio()
    for case in range(100):
        ratio.add(case < 20, 1)
    assert ratio.rate() == pytest.approx((0.2, 0.1334, 0.2888, 100), abs=0.001)


def test_games_that_only_repeat_their_deal_add_no_certainty():
    once, five_times = Ratio(), Ratio()
    for deal in range(200):
        once.add(deal % 2, 1)
        five_times.add(5 * (deal % 2), 5)
    assert five_times.rate().high == pytest.approx(once.rate().high, abs=0.001)


@pytest.mark.parametrize("league", [League((50, -50), 2, 40, 0.8), League((60, -60), 3, 40, 0.5)])
def test_intervals_cover_the_truth_about_95_times_in_100(league):
    for share in coverage(league, 400, random.Random(1)).values():
        assert 0.92 <= share <= 0.985


@pytest.mark.parametrize(("lead", "wrong"), [(0, "H1"), (80, "H0")])
def test_the_sequential_test_keeps_its_error_rates(lead, wrong):
    rng = random.Random(1)
    verdicts = [accepts(League((), 2, 0, 0.5), Hypotheses(0, 80), lead, rng) for _ in range(400)]
    assert 0 < verdicts.count(wrong) / len(verdicts) <= 0.07


@pytest.mark.parametrize(("bots", "accepted"), [(["greedy", "random"], "H1"), (["random", "greedy"], "H0")])
def test_a_sequential_test_stops_the_tournament_once_it_is_clear(bots, accepted):
    table = run(bots, games=1000, sprt=Hypotheses(0, 100))
    assert table["sprt"]["accepted"] == accepted
    assert table["finished"] and table["games"] < 100


def test_a_shared_win_counts_as_its_fraction_and_a_forfeit_adds_no_score():
    standings = Standings(settings_for(["a", "b"]))
    tied = Outcome(1, (0, 1), (0, 1), (7, 7), (3, 3), (6.0, 0.0))
    forfeited = Outcome(2, (1, 0), (1,), None, (0, 0), (0.0, 0.0), Forfeit(0, Cause.CRASH, "gone"))
    standings.add([tied, forfeited])
    first, second = standings.to_json()["bots"]
    assert (first["win_share"], first["mean_score"], first["faults"], first["ms_per_move"]) == (0.75, 7, 0, 2)
    assert (second["win_share"], second["mean_score"], second["faults"]) == (0.25, 7, 1)


def test_head_to_head_knows_that_the_lowest_pile_score_is_best():
    table = run(["greedy", "greedy", "random"], players=3, games=30)
    ahead = {(pair["name"], pair["rival"]): pair["ahead"] for pair in table["head_to_head"]}
    assert ahead["greedy", "random"] > 0.8
    assert ahead["greedy", "random"] + ahead["random", "greedy"] == pytest.approx(1)
    assert sum(bot["win_share"] for bot in table["bots"]) == pytest.approx(1)
