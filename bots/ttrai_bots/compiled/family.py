"""The family of processors that this one belongs to, for machine code that must run on its relatives."""

import os
from functools import cache

from llvmlite import binding

_X86_64_V3 = (
    "avx",
    "avx2",
    "bmi",
    "bmi2",
    "cx16",
    "f16c",
    "fma",
    "lzcnt",
    "movbe",
    "popcnt",
    "sse4.2",
    "xsave",
)


@cache
def processor_family() -> str:
    """LLVM's name for it. Nearly every x86 server since 2015 has the vector instructions of `x86-64-v3`."""
    if not binding.get_process_triple().startswith("x86_64"):
        return "generic"
    features = binding.get_host_cpu_features()
    return "x86-64-v3" if all(features.get(name) for name in _X86_64_V3) else "generic"


def compile_for_family() -> None:
    """Have this process compile for the whole family. It must be called before Numba is imported."""
    os.environ.update(NUMBA_CPU_NAME=processor_family(), NUMBA_CPU_FEATURES="")
