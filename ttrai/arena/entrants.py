"""The bots of a tournament, as the command line names them.

An entrant may name a program, a class or an address, so never read one from a request to the service.
"""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ttrai.bot import Budget
from ttrai.errors import InvalidInput
from ttrai.names import quote
from ttrai.schema import read_count, read_player_name

MAX_ENTRANTS = 24
_BUDGET_KEYS = ("time_ms", "playouts", "threads")
_SETTING = re.compile(r"\s*([A-Za-z_]\w*)\s*=(.*)", re.DOTALL)


class Kind(StrEnum):
    BUILT_IN = "built-in"
    CLASS = "py"
    PROGRAM = "cmd"
    SERVER = "grpc"


_FORMS = {
    Kind.CLASS: "py:MODULE:CLASS or py:FILE.py:CLASS",
    Kind.PROGRAM: "cmd:COMMAND",
    Kind.SERVER: "grpc:HOST:PORT",
}


@dataclass(frozen=True)
class Entrant:
    spec: str
    """As it was typed."""
    name: str
    kind: Kind
    target: str
    """A built-in bot with its settings, a class's import path, a command line or an address."""
    settings: Mapping[str, str]
    """What is left for an outside bot itself."""
    own_budget: Mapping[str, str]

    def budget(self, usual: Budget) -> Budget:
        """The tournament's budget, changed by this bot's settings."""
        limit = {key: value for key, value in self.own_budget.items() if key != "threads"}
        threads = read_count(self.own_budget.get("threads", usual.threads))
        return replace(Budget.from_json(limit) if limit else usual, threads=threads)


def read_entrants(specs: Sequence[str]) -> tuple[Entrant, ...]:
    """Read each spec. A name that is taken gets a number, so that a bot can meet itself."""
    if not 2 <= len(specs) <= MAX_ENTRANTS:
        raise InvalidInput(f"a tournament takes 2 to {MAX_ENTRANTS} bots, not {len(specs)}", "bots")
    entrants: dict[str, Entrant] = {}
    for spec in specs:
        try:
            entrant = _read_entrant(spec.strip())
        except InvalidInput as error:
            raise InvalidInput(f"{quote(spec)}: {error}", "bots") from None
        name, copies = entrant.name, 1
        while name in entrants:
            copies += 1
            name = f"{entrant.name}#{copies}"
        entrants[name] = replace(entrant, name=name)
    return tuple(entrants.values())


def _read_entrant(spec: str) -> Entrant:
    prefix, *words = spec.split(":")
    kind = next((kind for kind in _FORMS if kind == prefix.strip().lower()), Kind.BUILT_IN)
    settings = _take_settings(words, ("name", *_BUDGET_KEYS) if kind is Kind.PROGRAM else None)
    name = read_player_name(settings.pop("name")) if "name" in settings else spec
    if kind is Kind.BUILT_IN:
        target = ":".join([prefix, *words, *(f"{key}={value}" for key, value in settings.items())])
        return Entrant(spec, name, kind, target, {}, {})
    own_budget = {key: settings.pop(key) for key in _BUDGET_KEYS if key in settings}
    entrant = Entrant(spec, name, kind, ":".join(words).strip(), settings, own_budget)
    entrant.budget(Budget())  # Refuses a bad budget now, and not at the first move.
    _check_target(entrant)
    return entrant


def _take_settings(words: list[str], only: Sequence[str] | None) -> dict[str, str]:
    """Remove the `key=value` words from the end. A command may hold colons, so it gives up only some."""
    settings: dict[str, str] = {}
    while words and (match := _SETTING.fullmatch(words[-1])) and (only is None or match[1] in only):
        if match[1] in settings:
            raise InvalidInput(f"{match[1]} is set twice")
        settings[match[1]] = match[2].strip()
        words.pop()
    return dict(reversed(settings.items()))


def _check_target(entrant: Entrant) -> None:
    if entrant.kind is Kind.PROGRAM:
        try:
            complete = bool(shlex.split(entrant.target))
        except ValueError as error:
            raise InvalidInput(f"the command cannot be split into words: {error}") from None
        if "threads" in entrant.own_budget:
            raise InvalidInput("the line protocol carries no threads; give them in the command itself")
    else:
        place, _, last = entrant.target.rpartition(":")
        complete = bool(place) and (last.isdecimal() if entrant.kind is Kind.SERVER else last.isidentifier())
    if not complete:
        raise InvalidInput(f"write it as {_FORMS[entrant.kind]}")
