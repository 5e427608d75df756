"""A played game as arrays for a learner, with a row for each decision."""

import io
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ttrai.arena.loop import Turn
from ttrai.game import Game, Position
from ttrai_bots.env.board.encoding import BoardEncoding
from ttrai_bots.env.encoding import Encoding
from ttrai_bots.env.episode import rewards_of
from ttrai_bots.env.pile.encoding import PileEncoding

CANDIDATES = 16
NO_ACTION = -1
_ENCODINGS: dict[str, type[Encoding]] = {"board": BoardEncoding, "pile": PileEncoding}


@lru_cache(maxsize=4)
def encoding_of(setup: str) -> Encoding:
    """From the JSON of `game`, `players` and the game's options, which is far less to send to a worker."""
    options = json.loads(setup)
    return _ENCODINGS[options.pop("game")](**options)


def _decision(encoding: Encoding, position: Position, turn: Turn) -> dict[str, Any]:
    observation, mask = encoding.observe(position)
    suggestions = turn.advice.suggestions[:CANDIDATES]
    actions = [encoding.action_of(position, one.move) for one in suggestions]
    gaps = CANDIDATES - len(actions)
    return {
        "observation": observation,
        "action_mask": mask,
        "action": np.int32(actions[0]),
        "seat": np.int8(turn.seat),
        "candidates": np.array(actions + [NO_ACTION] * gaps, np.int32),
        # NumPy turns None into NaN.
        "win_probability": np.array([one.win_probability for one in suggestions] + [None] * gaps, np.float32),
        "margin": np.array([one.margin for one in suggestions] + [None] * gaps, np.float32),
        "playouts": np.int32(turn.advice.playouts),
    }


def examples_of(setup: str, game: Game, turns: Sequence[Turn]) -> bytes:
    """Play the turns in a game as it was dealt, and give an `.npz` file of them."""
    encoding, decisions = encoding_of(setup), []
    for turn in turns:
        decisions.append(_decision(encoding, game.position(turn.seat), turn))
        game.apply(turn.advice.move, turn.seat)
    arrays: dict[str, Any] = {name: np.array([one[name] for one in decisions]) for name in decisions[0]}
    score, seats = game.score(), arrays["seat"]
    arrays["reward"] = np.array(rewards_of(score), np.float32)[seats]
    arrays["scores"] = np.array([np.roll(score.totals, -seat) for seat in seats], np.int32)
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()
