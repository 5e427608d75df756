"""The built-in bots by name, and the shortest way to a suggestion."""

import dataclasses
import pkgutil
import re
import secrets
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter, ValidationError

from ttrai.bot import Advice, Bot, Budget, Judge, ask
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Position
from ttrai.games import DEFAULT_GAME, game_kind, read_position

DEFAULT_BOT = "expert"
_BUDGET_SETTINGS = ("time_ms", "playouts", "threads")
_FILE_SETTING = "weights"
_SEPARATOR = re.compile(r":(?![\\/])")  # The colon of a Windows drive stays in its path.


class BotInfo(NamedTuple):
    name: str
    game: str
    description: str


_RANDOM = "random_bot:RandomBot"
# Import paths, so that listing the bots loads neither Numba nor OR-Tools. Each names a frozen
# dataclass whose fields are the bot's settings.
_CLASSES = {
    BotInfo("random", "board", "Any legal move."): _RANDOM,
    BotInfo("hoarder", "board", "Buys the longest open routes and ends the game."): "board.scripted:Hoarder",
    BotInfo("planner", "board", "Follows a CP-SAT plan of tickets and routes."): "board.planner:Planner",
    BotInfo("builder", "board", "Follows a ticket plan padded with long routes."): "board.scripted:Builder",
    BotInfo("quick", "board", "The self-play network, with no search."): "board.quick:Quick",
    BotInfo(
        "expert", "board", "Searches with the network. level=1 to 4 play it loosely."
    ): "board.expert:Expert",
    BotInfo("random", "pile", "Any legal move."): _RANDOM,
    BotInfo("greedy", "pile", "Plays the set that leaves the smallest hand."): "pile.greedy:Greedy",
    BotInfo("planner", "pile", "Times the deck, and splits its hand with CP-SAT."): "pile.planner:Planner",
    BotInfo("expert", "pile", "Searches with learned values. Takes level=1 to 5."): "pile.expert:Expert",
}
_ADDED: dict[BotInfo, Path] = {}


def list_bots(game: str | None = None) -> list[BotInfo]:
    """The built-in bots of one game, or of all, and any that a server has added."""
    return [info for info in (*_CLASSES, *_ADDED) if game is None or info.game == game_kind(game).name]


def add_bot(name: str, game: str, weights: Path) -> None:
    """Have a name stand for `expert` with this file, so that those who use it name no file."""
    _ADDED[BotInfo(name, game, "Expert, with this server's own weights. Takes level=1 to 5.")] = weights


@dataclasses.dataclass(frozen=True)
class _OwnBudget(Bot):
    """A bot whose settings override the budget that it is given."""

    bot: Bot
    overrides: Mapping[str, Any]

    def suggest(self, position: Any, budget: Budget, seed: int) -> Advice:
        return self.bot.suggest(position, dataclasses.replace(budget, **self.overrides), seed)

    def prepare(self) -> None:
        self.bot.prepare()


@dataclasses.dataclass(frozen=True)
class _OwnBudgetJudge(_OwnBudget, Judge):
    bot: Judge

    def evaluate(self, position: Any, moves: Sequence[Any], budget: Budget, seed: int) -> Advice:
        return self.bot.evaluate(position, moves, dataclasses.replace(budget, **self.overrides), seed)

    def shortlist(self, position: Any, count: int, budget: Budget, seed: int) -> Advice:
        return self.bot.shortlist(position, count, dataclasses.replace(budget, **self.overrides), seed)


def with_own_budget(judge: Judge, budget: Budget) -> tuple[Judge, Budget]:
    """The bare judge and the budget that it would spend, for a caller who shares that among searches."""
    if isinstance(judge, _OwnBudgetJudge):
        return judge.bot, dataclasses.replace(budget, **judge.overrides)
    return judge, budget


def split_spec(spec: str) -> tuple[str, list[tuple[str, str]]]:
    """A bot's name, and each of its settings as a key and a value. Nothing is checked yet."""
    name, *words = _SEPARATOR.split(spec)
    pairs = (word.partition("=") for word in words)
    return name.strip().lower(), [(key.strip(), value.strip()) for key, _, value in pairs]


def _read_settings(pairs: Sequence[tuple[str, str]], known: Sequence[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for key, value in pairs:
        if not value or key not in known:
            word = f"{key}={value}" if value else key
            raise InvalidInput(f"{word!r} is not a setting; write key=value with {', '.join(known)}", "bot")
        if key in settings:
            raise InvalidInput(f"{key} is set twice", "bot")
        settings[key] = value
    return settings


def _convert(owner: type, settings: Mapping[str, str]) -> dict[str, Any]:
    """The settings that are fields of this dataclass, each as its field's type."""
    values, hints = {}, get_type_hints(owner)
    for field in dataclasses.fields(owner):
        if field.name in settings:
            try:
                values[field.name] = TypeAdapter[Any](hints[field.name]).validate_python(settings[field.name])
            except ValidationError as error:
                raise InvalidInput(
                    Fault("bot", f"{field.name}={settings[field.name]}: {fault['msg']}")
                    for fault in error.errors()
                ) from None
    return values


def names_file(spec: str) -> bool:
    """Whether a spec would read a file, which one from a stranger must not."""
    return _FILE_SETTING in dict(split_spec(spec)[1])


def create_bot(spec: str = DEFAULT_BOT, game: str = DEFAULT_GAME) -> Bot:
    """A built-in bot, from its name and any settings: `expert:level=3:time_ms=200`.

    `time_ms`, `playouts` and `threads` suit every bot, and override the budget that it is given.
    """
    # A file may have changed since the last call.
    return (_create_bot.__wrapped__ if names_file(spec) else _create_bot)(spec, game)


@lru_cache(maxsize=256)
def _create_bot(spec: str, game: str) -> Bot:
    name, pairs = split_spec(spec)
    bots = {info.name: info for info in list_bots(game)}
    info = bots.get(name)
    if info is None:
        raise InvalidInput(f"the {game} game has no bot {name!r}; choose from {', '.join(bots)}", "bot")
    if info in _ADDED:
        info, pairs = bots[DEFAULT_BOT], [(_FILE_SETTING, str(_ADDED[info])), *pairs]
    bot_class = pkgutil.resolve_name(f"ttrai_bots.{_CLASSES[info]}")
    own_settings = [field.name for field in dataclasses.fields(bot_class)]
    settings = _read_settings(pairs, [*own_settings, *_BUDGET_SETTINGS])
    bot: Bot = bot_class(**_convert(bot_class, settings))
    overrides = _convert(Budget, settings)
    if not overrides:
        return bot
    Budget(**overrides)  # Refuses a bad budget now, and not at the first move.
    if overrides.keys() != {"threads"}:
        overrides = {"time_ms": None, "playouts": None} | overrides
    return _OwnBudgetJudge(bot, overrides) if isinstance(bot, Judge) else _OwnBudget(bot, overrides)


def suggest(
    position: Position | Mapping[str, Any],
    bot: str | Bot = DEFAULT_BOT,
    budget: Budget | None = None,
    seed: int | None = None,
) -> Advice:
    """A bot's best moves for a position, given as an object or as its JSON.

    Without `budget`, the JSON's own is used, or else the default.
    """
    if isinstance(position, Mapping):
        budget = budget or Budget.from_json(position.get("budget"))
        position = read_position(position)
    player = create_bot(bot, position.game) if isinstance(bot, str) else bot
    player.prepare()
    start = time.perf_counter()
    advice = ask(player, position, budget or Budget(), secrets.randbits(63) if seed is None else seed)
    advice.elapsed_ms = 1000 * (time.perf_counter() - start)
    return advice
