"""What the lines of a Board Game Arena log say, before any rule is applied."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ttrai.cards import Color
from ttrai.errors import InvalidInput
from ttrai.files import check_size
from ttrai.names import CARDS, quote
from ttrai.schema import Faults

MAX_LINE = 400

# The site prints a card as its place in this list.
DIGITS = tuple(
    CARDS.find(name)
    for name in ("locomotive", "purple", "white", "blue", "yellow", "orange", "black", "red", "green")
)


@dataclass
class Action:
    """One thing that a player did."""

    kind: Literal["keep", "take", "draw", "claim"]
    player: str
    line: int
    number: int | None
    """The site's own number for the move."""
    count: int = 1
    """Tickets kept, or cards drawn blind."""
    cards: tuple[Color, ...] = ()
    cities: tuple[str, str] = ("", "")
    resets: int = 0
    reshuffled: bool = False
    completed: list[str] = field(default_factory=list)
    """The tickets that it completed, as `A - B`."""


@dataclass
class Log:
    actions: list[Action] = field(default_factory=list)
    opening_resets: int = 0
    shown: list[tuple[str, str, int | None]] = field(default_factory=list)
    """The player, the ticket as `A - B` and its points, for each ticket shown at the end."""
    points: Counter[str] = field(default_factory=Counter)
    """What the site gave each player."""
    bonuses: set[str] = field(default_factory=set)
    ended: bool = False
    unread: list[str] = field(default_factory=list)
    """A warning for each line that means nothing to us."""


def read_log(content: str | bytes) -> Log:
    check_size(content)
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise InvalidInput(f"byte {error.start} of the log is not valid text; save it as UTF-8") from None
    reader, faults = _Reader(), Faults()
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if words := " ".join(line.split()):
            faults.attempt(f"line {number}", reader.read, number, words)
    faults.check()
    if not reader.log.actions:
        raise InvalidInput("the log holds no moves; copy it from the game's replay page, in English")
    return reader.log


def _cards(text: str) -> tuple[Color, ...]:
    words = re.findall(r"\w+", text)
    return tuple(DIGITS[int(word)] if re.fullmatch("[0-8]", word) else CARDS.find(word) for word in words)


class _Reader:
    """Lines that name no player can come before the line of their move, so they wait for it."""

    def __init__(self) -> None:
        self.log = Log()
        self._line = 0
        self._number: int | None = None
        self._waiting: Action | None = None
        self._echo: tuple[str, int, int | None] | None = None

    def read(self, number: int, line: str) -> None:
        self._line = number
        for pattern, handle in _LINES if len(line) <= MAX_LINE else ():
            if found := pattern.fullmatch(line):
                handle(self, *found.groups())
                return
        self.log.unread.append(f"line {number} is not understood, and is left out: {quote(line)}")

    def _coming(self) -> Action:
        self._waiting = self._waiting or Action("draw", "", self._line, self._number)
        return self._waiting

    def _current(self) -> Action:
        """The action that a line without a name belongs to."""
        actions = self.log.actions
        return (
            actions[-1]
            if actions and not self._waiting and actions[-1].number == self._number
            else self._coming()
        )

    def _add(self, kind: Literal["keep", "take", "draw", "claim"], player: str) -> Action:
        action, self._waiting, self._echo = self._coming(), None, None
        action.kind, action.player, action.line, action.number = kind, player, self._line, self._number
        self.log.actions.append(action)
        return action

    def header(self, number: str) -> None:
        self._number = int(number)

    def keep(self, player: str, count: str) -> None:
        said = (player, int(count), self._number)
        if said == self._echo:  # The site prints this line twice.
            self.log.actions[-1].completed += self._coming().completed
            self._waiting = self._echo = None
        else:
            self._add("keep", player).count = int(count)
            self._echo = said

    def see(self, cards: str) -> None:
        self._coming().cards = _cards(cards)

    def draw(self, player: str, count: str) -> None:
        action = self._add("draw", player)
        action.count = int(count)
        if action.cards and len(action.cards) != action.count:
            raise InvalidInput(
                f"{player} takes {count} hidden cards, but the line before shows {len(action.cards)}"
            )

    def take(self, player: str, card: str) -> None:
        self._add("take", player).cards = _cards(card)

    def claim(self, player: str, points: str, a: str, b: str, cards: str) -> None:
        action = self._add("claim", player)
        action.cities, action.cards = (a, b), _cards(cards)
        self.log.points[player] += int(points)

    def complete(self, ticket: str) -> None:
        self._coming().completed.append(ticket)

    def reset(self) -> None:
        if all(action.kind == "keep" for action in self.log.actions):
            self.log.opening_resets += 1
        else:
            self._current().resets += 1

    def reshuffle(self) -> None:
        self._current().reshuffled = True

    def reveal(self, player: str, a: str, b: str) -> None:
        self.log.shown.append((player, f"{a} - {b}", None))

    def score_ticket(self, player: str, verb: str, points: str, a: str, b: str) -> None:
        self.log.shown.append((player, f"{a} - {b}", int(points)))
        self.log.points[player] += int(points) if verb.lower() == "gains" else -int(points)

    def bonus(self, player: str, points: str, name: str) -> None:
        self.log.bonuses.add(name.lower().split()[0])
        self.log.points[player] += int(points)

    def end(self) -> None:
        self.log.ended = True

    def refuse(self) -> None:
        raise InvalidInput("this is a game with tunnels or stations, and only USA games can be imported")

    def skip(self) -> None:
        """The line says nothing that the moves do not."""


_PLURAL = r"(?:s|\(s\))?"
_PATTERNS: dict[str, Callable[..., None]] = {
    r"Move (\d{1,6})(?: ?:.*)?": _Reader.header,
    rf"You take hidden train car card{_PLURAL} ?(.*)": _Reader.see,
    r"You completed a new destination ?: ?(.+)": _Reader.complete,
    rf"(.+) takes ([12]) hidden train car card{_PLURAL}": _Reader.draw,
    r"(.+) takes (\w+)": _Reader.take,
    rf"(.+) keeps (\d) destination{_PLURAL}": _Reader.keep,
    rf"(.+) gains (\d+) point{_PLURAL} by claiming route from (.+) to (.+) with \d.*:(.*)": _Reader.claim,
    r"Three locomotives have been revealed, visible train cards are replaced": _Reader.reset,
    r"The train car deck has been reshuffled": _Reader.reshuffle,
    r"(.+) reveals (.+) to (.+) destination": _Reader.reveal,
    rf"(.+) (gains|loses) (\d+) point{_PLURAL} with (.+) to (.+) destination": _Reader.score_ticket,
    rf"(.+) gains (\d+) point{_PLURAL} with (longest continuous path|Globetrotter) ?:.*": _Reader.bonus,
    r"End of game|The end of the game\b.*": _Reader.end,
    r".+ (?:tries to build a tunnel|builds a Train Station) .+": _Reader.refuse,
    r".+ longest continuous path is .+|.+ starting final turn ?!|.+ they will stay visible": _Reader.skip,
    r".*\bcolou?rs?\b.*\bpreferences?\b.*|Change my preferences\.?|Game log|[\d:/ ]+(?:[AP]M)?": _Reader.skip,
}
_LINES = [(re.compile(pattern, re.IGNORECASE), handle) for pattern, handle in _PATTERNS.items()]
