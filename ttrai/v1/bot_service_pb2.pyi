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

class Suggestion(_message.Message):
    __slots__ = ("move", "reason", "win_probability", "margin", "error", "gap_error")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    GAP_ERROR_FIELD_NUMBER: _ClassVar[int]
    move: _moves_pb2.Move
    reason: str
    win_probability: float
    margin: float
    error: float
    gap_error: float
    def __init__(self, move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., reason: _Optional[str] = ..., win_probability: _Optional[float] = ..., margin: _Optional[float] = ..., error: _Optional[float] = ..., gap_error: _Optional[float] = ...) -> None: ...

class BotInfo(_message.Message):
    __slots__ = ("name", "game", "description")
    NAME_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    name: str
    game: str
    description: str
    def __init__(self, name: _Optional[str] = ..., game: _Optional[str] = ..., description: _Optional[str] = ...) -> None: ...

class ListBotsRequest(_message.Message):
    __slots__ = ("game", "format")
    GAME_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game: str
    format: _pieces_pb2.Format
    def __init__(self, game: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ListBotsResponse(_message.Message):
    __slots__ = ("bots", "json")
    BOTS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[BotInfo]
    json: _struct_pb2.Struct
    def __init__(self, bots: _Optional[_Iterable[_Union[BotInfo, _Mapping]]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class SuggestRequest(_message.Message):
    __slots__ = ("position", "bot", "budget", "seed", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    bot: str
    budget: _pieces_pb2.Budget
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., bot: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class SuggestResponse(_message.Message):
    __slots__ = ("suggestions", "playouts", "elapsed_ms", "warnings", "json")
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    suggestions: _containers.RepeatedCompositeFieldContainer[Suggestion]
    playouts: int
    elapsed_ms: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, suggestions: _Optional[_Iterable[_Union[Suggestion, _Mapping]]] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class AnalyzeRequest(_message.Message):
    __slots__ = ("position", "bot", "budget", "seed", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    bot: str
    budget: _pieces_pb2.Budget
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., bot: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class AnalyzeResponse(_message.Message):
    __slots__ = ("suggestions", "playouts", "elapsed_ms", "warnings", "final", "json")
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    FINAL_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    suggestions: _containers.RepeatedCompositeFieldContainer[Suggestion]
    playouts: int
    elapsed_ms: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    final: bool
    json: _struct_pb2.Struct
    def __init__(self, suggestions: _Optional[_Iterable[_Union[Suggestion, _Mapping]]] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., final: _Optional[bool] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class PlayGameRequest(_message.Message):
    __slots__ = ("game", "bots", "options", "budget", "seed", "bot_seed", "format")
    GAME_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    BOT_SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    game: str
    bots: _containers.RepeatedScalarFieldContainer[str]
    options: _pieces_pb2.GameOptions
    budget: _pieces_pb2.Budget
    seed: int
    bot_seed: int
    format: _pieces_pb2.Format
    def __init__(self, game: _Optional[str] = ..., bots: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[_pieces_pb2.GameOptions, _Mapping]] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., bot_seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class PlayGameResponse(_message.Message):
    __slots__ = ("seat", "played", "suggestion", "table", "score", "record", "warnings", "json")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    SUGGESTION_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    seat: int
    played: _positions_pb2.HistoryEntry
    suggestion: Suggestion
    table: _positions_pb2.Position
    score: _positions_pb2.Score
    record: _positions_pb2.Record
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, seat: _Optional[int] = ..., played: _Optional[_Union[_positions_pb2.HistoryEntry, _Mapping]] = ..., suggestion: _Optional[_Union[Suggestion, _Mapping]] = ..., table: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., score: _Optional[_Union[_positions_pb2.Score, _Mapping]] = ..., record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
