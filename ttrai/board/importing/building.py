"""From the actions of a log to a record, with the moves that the site does not print put back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ttrai.board.annotations import Annotation
from ttrai.board.importing.fitting import USA_MAPS, board_played_on, fitting_map
from ttrai.board.importing.lines import LogLine, Says, read_lines
from ttrai.board.importing.log import Action, Log, read_log
from ttrai.board.importing.offers import Offer, read_offers
from ttrai.board.importing.tickets import tickets_held, tickets_kept
from ttrai.board.importing.tunnels import laid_and_taken_back, split_payment
from ttrai.board.legal import LOCOMOTIVE, color_paid
from ttrai.board.map import Map, Route
from ttrai.board.maps import load_map
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, DrawTickets, Keep, Pass, PayTunnel
from ttrai.board.notation import read_ticket
from ttrai.board.position import Event
from ttrai.board.reading.history import MAX_HISTORY
from ttrai.board.reading.record import check_final_tickets
from ttrai.board.record import BoardRecord
from ttrai.board.referee import Deal
from ttrai.board.replay import Replay
from ttrai.board.rules import MAX_RESETS, STANDARD
from ttrai.board.scoring import completed_tickets
from ttrai.cards import NO_CARDS, Cards, Color, count_cards
from ttrai.errors import Fault, IllegalMove, InvalidInput
from ttrai.names import quote
from ttrai.schema import Faults, check_player_names, seats_by_name

MAX_WARNINGS = 20


class Imported(NamedTuple):
    record: BoardRecord
    warnings: tuple[str, ...]


def import_log(log: str | bytes, offers: Any = None, *, map: Any = None) -> Imported:
    """The record of a game from its log. Without `map`, it is the USA or Europe map that fits the log.

    `offers` lists ticket offers as `{"player", "move", "offered", "kept"}`, with the log's move number.
    """
    lines, named_map = read_lines(log), None if map is None else load_map(map)
    board = board_played_on(lines, named_map)
    said, unread = read_log(lines), [line for line in lines if line.says is Says.NOT_UNDERSTOOD]
    board = named_map or fitting_map(said, board)
    names = check_player_names(_turn_order(said.actions), board.min_players, board.max_players)
    builder = _RecordBuilder(
        said, board, names, read_offers(offers or (), board, names, said.actions), unread
    )
    record = builder.build()
    warnings = [
        f"line {one.place} is not understood, and is left out: {quote(one.words[0])}" for one in unread
    ]
    if len(unread) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [f"{len(unread) - MAX_WARNINGS} more lines are left out"]
    if map is None and board.name in USA_MAPS[1:]:
        warnings.append(f"the tickets and bonuses are those of the map {board.name}")
    doubts = _score_warnings(said, record, builder.game.over)
    if doubts and said.ended and said.shown and board.stations:
        # Europe's lines are known only from the site's source, so a wrong total may mean a misread game.
        raise InvalidInput(Fault("the final scoring", f"the log does not add up: {one}") for one in doubts)
    return Imported(record, (*warnings, *doubts))


def _turn_order(actions: Sequence[Action]) -> list[str]:
    """Everyone's first action is the opening choice, made in any order. Their second shows their seat."""
    chosen: dict[str, None] = {}
    seated: dict[str, None] = {}
    for action in actions:
        if action.player not in chosen and action.kind is not Says.KEEP:
            problem = f"{action.player} moves without having kept tickets"
            raise InvalidInput(f"{problem}, so the start of the log is missing; copy all of it", action.where)
        (seated if action.player in chosen else chosen)[action.player] = None
    if len(chosen) == 1:
        raise InvalidInput(f"the log names no player but {actions[0].player}; copy all of it")
    return list(seated | chosen)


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


class _RecordBuilder:
    """Replays each move as it is added, since only the referee knows whose turn it is."""

    def __init__(
        self,
        log: Log,
        map: Map,
        names: tuple[str, ...],
        offers: dict[Action, Offer],
        unread: Sequence[LogLine],
    ) -> None:
        self._log, self._map, self._names, self._offers, self._unread = log, map, names, offers, unread
        self._history: list[Event] = []
        self._annotations: dict[int, Annotation] = {}
        self._last_number: int | None = None
        self._check_names()
        self._kept = {
            action: kept for name in names for action, kept in tickets_kept(log, map, name, offers).items()
        }
        self._taken_back: dict[Action, Cards] = {}
        for name in {action.player for action in log.actions if action.kind is Says.DECLINE}:
            self._taken_back |= laid_and_taken_back([one for one in log.actions if one.player == name], map)
        shown = tuple(tickets_held(log, map, name) for name in names)
        firsts = [next(action for action in log.actions if action.player == name) for name in names]
        tickets = tuple(offers.get(action, Offer()).offered for action in firsts)
        deal = Deal((NO_CARDS,) * len(names), tickets, None, min(log.opening_resets, MAX_RESETS))
        self._record = BoardRecord(map, STANDARD, names, deal, self._history, shown)
        self.game = Replay.begin(self._record)

    def build(self) -> BoardRecord:
        for before, action in zip([None, *self._log.actions], self._log.actions, strict=False):
            try:
                self._add_action(action)
            except InvalidInput as error:
                cause = self._lines_lost(before, action) if before else ""
                raise InvalidInput(error.faults[0].message + cause, action.where) from None
            self._check_completed(action)
        while self._log.ended and self.game.movers and self._try_pass():
            pass
        check_final_tickets(self.game)
        unnamed = any(event.move is None for event in self._history)
        return replace(
            self._record,
            history=tuple(self._history),
            final_tickets=self.game.source.final_tickets * unnamed,
            annotations={place: one for place, one in self._annotations.items() if one != Annotation()},
        )

    def _lines_lost(self, before: Action, action: Action) -> str:
        """A move that seems illegal more likely follows one that was not copied, or not understood."""
        for line in self._unread:
            if min(before.line, action.line) < line.place < max(before.line, action.line):
                return f"; line {line.place} may be a move, and is not understood: {quote(line.words[0])}"
        number = (action.attempt or action).number
        if before.number and number and number - before.number > 1 + (action.kind is Says.KEEP):
            return f"; what came after Move {before.number} is missing from the log"
        out_of_turn = self._names.index(action.player) not in self.game.movers
        return "; a move just before this is missing from the log, or is there twice" * out_of_turn

    def _check_names(self) -> None:
        """Find every unknown name at once, which a replay could not."""
        faults = Faults()
        for action in self._log.actions:
            if action.cities:
                find = self._map.city if action.kind is Says.STATION else self._map.routes_between
                faults.attempt(action.where, find, *action.cities)
            for text in action.completed:
                faults.attempt(action.where, read_ticket, self._map, text)
        for player, text in dict.fromkeys((player, text) for player, text, _ in self._log.shown):
            faults.attempt("the final scoring", seats_by_name(self._names).find, player)
            faults.attempt("the final scoring", read_ticket, self._map, text)
        faults.check()

    def _write(self, event: Event, annotation: Annotation) -> None:
        if len(self._history) >= MAX_HISTORY:
            raise InvalidInput(f"the log has more than {MAX_HISTORY:,} moves")
        self._annotations[len(self._history)] = annotation
        self._last_number = annotation.log_number
        self._history.append(event)

    def _play(self, event: Event, annotation: Annotation) -> None:
        """Add a move, and replay as far as it."""
        self._write(event, annotation)
        for written in self._history[self.game.played :]:
            self.game.reveal(written)
            self.game.play(written)

    def _try_pass(self) -> bool:
        """The site prints nothing for a pass, so it shares the number of the move before it."""
        passing = Event(self.game.movers[0], Pass())
        try:
            self.game.view(passing.seat).read_move(passing.move)
        except IllegalMove:
            return False
        self._play(passing, Annotation(self._last_number))
        return True

    def _add_action(self, action: Action) -> None:
        seat, game = self._names.index(action.player), self.game
        while game.movers and seat not in game.movers and not game.opening:
            game.end_short_turn()
            if seat not in game.movers and not self._try_pass():
                break
        if action.kind is Says.KEEP:
            self._add_keep(seat, action)
            return
        *before, last = self._events(seat, action)
        if action.attempt and action.attempt.count:
            # The replay learns a tunnel's cost from the move after it, so that must be written first.
            laying = before.pop()._replace(reshuffled=action.attempt.reshuffled)
            self._write(laying, Annotation(action.attempt.number))
        for event in (*before, last._replace(resets=action.resets, reshuffled=action.reshuffled)):
            self._play(event, Annotation(action.number))

    def _check_completed(self, action: Action) -> None:
        routes = self.game.players[self._names.index(action.player)].routes
        for ticket in (read_ticket(self._map, text) for text in action.completed):
            if not completed_tickets(routes, [ticket]):
                problem = f"{action.player} is said to complete {ticket}, but has not joined its cities"
                raise InvalidInput(f"{problem}; a claim is missing from the log", action.where)

    def _add_keep(self, seat: int, action: Action) -> None:
        number, (tickets, settled) = action.number, self._kept[action]
        if not self.game.opening:
            # The site prints nothing for a ticket draw, but leaves it a number.
            own_number = number and self._last_number and number - 1 > self._last_number
            drawing = Event(seat, DrawTickets(), offered=self._offers.get(action, Offer()).offered)
            self._play(drawing, Annotation(number - 1 if number and own_number else number))
        keeping = Event(seat, Keep(frozenset(tickets)) if settled else None, action.count)
        self._play(keeping, Annotation(number, () if settled else tickets))

    def _events(self, seat: int, action: Action) -> list[Event]:
        if action.kind is Says.TAKE:
            return [Event(seat, DrawCard(action.cards[0]))]
        if action.kind is Says.DRAW:
            return [Event(seat, DrawCard(), card=card) for card in action.cards or (None,) * action.count]
        if action.kind is Says.STATION:
            return [Event(seat, BuildStation(self._map.city(*action.cities).name, count_cards(action.cards)))]
        declined, attempt = action.kind is Says.DECLINE, action.attempt
        pay = self._taken_back[action] if declined else count_cards(action.cards)
        route = self._track(seat, action, pay)
        self._check_tunnel(route, action)
        if not (attempt and attempt.count):
            return [Event(seat, Claim(route, pay))]
        if declined:
            return [Event(seat, Claim(route, pay)), Event(seat, DeclineTunnel())]
        laid, extra = split_payment(action.cards, route.length)
        return [Event(seat, Claim(route, laid)), Event(seat, PayTunnel(extra))]

    def _check_tunnel(self, route: Route, action: Action) -> None:
        if action.attempt is None:
            if route.tunnel and self.game.supply.cards_left:
                raise InvalidInput(f"{route} is a tunnel, but the lines that try to build it are missing")
        elif not route.tunnel:
            raise InvalidInput(f"{route} is not a tunnel on the map {self._map.name}")
        elif action.kind is Says.CLAIM:
            extra, (color,) = action.attempt.count, action.attempt.cards
            if len(action.cards) != route.length + extra:
                price = f"{route.length} cards and {extra} extra"
                raise InvalidInput(f"the tunnel {route} costs {price}, but {len(action.cards)} are paid")
            if strays := set(action.cards) - {color, LOCOMOTIVE}:
                raise InvalidInput(f"the tunnel {route} was tried with {color} cards, not {min(strays)}")

    def _track(self, seat: int, action: Action, pay: Cards) -> Route:
        """The payment shows the track. Locomotives alone took the one that no other payment needs."""
        tracks = self._map.routes_between(*action.cities)
        paid, view = color_paid(pay), self.game.view(seat)
        paid_by_others = {
            color_paid(count_cards(other.cards))
            for other in self._log.actions
            if other.kind is Says.CLAIM and other is not action and set(other.cities) == set(action.cities)
        }

        def misfit(track: Route) -> tuple[bool, ...]:
            wrong_color = paid != LOCOMOTIVE and track.color not in (paid, Color.GRAY)
            return wrong_color, not view.is_open(track), track.color in paid_by_others

        return min(tracks, key=misfit)
