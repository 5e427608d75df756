"""What can be done to hosted games. Every method blocks on the store, and any thread may call it."""

import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ttrai.game import Json, Move, Position
from ttrai_bots import create_bot
from ttrai_service.deals import check_seat
from ttrai_service.hosting.game import PERSON, BotTurn, HostedGame, HostedSetup, digest
from ttrai_service.hosting.store import GameProgress, Store
from ttrai_service.refusals import Reason, Refusal

_GAME_ID = re.compile(r"[0-9a-f]{24}")
_GAMES_IN_MEMORY = 256
_RESERVED_SHARE, _FEW_GAMES = 0.1, 20
"""The last of the room for games is kept for callers who have few in play."""


class _Update(NamedTuple):
    event: Json
    move: Move | None = None


class Host:
    """The store is the truth. A game in memory only saves replaying, and catches up before each use."""

    def __init__(self, store: Store, max_games: int, changed: Callable[[str, BotTurn | None], None]) -> None:
        """`changed` is told of each change that this host stores, and of the bot's turn that follows."""
        self._store = store
        self._max_games = max_games
        self._changed = changed
        self._games: OrderedDict[str, HostedGame] = OrderedDict()
        self._game_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def create(self, setup: HostedSetup, request_key: str | None, creator: str = "") -> Json:
        """Store a game and give its id and tokens, or those of the game that this request already made."""
        hosted = HostedGame(secrets.token_hex(12), setup, creator)
        while not (earlier := self._store.created_by(request_key) if request_key else None):
            self._check_room(creator)
            if self._store.add_game(hosted.game_id, request_key, setup.to_json(), creator, _progress(hosted)):
                self._changed(hosted.game_id, hosted.bot_turn)
                return _keys(hosted.game_id, setup)
        game_id, first = earlier[0], HostedSetup.from_json(earlier[1])
        if first.request_digest != setup.request_digest:
            raise Refusal(Reason.REQUEST_ID_REUSED, "a different request already used this id", "request_id")
        return _keys(game_id, first)

    def _check_room(self, creator: str) -> None:
        in_play, own = self._store.count_in_play(creator)
        if in_play >= self._max_games:
            message = f"this server hosts {self._max_games:,} games in play; finish or delete one first"
            raise Refusal(Reason.TOO_MANY_GAMES, message)
        if in_play >= (1 - _RESERVED_SHARE) * self._max_games and own >= _FEW_GAMES:
            message = f"this server is nearly full, and you have {own:,} games in play; finish or delete some"
            raise Refusal(Reason.TOO_MANY_GAMES, message)

    def view(self, game_id: str, token: str, version: int | None = None) -> Json:
        """What a token sees now, or saw after so many events."""
        with self._open(game_id) as hosted:
            seat = hosted.viewer(token)
            return (hosted if version is None else hosted.as_at(version)).view(seat)

    def names(self, game_id: str, token: str) -> tuple[str, ...]:
        """The players, for anyone who holds one of the game's tokens."""
        with self._open(game_id) as hosted:
            hosted.viewer(token)
            return hosted.game.names

    def news(self, game_id: str, token: str, seen: int) -> Json:
        """The events after so many, and the view that they lead to."""
        with self._open(game_id) as hosted:
            seat = hosted.viewer(token)
            return {"events": hosted.events_after(seen, seat), "view": hosted.view(seat)}

    def position_to_play(self, game_id: str, token: str) -> Position:
        with self._open(game_id) as hosted:
            seat = hosted.seat_of(token)
            hosted.check_turn(seat)
            return hosted.game.position(seat)

    def record(self, game_id: str, token: str) -> Json:
        with self._open(game_id) as hosted:
            hosted.viewer(token)
            if not hosted.over:
                message = "the record shows every card, so it must wait for the end"
                raise Refusal(Reason.GAME_NOT_OVER, message, "game_id")
            return hosted.game.record().to_json()

    def submit(self, game_id: str, token: str, version: int, move: Any) -> Json:
        """Play a person's move, unless this very one was already played."""
        receipt = digest(token, version, move)

        def decide(hosted: HostedGame) -> _Update | None:
            seat = hosted.seat_of(token)
            if receipt in hosted.receipts:
                return None
            played = hosted.read_move(seat, version, move)
            return _Update({"seat": seat, "move": played.to_json(), "receipt": receipt}, played)

        with self._changing(game_id, decide) as (hosted, changed):
            view = hosted.view(hosted.seat_of(token))
            return {"event_number": hosted.receipts[receipt], "repeated": not changed, "view": view}

    def resign(self, game_id: str, token: str) -> Json:
        def decide(hosted: HostedGame) -> _Update | None:
            seat = hosted.seat_of(token)
            if seat in hosted.resigned:
                return None
            hosted.check_live()
            return _Update({"seat": seat, "resigned": True})

        with self._changing(game_id, decide) as (hosted, _):
            return hosted.view(hosted.seat_of(token))

    def assign(self, game_id: str, token: str, seat: int, bot: str) -> Json:
        """Give a seat to a bot, or back to its person."""

        def decide(hosted: HostedGame) -> _Update | None:
            if not hosted.is_owner(token) and hosted.seat_of(token) != seat:
                raise Refusal(Reason.BAD_TOKEN, "only a seat's own token or the owner's assigns it", "token")
            check_seat(seat, hosted.game.names)
            if hosted.bots[seat] == bot:
                return None
            hosted.check_assignment(seat, bot)
            if bot != PERSON:
                create_bot(bot, hosted.setup.deal.game)
            return _Update({"seat": seat, "assigned_bot": bot})

        with self._changing(game_id, decide) as (hosted, _):
            return hosted.view(hosted.viewer(token))

    def delete(self, game_id: str, token: str) -> None:
        with self._open(game_id) as hosted:
            if not hosted.is_owner(token):
                raise Refusal(Reason.BAD_TOKEN, "only the owner's token deletes a game", "token")
            self._store.delete_game(game_id)
            self._forget(game_id)
        self._changed(game_id, None)

    def announce(self, game_id: str) -> None:
        """Tell `changed` of a bot's turn that was found waiting in the store."""
        with self._open(game_id) as hosted:
            self._changed(game_id, hosted.bot_turn)

    def settle(self, game_id: str) -> None:
        """Note whether a game is over, which the first version of the store did not."""
        with self._open(game_id) as hosted:
            self._store.settle(game_id, hosted.over)

    def bot_position(self, game_id: str, turn: BotTurn) -> Position | None:
        """None if the turn has passed: another server took it, or a person took the seat back."""
        with self._open(game_id) as hosted:
            return hosted.game.position(turn.seat) if hosted.bot_turn == turn else None

    def play_bot_move(self, game_id: str, turn: BotTurn, move: Move) -> None:
        self._change_turn(game_id, turn, _Update({"seat": turn.seat, "move": move.to_json()}, move))

    def replace_bot(self, game_id: str, turn: BotTurn, stand_in: str) -> None:
        event = {"seat": turn.seat, "assigned_bot": stand_in, "failed_bot": turn.bot}
        self._change_turn(game_id, turn, _Update(event))

    def _change_turn(self, game_id: str, turn: BotTurn, change: _Update) -> None:
        with self._changing(game_id, lambda hosted: change if hosted.bot_turn == turn else None):
            pass

    @contextmanager
    def _changing(
        self, game_id: str, decide: Callable[[HostedGame], _Update | None]
    ) -> Iterator[tuple[HostedGame, bool]]:
        """Store the change that `decide` wants, if any, deciding afresh when another server is first."""
        while True:
            with self._open(game_id) as hosted:
                change = decide(hosted)
                if change is None or self._stored(hosted, change):
                    yield hosted, change is not None
                    return

    def _stored(self, hosted: HostedGame, change: _Update) -> bool:
        stored = False
        try:
            hosted.add(*change)
            stored = self._store.add_event(hosted.game_id, change.event, _progress(hosted))
        finally:
            if not stored:
                self._forget(hosted.game_id)  # It is ahead of the store, and nobody may see that.
        if stored:
            self._changed(hosted.game_id, hosted.bot_turn)
        return stored

    @contextmanager
    def _open(self, game_id: str) -> Iterator[HostedGame]:
        """A game as the store has it now, for this thread alone."""
        with self._lock:
            lock = self._game_locks.setdefault(game_id, threading.Lock())
        with lock:
            hosted = self._forget(game_id) or self._load(game_id)
            events = self._store.events_after(game_id, hosted.version) if hosted else None
            if hosted is None or events is None:
                raise Refusal(Reason.NO_SUCH_GAME, "there is no such game, or it was deleted", "game_id")
            for event in events:
                hosted.add(event)
            with self._lock:
                self._games[game_id] = hosted
                if len(self._games) > _GAMES_IN_MEMORY:
                    self._games.popitem(last=False)
            yield hosted

    def _load(self, game_id: str) -> HostedGame | None:
        stored = self._store.setup(game_id) if _GAME_ID.fullmatch(game_id) else None
        return HostedGame(game_id, HostedSetup.from_json(stored[0]), stored[1]) if stored else None

    def _forget(self, game_id: str) -> HostedGame | None:
        with self._lock:
            return self._games.pop(game_id, None)


def _keys(game_id: str, setup: HostedSetup) -> Json:
    return {"game_id": game_id, "owner_token": setup.owner_token, "seat_tokens": list(setup.seat_tokens)}


def _progress(hosted: HostedGame) -> GameProgress:
    return GameProgress(hosted.version, hosted.bot_turn is not None, hosted.over)
