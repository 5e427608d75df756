"""Characters that look like a space, as text copied from a web page holds, where only a space will do."""

import re
import unicodedata

ODD_SPACE = "[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]"
_IN_LAYOUT = re.compile(rf"^(?:[ -]*(?={ODD_SPACE}|\t)|[^#\n]*?\w:(?={ODD_SPACE}))", re.MULTILINE)
_MISREAD = re.compile(rf"(?:-|\w+:){ODD_SPACE}")


def complaint(char: str, line: int) -> str:
    name = "tab" if char == "\t" else unicodedata.name(char).lower()
    return f"line {line} has a {name} where a plain space is needed; type the spaces again"


def in_layout(text: str, last_line: int) -> str | None:
    """What to say of the first one, up to this line, that indents YAML or follows a dash or a key."""
    found = _IN_LAYOUT.search(text)
    if found is None or (line := text.count("\n", 0, found.end()) + 1) > last_line:
        return None
    return complaint(text[found.end()], line)


def misread(value: str, line: int, is_key: bool) -> str | None:
    """What to say if one made YAML take layout for a part of this unquoted text."""
    found = _MISREAD.match(value) or (is_key and re.match(ODD_SPACE, value))
    return complaint(found[0][-1], line) if found else None
