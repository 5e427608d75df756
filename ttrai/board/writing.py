"""Positions and their history as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from ttrai.board.map import Map, Ticket
from ttrai.board.maps import map_to_json
from ttrai.board.rules import RULE_SETS, UNKNOWN, Rules
from ttrai.board.view import Event, Player, Tunnel, View
from ttrai.cards import COLOR_NAMES, Color, cards_to_json
from ttrai.game import Json

_CARD_NAMES = (*COLOR_NAMES[:UNKNOWN], "unknown")


def row_to_json(cards: Sequence[Color]) -> list[str]:
    return [_CARD_NAMES[card] for card in cards]


def tickets_to_json(tickets: Iterable[Ticket]) -> list[list[str]]:
    return [ticket.to_json() for ticket in tickets]


def rules_to_json(rules: Rules, map: Map) -> str | Json:
    """The name of the rule set that comes to the same on this map, or else the switches."""
    rules = map.rules_in_force(rules)
    names = (name for name, named in RULE_SETS.items() if map.rules_in_force(named) == rules)
    return next(names, None) or asdict(rules)


def history_to_json(events: Iterable[Event], names: Sequence[str]) -> list[Json]:
    entries = []
    for seat, move, kept, card, offered, face_up, tunnel_cards, resets, reshuffled, dealt in events:
        entry: Json = {"player": names[seat], "move": {"keep": kept} if move is None else move.to_json()}
        if card is not None:
            entry["card"] = _CARD_NAMES[card]
        if offered:
            entry["offered"] = tickets_to_json(offered)
        if tunnel_cards:
            entry["tunnel_cards"] = row_to_json(tunnel_cards)
        if face_up is not None:
            entry["face_up"] = row_to_json(face_up)
        if resets:
            entry["resets"] = resets
        if dealt:
            entry["dealt"] = row_to_json(dealt)
        if reshuffled:
            entry["reshuffled"] = True
        entries.append(entry)
    return entries


def _player_to_json(player: Player) -> Json:
    return {
        "name": player.name,
        "routes": [route.to_json() for route in player.routes],
        "stations": list(player.stations),
        "trains": player.trains,
        "hand_size": player.hand_size,
        "known_cards": cards_to_json(player.known_cards),
        "ticket_count": player.ticket_count,
        "offer_size": player.offer_size,
    }


def _tunnel_to_json(tunnel: Tunnel) -> Json:
    return {
        "route": tunnel.route.to_json(),
        "laid": cards_to_json(tunnel.laid),
        "turned_up": row_to_json([card for card in tunnel.turned_up if card != UNKNOWN]),
        "extra": tunnel.extra,
    }


def table_to_json(view: View) -> Json:
    """The part of a position that everyone sees. A row that a record does not wholly give is null."""
    return {
        "game": view.game,
        "map": map_to_json(view.map),
        "rules": rules_to_json(view.rules, view.map),
        "to_move": None if view.to_move is None else view.players[view.to_move].name,
        "opening": view.opening,
        "players": [_player_to_json(player) for player in view.players],
        "face_up": None if UNKNOWN in view.face_up else row_to_json(view.face_up),
        "discards": cards_to_json(view.discards),
        "unseen_discards": view.unseen_discards,
        "deck_size": view.deck_size,
        "ticket_deck_size": view.ticket_deck_size,
        "cards_drawn": view.cards_drawn,
        "tunnel": None if view.tunnel is None else _tunnel_to_json(view.tunnel),
        "turns_left": view.turns_left,
        "passes": view.passes,
    }


def position_to_json(view: View) -> Json:
    data = table_to_json(view)
    data["players"][view.seat].update(hand=cards_to_json(view.hand), tickets=tickets_to_json(view.tickets))
    data.update(
        seat=view.players[view.seat].name,
        offered_tickets=tickets_to_json(view.offered_tickets),
        min_keep=view.min_keep,
        returned_tickets=tickets_to_json(view.returned_tickets),
        discarded_tickets=tickets_to_json(view.discarded_tickets),
    )
    if view.history is not None:
        data["history"] = history_to_json(view.history, view.names)
    return data
