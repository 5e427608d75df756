"""BotService: a bot's move for a position, and whole games between bots."""

import dataclasses
import threading
import time
from collections.abc import AsyncGenerator, Callable

from ttrai.arena import play
from ttrai.bot import Bot, Budget, Judge, ask
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.game import Json, Position
from ttrai_bots import create_bot, list_bots
from ttrai_bots.budgets import remaining
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_service.bot_specs import is_instant
from ttrai_service.calls.call import Call, Calls

# Each round of `Analyze` is a fresh search this many times as long as the one before, so the last round
# gets about three quarters of the budget.
_GROWTH = 4
_FIRST_ROUND = {"time_ms": 15, "playouts": 50}


def seat_bot(spec: str, game: str, field: str) -> Bot:
    """`create_bot`, with its faults under the field that named the bot."""
    try:
        return create_bot(spec, game)
    except InvalidInput as error:
        raise InvalidInput(fault._replace(field=field) for fault in error.faults) from None


class Suggesting(Calls):
    """What a suggestion and a hint share."""

    async def suggestion(self, call: Call, position: Callable[[], Position]) -> Json:
        spec = call.get("bot", DEFAULT_BOT)
        threads = self.threads(call, spec)

        def work(stop: threading.Event) -> Json:
            seen = position()
            bot, start = self.prepared(call, spec, seen)
            return _answer(bot, seen, remaining(self.budget(call, stop, Budget()), start), call.seed(), start)

        if is_instant(spec):
            return await self.workers.brief(work, threading.Event())
        return await self.workers.search(threads, work)

    def prepared(self, call: Call, spec: str, position: Position) -> tuple[Bot, float]:
        """The bot, and when the call's clock started: at its arrival, but for any time spent loading."""
        before = time.perf_counter()
        bot = create_bot(spec, position.game)
        bot.prepare()
        return bot, call.arrived + time.perf_counter() - before


class BotCalls(Suggesting):
    async def list_bots(self, call: Call) -> Json:
        return {"bots": [info._asdict() for info in list_bots(call.get("game"))]}

    async def suggest(self, call: Call) -> Json:
        return await self.suggestion(call, call.position)

    def analyze(self, call: Call) -> AsyncGenerator[Json, None]:
        spec = call.get("bot", DEFAULT_BOT)
        threads = self.threads(call, spec)
        # A bot with a budget of its own would spend all of it in every round.
        fixed = bool(self.check_spec(spec).keys() - {"threads"})

        def work(stop: threading.Event, send: Callable[[Json], None]) -> None:
            position, seed = call.position(), call.seed()
            bot, start = self.prepared(call, spec, position)
            whole = self.budget(call, stop, Budget(time_ms=self.limits.max_time_ms))
            early = _early_rounds(whole) if isinstance(bot, Judge) and not fixed else []
            for number, budget in enumerate(early):
                answer = _answer(bot, position, budget, derive_seed(seed, number), start)
                if stop.is_set():
                    return
                send(answer | {"final": False})
            if whole.playouts is not None:
                whole = dataclasses.replace(
                    whole, playouts=whole.playouts - sum(b.playouts or 0 for b in early)
                )
            send(_answer(bot, position, remaining(whole, start), seed, start) | {"final": True})

        return self.workers.stream(threads, work)

    def play_game(self, call: Call) -> AsyncGenerator[Json, None]:
        specs = {f"bots[{seat}]": spec for seat, spec in enumerate(call.get("bots", []))}
        threads = max((self.threads(call, spec, field) for field, spec in specs.items()), default=1)

        def work(stop: threading.Event, send: Callable[[Json], None]) -> None:
            names = [f"{spec.partition(':')[0].strip()[:20]} {n}" for n, spec in enumerate(specs.values(), 1)]
            deal = call.deal(names, "bots")
            bots = [seat_bot(spec, deal.game, field) for field, spec in specs.items()]
            for bot in bots:
                bot.prepare()
            game = deal.start()
            turns = play(game, bots, self.budget(call, stop, Budget()), call.get("bot_seed", 0))
            for number, turn in enumerate(turns):
                if stop.is_set():
                    return
                played = game.events(turn.seat, number)[0]
                suggestion = turn.advice.suggestions[0].to_json()
                send({"seat": turn.seat, "played": played, "suggestion": suggestion, "table": game.table()})
            send({"table": game.table(), "score": game.score().to_json(), "record": game.record().to_json()})

        return self.workers.stream(threads, work)


def _answer(bot: Bot, position: Position, budget: Budget, seed: int, start: float) -> Json:
    advice = ask(bot, position, budget, seed)
    advice.elapsed_ms = 1e3 * (time.perf_counter() - start)
    return advice.to_json() | {"warnings": list(position.warnings)}


def _early_rounds(whole: Budget) -> list[Budget]:
    """The budgets of all rounds but the last, shortest first."""
    ((unit, amount),) = whole.to_json().items()
    rounds: list[Budget] = []
    amount = amount * (_GROWTH - 1) // _GROWTH
    while (amount := amount // _GROWTH) >= _FIRST_ROUND[unit]:
        rounds.insert(0, dataclasses.replace(whole, **{unit: amount}))
    return rounds
