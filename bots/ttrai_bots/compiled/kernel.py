"""The one decorator that compiles a kernel, and so the one place for Numba's options and cache."""

import gc
import hashlib
import inspect
import logging
import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from ttrai_bots.compiled.linking import EntryCompiler, PartCompiler

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    # Without Numba's runtime a kernel cannot allocate, and pays for no reference counts.
    "_nrt": False,
}
_IMPORT = re.compile(r"^from (ttrai[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _cache_folder() -> Path | None:
    folder = Path(os.environ.get("TTRAI_CACHE_DIR") or platformdirs.user_cache_dir("ttrai"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        logging.getLogger("ttrai").warning(
            "Compiled code cannot be kept (%s). Set TTRAI_CACHE_DIR to a writable folder.", error
        )
        return None
    return folder


@cache
def _fingerprint(module: str) -> str:
    """A hash of a module and of all that it imports from this project.

    Numba watches only a kernel's own file, so a cached caller would outlive a change to its callee.
    """
    source = Path(inspect.getfile(sys.modules[module])).read_text(encoding="utf-8")
    digest = hashlib.sha256(f"{numba.config.BOUNDSCHECK} {source}".encode())
    for origin, names in _IMPORT.findall(source):
        for imported in (origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names))):
            if imported in sys.modules and not hasattr(sys.modules[imported], "__path__"):
                digest.update(_fingerprint(imported).encode())
    return digest.hexdigest()[:16]


@cache
def _announce_compiling() -> None:
    print("Compiling the bots. This takes up to a minute or so, once.", file=sys.stderr, flush=True)


def _widened(argument: Any) -> Any:
    argument = unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument != types.uint64 else argument


class _Part(CPUDispatcher):  # type: ignore[misc]
    """A kernel as other kernels call it."""

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        # Otherwise each literal, and each width of integer, would compile another copy.
        return super().get_call_template(tuple(map(_widened, arguments)), keywords)


class _Entry(CPUDispatcher):  # type: ignore[misc]
    """A kernel as Python calls it. Only this form becomes machine code, and is cached."""

    @cached_property
    def _part(self) -> _Part:
        options = _OPTIONS | {"no_cpython_wrapper": True}
        return _Part(self.py_func, targetoptions=options, pipeline_class=PartCompiler)

    @property
    def _numba_type_(self) -> Any:
        return self._part._numba_type_

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock:
            if not self.signatures and (folder := _cache_folder()):
                # Numba reads this setting only here, and a program that embeds us may have its own.
                theirs = numba.config.CACHE_DIR
                numba.config.CACHE_DIR = folder / _fingerprint(self.py_func.__module__)
                self.enable_caching()
                numba.config.CACHE_DIR = theirs
            # Loading from the cache makes many lasting objects, which the collector would only reread.
            collecting = gc.isenabled()
            gc.disable()
            try:
                with event.install_listener("numba:compile", _Herald(collecting)):
                    return super().compile(signature)
            finally:
                if collecting:
                    gc.enable()


class _Herald(event.Listener):  # type: ignore[misc]
    """Hears that a kernel was not in the cache."""

    def __init__(self, collecting: bool) -> None:
        self._collecting = collecting

    def on_start(self, _: Any) -> None:
        _announce_compiling()
        if self._collecting:
            # Left to pile up, the compiler's garbage would cost the process 100 MB for life.
            gc.enable()

    def on_end(self, _: Any) -> None:
        pass


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL and may not allocate: pass buffers in."""
    if numba.config.DISABLE_JIT:
        return function
    return cast(F, _Entry(function, targetoptions=_OPTIONS, pipeline_class=EntryCompiler))


def uncompiled(function: F) -> F:
    """A kernel as plain Python, for one so small that loading and calling it would cost more."""
    return cast(F, getattr(function, "py_func", function))
