"""HostService: games that the server keeps, between people and bots."""

from collections.abc import AsyncGenerator

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai_service.calls.bots import Suggesting, seat_bot
from ttrai_service.calls.call import Call
from ttrai_service.hosting.game import PERSON, HostedSetup, digest
from ttrai_service.hosting.live import LiveGames
from ttrai_service.settings import Limits
from ttrai_service.workers import Workers

# Repeating a create gives its tokens again, so its id must be as hard to guess as they are.
_SHORTEST_REQUEST_ID = 16


class HostCalls(Suggesting):
    def __init__(self, limits: Limits, workers: Workers, games: LiveGames) -> None:
        super().__init__(limits, workers)
        self._games = games
        self._host = games.host

    async def create_game(self, call: Call) -> Json:
        request_id = call.get("request_id")
        if request_id and len(request_id) < _SHORTEST_REQUEST_ID:
            message = f"it needs at least {_SHORTEST_REQUEST_ID} random characters, such as a UUID"
            raise InvalidInput(message, "request_id")
        setup = await self.workers.brief(self._setup, call)
        return await self._games.create(setup, request_id and digest(call.caller, request_id))

    def _setup(self, call: Call) -> HostedSetup:
        seats = call.get("seats", [])
        bots = [seat.get("bot", PERSON).strip() for seat in seats]
        names = [seat.get("name") or f"Player {number}" for number, seat in enumerate(seats, 1)]
        deal = call.deal(names, "seats")
        for seat, bot in enumerate(bots):
            if bot != PERSON:
                self.check_spec(bot, f"seats[{seat}].bot")
                seat_bot(bot, deal.game, f"seats[{seat}].bot")
        asked_for = digest(deal.game, deal.names, deal.options, bots, call.get("seed"))
        return HostedSetup.new(deal, bots, "seed" in call.request, asked_for)

    async def get_game(self, call: Call) -> Json:
        return {"view": await self._games.run(self._host.view, *_game_and_token(call), call.get("version"))}

    async def submit_move(self, call: Call) -> Json:
        version, move = call.required("version"), call.required("move")
        return await self._games.run(self._host.submit, *_game_and_token(call), version, move)

    def watch_game(self, call: Call) -> AsyncGenerator[Json, None]:
        return self._games.watch(*_game_and_token(call), call.get("after_event", 0))

    async def get_hint(self, call: Call) -> Json:
        position = await self._games.run(self._host.position_to_play, *_game_and_token(call))
        return await self.suggestion(call, lambda: position)

    async def resign(self, call: Call) -> Json:
        return {"view": await self._games.run(self._host.resign, *_game_and_token(call))}

    async def assign_seat(self, call: Call) -> Json:
        seat, bot = call.required("seat"), call.get("bot", PERSON).strip()
        self.check_spec(bot)
        return {"view": await self._games.run(self._host.assign, *_game_and_token(call), seat, bot)}

    async def delete_game(self, call: Call) -> Json:
        await self._games.run(self._host.delete, *_game_and_token(call))
        return {}

    async def get_record(self, call: Call) -> Json:
        return {"record": await self._games.run(self._host.record, *_game_and_token(call))}


def _game_and_token(call: Call) -> tuple[str, str]:
    return call.required("game_id"), call.get("token", "")
