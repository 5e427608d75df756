"""The experiments behind a guide. They run in rounds, each of which plays a little of every one."""

import itertools
import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from ttrai.board.map import Map, Route, Ticket
from ttrai.board.scoring import completed_tickets
from ttrai.cards import CARD_COLORS
from ttrai.chance import derive_seed
from ttrai_bots.board.engine.actions import (
    CLAIM,
    DRAW_BLIND,
    DRAW_TICKETS,
    KEEP,
    TAKE_CARD,
    kind_of,
    target_of,
)
from ttrai_bots.board.model.playout import MAX_DECISIONS
from ttrai_bots.compiled.kernel import uncompiled
from ttrai_bots.compiled.struct import Array
from ttrai_bots.guide.games import SelfPlayGame, Setting

PAIRS_EACH_END = 8
EARLY_SHARE = 0.25
"""Of a game's claims."""
STAGES = 4
"""Of a game, told by the fewest trains that any player has left."""
WIDE_SHARE = 0.1
"""A network is wide if it already joins this share of the regular tickets that its player does not hold."""
_OPENING_GAMES, _FREE_GAMES, _FORKED_GAMES = 30, 4, 3
"""In a round: a mix that gives all the figures intervals of like width. Forked games are free ones."""
_MOST_PAIRS_SCREENED, _MOST_DEALS_A_PAIR = 10_000, 24
_SEED_BITS = 63

Pair = tuple[Ticket, Ticket]
Key = tuple[Hashable, ...]


@dataclass
class Findings:
    """What one round found. Rounds are independent, so each counts as one sample of a figure."""

    number: int
    games: int = 0
    sums: dict[Key, tuple[float, int]] = field(default_factory=dict)
    """The total and the number of cases behind each figure."""

    def add(self, key: Key, value: float) -> None:
        total, cases = self.sums.get(key, (0.0, 0))
        self.sums[key] = (total + value, cases + 1)

    def add_effect(self, key: Key, change: Array) -> None:
        points, wins = change.tolist()
        self.add((*key, "points"), points)
        self.add((*key, "wins"), wins)


def first_track(route: Route) -> int:
    """Stands for both tracks of a double."""
    return route.index if route.twin is None else min(route.index, route.twin)


def stage_of(map: Map, trains: int) -> int:
    return trains * STAGES // (map.trains + 1)


def _offer_size(map: Map) -> int:
    return map.opening_deal.deal + map.opening_deal.long


def _keep_with(game: SelfPlayGame, map: Map, places: Sequence[int]) -> None:
    """Keep these, and as few others as the rules allow."""
    others = [place for place in range(_offer_size(map)) if place not in places]
    game.keep([*places, *others][: max(len(places), map.opening_deal.keep)])


def screen_pairs(setting: Setting, seed: int, judgements: int, stop: Callable[[], bool]) -> tuple[Pair, ...]:
    """The opening pairs that the critic rates highest, then lowest. Most maps have too many to play out."""
    map, dice = setting.map, random.Random(derive_seed("guide", seed, "screen"))
    deal, game = map.opening_deal, SelfPlayGame(setting)
    pairs = list(
        {
            (a.face, b.face): (a, b)
            for a, b in itertools.combinations(map.tickets, 2)
            if a.long + b.long <= deal.long and 2 - a.long - b.long <= deal.deal
        }.values()
    )
    pairs = dice.sample(pairs, min(len(pairs), _MOST_PAIRS_SCREENED))
    count = min(max(judgements // max(len(pairs), 1), 1), _MOST_DEALS_A_PAIR)
    deals = [dice.getrandbits(_SEED_BITS) for _ in range(count)]

    def margin(pair: Pair, deal_seed: int) -> float:
        game.deal(deal_seed)
        _keep_with(game, map, game.put_in_offer(0, pair))
        for _ in range(1, setting.players):
            _keep_with(game, map, [0])
        return game.judge()

    rated = {
        pair: fmean(margin(pair, one) for one in deals)
        for pair in itertools.takewhile(lambda _: not stop(), pairs)
    }
    ranked = sorted(rated, key=lambda pair: -rated[pair])
    return (*ranked[:PAIRS_EACH_END], *ranked[PAIRS_EACH_END:][-PAIRS_EACH_END:])


@dataclass(frozen=True)
class Experiments:
    """Work for the tournament's workers, whose numbers are rounds."""

    setting: Setting
    seed: int
    pairs: tuple[Pair, ...]

    def open_table(self) -> "ExperimentTable":
        return ExperimentTable(self)


class ExperimentTable:
    def __init__(self, work: Experiments) -> None:
        self._work, self._game = work, SelfPlayGame(work.setting)
        self._map, self._players = work.setting.map, work.setting.players
        self._even = np.array([0, 1 / self._players])
        """What the average seat gets from a game, exactly."""

    def prepare(self) -> None:
        self._game.deal(0)

    def introduce(self) -> list[str]:
        self.prepare()
        return []

    def close(self) -> None:
        """It holds nothing open."""

    def play(self, number: int) -> Findings:
        found, dice = Findings(number), random.Random(derive_seed("guide", self._work.seed, number))
        while found.games < _OPENING_GAMES:
            self._try_openings(found, dice)
        self._try_pairs(found, dice)
        for count in range(_FREE_GAMES):
            self._game.deal(dice.getrandbits(_SEED_BITS))
            if count < _FORKED_GAMES:
                self._try_forks(found, dice.randrange(self._players))
            self._watch(found)
        return found

    def _try_openings(self, found: Findings, dice: random.Random) -> None:
        """Replay one deal until each ticket has been kept and returned, and each hand has had each seat.

        Every player's keep is forced at once, so that each game tells about all their tickets. What a
        rival keeps is independent of one's own tickets, so it adds a little noise and no bias.
        """
        game, players, seed = self._game, self._players, dice.getrandbits(_SEED_BITS)
        # An offer of one ticket is set against an empty place.
        places = max(_offer_size(self._map), 2)
        kept = min(max(self._map.opening_deal.keep, 1), places - 1)
        orders = [dice.sample(range(places), places) for _ in range(players)]
        replays = max(places, players)
        holds, results = np.zeros((replays, players, places), bool), np.empty((replays, players, 2))
        for replay in range(replays):
            game.deal(seed)
            game.pass_hands_left(replay)
            hands = [(seat - replay) % players for seat in range(players)]
            for hand in hands:
                chosen = [orders[hand][(replay + step) % places] for step in range(kept)]
                holds[replay, hand, chosen] = True
                game.keep(chosen)
            results[replay, hands] = by_seat = game.finish()
            for seat in range(players):
                found.add_effect(("seat", seat), by_seat[seat] - self._even)
        found.games += replays
        game.deal(seed)
        for hand in range(players):
            for place, ticket in enumerate(game.offer(hand)):
                held, own = holds[:, hand, place], results[:, hand]
                found.add_effect(("ticket", ticket.face), own[held].mean(axis=0) - own[~held].mean(axis=0))

    def _try_pairs(self, found: Findings, dice: random.Random) -> None:
        """One deal with each pair forced on one seat. The rivals choose for themselves."""
        game, seed, seat = self._game, dice.getrandbits(_SEED_BITS), dice.randrange(self._players)
        for number, pair in enumerate(self._work.pairs):
            game.deal(seed)
            places = game.put_in_offer(seat, pair)
            game.play_until(seat)
            _keep_with(game, self._map, places)
            found.add_effect(("pair", number), game.finish()[seat] - self._even)
            found.games += 1

    def _try_forks(self, found: Findings, seat: int) -> None:
        """Follow one seat through a free game, and play out what would have happened otherwise."""
        game = self._game
        # For each figure: 1 if it is the fork less the free game or -1 if the reverse, and the fork's result.
        otherwise: dict[Key, tuple[int, Array]] = {}
        standing = None
        for _ in range(MAX_DECISIONS):
            if (move := game.play_until(seat)) is None:
                break
            kind = uncompiled(kind_of)(move)
            if kind == CLAIM:
                route = self._map.routes[uncompiled(target_of)(move)]
                key: Key = ("loss", first_track(route))
                if key not in otherwise:
                    fork = game.fork()
                    fork.take_away(route)
                    otherwise[key] = -1, fork.finish()[seat]
            if kind != KEEP and game.tickets_left:
                standing = standing or self._standing(seat)
                if (key := ("draw", *standing, stage_of(self._map, game.fewest_trains))) not in otherwise:
                    otherwise |= self._draw_or_not(key, seat, move)
            game.apply(move)
            standing = standing if kind in (TAKE_CARD, DRAW_BLIND) else None
        result = game.finish()[seat]
        for key, (sign, forked) in otherwise.items():
            found.add_effect(key, sign * (forked - result))
        found.games += len(otherwise)

    def _draw_or_not(self, key: Key, seat: int, move: int) -> dict[Key, tuple[int, Array]]:
        """Draw tickets if the seat was not going to, and otherwise make its next best move, if it has one."""
        draws = move == DRAW_TICKETS
        if (other := self._game.best_move_but_tickets() if draws else DRAW_TICKETS) is None:
            return {}
        fork = self._game.fork()
        fork.apply(other)
        return {key: (-1 if draws else 1, fork.finish()[seat])}

    def _standing(self, seat: int) -> tuple[bool, bool]:
        """Whether the seat's tickets are finished, and whether its network is wide."""
        routes, held = self._game.routes(seat), set(self._game.tickets(seat))
        joined = set(completed_tickets(routes, self._map.tickets))
        others = {ticket for ticket in self._map.tickets if not ticket.long} - held
        return held <= joined, len(joined & others) >= WIDE_SHARE * len(others)

    def _watch(self, found: Findings) -> None:
        """Finish a game in which nothing is forced, and count what was claimed, taken and spent."""
        self._game.finish()
        found.games += 1
        claims = [first_track(route) for route in self._game.claims]
        claimed, early = set(claims), set(claims[: round(EARLY_SHARE * len(claims))])
        for track in {first_track(route) for route in self._map.routes}:
            found.add(("claimed", track), track in claimed)
            found.add(("early", track), track in early)
        for habit in ("taken", "spent"):
            for color, count in zip(CARD_COLORS, self._game.cards(habit), strict=True):
                found.add((habit, color), count)
