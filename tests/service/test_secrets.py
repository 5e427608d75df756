"""All that one seat receives during whole games is read here, for anything that it should not know."""

import json
from collections import Counter

import pytest

from tests.service.playing import Hosted
from ttrai.cards import COLOR_NAMES
from ttrai.games import read_record

SEED = 987_654_321_987
ME = "Player 2"
# Where cards lie face up on the table, or were seen to be taken.
PUBLIC = {"face_up", "dealt", "tunnel_cards", "tunnel", "discards", "known_cards", "move", "routes"}
PUBLIC |= {"same_cards", "different_cards", "seen", "turned_up", "round_end", "borrowed_routes"}
GAMES = [
    ("board", {"map": {"base": "usa", "trains": 14}}),
    ("board", {"map": {"base": "europe", "trains": 12}}),
    ("pile", {"rounds": 2}),
]


def leaks(data, me, tickets, path=(), owner=None):
    """The paths of all cards that are neither public nor `me`'s, and of all tickets but these."""
    if isinstance(data, dict):
        owner = data.get("player") or data.get("name") or owner
        for key, value in data.items():
            if key != "map":
                yield from leaks(key, me, tickets, path, owner)
                yield from leaks(value, me, tickets, (*path, key), me if key == "legal_moves" else owner)
    elif isinstance(data, list) and len(data) == 2 and all(isinstance(one, str) for one in data):
        if "winners" not in path and "stations" not in path and "face_up" not in path:
            yield from [path] * (frozenset(data) not in tickets and not set(data) <= set(COLOR_NAMES))
    elif isinstance(data, list):
        for place, value in enumerate(data):
            holder = f"Player {place + 1}" if path[-1] == "hands" else owner
            yield from leaks(value, me, tickets, path, holder)
    elif data in COLOR_NAMES and not PUBLIC.intersection(path) and (owner != me or me is None):
        yield path


def tickets_offered(record, seat):
    offers = (decision.position.to_json() for decision in record.decisions() if decision.seat == seat)
    return {frozenset(ticket) for offer in offers for ticket in offer.get("offered_tickets", ())}


@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_a_seat_and_a_spectator_receive_no_hidden_card_or_ticket(server, kind, options):
    game = Hosted(server.client, "random", None, "random", game=kind, options=options, seed=SEED)
    early = [game.view(None), game.view("owner")]
    seat_got = game.play_out(1)
    spectator_got = [*early, *game.watch(None), *game.watch("owner")]
    record = game.call("GetRecord", None)["record"]
    own_tickets = tickets_offered(read_record(record), 1)

    for reply in seat_got:
        assert not list(leaks(reply, ME, own_tickets))
    for reply in spectator_got:
        assert not list(leaks(reply, None, set()))
    # The record shows everything, so the same reading must find plenty there.
    assert list(leaks({"history": record["history"]}, ME, own_tickets))

    everything = json.dumps([seat_got, spectator_got]) + server.log
    for secret in (str(SEED), game.owner, game.tokens[1]):
        assert secret not in everything
    assert game.id not in server.log


def test_known_cards_are_only_those_taken_face_up(client):
    for reply in Hosted(client, "random", None, seed=SEED).play_out(1):
        position = reply["view"]["position"]
        taken = Counter(entry["move"].get("draw") for entry in position["history"] if entry["player"] != ME)
        assert Counter(position["players"][0]["known_cards"]) <= taken
