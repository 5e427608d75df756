"""A guide, and its JSON, which is also how it is stored."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai.names import quote
from ttrai.schema import Schema, validate

VERSION = 1


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which is None where the games are too few for one."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Effect:
    """The difference that a forced choice makes to the player who makes it."""

    points: Estimate
    """In the final lead over the average rival."""
    wins: Estimate
    """In the chance of winning, where 0.01 is one percentage point."""
    cases: int


@dataclass(frozen=True)
class TicketWorth:
    ticket: list[str]
    points: int
    worth: Effect | None = None
    """Of keeping it at the start, in place of another ticket that was dealt with it."""


@dataclass(frozen=True)
class PairWorth:
    tickets: list[list[str]]
    worth: Effect | None = None
    """Of starting with these two, against an ordinary start."""


@dataclass(frozen=True)
class RouteDemand:
    """The one or two tracks between two cities."""

    cities: list[str]
    length: int
    claimed: Estimate
    """The share of games in which it is claimed."""
    early: Estimate
    """The share in which it is among the first quarter of the claims."""
    loss: Effect | None = None
    """What it costs a player who is about to claim it to find it taken."""


@dataclass(frozen=True)
class ColorDemand:
    """Cards for each player in a game."""

    color: str
    taken: Estimate
    """From the row."""
    spent: Estimate


@dataclass(frozen=True)
class DrawWorth:
    """Drawing tickets on the first turn that one is in this situation, against the best other move."""

    tickets_finished: bool
    wide_network: bool
    """Whether the player's routes already join a tenth of the other tickets."""
    most_trains: int
    least_trains: int
    """The range of the fewest trains that any player has left."""
    worth: Effect


@dataclass(frozen=True)
class SeatWorth:
    seat: int
    worth: Effect
    """Against an even share."""


@dataclass(frozen=True)
class Guide:
    """Get one from `strategy_guide` or `read_guide`. An effect is None if no game measured it."""

    map: Any
    rules: Any
    """Both as a position gives them."""
    players: int
    games: int
    seed: int
    weights: str
    """The start of the SHA-256 of the weights file that played."""
    tickets: list[TicketWorth]
    """Each of the map's, the best first."""
    pairs: list[PairWorth]
    """The best first, and the worst last."""
    routes: list[RouteDemand]
    """Those that go first come first."""
    colors: list[ColorDemand]
    """The most taken first."""
    draws: list[DrawWorth]
    """The situations that came up."""
    seats: list[SeatWorth]

    def costliest_routes(self) -> list[RouteDemand]:
        """Those whose loss is measured, ranked by the low end of the interval so that luck tops no list."""
        lows = [(low, one) for one in self.routes if one.loss and (low := one.loss.points.low) is not None]
        return [one for _, one in sorted(lows, key=lambda entry: -entry[0])]

    def to_json(self) -> Json:
        return {"version": VERSION, **asdict(self)}


class _Stored(Schema):
    guide: Guide


def read_guide(data: Any) -> Guide:
    """A guide from its JSON."""
    version = data.get("version") if isinstance(data, Mapping) else None
    if version != VERSION:
        raise InvalidInput(f"expected a guide of version {VERSION}, not {quote(version)}", "version")
    return validate(_Stored, {"guide": {key: data[key] for key in data if key != "version"}}).guide
