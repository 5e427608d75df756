"""What the page says of a wrong file or entry. `Visitor.complaint` refuses any words but a player's."""

import copy
import json

import pytest

import ttrai
from tests.web.visitor import EXAMPLES

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
TOURNAMENT = EXAMPLES.parent / "tests" / "arena" / "samples" / "board-1" / "tournament.json"
STRAYS = [
    (EXAMPLES / "maps" / "new-zealand.json", "is a map"),
    (EXAMPLES / "maps" / "house-rules.yaml", "is a map"),
    (EXAMPLES / "maps" / "new-zealand-routes.csv", "is a map"),
    (TOURNAMENT, "part of a tournament"),
    (PNG, "is a picture"),
    (b'<?xml version="1.0"?>\n<svg></svg>', "is a picture"),
    (b"<!doctype html>\n<title>Report: one</title>", "is a web page"),
    (b"Milk, eggs and bread", "nothing that ttrai knows"),
    (b"", "nothing that ttrai knows"),
    (b"[1, 2]", "nothing that ttrai knows"),
    (b'{\n "players": ["Ann", "Bob"],\n "history": [}\n', "mistyped in “file”, at or just before line 3"),
]


@pytest.mark.parametrize("screen", ["#/advisor/new", "#/review"])
def test_a_wrong_file_is_told_for_what_it_is(visitor, screen):
    visitor.open(screen)
    for content, words in STRAYS:
        visitor.upload(content if isinstance(content, bytes) else content.read_bytes(), "file")
        assert words in visitor.complaint()
    visitor.upload(PNG * 200_000, "photo.png", "image/png")
    assert "is a picture" in visitor.complaint()


def test_a_log_and_a_position_are_sent_where_they_belong(visitor):
    visitor.open("#/advisor")
    visitor.upload((EXAMPLES / "records" / "log.txt").read_bytes(), "log.txt")
    visitor.see(".complaint p", "is a Board Game Arena log")
    visitor.check_layout("wrong-file")
    visitor.click("Open it there")
    visitor.see(".reviewing")
    visitor.click("Another game")
    visitor.upload((EXAMPLES / "positions" / "usa.json").read_bytes())
    visitor.see(".complaint p", "belongs in the advisor")
    visitor.click("Open it there")
    visitor.see(".prompt", "Your turn")


def spoilt(document):
    """Copies with one value each replaced by something of the wrong kind."""
    players = [("players", 1, key) for key in ("hand_size", "ticket_count", "routes", "name")]
    entries = [("history", 2, key) for key in ("move", "player", "face_up")]
    for path in [("face_up",), ("deal",), ("deck_size",), *players, *entries]:
        for wrong in (-1, "x"):
            holder = data = copy.deepcopy(document)
            try:
                for step in path[:-1]:
                    holder = holder[step]
                if path[-1] in holder:
                    holder[path[-1]] = wrong
                    yield data
            except (KeyError, IndexError):
                continue


def test_the_faults_of_a_file_are_placed_in_a_players_words(visitor):
    position = json.loads((EXAMPLES / "positions" / "usa.json").read_text())
    record = ttrai.read_file(EXAMPLES / "records" / "table.yaml")
    visitor.open("#/review")
    with visitor.refused():
        for data in [*spoilt(position), *spoilt(record)]:
            visitor.upload(data)
            assert visitor.complaint()
        position["players"][1]["hand_size"] = "many"
        visitor.upload(position)
        assert "Player 2, number of cards: expected a whole number" in visitor.complaint()


def test_a_refused_new_game_is_explained_beside_its_form(visitor):
    visitor.open()
    with visitor.refused():
        visitor.set_up(seats=[("Ann", "you"), ("ann", "friend")])
        visitor.click("Start the game")
        assert visitor.complaint() == "Two players are called 'ann'."
        visitor.set_up(game="pile", rounds=500, seats=[("Ann", "you"), ("Bob", "friend")])
        visitor.click("Start the game")
        assert visitor.complaint() == "Rounds: must be at most 100, not 500."
