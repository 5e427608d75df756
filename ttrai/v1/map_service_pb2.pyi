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

class MapInfo(_message.Message):
    __slots__ = ("name", "min_players", "max_players", "city_count", "route_count", "ticket_count")
    NAME_FIELD_NUMBER: _ClassVar[int]
    MIN_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    MAX_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    CITY_COUNT_FIELD_NUMBER: _ClassVar[int]
    ROUTE_COUNT_FIELD_NUMBER: _ClassVar[int]
    TICKET_COUNT_FIELD_NUMBER: _ClassVar[int]
    name: str
    min_players: int
    max_players: int
    city_count: int
    route_count: int
    ticket_count: int
    def __init__(self, name: _Optional[str] = ..., min_players: _Optional[int] = ..., max_players: _Optional[int] = ..., city_count: _Optional[int] = ..., route_count: _Optional[int] = ..., ticket_count: _Optional[int] = ...) -> None: ...

class ListMapsRequest(_message.Message):
    __slots__ = ("format",)
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    format: _pieces_pb2.Format
    def __init__(self, format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ListMapsResponse(_message.Message):
    __slots__ = ("maps", "json")
    MAPS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    maps: _containers.RepeatedCompositeFieldContainer[MapInfo]
    json: _struct_pb2.Struct
    def __init__(self, maps: _Optional[_Iterable[_Union[MapInfo, _Mapping]]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class MapCity(_message.Message):
    __slots__ = ("name", "region", "latitude", "longitude", "x", "y", "other_names", "border")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    LATITUDE_FIELD_NUMBER: _ClassVar[int]
    LONGITUDE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    OTHER_NAMES_FIELD_NUMBER: _ClassVar[int]
    BORDER_FIELD_NUMBER: _ClassVar[int]
    name: str
    region: str
    latitude: float
    longitude: float
    x: float
    y: float
    other_names: _containers.RepeatedScalarFieldContainer[str]
    border: bool
    def __init__(self, name: _Optional[str] = ..., region: _Optional[str] = ..., latitude: _Optional[float] = ..., longitude: _Optional[float] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., other_names: _Optional[_Iterable[str]] = ..., border: _Optional[bool] = ...) -> None: ...

class MapRoute(_message.Message):
    __slots__ = ("route", "length", "points", "tunnel", "ferry_locomotives", "twin", "path", "stand_in", "locomotives_wild")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TUNNEL_FIELD_NUMBER: _ClassVar[int]
    FERRY_LOCOMOTIVES_FIELD_NUMBER: _ClassVar[int]
    TWIN_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    STAND_IN_FIELD_NUMBER: _ClassVar[int]
    LOCOMOTIVES_WILD_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    length: int
    points: int
    tunnel: bool
    ferry_locomotives: int
    twin: int
    path: str
    stand_in: int
    locomotives_wild: bool
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., length: _Optional[int] = ..., points: _Optional[int] = ..., tunnel: _Optional[bool] = ..., ferry_locomotives: _Optional[int] = ..., twin: _Optional[int] = ..., path: _Optional[str] = ..., stand_in: _Optional[int] = ..., locomotives_wild: _Optional[bool] = ...) -> None: ...

class TicketEnd(_message.Message):
    __slots__ = ("name", "cities", "points")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CITIES_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    name: str
    cities: _containers.RepeatedScalarFieldContainer[str]
    points: int
    def __init__(self, name: _Optional[str] = ..., cities: _Optional[_Iterable[str]] = ..., points: _Optional[int] = ...) -> None: ...

class MapTicket(_message.Message):
    __slots__ = ("ticket", "points", "long", "starts", "ends")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    LONG_FIELD_NUMBER: _ClassVar[int]
    STARTS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    long: bool
    starts: _containers.RepeatedScalarFieldContainer[str]
    ends: _containers.RepeatedCompositeFieldContainer[TicketEnd]
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., long: _Optional[bool] = ..., starts: _Optional[_Iterable[str]] = ..., ends: _Optional[_Iterable[_Union[TicketEnd, _Mapping]]] = ...) -> None: ...

class TicketDeal(_message.Message):
    __slots__ = ("deal", "keep", "long", "returns_leave_game")
    DEAL_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    LONG_FIELD_NUMBER: _ClassVar[int]
    RETURNS_LEAVE_GAME_FIELD_NUMBER: _ClassVar[int]
    deal: int
    keep: int
    long: int
    returns_leave_game: bool
    def __init__(self, deal: _Optional[int] = ..., keep: _Optional[int] = ..., long: _Optional[int] = ..., returns_leave_game: _Optional[bool] = ...) -> None: ...

class GetMapRequest(_message.Message):
    __slots__ = ("map", "draw", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    draw: bool
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., draw: _Optional[bool] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class GetMapResponse(_message.Message):
    __slots__ = ("name", "cities", "routes", "tickets", "min_players", "max_players", "trains", "stations", "opening_deal", "later_deal", "longest_path_bonus", "globetrotter_bonus", "unbuilt_station_points", "svg", "warnings", "deck", "endless_deck", "face_up_locomotive_ends_turn", "three_locomotive_reset", "players_for_doubles", "tie_breaks", "json")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CITIES_FIELD_NUMBER: _ClassVar[int]
    ROUTES_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    MIN_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    MAX_PLAYERS_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    STATIONS_FIELD_NUMBER: _ClassVar[int]
    OPENING_DEAL_FIELD_NUMBER: _ClassVar[int]
    LATER_DEAL_FIELD_NUMBER: _ClassVar[int]
    LONGEST_PATH_BONUS_FIELD_NUMBER: _ClassVar[int]
    GLOBETROTTER_BONUS_FIELD_NUMBER: _ClassVar[int]
    UNBUILT_STATION_POINTS_FIELD_NUMBER: _ClassVar[int]
    SVG_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    ENDLESS_DECK_FIELD_NUMBER: _ClassVar[int]
    FACE_UP_LOCOMOTIVE_ENDS_TURN_FIELD_NUMBER: _ClassVar[int]
    THREE_LOCOMOTIVE_RESET_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FOR_DOUBLES_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAKS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    name: str
    cities: _containers.RepeatedCompositeFieldContainer[MapCity]
    routes: _containers.RepeatedCompositeFieldContainer[MapRoute]
    tickets: _containers.RepeatedCompositeFieldContainer[MapTicket]
    min_players: int
    max_players: int
    trains: int
    stations: int
    opening_deal: TicketDeal
    later_deal: TicketDeal
    longest_path_bonus: int
    globetrotter_bonus: int
    unbuilt_station_points: int
    svg: str
    warnings: _containers.RepeatedScalarFieldContainer[str]
    deck: _pieces_pb2.Cards
    endless_deck: bool
    face_up_locomotive_ends_turn: bool
    three_locomotive_reset: bool
    players_for_doubles: int
    tie_breaks: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, name: _Optional[str] = ..., cities: _Optional[_Iterable[_Union[MapCity, _Mapping]]] = ..., routes: _Optional[_Iterable[_Union[MapRoute, _Mapping]]] = ..., tickets: _Optional[_Iterable[_Union[MapTicket, _Mapping]]] = ..., min_players: _Optional[int] = ..., max_players: _Optional[int] = ..., trains: _Optional[int] = ..., stations: _Optional[int] = ..., opening_deal: _Optional[_Union[TicketDeal, _Mapping]] = ..., later_deal: _Optional[_Union[TicketDeal, _Mapping]] = ..., longest_path_bonus: _Optional[int] = ..., globetrotter_bonus: _Optional[int] = ..., unbuilt_station_points: _Optional[int] = ..., svg: _Optional[str] = ..., warnings: _Optional[_Iterable[str]] = ..., deck: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., endless_deck: _Optional[bool] = ..., face_up_locomotive_ends_turn: _Optional[bool] = ..., three_locomotive_reset: _Optional[bool] = ..., players_for_doubles: _Optional[int] = ..., tie_breaks: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class DrawPositionRequest(_message.Message):
    __slots__ = ("position", "plan", "threats", "stations", "suggestion", "played", "tickets", "title", "legend", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    THREATS_FIELD_NUMBER: _ClassVar[int]
    STATIONS_FIELD_NUMBER: _ClassVar[int]
    SUGGESTION_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LEGEND_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    plan: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    threats: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    stations: _containers.RepeatedScalarFieldContainer[str]
    suggestion: _moves_pb2.Move
    played: _moves_pb2.Move
    tickets: _pieces_pb2.TicketList
    title: str
    legend: bool
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., plan: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., threats: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., stations: _Optional[_Iterable[str]] = ..., suggestion: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., played: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., tickets: _Optional[_Union[_pieces_pb2.TicketList, _Mapping]] = ..., title: _Optional[str] = ..., legend: _Optional[bool] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class DrawPositionResponse(_message.Message):
    __slots__ = ("svg", "warnings", "json")
    SVG_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    svg: str
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, svg: _Optional[str] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class FindRouteRequest(_message.Message):
    __slots__ = ("map", "from_city", "to_city", "draw", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    from_city: str
    to_city: str
    draw: bool
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., draw: _Optional[bool] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class Stop(_message.Message):
    __slots__ = ("city", "region")
    CITY_FIELD_NUMBER: _ClassVar[int]
    REGION_FIELD_NUMBER: _ClassVar[int]
    city: str
    region: str
    def __init__(self, city: _Optional[str] = ..., region: _Optional[str] = ...) -> None: ...

class Leg(_message.Message):
    __slots__ = ("from_city", "to_city", "length", "colors", "tunnel", "ferry_locomotives", "heading", "bearing", "regions")
    FROM_CITY_FIELD_NUMBER: _ClassVar[int]
    TO_CITY_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    TUNNEL_FIELD_NUMBER: _ClassVar[int]
    FERRY_LOCOMOTIVES_FIELD_NUMBER: _ClassVar[int]
    HEADING_FIELD_NUMBER: _ClassVar[int]
    BEARING_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    from_city: str
    to_city: str
    length: int
    colors: _containers.RepeatedScalarFieldContainer[_pieces_pb2.Color]
    tunnel: bool
    ferry_locomotives: int
    heading: str
    bearing: int
    regions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, from_city: _Optional[str] = ..., to_city: _Optional[str] = ..., length: _Optional[int] = ..., colors: _Optional[_Iterable[_Union[_pieces_pb2.Color, str]]] = ..., tunnel: _Optional[bool] = ..., ferry_locomotives: _Optional[int] = ..., heading: _Optional[str] = ..., bearing: _Optional[int] = ..., regions: _Optional[_Iterable[str]] = ...) -> None: ...

class FindRouteResponse(_message.Message):
    __slots__ = ("cities", "trains", "points", "regions", "stops", "legs", "svg", "warnings", "json")
    CITIES_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    REGIONS_FIELD_NUMBER: _ClassVar[int]
    STOPS_FIELD_NUMBER: _ClassVar[int]
    LEGS_FIELD_NUMBER: _ClassVar[int]
    SVG_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    cities: _containers.RepeatedScalarFieldContainer[str]
    trains: int
    points: int
    regions: _containers.RepeatedScalarFieldContainer[str]
    stops: _containers.RepeatedCompositeFieldContainer[Stop]
    legs: _containers.RepeatedCompositeFieldContainer[Leg]
    svg: str
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, cities: _Optional[_Iterable[str]] = ..., trains: _Optional[int] = ..., points: _Optional[int] = ..., regions: _Optional[_Iterable[str]] = ..., stops: _Optional[_Iterable[_Union[Stop, _Mapping]]] = ..., legs: _Optional[_Iterable[_Union[Leg, _Mapping]]] = ..., svg: _Optional[str] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class CheckMapRequest(_message.Message):
    __slots__ = ("map", "against", "games", "players", "bot", "seed", "format")
    MAP_FIELD_NUMBER: _ClassVar[int]
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    map: _pieces_pb2.Map
    against: _pieces_pb2.Map
    games: int
    players: int
    bot: str
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, map: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., against: _Optional[_Union[_pieces_pb2.Map, _Mapping]] = ..., games: _Optional[int] = ..., players: _Optional[int] = ..., bot: _Optional[str] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class MapFault(_message.Message):
    __slots__ = ("field", "message")
    FIELD_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    field: str
    message: str
    def __init__(self, field: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class MapSummary(_message.Message):
    __slots__ = ("cities", "tracks", "doubles", "spaces", "tunnels", "ferries", "tickets", "ticket_points")
    CITIES_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    DOUBLES_FIELD_NUMBER: _ClassVar[int]
    SPACES_FIELD_NUMBER: _ClassVar[int]
    TUNNELS_FIELD_NUMBER: _ClassVar[int]
    FERRIES_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    TICKET_POINTS_FIELD_NUMBER: _ClassVar[int]
    cities: int
    tracks: int
    doubles: int
    spaces: int
    tunnels: int
    ferries: int
    tickets: int
    ticket_points: int
    def __init__(self, cities: _Optional[int] = ..., tracks: _Optional[int] = ..., doubles: _Optional[int] = ..., spaces: _Optional[int] = ..., tunnels: _Optional[int] = ..., ferries: _Optional[int] = ..., tickets: _Optional[int] = ..., ticket_points: _Optional[int] = ...) -> None: ...

class MapChange(_message.Message):
    __slots__ = ("kind", "name", "before", "after")
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    kind: str
    name: str
    before: str
    after: str
    def __init__(self, kind: _Optional[str] = ..., name: _Optional[str] = ..., before: _Optional[str] = ..., after: _Optional[str] = ...) -> None: ...

class MapDifference(_message.Message):
    __slots__ = ("against", "changes")
    AGAINST_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    against: str
    changes: _containers.RepeatedCompositeFieldContainer[MapChange]
    def __init__(self, against: _Optional[str] = ..., changes: _Optional[_Iterable[_Union[MapChange, _Mapping]]] = ...) -> None: ...

class MispricedTicket(_message.Message):
    __slots__ = ("ticket", "points", "distance")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    distance: int
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., distance: _Optional[int] = ...) -> None: ...

class ColorTotal(_message.Message):
    __slots__ = ("color", "tracks", "spaces")
    COLOR_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    SPACES_FIELD_NUMBER: _ClassVar[int]
    color: _pieces_pb2.Color
    tracks: int
    spaces: int
    def __init__(self, color: _Optional[_Union[_pieces_pb2.Color, str]] = ..., tracks: _Optional[int] = ..., spaces: _Optional[int] = ...) -> None: ...

class ChokePoint(_message.Message):
    __slots__ = ("cities", "tracks", "tickets", "extra_trains", "tickets_cut")
    CITIES_FIELD_NUMBER: _ClassVar[int]
    TRACKS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    EXTRA_TRAINS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_CUT_FIELD_NUMBER: _ClassVar[int]
    cities: _containers.RepeatedScalarFieldContainer[str]
    tracks: int
    tickets: int
    extra_trains: int
    tickets_cut: int
    def __init__(self, cities: _Optional[_Iterable[str]] = ..., tracks: _Optional[int] = ..., tickets: _Optional[int] = ..., extra_trains: _Optional[int] = ..., tickets_cut: _Optional[int] = ...) -> None: ...

class SeatResult(_message.Message):
    __slots__ = ("seat", "win_share", "error", "mean_score")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WIN_SHARE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    MEAN_SCORE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    win_share: float
    error: float
    mean_score: float
    def __init__(self, seat: _Optional[int] = ..., win_share: _Optional[float] = ..., error: _Optional[float] = ..., mean_score: _Optional[float] = ...) -> None: ...

class TicketResult(_message.Message):
    __slots__ = ("ticket", "points", "kept", "completed_share", "win_share", "error")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    COMPLETED_SHARE_FIELD_NUMBER: _ClassVar[int]
    WIN_SHARE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    kept: int
    completed_share: float
    win_share: float
    error: float
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., kept: _Optional[int] = ..., completed_share: _Optional[float] = ..., win_share: _Optional[float] = ..., error: _Optional[float] = ...) -> None: ...

class SelfPlay(_message.Message):
    __slots__ = ("bot", "players", "games", "seats", "tickets")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    players: int
    games: int
    seats: _containers.RepeatedCompositeFieldContainer[SeatResult]
    tickets: _containers.RepeatedCompositeFieldContainer[TicketResult]
    def __init__(self, bot: _Optional[str] = ..., players: _Optional[int] = ..., games: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[SeatResult, _Mapping]]] = ..., tickets: _Optional[_Iterable[_Union[TicketResult, _Mapping]]] = ...) -> None: ...

class CheckMapResponse(_message.Message):
    __slots__ = ("name", "faults", "notes", "summary", "difference", "mispriced_tickets", "colors", "choke_points", "self_play", "warnings", "json")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    DIFFERENCE_FIELD_NUMBER: _ClassVar[int]
    MISPRICED_TICKETS_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    CHOKE_POINTS_FIELD_NUMBER: _ClassVar[int]
    SELF_PLAY_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    name: str
    faults: _containers.RepeatedCompositeFieldContainer[MapFault]
    notes: _containers.RepeatedScalarFieldContainer[str]
    summary: MapSummary
    difference: MapDifference
    mispriced_tickets: _containers.RepeatedCompositeFieldContainer[MispricedTicket]
    colors: _containers.RepeatedCompositeFieldContainer[ColorTotal]
    choke_points: _containers.RepeatedCompositeFieldContainer[ChokePoint]
    self_play: SelfPlay
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, name: _Optional[str] = ..., faults: _Optional[_Iterable[_Union[MapFault, _Mapping]]] = ..., notes: _Optional[_Iterable[str]] = ..., summary: _Optional[_Union[MapSummary, _Mapping]] = ..., difference: _Optional[_Union[MapDifference, _Mapping]] = ..., mispriced_tickets: _Optional[_Iterable[_Union[MispricedTicket, _Mapping]]] = ..., colors: _Optional[_Iterable[_Union[ColorTotal, _Mapping]]] = ..., choke_points: _Optional[_Iterable[_Union[ChokePoint, _Mapping]]] = ..., self_play: _Optional[_Union[SelfPlay, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
