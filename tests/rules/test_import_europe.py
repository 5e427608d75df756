"""Logs of Europe games become records, tunnels, ferries and stations included."""

import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest

import ttrai
from tests.rules.site_log import write_log
from tests.rules.staging import faults, finished, play_out, through_json
from tests.rules.test_import import KEEPS, LAYOUTS, sample, told
from ttrai.board.importing import import_log
from ttrai.board.moves import Claim, DeclineTunnel, PayTunnel

TRY = """\
Move 4
Ann tries to build a tunnel from München to Zürich with color 4
1 extra cards over the 3 train car cards revealed from the deck are needed to claim the route
"""
PAY = "Move 5\nAnn gains 2 point(s) by claiming route from München to Zürich with 3 train car(s) : 4,4,0\n"
SKIP = "Move 5\nAnn skip tunnel claim\n"
STATION = "Move 6\nBob builds a Train Station on Wien with 1 train car(s) : 2\n"


@cache
def europe(seed):
    return finished(seed, 2 + seed % 4, map="europe")


def moves(log):
    return [str(event.move) for event in import_log(log).record.history[2:]]


def outline(record):
    """All that a log shows of the moves: not how many of a tunnel's cards were locomotives."""
    return [
        (event.seat, event.move.route if isinstance(event.move, Claim) else type(event.move))
        for event in record.history
    ]


def test_twenty_games_come_back_with_their_moves_and_their_scores():
    met = Counter()
    for game in map(europe, range(20)):
        log, offers = write_log(game)
        record, warnings = import_log(log, offers)
        assert (record.names, record.map, warnings) == (game.names, game.map, ())
        assert outline(record) == outline(game.record())
        assert ttrai.read_record(through_json(record)).score().to_json() == game.score().to_json()
        met.update(type(event.move) for event in record.history)
        met["ferry"] += any(route.ferry_locomotives for one in game.players for route in one.routes)
        met["borrowed"] += "using station" in log
    assert all(met[what] for what in (PayTunnel, DeclineTunnel, "ferry", "borrowed"))


def test_without_offers_a_long_ticket_came_with_the_opening_keep():
    game = europe(0)
    record = ttrai.read_record(through_json(import_log(write_log(game)[0]).record))
    assert record.score().totals == game.score().totals
    long = [{ticket for ticket in holding.tickets if ticket.long} for holding in game.holdings]
    assert any(long)
    for decision in record.decisions():
        if view := decision.position:
            assert decision.move in view.legal_moves
            assert {ticket for ticket in view.tickets if ticket.long} == long[view.seat]


def test_a_log_reads_the_same_in_any_order_that_the_site_shows_it():
    *_, game = islice(play_out(ttrai.deal(["Ann", "Bob", "Cy"], 0, map="europe"), 0), 150)
    stored, sent = (write_log(game, as_sent=as_sent)[0] for as_sent in (False, True))
    assert all(words in stored for words in ("0 extra", "1 extra", "skip tunnel", "Station", "completed"))
    expected = told(stored)
    for name, layout in LAYOUTS.items():
        assert told(layout(stored)) == told(layout(sent)) == expected, name


def test_a_tunnel_is_laid_with_its_coloured_cards_first():
    assert moves(KEEPS + TRY + PAY + STATION) == [
        "claim Munchen - Zurich (yellow) with 2 yellow",
        "pay 1 locomotive more for the tunnel",
        "build a station in Wien with 1 white",
    ]


def test_a_declined_tunnel_was_laid_with_cards_that_later_payments_allow():
    assert moves(KEEPS + TRY + SKIP)[0].endswith("with 2 yellow")
    # These three were all in the opening hand, which leaves room for just one yellow.
    later = "Move 7\nAnn gains 4 point(s) by claiming route from Berlin to Wien with 3 train car(s) : 8,8,0"
    assert moves(KEEPS + TRY + SKIP + STATION + later)[0].endswith("with 1 yellow, 1 locomotive")


def test_a_log_that_stops_at_a_tunnel_leaves_the_attempt_out():
    assert moves(KEEPS + TRY) == []


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (PAY, "is a tunnel, but the lines that try to build it are missing"),
        (TRY + STATION, "line 6, Move 4: Ann tries the tunnel München - Zürich, but does not then claim"),
        (TRY.replace("1 extra", "0 extra") + SKIP, "does not then claim it"),
        (SKIP + STATION, "Ann skips a tunnel, but the attempt on it is missing"),
        (re.sub("1 extra.*\n", "", TRY) + PAY, "the line with its cost is missing"),
        (re.sub("Ann tries.*\n", "", TRY) + PAY, "the line that tries to build it is missing"),
        (TRY.replace("1 extra", "2 extra") + PAY, "costs 2 cards and 2 extra, but 3 are paid"),
        (TRY.replace("color 4", "color 0") + PAY, "was tried with locomotive cards, not yellow"),
        (TRY.replace("color 4", "color") + PAY, "card colours were lost in copying"),
        ((TRY + PAY).replace("Zürich", "Wien"), "is not a tunnel"),
        (TRY + SKIP + STATION.replace(": 2", ": 2,2"), "station number 1 costs 1 card"),
        (TRY + SKIP + STATION.replace("Wien", "Wein an der Donau"), "Wein an der Donau"),
        ("Ann gains 2 point(s) by claiming route from Dieppe to London with 2 train car(s) : 1,1", "a ferry"),
        (TRY + SKIP + "Ann reveals London to Paris destination", "may be a game of Europa 1912"),
        (
            "Ann reveals Brest to Petrograd destination\nAnn reveals Cadiz to Stockholm destination",
            "more long tickets than a player is dealt",
        ),
    ],
)
def test_what_does_not_add_up_is_refused_with_the_cause(log, cause):
    assert cause in faults(import_log, KEEPS + log)[0]


def test_a_game_that_does_not_score_as_the_site_did_is_refused():
    log = write_log(europe(0))[0].replace("gains 10 points with longest", "gains 11 points with longest")
    assert "does not add up: the site gave" in faults(import_log, log)[0]


def test_a_europe_game_is_refused_on_a_usa_map():
    assert import_log(sample("europe.txt")).record.map.name == "europe"
    assert "'Dieppe', 'Paris', which usa lacks" in faults(import_log, sample("europe.txt"), map="usa")[0]
