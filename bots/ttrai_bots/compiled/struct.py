"""Flat records with named fields: what kernels keep their state in.

A record reaches a kernel as one pointer, and its fields lie at fixed offsets. Declaring it as a
class lets the type checker follow field names through the kernels:

    class Player(Struct):
        trains: int = scalar(np.int16)
        hand: Array = array(np.int16, 9)
"""

from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
CACHE_LINE = 64


def scalar(kind: Any) -> Any:
    """A field that holds one NumPy number, or one `Struct`."""
    return kind.dtype if issubclass(kind, Struct) else np.dtype(kind)


def array(kind: Any, *shape: int) -> Any:
    """A field that holds an array of them."""
    return np.dtype((scalar(kind), shape))


class Struct:
    """Subclasses declare a record's layout. They are never instantiated: call `new`."""

    dtype: ClassVar[np.dtype[Any]]
    starts_cache_line: ClassVar[bool] = False
    """Pad it to whole cache lines, so that vector loads from it and from the next field stay aligned."""

    def __init_subclass__(cls) -> None:
        fields = [(name, kind) for name, kind in vars(cls).items() if isinstance(kind, np.dtype)]
        layout = np.dtype(fields, align=True)
        if cls.starts_cache_line and layout.itemsize % CACHE_LINE:
            fields.append(("padding", array(np.int8, CACHE_LINE - layout.itemsize % CACHE_LINE)))
        cls.dtype = np.dtype(fields, align=True)

    @classmethod
    def many(cls, count: int) -> Array:
        """An array of zeroed records that starts on a cache line, as vector loads like."""
        size = count * cls.dtype.itemsize
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        return memory[start : start + size].view(cls.dtype)

    @classmethod
    def new(cls) -> Self:
        """One zeroed record. Python reads and writes its fields as attributes, as kernels do."""
        return cast(Self, cls.many(1).view(np.recarray)[0])
