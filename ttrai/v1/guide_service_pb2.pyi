from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetGuideRequest(_message.Message):
    __slots__ = ("map", "rules", "players", "games", "seed", "draw", "saved", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    SAVED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    rules: _pieces_pb2.Rules
    players: int
    games: int
    seed: int
    draw: bool
    saved: str
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., rules: _Optional[_Union[_pieces_pb2.Rules, _Mapping]] = ..., players: _Optional[int] = ..., games: _Optional[int] = ..., seed: _Optional[int] = ..., draw: _Optional[bool] = ..., saved: _Optional[str] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GuideEstimate(_message.Message):
    __slots__ = ("value", "low", "high")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    value: float
    low: float
    high: float
    def __init__(self, value: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class GuideEffect(_message.Message):
    __slots__ = ("points", "wins", "cases")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    points: GuideEstimate
    wins: GuideEstimate
    cases: int
    def __init__(self, points: _Optional[_Union[GuideEstimate, _Mapping]] = ..., wins: _Optional[_Union[GuideEstimate, _Mapping]] = ..., cases: _Optional[int] = ...) -> None: ...

class GuideTicket(_message.Message):
    __slots__ = ("ticket", "points", "worth")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    worth: GuideEffect
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., worth: _Optional[_Union[GuideEffect, _Mapping]] = ...) -> None: ...

class GuidePair(_message.Message):
    __slots__ = ("tickets", "worth")
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    tickets: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    worth: GuideEffect
    def __init__(self, tickets: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., worth: _Optional[_Union[GuideEffect, _Mapping]] = ...) -> None: ...

class GuideRoute(_message.Message):
    __slots__ = ("cities", "length", "claimed", "early", "loss")
    CITIES_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    CLAIMED_FIELD_NUMBER: _ClassVar[int]
    EARLY_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    cities: _containers.RepeatedScalarFieldContainer[str]
    length: int
    claimed: GuideEstimate
    early: GuideEstimate
    loss: GuideEffect
    def __init__(self, cities: _Optional[_Iterable[str]] = ..., length: _Optional[int] = ..., claimed: _Optional[_Union[GuideEstimate, _Mapping]] = ..., early: _Optional[_Union[GuideEstimate, _Mapping]] = ..., loss: _Optional[_Union[GuideEffect, _Mapping]] = ...) -> None: ...

class GuideColor(_message.Message):
    __slots__ = ("color", "taken", "spent")
    COLOR_FIELD_NUMBER: _ClassVar[int]
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    SPENT_FIELD_NUMBER: _ClassVar[int]
    color: _pieces_pb2.Color
    taken: GuideEstimate
    spent: GuideEstimate
    def __init__(self, color: _Optional[_Union[_pieces_pb2.Color, str]] = ..., taken: _Optional[_Union[GuideEstimate, _Mapping]] = ..., spent: _Optional[_Union[GuideEstimate, _Mapping]] = ...) -> None: ...

class GuideDraw(_message.Message):
    __slots__ = ("tickets_finished", "wide_network", "most_trains", "least_trains", "worth")
    TICKETS_FINISHED_FIELD_NUMBER: _ClassVar[int]
    WIDE_NETWORK_FIELD_NUMBER: _ClassVar[int]
    MOST_TRAINS_FIELD_NUMBER: _ClassVar[int]
    LEAST_TRAINS_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    tickets_finished: bool
    wide_network: bool
    most_trains: int
    least_trains: int
    worth: GuideEffect
    def __init__(self, tickets_finished: _Optional[bool] = ..., wide_network: _Optional[bool] = ..., most_trains: _Optional[int] = ..., least_trains: _Optional[int] = ..., worth: _Optional[_Union[GuideEffect, _Mapping]] = ...) -> None: ...

class GuideSeat(_message.Message):
    __slots__ = ("seat", "worth")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WORTH_FIELD_NUMBER: _ClassVar[int]
    seat: int
    worth: GuideEffect
    def __init__(self, seat: _Optional[int] = ..., worth: _Optional[_Union[GuideEffect, _Mapping]] = ...) -> None: ...

class Guide(_message.Message):
    __slots__ = ("version", "map", "rules", "players", "games", "seed", "weights", "tickets", "pairs", "routes", "colors", "draws", "seats")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    ROUTES_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    version: int
    map: _pieces_pb2.Map
    rules: _pieces_pb2.Rules
    players: int
    games: int
    seed: int
    weights: str
    tickets: _containers.RepeatedCompositeFieldContainer[GuideTicket]
    pairs: _containers.RepeatedCompositeFieldContainer[GuidePair]
    routes: _containers.RepeatedCompositeFieldContainer[GuideRoute]
    colors: _containers.RepeatedCompositeFieldContainer[GuideColor]
    draws: _containers.RepeatedCompositeFieldContainer[GuideDraw]
    seats: _containers.RepeatedCompositeFieldContainer[GuideSeat]
    def __init__(self, version: _Optional[int] = ..., map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., rules: _Optional[_Union[_pieces_pb2.Rules, _Mapping]] = ..., players: _Optional[int] = ..., games: _Optional[int] = ..., seed: _Optional[int] = ..., weights: _Optional[str] = ..., tickets: _Optional[_Iterable[_Union[GuideTicket, _Mapping]]] = ..., pairs: _Optional[_Iterable[_Union[GuidePair, _Mapping]]] = ..., routes: _Optional[_Iterable[_Union[GuideRoute, _Mapping]]] = ..., colors: _Optional[_Iterable[_Union[GuideColor, _Mapping]]] = ..., draws: _Optional[_Iterable[_Union[GuideDraw, _Mapping]]] = ..., seats: _Optional[_Iterable[_Union[GuideSeat, _Mapping]]] = ...) -> None: ...

class GuidePicture(_message.Message):
    __slots__ = ("name", "svg")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SVG_FIELD_NUMBER: _ClassVar[int]
    name: str
    svg: str
    def __init__(self, name: _Optional[str] = ..., svg: _Optional[str] = ...) -> None: ...

class GetGuideResponse(_message.Message):
    __slots__ = ("done", "total", "guide", "pictures", "warnings", "json")
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    GUIDE_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    done: int
    total: int
    guide: Guide
    pictures: _containers.RepeatedCompositeFieldContainer[GuidePicture]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, done: _Optional[int] = ..., total: _Optional[int] = ..., guide: _Optional[_Union[Guide, _Mapping]] = ..., pictures: _Optional[_Iterable[_Union[GuidePicture, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
