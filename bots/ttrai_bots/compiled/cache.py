"""Machine code kept on disk: one file for each kernel, set of argument types and kind of processor.

Numba's own cache is tied to a source file's path, misses a changed callee, and trusts a damaged file.
"""

import gc
import hashlib
import logging
import os
import pickle
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
from numba.core import serialize, sigutils
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from ttrai_bots.compiled.family import processor_family
from ttrai_bots.compiled.fingerprint import fingerprint

_CHECKSUM_BYTES = hashlib.sha256().digest_size

unsaved: list[OSError] = []
"""Why each kernel that this process compiled and could not keep was lost."""


def cache_folder() -> Path:
    return Path(os.environ.get("TTRAI_CACHE_DIR") or platformdirs.user_cache_dir("ttrai"))


class KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The code made for this very processor, or else for its family. None has Numba compile it."""
        # Loading makes many lasting objects, which the collector would only reread.
        collecting = gc.isenabled()
        gc.disable()
        try:
            context.refresh()
            own = context.codegen().magic_tuple()
            for processor in (own, (own[0], processor_family(), "")):
                if content := _read(self._path(signature, processor)):
                    return CompileResult._rebuild(context, *pickle.loads(content))
        finally:
            if collecting:
                gc.enable()
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._function.__name__} uses a global array too large to compile in: pass it")
        try:
            _write(self._path(signature, compiled.codegen.magic_tuple()), serialize.dumps(compiled._reduce()))
        except OSError as error:
            if not unsaved:
                logging.getLogger("ttrai").warning(
                    "Compiled code cannot be kept (%s). Set TTRAI_CACHE_DIR to a writable folder.", error
                )
            unsaved.append(error)

    def _path(self, signature: Any, processor: tuple[str, str, str]) -> Path:
        arguments, _ = sigutils.normalize_signature(signature)
        code = fingerprint(self._function, tuple(arguments))
        target = hashlib.sha256(repr(processor).encode()).hexdigest()[:8]
        return cache_folder() / f"{self._function.__name__}-{code}-{target}.kernel"


def _read(path: Path) -> bytes | None:
    """None for a file that is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if hashlib.sha256(content).digest() == checksum else None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(8)}")
    try:
        draft.write_bytes(hashlib.sha256(content).digest() + content)
        draft.replace(path)
    finally:
        with suppress(FileNotFoundError):
            draft.unlink()


@cache
def _announce_compiling() -> None:
    print("Compiling the bots. This takes up to a minute or so, once.", file=sys.stderr, flush=True)
