"""Logs of Board Game Arena become records."""

import json
import re
from itertools import islice
from pathlib import Path

import pytest

import ttrai
from tests.rules.site_log import write_log
from tests.rules.staging import NAMES, faults, finished, play_out, through_json
from ttrai.board.importing import import_log
from ttrai.board.maps import generate_map, map_to_json
from ttrai.board.moves import Claim, DrawCard, Keep, Pass
from ttrai.board.scoring import completed_tickets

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


KEEPS = "Move 2 :12:00:00\nAnn keeps 2 destination(s)\nMove 3 :12:00:00\nBob keeps 2 destination(s)\n"


def sample(name):
    return (Path(__file__).parent / "samples" / "logs" / name).read_text(encoding="utf-8")


def without_headers(log):
    return re.sub(r"Move .*\n", "", log)


def told(log):
    """What a log says was played and drawn, whatever its moves are called."""
    record, warnings = import_log(log)
    moves = [event._replace(reshuffled=False) for event in record.history]
    return record.names, moves, record.final_tickets, warnings


def tickets_at(record, number, seed=0):
    decision = next(one for one in record.decisions(seed) if one.log_number == number)
    return decision.position and sorted(map(str, decision.position.tickets))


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
        assert decision.position is not None or isinstance(event.move, Keep)


def test_a_ticket_that_is_completed_as_it_is_kept_came_with_that_keep():
    record = ttrai.read_record(through_json(import_log(sample("ticket-order.txt")).record))
    assert tickets_at(record, 4) == tickets_at(record, 6) == ["Boston - Miami", "Dallas - New York"]
    assert str(record.history[-1].move) == "keep Denver - El Paso"
    assert [one.log_number for one in record.decisions()] == [2, 3, 4, 5, 6, 7, 8, 9]


def test_where_the_log_leaves_the_order_of_tickets_open_each_order_is_sampled():
    log = re.sub("You completed.*\n", "", sample("ticket-order.txt")).replace(
        "Denver to El Paso", "Duluth to Houston"
    )
    record = ttrai.read_record(through_json(import_log(log).record))
    assert len({tuple(tickets_at(record, 4, seed)) for seed in range(30)}) == 3
    assert "tickets" in next(one for one in record.decisions() if one.log_number == 4).assumed[-1]


def test_a_ticket_that_a_rival_returned_was_not_held_before():
    log = sample("ticket-order.txt").replace("You completed a new destination : Denver - El Paso\n", "")
    offers = [{"player": "Bob", "offered": ["Toronto - Miami", "Calgary - Phoenix", "Boston - Miami"]}]
    assert tickets_at(import_log(log, offers).record, 4) == ["Dallas - New York", "Denver - El Paso"]


def test_a_player_is_not_judged_on_a_ticket_that_an_unfinished_log_may_never_name():
    log = sample("ticket-order.txt").split("Ann reveals")[0]
    assert tickets_at(import_log(log).record, 6) is None


@pytest.mark.parametrize("seed", range(4))
def test_no_sampled_ticket_contradicts_the_log_and_the_true_ones_are_never_ruled_out(seed):
    game = finished(seed, 2)
    record = ttrai.read_record(through_json(import_log(write_log(game)[0]).record))
    for place, (event, truth) in enumerate(zip(record.history, game.record().history, strict=True)):
        if isinstance(truth.move, Keep):
            assert event.move == truth.move or truth.move.tickets <= set(record.annotations[place].among)
    for decision, truth in zip(record.decisions(seed), game.record().decisions(), strict=True):
        if view := decision.position:
            routes, real = view.players[view.seat].routes, truth.position.tickets
            assert len(view.tickets) == len(real)
            assert set(completed_tickets(routes, view.tickets)) == set(completed_tickets(routes, real))


def test_a_move_that_needs_a_sampled_card_is_marked_and_every_other_was_really_open():
    game = finished(3, 2)
    log, offers = write_log(game)
    # Only the mover is shown the cards of a blind draw, so a log may lack half of them.
    for text in (log, re.sub(r"You take hidden.*\n(?=Bob)", "", log)):
        decisions = list(import_log(text, offers).record.decisions())
        for decision, truth in zip(decisions, game.record().decisions(), strict=True):
            sure = set(decision.position.legal_moves) - decision.doubtful
            assert decision.move in sure and sure <= set(truth.position.legal_moves)
    assert {type(move) for one in decisions for move in one.doubtful} >= {Claim, DrawCard}


def test_a_blind_draw_belongs_to_the_player_under_whose_header_it_stands():
    record = import_log(sample("public-line-first.txt")).record
    assert [(event.seat, str(event.card)) for event in record.history[2:]] == [
        *[(0, "blue")] * 2,
        *[(1, "None")] * 2,
    ]


def newest_move_first(log, *, lines_too=False):
    preamble, *moves = (part.splitlines() for part in re.split(r"(?m)^(?=Move )", log))
    turned = [[header, *(rest[::-1] if lines_too else rest)] for header, *rest in reversed(moves)]
    return "\n".join(line for move in (*turned, preamble) for line in move)


LAYOUTS = {
    "as it is": lambda log: log,
    "no headers": without_headers,
    "newest move first": newest_move_first,
    "and its lines too": lambda log: newest_move_first(log, lines_too=True),
    "every line in reverse": lambda log: "\n".join(reversed(log.splitlines())),
    "in reverse with no headers": lambda log: "\n".join(reversed(without_headers(log).splitlines())),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("as_sent", [False, True])
@pytest.mark.parametrize(("players", "moves"), [(2, 60), (3, None)])
def test_a_log_reads_the_same_in_any_order_that_the_site_shows_it(layout, as_sent, players, moves):
    *_, game = islice(play_out(ttrai.deal(NAMES[:players], 5), 5), moves)
    assert told(layout(write_log(game, as_sent=as_sent)[0])) == told(write_log(game)[0])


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
        without_headers(START),
        "Colors of players have been chosen according to their preferences.\n" + START,
    ],
    ids=["mark", "utf-16", "windows", "hard spaces", "no headers", "preferences"],
)
def test_a_log_reads_the_same_however_it_was_saved(saved):
    assert told(saved) == told(START)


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
        (START + "Cy tries to build a tunnel from A to B with color 1", "only USA and Europe games"),
        (sample("no-colours.txt"), "card colours were lost in copying"),
        (sample("no-colours.txt"), "copy the log from the game's review page"),
        (re.sub(r".* takes\n", "", sample("no-colours.txt")), "card colours were lost in copying"),
        (
            sample("europe.txt").replace("Dieppe to Paris", "Bern to Thun"),
            "another map, with cities such as 'Bern'",
        ),
        (
            without_headers(sample("public-line-first.txt")),
            "could be about the move before it or the one after",
        ),
        (START + "Move 9 :12:00:00\nJean-Luc 2 takes 3", "what came after Move 5 is missing"),
        (START + "Zoë nimmt 3\nJean-Luc 2 takes 3", "line 12 may be a move, and is not understood"),
        (without_headers(START) + "Jean-Luc 2 takes 3", "a move just before this is missing"),
        (START + START, "more than one log"),
        (START[START.index("Move 4") :], "the start of the log is missing"),
        (KEEPS + "Move 4\nYou take hidden train car card(s) 3", "the line that names the player is missing"),
        (START.replace("3,0", "3"), "takes 2 hidden cards, but this shows 1"),
        (sample("ticket-order.txt").replace("Ann keeps 2", "Ann keeps 1"), "keeps 2 tickets in all, but 3"),
        (
            sample("ticket-order.txt").replace("El Paso to Santa Fe", "Dallas to Little Rock"),
            "has not joined",
        ),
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
