"""A Python client of the service. `suggest` is `ttrai_bots.suggest`, with the thinking done elsewhere."""

import time
from collections.abc import Callable, Generator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

import grpc
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ttrai.board import notation
from ttrai.board.kind import BOARD
from ttrai.board.maps import load_map
from ttrai.bot import Advice, Budget, Suggestion
from ttrai.errors import Fault, IllegalMove, InvalidInput
from ttrai.game import Json, Move, Position
from ttrai.games import game_of, read_position
from ttrai.names import unknown
from ttrai_service.convert import to_json, to_request
from ttrai_service.methods import METHODS, Method
from ttrai_service.settings import DEFAULT_PORT

_CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", 64 * 2**20),  # A review's page can pass the usual 4 MiB.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2_000),
)
_HEALTH_POLL_SECONDS = 0.05
_Ids = Mapping[Any, str | int | None]


class ServiceError(Exception):
    """A call that failed for some cause other than bad input."""

    def __init__(self, code: str, reason: str, message: str) -> None:
        super().__init__(code, reason, message)
        self.code = code
        """The gRPC status, such as `UNAVAILABLE`."""
        self.reason = reason
        """Such as `STALE_MOVE`. Empty if the call never reached the service."""

    def __str__(self) -> str:
        return f"{self.reason or self.code}: {self.args[2]}"


class Client:
    """A connection to `ttrai serve`, which threads may share.

    Bad input raises `InvalidInput`, as it does in process. Any other failure raises `ServiceError`.
    """

    def __init__(
        self,
        address: str = f"127.0.0.1:{DEFAULT_PORT}",
        *,
        api_key: str | None = None,
        tls: bool = False,
        ca: Path | str | None = None,
        timeout: float | None = None,
    ) -> None:
        """`ca` is a PEM file of certificates to trust, and implies `tls`. `timeout` is seconds a call."""
        if tls or ca:
            credentials = grpc.ssl_channel_credentials(Path(ca).read_bytes() if ca else None)
            self._channel = grpc.secure_channel(address, credentials, _CHANNEL_OPTIONS)
        else:
            self._channel = grpc.insecure_channel(address, _CHANNEL_OPTIONS)
        self._metadata = (("authorization", f"Bearer {api_key}"),) if api_key else ()
        self._timeout = timeout
        self._stubs: dict[str, Any] = {name: self._stub(method) for name, method in METHODS.items()}

    def _stub(self, method: Method) -> Any:
        make: Any = self._channel.unary_stream if method.streams else self._channel.unary_unary
        return make(method.path, method.request.SerializeToString, method.response.FromString)

    def suggest(
        self,
        position: Position | Mapping[str, Any],
        bot: str = "expert",
        budget: Budget | None = None,
        seed: int | None = None,
        *,
        timeout: float | None = None,
    ) -> Advice:
        """A built-in bot's best moves for a position, given as an object or as its JSON.

        Without `budget`, the JSON's own is used, or else the default.
        """
        if isinstance(position, Mapping):
            data = dict(position)
        else:
            data = position.to_json()
            if position.allowed is not None:
                data["legal_moves"] = [move.to_json() for move in position.allowed]
        spend = budget and budget.to_json() | {"threads": budget.threads}
        try:
            reply = self.call("Suggest", position=data, bot=bot, budget=spend, seed=seed, timeout=timeout)
        except InvalidInput:
            read_position(data)  # A fault of the position is named as it is in process.
            raise
        read_move, ids = _move_reader(position)
        suggestions = [_suggestion(read_move, ids, **one) for one in reply["suggestions"]]
        return Advice(suggestions, reply["playouts"], reply["elapsed_ms"])

    def call(self, method: str, /, *, timeout: float | None = None, **request: Any) -> Json:
        """Make any call that has one reply, such as `call("CreateGame", seats=[...])`.

        Both ways, positions, moves, records and maps are the plain JSON that the command line uses.
        """
        try:
            reply: Json = to_json(self._send(method, request, timeout, streams=False).json)
        except grpc.RpcError as error:
            raise _failure(error) from None
        return reply

    def stream(
        self, method: str, /, *, timeout: float | None = None, **request: Any
    ) -> Generator[Json, None, None]:
        """Like `call`, for one with many replies. Closing the generator cancels the call."""
        replies = self._send(method, request, timeout, streams=True)
        try:
            for reply in replies:
                yield to_json(reply.json)
        except grpc.RpcError as error:
            raise _failure(error) from None
        finally:
            replies.cancel()

    def _send(self, name: str, request: Json, timeout: float | None, *, streams: bool) -> Any:
        if name not in METHODS:
            raise InvalidInput(unknown("call", name, METHODS))
        if METHODS[name].streams != streams:
            raise InvalidInput(f"make {name} with Client.{'call' if streams else 'stream'}")
        message = to_request(METHODS[name].request, request | {"format": "json"})
        timeout = self._timeout if timeout is None else timeout
        return self._stubs[name](message, timeout=timeout, metadata=self._metadata)

    def wait_until_ready(self, timeout: float = 120) -> None:
        """Wait until the server is up and its bots are loaded."""
        health, deadline = health_pb2_grpc.HealthStub(self._channel), time.monotonic() + timeout
        try:
            while True:
                left = deadline - time.monotonic()
                reply = health.Check(health_pb2.HealthCheckRequest(), timeout=left, wait_for_ready=True)
                if reply.status == reply.SERVING:
                    return
                time.sleep(_HEALTH_POLL_SECONDS)
        except grpc.RpcError as error:
            # Someone's own bot server may have no health service. It answered, so it is up.
            if error.code() != grpc.StatusCode.UNIMPLEMENTED:
                message = f"the server was not ready within {timeout:g} s"
                raise ServiceError("UNAVAILABLE", "", message) from None

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _move_reader(position: Position | Mapping[str, Any]) -> tuple[Callable[[Json], Move], _Ids]:
    """How to read the moves of a reply, and the caller's ids for them.

    The server has checked the position, and a move of the board game needs only the map.
    """
    if isinstance(position, Mapping):
        if position.get("legal_moves") is None and game_of(position) is BOARD:
            return partial(notation.read_move, load_map(position.get("map") or "usa")), {}
        position = read_position(position)
    return position.read_move, position.allowed or {}


def _suggestion(
    read_move: Callable[[Json], Move], ids: _Ids, move: Json, reason: str, **estimates: Any
) -> Suggestion:
    played = read_move({key: value for key, value in move.items() if key != "id"})
    names = ("win_probability", "margin", "error", "gap_error")
    numbers: Json = {name: float(estimates[name]) for name in names if estimates.get(name) is not None}
    return Suggestion(played, reason, **numbers, id=ids.get(played))


def _failure(error: Any) -> Exception:
    """The exception that a failed call stands for."""
    status = Status.FromString(dict(error.trailing_metadata() or ()).get("grpc-status-details-bin", b""))
    info, bad_request = ErrorInfo(), BadRequest()
    for detail in status.details:
        detail.Unpack(info) or detail.Unpack(bad_request)
    if error.code() != grpc.StatusCode.INVALID_ARGUMENT or not info.reason:
        return ServiceError(error.code().name, info.reason, error.details())
    faults = [Fault(fault.field, fault.description) for fault in bad_request.field_violations]
    return IllegalMove(faults) if info.reason == "ILLEGAL_MOVE" else InvalidInput(faults)
