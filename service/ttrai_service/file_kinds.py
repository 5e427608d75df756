"""Telling what a file is from its text, so that one given in the wrong place can be sent to the right one."""

import re
from collections.abc import Mapping
from typing import Any

from ttrai.errors import InvalidInput
from ttrai.files import parse
from ttrai.game import Json
from ttrai.names import fold

_BY_TEXT = {
    "picture": re.compile(r"\A\s*(<\?xml[^>]*>\s*)?<svg\b|\A(.PNG|GIF8|RIFF)|\A.{4,8}(JFIF|Exif)", re.DOTALL),
    "page": re.compile(r"\A\s*<(!doctype html|html)\b", re.IGNORECASE),
    "log": re.compile(r"^[ \t]*Move \d+[ \t]*:| keeps \d destination", re.MULTILINE),
    "map": re.compile(r"\A[^\n:{]{0,200}\bcit(y|ies)[\w \"]{0,4}[,;\t]", re.IGNORECASE),
}
_RECORD_KEYS = {fold(key) for key in ("deal", "start", "final_tickets", "version")}
_MAP_KEYS = {"cities", "routes", "tickets", "base"}


def identify(text: str) -> Json:
    """The `kind` and, for a file that cannot be parsed, the `line` where that failed."""
    try:
        data = parse(text)
    except InvalidInput as error:
        lines = [int(line) for line in re.findall(r"\bline (\d+)", str(error))]
        meant_as_data = lines and re.search(r"^[ \t]*[{\[]|^[\w\"' -]+:", text, re.MULTILINE)
        # Whichever of JSON and YAML got further is the one that it was written in.
        return _by_text(text) or (
            {"kind": "mistyped", "line": max(lines)} if meant_as_data else {"kind": "other"}
        )
    if isinstance(data, Mapping) and (kind := _by_keys({fold(key): value for key, value in data.items()})):
        return {"kind": kind}
    return _by_text(text) or {"kind": "other"}


def _by_text(text: str) -> Json | None:
    return next(({"kind": kind} for kind, pattern in _BY_TEXT.items() if pattern.search(text)), None)


def _by_keys(data: dict[str, Any]) -> str | None:
    players = data.get("players")
    if isinstance(players, list) and any(isinstance(player, Mapping) for player in players):
        return "other" if "decisions" in data or "winners" in data else "position"
    if "bots" in data or "settings" in data:
        return "tournament"
    if _MAP_KEYS & data.keys():
        return "map"
    return "record" if players is not None or "history" in data or _RECORD_KEYS & data.keys() else None
