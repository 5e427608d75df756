"""The bot's side of the line protocol: a JSON object a line comes in, and one goes out."""

import gc
import json
import secrets
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO

from ttrai.bot import Bot, Budget, ask
from ttrai.errors import InvalidInput
from ttrai.files import MAX_BYTES
from ttrai.game import Json
from ttrai.games import DEFAULT_GAME, game_kind, read_position
from ttrai.names import quote
from ttrai.recurring import LineParser

_ENVELOPE = ("budget", "game_id", "seed")


@dataclass
class Answerer:
    """Answers lines with a bot. A line's own `budget` and `seed` come before the ones given here."""

    make_bot: Callable[[str], Bot]
    """Gives the bot for the game of this name."""
    name: str
    version: str
    budget: Budget | None = None
    threads: int = 1
    seed: int | None = None
    folder: Path | None = None
    """Where to look for a map file that a position names."""
    _ready: dict[str, Bot] = field(default_factory=dict, init=False)
    _parser: LineParser = field(default_factory=LineParser, init=False)

    def serve(self, lines: BinaryIO, replies: BinaryIO) -> None:
        """Answer until the input ends."""
        for line in _bounded_lines(lines):
            reply = self.answer(line)
            if reply is not None:
                replies.write(json.dumps(reply).encode() + b"\n")
                replies.flush()

    def answer(self, line: bytes) -> Json | None:
        """The reply to one line. A blank line and a game's result get none."""
        if line.isspace():
            return None
        try:
            return self._answer(line)
        except InvalidInput as error:
            return {"error": str(error)}
        except Exception as error:
            # The caller is waiting for a line, and its next position may be one that the bot can play.
            traceback.print_exc()
            return {"error": f"the bot failed: {type(error).__name__}: {error}"}

    def _answer(self, line: bytes) -> Json | None:
        start = time.perf_counter()
        data = self._parser.parse(line)
        if not isinstance(data, dict):
            raise InvalidInput(f"a line must hold one JSON object, not {quote(data)}")
        if "hello" in data:
            return self._greet(data["hello"])
        if "result" in data and "players" not in data:
            return None
        own_budget, _, own_seed = (data.pop(key, None) for key in _ENVELOPE)
        position = read_position(data, self.folder)
        reading_ms = 1000 * (time.perf_counter() - start)
        budget, seed = self._budget(own_budget, reading_ms), self._seed(own_seed)
        bot = self._bot(position.game)
        start = time.perf_counter()
        advice = ask(bot, position, budget, seed)
        advice.elapsed_ms = reading_ms + 1000 * (time.perf_counter() - start)
        return advice.to_json() | ({"warnings": position.warnings} if position.warnings else {})

    def _greet(self, hello: Any) -> Json:
        game = hello.get("game") if isinstance(hello, dict) else None
        try:
            self._bot(game_kind(game or DEFAULT_GAME).name)
        except InvalidInput:
            # A hello that names no game may well be followed by positions of one that the bot does play.
            if game:
                raise
        return {"name": self.name, "version": self.version}

    def _bot(self, game: str) -> Bot:
        if game not in self._ready:
            bot = self.make_bot(game)
            bot.prepare()
            _warm_up_reader(game)
            self._ready[game] = bot
            # A full collection of all that the compiler and solver loaded would outlast a short budget.
            gc.freeze()
        return self._ready[game]

    def _budget(self, own: Any, spent_ms: float) -> Budget:
        budget = self.budget if own is None and self.budget else Budget.from_json(own)
        time_left = None if budget.time_ms is None else max(0.0, budget.time_ms - spent_ms)
        return replace(budget, time_ms=time_left, threads=self.threads)

    def _seed(self, own: Any) -> int:
        if own is None:
            return secrets.randbits(63) if self.seed is None else self.seed
        try:
            return int(str(own))
        except ValueError:
            raise InvalidInput(f"{quote(own)} is not a whole number", "seed") from None


def _warm_up_reader(game: str) -> None:
    """The validator builds itself on first use, which no timed move should pay for."""
    trial = game_kind(game).deal(["A", "B"], 0)
    trial.apply(trial.position(0).legal_moves[0])
    read_position(trial.position(trial.movers[0]).to_json())


def _bounded_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. Of one past the limit only the start is kept, which is enough to have it refused."""
    while line := stream.readline(MAX_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_BYTES)
