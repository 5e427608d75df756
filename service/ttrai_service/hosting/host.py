"""What can be done to hosted games. Every method blocks on the store, and any thread may call it."""

import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ttrai.bot import Budget, ask
from ttrai.chance import derive_seed
from ttrai.game import Json, Move, Position
from ttrai_bots import create_bot
from ttrai_service.deals import check_seat
from ttrai_service.hosting.store import Store
from ttrai_service.hosting.table import PERSON, Setup, Table, digest
from ttrai_service.refusals import Reason, Refusal, log_failure

_GAME_ID = re.compile(r"[0-9a-f]{24}")
_TABLES_IN_MEMORY = 256


class _Change(NamedTuple):
    event: Json
    move: Move | None = None


class Host:
    """The store is the truth. A table in memory only saves replaying, and catches up before each use."""

    def __init__(self, store: Store, max_games: int, changed: Callable[[str, bool], None]) -> None:
        """`changed(game_id, bot_to_move)` is called after each change that this host stores."""
        self._store = store
        self._max_games = max_games
        self._changed = changed
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._table_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._creating = threading.Lock()

    def create(self, setup: Setup, request_key: str | None) -> Json:
        """Store a game and give its id and tokens, or those of the game that this request already made."""
        table = Table(secrets.token_hex(12), setup)
        bot_to_move = table.bot_mover is not None
        with self._creating:
            while not (earlier := self._store.created_by(request_key) if request_key else None):
                if self._store.count_games() >= self._max_games:
                    message = f"this server keeps {self._max_games:,} games; delete one first"
                    raise Refusal(Reason.TOO_MANY_GAMES, message)
                if self._store.add_game(table.game_id, request_key, setup.to_json(), bot_to_move):
                    self._changed(table.game_id, bot_to_move)
                    return _keys(table.game_id, setup)
        game_id, first = earlier[0], Setup.from_json(earlier[1])
        if first.request_digest != setup.request_digest:
            raise Refusal(Reason.REQUEST_ID_REUSED, "a different request already used this id", "request_id")
        return _keys(game_id, first)

    def view(self, game_id: str, token: str) -> Json:
        with self._open(game_id) as table:
            return table.view(table.viewer(token))

    def news(self, game_id: str, token: str, seen: int) -> Json:
        """The events after so many, and the view that they lead to."""
        with self._open(game_id) as table:
            seat = table.viewer(token)
            return {"events": table.events_after(seen, seat), "view": table.view(seat)}

    def position_to_play(self, game_id: str, token: str) -> Position:
        with self._open(game_id) as table:
            seat = table.seat_of(token)
            table.check_turn(seat)
            return table.game.position(seat)

    def record(self, game_id: str, token: str) -> Json:
        with self._open(game_id) as table:
            table.viewer(token)
            if not table.over:
                message = "the record shows every card, so it must wait for the end"
                raise Refusal(Reason.GAME_NOT_OVER, message, "game_id")
            return table.game.record().to_json()

    def submit(self, game_id: str, token: str, version: int, move: Any) -> Json:
        """Play a person's move, unless this very one was already played."""
        receipt = digest(token, version, move)

        def decide(table: Table) -> _Change | None:
            seat = table.seat_of(token)
            if receipt in table.receipts:
                return None
            played = table.read_move(seat, version, move)
            return _Change({"seat": seat, "move": played.to_json(), "receipt": receipt}, played)

        with self._changing(game_id, decide) as (table, changed):
            view = table.view(table.seat_of(token))
            return {"event_number": table.receipts[receipt], "repeated": not changed, "view": view}

    def resign(self, game_id: str, token: str) -> Json:
        def decide(table: Table) -> _Change | None:
            seat = table.seat_of(token)
            if seat in table.resigned:
                return None
            table.check_live()
            return _Change({"seat": seat, "resigned": True})

        with self._changing(game_id, decide) as (table, _):
            return table.view(table.seat_of(token))

    def assign(self, game_id: str, token: str, seat: int, bot: str) -> Json:
        """Give a seat to a bot, or back to its person."""

        def decide(table: Table) -> _Change | None:
            if not table.is_owner(token) and table.seat_of(token) != seat:
                raise Refusal(Reason.BAD_TOKEN, "only a seat's own token or the owner's assigns it", "token")
            check_seat(seat, table.game.names)
            if table.bots[seat] == bot:
                return None
            table.check_assignment(seat, bot)
            if bot != PERSON:
                create_bot(bot, table.setup.deal.game)
            return _Change({"seat": seat, "assigned_bot": bot})

        with self._changing(game_id, decide) as (table, _):
            return table.view(table.viewer(token))

    def delete(self, game_id: str, token: str) -> None:
        with self._open(game_id) as table:
            if not table.is_owner(token):
                raise Refusal(Reason.BAD_TOKEN, "only the owner's token deletes a game", "token")
            self._store.delete_game(game_id)
            self._forget(game_id)
        self._changed(game_id, False)

    def move_bot(self, game_id: str, stop: threading.Event) -> bool:
        """Let a bot make one move. False if none is to move. The table stays open while it thinks."""
        with self._open(game_id) as table:
            if (seat := table.bot_mover) is None:
                return False
            bot, version, position = table.bots[seat], table.version, table.game.position(seat)
            seed = derive_seed(table.setup.bot_seed, seat, version)
        move = _choose(bot, position, seed, stop)

        def decide(table: Table) -> _Change | None:
            # Meanwhile another server may have moved for it, or a person may have taken the seat back.
            if stop.is_set() or table.bots[seat] != bot or not table.faces(seat, version):
                return None
            return _Change({"seat": seat, "move": move.to_json()})

        with self._changing(game_id, decide) as (table, _):
            return table.bot_mover is not None and not stop.is_set()

    @contextmanager
    def _changing(
        self, game_id: str, decide: Callable[[Table], _Change | None]
    ) -> Iterator[tuple[Table, bool]]:
        """Store the change that `decide` wants, if any, deciding afresh when another server is first."""
        while True:
            with self._open(game_id) as table:
                change = decide(table)
                if change is None or self._stored(table, change):
                    yield table, change is not None
                    return

    def _stored(self, table: Table, change: _Change) -> bool:
        stored = False
        try:
            table.add(*change)
            bot_to_move = table.bot_mover is not None
            stored = self._store.add_event(table.game_id, table.version, change.event, bot_to_move)
        finally:
            if not stored:
                self._forget(table.game_id)  # It is ahead of the store, and nobody may see that.
        if stored:
            self._changed(table.game_id, bot_to_move)
        return stored

    @contextmanager
    def _open(self, game_id: str) -> Iterator[Table]:
        """A game as the store has it now, for this thread alone."""
        with self._lock:
            lock = self._table_locks.setdefault(game_id, threading.Lock())
        with lock:
            table = self._forget(game_id) or self._load(game_id)
            events = self._store.events_after(game_id, table.version) if table else None
            if table is None or events is None:
                raise Refusal(Reason.NO_SUCH_GAME, "there is no such game, or it was deleted", "game_id")
            for event in events:
                table.add(event)
            with self._lock:
                self._tables[game_id] = table
                if len(self._tables) > _TABLES_IN_MEMORY:
                    self._tables.popitem(last=False)
            yield table

    def _load(self, game_id: str) -> Table | None:
        setup = self._store.setup(game_id) if _GAME_ID.fullmatch(game_id) else None
        return Table(game_id, Setup.from_json(setup)) if setup else None

    def _forget(self, game_id: str) -> Table | None:
        with self._lock:
            return self._tables.pop(game_id, None)


def _keys(game_id: str, setup: Setup) -> Json:
    return {"game_id": game_id, "owner_token": setup.owner_token, "seat_tokens": list(setup.seat_tokens)}


def _choose(spec: str, position: Position, seed: int, stop: threading.Event) -> Move:
    try:
        bot = create_bot(spec, position.game)
        bot.prepare()
        return position.read_move(ask(bot, position, Budget(stop=stop), seed).move.to_json())
    except Exception as error:
        # One poor move is better than people waiting for ever on a bot that fails the same way each time.
        log_failure("a bot moves at random because it failed", error)
        return ask(create_bot("random", position.game), position, Budget(), seed).move
