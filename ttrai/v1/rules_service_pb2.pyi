from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import moves_pb2 as _moves_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from ttrai.v1 import positions_pb2 as _positions_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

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
    __slots__ = ("players", "winners", "json")
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    players: _containers.RepeatedCompositeFieldContainer[_positions_pb2.PlayerScore]
    winners: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, players: _Optional[_Iterable[_Union[_positions_pb2.PlayerScore, _Mapping]]] = ..., winners: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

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
    __slots__ = ("state", "movers", "table", "json")
    STATE_FIELD_NUMBER: _ClassVar[int]
    MOVERS_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    state: str
    movers: _containers.RepeatedScalarFieldContainer[int]
    table: _positions_pb2.Position
    json: _struct_pb2.Struct
    def __init__(self, state: _Optional[str] = ..., movers: _Optional[_Iterable[int]] = ..., table: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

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
    __slots__ = ("record", "moves", "seat", "format")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    moves: int
    seat: int
    format: _pieces_pb2.Format
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., moves: _Optional[int] = ..., seat: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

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
