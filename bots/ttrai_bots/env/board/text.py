"""A seat's view of the board game as text."""

from collections.abc import Iterable, Iterator

from ttrai.board.position import BoardPosition, Player
from ttrai.cards import describe_cards
from ttrai_bots.board.reasons.words import counted


def _listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things)) or "none"


def _player_lines(player: Player) -> Iterator[str]:
    counts = (player.trains, "train"), (player.hand_size, "card"), (player.ticket_count, "ticket")
    yield f"{player.name}: {_listed(counted(*count) for count in counts)}"
    yield f"  routes: {_listed(player.routes)}"
    if player.stations:
        yield f"  stations: {_listed(player.stations)}"


def _lines(position: BoardPosition) -> Iterator[str]:
    turn = "The game is over" if position.to_move is None else f"{position.names[position.to_move]} to move"
    last_round = f" Turns left: {position.turns_left}." if position.turns_left else ""
    yield f"{turn}. Deck: {position.deck_size}. Ticket deck: {position.ticket_deck_size}.{last_round}"
    yield f"Face up: {_listed(position.face_up)}"
    for player in position.players:
        yield from _player_lines(player)
    yield f"Hand of {position.names[position.seat]}: {describe_cards(position.hand)}"
    yield f"Tickets: {_listed(position.tickets)}"
    if position.offered_tickets:
        yield f"Offered, to keep {position.min_keep} or more: {_listed(position.offered_tickets)}"
    if tunnel := position.tunnel:
        yield f"Tunnel {tunnel.route} turned up {_listed(tunnel.turned_up)}, and costs {tunnel.extra} more"


def describe(position: BoardPosition) -> str:
    return "\n".join(_lines(position))
