from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import moves_pb2 as _moves_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from ttrai.v1 import positions_pb2 as _positions_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AnswerKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ANSWER_KIND_UNSPECIFIED: _ClassVar[AnswerKind]
    ANSWER_KIND_CARDS: _ClassVar[AnswerKind]
    ANSWER_KIND_TICKETS: _ClassVar[AnswerKind]
    ANSWER_KIND_NUMBER: _ClassVar[AnswerKind]

class FileKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FILE_KIND_UNSPECIFIED: _ClassVar[FileKind]
    FILE_KIND_RECORD: _ClassVar[FileKind]
    FILE_KIND_POSITION: _ClassVar[FileKind]
    FILE_KIND_LOG: _ClassVar[FileKind]
    FILE_KIND_MAP: _ClassVar[FileKind]
    FILE_KIND_PICTURE: _ClassVar[FileKind]
    FILE_KIND_PAGE: _ClassVar[FileKind]
    FILE_KIND_TOURNAMENT: _ClassVar[FileKind]
    FILE_KIND_MISTYPED: _ClassVar[FileKind]
    FILE_KIND_OTHER: _ClassVar[FileKind]
ANSWER_KIND_UNSPECIFIED: AnswerKind
ANSWER_KIND_CARDS: AnswerKind
ANSWER_KIND_TICKETS: AnswerKind
ANSWER_KIND_NUMBER: AnswerKind
FILE_KIND_UNSPECIFIED: FileKind
FILE_KIND_RECORD: FileKind
FILE_KIND_POSITION: FileKind
FILE_KIND_LOG: FileKind
FILE_KIND_MAP: FileKind
FILE_KIND_PICTURE: FileKind
FILE_KIND_PAGE: FileKind
FILE_KIND_TOURNAMENT: FileKind
FILE_KIND_MISTYPED: FileKind
FILE_KIND_OTHER: FileKind

class ListLegalMovesRequest(_message.Message):
    __slots__ = ("position", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ListLegalMovesResponse(_message.Message):
    __slots__ = ("moves", "warnings", "position", "json")
    MOVES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[_moves_pb2.Move]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    position: _positions_pb2.Position
    json: _struct_pb2.Struct
    def __init__(self, moves: _Optional[_Iterable[_Union[_moves_pb2.Move, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ScoreRequest(_message.Message):
    __slots__ = ("position", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ScoreResponse(_message.Message):
    __slots__ = ("players", "winners", "warnings", "json")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[_positions_pb2.PlayerScore]
    winners: _containers.RepeatedScalarFieldContainer[str]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, players: _Optional[_Iterable[_Union[_positions_pb2.PlayerScore, _Mapping]]] = ..., winners: _Optional[_Iterable[str]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class DealGameRequest(_message.Message):
    __slots__ = ("game", "players", "options", "seed", "format")
    GAME_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game: str
    players: _containers.RepeatedScalarFieldContainer[str]
    options: _pieces_pb2.GameOptions
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, game: _Optional[str] = ..., players: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[_pieces_pb2.GameOptions, _Mapping]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class DealGameResponse(_message.Message):
    __slots__ = ("state", "movers", "table", "warnings", "json")
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVERS_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    state: str
    movers: _containers.RepeatedScalarFieldContainer[int]
    table: _positions_pb2.Position
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, state: _Optional[str] = ..., movers: _Optional[_Iterable[int]] = ..., table: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ApplyMoveRequest(_message.Message):
    __slots__ = ("state", "move", "seat", "format")
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    state: str
    move: _moves_pb2.Move
    seat: int
    format: _pieces_pb2.Format
    def __init__(self, state: _Optional[str] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., seat: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ApplyMoveResponse(_message.Message):
    __slots__ = ("state", "movers", "table", "over", "score", "record", "json")
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVERS_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    state: str
    movers: _containers.RepeatedScalarFieldContainer[int]
    table: _positions_pb2.Position
    over: bool
    score: _positions_pb2.Score
    record: _positions_pb2.Record
    json: _struct_pb2.Struct
    def __init__(self, state: _Optional[str] = ..., movers: _Optional[_Iterable[int]] = ..., table: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., over: _Optional[bool] = ..., score: _Optional[_Union[_positions_pb2.Score, _Mapping]] = ..., record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GetViewRequest(_message.Message):
    __slots__ = ("state", "seat", "format")
    STATE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    state: str
    seat: int
    format: _pieces_pb2.Format
    def __init__(self, state: _Optional[str] = ..., seat: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GetViewResponse(_message.Message):
    __slots__ = ("position", "json")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    json: _struct_pb2.Struct
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ReplayRecordRequest(_message.Message):
    __slots__ = ("record", "moves", "seat", "try_seats", "format")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TRY_SEATS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    moves: int
    seat: int
    try_seats: _containers.RepeatedScalarFieldContainer[int]
    format: _pieces_pb2.Format
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., moves: _Optional[int] = ..., seat: _Optional[int] = ..., try_seats: _Optional[_Iterable[int]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ReplayRecordResponse(_message.Message):
    __slots__ = ("record", "move_count", "table", "position", "warnings", "json")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    MOVE_COUNT_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    move_count: int
    table: _positions_pb2.Position
    position: _positions_pb2.Position
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., move_count: _Optional[int] = ..., table: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class TicketOffer(_message.Message):
    __slots__ = ("player", "move", "offered", "kept")
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    player: str
    move: int
    offered: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    kept: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    def __init__(self, player: _Optional[str] = ..., move: _Optional[int] = ..., offered: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., kept: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ...) -> None: ...

class ImportLogRequest(_message.Message):
    __slots__ = ("log", "offers", "map", "format")
    LOG_FIELD_NUMBER: _ClassVar[int]
    OFFERS_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    log: str
    offers: _containers.RepeatedCompositeFieldContainer[TicketOffer]
    map: _pieces_pb2.Map
    format: _pieces_pb2.Format
    def __init__(self, log: _Optional[str] = ..., offers: _Optional[_Iterable[_Union[TicketOffer, _Mapping]]] = ..., map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ImportLogResponse(_message.Message):
    __slots__ = ("record", "warnings", "json")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ("format",)
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    format: _pieces_pb2.Format
    def __init__(self, format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GameInfo(_message.Message):
    __slots__ = ("name", "min_players", "max_players")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MIN_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    MAX_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    name: str
    min_players: int
    max_players: int
    def __init__(self, name: _Optional[str] = ..., min_players: _Optional[int] = ..., max_players: _Optional[int] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games", "json")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[GameInfo]
    json: _struct_pb2.Struct
    def __init__(self, games: _Optional[_Iterable[_Union[GameInfo, _Mapping]]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class CheckPositionRequest(_message.Message):
    __slots__ = ("position", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class CheckPositionResponse(_message.Message):
    __slots__ = ("position", "warnings", "omissions", "json")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    OMISSIONS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    warnings: _containers.RepeatedScalarFieldContainer[str]
    omissions: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., omissions: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("cards", "tickets", "number")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    tickets: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    number: int
    def __init__(self, cards: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., tickets: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., number: _Optional[int] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("kind", "text", "count", "among", "least", "most", "given")
    KIND_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    AMONG_FIELD_NUMBER: _ClassVar[int]
    LEAST_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    GIVEN_FIELD_NUMBER: _ClassVar[int]
    kind: AnswerKind
    text: str
    count: int
    among: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    least: int
    most: int
    given: Answer
    def __init__(self, kind: _Optional[_Union[AnswerKind, str]] = ..., text: _Optional[str] = ..., count: _Optional[int] = ..., among: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., least: _Optional[int] = ..., most: _Optional[int] = ..., given: _Optional[_Union[Answer, _Mapping]] = ...) -> None: ...

class FollowGameRequest(_message.Message):
    __slots__ = ("record", "seat", "deal", "move", "ending", "answers", "format")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    seat: int
    deal: bool
    move: _moves_pb2.Move
    ending: bool
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    format: _pieces_pb2.Format
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., seat: _Optional[int] = ..., deal: _Optional[bool] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., ending: _Optional[bool] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class FollowGameResponse(_message.Message):
    __slots__ = ("question", "record", "position", "possible_moves", "score", "warnings", "json")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_MOVES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    question: Question
    record: _positions_pb2.Record
    position: _positions_pb2.Position
    possible_moves: _containers.RepeatedCompositeFieldContainer[_moves_pb2.Move]
    score: _positions_pb2.Score
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, question: _Optional[_Union[Question, _Mapping]] = ..., record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., possible_moves: _Optional[_Iterable[_Union[_moves_pb2.Move, _Mapping]]] = ..., score: _Optional[_Union[_positions_pb2.Score, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ExplainMoveRequest(_message.Message):
    __slots__ = ("position", "move", "seat", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    move: _moves_pb2.Move
    seat: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., seat: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ExplainMoveResponse(_message.Message):
    __slots__ = ("possible", "reason", "json")
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    possible: bool
    reason: str
    json: _struct_pb2.Struct
    def __init__(self, possible: _Optional[bool] = ..., reason: _Optional[str] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GetStandingRequest(_message.Message):
    __slots__ = ("position", "record", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    record: _positions_pb2.Record
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class TicketStanding(_message.Message):
    __slots__ = ("ticket", "completed", "points")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    completed: bool
    points: int
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., completed: _Optional[bool] = ..., points: _Optional[int] = ...) -> None: ...

class PlayerStanding(_message.Message):
    __slots__ = ("name", "route_points", "stations_left", "tickets", "hand_score")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROUTE_POINTS_FIELD_NUMBER: _ClassVar[int]
    STATIONS_LEFT_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    HAND_SCORE_FIELD_NUMBER: _ClassVar[int]
    name: str
    route_points: int
    stations_left: int
    tickets: _containers.RepeatedCompositeFieldContainer[TicketStanding]
    hand_score: int
    def __init__(self, name: _Optional[str] = ..., route_points: _Optional[int] = ..., stations_left: _Optional[int] = ..., tickets: _Optional[_Iterable[_Union[TicketStanding, _Mapping]]] = ..., hand_score: _Optional[int] = ...) -> None: ...

class GetStandingResponse(_message.Message):
    __slots__ = ("players", "unseen", "warnings", "json")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    UNSEEN_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[PlayerStanding]
    unseen: _pieces_pb2.Cards
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, players: _Optional[_Iterable[_Union[PlayerStanding, _Mapping]]] = ..., unseen: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class IdentifyFileRequest(_message.Message):
    __slots__ = ("text", "format")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    text: str
    format: _pieces_pb2.Format
    def __init__(self, text: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class IdentifyFileResponse(_message.Message):
    __slots__ = ("kind", "line", "json")
    KIND_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    kind: FileKind
    line: int
    json: _struct_pb2.Struct
    def __init__(self, kind: _Optional[_Union[FileKind, str]] = ..., line: _Optional[int] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
