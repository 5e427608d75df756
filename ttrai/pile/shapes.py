"""The keys of the pile game's JSON, and the reading of a move."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainValidator, StrictInt, model_validator

from ttrai.cards import Cards, Color
from ttrai.errors import InvalidInput
from ttrai.names import CARDS, Names, fold, quote
from ttrai.pile.events import UNKNOWN, Ending
from ttrai.pile.moves import Pass, Pile, PileMove, Play
from ttrai.pile.rules import MAX_PLAYERS, MAX_ROUNDS, TURNED_UP
from ttrai.schema import CardCounts, Count, Integer, PlayerName, Schema, read_cards, read_count, validate

MAX_HISTORY = 20_000
MAX_LEGAL_MOVES = 1_000
_LONGEST_TEXT = 1_000

_PILES = Names("pile", {str(pile): pile for pile in Pile})


class PartlyKnown(NamedTuple):
    cards: Cards
    unknown: int

    @property
    def size(self) -> int:
        return sum(self.cards) + self.unknown


def _read_partly_known(data: Any) -> PartlyKnown:
    """Cards among which some are `unknown` or, in a list, null."""

    def is_unknown(name: Any) -> bool:
        return name is None or fold(str(name)) == UNKNOWN

    if isinstance(data, Mapping):
        known = read_cards({name: count for name, count in data.items() if not is_unknown(name)})
        return PartlyKnown(known, sum(read_count(count) for name, count in data.items() if is_unknown(name)))
    if isinstance(data, list):
        named = [name for name in data if not is_unknown(name)]
        return PartlyKnown(read_cards(named), len(data) - len(named))
    return PartlyKnown(read_cards(data), 0)


SomeCards = Annotated[PartlyKnown, PlainValidator(_read_partly_known)]
Rounds = Annotated[Integer, Field(ge=1, le=MAX_ROUNDS)]


class MoveShape(Schema):
    play: Annotated[Pile, PlainValidator(lambda name: _PILES.find(name))] | None = None
    cards: CardCounts | None = None
    passes: bool = Field(default=False, alias="pass")
    id: StrictInt | str | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_text(cls, data: Any) -> Any:
        """A move as it prints: `pass`, `play 4 red` or `play 2 different (red, blue)`."""
        if not isinstance(data, str) or len(data) > _LONGEST_TEXT:
            return data
        match re.findall(r"[^\s,()]+", data.lower().strip().removeprefix("play ")):
            case ["pass"]:
                return {"pass": True}
            case ["different", *colors]:
                return {"play": "different", "cards": colors}
            case [size, "different", *colors] if size == str(len(colors)):
                return {"play": "different", "cards": colors}
            case [size, color] if size.isdecimal():
                return {"play": "same", "cards": {color: size}}
        raise InvalidInput(f"expected 'play 4 red', 'play different red blue' or 'pass', not {quote(data)}")

    def move(self) -> PileMove:
        if self.passes and self.play is None and self.cards is None:
            return Pass()
        if not self.passes and self.play is not None and self.cards is not None:
            return Play(self.play, self.cards)
        raise InvalidInput('a move is {"play": "same" or "different", "cards": {...}} or {"pass": true}')


def read_move(data: Any) -> PileMove:
    """The move that this JSON or text names, legal or not."""
    return validate(MoveShape, data).move()


class DealShape(Schema):
    turned_up: list[Annotated[Color, PlainValidator(lambda name: CARDS.find(name))]] = Field(
        min_length=TURNED_UP, max_length=TURNED_UP
    )
    hands: list[SomeCards | None] | None = Field(default=None, max_length=MAX_PLAYERS)


class RoundEndShape(Schema):
    reason: Ending | None = None
    scores: list[Count | None] | None = Field(default=None, max_length=MAX_PLAYERS)
    hands: list[CardCounts | None] | None = Field(default=None, max_length=MAX_PLAYERS)


class EventShape(Schema):
    player: PlayerName
    move: MoveShape
    draws: Count | None = None
    drawn: SomeCards | None = None
    round_end: RoundEndShape | None = None
    deal: DealShape | None = None


class PlayerShape(Schema):
    name: PlayerName
    hand: CardCounts | None = None
    hand_size: Count | None = None
    total: Count = 0


class PositionShape(Schema):
    game: str | None = None
    players: list[PlayerShape]
    to_move: PlayerName | None = None
    seat: PlayerName | None = None
    same: Count | None = None
    different: Count | None = None
    same_cards: CardCounts | None = None
    different_cards: CardCounts | None = None
    seen: CardCounts | None = None
    deck_size: Count | None = None
    rounds_left: Annotated[Integer, Field(ge=0, le=MAX_ROUNDS)] = 1
    round_starter: PlayerName | None = None
    history: list[EventShape] | None = Field(default=None, max_length=MAX_HISTORY)
    legal_moves: list[MoveShape] | None = Field(default=None, min_length=1, max_length=MAX_LEGAL_MOVES)
    # These come with a position in a tournament, and are for whoever runs the bot.
    budget: Any = None
    game_id: Any = None
    seed: Any = None


class RecordShape(Schema):
    version: Integer
    game: str | None = None
    players: list[PlayerName] | None = None
    rounds: Rounds | None = None
    deal: DealShape | None = None
    start: Any = None
    history: list[EventShape] = Field(default=[], max_length=MAX_HISTORY)


class OptionsShape(Schema):
    rounds: Rounds | None = None
