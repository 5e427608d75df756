"""Weights files, which say what they hold.

A file is a NumPy `.npz` archive of plain arrays, under names such as `two_players.critic.first.bias`.
Beside them, `about` holds JSON: the format's version, the game, the name of the input behind each row
of a first layer, each array's shape, and the stages of training.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from ttrai.errors import InvalidInput
from ttrai.game import Json
from ttrai_bots.compiled.archives import DAMAGE
from ttrai_bots.compiled.struct import Array, Struct

FORMAT_VERSION = 1
MAX_BYTES = 100_000_000
"""Unpacked. A larger file is refused unread."""


@dataclass(frozen=True)
class Weights:
    game: str
    record: Array
    """An array of one record, with a field for each network."""
    training: tuple[Json, ...] = ()
    """The stages that made them, oldest first."""


def _arrays(record: Array, prefix: str = "") -> Iterator[tuple[str, Array, tuple[str, ...]]]:
    """Each array within an array of one record, with its dotted name and any names of its rows."""
    for name in record.dtype.names or ():
        field = record.dtype[name]
        if field.names:
            yield from _arrays(record[name], f"{prefix}{name}.")
        elif name != "padding":
            yield prefix + name, record[name][0], field.metadata["inputs"] if field.metadata else ()


def save_weights(weights: Weights, path: Path, precision: type[np.floating[Any]] = np.float32) -> None:
    found = list(_arrays(weights.record))
    about = {
        "format": FORMAT_VERSION,
        "game": weights.game,
        "inputs": {name: inputs for name, _, inputs in found if inputs},
        "shapes": {name: values.shape for name, values, _ in found},
        "training": weights.training,
    }
    arrays: dict[str, Any] = {
        name: values if values.dtype.kind == "i" else values.astype(precision) for name, values, _ in found
    }
    # Whoever is playing with the old file must never meet half of the new one.
    unfinished = path.with_name(f"{path.name}.part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, about=json.dumps(about).encode(), **arrays)
    unfinished.replace(path)


def _fit(name: str, saved: Array, saved_inputs: Sequence[str], target: Array, inputs: Sequence[str]) -> None:
    """An input, a unit or an array that the file lacks is left at zero, where it changes nothing."""
    rows = {feature: row for row, feature in enumerate(inputs)}
    if strays := [feature for feature in saved_inputs if feature not in rows]:
        raise InvalidInput(f"it was trained with the input {strays[0]}, which this ttrai does not have")
    if saved.ndim != target.ndim or any(np.greater(saved.shape, target.shape)):
        raise InvalidInput(f"its {name} has the shape {saved.shape}, and this ttrai's is {target.shape}")
    if not np.isfinite(saved).all():
        raise InvalidInput(f"its {name} holds values that are not numbers")
    places = [range(size) for size in saved.shape]
    target[np.ix_([rows[one] for one in saved_inputs] if inputs else places[0], *places[1:])] = saved


def _read(archive: Any, game: str, layout: type[Struct]) -> Weights:
    if sum(member.file_size for member in archive.zip.infolist()) > MAX_BYTES:
        raise InvalidInput(f"it holds more than {MAX_BYTES // 10**6} MB")
    about = json.loads(archive["about"].item())
    if about["format"] > FORMAT_VERSION:
        raise InvalidInput(f"it has format {about['format']}, so it needs a newer ttrai")
    if about["game"] != game:
        raise InvalidInput(f"it is for the {about['game']} game, not the {game} game")
    record = layout.many(1)
    targets = {name: (target, inputs) for name, target, inputs in _arrays(record)}
    if not about["shapes"]:
        raise InvalidInput("it holds no weights")
    for name in about["shapes"]:
        if name not in targets:
            raise InvalidInput(f"it has the layer {name}, which this ttrai does not have")
        _fit(name, archive[name], about["inputs"].get(name, ()), *targets[name])
    return Weights(game, record, tuple(about["training"]))


@lru_cache(maxsize=8)
def _read_file(path: Path, _written_at: int, game: str, layout: Any) -> Weights:
    with path.open("rb") as file:
        return _read(np.lib.npyio.NpzFile(file), game, layout)


def load_weights(path: Path, game: str, layout: type[Struct]) -> Weights:
    """The result is shared, so copy its record before changing it."""
    try:
        return _read_file(path.resolve(), path.stat().st_mtime_ns, game, cast(Any, layout))
    except InvalidInput as error:
        cause = str(error)
    except OSError as error:
        cause = (error.strerror or "it is damaged").lower()
    except DAMAGE:
        cause = "it is damaged, or is not a weights file"
    raise InvalidInput(f"cannot use {path}: {cause}", "weights")
