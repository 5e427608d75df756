from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StepVerdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STEP_VERDICT_UNSPECIFIED: _ClassVar[StepVerdict]
    STEP_VERDICT_RIGHT: _ClassVar[StepVerdict]
    STEP_VERDICT_NEARLY: _ClassVar[StepVerdict]
    STEP_VERDICT_TRY_AGAIN: _ClassVar[StepVerdict]
STEP_VERDICT_UNSPECIFIED: StepVerdict
STEP_VERDICT_RIGHT: StepVerdict
STEP_VERDICT_NEARLY: StepVerdict
STEP_VERDICT_TRY_AGAIN: StepVerdict

class StepFeedback(_message.Message):
    __slots__ = ("verdict", "message")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    verdict: StepVerdict
    message: str
    def __init__(self, verdict: _Optional[_Union[StepVerdict, str]] = ..., message: _Optional[str] = ...) -> None: ...

class RaceRequest(_message.Message):
    __slots__ = ("map", "from_city", "to_city", "turns", "bot", "seed", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    from_city: str
    to_city: str
    turns: _containers.RepeatedScalarFieldContainer[int]
    bot: str
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., turns: _Optional[_Iterable[int]] = ..., bot: _Optional[str] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class RaceStretch(_message.Message):
    __slots__ = ("track", "from_city", "trains")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    track: int
    from_city: str
    trains: int
    def __init__(self, track: _Optional[int] = ..., from_city: _Optional[str] = ..., trains: _Optional[int] = ...) -> None: ...

class Racer(_message.Message):
    __slots__ = ("name", "city", "stretches", "arrived", "stranded")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CITY_FIELD_NUMBER: _ClassVar[int]
    STRETCHES_FIELD_NUMBER: _ClassVar[int]
    ARRIVED_FIELD_NUMBER: _ClassVar[int]
    STRANDED_FIELD_NUMBER: _ClassVar[int]
    name: str
    city: str
    stretches: _containers.RepeatedCompositeFieldContainer[RaceStretch]
    arrived: bool
    stranded: bool
    def __init__(self, name: _Optional[str] = ..., city: _Optional[str] = ..., stretches: _Optional[_Iterable[_Union[RaceStretch, _Mapping]]] = ..., arrived: _Optional[bool] = ..., stranded: _Optional[bool] = ...) -> None: ...

class RaceLeg(_message.Message):
    __slots__ = ("starter", "winner", "sections", "racers")
    STARTER_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    SECTIONS_FIELD_NUMBER: _ClassVar[int]
    RACERS_FIELD_NUMBER: _ClassVar[int]
    starter: str
    winner: str
    sections: _containers.RepeatedScalarFieldContainer[int]
    racers: _containers.RepeatedCompositeFieldContainer[Racer]
    def __init__(self, starter: _Optional[str] = ..., winner: _Optional[str] = ..., sections: _Optional[_Iterable[int]] = ..., racers: _Optional[_Iterable[_Union[Racer, _Mapping]]] = ...) -> None: ...

class RaceResponse(_message.Message):
    __slots__ = ("from_city", "to_city", "turns", "legs", "to_move", "choices", "winners", "suggestion", "proven", "warnings", "json")
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    LEGS_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    SUGGESTION_FIELD_NUMBER: _ClassVar[int]
    PROVEN_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    from_city: str
    to_city: str
    turns: _containers.RepeatedScalarFieldContainer[int]
    legs: _containers.RepeatedCompositeFieldContainer[RaceLeg]
    to_move: str
    choices: _containers.RepeatedScalarFieldContainer[int]
    winners: _containers.RepeatedScalarFieldContainer[str]
    suggestion: int
    proven: bool
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., turns: _Optional[_Iterable[int]] = ..., legs: _Optional[_Iterable[_Union[RaceLeg, _Mapping]]] = ..., to_move: _Optional[str] = ..., choices: _Optional[_Iterable[int]] = ..., winners: _Optional[_Iterable[str]] = ..., suggestion: _Optional[int] = ..., proven: _Optional[bool] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class LineStep(_message.Message):
    __slots__ = ("track", "color")
    TRACK_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    track: int
    color: _pieces_pb2.Color
    def __init__(self, track: _Optional[int] = ..., color: _Optional[_Union[_pieces_pb2.Color, str]] = ...) -> None: ...

class LayLineRequest(_message.Message):
    __slots__ = ("map", "from_city", "to_city", "steps", "shortest", "seed", "next_track", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    SHORTEST_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    NEXT_TRACK_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    from_city: str
    to_city: str
    steps: _containers.RepeatedCompositeFieldContainer[LineStep]
    shortest: bool
    seed: int
    next_track: int
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., steps: _Optional[_Iterable[_Union[LineStep, _Mapping]]] = ..., shortest: _Optional[bool] = ..., seed: _Optional[int] = ..., next_track: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class LayLineResponse(_message.Message):
    __slots__ = ("from_city", "to_city", "steps", "feedback", "done", "hint", "choices", "cities", "trains", "fewest_trains", "warnings", "json")
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    CITIES_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    FEWEST_TRAINS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    from_city: str
    to_city: str
    steps: _containers.RepeatedCompositeFieldContainer[LineStep]
    feedback: StepFeedback
    done: bool
    hint: LineStep
    choices: _containers.RepeatedScalarFieldContainer[int]
    cities: _containers.RepeatedScalarFieldContainer[str]
    trains: int
    fewest_trains: int
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., steps: _Optional[_Iterable[_Union[LineStep, _Mapping]]] = ..., feedback: _Optional[_Union[StepFeedback, _Mapping]] = ..., done: _Optional[bool] = ..., hint: _Optional[_Union[LineStep, _Mapping]] = ..., choices: _Optional[_Iterable[int]] = ..., cities: _Optional[_Iterable[str]] = ..., trains: _Optional[int] = ..., fewest_trains: _Optional[int] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class SayWayRequest(_message.Message):
    __slots__ = ("map", "from_city", "to_city", "answers", "cities", "seed", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    CITIES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    from_city: str
    to_city: str
    answers: _containers.RepeatedScalarFieldContainer[str]
    cities: _containers.RepeatedScalarFieldContainer[str]
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., answers: _Optional[_Iterable[str]] = ..., cities: _Optional[_Iterable[str]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class WayQuestion(_message.Message):
    __slots__ = ("kind", "from_city", "to_city", "track", "choices", "named")
    KIND_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    TRACK_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    NAMED_FIELD_NUMBER: _ClassVar[int]
    kind: str
    from_city: str
    to_city: str
    track: int
    choices: _containers.RepeatedScalarFieldContainer[str]
    named: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kind: _Optional[str] = ..., from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., track: _Optional[int] = ..., choices: _Optional[_Iterable[str]] = ..., named: _Optional[_Iterable[str]] = ...) -> None: ...

class SayWayResponse(_message.Message):
    __slots__ = ("from_city", "to_city", "answers", "feedback", "done", "hint", "question", "cities", "tracks", "warnings", "json")
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    CITIES_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    from_city: str
    to_city: str
    answers: _containers.RepeatedScalarFieldContainer[str]
    feedback: StepFeedback
    done: bool
    hint: str
    question: WayQuestion
    cities: _containers.RepeatedScalarFieldContainer[str]
    tracks: _containers.RepeatedScalarFieldContainer[int]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., answers: _Optional[_Iterable[str]] = ..., feedback: _Optional[_Union[StepFeedback, _Mapping]] = ..., done: _Optional[bool] = ..., hint: _Optional[str] = ..., question: _Optional[_Union[WayQuestion, _Mapping]] = ..., cities: _Optional[_Iterable[str]] = ..., tracks: _Optional[_Iterable[int]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class FollowPatternRequest(_message.Message):
    __slots__ = ("level", "copy", "colors", "seed", "format")
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    COPY_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    level: int
    copy: bool
    colors: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, level: _Optional[int] = ..., copy: _Optional[bool] = ..., colors: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class FollowPatternResponse(_message.Message):
    __slots__ = ("shown", "length", "colors", "feedback", "done", "hint", "choices", "level", "levels", "json")
    SHOWN_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    shown: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    length: int
    colors: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    feedback: StepFeedback
    done: bool
    hint: _pieces_pb2.Color
    choices: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    level: int
    levels: int
    json: _struct_pb2.Struct
    def __init__(self, shown: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., length: _Optional[int] = ..., colors: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., feedback: _Optional[_Union[StepFeedback, _Mapping]] = ..., done: _Optional[bool] = ..., hint: _Optional[_Union[_pieces_pb2.Color, str]] = ..., choices: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., level: _Optional[int] = ..., levels: _Optional[int] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
