"""The referee's side of the line protocol."""

import json
import shlex
import shutil
import sys
import time

from ttrai.arena.entrants import Entrant
from ttrai.arena.outcome import Cause
from ttrai.arena.outside import BotFault, OutsideBot, describe, read_advice
from ttrai.arena.process import LineProcess
from ttrai.arena.settings import Settings
from ttrai.bot import Advice, Budget
from ttrai.errors import InvalidInput
from ttrai.game import Json, Position, Score
from ttrai.names import quote

PROTOCOL = 1
_GRACE_S = 2.0
_FLOOD_LINES, _FLOOD_WATCH_S = 50, 0.25
"""So many more lines so soon after a bad one tell a flood from a stray remark."""


class ProgramBot(OutsideBot):
    """Any program that speaks the line protocol."""

    def __init__(self, entrant: Entrant, settings: Settings) -> None:
        super().__init__(entrant, settings)
        self._process: LineProcess | None = None
        self._identity = ""
        self._results_sent = 0

    def start(self) -> str:
        if self._process is None:
            self._process, self._results_sent = LineProcess(self._command()), 0
            game = {"game": self.settings.game, "players": self.settings.players}
            hello = {"protocol": PROTOCOL, **game, "budget": self.budget.to_json()}
            reply = self._exchange({"hello": hello}, self.settings.limits.startup_s)
            if "error" in reply:
                raise InvalidInput(str(reply["error"]))
            self._identity = " ".join(str(reply[key]) for key in ("name", "version") if key in reply)
        return self._identity

    def suggest(self, position: Position, budget: Budget, seed: int) -> Advice:
        envelope = {"budget": self.budget.to_json(), "game_id": self.game_id, "seed": seed}
        reply = self._exchange(self._describe(position) | envelope, self.settings.limits.move_s(self.budget))
        if "error" in reply and not _holds_move(reply):
            raise BotFault(Cause.CRASH, str(reply["error"]))
        return read_advice(position, reply)

    def finish(self, score: Score, winners: list[str], forfeit: str | None) -> None:
        if self._process is None:
            return
        result = score.to_json() | {"winners": winners, "forfeit": forfeit}
        line = json.dumps({"result": result, "game_id": self.game_id}).encode()
        try:
            self._process.send(line, time.monotonic() + _GRACE_S)
            self._results_sent += 1
        except (BotFault, TimeoutError):
            # The game is over and stands. The next one starts the bot again.
            self.stop(at_once=True)

    def stop(self, *, at_once: bool = False) -> None:
        process, self._process = self._process, None
        if process:
            process.stop(0 if at_once else _GRACE_S)

    def _command(self) -> list[str]:
        command = shlex.split(self.entrant.target)
        if shutil.which(command[0]) is None:
            raise InvalidInput(f"there is no program {quote(command[0])} that can be run")
        return command

    def _describe(self, position: Position) -> Json:
        return describe(position)

    def _exchange(self, message: Json, limit_s: float) -> Json:
        assert self._process, "start comes first"
        line = json.dumps(message).encode()
        deadline = time.monotonic() + limit_s
        reply: Json = {}
        try:
            self._process.send(line, deadline)
            reply = _read_reply(self._process, deadline)
            # A result needs no answer, but a bot that answers every line is not at fault.
            while self._results_sent and not _holds_move(reply):
                self._results_sent -= 1
                reply = _read_reply(self._process, deadline)
        except TimeoutError:
            if "error" not in reply:
                raise BotFault(Cause.TIMEOUT, f"no reply in {limit_s:g} s") from None
        self._results_sent = 0
        if self._process.unread:
            raise BotFault(Cause.FLOOD, "it wrote more than one line in reply")
        return reply


class ClassBot(ProgramBot):
    """A Python class, in a process of its own, so that it can be stopped and cannot look at the game."""

    def _command(self) -> list[str]:
        arguments = [self.entrant.target, json.dumps(self.entrant.settings), str(self.budget.threads)]
        return [sys.executable, "-m", "ttrai.arena.host", *arguments]

    def _describe(self, position: Position) -> Json:
        # Its position works out the legal moves if asked. Sent along, they would hide an illegal choice.
        return position.to_json()


def _read_reply(process: LineProcess, deadline: float) -> Json:
    line = process.receive(deadline)
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if isinstance(reply, dict):
        return reply
    words, soon = quote(line.decode(errors="replace")), time.monotonic() + _FLOOD_WATCH_S
    try:
        for _ in range(_FLOOD_LINES):
            process.receive(soon)
    except (TimeoutError, BotFault):
        raise BotFault(Cause.BAD_REPLY, f"not a JSON object: {words}") from None
    raise BotFault(Cause.FLOOD, f"it wrote line after line, starting with {words}")


def _holds_move(reply: Json) -> bool:
    return bool(reply.get("suggestions") or reply.get("move"))
