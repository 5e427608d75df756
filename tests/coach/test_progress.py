"""What a report makes of games whose figures are known."""

import pytest

from tests.coach.games import FEW, TicketShyJudge, judged, short_game
from ttrai_bots import ProgressReport, create_bot
from ttrai_bots.coach.games import Coach
from ttrai_bots.coach.tally import choices_of, tally


def report(*costs, habit="wrong_route"):
    return ProgressReport(tuple(judged(number, **{habit: cost}) for number, cost in enumerate(costs)))


@pytest.mark.parametrize(("points", "level"), [(90, 1), (60, 1), (45, 2), (22.5, 3.5), (0, 5), (-8, 5)])
def test_a_player_is_placed_between_the_levels_that_lose_as_much(points, level):
    placing = report(points - 1, points, points + 1).level
    assert placing.value == pytest.approx(level)
    assert placing.low <= placing.value <= placing.high


def test_uneven_games_widen_the_placing_and_two_games_give_none():
    steady, uneven = report(29, 30, 31).level, report(20, 30, 40).level
    assert uneven.low < steady.low < steady.high < uneven.high
    assert report(30, 30).level is None
    assert "It takes 3 games" in report(30).summary


@pytest.mark.parametrize(
    ("costs", "verdict"),
    [
        ((50, 52, 51, 20, 21, 22), "that is better"),
        ((20, 21, 22, 50, 52, 51), "that is worse"),
        ((10, 60, 35, 50, 5, 25), "may be chance"),
    ],
)
def test_a_trend_is_named_only_beyond_chance(costs, verdict):
    assert verdict in report(*costs).summary


def test_a_habit_recurs_and_one_great_slip_is_none():
    games = [judged(number, poor_card=3 + number % 2, late_claim=8, tunnel=0.1) for number in range(8)]
    found = ProgressReport((*games, judged(8, wrong_route=200)))
    assert [(one.habit, one.games) for one in found.habits] == [("late_claim", 8), ("poor_card", 8)]
    assert [one["game"] for one in found.habits[1].examples] == ["game 1", "game 3", "game 5"]


def test_one_disaster_neither_hides_a_habit_nor_lowers_its_rank():
    games = [judged(number, late_claim=3, missed_block=2) for number in range(19)]
    found = ProgressReport((*games, judged(19, late_claim=3, missed_block=90)))
    assert [one.habit for one in found.habits] == ["missed_block", "late_claim"]


def test_games_of_two_judges_are_said_to_be_so():
    assert "not all judged alike" in ProgressReport((judged(1), judged(2, "another"))).summary
    assert "alike" not in report(1, 2).summary


def test_a_game_is_charged_for_its_slip_and_nothing_else_and_gives_its_puzzle():
    record = short_game(1).record()
    game, [puzzle] = Coach(TicketShyJudge(), FEW).judge_game(record, "ann", "Friday")
    [loss] = [one for one in game.tally.losses if one.points]
    assert (loss.habit, loss.points, loss.example.played) == ("rash_ticket_draw", 7, "draw tickets")
    assert (game.player, game.errors, game.lost) == ("Ann", 1, pytest.approx(0.2))
    seen = next(one.position for one in record.decisions() if one.number == loss.example.number)
    assert puzzle.position == seen.to_json()
    assert "hand" not in puzzle.position["players"][1] and "tickets" not in puzzle.position["players"][1]
    assert (puzzle.played, puzzle.source) == ({"draw": "tickets"}, f"move {loss.example.label} of Friday")


def test_the_parts_add_up_and_the_judge_stands_for_the_top_level():
    found = tally(choices_of(short_game(1).record(), 0, 0), create_bot("expert"), 0)
    whole = ProgressReport((judged(1).model_copy(update={"tally": found}),))
    assert found.points != 0 == found.levels[-1]
    assert sum(one.points for one in whole.topics.values()) == pytest.approx(whole.lost.points)
