from collections import Counter

import pytest

from tests.arena.running import settings_for
from ttrai.arena.entrants import Kind, read_entrants
from ttrai.arena.schedule import FIELD, ROUND_ROBIN, Schedule
from ttrai.arena.settings import ForfeitLimits
from ttrai.arena.sprt import Hypotheses
from ttrai.bot import Budget
from ttrai.errors import InvalidInput


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("bots", [2, 3, 4, 6])
def test_a_round_robin_gives_every_bot_every_seat_and_every_rival_equally_often(bots, players):
    schedule = Schedule(ROUND_ROBIN, bots, players)
    games = [schedule.seats(game) for game in range(1, schedule.round_up(1) + 1)]
    sittings = Counter(pair for seats in games for pair in enumerate(seats))
    meetings = Counter((a, b) for seats in games for a in seats for b in seats if a < b)
    assert len(sittings) == bots * players and len(set(sittings.values())) == 1
    assert len(meetings) == bots * (bots - 1) / 2 and len(set(meetings.values())) == 1


@pytest.mark.parametrize("players", range(2, 9))
def test_in_a_field_the_first_bot_plays_each_deal_alone_from_every_seat(players):
    schedule = Schedule(FIELD, 3, players)
    for deal, rival in enumerate((1, 2, 1)):
        games = [schedule.seats(deal * players + turn + 1) for turn in range(players)]
        assert sorted(seats.index(0) for seats in games) == list(range(players))
        assert all(Counter(seats) == {0: 1, rival: players - 1} for seats in games)


def test_no_bot_always_follows_the_same_rival():
    schedule = Schedule(ROUND_ROBIN, 3, 3)
    assert len({schedule.seats(game) for game in range(1, 61)}) == 6


def test_games_are_rounded_up_to_whole_cycles():
    assert [settings_for(["a", "b", "c"], games=games).games for games in (1, 6, 7)] == [6, 6, 12]


@pytest.mark.parametrize(
    ("spec", "name", "kind", "target", "settings"),
    [
        ("expert:name=<b>=1+1:level=3", "<b>=1+1", Kind.BUILT_IN, "expert:level=3", {}),
        ("py:a.b:Bot:depth=2:name=Deep", "Deep", Kind.CLASS, "a.b:Bot", {"depth": "2"}),
        ("cmd:bot --at a:b=1:name=x", "x", Kind.PROGRAM, "bot --at a:b=1", {}),
        ("grpc:[::1]:50051:bot=quick:name=far", "far", Kind.SERVER, "[::1]:50051", {"bot": "quick"}),
    ],
)
def test_a_spec_names_a_bot_and_its_settings(spec, name, kind, target, settings):
    entrant = read_entrants([spec, "random"])[0]
    assert (entrant.name, entrant.kind, entrant.target, entrant.settings) == (name, kind, target, settings)


def test_a_bot_can_meet_itself():
    assert [one.name for one in read_entrants(["a", "a", "a"])] == ["a", "a#2", "a#3"]


def test_an_outside_bot_may_have_a_budget_of_its_own():
    assert read_entrants(["cmd:bot:time_ms=5", "a"])[0].budget(Budget(playouts=9)) == Budget(time_ms=5)


@pytest.mark.parametrize(
    ("bots", "changes", "cause"),
    [
        (["a"], {}, "2 to 24 bots"),
        (["a", "cmd:"], {}, "cmd:COMMAND"),
        (["a", "cmd:bot 'open"], {}, "cannot be split"),
        (["a", "py:module"], {}, "py:MODULE:CLASS"),
        (["a", "grpc:localhost"], {}, "grpc:HOST:PORT"),
        (["a", "cmd:bot:time_ms=soon"], {}, "time_ms"),
        (["a", "b:name=x:name=y"], {}, "set twice"),
        (["a", "b"], {"games": 0}, "games"),
        (["a", "b"], {"players": 9}, "players"),
        (["a"] * 24, {"players": 8}, "tables of 8"),
        (["a", "b", "c"], {"sprt": Hypotheses(0, 10)}, "two bots"),
        (["a", "grpc:127.0.0.1:1"], {"isolate": True}, "new process"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(bots, changes, cause):
    with pytest.raises(InvalidInput, match=cause):
        settings_for(bots, **changes)


@pytest.mark.parametrize("make", [lambda: ForfeitLimits(startup_s=float("nan")), lambda: Hypotheses(10, 0)])
def test_limits_and_hypotheses_must_make_sense(make):
    with pytest.raises(InvalidInput):
        make()
