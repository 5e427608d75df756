"""How one map differs from another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ttrai.board.map import Map, Route, Ticket, TicketDeal
from ttrai.board.maps.draft import ENDLESS, Numbers
from ttrai.cards import describe_cards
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
    return {
        _key(city.name): (city.name, f"an end of {city.region}" if city.border else "on the map")
        for city in board.cities
    }


def _routes(board: Map) -> _Described:
    return {
        _key(route.a, route.b): (
            str(route),
            " and ".join(sorted(map(_describe_track, board.routes_between(route.a, route.b)))),
        )
        for route in board.routes
    }


def _describe_track(route: Route) -> str:
    return f"{route.length} {route.color} {route.kind}".strip() + f", any {route.stand_in} cards for one" * (
        route.stand_in > 0
    )


def _tickets(board: Map) -> _Described:
    """The last copy of each, which says how many there are."""
    return {_key(one.a, one.b): (str(one), _describe_ticket(one)) for one in board.tickets}


def _describe_ticket(ticket: Ticket) -> str:
    ends = ", ".join(f"{end.name} {end.points}" for end in ticket.ends)
    worth = ends if ticket.is_country else f"{ticket.points} points"
    return worth + ", long" * ticket.long + f", {ticket.copy + 1} copies" * (ticket.copy > 0)


def _rules(board: Map, lengths: set[int]) -> _Described:
    rules = {name: _describe_rule(value) for name, value in Numbers.of(board)._asdict().items()}
    del rules["endless_deck"]
    rules["deck"] = ENDLESS if board.endless_deck else describe_cards(board.deck)
    rules |= {f"points for length {length}": str(board.route_points[length]) for length in sorted(lengths)}
    return {_key(name): (name, value) for name, value in rules.items()}


def _describe_rule(value: object) -> str:
    if isinstance(value, TicketDeal):
        return _describe_deal(value)
    return (", ".join(map(str, value)) or "none") if isinstance(value, tuple) else str(value).lower()


def _describe_deal(deal: TicketDeal) -> str:
    long = f" and {deal.long} long" * (deal.long > 0)
    return f"deal {deal.deal}{long}, keep {deal.keep}{', returns leave the game' * deal.returns_leave_game}"
