"""A tournament bot at a gRPC address: any server that answers `BotService.Suggest`."""

import os

import grpc

from ttrai.arena.entrants import Entrant
from ttrai.arena.outcome import Cause
from ttrai.arena.outside import BotFault, OutsideBot, describe, read_advice
from ttrai.arena.settings import Settings
from ttrai.bot import Advice, Budget
from ttrai.errors import InvalidInput
from ttrai.game import Json, Position
from ttrai.v1.bot_service_pb2 import SuggestRequest
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_service.client import Client, ServiceError
from ttrai_service.convert import to_json, to_message


class _TypedClient(Client):
    def suggest_typed(self, request: Json, timeout: float) -> Json:
        """Typed messages both ways, so that someone else's server need not offer the JSON forms."""
        message = to_message(SuggestRequest, request)
        reply: Json = to_json(self._stubs["Suggest"](message, timeout=timeout, metadata=self._metadata))
        return reply


class RemoteBot(OutsideBot):
    """Its settings `tls`, `ca` and `key_env` are for the connection, and the rest name the server's bot."""

    def __init__(self, entrant: Entrant, settings: Settings) -> None:
        super().__init__(entrant, settings)
        own = dict(entrant.settings)
        self._tls = own.pop("tls", "false").lower()
        self._ca = own.pop("ca", None)
        # The key itself would end up in the report, so the spec names the variable that holds it.
        self._key_env = own.pop("key_env", None)
        self._bot = ":".join([own.pop("bot", DEFAULT_BOT), *(f"{key}={value}" for key, value in own.items())])
        self._client: _TypedClient | None = None

    def start(self) -> str:
        if self._client is None:
            self._client = self._connect()
            try:
                self._client.wait_until_ready(self.settings.limits.startup_s)
            except ServiceError as error:
                self.stop()
                raise InvalidInput(str(error)) from None
        return f"{self._bot} at {self.entrant.target}"

    def suggest(self, position: Position, budget: Budget, seed: int) -> Advice:
        assert self._client, "start comes first"
        spend = self.budget.to_json() | {"threads": self.budget.threads}
        request = {"position": describe(position), "bot": self._bot, "budget": spend, "seed": seed}
        try:
            reply = self._client.suggest_typed(request, self.settings.limits.move_s(self.budget))
        except grpc.RpcError as error:
            cause = Cause.TIMEOUT if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED else Cause.CRASH
            raise BotFault(cause, f"{error.code().name}: {error.details()}") from None
        return read_advice(position, reply)

    def stop(self, *, at_once: bool = False) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def _connect(self) -> _TypedClient:
        if self._tls not in ("true", "false"):
            raise InvalidInput(f"tls is true or false, not {self._tls!r}")
        if self._key_env and self._key_env not in os.environ:
            raise InvalidInput(f"the environment variable {self._key_env} is not set")
        key = os.environ[self._key_env] if self._key_env else None
        try:
            return _TypedClient(self.entrant.target, api_key=key, tls=self._tls == "true", ca=self._ca)
        except OSError as error:
            raise InvalidInput(f"cannot read {self._ca}: {error.strerror}") from None
