from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Color(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    COLOR_UNSPECIFIED: _ClassVar[Color]
    COLOR_RED: _ClassVar[Color]
    COLOR_ORANGE: _ClassVar[Color]
    COLOR_YELLOW: _ClassVar[Color]
    COLOR_GREEN: _ClassVar[Color]
    COLOR_BLUE: _ClassVar[Color]
    COLOR_PURPLE: _ClassVar[Color]
    COLOR_BLACK: _ClassVar[Color]
    COLOR_WHITE: _ClassVar[Color]
    COLOR_LOCOMOTIVE: _ClassVar[Color]
    COLOR_GRAY: _ClassVar[Color]
    COLOR_UNKNOWN: _ClassVar[Color]

class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FORMAT_UNSPECIFIED: _ClassVar[Format]
    FORMAT_TYPED: _ClassVar[Format]
    FORMAT_JSON: _ClassVar[Format]
COLOR_UNSPECIFIED: Color
COLOR_RED: Color
COLOR_ORANGE: Color
COLOR_YELLOW: Color
COLOR_GREEN: Color
COLOR_BLUE: Color
COLOR_PURPLE: Color
COLOR_BLACK: Color
COLOR_WHITE: Color
COLOR_LOCOMOTIVE: Color
COLOR_GRAY: Color
COLOR_UNKNOWN: Color
FORMAT_UNSPECIFIED: Format
FORMAT_TYPED: Format
FORMAT_JSON: Format

class Cards(_message.Message):
    __slots__ = ("red", "orange", "yellow", "green", "blue", "purple", "black", "white", "locomotive", "unknown")
    RED_FIELD_NUMBER: _ClassVar[int]
    ORANGE_FIELD_NUMBER: _ClassVar[int]
    YELLOW_FIELD_NUMBER: _ClassVar[int]
    GREEN_FIELD_NUMBER: _ClassVar[int]
    BLUE_FIELD_NUMBER: _ClassVar[int]
    PURPLE_FIELD_NUMBER: _ClassVar[int]
    BLACK_FIELD_NUMBER: _ClassVar[int]
    WHITE_FIELD_NUMBER: _ClassVar[int]
    LOCOMOTIVE_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    red: int
    orange: int
    yellow: int
    green: int
    blue: int
    purple: int
    black: int
    white: int
    locomotive: int
    unknown: int
    def __init__(self, red: _Optional[int] = ..., orange: _Optional[int] = ..., yellow: _Optional[int] = ..., green: _Optional[int] = ..., blue: _Optional[int] = ..., purple: _Optional[int] = ..., black: _Optional[int] = ..., white: _Optional[int] = ..., locomotive: _Optional[int] = ..., unknown: _Optional[int] = ...) -> None: ...

class ColorList(_message.Message):
    __slots__ = ("colors",)
    COLORS_FIELD_NUMBER: _ClassVar[int]
    colors: _containers.RepeatedScalarFieldContainer[Color]
    def __init__(self, colors: _Optional[_Iterable[_Union[Color, str]]] = ...) -> None: ...

class Route(_message.Message):
    __slots__ = ("city_a", "city_b", "color")
    CITY_A_FIELD_NUMBER: _ClassVar[int]
    CITY_B_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    city_a: str
    city_b: str
    color: Color
    def __init__(self, city_a: _Optional[str] = ..., city_b: _Optional[str] = ..., color: _Optional[_Union[Color, str]] = ...) -> None: ...

class Ticket(_message.Message):
    __slots__ = ("city_a", "city_b")
    CITY_A_FIELD_NUMBER: _ClassVar[int]
    CITY_B_FIELD_NUMBER: _ClassVar[int]
    city_a: str
    city_b: str
    def __init__(self, city_a: _Optional[str] = ..., city_b: _Optional[str] = ...) -> None: ...

class TicketList(_message.Message):
    __slots__ = ("tickets",)
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    tickets: _containers.RepeatedCompositeFieldContainer[Ticket]
    def __init__(self, tickets: _Optional[_Iterable[_Union[Ticket, _Mapping]]] = ...) -> None: ...

class Map(_message.Message):
    __slots__ = ("name", "json", "text")
    NAME_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    name: str
    json: _struct_pb2.Struct
    text: str
    def __init__(self, name: _Optional[str] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., text: _Optional[str] = ...) -> None: ...

class Rules(_message.Message):
    __slots__ = ("name", "switches")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SWITCHES_FIELD_NUMBER: _ClassVar[int]
    name: str
    switches: RuleSwitches
    def __init__(self, name: _Optional[str] = ..., switches: _Optional[_Union[RuleSwitches, _Mapping]] = ...) -> None: ...

class RuleSwitches(_message.Message):
    __slots__ = ("face_up_locomotive_ends_turn", "three_locomotive_reset", "doubles_need_four_players")
    FACE_UP_LOCOMOTIVE_ENDS_TURN_FIELD_NUMBER: _ClassVar[int]
    THREE_LOCOMOTIVE_RESET_FIELD_NUMBER: _ClassVar[int]
    DOUBLES_NEED_FOUR_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    face_up_locomotive_ends_turn: bool
    three_locomotive_reset: bool
    doubles_need_four_players: bool
    def __init__(self, face_up_locomotive_ends_turn: _Optional[bool] = ..., three_locomotive_reset: _Optional[bool] = ..., doubles_need_four_players: _Optional[bool] = ...) -> None: ...

class GameOptions(_message.Message):
    __slots__ = ("map", "rules", "rounds")
    MAP_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    map: Map
    rules: Rules
    rounds: int
    def __init__(self, map: _Optional[_Union[Map, _Mapping]] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., rounds: _Optional[int] = ...) -> None: ...

class Budget(_message.Message):
    __slots__ = ("time_ms", "playouts", "threads")
    TIME_MS_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    time_ms: float
    playouts: int
    threads: int
    def __init__(self, time_ms: _Optional[float] = ..., playouts: _Optional[int] = ..., threads: _Optional[int] = ...) -> None: ...
