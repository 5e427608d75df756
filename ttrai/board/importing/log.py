"""What a Board Game Arena log says happened, before any rule is applied."""

import itertools
import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ttrai.board.importing.lines import MOVES, SCORING, WHERE_TO_COPY, LogLine, Says, oldest_first, where
from ttrai.cards import Color
from ttrai.errors import InvalidInput
from ttrai.names import CARDS
from ttrai.schema import Faults

# The site prints a card as its place in this list.
DIGITS = tuple(
    CARDS.find(name)
    for name in ("locomotive", "purple", "white", "blue", "yellow", "orange", "black", "red", "green")
)
_SHOW_CARDS = (Says.TAKE, Says.CLAIM, Says.TUNNEL, Says.STATION)
_NOBODY_DRAWS = "cards are drawn blind here, but the line that names the player is missing"


@dataclass(eq=False)
class Action:
    """One thing that a player did."""

    kind: Says
    player: str
    line: int
    number: int | None
    """The site's own number for the move."""
    count: int = 1
    """Tickets kept, cards drawn blind, or the extra cards that a tunnel asked for."""
    cards: tuple[Color, ...] = ()
    """Drawn or paid. For an attempt on a tunnel, one card of its colour."""
    cities: tuple[str, ...] = ()
    """The ends of a route, or the site of a station."""
    attempt: "Action | None" = None
    """For a tunnel that was claimed or declined, how it began."""
    resets: int = 0
    reshuffled: bool = False
    completed: list[str] = field(default_factory=list)
    """The tickets that it completed, as `A - B`."""

    @property
    def where(self) -> str:
        return where(self.line, self.number)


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


def read_log(lines: Sequence[LogLine]) -> Log:
    _check_readable(lines)
    story, log, faults = oldest_first(lines), Log(), Faults()
    _check_tunnel_lines(story, faults)
    faults.check()
    turns = _Actions(story, faults)
    faults.check()
    log.actions = turns.all
    turns.add_private_lines()
    for place, line in enumerate(story):
        if line.says is Says.CLAIM:
            log.points[line.words[0]] += int(line.words[1])
        elif line.says in SCORING:
            _add_scoring(log, line)
        elif line.says in (Says.RESET, Says.RESHUFFLE):
            action = turns.cause_of(place)
            if action is None:
                log.opening_resets += line.says is Says.RESET
            elif line.says is Says.RESET:
                action.resets += 1
            else:
                action.reshuffled = True
    return log


def _check_readable(lines: Sequence[LogLine]) -> None:
    if not any(line.says in MOVES for line in lines):
        raise InvalidInput(
            f"the log holds no moves; with the site in English, copy the text of {WHERE_TO_COPY}"
        )
    for line in lines:
        if line.says in _SHOW_CARDS and not re.search(r"\w", line.words[-1]):
            problem = (
                "the card colours were lost in copying, since the log beside the board shows them as pictures"
            )
            raise InvalidInput(f"{problem}; copy the log from {WHERE_TO_COPY}", line.where)


def _cards(text: str) -> tuple[Color, ...]:
    words = re.findall(r"\w+", text)
    return tuple(DIGITS[int(word)] if re.fullmatch("[0-8]", word) else CARDS.find(word) for word in words)


def _action(line: LogLine) -> Action:
    action = Action(line.says, line.words[0], line.place, line.number)
    if line.says in (Says.KEEP, Says.DRAW):
        action.count = int(line.words[1])
    elif line.says in _SHOW_CARDS:
        action.cards, action.cities = _cards(line.words[-1]), line.cities
    return action


def _check_tunnel_lines(story: Sequence[LogLine], faults: Faults) -> None:
    for place, line in enumerate(story):
        tried = place > 0 and story[place - 1].says is Says.TUNNEL
        if tried and line.says is not Says.TUNNEL_COST:
            faults.add(
                line.where, "just before this a tunnel is tried, but the line with its cost is missing"
            )
        elif line.says is Says.TUNNEL_COST and not tried:
            faults.add(line.where, "a tunnel's cost is given, but the line that tries to build it is missing")


def _answers(action: Action, attempt: Action) -> bool:
    if action.kind is Says.DECLINE:
        return action.player == attempt.player and attempt.count > 0
    return (action.kind, action.player, set(action.cities)) == (Says.CLAIM, attempt.player, {*attempt.cities})


def _add_scoring(log: Log, line: LogLine) -> None:
    match line.says, line.words:
        case Says.REVEAL, (player, a, b):
            log.shown.append((player, f"{a} - {b}", None))
        case Says.TICKET_SCORE, (player, verb, points, a, b):
            log.shown.append((player, f"{a} - {b}", int(points)))
            log.points[player] += int(points) if verb.lower() == "gains" else -int(points)
        case Says.BONUS, (player, points, name):
            log.bonuses.add(name.lower().split()[0])
            log.points[player] += int(points)
        case Says.STATIONS_LEFT, (player, points):
            log.points[player] += int(points)
        case _:
            log.ended = True


class _Actions:
    """The moves of a log, and which of them each line that names no player belongs to."""

    def __init__(self, story: Sequence[LogLine], faults: Faults) -> None:
        self._story = story
        self.all: list[Action] = []
        self._at: dict[int, Action] = {}
        """By place in the story."""
        echo: tuple[object, ...] = ()
        for place, line in enumerate(story):
            if line.says is Says.KEEP and (line.words, line.number) == echo:
                # The site prints this line twice.
                self._at[place], echo = self.all[-1], ()
            elif line.says in MOVES and (action := faults.attempt(line.where, _action, line)):
                self.all.append(action)
                self._at[place], echo = action, (line.words, line.number) if line.says is Says.KEEP else ()
            elif line.says is Says.TUNNEL_COST and place - 1 in self._at:
                self._at[place - 1].count = int(line.words[0])
        faults.check()
        self._join_tunnels(faults)
        self._places = list(self._at)
        self._first_turn = next((place for place, one in self._at.items() if one.kind is not Says.KEEP), None)
        self._owners: dict[int, Action] = {}

    def _join_tunnels(self, faults: Faults) -> None:
        """Make each attempt part of the claim or refusal that follows. One that ends the log is dropped."""
        for (place, before), (_, action) in itertools.pairwise(list(self._at.items())):
            if before.kind is Says.TUNNEL and _answers(action, before):
                action.attempt, action.cities = before, before.cities
                if not before.count:
                    # At no extra cost it is all one move.
                    self._at[place] = action
            elif before.kind is Says.TUNNEL:
                route, due = " - ".join(before.cities), "claim it" + " or skip it" * (before.count > 0)
                faults.add(before.where, f"{before.player} tries the tunnel {route}, but does not then {due}")
            elif action.kind is Says.DECLINE:
                faults.add(action.where, f"{action.player} skips a tunnel, but the attempt on it is missing")
        self.all = [action for action in self.all if action.kind is not Says.TUNNEL]

    def _beside(self, place: int) -> list[Action]:
        """The actions just before and just after a line, if they stand under its header."""
        after = bisect(self._places, place)
        near = (self._at[other] for other in self._places[max(after - 1, 0) : after + 1])
        return list(dict.fromkeys(one for one in near if one.number == self._story[place].number))

    def _follows(self, place: int, action: Action) -> bool:
        after = bisect(self._places, place)
        return after > 0 and self._at[self._places[after - 1]] is action

    def cause_of(self, place: int) -> Action | None:
        """The action that reset the row or reshuffled the deck. None for the deal."""
        beside = self._beside(place)
        under_way = self._owners.get(place - 1)
        if under_way and not self._follows(place, under_way):
            return under_way
        in_opening = self._first_turn is None or place < self._first_turn
        if in_opening and not (self._story[place].number and beside and beside[0].kind is not Says.KEEP):
            return None
        return beside[0] if beside else self._at[self._places[max(bisect(self._places, place) - 1, 0)]]

    def add_private_lines(self) -> None:
        """The site sends a line that begins with `You` after its move, and stores it before.

        Headers settle whose it is. Without them, the lines that can belong to only one move show the order.
        """
        faults = Faults()
        options = {
            place: faults.attempt(line.where, self._candidates, place) or []
            for place, line in enumerate(self._story)
            if line.says in (Says.CARDS_SEEN, Says.COMPLETED)
        }
        faults.check()
        sides = Counter(
            self._follows(place, found[0])
            for place, found in options.items()
            if len(found) == 1 and found[0].kind is not Says.KEEP
        )
        for place, found in options.items():
            line = self._story[place]
            if line.says is Says.CARDS_SEEN:
                found = [one for one in found if not one.cards]
            if not found:
                raise InvalidInput(_NOBODY_DRAWS, line.where)
            if len(found) > 1 and sides[True] == sides[False]:
                problem = "this could be about the move before it or the one after"
                raise InvalidInput(f"{problem}; copy the log with its Move lines", line.where)
            action = self._owners[place] = found[0 if sides[True] > sides[False] else -1]
            if line.says is Says.CARDS_SEEN:
                action.cards = _cards(line.words[0])
            else:
                action.completed.append(line.words[0])

    def _candidates(self, place: int) -> list[Action]:
        line, beside = self._story[place], self._beside(place)
        if line.says is Says.COMPLETED:
            if found := [one for one in beside if one.kind in (Says.CLAIM, Says.KEEP)]:
                return found
            raise InvalidInput("a ticket is completed here, but the move that completed it is missing")
        draws, shown = [one for one in beside if one.kind is Says.DRAW], len(_cards(line.words[0]))
        if not draws:
            raise InvalidInput(_NOBODY_DRAWS)
        if found := [one for one in draws if shown in (0, one.count)]:
            return found
        raise InvalidInput(f"{draws[0].player} takes {draws[0].count} hidden cards, but this shows {shown}")
