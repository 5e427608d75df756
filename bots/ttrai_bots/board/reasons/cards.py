"""Reasons for drawing cards."""

import math
from collections.abc import Iterator, Sequence

from ttrai.board.map import Map, Route
from ttrai.board.payments import Price, can_pay
from ttrai.board.sampling import unseen_cards
from ttrai.cards import CARD_COLORS, PLAIN_COLORS, Cards, Color
from ttrai_bots.board.planning.pace import CARDS_A_TURN, near_end
from ttrai_bots.board.planning.payment import (
    cards_needed,
    choose_colors,
    count_missing,
    share_hand,
    shortfall,
)
from ttrai_bots.board.reasons.situation import Situation
from ttrai_bots.board.reasons.words import counted, first_few, listed


def _with_card(hand: Cards, color: Color) -> Cards:
    return tuple(count + (place == color) for place, count in enumerate(hand))


def _pays_for(hand: Cards, route: Route, color: Color) -> bool:
    """In this colour, with any reserve for a tunnel."""
    spaces = cards_needed(route) + route.ferry_locomotives
    wild = spaces if route.locomotives_wild else route.ferry_locomotives
    return can_pay(hand, Price(color, spaces, route.ferry_locomotives, wild, route.stand_in))


def _newly_paid(situation: Situation, card: Color, colors: dict[Route, Color]) -> str:
    """A sentence on the best of these routes for which this card is the last one missing, if any is."""
    hand = situation.position.hand
    drawn = _with_card(hand, card)
    paid = [r for r, color in colors.items() if _pays_for(drawn, r, color) and not _pays_for(hand, r, color)]
    if not paid:
        return ""
    route = max(paid, key=lambda one: (sum(t.points for t in situation.completed_by(one)), one.length))
    return f"With this {card} you can pay for {route}{situation.purpose(route)}."


def routes_short_of(situation: Situation, color: Color) -> list[Route]:
    """The plan's routes that a card of this colour would go to, longest first. None if it would be spare."""
    routes, hand = situation.plan.routes, situation.position.hand
    colors = situation.colors
    short = shortfall(colors, hand)
    if not short[color]:
        # A gray route that is short of another colour may do as well in this one.
        drawn = _with_card(hand, color)
        colors = choose_colors(routes, drawn)
        if sum(shortfall(colors, drawn)) >= sum(short):
            return []
    return sorted((route for route in routes if colors[route] == color), key=lambda route: -route.length)


def _other_track(situation: Situation, color: Color) -> Route | None:
    """A route of the plan whose open twin has this colour."""
    position = situation.position
    for route in situation.plan.routes:
        twin = None if route.twin is None else position.map.routes[route.twin]
        if twin and twin.color == color != route.color and position.is_open(twin):
            return route
    return None


def _cards_to_come(situation: Situation) -> float:
    """How many more cards could be drawn for a route, after this one, in the turns that are certain."""
    position = situation.position
    end = near_end(position)
    return math.inf if end is None else CARDS_A_TURN * (end.own_turns - 1) - position.cards_drawn - 1


def _scoring_route(situation: Situation, color: Color, cards: int) -> Route | None:
    """The route beside the plan that so many cards of a colour go furthest towards."""
    position, plan = situation.position, situation.plan
    spare, reached = situation.own.trains - plan.trains, situation.networks[position.seat]
    planned = {index for route in plan.routes for index in (route.index, route.twin)}
    suited = (color, Color.GRAY)
    most_cards, locomotives = cards + _cards_to_come(situation), position.hand[Color.LOCOMOTIVE]
    fitting = [
        route
        for route in position.map.routes
        if route.color in suited
        and route.length <= spare
        and cards <= cards_needed(route) <= most_cards + locomotives * route.locomotives_wild
        and route.index not in planned
        and position.is_open(route)
    ]

    def appeal(route: Route) -> tuple[float, bool]:
        still_missing = cards_needed(route) + route.ferry_locomotives - cards
        return route.points / (2 + still_missing), route.a in reached or route.b in reached

    return max(fitting, key=appeal, default=None)


def _about_spare_card(situation: Situation, color: Color) -> Iterator[str]:
    routes, hand = situation.plan.routes, situation.position.hand
    taking_any = {route: paid for route, paid in situation.colors.items() if route.stand_in}
    if sentence := _newly_paid(situation, color, taking_any):
        yield sentence
        return
    if route := _other_track(situation, color):
        yield f"This {color} suits the other track of {route}{situation.purpose(route)}."
        return
    if routes:
        yield f"Your plan is not short of {color}."
    promised = sum(cards_needed(one) for one, paid in situation.colors.items() if paid == color)
    cards = hand[color] - promised + 1
    if route := _scoring_route(situation, color, cards):
        share = _share(cards, cards_needed(route), color)
        yield f"It makes {share} for {route}, which scores {route.points}."
    else:
        yield f"It makes {hand[color] + 1} {color}, but no route within your trains and turns needs it."


def _share(held: int, needed: int, color: Color) -> str:
    return f"the {needed} {color}" if held >= needed else f"{held} of the {needed} {color}"


def _name(route: Route) -> str:
    return f"{route} (gray)" if route.color == Color.GRAY else str(route)


def _saving(situation: Situation, routes: Sequence[Route]) -> str:
    """What one more card of their colour would spare a hand that can already pay for these routes."""
    for step in share_hand(situation.plan.routes, situation.position.hand):
        route = step.route
        if route in routes and sum(step.pay) > cards_needed(route) + route.ferry_locomotives:
            return f"{route.stand_in} other cards on {_name(route)}{situation.purpose(route)}"
    route = next((route for route in routes if route.locomotives_wild), routes[0])
    return f"a locomotive on {_name(route)}{situation.purpose(route)}"


def about_color(situation: Situation, color: Color) -> Iterator[str]:
    hand, routes = situation.position.hand, routes_short_of(situation, color)
    if not routes:
        yield from _about_spare_card(situation, color)
    elif not situation.cards_missing:
        yield f"This {color} saves {_saving(situation, routes)}."
    elif sentence := _newly_paid(situation, color, dict.fromkeys(routes, color)):
        yield sentence
    else:
        share = _share(hand[color] + 1, sum(map(cards_needed, routes)), color)
        purpose = situation.on_the_way(routes) if routes[1:] else situation.purpose(routes[0])
        yield f"It makes {share} for {first_few(map(_name, routes))}{purpose}."


def _where_wild(board: Map) -> str:
    """The kinds of route on which a locomotive replaces any card. Nothing if that is all of them."""
    kinds = {
        "a tunnel" if route.tunnel else "a ferry" if route.ferry_locomotives else "an ordinary route"
        for route in board.routes
        if route.locomotives_wild
    }
    if all(route.locomotives_wild for route in board.routes):
        return ""
    return f" only on {listed(sorted(kinds), 'or')}" if kinds else " nowhere on this map"


def _locomotive_helps(situation: Situation) -> bool:
    drawn = _with_card(situation.position.hand, Color.LOCOMOTIVE)
    return count_missing(situation.plan.routes, drawn) < situation.cards_missing


def about_locomotive(situation: Situation) -> Iterator[str]:
    position, routes = situation.position, situation.plan.routes
    ferries = [route for route in routes if route.ferry_locomotives]
    needed, held = sum(route.ferry_locomotives for route in ferries), position.hand[Color.LOCOMOTIVE]
    missing, where = situation.cards_missing, _where_wild(position.map)
    if not missing:
        yield f"A locomotive stands in for any colour{where or ' on a later route'}."
    elif sentence := _newly_paid(situation, Color.LOCOMOTIVE, situation.colors):
        yield sentence
    elif needed > held:
        share = f"{counted(needed, 'locomotive')} for {first_few(ferries)}{situation.on_the_way(ferries)}"
        yield f"You need {share}, and you hold {held or 'none'}."
    elif _locomotive_helps(situation):
        short = counted(missing, "card")
        yield f"A locomotive stands in for any colour{where}, and your plan is {short} short."
    else:
        yield f"A locomotive stands in for any colour{where}, so it brings your plan no nearer."
    if position.rules.face_up_locomotive_ends_turn:
        yield "It is the turn's only card."


def _chance_of(situation: Situation, colors: Sequence[Color]) -> float:
    position = situation.position
    deck = (
        position.discards if not (position.deck_size or position.unseen_discards) else unseen_cards(position)
    )
    return sum(deck[color] for color in colors) / max(sum(deck[color] for color in CARD_COLORS), 1)


def about_blind_card(situation: Situation) -> Iterator[str]:
    routes, hand = situation.plan.routes, situation.position.hand
    if not situation.cards_missing:
        if routes:
            yield "Your hand already pays for your plan."
        chance = _chance_of(situation, [Color.LOCOMOTIVE])
        yield f"A blind card shows the rivals nothing, and is a locomotive {chance:.0%} of the time."
        return
    short = shortfall(situation.colors, hand)
    wanted = [color for color in PLAIN_COLORS if short[color]]
    wild = [Color.LOCOMOTIVE] * (not wanted or _locomotive_helps(situation))
    chance = _chance_of(situation, [*wanted, *wild])
    spare = [color for color in PLAIN_COLORS if not short[color]]
    if not spare:
        yield "Your plan can use a card of any colour, and a blind one may be a locomotive."
        return
    useful = (
        f"any card but {listed([*spare, *['a locomotive'] * (not wild)], 'or')}"
        if len(spare) < len(wanted)
        else listed([*wanted, *["a locomotive"] * len(wild)], "or")
    )
    yield f"Your plan can use {useful}, and a blind card suits it {chance:.0%} of the time."
    if wanted and not set(wanted).intersection(situation.position.face_up):
        yield "The row has no colour that it needs."
