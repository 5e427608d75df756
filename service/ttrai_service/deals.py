"""A deal: all that is needed to start the very same game again. Hosted games and states both store one."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttrai.errors import InvalidInput
from ttrai.game import Game, Json, Position
from ttrai.games import game_kind


@dataclass(frozen=True)
class DealSpec:
    game: str
    names: tuple[str, ...]
    options: Json
    seed: int

    def start(self) -> Game:
        return game_kind(self.game).deal(self.names, self.seed, self.options)

    def to_json(self) -> Json:
        return {"game": self.game, "names": list(self.names), "options": self.options, "seed": self.seed}

    @classmethod
    def from_json(cls, data: Json) -> "DealSpec":
        return cls(data["game"], tuple(data["names"]), data["options"], data["seed"])


def check_seat(seat: int, names: Sequence[str]) -> int:
    if not 0 <= seat < len(names):
        raise InvalidInput(f"the seats are 0 to {len(names) - 1}, not {seat}", "seat")
    return seat


def seat_view(position: Position) -> Json:
    """A position as a client is sent it: with its legal moves, so that the client needs no rules."""
    return position.to_json() | {"legal_moves": [move.to_json() for move in position.legal_moves]}
