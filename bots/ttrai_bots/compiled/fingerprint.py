"""A hash of all that reaches a kernel's machine code, and of nothing else.

It follows the names that a kernel uses to its callees and constants. So a changed callee recompiles its
callers, while a comment, a message elsewhere in the file, or the file's path and date recompile nothing.
"""

import dis
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, EnumType
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.extending import _Intrinsic
from numba.core.registry import CPUDispatcher
from numba.core.types.containers import BaseTuple

from ttrai_bots.compiled import indexing, linking

_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
# Their versions stand for their contents.
_LIBRARIES = sys.stdlib_module_names | {"llvmlite", "numba", "numpy"}


def fingerprint(kernel: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    """For this kernel, as plain Python, when it is called with arguments of these Numba types."""
    digest = hashlib.sha256(f"{_compiler()} {[*map(_layout, arguments)]}".encode())
    functions, places = [kernel], {kernel: 0}
    for function in functions:
        description, callees = _describe(function)
        for callee in callees:
            if callee not in places:
                places[callee] = len(functions)
                functions.append(callee)
        digest.update(f"{description} {[places[callee] for callee in callees]}".encode())
    return digest.hexdigest()[:20]


@cache
def _compiler() -> str:
    versions = (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__)
    settings = (numba.config.BOUNDSCHECK, numba.config.OPT, numba.config.DEBUGINFO_DEFAULT)
    return f"{versions} {settings} {inspect.getsource(linking)} {inspect.getsource(indexing)}"


def _layout(kind: Any) -> str:
    """A record's type spells out its fields, but a named tuple's does not."""
    if isinstance(kind, BaseTuple):
        owner = getattr(kind, "instance_class", tuple)
        return f"{owner.__module__}.{kind} {getattr(kind, 'fields', '')} {[*map(_layout, kind)]}"
    return str(kind)


@cache
def _describe(function: Any) -> tuple[str, list[Any]]:
    """What a function does and the values that it uses, and apart from that the functions that it uses."""
    codes = list(_nested(function.__code__))
    attributes = [name for code in codes for name in code.co_names]
    used = [function.__globals__.get(name) for code in codes for name in _global_names(code)]
    used += [cell.cell_contents for cell in function.__closure__ or ()]
    callees: list[Any] = []

    def spell(value: Any) -> str:
        match value:
            case CPUDispatcher():
                return spell(value.py_func)
            case _Intrinsic():
                return spell(value._defn)
            case FunctionType() | ModuleType() | type() if _in_library(value):
                return f"{getattr(value, '__module__', '')}.{value.__name__}"
            case FunctionType():
                callees.append(inspect.unwrap(value))
                return "function"
            case EnumType():
                members: Mapping[str, Enum] = value.__members__
                return spell({name: member.value for name, member in members.items()})
            case ModuleType() | type():
                own = {name: inspect.getattr_static(value, name, None) for name in (*attributes, "_fields")}
                return value.__name__ + spell({name: one for name, one in own.items() if one is not value})
            case np.ndarray():
                return f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
            case tuple() | list():
                return f"{getattr(value, '_fields', '')}{[*map(spell, value)]}"
            case dict():
                return spell([*value.items()])
            case frozenset() | set():
                return str(sorted(map(spell, value)))
            case CodeType():
                return "code"
        return repr(value)

    steps = [
        (code.co_code, code.co_names, code.co_varnames, spell(_constants(code, function.__doc__)))
        for code in codes
    ]
    values = spell([used, function.__defaults__, function.__kwdefaults__])
    return f"{function.__module__}.{function.__qualname__} {steps} {values}", callees


def _in_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return module.partition(".")[0] in _LIBRARIES


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _constants(code: CodeType, docstring: str | None) -> list[Any]:
    return [None if constant is docstring else constant for constant in code.co_consts]


def _global_names(code: CodeType) -> list[str]:
    """`dis.get_instructions` would tell, but every start waits for this, and it is twenty times slower."""
    names, carried = [], 0
    for operation, argument in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if operation == _LOAD_GLOBAL:
            names.append(code.co_names[(carried | argument) >> 1])
        carried = (carried | argument) << 8 if operation == dis.EXTENDED_ARG else 0
    return list(dict.fromkeys(names))
