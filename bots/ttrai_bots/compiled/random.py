"""Random numbers for kernels: SplitMix64, with its state passed in."""

import numpy as np

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Struct, scalar

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


class Stream(Struct):
    state: np.uint64 = scalar(np.uint64)


@kernel
def random_bits(stream: Stream) -> int:
    """The next 63 bits, which also serve as a seed for another stream."""
    stream.state += _STEP
    bits = stream.state
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def seed_stream(stream: Stream, seed: int) -> None:
    """Start a stream. Neighbouring seeds give unrelated streams."""
    stream.state = np.uint64(seed)
    stream.state = np.uint64(random_bits(stream))


@kernel
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 up to, but not including, `limit`."""
    return ((random_bits(stream) >> 31) * limit) >> 32


@kernel
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return (random_bits(stream) >> 10) / (1 << 53)
