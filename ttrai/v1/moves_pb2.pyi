from google.protobuf import struct_pb2 as _struct_pb2
from ttrai.v1 import pieces_pb2 as _pieces_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Pile(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PILE_UNSPECIFIED: _ClassVar[Pile]
    PILE_SAME: _ClassVar[Pile]
    PILE_DIFFERENT: _ClassVar[Pile]
PILE_UNSPECIFIED: Pile
PILE_SAME: Pile
PILE_DIFFERENT: Pile

class Move(_message.Message):
    __slots__ = ("claim", "draw_blind", "draw_face_up", "draw_tickets", "keep", "pay_tunnel", "decline_tunnel", "build_station", "play", "pass_turn", "json", "id")
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    DRAW_BLIND_FIELD_NUMBER: _ClassVar[int]
    DRAW_FACE_UP_FIELD_NUMBER: _ClassVar[int]
    DRAW_TICKETS_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    PAY_TUNNEL_FIELD_NUMBER: _ClassVar[int]
    DECLINE_TUNNEL_FIELD_NUMBER: _ClassVar[int]
    BUILD_STATION_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    PASS_TURN_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    claim: Claim
    draw_blind: DrawBlind
    draw_face_up: DrawFaceUp
    draw_tickets: DrawTickets
    keep: Keep
    pay_tunnel: PayTunnel
    decline_tunnel: DeclineTunnel
    build_station: BuildStation
    play: Play
    pass_turn: PassTurn
    json: _struct_pb2.Struct
    id: str
    def __init__(self, claim: _Optional[_Union[Claim, _Mapping]] = ..., draw_blind: _Optional[_Union[DrawBlind, _Mapping]] = ..., draw_face_up: _Optional[_Union[DrawFaceUp, _Mapping]] = ..., draw_tickets: _Optional[_Union[DrawTickets, _Mapping]] = ..., keep: _Optional[_Union[Keep, _Mapping]] = ..., pay_tunnel: _Optional[_Union[PayTunnel, _Mapping]] = ..., decline_tunnel: _Optional[_Union[DeclineTunnel, _Mapping]] = ..., build_station: _Optional[_Union[BuildStation, _Mapping]] = ..., play: _Optional[_Union[Play, _Mapping]] = ..., pass_turn: _Optional[_Union[PassTurn, _Mapping]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ..., id: _Optional[str] = ...) -> None: ...

class MoveList(_message.Message):
    __slots__ = ("moves",)
    MOVES_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[Move]
    def __init__(self, moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ...) -> None: ...

class Claim(_message.Message):
    __slots__ = ("route", "pay")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    PAY_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    pay: _pieces_pb2.Cards
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., pay: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ...) -> None: ...

class DrawBlind(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DrawFaceUp(_message.Message):
    __slots__ = ("color",)
    COLOR_FIELD_NUMBER: _ClassVar[int]
    color: _pieces_pb2.Color
    def __init__(self, color: _Optional[_Union[_pieces_pb2.Color, str]] = ...) -> None: ...

class DrawTickets(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Keep(_message.Message):
    __slots__ = ("tickets", "count")
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    tickets: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    count: int
    def __init__(self, tickets: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., count: _Optional[int] = ...) -> None: ...

class PayTunnel(_message.Message):
    __slots__ = ("pay",)
    PAY_FIELD_NUMBER: _ClassVar[int]
    pay: _pieces_pb2.Cards
    def __init__(self, pay: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ...) -> None: ...

class DeclineTunnel(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class BuildStation(_message.Message):
    __slots__ = ("city", "pay")
    CITY_FIELD_NUMBER: _ClassVar[int]
    PAY_FIELD_NUMBER: _ClassVar[int]
    city: str
    pay: _pieces_pb2.Cards
    def __init__(self, city: _Optional[str] = ..., pay: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ...) -> None: ...

class Play(_message.Message):
    __slots__ = ("pile", "cards")
    PILE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    pile: Pile
    cards: _pieces_pb2.Cards
    def __init__(self, pile: _Optional[_Union[Pile, str]] = ..., cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ...) -> None: ...

class PassTurn(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
