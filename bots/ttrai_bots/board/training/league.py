"""Who the learner plays, and on what: mostly itself, but also its earlier selves and the scripts."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ttrai.board.map import Map
from ttrai.board.maps import builtin_map, generate_map
from ttrai.board.rules import CASUAL, STANDARD, Rules
from ttrai_bots.board.network.layers import Network
from ttrai_bots.board.network.policy import BUILDER, HOARDER, NETWORK, Desk
from ttrai_bots.board.simulator.boards import compile_board
from ttrai_bots.board.simulator.scoring import result_for
from ttrai_bots.board.training.self_play import LEARNER, Batch, Lesson, play_game
from ttrai_bots.compiled.struct import Array

MAP_SHARES = {
    "usa": 0.72,
    "europe": 0.14,
    "generated": 0.07,
    "usa-mega": 0.025,
    "usa-1910": 0.015,
    "usa-big-cities": 0.015,
    "usa-2025": 0.015,
}
TRAINING_MAP_SEEDS = range(1000, 1040)
"""Maps generated from any other seed are new to the network."""
CASUAL_SHARE = 0.05
ANCESTORS = 6
# Of all games, the shares against earlier versions, `builder` and `hoarder`. The rest are self-play.
RIVAL_SHARES = (0.12, 0.04, 0.05)
NO_BATCH = Batch.many(0)


class Rival(NamedTuple):
    style: int
    network: int = LEARNER


@cache
def _generated(seed: int) -> Map:
    return generate_map(seed, cities=24 + seed % 25)


def pick_map(random: np.random.Generator) -> Map:
    name = list(MAP_SHARES)[np.searchsorted(np.cumsum(list(MAP_SHARES.values()))[:-1], random.random())]
    return _generated(int(random.choice(TRAINING_MAP_SEEDS))) if name == "generated" else builtin_map(name)


class League:
    """Plays compiled games. `networks[LEARNER]` is the learner, and the others are its ancestors."""

    def __init__(self) -> None:
        self.networks = Network.many(1 + ANCESTORS)
        self.desks, self.lessons = Desk.many(1), Lesson.many(1)
        self.lessons["route_weight"] = 1

    def retire_copy(self, number: int) -> None:
        """Keep the learner as it is now, in place of the oldest ancestor."""
        self.networks[1 + number % ANCESTORS] = self.networks[LEARNER]

    def play(self, game_map: Map, rules: Rules, seats: Sequence[Rival], seed: int, batches: Array) -> None:
        lesson = self.lessons[0]
        lesson["seed"], lesson["player_count"] = seed, len(seats)
        self.desks[0]["styles"][: len(seats)], lesson["networks"][: len(seats)] = zip(*seats, strict=True)
        play_game(compile_board(game_map, rules), self.networks, self.desks, self.lessons, batches)

    def play_any(self, player_counts: Sequence[int], random: np.random.Generator, batches: Array) -> None:
        """One training game, on a map and against rivals drawn from the league."""
        game_map, seed = pick_map(random), int(random.integers(1 << 62))
        players = min(player_counts[int(random.integers(len(player_counts)))], game_map.max_players)
        rivals = (Rival(NETWORK, 1 + seed % ANCESTORS), Rival(BUILDER), Rival(HOARDER), Rival(NETWORK))
        rival = rivals[np.searchsorted(np.cumsum(RIVAL_SHARES), random.random())]
        seats = [rival if random.random() < 0.5 else Rival(NETWORK) for _ in range(players)]
        learner_seat = random.integers(players)
        seats[learner_seat], seats[learner_seat - 1] = Rival(NETWORK), rival
        self.play(game_map, CASUAL if random.random() < CASUAL_SHARE else STANDARD, seats, seed, batches)

    def match(self, rival: Rival, players: int, games: int, map_name: str = "usa") -> dict[str, float]:
        """The learner's means against a field of one rival, with each deal played from each seat."""
        results = []
        route_weight, self.lessons["route_weight"] = float(self.lessons[0]["route_weight"]), 1
        for number in range(games):
            seat = number % players
            seats = [Rival(NETWORK) if other == seat else rival for other in range(players)]
            self.play(builtin_map(map_name), STANDARD, seats, number // players, NO_BATCH)
            desk = self.desks.view(np.recarray)[0]
            tickets = desk.game.players[seat]["ticket_count"]
            results.append((*result_for(desk.scores, players, seat), desk.scores.totals[seat], tickets))
        self.lessons["route_weight"] = route_weight
        return dict(
            zip(("win_share", "margin", "score", "tickets"), np.mean(results, axis=0).tolist(), strict=True)
        )
