"""One game between bots, a move at a time."""

import random
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttrai.bot import Advice, Bot, Budget, ask
from ttrai.chance import derive_seed
from ttrai.game import Game

SEED_BITS = 53
"""The most that every reader of JSON keeps whole."""


class Turn(NamedTuple):
    """A move that has just been played."""

    seat: int
    advice: Advice
    """Its first suggestion is the move, and its `elapsed_ms` is the time that the bot took."""


def play(game: Game, bots: Sequence[Bot], budget: Budget, game_number: int = 0) -> Iterator[Turn]:
    """Play the game to its end in place, with one bot a seat, yielding after each move.

    The bots' seeds follow from `game_number` and the move's number. Never pass anything made from
    the deal's seed, which a bot could then search for. If a bot raises or moves illegally, the error comes
    through, and the seat at fault is still the first of `game.movers`.
    """
    seeds = random.Random(derive_seed("bot", game_number))
    while movers := game.movers:
        seat = movers[0]
        position = game.position(seat)
        start = time.perf_counter()
        advice = ask(bots[seat], position, budget, seeds.getrandbits(SEED_BITS))
        advice.elapsed_ms = 1000 * (time.perf_counter() - start)
        game.apply(advice.move, seat)
        yield Turn(seat, advice)
