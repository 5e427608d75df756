import json

import pytest
from click.testing import CliRunner

from tests.maps.boards import EXAMPLES, tiny
from ttrai.board.maps import builtin_map, load_map
from ttrai.board.maps.difference import compare_maps
from ttrai.board.maps.writing import whole_map_json
from ttrai.errors import InvalidInput
from ttrai_bots.board.balance import check_map
from ttrai_service.cli import main

NEW_ZEALAND = EXAMPLES / "new-zealand.json"


def check(*arguments, **options):
    return CliRunner().invoke(main, ["map", "check", *map(str, arguments)], **options)


def test_a_map_with_faults_gets_those_alone_and_exits_2():
    result = check("-", "--json", input=json.dumps(tiny(trains=1, add_routes=[["Alton", "Paris", 1]])))
    report = json.loads(result.stdout)
    assert [fault["field"] for fault in report["faults"]] == ["trains", "add_routes[0]"]
    assert (result.exit_code, report["summary"], report["self_play"]) == (2, None, None)
    assert "'Paris'" in result.stderr


def test_a_map_is_compared_with_its_base_unless_another_is_named():
    path = EXAMPLES / "house-rules.yaml"
    assert [str(change) for change in check_map(path, games=0).difference.changes] == [
        "route Boston - New York: 2 yellow, was 2 red and 2 yellow",
        "route Las Vegas - Phoenix: added (2 gray)",
        "ticket Las Vegas - Miami: added (21 points)",
        "rule trains: 40, was 45",
        "rule later_deal: deal 4, keep 1, was deal 3, keep 1",
        "rule globetrotter_bonus: 15, was 0",
    ]
    assert "ticket Atlanta - Washington: removed" in check(path, "--against", "usa-2025", "--games", 0).stdout


def test_the_order_and_spelling_of_rows_are_no_difference():
    data = json.loads(json.dumps(whole_map_json(builtin_map())).replace("Saint Louis", "St. Louis"))
    data["routes"] = [
        row | {"city_a": row["city_b"], "city_b": row["city_a"]} for row in data["routes"][::-1]
    ]
    assert compare_maps(load_map(data), builtin_map()).changes == ()


def test_a_ticket_far_from_its_distance_is_pointed_out():
    added = [["Denver", "Omaha", 12], ["Miami", "Seattle", 9], ["Boston", "Seattle", 23]]
    report = check_map({"base": "usa", "add_tickets": added}, games=0)
    assert [(str(one.ticket), one.distance) for one in report.mispriced_tickets] == [
        ("Miami - Seattle", 22),
        ("Denver - Omaha", 4),
    ]


def test_the_usa_gives_each_colour_27_spaces():
    assert [total.spaces for total in check_map("usa", games=0).colors] == [27] * 8 + [93]


def test_choke_points_count_the_tickets_cut_off_and_the_detours():
    report = check_map(tiny(add_routes=[["Alton", "Corby", 6]]), games=0)
    assert [(str(point.route), *point[1:]) for point in report.choke_points] == [
        ("Corby - Dover", 1, 0, 1),
        ("Bexley - Corby", 2, 1 + 5, 0),
        ("Alton - Bexley", 1, 1, 0),
    ]


def test_likely_slips_get_a_note_and_the_builtin_boards_get_none():
    slips = tiny(cities=None, trains=4, add_cities=["Ely"], add_routes=[["Alton", "Croby", 5]])
    notes = "\n".join(check_map(slips, games=0).notes)
    for words in ("no route reaches Ely", "Corby and Croby", "Alton - Croby is longer", "takes 5 trains"):
        assert words in notes
    assert check_map("usa", games=0).notes == check_map("europe", games=0).notes == ()


def test_self_play_shares_out_every_win_and_repeats_from_its_seed():
    play = check_map(NEW_ZEALAND, games=3, bot="random").self_play
    assert (play.games, len(play.seats)) == (3, 3)
    assert sum(seat.win_share for seat in play.seats) == pytest.approx(1)
    assert sum(ticket.kept for ticket in play.tickets) >= 3 * 3 * 2
    assert play == check_map(NEW_ZEALAND, games=3, bot="random").self_play
    assert play != check_map(NEW_ZEALAND, games=3, bot="random", seed=1).self_play


def test_self_play_stops_when_told_and_keeps_the_finished_games():
    done = []
    report = check_map(
        NEW_ZEALAND, bot="random", progress=lambda *count: done.append(count), stop=lambda: len(done) == 2
    )
    assert (report.self_play.games, done) == (2, [(1, 200), (2, 200)])


def test_more_players_than_the_map_takes_are_refused():
    with pytest.raises(InvalidInput, match="2 to 4 players, not 5"):
        check_map(NEW_ZEALAND, players=5)


def test_the_command_reports_in_order_and_draws_the_choke_points(tmp_path):
    svg = tmp_path / "map.svg"
    text = check(NEW_ZEALAND, "--against", "usa", "--games", 2, "--bot", "random", "--svg", svg).stdout
    places = [
        text.index(part) for part in ("no faults", "Differences", "priced", "Colours", "Choke", "Self-play")
    ]
    assert places == sorted(places)
    assert 'class="heat"' in svg.read_text(encoding="utf-8")
