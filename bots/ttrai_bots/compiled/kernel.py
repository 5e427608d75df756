"""The one decorator that compiles a kernel."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import CPUDispatcher

from ttrai_bots.compiled.cache import KernelCache
from ttrai_bots.compiled.linking import OPTIONS, EntryCompiler, PartDispatcher

F = TypeVar("F", bound=Callable[..., Any])


class _EntryDispatcher(CPUDispatcher):  # type: ignore[misc]
    """A kernel as Python calls it. Only this form becomes machine code, and is cached."""

    @cached_property
    def _part(self) -> PartDispatcher:
        return PartDispatcher(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        return self._part._numba_type_

    def enable_caching(self) -> None:
        self._cache = KernelCache(self.py_func)


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL and may not allocate: pass buffers in."""
    if numba.config.DISABLE_JIT:
        return function
    entry = _EntryDispatcher(function, targetoptions=OPTIONS, pipeline_class=EntryCompiler)
    entry.enable_caching()
    return cast(F, entry)


def uncompiled(function: F) -> F:
    """A kernel as plain Python, for one so small that loading and calling it would cost more."""
    return cast(F, getattr(function, "py_func", function))
