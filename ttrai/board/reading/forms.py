"""The keys of a board position. The manual's page on positions says what each means."""

from typing import Any

from ttrai.board.reading.setup import Setup
from ttrai.cards import NO_CARDS
from ttrai.schema import CardCounts, Count, PlayerName, Schema


class PlayerForm(Schema):
    name: PlayerName
    routes: list[Any] | None = None
    stations: list[Any] | None = None
    trains: Count | None = None
    hand: CardCounts | None = None
    hand_size: Count | None = None
    known_cards: CardCounts = NO_CARDS
    tickets: list[Any] | None = None
    ticket_count: Count | None = None
    offer_size: Count | None = None


class TunnelForm(Schema):
    route: Any
    laid: CardCounts
    turned_up: list[Any]
    extra: Count | None = None


class PositionForm(Setup):
    players: list[PlayerForm]
    to_move: PlayerName | None = None
    seat: PlayerName | None = None
    opening: bool | None = None
    face_up: list[Any] | None = None
    discards: CardCounts | None = None
    unseen_discards: Count | None = None
    deck_size: Count | None = None
    ticket_deck_size: Count | None = None
    cards_drawn: Count = 0
    tunnel: Any = None
    offered_tickets: list[Any] | None = None
    min_keep: Count | None = None
    returned_tickets: list[Any] | None = None
    discarded_tickets: list[Any] | None = None
    turns_left: Count | None = None
    passes: Count = 0
    history: list[Any] | None = None
    legal_moves: list[Any] | None = None
    budget: Any = None
    game_id: Any = None
    seed: Any = None
