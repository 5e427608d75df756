"""Logs of Board Game Arena become records."""

import json
import re

import pytest

import ttrai
from tests.rules.site_log import write_log
from tests.rules.staging import NAMES, faults, finished, play_out, through_json
from ttrai.board.importing import import_log
from ttrai.board.maps import generate_map, map_to_json
from ttrai.board.moves import Keep, Pass

START = """\
Move 2 :01/01/2000 22:05:34
Zoë van der Berg keeps 2 destinations
Zoë van der Berg keeps 2 destinations
Move 3 :22:05:37
Jean-Luc 2 keeps 3 destination(s)
Jean-Luc 2 keeps 3 destination(s)
Move 4 :22:05:47
You take hidden train car card(s) 3,0
Jean-Luc 2 takes 2 hidden train car card(s)
Move 5 :22:05:50
Zoë van der Berg takes 2
"""


def moves_of(record):
    return [(event.seat, str(event.move), event.card) for event in record.history[len(record.names) :]]


@pytest.mark.parametrize(("players", "name"), [(2, "usa"), (4, "usa"), (3, "usa-1910"), (5, "usa-mega")])
def test_a_game_comes_back_with_its_moves_its_map_and_its_score(players, name):
    game = finished(players, players, map=name)
    log, offers = write_log(game)
    record, warnings = import_log(log, offers)
    assert (record.names, record.map) == (game.names, game.map)
    assert warnings == (() if name == "usa" else (f"the tickets and bonuses are those of the map {name}",))
    assert ttrai.read_record(through_json(record)).score().totals == game.score().totals
    assert [move[:1] + move[2:] for move in moves_of(record)] == [
        move[:1] + move[2:] for move in moves_of(game.record())
    ]


def test_every_decision_can_be_judged_from_what_its_player_saw():
    game = finished(1, 3)
    record = import_log(*write_log(game)).record
    for decision, truth in zip(record.decisions(), game.record().decisions(), strict=True):
        view = decision.position
        assert decision.move in view.legal_moves
        assert (view.tickets, view.players, view.deck_size) == (
            truth.position.tickets,
            truth.position.players,
            truth.position.deck_size,
        )
        assert all(event.card is None for event in view.history if event.seat != decision.seat)
        assert len(view.face_up) == len(truth.position.face_up)
        assert "sampled" in decision.assumed[-1]


def test_without_offers_the_game_still_scores_and_only_ticket_choices_are_skipped():
    game = finished(2, 2)
    record = ttrai.read_record(through_json(import_log(write_log(game)[0]).record))
    assert record.score().totals == game.score().totals
    for decision, event in zip(record.decisions(), game.record().history, strict=True):
        assert (decision.position is None) == isinstance(event.move, Keep)


@pytest.mark.parametrize("players", [2, 4])
def test_passes_and_one_card_turns_which_print_nothing_are_put_back(players):
    """Players who claim only when they must soon run out of cards, and fill a small board."""
    game = ttrai.deal(NAMES[:players], 3, map=map_to_json(generate_map(1, 10)) | {"trains": 120})
    while not game.over:
        game.apply(game.position(game.movers[0]).legal_moves[0])
    record = import_log(*write_log(game), map=game.map).record
    assert record.history[-1].move == Pass()
    assert [event.seat for event in record.history] == [event.seat for event in game.record().history]


def test_names_may_hold_spaces_hyphens_accents_and_digits_and_seats_follow_the_first_turns():
    record, warnings = import_log(START)
    assert record.names == ("Jean-Luc 2", "Zoë van der Berg")
    assert [(str(event.move), str(event.card)) for event in record.history[2:]] == [
        ("draw from the deck", "blue"),
        ("draw from the deck", "locomotive"),
        ("take the face-up white", "None"),
    ]
    assert warnings == ("the log stops before the end of the game",)


@pytest.mark.parametrize(
    "saved",
    [
        START.encode("utf-8-sig"),
        START.encode("utf-16"),
        START.replace("\n", " \r\n\r\n").encode(),
        START.replace(" :", "\u00a0:"),
        re.sub(r"Move .*\n", "", START),
        "Colors of players have been chosen according to their preferences.\n" + START,
    ],
    ids=["mark", "utf-16", "windows", "hard spaces", "no headers", "preferences"],
)
def test_a_log_reads_the_same_however_it_was_saved(saved):
    assert import_log(saved) == import_log(START)


def test_a_line_that_is_not_understood_is_reported():
    assert "line 12 is not understood" in import_log(START + "Zoë has left the game").warnings[0]


def test_a_score_that_differs_from_the_site_is_reported():
    log = write_log(finished(2))[0].replace("gains 10 points with longest", "gains 11 points with longest")
    assert "the site gave" in import_log(log).warnings[0]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("Guten Tag", "holds no moves"),
        (START + "Jean-Luc 2 takes 3", "line 12, Move 5: it is Zoë van der Berg's turn"),
        (START + "Zoë van der Berg takes 0", "line 12, Move 5: a face-up locomotive cannot be the second"),
        (START + "Cy takes 1", "Cy moves without having kept tickets"),
        (START + "Cy tries to build a tunnel from A to B with color 1", "only USA games"),
        (
            START
            + "Jean-Luc 2 gains 1 point(s) by claiming route from Dalas to Houston with 1 train car(s) : 1",
            "Dallas",
        ),
        (START.encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_bad_log_is_refused_with_the_cause(log, cause):
    assert cause in faults(import_log, log)[0]


def test_the_faults_of_all_the_offers_are_listed():
    offers = [
        {"player": "Jean-Luc 2", "move": 9},
        {"player": "Zoe van der Berg", "kept": ["Denver - El Paso"]},
        {"player": "Jean-Luc 2", "offered": ["Denver - Miami"]},
    ]
    first, second, third = faults(import_log, START, offers=offers)
    assert "offers[0].move" in first and "try 3" in first
    assert "kept 2, not 1" in second
    assert "no ticket Denver - Miami" in third


def test_the_command_writes_a_record_and_never_over_its_own_input(run_ttrai, tmp_path):
    *_, game = play_out(ttrai.deal(["Ann", "Bob"], 4), 4)
    log, offers = write_log(game)
    (tmp_path / "log.txt").write_text(log, encoding="utf-8")
    (tmp_path / "offers.json").write_text(json.dumps(offers))
    command = ("import", tmp_path / "log.txt", "--tickets", tmp_path / "offers.json")
    assert run_ttrai(*command, "--out", tmp_path / "log.txt").exit_code == 2
    assert run_ttrai(*command, "--out", tmp_path / "game.json").exit_code == 0
    assert run_ttrai(*command).stdout == (tmp_path / "game.json").read_text()
    assert json.loads(run_ttrai("score", tmp_path / "game.json", "--json").stdout) == game.score().to_json()
