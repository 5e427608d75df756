"""Routes for their points alone, to spend the cards, trains and time that the tickets leave.

It buys whichever gains most for each train. With few trains left that strands some, or waits too long for
one colour, so it then tries the best route of each length and sees how the rest would go.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ttrai.board.map import MAX_CITIES, MAX_ROUTE_LENGTH, MAX_ROUTES, Map, Route
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.cards import CARD_COLORS, Color
from ttrai_bots.board.planning.means import COMFORTABLE_CARDS, DRAWS_FOR_A_COLOR, Means
from ttrai_bots.board.planning.pace import CARDS_A_TURN
from ttrai_bots.board.planning.payment import cards_needed
from ttrai_bots.board.planning.prices import Prices
from ttrai_bots.board.planning.survey import Survey
from ttrai_bots.board.planning.terrain import map_arrays
from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array, Struct, array, scalar

_LOCOMOTIVE, _GRAY = int(Color.LOCOMOTIVE), int(Color.GRAY)
_MOST_PADDING = 10
_FEW_TRAINS = 16
_NONE = -1
_TIE = 1e-6
_CLAIM_TRAINS = 0.5
"""Added to a route's length when sharing its gain among its trains, since short ones seldom fill them all."""


class _Track(Struct):
    ends: Array = array(np.int32, 2)
    twin: int = scalar(np.int32)
    color: int = scalar(np.int32)
    length: int = scalar(np.int32)
    colored_cards: int = scalar(np.int32)
    ferry_locomotives: int = scalar(np.int32)
    most_locomotives: int = scalar(np.int32)
    stand_in: int = scalar(np.int32)


class _Purse(Struct):
    """What the routes bought so far leave."""

    hand: Array = array(np.int32, len(CARD_COLORS))
    trains: int = scalar(np.int32)
    draws: float = scalar(np.float64)
    degrees: Array = array(np.int8, MAX_CITIES)
    """By city, how many of the seat's routes meet there."""
    open: Array = array(np.uint8, MAX_ROUTES)
    lacking: Array = array(np.int32, _GRAY + 1)
    """The cards still to collect, by the colour of their route."""


class _Workspace(Struct):
    purse: _Purse = scalar(_Purse)
    trial: _Purse = scalar(_Purse)
    certain: bool = scalar(np.bool_)
    worth: Array = array(np.float64, MAX_ROUTES)
    rates: Array = array(np.float64, MAX_ROUTES)
    best_of_length: Array = array(np.int32, MAX_ROUTE_LENGTH + 1)
    extends_line: float = scalar(np.float64)
    touches_line: float = scalar(np.float64)
    locomotive: float = scalar(np.float64)
    # The rest are as in `Prices`.
    claim: float = scalar(np.float64)
    placed_train: float = scalar(np.float64)
    missing_card: float = scalar(np.float64)
    held_card: float = scalar(np.float64)
    crowded_card: float = scalar(np.float64)
    waiting: float = scalar(np.float64)
    wasted_draws: float = scalar(np.float64)
    overtime: float = scalar(np.float64)


@lru_cache(maxsize=32)
def _tracks(board: Map) -> Array:
    tracks, arrays = _Track.many(len(board.routes)), map_arrays(board)
    tracks["ends"], tracks["twin"], tracks["color"] = arrays.ends, arrays.twins, arrays.colors
    for name in ("length", "ferry_locomotives", "most_locomotives", "stand_in"):
        tracks[name] = [getattr(route, name) for route in board.routes]
    tracks["colored_cards"] = [cards_needed(route) for route in board.routes]
    return tracks


@kernel
def _bill(track: _Track, hand: Array) -> tuple[int, int, int, int, int]:
    """The colour to pay in, its cards held, the locomotives and the stand-ins spent, and the cards short."""
    color, cards = track.color, 0
    if color == _GRAY:
        # The smallest pile that is enough, or else the largest.
        color = 0
        for other in range(_LOCOMOTIVE):
            if hand[color] < min(hand[other], track.colored_cards) or (
                track.colored_cards <= hand[other] < hand[color]
            ):
                color = other
    for count in hand:
        cards += count
    held = min(hand[color], track.colored_cards)
    short = track.colored_cards - held + track.ferry_locomotives
    locomotives = min(short, track.most_locomotives, hand[_LOCOMOTIVE])
    groups = min(short - locomotives, (cards - held - locomotives) // track.stand_in) if track.stand_in else 0
    return color, held, locomotives, groups * track.stand_in, short - locomotives - groups


@kernel
def _gain(tracks: Array, route: int, purse: _Purse, prices: _Workspace) -> float:
    """Minus infinity if the route cannot be had."""
    track = tracks[route]
    if not purse.open[route] or track.length > purse.trains:
        return -math.inf
    _, _, locomotives, stand_ins, short = _bill(track, purse.hand)
    overtime = max(CARDS_A_TURN + DRAWS_FOR_A_COLOR * short - max(purse.draws, 0.0), 0.0)
    if prices.certain and overtime > 0:
        return -math.inf
    gain: float = prices.worth[route] - prices.overtime * overtime
    gain -= prices.missing_card * short + prices.crowded_card * max(short - COMFORTABLE_CARDS, 0)
    gain -= prices.locomotive * locomotives + prices.held_card * stand_ins
    # The last trains bring the end no nearer, and the turn that follows them is free.
    to_place = max(purse.trains - FINAL_ROUND_TRAINS, 0)
    gain += prices.claim * (to_place == 0) - prices.placed_train * max(track.length - to_place, 0)
    for city in track.ends:
        degree = purse.degrees[city]
        gain += track.length * (prices.extends_line if degree & 1 else prices.touches_line * (degree > 0))
    return gain


@kernel
def _buy(tracks: Array, route: int, purse: _Purse, prices: _Workspace) -> None:
    track = tracks[route]
    color, held, locomotives, stand_ins, short = _bill(track, purse.hand)
    purse.hand[color] -= held
    purse.hand[_LOCOMOTIVE] -= locomotives
    while stand_ins:
        for other in range(len(purse.hand)):
            if stand_ins and purse.hand[other]:
                purse.hand[other] -= 1
                stand_ins -= 1
    purse.lacking[track.color] += short
    purse.trains -= track.length
    purse.draws -= CARDS_A_TURN + short * (1 + prices.wasted_draws)
    purse.open[route] = purse.open[track.twin] = False
    for city in track.ends:
        purse.degrees[city] += 1


@kernel
def _best_rate(tracks: Array, purse: _Purse, work: _Workspace) -> int:
    """Fill in `work.rates`, each route's gain for each train, and give the route with the highest."""
    best = 0
    for route in range(len(tracks)):
        work.rates[route] = _gain(tracks, route, purse, work) / (tracks[route].length + _CLAIM_TRAINS)
        best = route if work.rates[route] > work.rates[best] else best
    return best


@kernel
def _outlook(tracks: Array, first: int, work: _Workspace) -> float:
    """What the rest of the plan gains if this route comes next."""
    work.trial = work.purse
    trial, route, gain = work.trial, first, 0.0
    while True:
        gain += _gain(tracks, route, trial, work)
        _buy(tracks, route, trial, work)
        route = _best_rate(tracks, trial, work)
        if work.rates[route] <= 0:
            break
    most = cards = 0
    for color in range(len(trial.lacking)):
        cards += trial.lacking[color]
        most = max(most, trial.lacking[color] * (color != _GRAY))
    unfinished = trial.trains > FINAL_ROUND_TRAINS and trial.draws > 0
    return gain - work.waiting * max(DRAWS_FOR_A_COLOR * most - cards, 0) - work.claim * unfinished


@kernel
def _look_ahead(tracks: Array, work: _Workspace) -> int:
    """Of the routes with the best of `work.rates` for their length, the one with the best outlook."""
    firsts = work.best_of_length
    for length in range(len(firsts)):
        firsts[length] = _NONE
    for route in range(len(tracks)):
        other = firsts[tracks[route].length]
        if work.rates[route] > (-math.inf if other == _NONE else work.rates[other]):
            firsts[tracks[route].length] = route
    best, highest = _NONE, -math.inf
    for length in range(len(firsts) - 1, 0, -1):
        outlook = -math.inf if firsts[length] == _NONE else _outlook(tracks, firsts[length], work)
        if outlook > highest + _TIE:
            best, highest = firsts[length], outlook
    return best


@kernel
def _pad(tracks: Array, workspaces: Array, chosen: Array, planned: int, look_ahead: bool) -> int:
    """Buy the first `planned` routes of `chosen`, and fill it up with the best of the rest. Counts them."""
    work = workspaces[0]
    for count in range(len(chosen)):
        if count >= planned:
            chosen[count] = _best_rate(tracks, work.purse, work)
            # With nothing else to do, even a route that is not worth its time beats none.
            if work.rates[chosen[count]] <= (0 if count else -math.inf):
                return count
            if look_ahead and work.purse.trains <= _FEW_TRAINS:
                chosen[count] = _look_ahead(tracks, work)
        _buy(tracks, chosen[count], work.purse, work)
    return len(chosen)


@lru_cache(maxsize=16)
def _blank_workspace(survey: Survey) -> bytes:
    """All that does not depend on the hand or the time."""
    work, routes = np.zeros(1, _Workspace.dtype), len(survey.worth)
    for name in set(work.dtype.names or ()).intersection(Prices._fields):
        work[name] = getattr(survey.prices, name)
    work["extends_line"], work["touches_line"] = survey.line_prices
    work["locomotive"], work["worth"][0, :routes] = survey.locomotive_price, survey.worth
    purse = work["purse"]
    purse["trains"], purse["open"][0, :routes] = survey.trains, survey.terrain.open
    purse["degrees"][0, : len(survey.own_degrees)] = survey.own_degrees
    return work.tobytes()


def _workspace(survey: Survey, means: Means) -> Array:
    work = np.frombuffer(bytearray(_blank_workspace(survey)), _Workspace.dtype)
    work["certain"], work["purse"]["hand"], work["purse"]["draws"] = means.certain, means.hand, means.draws
    return work


def padding(survey: Survey, means: Means, planned: Sequence[Route]) -> list[Route]:
    """The routes to add to these, best first."""
    colored_first = sorted(planned, key=lambda route: (route.color == Color.GRAY, -route.length))
    chosen = np.array([route.index for route in colored_first] + [_NONE] * _MOST_PADDING)
    count = _pad(_tracks(survey.map), _workspace(survey, means), chosen, len(planned), True)
    return [survey.map.routes[index] for index in chosen[len(planned) : count].tolist()]


def by_gain(survey: Survey, means: Means) -> list[Route]:
    """Every route that gains as the only claim, best first."""
    work = _workspace(survey, means)
    _pad(_tracks(survey.map), work, np.array([_NONE]), 0, False)
    rates = work["rates"][0, : len(survey.worth)]
    return [survey.map.routes[i] for i in np.argsort(-rates, kind="stable")[: (rates > 0).sum()].tolist()]
