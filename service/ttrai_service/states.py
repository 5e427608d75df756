"""The opaque state that the stateless calls pass back and forth: a deal, and the moves made since.

It is `1.` and then compressed JSON in URL-safe base 64. Callers store these, so version 1 must always open.
It holds the seed and is not encrypted: whoever has it can work out every hidden card.
"""

import base64
import json
import threading
import zlib
from collections import OrderedDict
from typing import Any, NamedTuple

from ttrai.errors import IllegalMove, InvalidInput
from ttrai.files import MAX_BYTES, parse_json
from ttrai.game import Game, Json
from ttrai.schema import Count, Schema, validate
from ttrai_service.deals import DealSpec, check_seat
from ttrai_service.refusals import within

VERSION = "1"
_REMEMBERED = 128


class _Stored(Schema):
    game: str
    names: list[str]
    options: Json
    seed: int
    moves: list[tuple[Count, Json]]


class State(NamedTuple):
    deal: DealSpec
    moves: tuple[tuple[int, Json], ...]
    """Each with the seat that made it."""
    game: Game
    """Shared between calls, so never to be changed."""

    def after(self, move: Any, seat: int | None) -> "State":
        """The state after this move, by the seat or else by the first that may move."""
        if self.game.over:
            raise IllegalMove("the game is over", "move")
        seat = self.game.movers[0] if seat is None else check_seat(seat, self.game.names)
        game = self.game.copy()
        with within("move"):
            played = game.position(seat).read_move(move)
            game.apply(played, seat)
        return State(self.deal, (*self.moves, (seat, played.to_json())), game)


class States:
    """Writes and reads states. It remembers the last few, so that a game's next call replays nothing."""

    def __init__(self) -> None:
        self._recent: OrderedDict[str, State] = OrderedDict()
        self._lock = threading.Lock()

    def write(self, state: State) -> str:
        content = json.dumps(state.deal.to_json() | {"moves": state.moves}, separators=(",", ":"))
        text = f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(content.encode())).decode()}"
        with self._lock:
            self._recent[text] = state
            if len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        return text

    def read(self, text: str) -> State:
        if known := self._recent.get(text):
            return known
        version, _, packed = text.partition(".")
        if version.isdecimal() and version != VERSION:
            raise InvalidInput("a newer ttrai wrote this state; upgrade the server", "state")
        try:
            content = zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), MAX_BYTES)
            return _replay(validate(_Stored, parse_json(content)))
        except (ValueError, zlib.error):
            raise InvalidInput("pass a state from DealGame or ApplyMove, unchanged", "state") from None


def _replay(stored: _Stored) -> State:
    deal = DealSpec(stored.game, tuple(stored.names), stored.options, stored.seed)
    state = State(deal, tuple(stored.moves), deal.start())
    for seat, move in stored.moves:
        check_seat(seat, deal.names)
        state.game.apply(state.game.position(seat).read_move(move), seat)
    return state
