"""From the actions of a log to a record, with the moves that the site does not print put back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ttrai.board.importing.log import Action, Log, read_log
from ttrai.board.importing.offers import Offer, read_offers
from ttrai.board.legal import LOCOMOTIVE, color_paid
from ttrai.board.map import Map, Route, Ticket
from ttrai.board.maps import builtin_map, load_map
from ttrai.board.moves import Claim, DrawCard, DrawTickets, Keep, Pass
from ttrai.board.notation import read_ticket
from ttrai.board.position import Event
from ttrai.board.reading.history import MAX_HISTORY
from ttrai.board.reading.record import check_final_tickets
from ttrai.board.record import BoardRecord
from ttrai.board.referee import Deal
from ttrai.board.replay import Replay
from ttrai.board.rules import MAX_RESETS, STANDARD
from ttrai.cards import NO_CARDS, Color, count_cards
from ttrai.errors import IllegalMove, InvalidInput
from ttrai.schema import Faults, check_player_names, seats_by_name

MAX_WARNINGS = 20
_USA_MAPS = ("usa", "usa-1910", "usa-mega", "usa-big-cities", "usa-2025")


class Imported(NamedTuple):
    record: BoardRecord
    warnings: tuple[str, ...]


def import_log(log: str | bytes, offers: Any = None, *, map: Any = None) -> Imported:
    """The record of a game from its log. Without `map`, it is the USA ticket set that fits the log.

    `offers` lists ticket offers as `{"player", "move", "offered", "kept"}`, with the log's move number.
    """
    said = read_log(log)
    board = load_map(map) if map is not None else _fitting_map(said)
    names = check_player_names(_turn_order(said.actions), board.min_players, board.max_players)
    builder = _Builder(said, board, names, read_offers(offers or (), board, names, said.actions))
    record = builder.build()
    warnings = said.unread[:MAX_WARNINGS]
    if len(said.unread) > MAX_WARNINGS:
        warnings.append(f"{len(said.unread) - MAX_WARNINGS} more lines are left out")
    if map is None and board.name != _USA_MAPS[0]:
        warnings.append(f"the tickets and bonuses are those of the map {board.name}")
    return Imported(record, (*warnings, *_score_warnings(said, record, builder.game.over)))


def _turn_order(actions: Sequence[Action]) -> list[str]:
    """Everyone's first action is the opening choice, made in any order. Their second shows their seat."""
    chosen: dict[str, None] = {}
    seated: dict[str, None] = {}
    for action in actions:
        if action.player not in chosen and action.kind != "keep":
            problem = f"{action.player} moves without having kept tickets; copy the log from its first move"
            raise InvalidInput(f"{problem}, oldest move first", f"line {action.line}")
        (seated if action.player in chosen else chosen)[action.player] = None
    return list(seated | chosen)


def _fitting_map(log: Log) -> Map:
    opening_keeps = {action.player: action.count for action in reversed(log.actions) if action.kind == "keep"}
    named = [(text, points) for _, text, points in log.shown]
    named += [(text, None) for action in log.actions for text in action.completed]

    def fits(map: Map) -> bool:
        bonuses = {"longest": map.longest_path_bonus, "globetrotter": map.globetrotter_bonus}
        if log.ended and log.shown and {name for name, points in bonuses.items() if points} != log.bonuses:
            return False
        try:
            priced = all(points in (None, read_ticket(map, text).points) for text, points in named)
        except InvalidInput:
            return False
        return priced and all(
            map.opening_deal.keep <= n <= map.opening_deal.deal for n in opening_keeps.values()
        )

    return next(filter(fits, (builtin_map(name) for name in _USA_MAPS)), builtin_map(_USA_MAPS[0]))


def _score_warnings(log: Log, record: BoardRecord, over: bool) -> list[str]:
    if not over:
        return ["the log stops before the end of the game"]
    try:
        totals = record.score().totals
    except InvalidInput:
        return ["the log does not show everyone's tickets, so the game cannot be scored"]
    return [
        f"the site gave {name} {log.points[name]} points, and the record scores {total}"
        for name, total in zip(record.names, totals, strict=True)
        if log.ended and total != log.points[name]
    ]


class _Builder:
    """Replays each move as it is added, since only the referee knows whose turn it is."""

    def __init__(self, log: Log, map: Map, names: tuple[str, ...], offers: dict[int, Offer]) -> None:
        self._log, self._map, self._names, self._offers = log, map, names, offers
        self._history: list[Event] = []
        self._check_names()
        self._shown = self._tickets_shown()
        firsts = [next(action for action in log.actions if action.player == name) for name in names]
        tickets = tuple(offers.get(action.line, Offer()).offered for action in firsts)
        deal = Deal((NO_CARDS,) * len(names), tickets, None, min(log.opening_resets, MAX_RESETS))
        self.game = Replay.begin(BoardRecord(map, STANDARD, names, deal, self._history, self._shown))

    def build(self) -> BoardRecord:
        for action in self._log.actions:
            try:
                self._add_action(action)
            except InvalidInput as error:
                where = f"line {action.line}" + (f", Move {action.number}" if action.number else "")
                raise InvalidInput(error.faults[0].message, where) from None
        while self._log.ended and self.game.movers and self._try_pass():
            pass
        check_final_tickets(self.game)
        unnamed = any(event.move is None for event in self._history)
        return replace(self.game.source, history=tuple(self._history), final_tickets=self._shown * unnamed)

    def _check_names(self) -> None:
        """Find every unknown name at once, which a replay could not."""
        faults = Faults()
        for action in self._log.actions:
            if action.kind == "claim":
                faults.attempt(f"line {action.line}", self._map.routes_between, *action.cities)
            for text in action.completed:
                faults.attempt(f"line {action.line}", read_ticket, self._map, text)
        for player, text in dict.fromkeys((player, text) for player, text, _ in self._log.shown):
            faults.attempt("the final scoring", seats_by_name(self._names).find, player)
            faults.attempt("the final scoring", read_ticket, self._map, text)
        faults.check()

    def _tickets_shown(self) -> tuple[tuple[Ticket, ...], ...]:
        """Each player's tickets. Those completed first come first, since they were held by then."""
        named = [(action.player, text) for action in self._log.actions for text in action.completed]
        named += [(player, text) for player, text, _ in self._log.shown]
        return tuple(
            tuple(dict.fromkeys(read_ticket(self._map, text) for player, text in named if player == name))
            for name in self._names
        )

    def _play(self, event: Event) -> None:
        if len(self._history) >= MAX_HISTORY:
            raise InvalidInput(f"the log has more than {MAX_HISTORY:,} moves")
        self._history.append(event)
        self.game.reveal(event)
        self.game.play(event)

    def _try_pass(self) -> bool:
        """The site prints nothing for a pass."""
        passing = Event(self.game.movers[0], Pass())
        try:
            self.game.view(passing.seat).read_move(passing.move)
        except IllegalMove:
            return False
        self._play(passing)
        return True

    def _add_action(self, action: Action) -> None:
        seat, game = self._names.index(action.player), self.game
        while game.movers and seat not in game.movers and not game.opening:
            game.end_short_turn()
            if seat not in game.movers and not self._try_pass():
                break
        *before, last = self._events(seat, action)
        for event in (*before, last._replace(resets=action.resets, reshuffled=action.reshuffled)):
            self._play(event)

    def _events(self, seat: int, action: Action) -> list[Event]:
        if action.kind == "take":
            return [Event(seat, DrawCard(action.cards[0]))]
        if action.kind == "draw":
            return [Event(seat, DrawCard(), card=card) for card in action.cards or (None,) * action.count]
        if action.kind == "claim":
            return [Event(seat, Claim(self._track(seat, action), count_cards(action.cards)))]
        offered, kept = self._offers.get(action.line, Offer())
        held_at_end = [ticket for ticket in offered if ticket in self._shown[seat]]
        if not kept and len(held_at_end) == action.count:
            kept = tuple(held_at_end)
        keep = Event(seat, Keep(frozenset(kept)) if kept else None, action.count)
        return [keep] if self.game.opening else [Event(seat, DrawTickets(), offered=offered), keep]

    def _track(self, seat: int, action: Action) -> Route:
        """The payment shows the track. Locomotives alone took the one that no other payment needs."""
        tracks = self._map.routes_between(*action.cities)
        paid, view = color_paid(count_cards(action.cards)), self.game.view(seat)
        paid_by_others = {
            color_paid(count_cards(other.cards))
            for other in self._log.actions
            if other.kind == "claim" and other is not action and set(other.cities) == set(action.cities)
        }

        def misfit(track: Route) -> tuple[bool, ...]:
            wrong_color = paid != LOCOMOTIVE and track.color not in (paid, Color.GRAY)
            return wrong_color, not view.is_open(track), track.color in paid_by_others

        return min(tracks, key=misfit)
