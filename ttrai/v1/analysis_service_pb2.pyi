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

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_DRAW: _ClassVar[Verdict]
    VERDICT_WAIT: _ClassVar[Verdict]
    VERDICT_CLOSE: _ClassVar[Verdict]

class Goal(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GOAL_UNSPECIFIED: _ClassVar[Goal]
    GOAL_TRAINS: _ClassVar[Goal]
    GOAL_POINTS: _ClassVar[Goal]

class Grade(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GRADE_UNSPECIFIED: _ClassVar[Grade]
    GRADE_FORCED: _ClassVar[Grade]
    GRADE_BEST: _ClassVar[Grade]
    GRADE_GOOD: _ClassVar[Grade]
    GRADE_UNCLEAR: _ClassVar[Grade]
    GRADE_INACCURACY: _ClassVar[Grade]
    GRADE_MISTAKE: _ClassVar[Grade]
    GRADE_BLUNDER: _ClassVar[Grade]
    GRADE_REPEAT: _ClassVar[Grade]
VERDICT_UNSPECIFIED: Verdict
VERDICT_DRAW: Verdict
VERDICT_WAIT: Verdict
VERDICT_CLOSE: Verdict
GOAL_UNSPECIFIED: Goal
GOAL_TRAINS: Goal
GOAL_POINTS: Goal
GRADE_UNSPECIFIED: Grade
GRADE_FORCED: Grade
GRADE_BEST: Grade
GRADE_GOOD: Grade
GRADE_UNCLEAR: Grade
GRADE_INACCURACY: Grade
GRADE_MISTAKE: Grade
GRADE_BLUNDER: Grade
GRADE_REPEAT: Grade

class MoveEstimate(_message.Message):
    __slots__ = ("move", "text", "reason", "win_probability", "margin", "error", "loss", "gap_error", "close", "named")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    GAP_ERROR_FIELD_NUMBER: _ClassVar[int]
    CLOSE_FIELD_NUMBER: _ClassVar[int]
    NAMED_FIELD_NUMBER: _ClassVar[int]
    move: _moves_pb2.Move
    text: str
    reason: str
    win_probability: float
    margin: float
    error: float
    loss: float
    gap_error: float
    close: bool
    named: bool
    def __init__(self, move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ..., reason: _Optional[str] = ..., win_probability: _Optional[float] = ..., margin: _Optional[float] = ..., error: _Optional[float] = ..., loss: _Optional[float] = ..., gap_error: _Optional[float] = ..., close: _Optional[bool] = ..., named: _Optional[bool] = ...) -> None: ...

class AdviseRequest(_message.Message):
    __slots__ = ("position", "moves", "bot", "budget", "seed", "top", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    moves: _containers.RepeatedCompositeFieldContainer[_moves_pb2.Move]
    bot: str
    budget: _pieces_pb2.Budget
    seed: int
    top: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., moves: _Optional[_Iterable[_Union[_moves_pb2.Move, _Mapping]]] = ..., bot: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., top: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class AdviseResponse(_message.Message):
    __slots__ = ("moves", "summary", "playouts", "elapsed_ms", "warnings", "json")
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedCompositeFieldContainer[MoveEstimate]
    summary: str
    playouts: int
    elapsed_ms: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, moves: _Optional[_Iterable[_Union[MoveEstimate, _Mapping]]] = ..., summary: _Optional[str] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class TicketOutlook(_message.Message):
    __slots__ = ("ticket", "points", "finish_probability")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    FINISH_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    finish_probability: float
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., finish_probability: _Optional[float] = ...) -> None: ...

class KeepEstimate(_message.Message):
    __slots__ = ("move", "text", "reason", "win_probability", "margin", "error", "loss", "gap_error", "close", "extra_trains", "extra_turns", "finish_probability", "expected_points", "tickets")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    GAP_ERROR_FIELD_NUMBER: _ClassVar[int]
    CLOSE_FIELD_NUMBER: _ClassVar[int]
    EXTRA_TRAINS_FIELD_NUMBER: _ClassVar[int]
    EXTRA_TURNS_FIELD_NUMBER: _ClassVar[int]
    FINISH_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_POINTS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    move: _moves_pb2.Move
    text: str
    reason: str
    win_probability: float
    margin: float
    error: float
    loss: float
    gap_error: float
    close: bool
    extra_trains: int
    extra_turns: int
    finish_probability: float
    expected_points: float
    tickets: _containers.RepeatedCompositeFieldContainer[TicketOutlook]
    def __init__(self, move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ..., reason: _Optional[str] = ..., win_probability: _Optional[float] = ..., margin: _Optional[float] = ..., error: _Optional[float] = ..., loss: _Optional[float] = ..., gap_error: _Optional[float] = ..., close: _Optional[bool] = ..., extra_trains: _Optional[int] = ..., extra_turns: _Optional[int] = ..., finish_probability: _Optional[float] = ..., expected_points: _Optional[float] = ..., tickets: _Optional[_Iterable[_Union[TicketOutlook, _Mapping]]] = ...) -> None: ...

class DrawEstimate(_message.Message):
    __slots__ = ("verdict", "gain", "gain_error", "win_probability", "best_other")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    GAIN_FIELD_NUMBER: _ClassVar[int]
    GAIN_ERROR_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    BEST_OTHER_FIELD_NUMBER: _ClassVar[int]
    verdict: Verdict
    gain: float
    gain_error: float
    win_probability: float
    best_other: MoveEstimate
    def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., gain: _Optional[float] = ..., gain_error: _Optional[float] = ..., win_probability: _Optional[float] = ..., best_other: _Optional[_Union[MoveEstimate, _Mapping]] = ...) -> None: ...

class WeighTicketsRequest(_message.Message):
    __slots__ = ("position", "budget", "seed", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    budget: _pieces_pb2.Budget
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class WeighTicketsResponse(_message.Message):
    __slots__ = ("keeps", "draw", "summary", "games", "playouts", "elapsed_ms", "warnings", "json")
    KEEPS_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    keeps: _containers.RepeatedCompositeFieldContainer[KeepEstimate]
    draw: DrawEstimate
    summary: str
    games: int
    playouts: int
    elapsed_ms: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, keeps: _Optional[_Iterable[_Union[KeepEstimate, _Mapping]]] = ..., draw: _Optional[_Union[DrawEstimate, _Mapping]] = ..., summary: _Optional[str] = ..., games: _Optional[int] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class PlanStep(_message.Message):
    __slots__ = ("route", "length", "points", "pay", "missing", "extra_cards")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PAY_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    EXTRA_CARDS_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    length: int
    points: int
    pay: _pieces_pb2.Cards
    missing: _pieces_pb2.Cards
    extra_cards: int
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., length: _Optional[int] = ..., points: _Optional[int] = ..., pay: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., missing: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., extra_cards: _Optional[int] = ...) -> None: ...

class PlanStation(_message.Message):
    __slots__ = ("city", "route", "built")
    CITY_FIELD_NUMBER: _ClassVar[int]
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    BUILT_FIELD_NUMBER: _ClassVar[int]
    city: str
    route: _pieces_pb2.Route
    built: bool
    def __init__(self, city: _Optional[str] = ..., route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., built: _Optional[bool] = ...) -> None: ...

class Threat(_message.Message):
    __slots__ = ("route", "detour_trains", "detour", "tickets_lost", "points_lost")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    DETOUR_TRAINS_FIELD_NUMBER: _ClassVar[int]
    DETOUR_FIELD_NUMBER: _ClassVar[int]
    TICKETS_LOST_FIELD_NUMBER: _ClassVar[int]
    POINTS_LOST_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    detour_trains: int
    detour: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    tickets_lost: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    points_lost: int
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., detour_trains: _Optional[int] = ..., detour: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., tickets_lost: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., points_lost: _Optional[int] = ...) -> None: ...

class PlanRequest(_message.Message):
    __slots__ = ("position", "goal", "budget", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    goal: Goal
    budget: _pieces_pb2.Budget
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., goal: _Optional[_Union[Goal, str]] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class PlanResponse(_message.Message):
    __slots__ = ("routes", "trains", "tickets", "optimal", "goal", "abandoned", "ticket_points", "turns", "missing_cards", "steps", "stations", "threats", "warnings", "ending", "json")
    ROUTES_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    OPTIMAL_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ABANDONED_FIELD_NUMBER: _ClassVar[int]
    TICKET_POINTS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    MISSING_CARDS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    STATIONS_FIELD_NUMBER: _ClassVar[int]
    THREATS_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    routes: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Route]
    trains: int
    tickets: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    optimal: bool
    goal: Goal
    abandoned: _containers.RepeatedCompositeFieldContainer[_pieces_pb2.Ticket]
    ticket_points: int
    turns: int
    missing_cards: _pieces_pb2.Cards
    steps: _containers.RepeatedCompositeFieldContainer[PlanStep]
    stations: _containers.RepeatedCompositeFieldContainer[PlanStation]
    threats: _containers.RepeatedCompositeFieldContainer[Threat]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    ending: str
    json: _struct_pb2.Struct
    def __init__(self, routes: _Optional[_Iterable[_Union[_pieces_pb2.Route, _Mapping]]] = ..., trains: _Optional[int] = ..., tickets: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., optimal: _Optional[bool] = ..., goal: _Optional[_Union[Goal, str]] = ..., abandoned: _Optional[_Iterable[_Union[_pieces_pb2.Ticket, _Mapping]]] = ..., ticket_points: _Optional[int] = ..., turns: _Optional[int] = ..., missing_cards: _Optional[_Union[_pieces_pb2.Cards, _Mapping]] = ..., steps: _Optional[_Iterable[_Union[PlanStep, _Mapping]]] = ..., stations: _Optional[_Iterable[_Union[PlanStation, _Mapping]]] = ..., threats: _Optional[_Iterable[_Union[Threat, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ..., ending: _Optional[str] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class LikelyTicket(_message.Message):
    __slots__ = ("ticket", "points", "probability", "trains_needed")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    TRAINS_NEEDED_FIELD_NUMBER: _ClassVar[int]
    ticket: _pieces_pb2.Ticket
    points: int
    probability: float
    trains_needed: int
    def __init__(self, ticket: _Optional[_Union[_pieces_pb2.Ticket, _Mapping]] = ..., points: _Optional[int] = ..., probability: _Optional[float] = ..., trains_needed: _Optional[int] = ...) -> None: ...

class LikelyRoute(_message.Message):
    __slots__ = ("route", "probability")
    ROUTE_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    route: _pieces_pb2.Route
    probability: float
    def __init__(self, route: _Optional[_Union[_pieces_pb2.Route, _Mapping]] = ..., probability: _Optional[float] = ...) -> None: ...

class Rival(_message.Message):
    __slots__ = ("name", "trains", "ticket_count", "earliest_end", "likely_end", "tickets", "routes")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    TICKET_COUNT_FIELD_NUMBER: _ClassVar[int]
    EARLIEST_END_FIELD_NUMBER: _ClassVar[int]
    LIKELY_END_FIELD_NUMBER: _ClassVar[int]
    TICKETS_FIELD_NUMBER: _ClassVar[int]
    ROUTES_FIELD_NUMBER: _ClassVar[int]
    name: str
    trains: int
    ticket_count: int
    earliest_end: int
    likely_end: int
    tickets: _containers.RepeatedCompositeFieldContainer[LikelyTicket]
    routes: _containers.RepeatedCompositeFieldContainer[LikelyRoute]
    def __init__(self, name: _Optional[str] = ..., trains: _Optional[int] = ..., ticket_count: _Optional[int] = ..., earliest_end: _Optional[int] = ..., likely_end: _Optional[int] = ..., tickets: _Optional[_Iterable[_Union[LikelyTicket, _Mapping]]] = ..., routes: _Optional[_Iterable[_Union[LikelyRoute, _Mapping]]] = ...) -> None: ...

class ReadRivalsRequest(_message.Message):
    __slots__ = ("position", "samples", "seed", "format")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    position: _positions_pb2.Position
    samples: int
    seed: int
    format: _pieces_pb2.Format
    def __init__(self, position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ..., samples: _Optional[int] = ..., seed: _Optional[int] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ReadRivalsResponse(_message.Message):
    __slots__ = ("rivals", "samples", "warnings", "json")
    RIVALS_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    rivals: _containers.RepeatedCompositeFieldContainer[Rival]
    samples: int
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, rivals: _Optional[_Iterable[_Union[Rival, _Mapping]]] = ..., samples: _Optional[int] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GradeThresholds(_message.Message):
    __slots__ = ("inaccuracy", "mistake", "blunder")
    INACCURACY_FIELD_NUMBER: _ClassVar[int]
    MISTAKE_FIELD_NUMBER: _ClassVar[int]
    BLUNDER_FIELD_NUMBER: _ClassVar[int]
    inaccuracy: float
    mistake: float
    blunder: float
    def __init__(self, inaccuracy: _Optional[float] = ..., mistake: _Optional[float] = ..., blunder: _Optional[float] = ...) -> None: ...

class PlayerReview(_message.Message):
    __slots__ = ("name", "decisions", "skipped", "inaccuracies", "mistakes", "blunders", "lost", "luck", "start", "result")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    INACCURACIES_FIELD_NUMBER: _ClassVar[int]
    MISTAKES_FIELD_NUMBER: _ClassVar[int]
    BLUNDERS_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    name: str
    decisions: int
    skipped: int
    inaccuracies: int
    mistakes: int
    blunders: int
    lost: float
    luck: float
    start: float
    result: float
    def __init__(self, name: _Optional[str] = ..., decisions: _Optional[int] = ..., skipped: _Optional[int] = ..., inaccuracies: _Optional[int] = ..., mistakes: _Optional[int] = ..., blunders: _Optional[int] = ..., lost: _Optional[float] = ..., luck: _Optional[float] = ..., start: _Optional[float] = ..., result: _Optional[float] = ...) -> None: ...

class BetterMove(_message.Message):
    __slots__ = ("move", "text", "reason")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    move: _moves_pb2.Move
    text: str
    reason: str
    def __init__(self, move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class DecisionReview(_message.Message):
    __slots__ = ("number", "seat", "player", "move", "text", "grade", "win_probability", "best_win_probability", "loss", "loss_error", "better", "luck", "assumed", "log_number", "repeats", "chances_before", "chances", "position")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    GRADE_FIELD_NUMBER: _ClassVar[int]
    WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    BEST_WIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    LOSS_FIELD_NUMBER: _ClassVar[int]
    LOSS_ERROR_FIELD_NUMBER: _ClassVar[int]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    LUCK_FIELD_NUMBER: _ClassVar[int]
    ASSUMED_FIELD_NUMBER: _ClassVar[int]
    LOG_NUMBER_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    CHANCES_BEFORE_FIELD_NUMBER: _ClassVar[int]
    CHANCES_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    number: int
    seat: int
    player: str
    move: _moves_pb2.Move
    text: str
    grade: Grade
    win_probability: float
    best_win_probability: float
    loss: float
    loss_error: float
    better: BetterMove
    luck: float
    assumed: _containers.RepeatedScalarFieldContainer[str]
    log_number: int
    repeats: int
    chances_before: _containers.RepeatedScalarFieldContainer[float]
    chances: _containers.RepeatedScalarFieldContainer[float]
    position: _positions_pb2.Position
    def __init__(self, number: _Optional[int] = ..., seat: _Optional[int] = ..., player: _Optional[str] = ..., move: _Optional[_Union[_moves_pb2.Move, _Mapping]] = ..., text: _Optional[str] = ..., grade: _Optional[_Union[Grade, str]] = ..., win_probability: _Optional[float] = ..., best_win_probability: _Optional[float] = ..., loss: _Optional[float] = ..., loss_error: _Optional[float] = ..., better: _Optional[_Union[BetterMove, _Mapping]] = ..., luck: _Optional[float] = ..., assumed: _Optional[_Iterable[str]] = ..., log_number: _Optional[int] = ..., repeats: _Optional[int] = ..., chances_before: _Optional[_Iterable[float]] = ..., chances: _Optional[_Iterable[float]] = ..., position: _Optional[_Union[_positions_pb2.Position, _Mapping]] = ...) -> None: ...

class SkippedDecision(_message.Message):
    __slots__ = ("number", "seat", "player", "reason", "log_number")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LOG_NUMBER_FIELD_NUMBER: _ClassVar[int]
    number: int
    seat: int
    player: str
    reason: str
    log_number: int
    def __init__(self, number: _Optional[int] = ..., seat: _Optional[int] = ..., player: _Optional[str] = ..., reason: _Optional[str] = ..., log_number: _Optional[int] = ...) -> None: ...

class GameResult(_message.Message):
    __slots__ = ("text", "totals", "shares")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    SHARES_FIELD_NUMBER: _ClassVar[int]
    text: str
    totals: _containers.RepeatedScalarFieldContainer[int]
    shares: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, text: _Optional[str] = ..., totals: _Optional[_Iterable[int]] = ..., shares: _Optional[_Iterable[float]] = ...) -> None: ...

class GameReview(_message.Message):
    __slots__ = ("game", "bot", "thresholds", "players", "decisions", "skipped", "playouts", "elapsed_ms", "assumed", "charted", "result", "stopped")
    GAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    THRESHOLDS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    PLAYOUTS_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    ASSUMED_FIELD_NUMBER: _ClassVar[int]
    CHARTED_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    game: str
    bot: str
    thresholds: GradeThresholds
    players: _containers.RepeatedCompositeFieldContainer[PlayerReview]
    decisions: _containers.RepeatedCompositeFieldContainer[DecisionReview]
    skipped: _containers.RepeatedCompositeFieldContainer[SkippedDecision]
    playouts: int
    elapsed_ms: float
    assumed: _containers.RepeatedScalarFieldContainer[str]
    charted: _containers.RepeatedScalarFieldContainer[str]
    result: GameResult
    stopped: bool
    def __init__(self, game: _Optional[str] = ..., bot: _Optional[str] = ..., thresholds: _Optional[_Union[GradeThresholds, _Mapping]] = ..., players: _Optional[_Iterable[_Union[PlayerReview, _Mapping]]] = ..., decisions: _Optional[_Iterable[_Union[DecisionReview, _Mapping]]] = ..., skipped: _Optional[_Iterable[_Union[SkippedDecision, _Mapping]]] = ..., playouts: _Optional[int] = ..., elapsed_ms: _Optional[float] = ..., assumed: _Optional[_Iterable[str]] = ..., charted: _Optional[_Iterable[str]] = ..., result: _Optional[_Union[GameResult, _Mapping]] = ..., stopped: _Optional[bool] = ...) -> None: ...

class ReviewRequest(_message.Message):
    __slots__ = ("record", "players", "bot", "budget", "seed", "page", "format")
    RECORD_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    record: _positions_pb2.Record
    players: _containers.RepeatedScalarFieldContainer[str]
    bot: str
    budget: _pieces_pb2.Budget
    seed: int
    page: bool
    format: _pieces_pb2.Format
    def __init__(self, record: _Optional[_Union[_positions_pb2.Record, _Mapping]] = ..., players: _Optional[_Iterable[str]] = ..., bot: _Optional[str] = ..., budget: _Optional[_Union[_pieces_pb2.Budget, _Mapping]] = ..., seed: _Optional[int] = ..., page: _Optional[bool] = ..., format: _Optional[_Union[_pieces_pb2.Format, str]] = ...) -> None: ...

class ReviewResponse(_message.Message):
    __slots__ = ("done", "total", "review", "page", "warnings", "json")
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    done: int
    total: int
    review: GameReview
    page: str
    warnings: _containers.RepeatedScalarFieldContainer[str]
    json: _struct_pb2.Struct
    def __init__(self, done: _Optional[int] = ..., total: _Optional[int] = ..., review: _Optional[_Union[GameReview, _Mapping]] = ..., page: _Optional[str] = ..., warnings: _Optional[_Iterable[str]] = ..., json: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...
