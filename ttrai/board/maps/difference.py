"""How one map differs from another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ttrai.board.map import Map, Route, TicketDeal
from ttrai.board.maps.draft import Numbers
from ttrai.game import Json
from ttrai.names import fold

# Each thing's key, which is the same however a map spells it, with its name and its description.
_Described = dict[frozenset[str], tuple[str, str]]


class Change(NamedTuple):
    kind: str
    """`city`, `route`, `ticket` or `rule`."""
    name: str
    before: str | None
    """None for something added."""
    after: str | None
    """None for something removed."""

    def __str__(self) -> str:
        if self.before is None or self.after is None:
            verb = "added" if self.before is None else "removed"
            return f"{self.kind} {self.name}: {verb} ({self.before or self.after})"
        return f"{self.kind} {self.name}: {self.after}, was {self.before}"


class Difference(NamedTuple):
    against: str
    changes: tuple[Change, ...]

    def to_json(self) -> Json:
        return {"against": self.against, "changes": [change._asdict() for change in self.changes]}


def compare_maps(board: Map, against: Map) -> Difference:
    """What was changed to get `board` from `against`. The order and spelling of rows do not count."""
    lengths = {route.length for route in board.routes} & against.route_points.keys()
    kinds: dict[str, Callable[[Map], _Described]] = {
        "city": _cities,
        "route": _routes,
        "ticket": _tickets,
        "rule": lambda one: _rules(one, lengths),
    }
    changes = [
        change
        for kind, describe in kinds.items()
        for change in _changes(kind, describe(against), describe(board))
    ]
    return Difference(against.name, tuple(changes))


def _changes(kind: str, before: _Described, after: _Described) -> Iterator[Change]:
    for key, (name, _) in (before | after).items():
        was, now = (things[key][1] if key in things else None for things in (before, after))
        if was != now:
            yield Change(kind, name, was, now)


def _key(*names: str) -> frozenset[str]:
    return frozenset(map(fold, names))


def _cities(board: Map) -> _Described:
    """Regions and coordinates make no difference to play."""
    return {_key(city.name): (city.name, "on the map") for city in board.cities}


def _routes(board: Map) -> _Described:
    return {
        _key(route.a, route.b): (
            str(route),
            " and ".join(sorted(map(_describe_track, board.routes_between(route.a, route.b)))),
        )
        for route in board.routes
    }


def _describe_track(route: Route) -> str:
    return f"{route.length} {route.color} {route.kind}".strip()


def _tickets(board: Map) -> _Described:
    return {
        _key(one.a, one.b): (str(one), f"{one.points} points{', long' * one.long}") for one in board.tickets
    }


def _rules(board: Map, lengths: set[int]) -> _Described:
    rules = {
        name: _describe_deal(value) if isinstance(value, TicketDeal) else str(value)
        for name, value in Numbers.of(board)._asdict().items()
    }
    rules |= {f"points for length {length}": str(board.route_points[length]) for length in sorted(lengths)}
    return {_key(name): (name, value) for name, value in rules.items()}


def _describe_deal(deal: TicketDeal) -> str:
    long = f" and {deal.long} long" * (deal.long > 0)
    return f"deal {deal.deal}{long}, keep {deal.keep}{', returns leave the game' * deal.returns_leave_game}"
