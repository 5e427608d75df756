from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import bot_service_pb2 as _bot_service_pb2
from ttrai.v1 import moves_pb2 as _moves_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from ttrai.v1 import positions_pb2 as _positions_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class NewSeat(_message.Message):
    __slots__ = ("name", "bot")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    name: str
    bot: str
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ("name", "bot", "resigned", "failed_bot")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    FAILED_BOT_FIELD_NUMBER: _ClassVar[int]
    name: str
    bot: str
    resigned: bool
    failed_bot: str
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ..., resigned: _Optional[bool] = ..., failed_bot: _Optional[str] = ...) -> None: ...

class GameView(_message.Message):
    __slots__ = ("game_id", "game", "version", "seat", "seats", "movers", "over", "seeded", "position", "score", "winners")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    MOVERS_FIELD_NUMBER: _ClassVar[int]
    OVER_FIELD_NUMBER: _ClassVar[int]
    SEEDED_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    game: str
    version: int
    seat: int
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    movers: _containers.RepeatedScalarFieldContainer[int]
    over: bool
    seeded: bool
    position: _positions_pb2.Position
    score: _positions_pb2.Score
    winners: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, game_id: _Optional[str] = ..., game: _Optional[str] = ..., version: _Optional[int] = ..., seat: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., movers: _Optional[_Iterable[int]] = ..., over: _Optional[bool] = ..., seeded: _Optional[bool] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., score: _Optional[_Union[_positions_pb2.Score, _Mapping]] = ..., winners: _Optional[_Iterable[int]] = ...) -> None: ...

class GameEvent(_message.Message):
    __slots__ = ("number", "seat", "played", "resigned", "assigned_bot", "failed_bot")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    ASSIGNED_BOT_FIELD_NUMBER: _ClassVar[int]
    FAILED_BOT_FIELD_NUMBER: _ClassVar[int]
    number: int
    seat: int
    played: _positions_pb2.HistoryEntry
    resigned: bool
    assigned_bot: str
    failed_bot: str
    def __init__(self, number: _Optional[int] = ..., seat: _Optional[int] = ..., played: _Optional[_Union[_positions_pb2.HistoryEntry, _Mapping]] = ..., resigned: _Optional[bool] = ..., assigned_bot: _Optional[str] = ..., failed_bot: _Optional[str] = ...) -> None: ...

class CreateGameRequest(_message.Message):
    __slots__ = ("game", "seats", "options", "request_id", "seed", "format")
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game: str
    seats: _containers.RepeatedCompositeFieldContainer[NewSeat]
    options: _pieces_pb2.GameOptions
    request_id: str
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, game: _Optional[str] = ..., seats: _Optional[_Iterable[_Union[NewSeat, _Mapping]]] = ..., options: _Optional[_Union[_pieces_pb2.GameOptions, _Mapping]] = ..., request_id: _Optional[str] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class CreateGameResponse(_message.Message):
    __slots__ = ("game_id", "owner_token", "seat_tokens", "warnings", "json")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    owner_token: str
    seat_tokens: _containers.RepeatedScalarFieldContainer[str]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, game_id: _Optional[str] = ..., owner_token: _Optional[str] = ..., seat_tokens: _Optional[_Iterable[str]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GetGameRequest(_message.Message):
    __slots__ = ("game_id", "token", "version", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    version: int
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., version: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GetGameResponse(_message.Message):
    __slots__ = ("view", "json")
    VIEW_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    view: GameView
    json: _struct_pb2.Struct
    def __init__(self, view: _Optional[_Union[GameView, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class SubmitMoveRequest(_message.Message):
    __slots__ = ("game_id", "token", "move", "version", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    move: _moves_pb2.Move
    version: int
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., version: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class SubmitMoveResponse(_message.Message):
    __slots__ = ("event_number", "repeated", "view", "json")
    EVENT_NUMBER_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    event_number: int
    repeated: bool
    view: GameView
    json: _struct_pb2.Struct
    def __init__(self, event_number: _Optional[int] = ..., repeated: _Optional[bool] = ..., view: _Optional[_Union[GameView, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class WatchGameRequest(_message.Message):
    __slots__ = ("game_id", "token", "after_event", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    AFTER_EVENT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    after_event: int
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., after_event: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class WatchGameResponse(_message.Message):
    __slots__ = ("events", "view", "json")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[GameEvent]
    view: GameView
    json: _struct_pb2.Struct
    def __init__(self, events: _Optional[_Iterable[_Union[GameEvent, _Mapping]]] = ..., view: _Optional[_Union[GameView, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GetHintRequest(_message.Message):
    __slots__ = ("game_id", "token", "bot", "budget", "seed", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    bot: str
    budget: _pieces_pb2.Budget
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., bot: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GetHintResponse(_message.Message):
    __slots__ = ("suggestions", "playouts", "elapsed_ms", "warnings", "json")
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    suggestions: _containers.RepeatedCompositeFieldContainer[_bot_service_pb2.Suggestion]
    playouts: int
    elapsed_ms: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, suggestions: _Optional[_Iterable[_Union[_bot_service_pb2.Suggestion, _Mapping]]] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ResignRequest(_message.Message):
    __slots__ = ("game_id", "token", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ResignResponse(_message.Message):
    __slots__ = ("view", "json")
    VIEW_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    view: GameView
    json: _struct_pb2.Struct
    def __init__(self, view: _Optional[_Union[GameView, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class AssignSeatRequest(_message.Message):
    __slots__ = ("game_id", "token", "seat", "bot", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    seat: int
    bot: str
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., seat: _Optional[int] = ..., bot: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class AssignSeatResponse(_message.Message):
    __slots__ = ("view", "json")
    VIEW_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    view: GameView
    json: _struct_pb2.Struct
    def __init__(self, view: _Optional[_Union[GameView, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class DeleteGameRequest(_message.Message):
    __slots__ = ("game_id", "token", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class DeleteGameResponse(_message.Message):
    __slots__ = ("json",)
    JSON_FIELD_NUMBER: _ClassVar[int]
    json: _struct_pb2.Struct
    def __init__(self, json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GetRecordRequest(_message.Message):
    __slots__ = ("game_id", "token", "format")
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    token: str
    format: _pieces_pb2.Format
    def __init__(self, game_id: _Optional[str] = ..., token: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GetRecordResponse(_message.Message):
    __slots__ = ("record", "json")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    json: _struct_pb2.Struct
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
