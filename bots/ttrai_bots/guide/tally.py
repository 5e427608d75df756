"""From the findings of rounds to the figures of a guide."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable

from ttrai.arena.estimates import Interval, Ratio
from ttrai.board.maps import map_to_json
from ttrai.board.writing import rules_to_json
from ttrai.cards import CARD_COLORS
from ttrai_bots.guide.experiments import Experiments, Findings, Key, first_track, stage_of
from ttrai_bots.guide.results import (
    ColorDemand,
    DrawWorth,
    Effect,
    Estimate,
    Guide,
    PairWorth,
    RouteDemand,
    SeatWorth,
    TicketWorth,
)

LEAST_ROUNDS, LEAST_ROUNDS_FOR_WINS = 10, 20
"""For an interval. Most forks change no winner, so a few can agree on that by chance, and seem exact."""
_POINT_DIGITS, _SHARE_DIGITS = 2, 4


class Tally:
    def __init__(self, work: Experiments) -> None:
        self._work = work
        self._ratios = defaultdict[Key, Ratio](Ratio)
        self.games = 0

    def add(self, found: Findings) -> None:
        for key, (total, cases) in found.sums.items():
            self._ratios[key].add(total, cases)
        self.games += found.games

    def guide(self, weights: str) -> Guide:
        """It needs one round at least."""
        (map, rules, players), seed, pairs = self._work.setting, self._work.seed, self._work.pairs
        tickets = [
            TicketWorth(one.to_json(), one.points, self._effect("ticket", one.face)) for one in map.tickets
        ]
        measured = [
            PairWorth([ticket.to_json() for ticket in pair], self._effect("pair", number))
            for number, pair in enumerate(pairs)
        ]
        routes = [
            RouteDemand(
                [route.a, route.b],
                route.length,
                self._share("claimed", route.index),
                self._share("early", route.index),
                self._effect("loss", route.index),
            )
            for route in map.routes
            if first_track(route) == route.index
        ]
        colors = [
            ColorDemand(str(color), self._mean("taken", color), self._mean("spent", color))
            for color in CARD_COLORS
            if map.deck[color]
        ]
        return Guide(
            map=map_to_json(map),
            rules=rules_to_json(rules, map),
            players=players,
            games=self.games,
            seed=seed,
            weights=weights,
            tickets=sorted(tickets, key=_best_first),
            pairs=sorted(measured, key=_best_first),
            routes=sorted(routes, key=lambda one: (-one.early.value, -one.claimed.value)),
            colors=sorted(colors, key=lambda one: -one.taken.value),
            draws=self._draws(),
            seats=[
                SeatWorth(seat, worth) for seat in range(players) if (worth := self._effect("seat", seat))
            ],
        )

    def _draws(self) -> list[DrawWorth]:
        map, stages = self._work.setting.map, defaultdict[int, list[int]](list)
        for trains in range(map.trains, -1, -1):
            stages[stage_of(map, trains)].append(trains)
        return [
            DrawWorth(finished, is_wide, max(trains), min(trains), worth)
            for finished, is_wide in itertools.product((True, False), repeat=2)
            for stage, trains in stages.items()
            if (worth := self._effect("draw", finished, is_wide, stage))
        ]

    def _effect(self, *key: Hashable) -> Effect | None:
        wins = self._ratios[*key, "wins"]
        if not wins.count:
            return None
        in_wins = _estimate(wins, wins.mean(), _SHARE_DIGITS, LEAST_ROUNDS_FOR_WINS)
        return Effect(self._mean(*key, "points"), in_wins, wins.count)

    def _mean(self, *key: Hashable) -> Estimate:
        return _estimate(self._ratios[key], self._ratios[key].mean(), _POINT_DIGITS)

    def _share(self, *key: Hashable) -> Estimate:
        return _estimate(self._ratios[key], self._ratios[key].rate(), _SHARE_DIGITS)


def _estimate(ratio: Ratio, interval: Interval | None, digits: int, least: int = LEAST_ROUNDS) -> Estimate:
    assert interval
    value, low, high, _ = interval
    if ratio.deals < least or low is None or high is None or low == high:
        return Estimate(round(value, digits))
    return Estimate(round(value, digits), round(low, digits), round(high, digits))


def _best_first(one: TicketWorth | PairWorth) -> float:
    return -one.worth.points.value if one.worth else math.inf
