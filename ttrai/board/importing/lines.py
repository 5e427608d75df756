"""The lines of a Board Game Arena log, each recognised by itself, and put oldest first."""

import itertools
import json
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ttrai.errors import InvalidInput
from ttrai.files import check_size

MAX_LINE = 400
WHERE_TO_COPY = "the game's review page (boardgamearena.com/gamereview?table=NUMBER)"


class Says(Enum):
    HEADER = auto()
    KEEP = auto()
    TAKE = auto()
    DRAW = auto()
    CLAIM = auto()
    CARDS_SEEN = auto()
    COMPLETED = auto()
    RESET = auto()
    RESHUFFLE = auto()
    TUNNEL = auto()
    TUNNEL_COST = auto()
    DECLINE = auto()
    STATION = auto()
    REVEAL = auto()
    TICKET_SCORE = auto()
    BONUS = auto()
    STATIONS_LEFT = auto()
    END = auto()
    NOTHING_NEW = auto()
    NOT_UNDERSTOOD = auto()


MOVES = (Says.KEEP, Says.TAKE, Says.DRAW, Says.CLAIM, Says.TUNNEL, Says.DECLINE, Says.STATION)
"""The first of such a line's words is the player."""
SCORING = (Says.REVEAL, Says.TICKET_SCORE, Says.BONUS, Says.STATIONS_LEFT, Says.END)

_S = r"(?:s|\(s\))?"
_PATTERNS = {
    r"Move (\d{1,6})(?: ?:.*)?": Says.HEADER,
    rf"You take hidden train car card{_S} ?(.*)": Says.CARDS_SEEN,
    # Stations count only once the game is over, when every ticket is about to be shown.
    r"You completed a new destination ?:.+ using station.*": Says.NOTHING_NEW,
    r"You completed a new destination ?: ?(.+)": Says.COMPLETED,
    rf"(.+) takes ([12]) hidden train car card{_S}": Says.DRAW,
    r"(.+) takes(?: (\w+))?": Says.TAKE,
    rf"(.+) keeps (\d) destination{_S}": Says.KEEP,
    rf"(.+) gains (\d+) point{_S} by claiming route from (.+) to (.+) with \d[^:]*:?(.*)": Says.CLAIM,
    r"Three locomotives have been revealed, visible train cards are replaced": Says.RESET,
    r"The train car deck has been reshuffled": Says.RESHUFFLE,
    r"(.+) reveals (.+) to (.+) destination": Says.REVEAL,
    rf"(.+) (gains|loses) (\d+) point{_S} with (.+) to (.+) destination": Says.TICKET_SCORE,
    rf"(.+) gains (\d+) point{_S} with (longest continuous path|Globetrotter) ?:.*": Says.BONUS,
    r"End of game|The end of the game\b.*": Says.END,
    r"(.+) tries to build a tunnel from (.+) to (.+) with colou?r ?(\w*)": Says.TUNNEL,
    rf"([0-3]) extra card{_S} over the [1-3] train car card{_S} revealed .*": Says.TUNNEL_COST,
    r"(.+) skips? tunnel claim": Says.DECLINE,
    r"(.+) builds a Train Station on (.+) with \d[^:]*:?(.*)": Says.STATION,
    rf"(.+) gains (\d+) point{_S} with \d remaining station{_S}": Says.STATIONS_LEFT,
    r"No train car card in deck or discard, tunnel is free": Says.NOTHING_NEW,
    r".+ longest continuous path is .+|.+ starting final turn ?!|.+ they will stay visible": Says.NOTHING_NEW,
    r".*\bcolou?rs?\b.*\bpreferences?\b.*|Change my preferences\.?|Game log": Says.NOTHING_NEW,
    r"[\d:/ ]+(?:[AP]M)?": Says.NOTHING_NEW,
}
_COMPILED = [(re.compile(pattern, re.IGNORECASE), says) for pattern, says in _PATTERNS.items()]
_CITY_WORDS = {
    Says.CLAIM: slice(2, 4),
    Says.TUNNEL: slice(1, 3),
    Says.STATION: slice(1, 2),
    Says.REVEAL: slice(1, 3),
}


class LogLine(NamedTuple):
    says: Says
    words: tuple[str, ...]
    """The parts that vary, or all of a line that is not understood."""
    place: int
    """In the file, counted from 1."""
    number: int | None = None
    """That of the `Move` header that it stands under."""

    @property
    def where(self) -> str:
        return where(self.place, self.number)

    @property
    def cities(self) -> tuple[str, ...]:
        return self.words[_CITY_WORDS.get(self.says, slice(0))]


def where(place: int, number: int | None) -> str:
    return f"line {place}" + ("" if number is None else f", Move {number}")


def read_lines(content: str | bytes) -> list[LogLine]:
    """Every line that is not blank, in the order of the file."""
    check_size(content)
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise InvalidInput(f"byte {error.start} of the log is not valid text; save it as UTF-8") from None
    spaced = (" ".join(line.split()) for line in text.removeprefix("\ufeff").splitlines())
    return [_recognise(line, place) for place, line in enumerate(spaced, 1) if line]


def _recognise(text: str, place: int) -> LogLine:
    for pattern, says in _COMPILED if len(text) <= MAX_LINE else ():
        if found := pattern.fullmatch(text):
            return LogLine(says, found.groups(""), place)
    return LogLine(Says.NOT_UNDERSTOOD, (text,), place)


def oldest_first(lines: Sequence[LogLine]) -> list[LogLine]:
    """The lines that tell the game, in the order of play, each with the number of its move."""
    told = [line for line in lines if line.says not in (Says.NOTHING_NEW, Says.NOT_UNDERSTOOD)]
    numbers = [int(line.words[0]) for line in told if line.says is Says.HEADER]
    if len(set(numbers)) < 2:
        return _numbered(told[::-1] if _runs_backwards(told) else told)
    steps = list(itertools.pairwise(numbers))
    if sum(a < b for a, b in steps) >= sum(a > b for a, b in steps):
        return _in_sequence(_numbered(told))
    if told[-1].says is Says.HEADER and told[0].says is not Says.HEADER:
        # Every line is in reverse, so a header follows its move.
        return _in_sequence(_numbered(told[::-1]))
    moves = [list(move) for _, move in itertools.groupby(_numbered(told), lambda line: line.number)]
    return _in_sequence([line for move in reversed(moves) for line in _upright(move)])


def _upright(move: list[LogLine]) -> list[LogLine]:
    """The order of the lines within a move matters only for a tunnel, whose cost follows the attempt."""
    tunnel = [line.says for line in move if line.says in (Says.TUNNEL, Says.TUNNEL_COST)]
    return move[::-1] if tunnel == [Says.TUNNEL_COST, Says.TUNNEL] else move


def _numbered(lines: Sequence[LogLine]) -> list[LogLine]:
    numbered, number = [], None
    for line in lines:
        if line.says is Says.HEADER:
            number = int(line.words[0])
        else:
            numbered.append(line._replace(number=number))
    return numbered


def _in_sequence(lines: list[LogLine]) -> list[LogLine]:
    for earlier, later in itertools.pairwise(lines):
        if earlier.number and later.number and later.number < earlier.number:
            problem = (
                f"this follows Move {earlier.number}, so the file holds more than one log, or a part twice"
            )
            raise InvalidInput(problem, later.where)
    return lines


def _runs_backwards(lines: Sequence[LogLine]) -> bool:
    """Without headers: a game begins with every player keeping tickets, and ends with the scoring."""
    moves = [line for line in lines if line.says in MOVES]
    if not moves:
        return False
    players = {line.words[0] for line in moves}

    def opens(order: Sequence[LogLine]) -> bool:
        keeps = itertools.takewhile(lambda line: line.says is Says.KEEP, order)
        return {line.words[0] for line in keeps} == players

    return lines[0].says in SCORING or (opens(moves[::-1]) and not opens(moves))
