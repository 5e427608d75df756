"""The weights that ship: reading them, writing them, and checking that they fit the features."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ttrai_bots.board.network.choices import Choices
from ttrai_bots.board.network.features import FEATURES_VERSION, feature_names
from ttrai_bots.board.network.layers import Network
from ttrai_bots.board.search.guesses import Beliefs, Inquiry
from ttrai_bots.compiled.struct import Array, Struct

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
PARTS: Mapping[str, type[Struct]] = {"two_players": Network, "more_players": Network, "beliefs": Beliefs}


def features_signature() -> str:
    """Changes when any input is added, removed, renamed or moved, or `FEATURES_VERSION` is raised."""
    inputs = [Choices.dtype[name].base for name in ("position", "draws", "claims", "commits")]
    inputs += [Inquiry.dtype[name].base for name in ("styles", "tickets", "cards")]
    names = " ".join(name for layout in inputs for name in feature_names(layout))
    return f"{FEATURES_VERSION}-{hashlib.sha256(names.encode()).hexdigest()[:12]}"


def _arrays(records: Array, path: str) -> Iterator[tuple[str, Array]]:
    """Each matrix and bias in an array of one record, under a name such as `beliefs.cards.first.bias`."""
    if records.dtype.names is None:
        yield path, records[0]
    for name in records.dtype.names or ():
        if name != "padding":
            yield from _arrays(records[name], f"{path}.{name}")


def save_weights(parts: Mapping[str, Array], path: Path) -> None:
    arrays: dict[str, Any] = {name: array for part in PARTS for name, array in _arrays(parts[part], part)}
    np.savez(path, signature=features_signature(), **arrays)


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Mapping[str, Array]:
    """Each of `PARTS`, as an array of one record."""
    parts = {part: layout.many(1) for part, layout in PARTS.items()}
    with np.load(path) as saved:
        if str(saved["signature"]) != features_signature():
            raise RuntimeError(
                f"{path} was trained for features {saved['signature']}, but this code computes "
                f"{features_signature()}. Rebuild the weights with `make train`."
            )
        for part, records in parts.items():
            for name, array in _arrays(records, part):
                array[:] = saved[name]
    return parts


def network_for(player_count: int) -> Array:
    """Two players block and race so differently from more that each case has weights of its own."""
    return load_weights()["two_players" if player_count == 2 else "more_players"]
