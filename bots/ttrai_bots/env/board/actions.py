"""The board game's action numbers, which follow from the map alone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttrai.board.map import MAX_ROUTE_LENGTH, Map, Route
from ttrai.board.moves import (
    BoardMove,
    BuildStation,
    Claim,
    DeclineTunnel,
    DrawCard,
    DrawTickets,
    Pass,
    PayTunnel,
)
from ttrai.board.rules import TUNNEL_CARDS
from ttrai.cards import CARD_COLORS, Cards, count_cards
from ttrai_bots.board.engine.actions import (
    BUILD_STATION,
    CLAIM,
    DECLINE_TUNNEL,
    DRAW_BLIND,
    DRAW_TICKETS,
    KEEP,
    PASS,
    PAY_TUNNEL,
    TAKE_CARD,
)
from ttrai_bots.board.engine.state import CARD_KINDS, GRAY, LOCOMOTIVE, NONE, PLAIN_COLORS
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

# The actions that every map has. The pass is 0, as in the pile game.
DRAW_BLIND_ACTION, FIRST_CARD_ACTION = 1, 2
DRAW_TICKETS_ACTION, DECLINE_TUNNEL_ACTION, FIRST_KEEP_ACTION = range(11, 14)
PURCHASES = (CLAIM, PAY_TUNNEL, BUILD_STATION)
_SIMPLE_MOVES: dict[int, BoardMove] = {
    PASS: Pass(),
    DRAW_BLIND: DrawCard(),
    DRAW_TICKETS: DrawTickets(),
    DECLINE_TUNNEL: DeclineTunnel(),
}


class Meaning(NamedTuple):
    """What an action does. Its kind and target are the engine's."""

    kind: int
    target: int = 0
    color: int = 0
    plain: int = 0
    """Cards of `color` that pay for a space each."""
    locomotives: int = 0
    spare: int = 0
    """Cards that stand in for the other spaces. `add_spare_cards` chooses them."""

    @property
    def pay(self) -> Cards:
        """Without the spare cards."""
        return count_cards([self.color] * self.plain + [LOCOMOTIVE] * self.locomotives)


class Action(Struct):
    """A `Meaning`, for kernels."""

    kind: int = scalar(np.int8)
    target: int = scalar(np.int16)
    color: int = scalar(np.int8)
    plain: int = scalar(np.int8)
    locomotives: int = scalar(np.int8)
    spare: int = scalar(np.int8)
    next: int = scalar(np.int32)
    """The next action of the same kind with the same `Meaning.pay`, or NONE."""


class ByPayment(Struct):
    """A hand is small and a map is large, so legal purchases are looked up from the hand."""

    first: Array = array(
        np.int32, max(PURCHASES) + 1, PLAIN_COLORS, MAX_ROUTE_LENGTH + 1, MAX_ROUTE_LENGTH + 1
    )
    """By kind, colour, plain cards and locomotives: the first action that pays so, or NONE."""


def largest_offer(game_map: Map) -> int:
    return max(deal.deal + deal.long for deal in (game_map.opening_deal, game_map.later_deal))


def _payments(kind: int, target: int, color: int, spaces: int, locomotives: range) -> Iterator[Meaning]:
    """Each way to pay for so many spaces with a card each."""
    for count in locomotives:
        if count < spaces:
            colors = range(PLAIN_COLORS) if color == GRAY else [color]
            yield from (Meaning(kind, target, one, spaces - count, count) for one in colors)
        elif count == spaces:
            yield Meaning(kind, target, 0, 0, count)


def _claims(route: Route) -> Iterator[Meaning]:
    for stood_in in range(route.length + 1 if route.stand_in else 1):
        locomotives = range(max(0, route.ferry_locomotives - stood_in), route.most_locomotives + 1)
        for way in _payments(CLAIM, route.index, int(route.color), route.length - stood_in, locomotives):
            yield way._replace(spare=stood_in * route.stand_in)


def list_meanings(game_map: Map) -> Iterator[Meaning]:
    """What each action does, in the order of their numbers."""
    yield from (Meaning(PASS), Meaning(DRAW_BLIND))
    yield from (Meaning(TAKE_CARD, color) for color in range(CARD_KINDS))
    yield from (Meaning(DRAW_TICKETS), Meaning(DECLINE_TUNNEL))
    yield from (Meaning(KEEP, kept) for kept in range(1 << largest_offer(game_map)))
    for route in game_map.routes:
        yield from _claims(route)
    for price in range(1, TUNNEL_CARDS + 1 if any(route.tunnel for route in game_map.routes) else 1):
        yield from _payments(PAY_TUNNEL, 0, GRAY, price, range(price + 1))
    for city in range(len(game_map.cities)):
        for price in range(1, game_map.stations + 1):
            yield from _payments(BUILD_STATION, city, GRAY, price, range(price + 1))


def compile_actions(meanings: list[Meaning]) -> tuple[Array, Array]:
    """An `Action` for each, and the `ByPayment` in an array of one."""
    actions, by_payment = Action.many(len(meanings)), ByPayment.many(1)
    first = by_payment["first"][0]
    first[:] = NONE
    for number, meaning in reversed(list(enumerate(meanings))):
        actions[number] = (*meaning, NONE)
        if meaning.kind in PURCHASES:
            payment = meaning.kind, meaning.color, meaning.plain, meaning.locomotives
            actions["next"][number], first[payment] = first[payment], number
    return actions, by_payment


@kernel
def add_spare_cards(hand: Array | Cards, pay: Array | list[int], count: int) -> None:
    """Add cards to a payment, each from the colour of which the fewest are left, and locomotives last."""
    for _ in range(count):
        scarcest, fewest = LOCOMOTIVE, 0
        for color in range(PLAIN_COLORS):
            left = hand[color] - pay[color]
            if left > 0 and (fewest == 0 or left < fewest):
                scarcest, fewest = color, left
        pay[scarcest] += 1


def move_for(game_map: Map, meaning: Meaning, pay: Cards) -> BoardMove:
    """Of any action but a keep."""
    if meaning.kind == CLAIM:
        return Claim(game_map.routes[meaning.target], pay)
    if meaning.kind == BUILD_STATION:
        return BuildStation(game_map.cities[meaning.target].name, pay)
    if meaning.kind == PAY_TUNNEL:
        return PayTunnel(pay)
    return DrawCard(CARD_COLORS[meaning.target]) if meaning.kind == TAKE_CARD else _SIMPLE_MOVES[meaning.kind]


def name_for(game_map: Map, meaning: Meaning) -> str:
    if meaning.kind == KEEP:
        places = [str(place + 1) for place in range(largest_offer(game_map)) if meaning.target >> place & 1]
        return f"keep offered tickets {', '.join(places)}" if places else "keep no offered ticket"
    name = str(move_for(game_map, meaning, meaning.pay))
    if not meaning.spare:
        return name
    return (
        f"{name} and {meaning.spare} spare"
        if any(meaning.pay)
        else name.replace("no cards", f"{meaning.spare} spare")
    )
