"""A guide, and its JSON, which is also how it is stored."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from pydantic import Field, FiniteFloat

from ttrai.board.notation import read_ticket
from ttrai.board.reading.setup import read_options
from ttrai.errors import Fault, InvalidInput
from ttrai.game import Json
from ttrai.names import CARDS, quote
from ttrai.schema import Faults, Schema, check_player_count, validate

VERSION = 1
MAX_SEED = 2**53
"""A guide holds its seed, and JavaScript would round a larger one."""
_Places = Annotated[list[str], Field(min_length=1, max_length=2)]
_Cities = Annotated[list[str], Field(min_length=2, max_length=2)]
_Whole = Annotated[int, Field(ge=0, lt=2**32)]


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval, which is None where the games are too few for one."""

    value: FiniteFloat
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None


@dataclass(frozen=True)
class Effect:
    """The difference that a forced choice makes to the player who makes it."""

    points: Estimate
    """In the final lead over the average rival."""
    wins: Estimate
    """In the chance of winning, where 0.01 is one percentage point."""
    cases: _Whole


@dataclass(frozen=True)
class TicketWorth:
    ticket: _Places
    points: _Whole
    worth: Effect | None = None
    """Of keeping it at the start, in place of another ticket that was dealt with it."""


@dataclass(frozen=True)
class PairWorth:
    tickets: list[_Places]
    worth: Effect | None = None
    """Of starting with these two, against an ordinary start."""


@dataclass(frozen=True)
class RouteDemand:
    """The one or two tracks between two cities."""

    cities: _Cities
    length: _Whole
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
    most_trains: _Whole
    least_trains: _Whole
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
    games: _Whole
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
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
    """A guide from its JSON. Raises `InvalidInput` with every fault."""
    if not isinstance(data, Mapping) or not {"version", "draws"} <= data.keys():
        raise InvalidInput("this is not a saved guide")
    if data["version"] != VERSION:
        raise InvalidInput(f"expected a guide of version {VERSION}, not {quote(data['version'])}", "version")
    try:
        guide = validate(_Stored, {"guide": {key: data[key] for key in data if key != "version"}}).guide
    except InvalidInput as error:
        raise InvalidInput(Fault(at.removeprefix("guide."), cause) for at, cause in error.faults) from None
    _check_against_map(guide)
    return guide


def _check_against_map(guide: Guide) -> None:
    board, _ = read_options({"map": guide.map, "rules": guide.rules}, None)
    check_player_count(guide.players, board.min_players, board.max_players)
    faults = Faults()
    for place, one in enumerate(guide.tickets):
        faults.attempt(f"tickets[{place}]", read_ticket, board, one.ticket)
    for place, pair in enumerate(guide.pairs):
        for ticket in pair.tickets:
            faults.attempt(f"pairs[{place}]", read_ticket, board, ticket)
    for place, route in enumerate(guide.routes):
        faults.attempt(f"routes[{place}]", board.routes_between, *route.cities)
    for place, demand in enumerate(guide.colors):
        faults.attempt(f"colors[{place}]", CARDS.find, demand.color)
    if [one.seat for one in guide.seats] != list(range(guide.players)):
        faults.add("seats", f"expected each of the {guide.players} seats, in order")
    faults.check()
