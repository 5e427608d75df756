"""One hosted game in memory: who sits where, what has happened, and what each token may see and do.

An event is stored as one of these, and replaying them from the set-up gives the same game on any server:

    {"seat", "move", "receipt"}    {"seat", "resigned": true}    {"seat", "assigned_bot", "failed_bot"?}
"""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.game import Json, Move
from ttrai_bots.catalog import DEFAULT_BOT
from ttrai_service.deals import DealSpec, seat_view
from ttrai_service.refusals import Reason, Refusal, within

SETUP_VERSION = 1
MAX_ASSIGNMENTS = 200
PERSON = ""
"""What stands for a seat's bot while a person plays it."""
_NO_RESULT: Json = {"score": None, "winners": []}


def digest(*parts: Any) -> str:
    """A fingerprint of some JSON, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class HostedSetup:
    """What is fixed when a game is created."""

    deal: DealSpec = field(repr=False)
    bots: tuple[str, ...]
    seeded: bool
    """Whether the creator chose the deal's seed, and so could know the cards."""
    request_digest: str
    bot_seed: int = field(repr=False)
    """Drawn apart from the deal's, so that no bot's seed says anything about the cards."""
    owner_token: str = field(repr=False)
    seat_tokens: tuple[str, ...] = field(repr=False)

    @classmethod
    def new(cls, deal: DealSpec, bots: Sequence[str], seeded: bool, request_digest: str) -> "HostedSetup":
        tokens = tuple(secrets.token_urlsafe(24) if bot == PERSON else "" for bot in bots)
        owner_token = secrets.token_urlsafe(24)
        return cls(deal, tuple(bots), seeded, request_digest, secrets.randbits(63), owner_token, tokens)

    def to_json(self) -> Json:
        return vars(self) | {"version": SETUP_VERSION, "deal": self.deal.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "HostedSetup":
        if data["version"] != SETUP_VERSION:
            raise Refusal(Reason.STORE_UNAVAILABLE, "a newer server created this game; ask that one")
        return cls(
            DealSpec.from_json(data["deal"]),
            tuple(data["bots"]),
            data["seeded"],
            data["request_digest"],
            data["bot_seed"],
            data["owner_token"],
            tuple(data["seat_tokens"]),
        )


class BotTurn(NamedTuple):
    """A decision that a bot faces. It stays the same while others choose their opening tickets."""

    game: str
    seat: int
    bot: str
    seed: int
    """Its own for each decision."""
    creator: str
    person_waits: bool


class HostedGame:
    """Not safe for threads: the host lets one at a time near each game."""

    def __init__(self, game_id: str, setup: HostedSetup, creator: str = "") -> None:
        self.game_id = game_id
        self.creator = creator
        self.setup = setup
        self.game = setup.deal.start()
        self.bots = list(setup.bots)
        self.failed_bots: dict[int, str] = {}
        """For each seat that a stand-in plays, the bot that was meant to."""
        self.resigned: set[int] = set()
        self.events: list[Json] = []
        self.receipts: dict[str, int] = {}
        """The event number of each move that a client sent, by the digest of what it sent."""
        self._asked_at = dict.fromkeys(self.game.movers, 0)
        """For each mover, the version at which the decision that it faces arose."""

    @property
    def version(self) -> int:
        return len(self.events)

    @property
    def over(self) -> bool:
        """Resigning ends a game that it leaves with one contender, or with nobody but bots from the start."""
        if self.game.over or not self.resigned:
            return self.game.over
        left = self._contenders()
        return len(left) < 2 or all(self.setup.bots[seat] != PERSON for seat in left)

    @property
    def movers(self) -> tuple[int, ...]:
        return () if self.over else self.game.movers

    @property
    def bot_turn(self) -> BotTurn | None:
        seat = next((seat for seat in self.movers if self.bots[seat] != PERSON), None)
        if seat is None:
            return None
        seed = derive_seed(self.setup.bot_seed, seat, self._asked_at[seat])
        return BotTurn(self.setup.deal.game, seat, self.bots[seat], seed, self.creator, PERSON in self.bots)

    def _contenders(self) -> list[int]:
        return [seat for seat in range(len(self.bots)) if seat not in self.resigned]

    def add(self, event: Json, move: Move | None = None) -> None:
        """Take in the next event. `move` saves reading its move again."""
        seat = event["seat"]
        if "move" in event:
            self.game.apply(move or self.game.position(seat).read_move(event["move"]), seat)
            # Others who were choosing at the same time still face the same decision.
            waiting = {other: since for other, since in self._asked_at.items() if other != seat}
            self._asked_at = {mover: waiting.get(mover, self.version + 1) for mover in self.game.movers}
            if "receipt" in event:
                self.receipts[event["receipt"]] = self.version + 1
        elif "resigned" in event:
            self.resigned.add(seat)
            self.bots[seat] = self.bots[seat] or DEFAULT_BOT
        else:
            self.bots[seat] = event["assigned_bot"]
            if "failed_bot" in event:
                self.failed_bots.setdefault(seat, event["failed_bot"])
            else:
                self.failed_bots.pop(seat, None)
        self.events.append(event)

    def as_at(self, version: int) -> "HostedGame":
        """The game after so many events."""
        if version > self.version:
            raise InvalidInput(f"the game is at version {self.version}, not {version}", "version")
        if version == self.version:
            return self
        earlier = HostedGame(self.game_id, self.setup)
        for event in self.events[:version]:
            earlier.add(event)
        return earlier

    # Who is asking

    def is_owner(self, token: str) -> bool:
        return _same_token(token, self.setup.owner_token)

    def viewer(self, token: str) -> int | None:
        """The seat whose view this token gives. None, the table alone, for the owner and for no token."""
        return None if not token or self.is_owner(token) else self.seat_of(token)

    def seat_of(self, token: str) -> int:
        for seat, own in enumerate(self.setup.seat_tokens):
            if own and _same_token(token, own):
                return seat
        raise Refusal(Reason.BAD_TOKEN, "this is not the token of a seat in this game", "token")

    # What they may do

    def check_live(self) -> None:
        if self.over:
            raise Refusal(Reason.GAME_OVER, "the game is over", "game_id")

    def faces(self, seat: int, version: int) -> bool:
        """Whether the seat is to move, and faces the decision that it faced at this version."""
        return seat in self.movers and self._asked_at[seat] <= version

    def read_move(self, seat: int, version: int, move: Any) -> Move:
        """A person's move, if they may make it now and chose it from the present position."""
        self.check_live()
        if not 0 <= version <= self.version:
            raise InvalidInput(f"the game is at version {self.version}, not {version}", "version")
        if self.bots[seat] != PERSON:
            raise Refusal(Reason.SEAT_UNAVAILABLE, "a bot is playing this seat", "token")
        if version < self.version and not self.faces(seat, version):
            message = f"the game has moved on to version {self.version}; get the view and choose again"
            raise Refusal(Reason.STALE_MOVE, message, "version")
        self.check_turn(seat)
        with within("move"):
            return self.game.position(seat).read_move(move)

    def check_turn(self, seat: int) -> None:
        self.check_live()
        if seat not in self.movers:
            waiting = " and ".join(self.game.names[mover] for mover in self.movers)
            raise Refusal(Reason.NOT_YOUR_TURN, f"the game is waiting for {waiting}", "token")

    def check_assignment(self, seat: int, bot: str) -> None:
        self.check_live()
        if bot == PERSON and seat in self.resigned:
            raise Refusal(Reason.SEAT_UNAVAILABLE, "this seat has resigned", "seat")
        if bot == PERSON and self.setup.bots[seat] != PERSON:
            raise Refusal(Reason.SEAT_UNAVAILABLE, "this seat was created for a bot, with no token", "seat")
        if sum("assigned_bot" in event for event in self.events) >= MAX_ASSIGNMENTS:
            raise Refusal(Reason.OVER_LIMIT, f"seats may change hands {MAX_ASSIGNMENTS} times a game", "bot")

    # What they see

    def view(self, seat: int | None) -> Json:
        """All that comes from the game here comes through `position` or `table`, until it is over."""
        position = self.game.table() if seat is None else seat_view(self.game.position(seat))
        if self.over and seat is not None:
            position["legal_moves"] = []
        return {
            "game_id": self.game_id,
            "game": self.setup.deal.game,
            "version": self.version,
            "seat": seat,
            "seats": [
                {"name": name, "bot": self.bots[place], "resigned": place in self.resigned}
                | {"failed_bot": self.failed_bots.get(place, "")}
                for place, name in enumerate(self.game.names)
            ],
            "movers": list(self.movers),
            "over": self.over,
            "seeded": self.setup.seeded,
            "position": position,
        } | (self._result if self.over else _NO_RESULT)

    @cached_property
    def _result(self) -> Json:
        try:
            score, contenders = self.game.score(), self._contenders()
        except InvalidInput:
            return _NO_RESULT  # A network too tangled to measure. The game can still be seen.
        winners = [seat for seat in score.winners if seat in contenders]
        if not winners:
            # The leader resigned. Whether a game wants high or low totals, the next best is the nearest.
            gaps = {seat: abs(score.totals[seat] - score.totals[score.winners[0]]) for seat in contenders}
            winners = [seat for seat in contenders if gaps[seat] == min(gaps.values())]
        return {"score": score.to_json(), "winners": winners}

    def events_after(self, seen: int, seat: int | None) -> list[Json]:
        """The events after so many, as this seat saw them."""
        if not 0 <= seen <= self.version:
            raise InvalidInput(f"the game has {self.version} events, not {seen}", "after_event")
        entries = iter(self.game.events(seat, sum("move" in event for event in self.events[:seen])))
        return [
            {"number": number}
            | ({"seat": event["seat"], "played": next(entries)} if "move" in event else event)
            for number, event in enumerate(self.events[seen:], seen + 1)
        ]


def _same_token(given: str, own: str) -> bool:
    return secrets.compare_digest(given.encode(), own.encode())
