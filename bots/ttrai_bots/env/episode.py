"""One game under the referee, as the PettingZoo and Gymnasium environments play it."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from ttrai.arena.table import MAX_MOVES
from ttrai.bot import Bot
from ttrai.errors import InvalidInput
from ttrai.game import Game, Move, Score
from ttrai.names import unknown
from ttrai_bots.compiled.kernel import uncompiled
from ttrai_bots.compiled.struct import Array
from ttrai_bots.env.encoding import PASS_ACTION, Encoding
from ttrai_bots.env.slots import reward_for

RENDER_MODES = ("human", "ansi", "rgb_array", "svg")
ILLEGAL_REWARD = -1.0
_PICTURE_WIDTH = 960

Opponents = str | Bot | Sequence[str | Bot]


def metadata_of(encoding: Encoding) -> dict[str, Any]:
    return {"name": encoding.version, "render_modes": list(RENDER_MODES), "render_fps": 2}


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidInput(unknown("render mode", mode, RENDER_MODES), "render_mode")
    return mode


def check_seat(seat: int | None, players: int) -> int | None:
    if seat is not None and seat not in range(players):
        raise InvalidInput(f"there is no seat {seat!r}; they run from 0 to {players - 1}", "seat")
    return seat


def list_opponents(opponents: Opponents, players: int) -> list[str | Bot]:
    """One for each seat after the learner's, in turn order."""
    if isinstance(opponents, str | Bot):
        return [opponents] * (players - 1)
    if not isinstance(opponents, Sequence) or len(opponents) != players - 1:
        raise InvalidInput(f"give one bot for every other seat, or a list of {players - 1}", "opponents")
    return list(opponents)


def rewards_of(score: Score) -> list[float]:
    players, winners = len(score.totals), score.winners
    return [uncompiled(reward_for)((seat in winners) / len(winners), players) for seat in range(players)]


class Episode:
    def __init__(self, encoding: Encoding, random: np.random.Generator) -> None:
        self.encoding = encoding
        self.game: Game = encoding.deal(int(random.integers(2**63)))
        self.moves, self.forfeited = 0, False

    @property
    def truncated(self) -> bool:
        return self.moves >= MAX_MOVES and not self.game.over

    @property
    def ended(self) -> bool:
        return self.game.over or self.truncated or self.forfeited

    @property
    def mover(self) -> int:
        """Where several choose at once, they are asked in turn order."""
        return self.game.movers[0]

    def play(self, move: Move) -> None:
        self.game.apply(move)
        self.moves += 1

    def observe(self, seat: int) -> tuple[Array, Array]:
        observation, mask = self.encoding.observe(self.game.position(seat))
        if self.ended or seat != self.mover:
            mask[:] = 0
            # A policy that is asked about the last observation must still have something to choose.
            mask[PASS_ACTION] = self.ended
        return observation, mask

    def results(self) -> tuple[list[float], tuple[int, ...]]:
        """Each seat's reward, and each one's score."""
        score = self.game.score()
        return rewards_of(score), score.totals

    def render(self, seat: int, mode: str | None) -> str | Array | None:
        position = self.game.position(seat)
        if mode in ("svg", "rgb_array"):
            picture = self.encoding.draw(position)
            return picture if mode == "svg" else _pixels(picture)
        if mode == "human":
            print(self.encoding.describe(position), end="\n\n")
        return self.encoding.describe(position) if mode == "ansi" else None


def _pixels(picture: str) -> Array:
    import resvg_py
    from PIL import Image

    png = resvg_py.svg_to_bytes(picture, background="white", width=_PICTURE_WIDTH)
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
