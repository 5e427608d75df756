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

class HabitExample(_message.Message):
    __slots__ = ("number", "label", "played", "better", "game", "id")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    number: int
    label: int
    played: str
    better: str
    game: str
    id: str
    def __init__(self, number: _Optional[int] = ..., label: _Optional[int] = ..., played: _Optional[str] = ..., better: _Optional[str] = ..., game: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class HabitLoss(_message.Message):
    __slots__ = ("topic", "habit", "times", "points", "example")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    HABIT_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLE_FIELD_NUMBER: _ClassVar[int]
    topic: str
    habit: str
    times: int
    points: float
    example: HabitExample
    def __init__(self, topic: _Optional[str] = ..., habit: _Optional[str] = ..., times: _Optional[int] = ..., points: _Optional[float] = ..., example: _Optional[_Union[HabitExample, _Mapping]] = ...) -> None: ...

class GameTally(_message.Message):
    __slots__ = ("decisions", "losses", "levels")
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    decisions: int
    losses: _containers.RepeatedCompositeFieldContainer[HabitLoss]
    levels: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, decisions: _Optional[int] = ..., losses: _Optional[_Iterable[_Union[HabitLoss, _Mapping]]] = ..., levels: _Optional[_Iterable[float]] = ...) -> None: ...

class JudgedGame(_message.Message):
    __slots__ = ("id", "name", "player", "judge", "tally", "skipped", "errors", "lost", "luck", "result", "decisions", "points")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    JUDGE_FIELD_NUMBER: _ClassVar[int]
    TALLY_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    player: str
    judge: str
    tally: GameTally
    skipped: int
    errors: int
    lost: float
    luck: float
    result: float
    decisions: int
    points: float
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., player: _Optional[str] = ..., judge: _Optional[str] = ..., tally: _Optional[_Union[GameTally, _Mapping]] = ..., skipped: _Optional[int] = ..., errors: _Optional[int] = ..., lost: _Optional[float] = ..., luck: _Optional[float] = ..., result: _Optional[float] = ..., decisions: _Optional[int] = ..., points: _Optional[float] = ...) -> None: ...

class Puzzle(_message.Message):
    __slots__ = ("id", "position", "played", "answer", "reason", "loss", "topic", "source", "assumed", "judge", "due", "misses", "streak")
    ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    ASSUMED_FIELD_NUMBER: _ClassVar[int]
    JUDGE_FIELD_NUMBER: _ClassVar[int]
    DUE_FIELD_NUMBER: _ClassVar[int]
    MISSES_FIELD_NUMBER: _ClassVar[int]
    STREAK_FIELD_NUMBER: _ClassVar[int]
    id: str
    position: _positions_pb2.Position
    played: _moves_pb2.Move
    answer: _moves_pb2.Move
    reason: str
    loss: float
    topic: str
    source: str
    assumed: _containers.RepeatedScalarFieldContainer[str]
    judge: str
    due: float
    misses: int
    streak: int
    def __init__(self, id: _Optional[str] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., played: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., answer: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., reason: _Optional[str] = ..., loss: _Optional[float] = ..., topic: _Optional[str] = ..., source: _Optional[str] = ..., assumed: _Optional[_Iterable[str]] = ..., judge: _Optional[str] = ..., due: _Optional[float] = ..., misses: _Optional[int] = ..., streak: _Optional[int] = ...) -> None: ...

class EarlierJudgement(_message.Message):
    __slots__ = ("id", "judge")
    ID_FIELD_NUMBER: _ClassVar[int]
    JUDGE_FIELD_NUMBER: _ClassVar[int]
    id: str
    judge: str
    def __init__(self, id: _Optional[str] = ..., judge: _Optional[str] = ...) -> None: ...

class JudgeGameRequest(_message.Message):
    __slots__ = ("record", "player", "name", "budget", "judged", "format")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    JUDGED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    player: str
    name: str
    budget: _pieces_pb2.Budget
    judged: _containers.RepeatedCompositeFieldContainer[EarlierJudgement]
    format: _pieces_pb2.Format
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., player: _Optional[str] = ..., name: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., judged: _Optional[_Iterable[_Union[EarlierJudgement, _Mapping]]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class JudgeGameResponse(_message.Message):
    __slots__ = ("done", "total", "id", "judge", "game", "puzzles", "json")
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    JUDGE_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    done: int
    total: int
    id: str
    judge: str
    game: JudgedGame
    puzzles: _containers.RepeatedCompositeFieldContainer[Puzzle]
    json: _struct_pb2.Struct
    def __init__(self, done: _Optional[int] = ..., total: _Optional[int] = ..., id: _Optional[str] = ..., judge: _Optional[str] = ..., game: _Optional[_Union[JudgedGame, _Mapping]] = ..., puzzles: _Optional[_Iterable[_Union[Puzzle, _Mapping]]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class ReportProgressRequest(_message.Message):
    __slots__ = ("games", "format")
    GAMES_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[JudgedGame]
    format: _pieces_pb2.Format
    def __init__(self, games: _Optional[_Iterable[_Union[JudgedGame, _Mapping]]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class MeanLoss(_message.Message):
    __slots__ = ("points", "error", "topic")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    points: float
    error: float
    topic: str
    def __init__(self, points: _Optional[float] = ..., error: _Optional[float] = ..., topic: _Optional[str] = ...) -> None: ...

class LevelPlacing(_message.Message):
    __slots__ = ("value", "low", "high")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    value: float
    low: float
    high: float
    def __init__(self, value: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class RecurringHabit(_message.Message):
    __slots__ = ("habit", "text", "points", "error", "games", "examples")
    HABIT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    habit: str
    text: str
    points: float
    error: float
    games: int
    examples: _containers.RepeatedCompositeFieldContainer[HabitExample]
    def __init__(self, habit: _Optional[str] = ..., text: _Optional[str] = ..., points: _Optional[float] = ..., error: _Optional[float] = ..., games: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[HabitExample, _Mapping]]] = ...) -> None: ...

class ReportProgressResponse(_message.Message):
    __slots__ = ("summary", "games", "lost", "topics", "levels", "level", "habits", "json")
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    HABITS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    summary: str
    games: _containers.RepeatedCompositeFieldContainer[JudgedGame]
    lost: MeanLoss
    topics: _containers.RepeatedCompositeFieldContainer[MeanLoss]
    levels: _containers.RepeatedCompositeFieldContainer[MeanLoss]
    level: LevelPlacing
    habits: _containers.RepeatedCompositeFieldContainer[RecurringHabit]
    json: _struct_pb2.Struct
    def __init__(self, summary: _Optional[str] = ..., games: _Optional[_Iterable[_Union[JudgedGame, _Mapping]]] = ..., lost: _Optional[_Union[MeanLoss, _Mapping]] = ..., topics: _Optional[_Iterable[_Union[MeanLoss, _Mapping]]] = ..., levels: _Optional[_Iterable[_Union[MeanLoss, _Mapping]]] = ..., level: _Optional[_Union[LevelPlacing, _Mapping]] = ..., habits: _Optional[_Iterable[_Union[RecurringHabit, _Mapping]]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class MakePuzzleRequest(_message.Message):
    __slots__ = ("map", "players", "seed", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    players: int
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., players: _Optional[int] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class MakePuzzleResponse(_message.Message):
    __slots__ = ("puzzle", "json")
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    puzzle: Puzzle
    json: _struct_pb2.Struct
    def __init__(self, puzzle: _Optional[_Union[Puzzle, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class AnswerPuzzleRequest(_message.Message):
    __slots__ = ("puzzle", "move", "format")
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    puzzle: Puzzle
    move: _moves_pb2.Move
    format: _pieces_pb2.Format
    def __init__(self, puzzle: _Optional[_Union[Puzzle, _Mapping]] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class AnswerPuzzleResponse(_message.Message):
    __slots__ = ("right", "text", "puzzle", "json")
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    right: bool
    text: str
    puzzle: Puzzle
    json: _struct_pb2.Struct
    def __init__(self, right: _Optional[bool] = ..., text: _Optional[str] = ..., puzzle: _Optional[_Union[Puzzle, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
