"""The `expert` bot: learned values, refined by playouts where the choice is close."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ttrai.bot import Advice, Budget, Judge, Suggestion
from ttrai.chance import derive_seed
from ttrai.errors import InvalidInput
from ttrai.pile.moves import PileMove, Play
from ttrai.pile.position import PilePosition
from ttrai.pile.referee import PileGame
from ttrai.pile.rules import without
from ttrai_bots.compiled.struct import Array
from ttrai_bots.network_player import Evaluators, NetworkPlayer
from ttrai_bots.pile.engine import decode
from ttrai_bots.pile.model import read_evaluators, shipped_evaluators
from ttrai_bots.pile.reasons import describe_prospects
from ttrai_bots.pile.search import FIRST_WORLDS, Root, Search

TOP_LEVEL = 5
NOISE_BY_LEVEL = {1: 0.9, 2: 0.45, 3: 0.2, 4: 0.0}
"""Below the top level there is no search, and each move's value is blurred by so many points.

`python -m benchmarks.pile --bots expert:level=1` measures what a level wins.
"""
FEWEST_CANDIDATES, MOST_CANDIDATES = 3, 5
CLOSE_POINTS = 0.5
"""Playouts seldom overturn a larger gap between the network's values."""
NOT_WORTH_THOUGHT = 0.0005
"""A timed search stops when it expects more playouts to add less win probability than this."""


@dataclass(frozen=True)
class Expert(NetworkPlayer, Judge):
    """Plays for the match. It counts the cards seen, and knows what each move leaves the next player."""

    level: int = TOP_LEVEL
    """From 1, which is a beginner's opponent, to 5. `evaluate` always works at full strength."""

    def __post_init__(self) -> None:
        if not 1 <= self.level <= TOP_LEVEL:
            raise InvalidInput(f"level is from 1 to {TOP_LEVEL}, not {self.level}", "bot")
        super().__post_init__()

    def _read_evaluators(self) -> Evaluators:
        return read_evaluators(self.weights) if self.weights else shipped_evaluators()

    def prepare(self) -> None:
        _compile()

    def suggest(self, position: PilePosition, budget: Budget, seed: int) -> Advice:
        started, root = time.perf_counter(), Root(position, self.evaluators)
        choices, scale = _ranked_choices(root, position)
        if self.level < TOP_LEVEL:
            noise = np.random.default_rng(derive_seed(seed, "pile level")).gumbel(size=len(choices))
            order = np.argsort(-choices["points"] - NOISE_BY_LEVEL[self.level] * noise, kind="stable")
            search = Search(root, choices[order[:FEWEST_CANDIDATES]], scale, seed)
            return _advice(position, search, range(len(search.moves)))
        search = Search(root, _candidates(position, choices), scale, seed)
        if budget.playouts is not None or _count_close(choices) > 1:
            search.run(budget, started, enough=NOT_WORTH_THOUGHT)
        return _advice(position, search, search.ranking())

    def shortlist(self, position: PilePosition, count: int, budget: Budget, seed: int) -> Advice:
        """The network values every shape of hand that can be left, so this needs no search."""
        choices, _ = _ranked_choices(Root(position, self.evaluators), position)
        return Advice([Suggestion(decode(choice)) for choice in choices[:count]])

    def evaluate(
        self, position: PilePosition, moves: Sequence[PileMove], budget: Budget, seed: int
    ) -> Advice:
        started, root = time.perf_counter(), Root(position, self.evaluators)
        for move in moves:
            position.table.check(move, position.seat)
        choices, _ = _ranked_choices(root, position)
        own = [decode(choice) for choice in _candidates(position, choices)]
        search = Search(root, *root.value(list(dict.fromkeys([*moves, *own]))), seed)
        search.run(budget, started, least_worlds=FIRST_WORLDS)
        return _advice(position, search, search.ranking())


@cache
def _compile() -> None:
    for names in ("AB", "ABC"):
        position = PileGame.deal(names, seed=0, rounds=1).position(0)
        Expert().suggest(position, Budget(playouts=FIRST_WORLDS), seed=0)


def _ranked_choices(root: Root, position: PilePosition) -> tuple[Array, float]:
    """One move for each shape that the seat may leave, best first by the network."""
    choices, scale = root.value(position.restriction)
    choices = choices[np.argsort(-choices["points"], kind="stable")]
    if not position.restriction:
        return choices, scale
    best_of_shape: dict[object, int] = {}
    for place, move in enumerate(map(decode, choices)):
        shape = (move.pile, *sorted(without(position.hand, move.cards))) if isinstance(move, Play) else None
        best_of_shape.setdefault(shape, place)
    return choices[list(best_of_shape.values())], scale


def _count_close(ranked: Array) -> int:
    points = ranked["points"][:MOST_CANDIDATES]
    return int(np.count_nonzero(points >= points[0] - CLOSE_POINTS))


def _candidates(position: PilePosition, ranked: Array) -> Array:
    """The best few and, whatever the network makes of it, the largest set that ends the round."""
    places = list(range(min(len(ranked), max(_count_close(ranked), FEWEST_CANDIDATES))))
    piles, sizes = np.array(position.table.piles)[ranked["pile"]], ranked["size"]
    ending = sizes * ((sizes == sum(position.hand)) | (piles > position.table.deck_size))
    if ending.any() and ending.argmax() not in places:
        places.append(int(ending.argmax()))
    return ranked[places]


def _advice(position: PilePosition, search: Search, order: Sequence[int]) -> Advice:
    values, suggestions = search.values().tolist(), []
    errors = [error.tolist() for error in search.errors(order[0])] if search.worlds > 1 else []
    for place in order:
        move, estimates = search.moves[place], [*values[place], *(error[place] for error in errors)]
        suggestions.append(Suggestion(move, describe_prospects(position, move), *estimates))
    return Advice(suggestions, search.worlds * len(search.moves))
