"""Who the learner plays, and on what: mostly itself, but also its earlier selves and the scripts."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import MAX_PLAYERS, Map
from ttrai.board.maps import generate_map, load_map
from ttrai.board.rules import CASUAL, STANDARD, Rules
from ttrai.game import Json
from ttrai_bots.board.engine.boards import compile_board
from ttrai_bots.board.engine.scoring import result_for
from ttrai_bots.board.model.network import Network
from ttrai_bots.board.model.playout import PlayoutState
from ttrai_bots.board.observe.clues import BUILDER, HOARDER, NETWORK
from ttrai_bots.board.training.batch import Batch
from ttrai_bots.board.training.self_play import LEARNER, LOOSE_KEEPING, Episode, play_game
from ttrai_bots.compiled.struct import Array

MAP_SHARES = {
    "usa": 0.59,
    "europe": 0.13,
    "nordic": 0.07,
    "switzerland": 0.07,
    "generated": 0.07,
    "usa-mega": 0.02,
    "usa-1910": 0.01,
    "usa-big-cities": 0.01,
    "usa-2025": 0.01,
    "six seats": 0.01,
    "endless deck": 0.01,
}
USA_CHANGES: dict[str, Json] = {
    "six seats": {"max_players": 6},
    "endless deck": {"max_players": 6, "deck": "endless"},
}
TRAINING_MAP_SEEDS = range(1000, 1040)
"""Maps generated from any other seed are new to the network."""
CASUAL_SHARE = 0.05
ANCESTORS = 6
BEGINNING = 1 + ANCESTORS
"""The place of the network that a stage began from, which only its matches meet."""
# Of all games, the shares against earlier versions, `builder` and `hoarder`. The rest are self-play.
RIVAL_SHARES = (0.12, 0.04, 0.05)
# Of all games, the shares that begin with loosely kept tickets, and with a stretch of other play.
PRELUDE_SHARES = (0.25, 0.35)
STYLE_SHARES = (0.7, 0.18, 0.12)
"""Of the network, `builder` and `hoarder` in a wide field. They become the beliefs' prior odds."""
TEMPERATURES = (-5.0, 6.5)
"""The network's in a wide field are even over this range, and any below zero is its best play."""
DECISIONS_A_SEAT = 55
"""About the most that a player makes before the final round."""
TICKET_DRAW_SHARE = 0.5
"""Of the stretches that end as a turn starts, those that go on to draw tickets."""
NO_BATCH = Batch.many(0)


class Seat(NamedTuple):
    style: int
    network: int = LEARNER


@cache
def _generated(seed: int) -> Map:
    return generate_map(seed, cities=24 + seed % 25)


@cache
def _named(name: str) -> Map:
    return load_map({"base": "usa"} | USA_CHANGES[name] if name in USA_CHANGES else name)


def pick_table(
    player_counts: Sequence[int], random: np.random.Generator, only_map: Map | None = None
) -> tuple[Map, int]:
    """A map, and how many play on it."""
    name = list(MAP_SHARES)[np.searchsorted(np.cumsum(list(MAP_SHARES.values()))[:-1], random.random())]
    game_map = only_map or (
        _generated(int(random.choice(TRAINING_MAP_SEEDS))) if name == "generated" else _named(name)
    )
    players = player_counts[int(random.integers(len(player_counts)))]
    if players > 3 and game_map.max_players == MAX_PLAYERS and random.random() < 0.5:
        return game_map, MAX_PLAYERS
    return game_map, min(players, game_map.max_players)


def seat_anyone(seats: Array, players: int, random: np.random.Generator) -> None:
    """Fill in `styles` and `temperatures` from a wide field: the scripts, and the network at any level."""
    styles = np.searchsorted(np.cumsum(STYLE_SHARES)[:-1], random.random(players))
    seats["styles"][:players] = styles
    seats["temperatures"][:players] = np.maximum(0, random.uniform(*TEMPERATURES, players))


def _plan_prelude(prelude: Array, players: int, random: np.random.Generator) -> None:
    kind = np.searchsorted(np.cumsum(PRELUDE_SHARES), random.random())
    if kind == 0:
        prelude["decisions"], prelude["temperatures"] = players, LOOSE_KEEPING
    elif kind == 1:
        prelude["decisions"] = random.integers(players, players * DECISIONS_A_SEAT)
        seat_anyone(prelude, players, random)
        prelude["draws_tickets"], prelude["keeps_loosely"] = random.random(2) < (TICKET_DRAW_SHARE, 0.5)


class League:
    """Plays compiled games. `networks[LEARNER]` is the learner, and the others are its ancestors."""

    def __init__(self, only_map: Map | None = None, networks: Array | None = None) -> None:
        self.only_map = only_map
        self.networks = Network.many(1 + BEGINNING) if networks is None else networks
        self.playouts, self.episodes = PlayoutState.many(2), Episode.many(1)

    @property
    def known_maps(self) -> list[Map]:
        """Those that are to be learned by heart. Its matches are played on the first."""
        return (
            [self.only_map] if self.only_map else [_named(name) for name in MAP_SHARES if name != "generated"]
        )

    def retire_copy(self, number: int) -> None:
        """Keep the learner as it is now, in place of the oldest ancestor."""
        self.networks[1 + number % ANCESTORS] = self.networks[LEARNER]

    def play(self, game_map: Map, rules: Rules, seats: Sequence[Seat], seed: int, batches: Array) -> None:
        episode = self.episodes[0]
        episode["seed"], episode["player_count"] = seed, len(seats)
        episode["styles"][: len(seats)], episode["networks"][: len(seats)] = zip(*seats, strict=True)
        play_game(compile_board(game_map, rules), self.networks, self.playouts, self.episodes, batches)
        episode["prelude"] = 0

    def play_any(self, player_counts: Sequence[int], random: np.random.Generator, batches: Array) -> None:
        """One training game, on a map and against rivals drawn from the league."""
        game_map, players = pick_table(player_counts, random, self.only_map)
        seed = int(random.integers(1 << 62))
        rivals = (Seat(NETWORK, 1 + seed % ANCESTORS), Seat(BUILDER), Seat(HOARDER), Seat(NETWORK))
        rival = rivals[np.searchsorted(np.cumsum(RIVAL_SHARES), random.random())]
        seats = [rival if random.random() < 0.5 else Seat(NETWORK) for _ in range(players)]
        learner_seat = random.integers(players)
        seats[learner_seat], seats[learner_seat - 1] = Seat(NETWORK), rival
        _plan_prelude(self.episodes[0]["prelude"], players, random)
        self.play(game_map, CASUAL if random.random() < CASUAL_SHARE else STANDARD, seats, seed, batches)

    def match(self, rival: Seat, players: int, games: int) -> dict[str, float]:
        """The learner's means against a field of one rival, with each deal played from each seat."""
        game_map, results = self.known_maps[0], []
        for number in range(games):
            seat = number % players
            seats = [Seat(NETWORK) if other == seat else rival for other in range(players)]
            self.play(game_map, STANDARD, seats, number // players, NO_BATCH)
            playout = self.playouts.view(np.recarray)[0]
            tickets = playout.game.players[seat]["ticket_count"]
            results.append((*result_for(playout.scores, players, seat), playout.scores.totals[seat], tickets))
        return dict(
            zip(("win_share", "margin", "score", "tickets"), np.mean(results, axis=0).tolist(), strict=True)
        )
