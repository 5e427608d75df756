"""What the arena needs of a bot that runs in another process."""

import json
from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from ttrai.arena.entrants import Entrant
from ttrai.arena.outcome import Cause
from ttrai.arena.settings import Settings
from ttrai.bot import Advice, Bot, Suggestion
from ttrai.errors import InvalidInput
from ttrai.game import Json, Position, Score
from ttrai.names import quote


class BotFault(Exception):
    """The bot forfeits the game."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


class OutsideBot(Bot):
    """One seat's worth of someone else's bot. `suggest` keeps to the limits, and raises `BotFault`."""

    def __init__(self, entrant: Entrant, settings: Settings) -> None:
        self.entrant = entrant
        self.settings = settings
        self.budget = entrant.budget(settings.budget)
        self.game_id = ""
        """Set before each game."""

    @abstractmethod
    def start(self) -> str:
        """Have it running, and give the name and version that it goes by.

        Raises `BotFault`, or `InvalidInput` if trying again cannot help.
        """

    def finish(self, score: Score, winners: list[str], forfeit: str | None) -> None:
        """Tell it how the game ended, and who forfeited if anyone did."""

    @abstractmethod
    def stop(self, *, at_once: bool = False) -> None:
        """Let go of it, if it is running. It can be started again."""


class BotMakers(NamedTuple):
    """The bots that live in packages above this one. Both are pickled, so must be importable by name."""

    built_in: Callable[[str, str], Bot]
    """From a spec and the name of the game."""
    server: Callable[[Entrant, Settings], OutsideBot]


def describe(position: Position) -> Json:
    """A position with its legal moves, so that the bot needs no rules."""
    return position.to_json() | {"legal_moves": [move.to_json() for move in position.legal_moves]}


def read_advice(position: Position, reply: Json) -> Advice:
    """The move in a bot's reply: its first suggestion, or a bare `move`."""
    try:
        move = reply["suggestions"][0]["move"] if "suggestions" in reply else reply["move"]
    except (LookupError, TypeError):
        raise BotFault(Cause.BAD_REPLY, f"there is no move in {quote(json.dumps(reply))}") from None
    try:
        return Advice([Suggestion(position.read_move(move))])
    except InvalidInput as error:
        raise BotFault(Cause.ILLEGAL_MOVE, f"{quote(json.dumps(move))}: {error}") from None
