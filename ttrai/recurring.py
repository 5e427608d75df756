"""Reading positions that come a line at a time, where most of each line has been sent before.

A position's history and legal moves run to hundreds of entries, and parsing them would take all of a short
budget. So each entry is parsed once, and known by its text from then on.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ttrai.errors import InvalidInput
from ttrai.files import MAX_VALUES, parse_json

_LONG_LISTS = ("history", "legal_moves")
_LONGEST_LINE = 2 * MAX_VALUES
"""No shorter line can pass the limit on values, so its parts need no counting together."""
_BYTES_REMEMBERED = 1_000_000


class Entry(dict[str, Any]):
    """An object of one of those lists. Many positions share it, so it must never be changed."""

    __slots__ = ("text",)
    text: bytes


def wordings(entries: Iterable[Any]) -> list[bytes | str]:
    """A key for each entry, under which to remember what it means. Entries with equal keys are equal."""
    return [entry.text if type(entry) is Entry else repr(entry) for entry in entries]


class LineParser:
    """Gives what `parse_json` gives, and sooner for a line that is like earlier ones."""

    def __init__(self) -> None:
        self._known: dict[bytes, Any] = {}
        self._known_bytes = 0

    def parse(self, line: bytes) -> Any:
        import msgspec

        if len(line) <= _LONGEST_LINE:
            try:
                fields: dict[str, Any] = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
                # A repeated key would have been dropped, and its colon with it.
                if msgspec.json.encode(fields).count(b":") == line.count(b":"):
                    lists = {
                        key: self._entries(msgspec.json.decode(fields[key], type=list[msgspec.Raw]))
                        for key in _LONG_LISTS
                        if key in fields
                    }
                    return parse_json(msgspec.json.encode(fields | dict.fromkeys(lists))) | lists
            except (msgspec.DecodeError, InvalidInput, UnicodeError, RecursionError):
                pass  # Only the whole line can say what is wrong with it, and where.
        return parse_json(line)

    def _entries(self, items: list[Any]) -> list[Any]:
        if self._known_bytes > _BYTES_REMEMBERED:
            self._known, self._known_bytes = {}, 0
        known, texts = self._known, list(map(bytes, items))
        with suppress(KeyError):
            return list(map(known.__getitem__, texts))
        new = [text for text in texts if text not in known]
        # They are nested as deep as they were in the line, so the limit on depth is the same.
        (values,) = parse_json(b"[[%b]]" % b",".join(new))
        for text, value in zip(new, values, strict=True):
            known[text] = _as_entry(value, text)
            self._known_bytes += len(text)
        return list(map(known.__getitem__, texts))


def _as_entry(value: Any, text: bytes) -> Any:
    if not isinstance(value, dict):
        return value
    entry = Entry(value)
    entry.text = text
    return entry
