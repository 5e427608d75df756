"""Line numbers for the faults of a map file, which are found by field once the file has been parsed."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ttrai.errors import Fault
from ttrai.files import read_bytes
from ttrai.names import fold

# The YAML parser takes about a second for this much, and a refusal should be quick.
MAX_BYTES_SEARCHED = 200_000

_FIELD = re.compile(r"([^.\[,]+)(?:\[(\d+)\])?(?:\.\w+)?")


def with_lines(faults: Iterable[Fault], path: Path) -> list[Fault]:
    """The faults, each with its file and line. Those in a CSV file have theirs already."""
    entries = _entries(path)
    placed = []
    for fault in faults:
        match = _FIELD.fullmatch(fault.field)
        if match and (entry := entries.get(fold(match[1]))):
            node, rows = entry
            if match[2] and int(match[2]) < len(rows):
                node = rows[int(match[2])]
            fault = fault._replace(field=f"{path.name}, line {node.start_mark.line + 1} ({fault.field})")
        placed.append(fault)
    return placed


def _entries(path: Path) -> dict[str, tuple[Any, list[Any]]]:
    """Each top-level key's node, and the nodes of its rows. Nearly all JSON is YAML too."""
    from ruamel.yaml import YAML, MappingNode, SequenceNode
    from ruamel.yaml.error import YAMLError

    content = read_bytes(path)
    try:
        root = YAML(typ="base", pure=True).compose(content) if len(content) <= MAX_BYTES_SEARCHED else None
    except YAMLError:
        return {}
    return {
        fold(str(key.value)): (key, value.value if isinstance(value, SequenceNode) else [])
        for key, value in (root.value if isinstance(root, MappingNode) else ())
    }
