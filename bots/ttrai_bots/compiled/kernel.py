"""The one decorator that compiles a kernel, and so the one place for Numba's options and cache."""

import hashlib
import inspect
import logging
import os
import re
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import types

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {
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
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument != types.uint64 else argument


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL and may not allocate: pass buffers in."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    if numba.config.DISABLE_JIT:
        return function
    if folder := _cache_folder():
        # Numba reads this setting only here, and a program that embeds us may have its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder / _fingerprint(function.__module__)
        dispatcher.enable_caching()
        numba.config.CACHE_DIR = theirs
    resolve_call, compile_anew = dispatcher.get_call_template, dispatcher._compiler.compile

    def resolve_widened(arguments: Any, keywords: Any) -> Any:
        # Otherwise each literal, and each width of integer, would compile another copy.
        return resolve_call(tuple(map(_widened, arguments)), keywords)

    def compile_aloud(*signature: Any) -> Any:
        _announce_compiling()
        return compile_anew(*signature)

    dispatcher.get_call_template = resolve_widened
    dispatcher._compiler.compile = compile_aloud
    return cast(F, dispatcher)
