"""Reading JSON and YAML, within limits. The libraries are given the bytes, and see to the encoding."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from ttrai import odd_spaces
from ttrai.errors import Fault, InvalidInput
from ttrai.names import quote

MAX_BYTES = 2_000_000
MAX_YAML_BYTES = 250_000
"""YAML is parsed hundreds of times more slowly than JSON."""
MAX_DEPTH = 20
MAX_ALIASES = 100
MAX_VALUES = 200_000
"""Counted with every YAML alias written out."""

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_YAML_NULLS = ("null", "~", "")


def read_file(path: Path) -> Any:
    """What a file holds: JSON if it is named `.json`, YAML if `.yaml` or `.yml`, and otherwise either."""
    parser = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}.get(path.suffix.lower(), parse)
    content = read_bytes(path)
    try:
        return parser(content)
    except InvalidInput as error:
        raise InvalidInput(Fault(str(path), fault.message) for fault in error.faults) from None


def read_bytes(path: Path) -> bytes:
    """A file's content, if it can be read and is within the limit."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def read_stream(stream: BinaryIO) -> bytes:
    """All of a stream, which is not read past the limit."""
    content = stream.read(MAX_BYTES + 1)
    check_size(content)
    return content


def parse(content: bytes | str) -> Any:
    """JSON or YAML, where no file name says which. No YAML loader reads all JSON, so JSON goes first."""
    try:
        return parse_json(content)
    except _BadSyntax as as_json:
        try:
            return parse_yaml(content)
        except _BadSyntax as as_yaml:
            raise InvalidInput(dict.fromkeys([*as_json.faults, *as_yaml.faults])) from None


def parse_json(content: bytes | str) -> Any:
    """JSON in which no key is repeated."""
    check_size(content)
    try:
        data = json.loads(content, parse_constant=str)
        # Each key has a colon. Looking at every object is slow, so it is done only if a colon is left over.
        if _check_shape(data) < (content.count(":") if isinstance(content, str) else content.count(b":")):
            json.loads(content, object_pairs_hook=_object)
    except InvalidInput:
        raise
    except RecursionError:
        raise InvalidInput(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise _BadSyntax(_json_cause(error)) from None
    except UnicodeDecodeError as error:
        raise InvalidInput(_not_text(error.start)) from None
    except ValueError:
        raise InvalidInput("a number in it is far too long") from None
    return data


def parse_yaml(content: bytes | str) -> Any:
    """One YAML document. Every value but `null` stays text, so that `No` and `007` can be names."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.reader import ReaderError

    if len(content) > MAX_YAML_BYTES:
        raise _BadSyntax(f"it is larger than the limit for YAML, {MAX_YAML_BYTES:,} bytes")
    try:
        data = _YamlBuilder(YAML(typ="base", pure=True).parse(content)).document()
    except ReaderError as error:
        raise InvalidInput(_not_text(error.position)) from None
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        text = _as_text(content)
        if cause := _fenced(text) or (mark and odd_spaces.in_layout(text, mark.line + 1)):
            raise _BadSyntax(cause) from None
        where = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise _BadSyntax(f"not valid YAML: {problem}{where}") from None
    except (AssertionError, ValueError, OverflowError) as error:
        # ruamel reports an unknown %YAML version and an escape past Unicode in these ways.
        if isinstance(error, InvalidInput):
            raise
        raise _BadSyntax(f"not valid YAML: {error}") from None
    _check_shape(data)
    return data


class _BadSyntax(InvalidInput):
    """The content is not in the language that was tried."""


def _fenced(text: str) -> str | None:
    if text.lstrip().startswith("```"):
        return "it starts with ```, as if copied from a page or a chat; remove that line and the last"
    return None


def _json_cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "it is empty"
    if re.match(odd_spaces.ODD_SPACE, rest):
        return odd_spaces.complaint(rest[0], error.lineno)
    if rest.startswith(("//", "/*", "#")):
        problem = "a comment, which JSON does not allow,"
    elif re.match(r",\s*[]}]", rest) or (before.endswith(",") and rest.startswith(("]", "}"))):
        problem = "a comma with nothing after it"
    elif rest.startswith(("'", "\u2018", "\u201c", "\u201d")):
        problem = f'the quote mark {rest[0]} in place of "'
    else:
        problem = error.msg
    return _fenced(error.doc) or f"not valid JSON: {problem} at line {error.lineno}, column {error.colno}"


def _as_text(content: bytes | str) -> str:
    return content if isinstance(content, str) else content.decode(json.detect_encoding(content), "replace")


def _not_text(position: int) -> str:
    return f"what stands at position {position} is not valid text; save the file as UTF-8"


def check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise InvalidInput(f"it is larger than the limit of {MAX_BYTES:,} bytes")


def _check_shape(data: Any) -> int:
    """Refuse what is too deep or too large. Gives the number of keys in it."""
    level, keys, items = [data], 0, 0
    for _ in range(MAX_DEPTH + 1):
        objects, lists = (list(filter(kind.__instancecheck__, level)) for kind in (dict, list))
        if not objects and not lists:
            return keys
        keys, items = keys + sum(map(len, objects)), items + sum(map(len, lists))
        if keys + items > MAX_VALUES:
            raise InvalidInput(f"it holds more than {MAX_VALUES:,} values")
        level = [*chain.from_iterable(map(dict.values, objects)), *chain.from_iterable(lists)]
    raise InvalidInput(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]], where: str = "") -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        repeated = (key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        raise InvalidInput(Fault("", f"the key {quote(key)} is repeated{where}") for key in repeated)
    return found


class _YamlBuilder:
    """Builds values from the parser's events, so that it can stop as soon as a limit is passed."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Any] = {}
        self._aliases = 0

    def document(self) -> Any:
        values = (self._value(next(self._events), 0) for event in self._events if _is(event, "DocumentStart"))
        documents = [value for value in values if value is not None]
        if len(documents) != 1:
            raise InvalidInput("it holds more than one YAML document" if documents else "it is empty")
        return documents[0]

    def _value(self, event: Any, depth: int, is_key: bool = False) -> Any:
        if _is(event, "Alias"):
            return self._alias(event.anchor)
        if _is(event, "Scalar"):
            line = event.start_mark.line + 1
            if not event.style and (cause := odd_spaces.misread(event.value, line, is_key)):
                raise _BadSyntax(cause)
            value = None if not event.style and event.value in _YAML_NULLS else event.value
        elif depth >= MAX_DEPTH:
            raise InvalidInput(_TOO_DEEP)
        else:
            value = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _collection(self, start: Any, depth: int) -> Any:
        items: list[Any] = []
        indented = _is(start, "MappingStart") and not start.flow_style
        while not _is(event := next(self._events), "SequenceEnd", "MappingEnd"):
            items.append(self._value(event, depth + 1, indented and len(items) % 2 == 0))
        if _is(start, "SequenceStart"):
            return items
        where = f" in the mapping that starts at line {start.start_mark.line + 1}"
        if not all(isinstance(key, str) for key in items[::2]):
            raise InvalidInput(f"a key is not text{where}")
        return _object(list(zip(items[::2], items[1::2], strict=True)), where)

    def _alias(self, anchor: str) -> Any:
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise InvalidInput(f"it uses more than {MAX_ALIASES} YAML aliases")
        if anchor not in self._anchors:
            raise InvalidInput(f"the YAML alias {quote(anchor)} names nothing that was defined before it")
        return self._anchors[anchor]


def _is(event: Any, *kinds: str) -> bool:
    return type(event).__name__.removesuffix("Event") in kinds
