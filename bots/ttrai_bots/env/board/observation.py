"""What a seat of the board game observes. `list_fields` and `write_observation` keep to one order."""

import numpy as np

from ttrai.board.map import MAX_CARDS, MAX_ROUTE_LENGTH, MAX_STATIONS, MAX_TICKETS, Map
from ttrai.board.rules import ROW_SIZE, TUNNEL_CARDS
from ttrai_bots.board.engine.actions import color_of, locomotives_of, target_of
from ttrai_bots.board.engine.legal import is_open
from ttrai_bots.board.engine.scoring import ticket_score
from ttrai_bots.board.engine.state import CARD_KINDS, LOCOMOTIVE, Board, Game
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar
from ttrai_bots.env.board.actions import largest_offer
from ttrai_bots.env.encoding import Field, fill_with_zeros, mark, places_after, put, put_all, seat_after


class Sizes(Struct):
    """What decides the observation's fields, beside the `Board`."""

    faces: int = scalar(np.int16)
    """Different tickets. Nobody can tell two copies apart, so they share a place."""
    face_of: Array = array(np.int16, MAX_TICKETS)
    offer: int = scalar(np.int16)
    has_tunnels: bool = scalar(np.bool_)
    borrowed: Array = array(np.int16, MAX_STATIONS, 2)
    """Empty, since a station borrows its route only at the end."""


def measure(game_map: Map) -> Array:
    """The `Sizes`, in an array of one."""
    sizes, faces = Sizes.many(1), np.cumsum([not ticket.copy for ticket in game_map.tickets])
    sizes["faces"], sizes["face_of"][0, : len(faces)] = faces.max(initial=0), faces - 1
    sizes["offer"] = largest_offer(game_map)
    sizes["has_tunnels"] = any(route.tunnel for route in game_map.routes)
    return sizes


def list_fields(game_map: Map, players: int, sizes: Array) -> list[Field]:
    routes, tickets, faces = len(game_map.routes), len(game_map.tickets), int(sizes["faces"][0])
    offer, copies = largest_offer(game_map), 1 + max((ticket.copy for ticket in game_map.tickets), default=0)
    cards, alike = (MAX_CARDS,) * 2 if game_map.endless_deck else (sum(game_map.deck), max(game_map.deck))
    most_points = max(-(-route.points * game_map.trains // route.length) for route in game_map.routes)
    fields = [
        Field("hand", (CARD_KINDS,), alike),
        Field("face_up", (CARD_KINDS,), ROW_SIZE),
        Field("discards", (CARD_KINDS,), alike),
        Field("discard_count", (), cards),
        Field("deck_size", (), cards),
        Field("ticket_deck_size", (), tickets),
        Field("opening", (), 1),
        Field("cards_drawn", (), 1),
        Field("min_keep", (), offer),
        Field("turns_left", (), players),
        Field("passes", (), players),
        Field("seat", (players,), 1),
        Field("to_move", (players,), 1),
        Field("trains", (players,), game_map.trains),
        Field("route_points", (players,), most_points),
        Field("hand_sizes", (players,), cards),
        Field("ticket_counts", (players,), tickets),
        Field("offer_sizes", (players,), offer),
        Field("known_cards", (players, CARD_KINDS), alike),
        Field("routes", (players, routes), 1),
        Field("open_routes", (routes,), 1),
        Field("tickets", (faces,), copies),
        Field("completed_tickets", (faces,), 1),
        Field("seen_tickets", (faces,), 1),
        Field("offered_tickets", (offer, faces), 1),
    ]
    if game_map.stations:
        fields.append(Field("stations", (players, len(game_map.cities)), 1))
    if sizes["has_tunnels"][0]:
        fields += [
            Field("tunnel_route", (routes,), 1),
            Field("tunnel_laid", (CARD_KINDS,), MAX_ROUTE_LENGTH),
            Field("tunnel_turned_up", (CARD_KINDS,), TUNNEL_CARDS),
            Field("tunnel_extra", (), TUNNEL_CARDS),
        ]
    return fields


@kernel
def _write_table(game: Game, seat: int, out: Array, at: int) -> int:
    me, players = game.players[seat], game.player_count
    at = put_all(out, at, me.hand.cards)
    at = put_all(out, at, game.row.cards)
    at = put_all(out, at, game.discards.cards)
    at = put(out, at, game.discards.size)
    at = put(out, at, game.deck.size)
    at = put(out, at, game.ticket_deck_size)
    at = put(out, at, game.opening)
    at = put(out, at, game.cards_drawn)
    at = put(out, at, me.min_keep if me.offer_size else 0)
    at = put(out, at, game.turns_left)
    at = put(out, at, game.passes)
    at = mark(out, at, seat, players)
    return at + players if game.over else mark(out, at, places_after(seat, game.mover, players), players)


@kernel
def _write_players(game: Game, seat: int, out: Array, at: int) -> int:
    players = game.player_count
    for place in range(players):
        player = game.players[seat_after(seat, place, players)]
        counts = (player.trains, player.points, player.hand.size, player.ticket_count, player.offer_size)
        for field in range(len(counts)):
            out[at + field * players + place] = counts[field]
        put_all(out, at + len(counts) * players + place * CARD_KINDS, player.known)
    return at + (len(counts) + CARD_KINDS) * players


@kernel
def _write_routes(board: Board, game: Game, seat: int, out: Array, at: int) -> int:
    for place in range(game.player_count):
        player = game.players[seat_after(seat, place, game.player_count)]
        for held in range(player.route_count):
            out[at + player.routes[held]] = 1
        at += board.route_count
    for route in range(board.route_count):
        out[at + route] = is_open(game, seat, route)
    return at + board.route_count


@kernel
def _write_tickets(board: Board, sizes: Sizes, game: Game, seat: int, out: Array, at: int) -> int:
    me, faces = game.players[seat], sizes.faces
    for held in range(me.ticket_count):
        face = sizes.face_of[me.tickets[held]]
        out[at + face] += 1
        out[at + faces + face] = ticket_score(board, me, sizes.borrowed, 0, me.tickets[held]) > 0
    at += 2 * faces
    for index in range(board.ticket_count):
        out[at + sizes.face_of[index]] |= game.ticket_seen_by[index] >> seat & 1
    at += faces
    for place in range(me.offer_size):
        out[at + place * faces + sizes.face_of[me.offer[place]]] = 1
    return at + sizes.offer * faces


@kernel
def _write_stations(board: Board, game: Game, seat: int, out: Array, at: int) -> int:
    for place in range(game.player_count):
        player = game.players[seat_after(seat, place, game.player_count)]
        for station in range(player.station_count):
            out[at + player.stations[station]] = 1
        at += board.city_count
    return at


@kernel
def _write_tunnel(board: Board, game: Game, out: Array, at: int) -> None:
    claim = game.tunnel.claim
    at = mark(out, at, target_of(claim), board.route_count)
    out[at + color_of(claim)] = board.routes[target_of(claim)].length - locomotives_of(claim)
    out[at + LOCOMOTIVE] = locomotives_of(claim)
    put(out, put_all(out, at + CARD_KINDS, game.tunnel.turned_up.cards), game.tunnel.extra)


@kernel
def write_observation(board: Board, sizes: Sizes, game: Game, seat: int, out: Array) -> None:
    """The game may be a whole one or the seat's view: nothing hidden is read."""
    fill_with_zeros(out)
    at = _write_table(game, seat, out, 0)
    at = _write_players(game, seat, out, at)
    at = _write_routes(board, game, seat, out, at)
    at = _write_tickets(board, sizes, game, seat, out, at)
    if board.stations:
        at = _write_stations(board, game, seat, out, at)
    if game.tunnel.extra > 0:
        _write_tunnel(board, game, out, at)
