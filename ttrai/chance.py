"""Shuffles and seeds that are the same on every version of Python.

Both come from SHAKE-128, so seeing some cards of a deal says nothing about its seed or the rest.
Stored games replay from their seed: what these functions return must never change.
"""

import hashlib
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def _stream(labels: tuple[int | str, ...], size: int) -> bytes:
    return hashlib.shake_128("/".join(map(str, labels)).encode()).digest(size)


def derive_seed(*labels: int | str) -> int:
    """A 63-bit seed that depends on the labels alone."""
    return int.from_bytes(_stream(labels, 8), "little") >> 1


def shuffled(items: Sequence[T], *labels: int | str) -> list[T]:
    """The items in an order that depends on the labels alone: a seed, and which shuffle this is."""
    keys = struct.unpack(f"<{len(items)}Q", _stream(labels, 8 * len(items)))
    return [items[place] for place in sorted(range(len(items)), key=keys.__getitem__)]
