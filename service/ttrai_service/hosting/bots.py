"""The bots of hosted games: whose turn gets a thread, and what happens when one fails."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from enum import Enum, auto
from typing import Any

from ttrai.bot import Budget, ask
from ttrai.chance import derive_seed
from ttrai.game import Move
from ttrai_bots import create_bot
from ttrai_service.bot_specs import bot_name, is_instant, own_budget
from ttrai_service.hosting.game import BotTurn
from ttrai_service.hosting.host import Host
from ttrai_service.refusals import Refusal, log, log_failure
from ttrai_service.right_of_way import urgent
from ttrai_service.settings import Limits
from ttrai_service.sharing import FairPool, current_caller

ATTEMPTS = 3
_RETRY_SECONDS = 0.2
_NO_STAND_IN_SECONDS = 60
# Each leans on less than the one before, so the cause of one failure is unlikely to reach them all.
_STAND_INS = {"board": ("quick", "builder", "random"), "pile": ("greedy", "random")}
_LONGEST_SHORT_BUDGET = {"time_ms": 1_000, "playouts": 1_000}


class _Pace(Enum):
    INSTANT = auto()
    SHORT = auto()
    LONG = auto()


def _pace(spec: str) -> _Pace:
    if is_instant(spec):
        return _Pace.INSTANT
    budget = own_budget(spec)
    long = any(budget.get(unit, 0) > most for unit, most in _LONGEST_SHORT_BUDGET.items())
    return _Pace.LONG if long else _Pace.SHORT


class HostedBots:
    """A turn waits only for turns of its own pace, and a person never waits for a game of bots alone.

    Among those, the games' creators take turns, and each creator's games do so a move at a time.
    """

    def __init__(self, host: Host, in_store: Callable[..., Awaitable[Any]], limits: Limits) -> None:
        """`in_store(method, game_id, *arguments)` runs one of the host's methods."""
        self._host = host
        self._in_store = in_store
        self._longest_seconds = limits.max_search_seconds
        self._turns: dict[str, tuple[BotTurn, asyncio.Task[None]]] = {}
        self._pools: dict[tuple[_Pace, bool], FairPool] = {}
        for pace in _Pace:
            threads = 2 if pace is _Pace.INSTANT else max(1, limits.max_searches // 2)
            self._pools[pace, True] = FairPool("bot", threads)
            self._pools[pace, False] = FairPool("bot", max(1, threads // 2))

    def __len__(self) -> int:
        return len(self._turns)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._turns

    def set_turn(self, game_id: str, turn: BotTurn | None) -> None:
        """Have this turn taken, and stop thinking about any other in that game."""
        if game_id in self._turns:
            if self._turns[game_id][0] == turn:
                return
            self._turns.pop(game_id)[1].cancel()
        if turn:
            self._turns[game_id] = turn, asyncio.create_task(self._take(game_id, turn))

    def stop(self) -> None:
        for game_id in list(self._turns):
            self.set_turn(game_id, None)
        for pool in self._pools.values():
            pool.close()

    async def _take(self, game_id: str, turn: BotTurn) -> None:
        current_caller.set(turn.creator)
        try:
            for attempt in range(ATTEMPTS):
                if await self._moved(game_id, turn, attempt):
                    return
                await asyncio.sleep(_RETRY_SECONDS)
            await self._replace(game_id, turn)
        except Refusal:
            pass  # The game was deleted, or the store is away and the turn will be found waiting there.
        except Exception as error:
            log_failure("a hosted game's bots stopped", error)
        finally:
            if game_id in self._turns and self._turns[game_id][1] is asyncio.current_task():
                del self._turns[game_id]

    async def _moved(self, game_id: str, turn: BotTurn, attempt: int) -> bool:
        """False if the bot failed, or chose a move that the referee refused."""
        stop, lane = threading.Event(), (_pace(turn.bot), turn.person_waits)
        try:
            with urgent() if lane == (_Pace.INSTANT, True) else nullcontext():
                move = await self._pools[lane].run(self._choose, game_id, turn, attempt, stop)
            if move is not None:
                await self._in_store(self._host.play_bot_move, game_id, turn, move)
        except Refusal:
            raise
        except Exception as error:
            log_failure("a hosted bot failed", error)
            return False
        finally:
            stop.set()
        return True

    def _choose(self, game_id: str, turn: BotTurn, attempt: int, stop: threading.Event) -> Move | None:
        if (position := self._host.bot_position(game_id, turn)) is None:
            return None
        bot = create_bot(turn.bot, turn.game)
        bot.prepare()
        # A large playout budget sets no time of its own.
        cut_off = threading.Timer(self._longest_seconds, stop.set)
        if _pace(turn.bot) is _Pace.LONG:
            cut_off.start()
        try:
            return ask(bot, position, Budget(stop=stop), derive_seed(turn.seed, attempt)).move
        finally:
            cut_off.cancel()

    async def _replace(self, game_id: str, turn: BotTurn) -> None:
        names, failed = _STAND_INS[turn.game], bot_name(turn.bot)
        if left := names[names.index(failed) + 1 :] if failed in names else names:
            log.error(
                "%s stands in for %s, which failed %d times in a hosted game", left[0], failed, ATTEMPTS
            )
            await self._in_store(self._host.replace_bot, game_id, turn, left[0])
        else:
            await asyncio.sleep(_NO_STAND_IN_SECONDS)
