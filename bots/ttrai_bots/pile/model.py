"""All that self-play has learned, and the files that it ships in."""

from functools import cache
from pathlib import Path

import numpy as np

from ttrai_bots.compiled.struct import Array, Struct, scalar
from ttrai_bots.pile.beliefs import Tilt
from ttrai_bots.pile.network import Network
from ttrai_bots.pile.standings import Standings

VERSION = 1
WEIGHTS = Path(__file__).with_name("weights")
DUEL, CROWD = "two_players", "more_players"


class Model(Struct):
    """Every field within it is float32."""

    network: Network = scalar(Network)
    standings: Standings = scalar(Standings)
    tilt: Tilt = scalar(Tilt)


def save_model(model: Array, path: Path) -> None:
    """Store an array of one `Model`, at half precision."""
    np.savez_compressed(path, version=VERSION, values=model.view(np.float32).astype(np.float16))


def load_model(path: Path) -> Array:
    """An array of one `Model`."""
    model = Model.many(1)
    with np.load(path) as stored:
        if stored["version"] != VERSION or stored["values"].size != model.view(np.float32).size:
            raise ValueError(f"{path} is not a pile model of version {VERSION}; train it again")
        model.view(np.float32)[:] = stored["values"]
    return model


@cache
def _shipped(name: str) -> Array:
    return load_model(WEIGHTS / f"{name}.npz")


def shipped_model(players: int) -> Array:
    return _shipped(DUEL if players == 2 else CROWD)
