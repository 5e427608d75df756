from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import moves_pb2 as _moves_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ending(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENDING_UNSPECIFIED: _ClassVar[Ending]
    ENDING_OUT: _ClassVar[Ending]
    ENDING_DECK: _ClassVar[Ending]
    ENDING_STUCK: _ClassVar[Ending]
ENDING_UNSPECIFIED: Ending
ENDING_OUT: Ending
ENDING_DECK: Ending
ENDING_STUCK: Ending

class Position(_message.Message):
    __slots__ = ("board", "pile", "json", "text")
    BOARD_FIELD_NUMBER: _ClassVar[int]
    PILE_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    board: BoardPosition
    pile: PilePosition
    json: _struct_pb2.Struct
    text: str
    def __init__(self, board: _Optional[_Union[BoardPosition, _Mapping]] = ..., pile: _Optional[_Union[PilePosition, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class BoardPosition(_message.Message):
    __slots__ = ("map", "rules", "players", "to_move", "seat", "opening", "face_up", "discards", "unseen_discards", "deck_size", "ticket_deck_size", "cards_drawn", "tunnel", "offered_tickets", "min_keep", "returned_tickets", "discarded_tickets", "turns_left", "passes", "history", "legal_moves", "budget")
    MAP_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    FACE_UP_FIELD_NUMBER: _ClassVar[int]
    DISCARDS_FIELD_NUMBER: _ClassVar[int]
    UNSEEN_DISCARDS_FIELD_NUMBER: _ClassVar[int]
    DECK_SIZE_FIELD_NUMBER: _ClassVar[int]
    TICKET_DECK_SIZE_FIELD_NUMBER: _ClassVar[int]
    CARDS_DRAWN_FIELD_NUMBER: _ClassVar[int]
    TUNNEL_FIELD_NUMBER: _ClassVar[int]
    OFFERED_TICKETS_FIELD_NUMBER: _ClassVar[int]
    MIN_KEEP_FIELD_NUMBER: _ClassVar[int]
    RETURNED_TICKETS_FIELD_NUMBER: _ClassVar[int]
    DISCARDED_TICKETS_FIELD_NUMBER: _ClassVar[int]
    TURNS_LEFT_FIELD_NUMBER: _ClassVar[int]
    PASSES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    rules: _pieces_pb2.Rules
    players: _containers.RepeatedCompositeFieldContainer[BoardPlayer]
    to_move: str
    seat: str
    opening: bool
    face_up: _pieces_pb2.ColorList
    discards: _pieces_pb2.Cards
    unseen_discards: int
    deck_size: int
    ticket_deck_size: int
    cards_drawn: int
    tunnel: Tunnel
    offered_tickets: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    min_keep: int
    returned_tickets: _pieces_pb2.TicketList
    discarded_tickets: _pieces_pb2.TicketList
    turns_left: int
    passes: int
    history: HistoryList
    legal_moves: _moves_pb2.MoveList
    budget: _pieces_pb2.Budget
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., rules: _Optional[_Union[_pieces_pb2.Rules, _Mapping]] = ..., players: _Optional[_Iterable[_Union[BoardPlayer, _Mapping]]] = ..., to_move: _Optional[str] = ..., seat: _Optional[str] = ..., opening: _Optional[bool] = ..., face_up: _Optional[_Union[_pieces_pb2.ColorList, _Mapping]] = ..., discards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., unseen_discards: _Optional[int] = ..., deck_size: _Optional[int] = ..., ticket_deck_size: _Optional[int] = ..., cards_drawn: _Optional[int] = ..., tunnel: _Optional[_Union[Tunnel, _Mapping]] = ..., offered_tickets: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., min_keep: _Optional[int] = ..., returned_tickets: _Optional[_Union[_pieces_pb2.TicketList, _Mapping]] = ..., discarded_tickets: _Optional[_Union[_pieces_pb2.TicketList, _Mapping]] = ..., turns_left: _Optional[int] = ..., passes: _Optional[int] = ..., history: _Optional[_Union[HistoryList, _Mapping]] = ..., legal_moves: _Optional[_Union[_moves_pb2.MoveList, _Mapping]] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ...) -> None: ...

class BoardPlayer(_message.Message):
    __slots__ = ("name", "routes", "stations", "trains", "hand", "hand_size", "known_cards", "tickets", "ticket_count", "offer_size")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROUTES_FIELD_NUMBER: _ClassVar[int]
    STATIONS_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    KNOWN_CARDS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    TICKET_COUNT_FIELD_NUMBER: _ClassVar[int]
    OFFER_SIZE_FIELD_NUMBER: _ClassVar[int]
    name: str
    routes: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    stations: _containers.RepeatedScalarFieldContainer[str]
    trains: int
    hand: _pieces_pb2.Cards
    hand_size: int
    known_cards: _pieces_pb2.Cards
    tickets: _pieces_pb2.TicketList
    ticket_count: int
    offer_size: int
    def __init__(self, name: _Optional[str] = ..., routes: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., stations: _Optional[_Iterable[str]] = ..., trains: _Optional[int] = ..., hand: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., hand_size: _Optional[int] = ..., known_cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., tickets: _Optional[_Union[_pieces_pb2.TicketList, _Mapping]] = ..., ticket_count: _Optional[int] = ..., offer_size: _Optional[int] = ...) -> None: ...

class Tunnel(_message.Message):
    __slots__ = ("route", "laid", "turned_up", "extra")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    LAID_FIELD_NUMBER: _ClassVar[int]
    TURNED_UP_FIELD_NUMBER: _ClassVar[int]
    EXTRA_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    laid: _pieces_pb2.Cards
    turned_up: _pieces_pb2.ColorList
    extra: int
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., laid: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., turned_up: _Optional[_Union[_pieces_pb2.ColorList, _Mapping]] = ..., extra: _Optional[int] = ...) -> None: ...

class PilePosition(_message.Message):
    __slots__ = ("players", "to_move", "seat", "same", "different", "same_cards", "different_cards", "seen", "deck_size", "rounds_left", "round_starter", "history", "legal_moves", "budget")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SAME_FIELD_NUMBER: _ClassVar[int]
    DIFFERENT_FIELD_NUMBER: _ClassVar[int]
    SAME_CARDS_FIELD_NUMBER: _ClassVar[int]
    DIFFERENT_CARDS_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    DECK_SIZE_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_LEFT_FIELD_NUMBER: _ClassVar[int]
    ROUND_STARTER_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PilePlayer]
    to_move: str
    seat: str
    same: int
    different: int
    same_cards: _pieces_pb2.Cards
    different_cards: _pieces_pb2.Cards
    seen: _pieces_pb2.Cards
    deck_size: int
    rounds_left: int
    round_starter: str
    history: HistoryList
    legal_moves: _moves_pb2.MoveList
    budget: _pieces_pb2.Budget
    def __init__(self, players: _Optional[_Iterable[_Union[PilePlayer, _Mapping]]] = ..., to_move: _Optional[str] = ..., seat: _Optional[str] = ..., same: _Optional[int] = ..., different: _Optional[int] = ..., same_cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., different_cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., seen: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., deck_size: _Optional[int] = ..., rounds_left: _Optional[int] = ..., round_starter: _Optional[str] = ..., history: _Optional[_Union[HistoryList, _Mapping]] = ..., legal_moves: _Optional[_Union[_moves_pb2.MoveList, _Mapping]] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ...) -> None: ...

class PilePlayer(_message.Message):
    __slots__ = ("name", "hand", "hand_size", "total")
    NAME_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    name: str
    hand: _pieces_pb2.Cards
    hand_size: int
    total: int
    def __init__(self, name: _Optional[str] = ..., hand: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., hand_size: _Optional[int] = ..., total: _Optional[int] = ...) -> None: ...

class HistoryList(_message.Message):
    __slots__ = ("entries",)
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[HistoryEntry]
    def __init__(self, entries: _Optional[_Iterable[_Union[HistoryEntry, _Mapping]]] = ...) -> None: ...

class HistoryEntry(_message.Message):
    __slots__ = ("player", "move", "card", "offered", "tunnel_cards", "face_up", "resets", "dealt", "reshuffled", "draws", "drawn", "round_end", "deal")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    TUNNEL_CARDS_FIELD_NUMBER: _ClassVar[int]
    FACE_UP_FIELD_NUMBER: _ClassVar[int]
    RESETS_FIELD_NUMBER: _ClassVar[int]
    DEALT_FIELD_NUMBER: _ClassVar[int]
    RESHUFFLED_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    DRAWN_FIELD_NUMBER: _ClassVar[int]
    ROUND_END_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    player: str
    move: _moves_pb2.Move
    card: _pieces_pb2.Color
    offered: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    tunnel_cards: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    face_up: _pieces_pb2.ColorList
    resets: int
    dealt: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    reshuffled: bool
    draws: int
    drawn: _pieces_pb2.Cards
    round_end: RoundEnd
    deal: PileDeal
    def __init__(self, player: _Optional[str] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., card: _Optional[_Union[_pieces_pb2.Color, str]] = ..., offered: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., tunnel_cards: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., face_up: _Optional[_Union[_pieces_pb2.ColorList, _Mapping]] = ..., resets: _Optional[int] = ..., dealt: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., reshuffled: _Optional[bool] = ..., draws: _Optional[int] = ..., drawn: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., round_end: _Optional[_Union[RoundEnd, _Mapping]] = ..., deal: _Optional[_Union[PileDeal, _Mapping]] = ...) -> None: ...

class RoundEnd(_message.Message):
    __slots__ = ("reason", "scores", "hands")
    REASON_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    reason: Ending
    scores: _containers.RepeatedScalarFieldContainer[int]
    hands: _containers.RepeatedCompositeFieldContainer[SeenHand]
    def __init__(self, reason: _Optional[_Union[Ending, str]] = ..., scores: _Optional[_Iterable[int]] = ..., hands: _Optional[_Iterable[_Union[SeenHand, _Mapping]]] = ...) -> None: ...

class PileDeal(_message.Message):
    __slots__ = ("turned_up", "hands")
    TURNED_UP_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    turned_up: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    hands: _containers.RepeatedCompositeFieldContainer[SeenHand]
    def __init__(self, turned_up: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., hands: _Optional[_Iterable[_Union[SeenHand, _Mapping]]] = ...) -> None: ...

class SeenHand(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: _pieces_pb2.Cards
    def __init__(self, cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ...) -> None: ...

class Score(_message.Message):
    __slots__ = ("players", "winners")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PlayerScore]
    winners: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, players: _Optional[_Iterable[_Union[PlayerScore, _Mapping]]] = ..., winners: _Optional[_Iterable[str]] = ...) -> None: ...

class PlayerScore(_message.Message):
    __slots__ = ("name", "total", "route_points", "ticket_points", "tickets_completed", "longest_path", "bonus", "station_points", "borrowed_routes", "score")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    ROUTE_POINTS_FIELD_NUMBER: _ClassVar[int]
    TICKET_POINTS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_COMPLETED_FIELD_NUMBER: _ClassVar[int]
    LONGEST_PATH_FIELD_NUMBER: _ClassVar[int]
    BONUS_FIELD_NUMBER: _ClassVar[int]
    STATION_POINTS_FIELD_NUMBER: _ClassVar[int]
    BORROWED_ROUTES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    name: str
    total: int
    route_points: int
    ticket_points: int
    tickets_completed: int
    longest_path: int
    bonus: int
    station_points: int
    borrowed_routes: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    score: int
    def __init__(self, name: _Optional[str] = ..., total: _Optional[int] = ..., route_points: _Optional[int] = ..., ticket_points: _Optional[int] = ..., tickets_completed: _Optional[int] = ..., longest_path: _Optional[int] = ..., bonus: _Optional[int] = ..., station_points: _Optional[int] = ..., borrowed_routes: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., score: _Optional[int] = ...) -> None: ...

class Record(_message.Message):
    __slots__ = ("json", "text")
    JSON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    json: _struct_pb2.Struct
    text: str
    def __init__(self, json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...
