"""The keys of a board position. The manual's page on positions says what each means."""

from typing import Any

from ttrai.board.reading.setup import Setup
from ttrai.cards import NO_CARDS
from ttrai.schema import CardCounts, Count, Listed, PlayerName, Schema


class PlayerForm(Schema):
    name: PlayerName
    routes: Listed | None = None
    stations: Listed | None = None
    trains: Count | None = None
    hand: CardCounts | None = None
    hand_size: Count | None = None
    known_cards: CardCounts = NO_CARDS
    tickets: Listed | None = None
    ticket_count: Count | None = None
    offer_size: Count | None = None


class TunnelForm(Schema):
    route: Any
    laid: CardCounts
    turned_up: Listed
    extra: Count | None = None


class PositionForm(Setup):
    players: list[PlayerForm]
    to_move: PlayerName | None = None
    seat: PlayerName | None = None
    opening: bool | None = None
    face_up: Listed | None = None
    discards: CardCounts | None = None
    unseen_discards: Count | None = None
    deck_size: Count | None = None
    ticket_deck_size: Count | None = None
    cards_drawn: Count = 0
    tunnel: Any = None
    offered_tickets: Listed | None = None
    min_keep: Count | None = None
    returned_tickets: Listed | None = None
    discarded_tickets: Listed | None = None
    turns_left: Count | None = None
    passes: Count = 0
    history: list[Any] | None = None
    legal_moves: list[Any] | None = None
    budget: Any = None
    game_id: Any = None
    seed: Any = None
