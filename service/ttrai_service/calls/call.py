"""One call's request, read into the library's objects, and the limits that it is held to."""

import dataclasses
import secrets
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from ttrai.board.map import Map
from ttrai.board.maps import load_map
from ttrai.board.maps.notes import collect_notes
from ttrai.board.position import BoardPosition
from ttrai.bot import Budget
from ttrai.errors import Fault, InvalidInput
from ttrai.files import parse
from ttrai.game import Json, Position, Record
from ttrai.games import DEFAULT_GAME, game_kind, read_position, read_record
from ttrai.schema import check_player_names
from ttrai_bots.board.analysis.checks import board_position
from ttrai_bots.catalog import names_file
from ttrai_service.bot_specs import own_budget
from ttrai_service.convert import Text
from ttrai_service.deals import DealSpec
from ttrai_service.refusals import Reason, Refusal, within
from ttrai_service.settings import Limits
from ttrai_service.workers import Workers

DEFAULT_MAP = "usa"
_LONGEST_SPEC = 400


def opened(document: Any, field: str) -> Any:
    """A position, record or map as JSON, parsed first if it came as text."""
    if document is None:
        raise InvalidInput("this field is required", field)
    if not isinstance(document, Text):
        return document
    with within(field):
        return parse(document.content)


@dataclasses.dataclass
class Call:
    """No reader here is given a folder, so nothing in a request can name a file."""

    request: Json
    arrived: float
    """By `time.perf_counter`."""
    caller: str
    """Stands for the API key, if there is one."""
    only_players: tuple[str, ...] | None = None
    """If a game's token stood in for the key, the players of that game."""
    map_notes: list[str] = dataclasses.field(default_factory=list)
    """On the maps that the request holds. The reply has them among its `warnings`."""

    @contextmanager
    def reading(self, field: str) -> Iterator[None]:
        """For reading a field that may hold a map: its faults name the field, and its notes are kept."""
        with within(field), collect_notes(self.map_notes):
            yield

    def with_notes(self, reply: Json) -> Json:
        if not self.map_notes:
            return reply
        return reply | {"warnings": list(dict.fromkeys([*self.map_notes, *reply.get("warnings", ())]))}

    def get(self, field: str, default: Any = None) -> Any:
        return self.request.get(field, default)

    def required(self, field: str) -> Any:
        """A field's value. One that came as text is parsed, which can be slow: keep off the event loop."""
        return opened(self.get(field), field)

    @cached_property
    def position_json(self) -> Any:
        return self.required("position")

    def position(self, *, to_play: bool = True) -> Position:
        data = self.position_json
        with self.reading("position"):
            position = read_position(data, to_play=to_play)
        self._check_players(position.names, "position")
        return position

    def board_position(self, *, to_play: bool = True) -> BoardPosition:
        position = self.position(to_play=to_play)
        with within("position"):
            return board_position(position, "this call")

    def record(self) -> Record:
        data = self.required("record")
        with self.reading("record"):
            record = read_record(data)
        self._check_players(record.names, "record")
        return record

    def _check_players(self, names: tuple[str, ...], field: str) -> None:
        if self.only_players not in (None, names):
            raise Refusal(Reason.BAD_TOKEN, "this is not the game that the token is for", field)

    def map(self, field: str = "map") -> Map:
        source = opened(self.get(field) or DEFAULT_MAP, field)
        with self.reading(field):
            return load_map(source)

    def seed(self) -> int:
        """The request's seed, or a fresh one."""
        return int(self.request["seed"]) if "seed" in self.request else secrets.randbits(63)

    def deal(self, names: list[str], names_field: str) -> DealSpec:
        """A new game from the request's `game`, `options` and `seed`."""
        kind = game_kind(self.get("game", DEFAULT_GAME))
        options = {key: opened(value, f"options.{key}") for key, value in self.get("options", {}).items()}
        try:
            with self.reading("options"):
                options = kind.read_options(options, len(names))
        except InvalidInput as error:
            raise InvalidInput(
                Fault(names_field if field == "options.players" else field, message)
                for field, message in error.faults
            ) from None
        return DealSpec(
            kind.name, check_player_names(names, 0, len(names), names_field), options, self.seed()
        )


class Calls:
    """The calls of one service. Each is a method, named as in the protos but in snake case."""

    def __init__(self, limits: Limits, workers: Workers) -> None:
        self.limits = limits
        self.workers = workers

    def check_budget(self, asked: Mapping[str, Any], field: str) -> Budget:
        budget = Budget(**asked)
        limits = self.limits
        most = {
            "time_ms": limits.max_time_ms,
            "playouts": limits.max_playouts,
            "threads": limits.max_searches,
        }
        for name, value in asked.items():
            if value > most[name]:
                message = f"this server allows {name} up to {most[name]:,}, not {value:,.0f}"
                raise Refusal(Reason.OVER_LIMIT, message, f"{field}.{name}" if "budget" in field else field)
        return budget

    def check_spec(self, spec: str, field: str = "bot") -> Json:
        """The part of a budget that a spec such as `expert:time_ms=50` sets for itself, if within limits."""
        if len(spec) > _LONGEST_SPEC:
            raise InvalidInput(f"a bot is named in at most {_LONGEST_SPEC} characters", field)
        if names_file(spec):
            raise InvalidInput(
                "a request cannot name a file, so the bot must play with its own weights", field
            )
        try:
            own = own_budget(spec)
            self.check_budget(own, field)
        except ValueError as error:
            cause = error if isinstance(error, InvalidInput) else "a budget in it is not a valid number"
            raise InvalidInput(str(cause), field) from None
        return own

    def threads(self, call: Call, spec: str = "", field: str = "bot") -> int:
        """How much room a call's search needs. This checks its budget before anything slow is done."""
        budget = self.check_budget(call.get("budget", {}), "budget")
        return int(self.check_spec(spec, field).get("threads", budget.threads))

    def budget(self, call: Call, stop: threading.Event, default: Budget) -> Budget:
        """The request's budget, or its position's, or else the default held to the limits."""
        asked = dict(call.get("budget", {}))
        threads = asked.pop("threads", default.threads)
        if not asked and "position" in call.request and call.position_json.get("budget") is not None:
            with within("position"):
                asked = Budget.from_json(call.position_json["budget"]).to_json()
            self.check_budget(asked, "position.budget")
        if not asked:
            most = {"time_ms": self.limits.max_time_ms, "playouts": self.limits.max_playouts}
            asked = {name: min(value, most[name]) for name, value in default.to_json().items()}
        return Budget(**asked, threads=threads, stop=stop)


C = TypeVar("C", bound=Calls)


def brief(work: Callable[[C, Call], Json]) -> Callable[[C, Call], Awaitable[Json]]:
    """Marks a call that has no budget to spend, and runs it on a thread."""
    return lambda calls, call: calls.workers.brief(work, calls, call)


def search(work: Callable[[C, Call, threading.Event], Json]) -> Callable[[C, Call], Awaitable[Json]]:
    """Marks a call that counts as a search. It is given an event that says when to stop."""
    return lambda calls, call: calls.workers.search(
        calls.threads(call, call.get("bot", "")), lambda stop: work(calls, call, stop)
    )
