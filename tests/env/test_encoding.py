"""Observations say what the seat sees and no more, and actions are the referee's moves."""

import hashlib
import itertools
import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import ttrai
from tests.env.setups import BOARD_SETUPS, SETUPS, play_at_random
from ttrai.board import Claim
from ttrai.board.scoring import networks, ticket_points
from ttrai.cards import count_cards
from ttrai_bots.env import board_v0, pile_v0

PINNED = Path(__file__).with_name("samples") / "encodings-v0.json"


def raw(name):
    module, setup = SETUPS[name]
    return module.raw_env(**setup)


def is_mixed(move):
    return isinstance(move, Claim) and sum(move.pay) > move.route.length


@pytest.mark.parametrize("name", SETUPS)
def test_the_mask_holds_the_referees_moves_and_each_converts_back(name):
    env, mixes = raw(name), 0
    for number, seen in enumerate(play_at_random(env, 1)):
        position = env.position
        if number % 5 and not getattr(position, "tunnel", None) and not getattr(position, "min_keep", 0):
            continue
        actions = np.flatnonzero(seen["action_mask"]).tolist()
        moves = [env.encoding._move(position, action) for action in actions]
        plain = [move for move in moves if not is_mixed(move)]
        assert Counter(plain) == Counter(move for move in position.legal_moves if not is_mixed(move))
        listed = [move for move in position.legal_moves if is_mixed(move)]
        assert {move.route for move in listed} <= {move.route for move in moves if is_mixed(move)}
        assert all(position.read_move(move.to_json()) == move for move in moves if is_mixed(move))
        for move in moves[:: 1 + len(moves) // 6]:
            assert env.move_of(env.action_of(move)) == move
        for move in listed[:: 1 + len(listed) // 3]:
            nearest = env.move_of(env.action_of(move))
            assert (nearest.route, sum(nearest.pay)) == (move.route, sum(move.pay))
            mixes += 1
    assert bool(mixes) == (name == "nordic")


@pytest.mark.parametrize("name", SETUPS)
def test_changing_what_a_seat_cannot_see_never_changes_its_observation(name):
    env, changed = raw(name), 0
    for number, _ in enumerate(play_at_random(env, 2)):
        if number % 7 == 0:
            seat = number % env.encoding.players
            rival = (seat + 1) % env.encoding.players
            world = env.game.position(seat).sample(number)
            mine, theirs = (
                np.array_equal(
                    *(np.concatenate(env.encoding.observe(game.position(one))) for game in (env.game, world))
                )
                for one in (seat, rival)
            )
            assert mine
            changed += not theirs
    assert changed


def board_fields(position):
    board, seats = position.map, len(position.players)
    order = [(position.seat + place) % seats for place in range(seats)]
    players, tunnel = [position.players[seat] for seat in order], position.tunnel
    faces = [ticket.index for ticket in board.tickets if not ticket.copy]
    joined = networks(players[0].routes)
    seen = (
        position.tickets + position.offered_tickets + position.returned_tickets + position.discarded_tickets
    )

    def by_face(tickets):
        counts = Counter(ticket.face for ticket in tickets)
        return np.array([counts[face] for face in faces])

    offers = max(deal.deal + deal.long for deal in (board.opening_deal, board.later_deal))
    plain = (
        "hand",
        "discards",
        "deck_size",
        "ticket_deck_size",
        "opening",
        "cards_drawn",
        "min_keep",
        "passes",
    )
    return {name: getattr(position, name) for name in plain} | {
        "face_up": count_cards(position.face_up),
        "discard_count": sum(position.discards),
        "turns_left": position.turns_left or 0,
        "seat": np.eye(seats)[position.seat],
        "to_move": [seat == position.to_move for seat in order],
        "trains": [player.trains for player in players],
        "route_points": [sum(route.points for route in player.routes) for player in players],
        "hand_sizes": [player.hand_size for player in players],
        "ticket_counts": [player.ticket_count - player.offer_size for player in players],
        "offer_sizes": [player.offer_size for player in players],
        "known_cards": [player.known_cards for player in players],
        "routes": [[owner == seat for owner in position.owners] for seat in order],
        "open_routes": [position.is_open(route) for route in board.routes],
        "tickets": by_face(position.tickets),
        "completed_tickets": by_face(one for one in position.tickets if ticket_points(joined, one) > 0) > 0,
        "seen_tickets": by_face(seen) > 0,
        "offered_tickets": [by_face(position.offered_tickets[place : place + 1]) for place in range(offers)],
        "stations": [[city.name in player.stations for city in board.cities] for player in players],
        "tunnel_route": [bool(tunnel) and route == tunnel.route for route in board.routes],
        "tunnel_laid": tunnel.laid if tunnel else count_cards([]),
        "tunnel_turned_up": count_cards(tunnel.turned_up if tunnel else []),
        "tunnel_extra": tunnel.extra if tunnel else 0,
    }


def pile_fields(position):
    table = position.table
    order = np.roll(range(len(table.names)), -position.seat)
    return {name: getattr(table, name) for name in ("piles", "deck_size", "rounds_left")} | {
        "hand": position.hand,
        "unseen": position.unseen,
        "hand_sizes": np.take(table.hand_sizes, order),
        "totals": np.take(table.totals, order),
        "to_move": (order == table.mover) & (not table.over),
        "round_starter": (order == table.round_starter) & (not table.over),
    }


@pytest.mark.parametrize("name", SETUPS)
def test_each_field_holds_what_its_name_says(name):
    env = raw(name)
    for number, _ in enumerate(itertools.chain(play_at_random(env, 3), [None])):
        position = env.game.position(number % env.encoding.players)
        if number % 11 == 0 or env.game.over or getattr(position, "tunnel", None):
            observation, _ = env.encoding.observe(position)
            wanted = board_fields(position) if name in BOARD_SETUPS else pile_fields(position)
            for field, values in env.encoding.split(observation).items():
                assert np.array_equal(values, wanted[field]), field
            assert (observation >= 0).all() and (observation <= env.encoding.highs).all()


def test_the_manual_has_every_field_in_order():
    manual = (Path(__file__).parents[2] / "docs" / "research.md").read_text()
    documented = [
        name
        for cell in re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", cell)
    ]
    for encoding in (board_v0.encoding(map="europe"), pile_v0.encoding()):
        assert " ".join(field.name for field in encoding.fields) in " ".join(documented)


def signature(name):
    env, digest = raw(name), hashlib.sha256()
    for seen in play_at_random(env, 4):
        digest.update(seen["observation"].astype("<i2").tobytes() + seen["action_mask"].tobytes())
    return [len(env.encoding.highs), env.encoding.action_count, digest.hexdigest()[:16]]


def test_the_numbers_of_version_0_never_change():
    assert {name: signature(name) for name in SETUPS} == json.loads(PINNED.read_text())


def test_a_position_of_another_set_up_is_refused():
    encoding = board_v0.encoding()
    for game in (
        ttrai.deal(list("AB"), 1, map="europe"),
        ttrai.deal(list("ABC"), 1),
        ttrai.deal(list("AB"), 1, "pile"),
    ):
        with pytest.raises(ttrai.InvalidInput, match="not of the map usa with 2 players"):
            encoding.observe(game.position(0))
